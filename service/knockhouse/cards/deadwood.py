"""The least deadwood that a rummy hand can be left with.

A hand is one integer with 13 bits a suit, ace lowest. With no sets, each suit's deadwood is one
lookup, so the search branches only on ranks that are held three or four times.
"""

from collections.abc import Iterable
from itertools import compress

from knockhouse.cards.deck import SUITS, Card

LOW_TO_HIGH = "A23456789TJQK"
SUIT = (1 << 13) - 1
_TWO_SUITS = (1 << 26) - 1
COLUMN = 1 | 1 << 13 | 1 << 26 | 1 << 39  # The four aces; shift it for another rank.
UNREACHED = 1000  # More than any hand's deadwood.

BIT = {r + s: 1 << (13 * i + j) for i, s in enumerate(SUITS) for j, r in enumerate(LOW_TO_HIGH)}
_bit = BIT.__getitem__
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
# LEFT[ace_high][ranks]: the points of the others.
# _REACH[ranks]: the ranks that could be in a run under either ace rule.
RUNS, LEFT, _REACH = _suit_tables()


def mask_of(cards: Iterable[Card]) -> int:
    return sum(map(_bit, cards))


def deadwood(cards: Iterable[Card], ace_high: bool = False) -> int:
    """The deadwood points of different cards in their best arrangement."""
    # This is solve(mask_of(cards))[0]. Two hands in three have no set, and for them those two
    # calls would be a quarter of the time.
    hand = sum(map(_bit, cards))
    low, high = hand & _TWO_SUITS, hand >> 26
    c, d, h, s = low & SUIT, low >> 13, high & SUIT, high >> 13
    left = LEFT[ace_high]
    if thrice := c & d & (h | s) | h & s & (c | d):
        if thrice & (_REACH[c] | _REACH[d] | _REACH[h] | _REACH[s]):
            return _with_sets(c, d, h, s, thrice, left)[0]
        keep = SUIT ^ thrice  # No run wants a card of any set.
        return left[c & keep] + left[d & keep] + left[h & keep] + left[s & keep]
    return left[c] + left[d] + left[h] + left[s]


def solve(
    hand: int, ace_high: bool = False, under: int = UNREACHED
) -> tuple[int, int, int, int, int]:
    """A mask's least deadwood, and then for each suit the ranks that are not used in sets.

    If the deadwood is known to be below `under`, saying so shortens the search.
    """
    low, high = hand & _TWO_SUITS, hand >> 26
    c, d, h, s = low & SUIT, low >> 13, high & SUIT, high >> 13
    left = LEFT[ace_high]
    if thrice := c & d & (h | s) | h & s & (c | d):
        return _with_sets(c, d, h, s, thrice, left, under)
    return left[c] + left[d] + left[h] + left[s], c, d, h, s


def _with_sets(
    c: int, d: int, h: int, s: int, thrice: int, left: list[int], under: int = UNREACHED
) -> tuple[int, int, int, int, int]:
    """The best way to use the ranks in `thrice`. It may miss any that leaves `under` or more."""
    rc, rd, rh, rs = _REACH[c], _REACH[d], _REACH[h], _REACH[s]
    keep = SUIT ^ thrice
    kc, kd, kh, ks = c & keep, d & keep, h & keep, s & keep
    best = left[kc] + left[kd] + left[kh] + left[ks], kc, kd, kh, ks
    contested = thrice & (rc | rd | rh | rs)
    if not contested:
        return best
    # Making every set is still right if it leaves only the cards that fit no meld at all.
    strays = left[kc & ~rc] + left[kd & ~rd] + left[kh & ~rh] + left[ks & ~rs]
    if best[0] == strays or strays >= under:
        return best

    # Decide one rank: no set, three of its four cards, or (as above, if it is the last) all.
    rank = contested & -contested
    others, keep = thrice ^ rank, SUIT ^ rank
    kc, kd, kh, ks = c & keep, d & keep, h & keep, s & keep
    choices = [(c, d, h, s)]
    if c & d & h & s & rank:
        spared = (c, kd, kh, ks), (kc, d, kh, ks), (kc, kd, h, ks), (kc, kd, kh, s)
        choices += compress(spared, (rc & rank, rd & rank, rh & rank, rs & rank))
    if contested != rank:
        choices.append((kc, kd, kh, ks))
    for c, d, h, s in choices:
        if others:
            found = _with_sets(c, d, h, s, others, left, under if under < best[0] else best[0])
        else:
            found = left[c] + left[d] + left[h] + left[s], c, d, h, s
        if found[0] < best[0]:
            best = found
            if best[0] == strays:
                break
    return best
