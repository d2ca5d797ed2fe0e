"""What Gin's bots ask about sets of cards. A set of cards is a mask, as in `cards.deadwood`."""

from collections.abc import Iterator
from functools import lru_cache

from knockhouse.cards.deadwood import BIT, COLUMN, POINTS, RUNS, SUIT, solve
from knockhouse.variants.stock_and_pile.melding import melds_of_three

EVERY_CARD = sum(BIT.values())
POINTS_OF = {bit: POINTS[card] for card, bit in BIT.items()}
PAIRS_THAT_MELD = melds_of_three(ace_high=False)[1]
_ACES, _KINGS = COLUMN, COLUMN << 12


def each(cards: int) -> Iterator[int]:
    """The cards one at a time."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def _ranks(cards: int) -> int:
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & SUIT


def _above(cards: int) -> int:
    return (cards & ~_KINGS) << 1


def _below(cards: int) -> int:
    return (cards & ~_ACES) >> 1


# For one card: the others of its rank, and those of its suit that are one rank away, or two.
SAME_RANK = {card: _ranks(card) * COLUMN ^ card for card in POINTS_OF}
NEXT_TO = {card: _above(card) | _below(card) for card in POINTS_OF}
TWO_AWAY = {card: _above(_above(card)) | _below(_below(card)) for card in POINTS_OF}


def highest_points(cards: int) -> int:
    return min(_ranks(cards).bit_length(), 10)


@lru_cache(maxsize=2048)  # Most of a turn's hands come up again on the next.
def lay_out(hand: int) -> tuple[int, int, int]:
    """A hand's deadwood points, the cards that are deadwood, and the cards that are in runs."""
    points, c, d, h, s = solve(hand)
    in_runs = RUNS[False]
    runs = in_runs[c] | in_runs[d] << 13 | in_runs[h] << 26 | in_runs[s] << 39
    return points, (c | d << 13 | h << 26 | s << 39) ^ runs, runs


def melding_cards(hand: int) -> int:
    """The cards that would make a meld with two of the hand's."""
    c, d, h, s = hand & SUIT, hand >> 13 & SUIT, hand >> 26 & SUIT, hand >> 39
    paired = (c | d) & (h | s) | c & d | h & s
    above, below = _above(hand), _below(hand)
    return (paired * COLUMN | _above(above & hand) | _below(below & hand) | above & below) & ~hand


def extensions(hand: int) -> int:
    """The cards that would lengthen one of the hand's melds."""
    _, loose, runs = lay_out(hand)
    return (_ranks(hand ^ loose ^ runs) * COLUMN | _above(runs) | _below(runs)) & ~hand
