"""Knock Rummy."""

from collections.abc import Sequence

from msgspec.structs import replace

from knockhouse.cards.deck import Card
from knockhouse.cards.melds import RummyHand, arrange
from knockhouse.rules.match import WonBy
from knockhouse.rules.protocol import Table
from knockhouse.variants.rummy.advice import advise
from knockhouse.variants.rummy.bots import BOTS
from knockhouse.variants.rummy.calculators import CALCULATORS
from knockhouse.variants.rummy.round import harmless_action, legal_actions, play, why_not
from knockhouse.variants.rummy.rules import HAND_SIZES, PRESETS, SUMMARY, RummyRules
from knockhouse.variants.rummy.settlement import REASONS, RummySettlement, settle
from knockhouse.variants.stock_and_pile import StockAndPile
from knockhouse.variants.stock_and_pile import round as turn
from knockhouse.variants.stock_and_pile.round import Position, Round


class KnockRummy(StockAndPile[RummyRules, Round, Position]):
    name = "knock_rummy"
    title = "Knock Rummy"
    summary = SUMMARY
    hand_sizes = HAND_SIZES
    keeps_score = True
    presets = PRESETS
    bots = BOTS
    calculators = CALCULATORS

    reasons = REASONS
    rules_type = RummyRules
    round_type = Round
    analysis_type = RummyHand
    settlement_type = RummySettlement

    position = staticmethod(turn.position)
    play = staticmethod(play)
    legal_actions = staticmethod(legal_actions)
    why_not = staticmethod(why_not)
    harmless_action = staticmethod(harmless_action)
    advise = staticmethod(advise)

    def deal(self, deck: Sequence[Card], players: int, dealer: int) -> Round:
        return turn.deal(deck, players, dealer, HAND_SIZES[players])

    def table(self, rules: RummyRules, round: Round) -> Table:
        return replace(turn.table(round), knock_limit=rules.knock_limit)

    def analyse(self, rules: RummyRules, hand: Sequence[Card]) -> RummyHand:
        return arrange(hand, rules.ace_high)

    def settle(self, rules: RummyRules, round: Round, names: Sequence[str]) -> RummySettlement:
        return settle(rules, round.hands, names, dealer=round.dealer, knocker=round.knocker)

    def won_by(self, rules: RummyRules) -> WonBy:
        return "lowest_score" if rules.winner_by == "score" else "highest_balance"
