"""Gin Rummy."""

from collections.abc import Sequence

from knockhouse.cards.deck import Card
from knockhouse.cards.melds import RummyHand, arrange
from knockhouse.rules.match import MatchLength, WonBy
from knockhouse.variants.gin.advice import advise
from knockhouse.variants.gin.bots import BOTS
from knockhouse.variants.gin.calculators import CALCULATORS
from knockhouse.variants.gin.round import (
    GinPosition,
    GinRound,
    deal,
    harmless_action,
    legal_actions,
    play,
    position,
    table,
    why_not,
)
from knockhouse.variants.gin.rules import HAND_SIZES, SUMMARY, GinRules
from knockhouse.variants.gin.settlement import REASONS, GinSettlement, settle
from knockhouse.variants.gin.yardsticks import YARDSTICKS
from knockhouse.variants.stock_and_pile import StockAndPile


class GinRummy(StockAndPile[GinRules, GinRound, GinPosition]):
    name = "gin_rummy"
    title = "Gin Rummy"
    summary = SUMMARY
    hand_sizes = HAND_SIZES
    keeps_score = True
    default_length = MatchLength(target=100)
    bots = BOTS
    yardsticks = YARDSTICKS

    phases = ("upcard", *StockAndPile.phases)
    reasons = REASONS
    rules_type = GinRules
    round_type = GinRound
    analysis_type = RummyHand
    settlement_type = GinSettlement
    calculators = CALCULATORS

    deal = staticmethod(deal)
    table = staticmethod(table)
    position = staticmethod(position)
    play = staticmethod(play)
    legal_actions = staticmethod(legal_actions)
    why_not = staticmethod(why_not)
    harmless_action = staticmethod(harmless_action)
    advise = staticmethod(advise)

    def analyse(self, rules: GinRules, hand: Sequence[Card]) -> RummyHand:
        return arrange(hand)

    def settle(self, rules: GinRules, round: GinRound, names: Sequence[str]) -> GinSettlement:
        return settle(rules, round.hands, names, knocker=round.knocker, upcard=round.upcard)

    def won_by(self, rules: GinRules) -> WonBy:
        return "highest_score"
