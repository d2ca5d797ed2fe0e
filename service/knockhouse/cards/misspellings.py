"""Saying why some text is not a card."""

import re
import unicodedata
from collections.abc import Mapping

from knockhouse.base.refusals import Refusal, quoted
from knockhouse.cards.spellings import ANY_JOKER, DASH, RANK, RANK_OR_NAME, SUIT, SUIT_NAME

OBJECTS_HINT = "If your cards are objects, send each object's code, such as 0H."
_HOW = "Write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s), as in Ah or 10♠."
_NUMBERED = {"1": "A for an ace", "11": "J for a jack", "12": "Q for a queen", "13": "K for a king"}
_NUMBERED["14"] = _NUMBERED["1"]
_CARD = f"(?:{RANK}{SUIT}|{SUIT}{RANK})"

# The first that matches the whole text gives the hint.
_HINTS = [
    *(
        (f"0?{number}{SUIT}|{SUIT}{number}", f"Write {letter}, and T or 10 for a ten.")
        for number, letter in _NUMBERED.items()
    ),
    (
        f"{_CARD}(?:{DASH}|\\.\\.+|[…~]){_CARD}",
        "Two cards joined like this may mean a range. Write out every card, with spaces between.",
    ),
    (f"{SUIT}:?{RANK}{{2,}}", "It has several ranks after one suit. Give each card its own suit."),
    (f"\\d+|{RANK_OR_NAME}|{SUIT}|{SUIT_NAME}", "A card needs a rank and a suit, as in 7h or 10♠."),
    (f"{RANK}{{2,}}(?:{SUIT}|o)?", "It has several ranks together. Give each card its own suit."),
    ("[\U0001f0ac\U0001f0bc\U0001f0cc\U0001f0dc]", "It is a knight, which the deck does not have."),
    (f"[-–—].*|{_CARD}+{DASH}.*", "Put spaces or commas between the cards, in place of dashes."),
]
_first_hint = re.compile("|".join(f"({pattern})" for pattern, _ in _HINTS)).fullmatch
_find_joker = re.compile(ANY_JOKER).search
_remove_familiar = re.compile(f"[\x00-\x7f]+|{RANK}|{SUIT}").sub


def unknown_card(text: str, hint: str) -> Refusal:
    return Refusal("unknown_card", f"{quoted(text)} is not a card. {hint}")


def misspelt(text: str, *, jokers: bool) -> Refusal:
    # More than a refusal quotes, and little enough that a flood of bad text stays cheap.
    return unknown_card(text, _hint(text.strip()[:60], jokers))


def not_text(value: object) -> Refusal:
    hint = f" {OBJECTS_HINT}" if isinstance(value, Mapping) else ""
    return Refusal("unknown_card", f"A card is a string, not a {type(value).__name__}.{hint}")


def _hint(text: str, jokers: bool) -> str:
    if "jok" in text.lower() or _find_joker(text):
        return "Write Jk for a joker." if jokers else "The deck has no jokers."
    if match := _first_hint(text):
        return _HINTS[(match.lastindex or 0) - 1][1]
    # Without its name, a Cyrillic К looks just like the K that the hint would ask for.
    if foreign := _remove_familiar("", text):
        name = unicodedata.name(foreign[0], "unnamed").title()
        return f"It holds the character U+{ord(foreign[0]):04X} ({name}). {_HOW}"
    return _HOW
