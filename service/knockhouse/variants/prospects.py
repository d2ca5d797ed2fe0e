"""What an action is expected to bring. The expert and the advice both work from this."""

from collections.abc import Iterator, Sequence
from math import tanh
from operator import mul
from typing import NamedTuple

from msgspec.structs import replace

from knockhouse.cards.deck import DECK, Card
from knockhouse.shapes import at_seat
from knockhouse.variants.actions import DRAW_DISCARD, Action
from knockhouse.variants.draw_and_discard import Position
from knockhouse.variants.network import Model, Numbers


class Question(NamedTuple):
    """What a network was asked. Training pairs it with what then happened."""

    network: str
    table: Numbers
    hand: Numbers


class Estimate(NamedTuple):
    """A network's answer."""

    question: Question
    win: float  # The chance of winning alone, if the hand goes to a showdown as it is.
    knocker_loses: float
    units: Numbers  # How many times each kind of payment is collected, less the times it is paid.


class Prospect(NamedTuple):
    action: Action
    payout: float
    units: Numbers
    win: float | None = None  # Only for an action that settles which cards are shown.
    question: Question | None = None
    then: Action | None = None  # What is planned after taking the discard.


def ask(model: Model, network: str, table: Numbers, hands: Sequence[Numbers]) -> Iterator[Estimate]:
    if not hands:
        return
    for hand, (win, loses, *units) in zip(hands, model[network](table, hands), strict=True):
        yield Estimate(Question(network, table, hand), _chance(win), _chance(loses), units)


def _chance(log_odds: float) -> float:
    return 0.5 + 0.5 * tanh(log_odds / 2)


def priced(units: Numbers, prices: Numbers) -> float:
    return sum(map(mul, units, prices), 0.0)


def best_first(prospects: Sequence[Prospect]) -> list[Prospect]:
    """Equal prospects keep their order."""
    return sorted(prospects, key=lambda prospect: -prospect.payout)


def in_order_of(grades: Sequence[int], prospects: Sequence[Prospect]) -> list[Prospect]:
    """From the highest grade down, with none rated above the best of a higher grade.

    A network is only nearly monotonic, and must never make a worse hand look better to show.
    """
    ordered: list[Prospect] = []
    ceiling: Prospect | None = None
    for grade in sorted(set(grades), reverse=True):
        equals = [p for g, p in zip(grades, prospects, strict=True) if g == grade]
        if ceiling:
            equals = [_capped(prospect, ceiling) for prospect in equals]
        ordered += equals
        ceiling = best_first(equals)[0]
    return ordered


def _capped(prospect: Prospect, ceiling: Prospect) -> Prospect:
    win = min(prospect.win or 0.0, ceiling.win or 0.0)
    lower = ceiling if ceiling.payout < prospect.payout else prospect
    return Prospect(prospect.action, lower.payout, lower.units, win, prospect.question)


def after_taking(position: Position) -> Position:
    """The position once the top of the discard pile is in the hand."""
    top, seat = position.pile[-1], position.seat
    picked = at_seat(position.picked, seat, (*position.picked[seat], top))
    hand = (*position.hand, top)
    return replace(position, hand=hand, drawn=top, pile=position.pile[:-1], picked=picked)


def taking(afterwards: Sequence[Prospect]) -> Prospect:
    """Taking the discard is worth as much as the best that can follow it."""
    best = best_first(afterwards)[0]
    return Prospect(DRAW_DISCARD, best.payout, best.units, then=best.action)


def unseen_cards(position: Position) -> list[Card]:
    """The cards that could be on top of the stock, for all that the player has been shown."""
    seen = set(position.hand).union(position.pile, *position.picked)
    return [card for card in DECK if card not in seen]


def opponents(position: Position) -> list[int]:
    """The other seats, in the order in which they will play."""
    return [(position.seat + step) % position.players for step in range(1, position.players)]
