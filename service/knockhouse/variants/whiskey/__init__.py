"""Whiskey Poker, from which Knock Poker came."""

from collections.abc import Mapping, Sequence

from knockhouse.cards.deck import Card
from knockhouse.cards.poker import PokerHand, rank
from knockhouse.rules.actions import KNOCK_TYPE, PASS_TYPE
from knockhouse.rules.events import KnockedEvent, PassedEvent
from knockhouse.rules.protocol import Variant
from knockhouse.variants.whiskey import moves
from knockhouse.variants.whiskey.advice import advise
from knockhouse.variants.whiskey.bots import BOTS
from knockhouse.variants.whiskey.calculators import CALCULATORS
from knockhouse.variants.whiskey.round import (
    PHASE,
    WhiskeyPosition,
    WhiskeyRound,
    deal,
    harmless_action,
    legal_actions,
    play,
    position,
    table,
    why_not,
)
from knockhouse.variants.whiskey.rules import HAND_SIZES, SUMMARY, WhiskeyRules
from knockhouse.variants.whiskey.settlement import REASONS, WhiskeySettlement, settle


class WhiskeyPoker(Variant[WhiskeyRules, WhiskeyRound, WhiskeyPosition]):
    name = "whiskey_poker"
    title = "Whiskey Poker"
    summary = SUMMARY
    hand_sizes = HAND_SIZES
    bots = BOTS

    action_types = (moves.EXCHANGE_TYPE, moves.SWAP_TYPE, PASS_TYPE, KNOCK_TYPE)
    event_types = (
        moves.ExchangedEvent,
        moves.SwappedEvent,
        moves.WidowTurnedEvent,
        PassedEvent,
        KnockedEvent,
    )
    phases = (PHASE,)
    reasons = REASONS
    rules_type = WhiskeyRules
    round_type = WhiskeyRound
    analysis_type = PokerHand
    settlement_type = WhiskeySettlement
    calculators = CALCULATORS

    deal = staticmethod(deal)
    table = staticmethod(table)
    position = staticmethod(position)
    play = staticmethod(play)
    legal_actions = staticmethod(legal_actions)
    why_not = staticmethod(why_not)
    harmless_action = staticmethod(harmless_action)
    advise = staticmethod(advise)

    def to_act(self, round: WhiskeyRound) -> int | None:
        return round.to_act

    def hand(self, round: WhiskeyRound, seat: int) -> tuple[Card, ...]:
        return round.hands[seat]

    def piles(self, round: WhiskeyRound) -> Mapping[str, Sequence[Card]]:
        return {"widow": round.widow}

    def analyse(self, rules: WhiskeyRules, hand: Sequence[Card]) -> PokerHand:
        return rank(hand)

    def settle(
        self, rules: WhiskeyRules, round: WhiskeyRound, names: Sequence[str]
    ) -> WhiskeySettlement:
        return settle(rules, round.hands, names, dealer=round.dealer, knocker=round.knocker)
