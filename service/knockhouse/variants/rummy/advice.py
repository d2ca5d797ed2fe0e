"""Advice for Knock Rummy."""

from knockhouse.rules.advice import Advice
from knockhouse.variants.rummy.evaluation import evaluate
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.stock_and_pile.explaining import explain
from knockhouse.variants.stock_and_pile.melding import valuation
from knockhouse.variants.stock_and_pile.round import Position


def advise(rules: RummyRules, position: Position) -> Advice:
    return explain(position, evaluate(rules, position), valuation(rules.ace_high))
