"""The actions and events that Whiskey Poker adds."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import UNSET, UnsetType

from knockhouse.base.values import doc
from knockhouse.cards.deck import Card, Cards, pretty
from knockhouse.rules.actions import Action, ActionField, ActionType
from knockhouse.rules.events import Event, KnockedEvent

EXCHANGE = Action("exchange")
EXCHANGE_TYPE = ActionType("exchange", "Take the whole widow, and leave your hand in its place.")
SWAP_TYPE = ActionType(
    "swap",
    "Give one card for one of the widow's.",
    (ActionField("card", "The card to give."), ActionField("take", "The card to take.")),
)


class ExchangedEvent(Event, frozen=True, tag="exchanged"):
    """A player took the whole widow."""

    widow: Annotated[Cards, doc("Their old hand, which is the new widow, face up.")]
    cards: Annotated[
        Cards | UnsetType, doc("Their new hand. If it was face down, only the player gets this.")
    ] = UNSET

    def words(self, who: str, names: Sequence[str]) -> str:
        return f"{who} takes the widow, and leaves {_spelt(self.widow)}"


class SwappedEvent(Event, frozen=True, tag="swapped"):
    """A player gave one card for one of the widow's."""

    card: Annotated[Card, doc("The card given, which takes the other's place in the widow.")]
    take: Annotated[Card, doc("The card taken.")]

    def words(self, who: str, names: Sequence[str]) -> str:
        return f"{who} swaps {pretty(self.card)} for {pretty(self.take)}"


class WidowTurnedEvent(Event, frozen=True, tag="widow_turned"):
    """The widow was turned up, after a knock or the dealer's pass."""

    widow: Annotated[Cards, doc("Its cards.")]

    def words(self, who: str, names: Sequence[str]) -> str:
        return f"The widow is turned up: {_spelt(self.widow)}"


class PlainKnockedEvent(KnockedEvent, frozen=True, tag="knocked"):
    """The usual event, in words that suit a game with no drawing."""

    def words(self, who: str, names: Sequence[str]) -> str:
        return f"{who} knocks"


def _spelt(cards: Sequence[Card]) -> str:
    return " ".join(map(pretty, cards))
