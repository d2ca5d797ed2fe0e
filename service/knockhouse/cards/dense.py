"""The best discard from a rummy hand that could make many sets.

Searching such a hand again for each discard is slow. Instead every way to choose its sets is tried
at once. A *column* has a byte for each of those ways, such as the deadwood that it leaves in one
suit. Columns are added as long integers, and as no total reaches 256, nothing carries.
"""

from functools import cache
from itertools import product
from operator import itemgetter

from knockhouse.cards.deadwood import COLUMN, LEFT, LOW_TO_HIGH, SUIT
from knockhouse.cards.deck import SUITS, Card

_RANKS = [1 << rank for rank in range(13)]
# For a suit with no card to discard: more than any real discard can cost.
_NO_DISCARD = 70


def best_discard(hand: int, ace_high: bool) -> tuple[Card, int]:
    """The highest card whose loss leaves a mask the least deadwood, and that deadwood."""
    c, d, h, s = suits = hand & SUIT, hand >> 13 & SUIT, hand >> 26 & SUIT, hand >> 39
    fours = c & d & h & s
    if hand == fours * COLUMN:
        # These have by far the most ways, and every discard leaves no deadwood.
        return LOW_TO_HIGH[fours.bit_length() - 1] + SUITS[-1], 0
    threes = (c & d & (h | s) | h & s & (c | d)) ^ fours
    ways = _ways(threes.bit_count(), fours.bit_count())
    kept = [SUIT]  # The ranks that a suit keeps, by the number that `ways` has for it.
    for rank in [*_each(threes), *_each(fours)]:
        kept += [ranks ^ rank for ranks in kept]

    left, (left_after, discarded) = LEFT[ace_high], _discards(ace_high)
    before, after = [], []
    for suit, way in zip(suits, ways, strict=True):
        # The spare 0 makes the result a tuple even if there is only one way.
        look_up = itemgetter(*[suit & ranks for ranks in kept], 0)
        before.append(_column(way, look_up(left)))
        after.append(_column(way, look_up(left_after)))
    whole = sum(before)
    # For each suit, the hand's deadwood if the discard comes from it.
    totals = [(whole - b + a).to_bytes(len(ways[0])) for b, a in zip(before, after, strict=True)]

    every = b"".join(totals)
    least = next(points for points in range(256) if points in every)
    best = []
    for name, suit, way, total in zip(SUITS, suits, ways, totals, strict=True):
        at = -1
        while (at := total.find(least, at + 1)) >= 0:
            best.append((discarded[suit & kept[way[at]]], name))
    rank, name = max(best)
    return LOW_TO_HIGH[rank] + name, least


def _each(ranks: int) -> list[int]:
    return [rank for rank in _RANKS if ranks & rank]


def _column(way: bytes, points: tuple[int, ...]) -> int:
    return int.from_bytes(way.translate(bytes(points).ljust(256)))


@cache
def _ways(threes: int, fours: int) -> list[bytes]:
    """For each suit, a column whose bits say which of the ranks it gives to sets."""
    all_or_none = ["", SUITS]
    or_all_but_one = [*all_or_none, *(SUITS.replace(suit, "") for suit in SUITS)]
    ways = list(product(*[all_or_none] * threes, *[or_all_but_one] * fours))
    return [
        bytes(sum(1 << rank for rank, givers in enumerate(way) if suit in givers) for way in ways)
        for suit in SUITS
    ]


@cache
def _discards(ace_high: bool) -> tuple[list[int], list[int]]:
    """By a suit's ranks: the least deadwood after discarding one, and the highest such card."""
    left = LEFT[ace_high]
    best = [
        min([(left[ranks ^ 1 << r], -r) for r in range(13) if ranks >> r & 1] or [(_NO_DISCARD, 0)])
        for ranks in range(SUIT + 1)
    ]
    return [points for points, _ in best], [-rank for _, rank in best]
