"""Advice for Knock Rummy."""

from collections.abc import Sequence
from functools import partial

from knockhouse.cards.deadwood import BIT, POINTS, mask_of, solve
from knockhouse.cards.deck import Card
from knockhouse.cards.melds import RummyHand, arrange
from knockhouse.rules.advice import Advice
from knockhouse.variants.rummy.evaluation import evaluate
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.stock_and_pile.explaining import Valuation, explain
from knockhouse.variants.stock_and_pile.round import Position


def advise(rules: RummyRules, position: Position) -> Advice:
    ace_high = rules.ace_high
    valuation = Valuation(
        partial(arrange, ace_high=ace_high), _words, partial(_outs, ace_high=ace_high)
    )
    return explain(position, evaluate(rules, position), valuation)


def _words(hand: RummyHand) -> str:
    return f"{hand.deadwood_points or 'no'} deadwood"


def _outs(hand: Sequence[Card], cards: Sequence[Card], ace_high: bool) -> list[Card]:
    held = mask_of(hand)
    points = solve(held, ace_high)[0]

    def helps(card: Card) -> bool:
        drawn = held | BIT[card]
        # A discard saves at most its own points, which rules most out without a search.
        excess = solve(drawn, ace_high)[0] - points
        return any(POINTS[c] > excess and solve(drawn ^ BIT[c], ace_high)[0] < points for c in hand)

    return list(filter(helps, cards))
