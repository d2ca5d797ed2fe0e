"""A Knock Rummy bot that plays by rules of thumb, and remembers nothing."""

from random import Random

from knockhouse.cards.deadwood import deadwood
from knockhouse.cards.deck import without
from knockhouse.cards.melds import best_discard
from knockhouse.rules.actions import DISCARD, DRAW_DISCARD, DRAW_STOCK, KNOCK, PASS, Action
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.stock_and_pile import melding
from knockhouse.variants.stock_and_pile.round import Position

_GOOD_HAND = {2: 15, 3: 12, 4: 10, 5: 10, 6: 10}  # The most deadwood, by the number of players.
_PATIENT_LAPS = 5


def casual(rules: RummyRules, position: Position, chance: Random) -> Action:
    if not position.drawn:
        if position.pile and melding.wants(position.hand, position.pile[-1], rules.ace_high):
            return DRAW_DISCARD
        return DRAW_STOCK if position.stock_count else PASS

    card = best_discard(position.hand, rules.ace_high, keep=position.must_keep)
    points = deadwood(without(position.hand, card), rules.ace_high)
    limit = rules.knock_limit
    if points <= _GOOD_HAND[position.players] and (limit is None or points <= limit):
        return KNOCK[card]
    if position.turns < _PATIENT_LAPS * position.players:
        card = melding.least_promising(position, rules.ace_high) or card
    return DISCARD[card]
