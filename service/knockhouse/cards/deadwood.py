"""The least deadwood that a rummy hand can be left with.

A hand is one integer with 13 bits a suit, ace lowest. With no sets, each suit's deadwood is one
lookup, so the search branches only on ranks that are held three or four times.
"""

from collections.abc import Iterable

from knockhouse.cards.deck import SUITS, Card

LOW_TO_HIGH = "A23456789TJQK"
SUIT = (1 << 13) - 1
COLUMN = 1 | 1 << 13 | 1 << 26 | 1 << 39  # The four aces; shift it for another rank.

BIT = {r + s: 1 << (13 * i + j) for i, s in enumerate(SUITS) for j, r in enumerate(LOW_TO_HIGH)}
POINTS = {card: min(LOW_TO_HIGH.index(card[0]) + 1, 10) for card in BIT}


def _in_runs(ranks: int) -> int:
    starts = ranks & ranks >> 1 & ranks >> 2
    return starts | starts << 1 | starts << 2


def _suit_tables() -> tuple[tuple[list[int], ...], tuple[list[int], ...], list[int]]:
    points = [0]
    for rank in range(13):
        points += [total + min(rank + 1, 10) for total in points]
    low = [_in_runs(ranks) for ranks in range(SUIT + 1)]
    # An ace ends one run only, so try it above the king and keep whichever leaves less.
    high = [_in_runs(ranks & ~1 | (ranks & 1) << 13) for ranks in range(SUIT + 1)]
    either = [
        a if points[a] >= points[b & SUIT | b >> 13] else b for a, b in zip(low, high, strict=True)
    ]
    runs = (low, either)
    left = tuple(
        [points[ranks & ~(run | run >> 13)] for ranks, run in enumerate(table)] for table in runs
    )
    reach = [a | b & SUIT | b >> 13 for a, b in zip(low, high, strict=True)]
    return runs, left, reach


# RUNS[ace_high][ranks]: the ranks best played in runs, with a high ace as bit 13.
# _LEFT[ace_high][ranks]: the points of the others.
# _REACH[ranks]: the ranks that could be in a run under either ace rule.
RUNS, _LEFT, _REACH = _suit_tables()


def mask_of(cards: Iterable[Card]) -> int:
    hand = 0
    for card in cards:
        hand += BIT[card]
    return hand


def deadwood(cards: Iterable[Card], ace_high: bool = False) -> int:
    """The deadwood points of different cards in their best arrangement."""
    return solve(mask_of(cards), ace_high)[0]


def solve(hand: int, ace_high: bool = False) -> tuple[int, int]:
    """A mask's least deadwood, and the mask of the cards that go into sets to reach it."""
    c, d, h, s = hand & SUIT, hand >> 13 & SUIT, hand >> 26 & SUIT, hand >> 39
    left = _LEFT[ace_high]
    best = left[c] + left[d] + left[h] + left[s]
    thrice = c & d & (h | s) | h & s & (c | d)
    if not thrice or not best:
        return best, 0

    reach = _REACH
    rc, rd, rh, rs = reach[c], reach[d], reach[h], reach[s]
    contested = thrice & (rc | rd | rh | rs)
    # Sets first: that is the whole answer unless it breaks a run and leaves more than the strays.
    keep = ~thrice
    points = left[c & keep] + left[d & keep] + left[h & keep] + left[s & keep]
    if not contested:
        return points, hand & thrice * COLUMN
    floor = left[c & keep & ~rc] + left[d & keep & ~rd] + left[h & keep & ~rh]
    floor += left[s & keep & ~rs]
    sets = hand & thrice * COLUMN
    if points == floor:
        return points, sets
    runners = rc | rd << 13 | rh << 26 | rs << 39
    return _search(hand, _set_choices(sets, contested, runners), left, floor)


def _set_choices(sets: int, contested: int, runners: int) -> list[int]:
    """Every sensible way to give cards of the `contested` ranks back to runs."""
    choices = [sets]
    while contested:
        rank = contested & -contested
        contested ^= rank
        held = sets & rank * COLUMN
        releases = [0, held]
        if held == rank * COLUMN:
            releases += [rank << at for at in (0, 13, 26, 39) if runners & rank << at]
        choices = [choice ^ release for release in releases for choice in choices]
    return choices


def _search(hand: int, choices: list[int], left: list[int], floor: int) -> tuple[int, int]:
    best, best_sets = 1000, 0
    for sets in choices:
        rest = hand ^ sets
        points = left[rest & SUIT] + left[rest >> 13 & SUIT] + left[rest >> 26 & SUIT]
        points += left[rest >> 39]
        if points < best:
            best, best_sets = points, sets
            if points == floor:
                break
    return best, best_sets
