"""A Knock Poker bot that plays by rules of thumb, and remembers nothing."""

from collections.abc import Sequence
from random import Random

from knockhouse.cards.deck import Card, without
from knockhouse.cards.poker import strength
from knockhouse.rules.actions import (
    DISCARD,
    DRAW_DISCARD,
    DRAW_STOCK,
    DROP,
    KNOCK,
    PASS,
    PAT_KNOCK,
    Action,
)
from knockhouse.variants.poker.rules import PokerRules
from knockhouse.variants.stock_and_pile.round import Position

# The weakest hand of each kind.
_PAIR = strength(["2c", "2d", "3h", "4s", "5c"])
_TWO_PAIR = strength(["3c", "3d", "2h", "2s", "4c"])
_NINES_UP = strength(["9c", "9d", "2h", "2s", "3c"])
_TRIPS = strength(["2c", "2d", "2h", "3s", "4c"])
_STRAIGHT = strength(["Ac", "2d", "3h", "4s", "5c"])


def casual(rules: PokerRules, position: Position, chance: Random) -> Action:
    if not position.drawn:
        return _draw(position)
    card = max(position.spare_cards(), key=lambda card: _promise(without(position.hand, card)))
    value = strength(without(position.hand, card))
    if position.knocker is not None:
        return DISCARD[card] if value >= _TWO_PAIR else DROP
    good = _NINES_UP if position.turns < 5 * position.players else _TRIPS
    return KNOCK[card] if value >= good else DISCARD[card]


def _draw(position: Position) -> Action:
    hand, value = position.hand, strength(position.hand)
    if value >= _TRIPS and position.knocker is None and position.turns < position.players:
        return PAT_KNOCK
    if position.pile:
        best = max(strength((*without(hand, card), position.pile[-1])) for card in hand)
        if _step(best) > _step(value):
            return DRAW_DISCARD
    return DRAW_STOCK if position.stock_count else PASS


def _step(value: int) -> int:
    """Nobody takes a discard for a better kicker, so only these steps count as progress."""
    steps = sum(value >= floor for floor in (_PAIR, _TWO_PAIR, _TRIPS))
    return value if value >= _STRAIGHT else steps


def _promise(hand: Sequence[Card]) -> tuple[int, bool, int]:
    """Made hands first, then four to a flush, then high cards."""
    value, suits = strength(hand), [card[1] for card in hand]
    return _step(value), value < _PAIR and max(map(suits.count, suits)) == 4, value
