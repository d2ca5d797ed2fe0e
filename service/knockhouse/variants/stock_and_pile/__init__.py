"""What the games with a stock and a discard pile have in common."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from knockhouse.cards.deck import Card
from knockhouse.rules.actions import DISCARD_TYPE, DRAW_TYPE, KNOCK_TYPE, PASS_TYPE, ActionType
from knockhouse.rules.events import DiscardedEvent, DrewEvent, Event, KnockedEvent, PassedEvent
from knockhouse.rules.house_rules import Rules
from knockhouse.rules.protocol import Variant
from knockhouse.variants.stock_and_pile.round import P, S

R = TypeVar("R", bound=Rules)


class StockAndPile(Variant[R, S, P]):
    action_types: Sequence[ActionType] = (DRAW_TYPE, DISCARD_TYPE, KNOCK_TYPE, PASS_TYPE)
    event_types: Sequence[type[Event]] = (DrewEvent, DiscardedEvent, KnockedEvent, PassedEvent)
    phases: Sequence[str] = ("draw", "discard")

    def to_act(self, round: S) -> int | None:
        return round.to_act

    def hand(self, round: S, seat: int) -> tuple[Card, ...]:
        return round.hands[seat]

    def piles(self, round: S) -> Mapping[str, Sequence[Card]]:
        return {"upcard": round.pile, "stock": round.stock}
