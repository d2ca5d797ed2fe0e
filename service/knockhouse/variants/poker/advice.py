"""Advice for Knock Poker."""

from knockhouse.advice.poker_hands import nearly, outs
from knockhouse.cards.poker import rank
from knockhouse.rules.advice import Advice
from knockhouse.rules.poker_words import in_words
from knockhouse.variants.poker.evaluation import evaluate
from knockhouse.variants.poker.rules import PokerRules
from knockhouse.variants.stock_and_pile.explaining import Valuation, explain
from knockhouse.variants.stock_and_pile.round import Position


def advise(rules: PokerRules, position: Position) -> Advice:
    return explain(position, evaluate(rules, position), Valuation(rank, in_words, outs, nearly))
