"""Turning an evaluation into advice, by adding the exact figures and the words."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from knockhouse.advice.prospects import Prospect
from knockhouse.cards.deck import Analysis, Card, pretty, without
from knockhouse.rules.actions import DROP
from knockhouse.rules.advice import Advice, AdvisedAction, EstimatedFigures, ExactFigures
from knockhouse.variants.stock_and_pile.round import Position, unseen_cards

A = TypeVar("A", bound=Analysis)


class Valuation(NamedTuple, Generic[A]):
    """How a variant values a hand."""

    analyse: Callable[[Sequence[Card]], A]
    words: Callable[[A], str]  # To follow "with" or "leaves".
    outs: Callable[[Sequence[Card], Sequence[Card]], list[Card]]  # Of a hand, among some cards.


def explain(position: Position, prospects: Sequence[Prospect], valuation: Valuation[A]) -> Advice:
    unseen = unseen_cards(position)
    actions = []
    for prospect in prospects:
        reason, exact = _count(position, prospect, unseen, valuation)
        win = None if prospect.win is None else round(prospect.win, 3)
        # Adding zero turns -0.0 into 0.0.
        estimated = EstimatedFigures(round(prospect.payout, 2) + 0.0, win)
        actions.append(AdvisedAction(prospect.action, reason, exact, estimated))
    return Advice(actions, len(unseen))


def _count(
    position: Position, prospect: Prospect, unseen: Sequence[Card], valuation: Valuation[A]
) -> tuple[str, ExactFigures]:
    action = prospect.action
    if action == DROP:
        reason = "Dropping gives up the pot and costs the drop fee, but risks no showdown."
        return reason, ExactFigures(None, None, None)
    if prospect.then:
        return _take(position, prospect.then.card, valuation)

    hand = without(position.hand, action.card)
    analysis = valuation.analyse(hand)
    worth = valuation.words(analysis)
    if prospect.win is not None:
        doing = "Knocking with" if action.type == "knock" else "Showing"
        reason = f"{doing} {worth} wins {_how_often(prospect.win)}."
        return reason, ExactFigures(analysis, None, None)

    outs = valuation.outs(hand, unseen)
    chance = len(outs) / len(unseen) if unseen else 0.0
    holding = f"This leaves {worth}" if action.card else f"You have {worth}"
    if not position.stock_count:
        return f"{holding}, and the stock is empty.", ExactFigures(analysis, (), 0.0)
    reason = f"{holding}; {len(outs)} of the {len(unseen)} unseen cards ({chance:.0%}) would help."
    return reason, ExactFigures(analysis, tuple(outs), chance)


def _take(
    position: Position, discard: Card | None, valuation: Valuation[A]
) -> tuple[str, ExactFigures]:
    top = position.pile[-1]
    outs = tuple(valuation.outs(position.hand, [top]))
    if discard is None:
        reason = f"Even with {pretty(top)}, the best that you could do is to drop."
        return reason, ExactFigures(None, outs, float(len(outs)))
    analysis = valuation.analyse((*without(position.hand, discard), top))
    reason = (
        f"Taking {pretty(top)} in place of {pretty(discard)} leaves {valuation.words(analysis)}."
    )
    return reason, ExactFigures(analysis, outs, float(len(outs)))


def _how_often(chance: float) -> str:
    if chance > 0.99:
        return "over 99% of the time"
    return "under 1% of the time" if chance < 0.01 else f"about {chance:.0%} of the time"
