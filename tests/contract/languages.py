"""Comparing what two patterns admit, exactly, by turning each into an automaton."""

import re
from functools import cache

import interegular

# Automata have no anchors, so a text is followed by some of these, and each `$` takes one or more.
_END = "\U0010ffff"
_TOKEN = re.compile(r"\\u[0-9a-f]{4}|\\.|\[(?:\\.|[^]])*]|[$^]", re.S)


@cache
def admits_all_of(new, old):
    """Both patterns start with `^`, in every alternative."""
    return new == old or _automaton(old, _END * 4).issubset(_automaton(new, f"{_END}+"))


def _automaton(pattern, end):
    def rewrite(token):
        text = re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), token[0])
        if text.startswith("[^"):
            return f"[^{_END}{text[2:]}"
        return {"^": "", "$": f"(?:{end})"}.get(text, text)

    return interegular.parse_pattern(_TOKEN.sub(rewrite, pattern)).to_fsm()
