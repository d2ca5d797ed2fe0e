"""A Knock Rummy bot that plays by rules of thumb, and remembers nothing."""

from collections.abc import Sequence
from random import Random

from knockhouse.cards.deadwood import LOW_TO_HIGH, POINTS, deadwood
from knockhouse.cards.deck import Card, without
from knockhouse.cards.melds import arrange, best_discard
from knockhouse.rules.actions import DISCARD, DRAW_DISCARD, DRAW_STOCK, KNOCK, PASS, Action
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.stock_and_pile.round import Position

_GOOD_HAND = {2: 15, 3: 12, 4: 10, 5: 10, 6: 10}  # The most deadwood, by the number of players.
_PATIENT_LAPS = 5


def casual(rules: RummyRules, position: Position, chance: Random) -> Action:
    if not position.drawn:
        if position.pile and _wants(position.hand, position.pile[-1], rules.ace_high):
            return DRAW_DISCARD
        return DRAW_STOCK if position.stock_count else PASS

    card = best_discard(position.hand, rules.ace_high, keep=position.must_keep)
    points = deadwood(without(position.hand, card), rules.ace_high)
    limit = rules.knock_limit
    if points <= _GOOD_HAND[position.players] and (limit is None or points <= limit):
        return KNOCK[card]
    if position.turns < _PATIENT_LAPS * position.players:
        loose = arrange(position.hand, rules.ace_high).deadwood
        spare = without(loose, position.must_keep)
        card = max(spare, key=lambda card: _burden(card, loose), default=card)
    return DISCARD[card]


def _wants(hand: Sequence[Card], top: Card, ace_high: bool) -> bool:
    """True if the card lowers the deadwood, and either melds or is very low."""
    drawn = (*hand, top)
    after = arrange(without(drawn, best_discard(drawn, ace_high, keep=top)), ace_high)
    lower = after.deadwood_points < deadwood(hand, ace_high)
    return lower and (top not in after.deadwood or POINTS[top] <= 2)


def _burden(card: Card, loose: Sequence[Card]) -> int:
    """A card's points, less a few if one more card would make a meld of it."""
    rank = LOW_TO_HIGH.index(card[0])
    gaps = [(abs(LOW_TO_HIGH.index(c[0]) - rank), c[1] == card[1]) for c in loose]
    return POINTS[card] - 3 * ((0, False) in gaps or (1, True) in gaps)
