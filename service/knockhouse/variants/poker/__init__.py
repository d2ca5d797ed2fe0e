"""Knock Poker, also called Rap Poker."""

from collections.abc import Sequence

from knockhouse.cards.deck import Card
from knockhouse.cards.poker import PokerHand, rank
from knockhouse.rules.actions import DISCARD_TYPE, DRAW_TYPE, DROP_TYPE, KNOCK_TYPE, PASS_TYPE
from knockhouse.rules.events import DroppedEvent
from knockhouse.rules.protocol import Table
from knockhouse.variants.poker.advice import advise
from knockhouse.variants.poker.bots import BOTS
from knockhouse.variants.poker.calculators import CALCULATORS
from knockhouse.variants.poker.round import harmless_action, legal_actions, play, why_not
from knockhouse.variants.poker.rules import HAND_SIZES, PRESETS, SUMMARY, PokerRules
from knockhouse.variants.poker.settlement import REASONS, PokerSettlement, settle
from knockhouse.variants.stock_and_pile import StockAndPile
from knockhouse.variants.stock_and_pile import round as turn
from knockhouse.variants.stock_and_pile.round import Position, Round


class KnockPoker(StockAndPile[PokerRules, Round, Position]):
    name = "knock_poker"
    title = "Knock Poker"
    summary = SUMMARY
    hand_sizes = HAND_SIZES
    presets = PRESETS
    bots = BOTS
    calculators = CALCULATORS

    action_types = (DRAW_TYPE, DISCARD_TYPE, KNOCK_TYPE, DROP_TYPE, PASS_TYPE)
    event_types = (*StockAndPile.event_types, DroppedEvent)
    reasons = REASONS
    rules_type = PokerRules
    round_type = Round
    analysis_type = PokerHand
    settlement_type = PokerSettlement

    position = staticmethod(turn.position)
    play = staticmethod(play)
    legal_actions = staticmethod(legal_actions)
    why_not = staticmethod(why_not)
    harmless_action = staticmethod(harmless_action)
    advise = staticmethod(advise)

    def deal(self, deck: Sequence[Card], players: int, dealer: int) -> Round:
        return turn.deal(deck, players, dealer, HAND_SIZES[players])

    def table(self, rules: PokerRules, round: Round) -> Table:
        return turn.table(round)

    def analyse(self, rules: PokerRules, hand: Sequence[Card]) -> PokerHand:
        return rank(hand)

    def settle(self, rules: PokerRules, round: Round, names: Sequence[str]) -> PokerSettlement:
        return settle(
            rules,
            round.hands,
            names,
            dealer=round.dealer,
            knocker=round.knocker,
            knocker_drew=round.knocker_drew,
            dropped=round.dropped,
        )
