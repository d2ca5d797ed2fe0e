"""A short cut for large batches of five-card poker hands.

Making and freeing an object for each card costs more than ranking does. So the usual body, which
has only `hands` and spells each card as replies do, is checked by one pattern and ranked from its
bytes. The schema would accept all that the pattern does, and it reads every other body.
"""

import re
from collections.abc import Sequence
from functools import wraps
from typing import Any

import msgspec
from flask import Response, jsonify

from knockhouse.api import body
from knockhouse.api.blueprint import View
from knockhouse.cards import many_fives
from knockhouse.cards.batches import MAX_HANDS
from knockhouse.cards.deck import JOKER, RANKS, SUITS, Card

# In these, ~ stands for any of JSON's white space. The repeated hands are an atomic group, as
# early releases of Python 3.11 let a possessive one end halfway through a hand.
_FIVE = [f"[{RANKS}][{SUITS}]"] * 5
_HAND = r'(?:\[~"{}"~\]|"{}")'.format('",~"'.join(_FIVE), " ".join(_FIVE))
_MORE_HANDS = f"(?>(?:,~{_HAND}){{{many_fives.MIN_HANDS - 1},{MAX_HANDS - 1}}})"
_BODY = r'~\{~"hands"~:~\[~(' + _HAND + _MORE_HANDS + r")~\]~\}~"
_USUAL = re.compile(_BODY.replace("~", r"[ \t\r\n]*+").encode())
_NOT_CARDS = b'[]", \t\r\n'


def short_cut(view: View) -> View:
    @wraps(view)
    def wrapper() -> Any:
        data, charset = body.received()
        usual = (charset or "utf-8").lower() == "utf-8" and _USUAL.fullmatch(data)
        return (usual and _reply(usual[1].translate(None, _NOT_CARDS))) or view()

    return wrapper


def reply_to(hands: Sequence[Sequence[Card]]) -> Response | None:
    """The same, for hands that the schema has read. None unless they suit the short cut."""
    if len(hands) < many_fives.MIN_HANDS or set(map(len, hands)) != {5}:
        return None
    names = "".join(map("".join, hands))
    return None if JOKER in names else _reply(names.encode())


def _reply(names: bytes) -> Response | None:
    fives = many_fives.rank(names)
    return fives and jsonify({"winners": fives.winners, "hands": [msgspec.Raw(fives.json)]})
