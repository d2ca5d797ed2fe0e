"""Knock Poker, also called Rap Poker."""

from collections.abc import Sequence

from knockhouse.cards.deck import Card
from knockhouse.cards.poker import PokerHand, rank
from knockhouse.rules.protocol import DecidedBy
from knockhouse.variants.poker.advice import advise
from knockhouse.variants.poker.bots import BOTS
from knockhouse.variants.poker.round import harmless_action, legal_actions, play, why_not
from knockhouse.variants.poker.rules import HAND_SIZES, PRESETS, SUMMARY, PokerRules
from knockhouse.variants.poker.settlement import PokerSettlement, settle
from knockhouse.variants.stock_and_pile import round as turn
from knockhouse.variants.stock_and_pile.round import Round


class KnockPoker:
    name = "knock_poker"
    title = "Knock Poker"
    summary = SUMMARY
    hand_sizes = HAND_SIZES
    keeps_score = False
    presets = PRESETS
    bots = BOTS

    rules_type = PokerRules
    round_type = Round
    analysis_type = PokerHand
    settlement_type = PokerSettlement

    to_act = staticmethod(turn.to_act)
    table = staticmethod(turn.table)
    hand = staticmethod(turn.hand)
    position = staticmethod(turn.position)
    play = staticmethod(play)
    legal_actions = staticmethod(legal_actions)
    why_not = staticmethod(why_not)
    harmless_action = staticmethod(harmless_action)
    advise = staticmethod(advise)

    def deal(self, deck: Sequence[Card], players: int, dealer: int) -> Round:
        return turn.deal(deck, players, dealer, HAND_SIZES[players])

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

    def decided_by(self, rules: PokerRules) -> DecidedBy:
        return "balance"
