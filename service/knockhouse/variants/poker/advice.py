"""Advice for Knock Poker."""

from collections.abc import Sequence
from itertools import combinations

from knockhouse.cards.deck import Card
from knockhouse.cards.poker import PokerHand, rank, strength
from knockhouse.rules.advice import Advice
from knockhouse.variants.poker.evaluation import evaluate
from knockhouse.variants.poker.features import level_of
from knockhouse.variants.poker.rules import PokerRules
from knockhouse.variants.stock_and_pile.explaining import Valuation, explain
from knockhouse.variants.stock_and_pile.round import Position


def advise(rules: PokerRules, position: Position) -> Advice:
    return explain(position, evaluate(rules, position), Valuation(rank, _words, _outs))


def _words(hand: PokerHand) -> str:
    kind, _, detail = hand.text.lower().partition(", ")
    if hand.category == "high_card":
        return f"{detail} high"
    article = "" if hand.category in ("two_pair", "three_of_a_kind", "four_of_a_kind") else "a "
    return f"{article}{kind} ({detail})" if detail else article + kind


def _outs(hand: Sequence[Card], cards: Sequence[Card]) -> list[Card]:
    level, fours = level_of(strength(hand)), list(combinations(hand, 4))
    return [c for c in cards if level_of(max([strength((*four, c)) for four in fours])) > level]
