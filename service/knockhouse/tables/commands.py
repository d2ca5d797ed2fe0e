"""The changes that can be asked of a game, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from knockhouse.base.values import Value
from knockhouse.cards.deck import Card
from knockhouse.game.state import Options, Seat
from knockhouse.rules.actions import Action
from knockhouse.rules.house_rules import Rules
from knockhouse.tables.credentials import Credential


class Create(Value, frozen=True):
    variant: str
    rules: Rules
    options: Options
    players: Sequence[Seat]
    open_seats: int = 0
    decks: Sequence[Sequence[Card]] = ()


class Act(Value, frozen=True):
    action: Action
    expected_version: int | None = None


class Join(Value, frozen=True):
    invite_code: str
    player: Seat


class AddBot(Value, frozen=True):
    bot: Seat


class Leave(Value, frozen=True):
    seat: int


class Start(Value, frozen=True):
    pass


class Rematch(Value, frozen=True):
    pass


Command = Create | Act | Join | AddBot | Leave | Start | Rematch


class Call(NamedTuple):
    """A command, and who sent it to which game."""

    game_id: str
    caller: Credential | None
    command: Command
    key: str | None  # The Idempotency-Key.
    root: str  # New credentials are derived from this. It is the key, or else random.
    client: str = ""  # Whom a new game is counted against.
