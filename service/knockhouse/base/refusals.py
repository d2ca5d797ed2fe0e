"""The one exception that Knockhouse raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(ValueError):
    """Something that was asked for and not done.

    `code` is stable and meant for programs; `detail` names the cause for people. `pointer` is the
    JSON Pointer of the input at fault, if one is.
    """

    def __init__(self, code: str, detail: str, pointer: str | None = None) -> None:
        super().__init__(code, detail, pointer)
        self.code = code
        self.detail = detail
        self.pointer = pointer

    def __str__(self) -> str:
        return self.detail

    def within(self, pointer: str) -> "Refusal":
        """The same refusal, for an input that sits at `pointer` in a larger one."""
        return Refusal(self.code, self.detail, pointer + (self.pointer or ""))


def quoted(text: str) -> str:
    """A user's text, made short and printable for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or all of them if none is near."""
    names = list(known)
    nearest = get_close_matches(typed[:64].lower(), names, n=1)
    if nearest:
        return f"Did you mean {nearest[0]!r}?"
    return f"Use one of: {', '.join(names)}." if names else "None is expected here."
