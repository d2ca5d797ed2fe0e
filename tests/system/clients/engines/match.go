package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

func lines(name string) []string {
	text, err := os.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
}

func main() {
	for _, pattern := range lines("patterns") {
		compiled := regexp.MustCompile(pattern)
		for _, text := range lines("texts") {
			fmt.Print(map[bool]int{true: 1}[compiled.MatchString(text)])
		}
		fmt.Println()
	}
}
