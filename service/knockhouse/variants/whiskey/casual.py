"""A Whiskey Poker bot that plays by rules of thumb, and remembers nothing."""

from random import Random

from knockhouse.cards.poker import strength
from knockhouse.rules.actions import PASS, PAT_KNOCK, Action
from knockhouse.variants.whiskey.moves import EXCHANGE
from knockhouse.variants.whiskey.round import WhiskeyPosition, hand_after
from knockhouse.variants.whiskey.rules import WhiskeyRules

# The weakest hand of each kind.
_KING_HIGH = strength(["Kc", "2d", "3h", "4s", "5c"])
_TWO_PAIR = strength(["3c", "3d", "2h", "2s", "4c"])
_TRIPS = strength(["2c", "2d", "2h", "3s", "4c"])
_PATIENT_LAPS = 4


def casual(rules: WhiskeyRules, position: WhiskeyPosition, chance: Random) -> Action:
    held, may_knock = strength(position.hand), position.knocker is None
    if position.widow is None:
        if held < _KING_HIGH:
            return EXCHANGE
        return PAT_KNOCK if held >= _TRIPS else PASS

    trade = max(position.trades(), key=lambda action: strength(hand_after(position, action)))
    if strength(hand_after(position, trade)) > held:
        return trade
    patient = position.turns < _PATIENT_LAPS * position.players
    if may_knock and held >= (_TRIPS if patient else _TWO_PAIR):
        return PAT_KNOCK
    if position.may_pass:
        return PASS
    # It must do something. A poor hand changes a kicker and waits, but not for ever.
    return trade if patient else PAT_KNOCK
