import { readFileSync } from "node:fs";

const lines = (name) => readFileSync(name, "utf8").split("\n").slice(0, -1);
for (const pattern of lines("patterns")) {
  const compiled = new RegExp(pattern, process.argv[2]);
  console.log(lines("texts").map((text) => Number(compiled.test(text))).join(""));
}
