# grep's -P is PCRE. It exits with 0 for a match, 1 for none, and 2 for a bad pattern.
export LC_ALL=C.UTF-8
while IFS= read -r pattern; do
  while IFS= read -r text; do
    grep --quiet --text --perl-regexp -- "$pattern" <<<"$text"
    printf %s $((1 - $?))
  done <texts
  echo
done <patterns
