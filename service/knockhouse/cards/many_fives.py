"""Ranking a large batch of five-card hands, all at once and straight to JSON.

Each array has a row for each hand. A card is a number: four times its rank, plus its suit.
"""

from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np

from knockhouse.cards import poker
from knockhouse.cards.deck import RANKS, SUITS

MIN_HANDS = 100  # Fewer are ranked sooner one by one.
_NAMES = [rank + suit for rank in RANKS for suit in SUITS]
_LISTED = np.array([f'"{name}",' for name in _NAMES], bytes)  # As in a JSON array.


class RankedFives(NamedTuple):
    winners: list[int]
    json: bytes  # The hands that `poker.rank_all` gives, with commas between them.


def rank(names: bytes) -> RankedFives | None:
    """`names` has ten letters for each hand, such as AsKdTh4c2c. None if one has a card twice."""
    tables = _tables()
    cards = np.sort(tables.cards[np.frombuffer(names, np.uint16)].reshape(-1, 5))
    if (cards[:, :-1] == cards[:, 1:]).any():
        return None

    ranks, suits = cards // 4, cards % 4
    is_flush = (suits == suits[:, :1]).all(axis=1).astype(int)
    strengths = tables.strengths[is_flush, *ranks.T]
    as_strong_or_weaker = np.bincount(strengths).cumsum()[strengths]
    places = len(cards) - as_strong_or_weaker + 1

    in_order = np.take_along_axis(cards, tables.orders.take(strengths, axis=0), axis=1)
    # Each row's five pieces as one string, less its last comma.
    listed = _LISTED.take(in_order).view("S25").astype("S24")
    blanks = np.column_stack([listed.astype(object), places])
    json = b",".join(tables.templates[strengths].tolist()) % tuple(blanks.ravel().tolist())
    return RankedFives(np.flatnonzero(places == 1).tolist(), json)


class _Tables:
    def __init__(self) -> None:
        # By a name's two letters, read as one number.
        self.cards = np.zeros(1 << 16, np.int32)
        self.cards[np.array(_NAMES, bytes).view(np.uint16)] = range(len(_NAMES))
        # By whether the cards share a suit, and then by their ranks from low to high.
        self.strengths = np.zeros((2, *[len(RANKS)] * 5), np.int16)
        # The others are by strength, which is never 0.
        by_importance: list[tuple[int, ...]] = [(0,) * 5]
        templates = [b""]
        for strength, (category, ranks, _) in enumerate(poker.classes(), 1):
            self.strengths[int(category.endswith("flush")), *sorted(ranks)] = strength
            by_importance.append(ranks)
            templates.append(_template(strength))
        self.templates = np.array(templates, object)
        # Where each card, the most important first, comes among the five from low to high.
        self.orders = np.argsort(by_importance, kind="stable").argsort().astype(np.int8)


_tables = cache(_Tables)


def _template(strength: int) -> bytes:
    """A ranked hand's JSON, with blanks for its cards and its place."""
    category, text, full_text = poker.describe(strength)
    json = msgspec.json.encode(poker.RankedHand((), category, strength, text, full_text, place=0))
    return json.replace(b'"cards":[]', b'"cards":[%b]').replace(b'"place":0', b'"place":%d')
