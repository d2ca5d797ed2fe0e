"""Laying out a rummy hand that holds wild cards, or a card twice, and choosing its discard."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec import UNSET

from knockhouse.cards.deadwood import LOW_TO_HIGH, POINTS, UNREACHED
from knockhouse.cards.deck import JOKER, SUITS, Card
from knockhouse.cards.melds import Meld, MeldedHand, low_first
from knockhouse.cards.wild_deadwood import Group, Search, cards_of, counts_of
from knockhouse.cards.wilds import split, stand_in

MAX_WILD_POINTS = 100
_LADDER = LOW_TO_HIGH + "A"
_LONGEST_RUN = 13

# A meld's cards in order, each with whether a wild card stands for it.
_Places = list[tuple[Card, bool]]


class _Run(NamedTuple):
    suit: str
    low: int  # Steps up `_LADDER`.
    high: int
    naturals: frozenset[int]


def arrange(
    cards: Sequence[Card],
    wild: Collection[Card],
    *,
    ace_high: bool = False,
    wild_points: int = 0,
    discard: bool = False,
) -> MeldedHand:
    """The arrangement that leaves the least deadwood, after the best discard if that is wanted."""
    naturals, held = split(cards, wild)
    naturals.sort(key=low_first)
    held.sort(key=lambda card: (card == JOKER, card))
    search = Search(ace_high=ace_high, wild_points=wild_points)
    thrown = _best_discard(search, naturals, held) if discard else None
    if thrown:
        (held if thrown in held else naturals).remove(thrown)

    hand, wilds = counts_of(naturals), len(held)
    runs, sets = _lay_out(list(search.groups(hand, wilds)), wilds, ace_high)
    used = stand_in(held, [card for places in runs + sets for card, gap in places if gap])
    fillers = (filler.card for filler in used)
    melds = [
        Meld(
            "run" if places in runs else "set",
            tuple(next(fillers) if gap else card for card, gap in places),
        )
        for places in runs + sets
    ]
    for card in (card for places in runs + sets for card, gap in places if not gap):
        naturals.remove(card)
    points = search.least(hand, wilds)
    return MeldedHand(tuple(melds), (*naturals, *held), points, thrown or UNSET, tuple(used))


def _best_discard(search: Search, naturals: list[Card], held: list[Card]) -> Card:
    """The highest of equals, and a wild card only if losing any other would leave more."""
    hand, wilds = counts_of(naturals), len(held)
    whole = search.least(hand, wilds)
    least, choice = UNREACHED, ""
    if held:
        least, choice = search.least(hand, wilds - 1) + 1, held[0]
    for card in dict.fromkeys(reversed(naturals)):
        # A discard saves at most its own points, and the cards still to try are no higher.
        if least <= max(whole - POINTS[card], 0):
            break
        if (points := search.least(hand - counts_of([card]), wilds, least)) < least:
            least, choice = points, card
    return choice


def _lay_out(
    groups: Sequence[Group], wilds: int, ace_high: bool
) -> tuple[list[_Places], list[_Places]]:
    """The runs and the sets. Spare wild cards lengthen a run, or else fill the sets."""
    spare = wilds - sum(group.needs for group in groups)
    runs, sets = [], []
    for group in groups:
        if group.is_run:
            runs.append(_run(cards_of(group.cards), group.needs + spare, ace_high))
            spare = 0
    for group in reversed(groups):
        if not group.is_run:
            extra = min(spare, group.room)
            sets.append(_set(cards_of(group.cards), group.needs + extra))
            spare -= extra
    return [_places(run) for run in _joined(runs)], sets


def _set(cards: list[Card], wilds: int) -> _Places:
    whole = [cards[0][0] + suit for suit in SUITS]
    gaps = [card for card in whole if card not in cards][:wilds]
    return [(card, card in gaps) for card in whole if card in cards or card in gaps]


def _run(cards: list[Card], wilds: int, ace_high: bool) -> _Run:
    steps = {_LADDER.index(card[0]) for card in cards}
    if 0 in steps and max(steps) >= _LADDER.index("T"):
        steps = steps - {0} | {len(LOW_TO_HIGH)}
    length = len(cards) + wilds
    top = len(_LADDER) - (1 if ace_high else 2)
    high = min(min(steps) + length - 1, top)
    return _Run(cards[0][1], high - length + 1, high, frozenset(steps))


def _joined(runs: Iterable[_Run]) -> list[_Run]:
    """Runs that meet end to end are shown as one."""
    joined: list[_Run] = []
    for run in sorted(runs, key=lambda run: (run.suit, run.low)):
        for at, below in enumerate(joined):
            meets = below.suit == run.suit and below.high + 1 == run.low
            if meets and run.high - below.low < _LONGEST_RUN:
                joined[at] = _Run(run.suit, below.low, run.high, below.naturals | run.naturals)
                break
        else:
            joined.append(run)
    return joined


def _places(run: _Run) -> _Places:
    steps = range(run.low, run.high + 1)
    return [(_LADDER[step] + run.suit, step not in run.naturals) for step in steps]
