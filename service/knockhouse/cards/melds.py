"""Laying a rummy hand out as melds and deadwood, and choosing its best discard."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from knockhouse.base.values import Value, doc
from knockhouse.cards import dense
from knockhouse.cards.deadwood import (
    BIT,
    COLUMN,
    LOW_TO_HIGH,
    POINTS,
    RUNS,
    SUIT,
    UNREACHED,
    mask_of,
    solve,
)
from knockhouse.cards.deck import SUITS, Analysis, Card, CardOrJoker, Cards, CardsOrJokers, without
from knockhouse.cards.wilds import Wilds

SIZES = range(1, 21)  # The numbers of cards that can be arranged.
_MOST_DEALT = 11  # A game's hand, with the card drawn.
DeadwoodPoints = Annotated[
    int, doc("The deadwood's total: an ace 1, a picture 10, others their face.", ge=0, le=200)
]


class Meld(Value, frozen=True):
    """A set or a run."""

    kind: Annotated[Literal["set", "run"], doc("A set shares a rank; a run is a suit's sequence.")]
    cards: Annotated[CardsOrJokers, doc("Three cards or more. A run goes from low to high.")]


class RummyHand(Analysis, frozen=True):
    """A rummy hand in its best arrangement."""

    melds: Annotated[tuple[Meld, ...], doc("The runs, then the sets.", max_length=6)]
    deadwood: Annotated[Cards, doc("The cards in no meld, from low to high.")]
    deadwood_points: DeadwoodPoints


class MeldedHand(RummyHand, frozen=True):
    """A rummy hand in its best arrangement, after its best discard if that was asked for."""

    deadwood: Annotated[
        CardsOrJokers, doc("The cards in no meld, from low to high, and then any wild ones.")
    ]
    deadwood_points: Annotated[
        int,
        doc(
            "The deadwood's total: an ace 1, a picture 10, a wild card `wild_points`, others "
            "their face.",
            ge=0,
            le=800,
        ),
    ]
    discard: Annotated[
        CardOrJoker | UnsetType,
        doc("The card whose loss leaves least deadwood; the highest of equals, a wild card last."),
    ] = UNSET
    wilds: Annotated[Wilds, doc("The wild cards in `melds`, in order.")] = ()


_BY_RANK = [rank + suit for rank in LOW_TO_HIGH for suit in SUITS]
low_first = {card: index for index, card in enumerate(_BY_RANK)}.__getitem__


def arrange(cards: Sequence[Card], ace_high: bool = False, under: int = UNREACHED) -> RummyHand:
    """The arrangement of different cards that leaves the least deadwood; see `solve`."""
    hand = mask_of(cards)
    points, c, d, h, s = solve(hand, ace_high, under)
    sets, runs_in = hand ^ (c | d << 13 | (h | s << 13) << 26), RUNS[ace_high]
    c, d, h, s = runs_in[c], runs_in[d], runs_in[h], runs_in[s]
    melds: tuple[Meld, ...] = ()
    if c or d or h or s:
        melds = _runs(c, "c") + _runs(d, "d") + _runs(h, "h") + _runs(s, "s")
    if sets:
        ranks = (sets | sets >> 13) & SUIT  # Every set has a club or a diamond.
        while ranks:
            rank = ranks & -ranks
            ranks ^= rank
            melds += (_set(sets & rank * COLUMN),)
    loose = [*cards]
    for meld in melds:
        for card in meld.cards:
            loose.remove(card)
    loose.sort(key=low_first)
    return RummyHand(melds, tuple(loose), points)


def best_discard(cards: Sequence[Card], ace_high: bool = False, keep: Card | None = None) -> Card:
    """The card, other than `keep`, whose loss leaves the least deadwood; the highest of equals."""
    hand = mask_of(cards)
    whole = solve(hand, ace_high)[0]
    least, choice = UNREACHED, cards[0]
    for card in sorted(cards, key=low_first, reverse=True):
        # A discard saves at most its own points, and the cards still to try are no higher.
        if least <= max(whole - POINTS[card], 0):
            break
        if card != keep and (points := solve(hand ^ BIT[card], ace_high)[0]) < least:
            least, choice = points, card
    return choice


def discard_and_arrange(cards: Sequence[Card], ace_high: bool = False) -> MeldedHand:
    """The best discard, and the arrangement of the other cards."""
    if len(cards) > _MOST_DEALT:
        card, least = dense.best_discard(mask_of(cards), ace_high)
        hand = arrange(without(cards, card), ace_high, under=least + 1)
    else:
        card = best_discard(cards, ace_high)
        hand = arrange(without(cards, card), ace_high)
    return MeldedHand(hand.melds, hand.deadwood, hand.deadwood_points, card)


@cache
def _runs(ranks: int, suit: str) -> tuple[Meld, ...]:
    held = "".join(r if ranks >> i & 1 else " " for i, r in enumerate(LOW_TO_HIGH + "A"))
    return tuple(Meld("run", tuple(rank + suit for rank in run)) for run in held.split())


@cache
def _set(mask: int) -> Meld:
    return Meld("set", tuple(card for card in _BY_RANK if BIT[card] & mask))
