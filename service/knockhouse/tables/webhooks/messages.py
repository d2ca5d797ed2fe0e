"""What a webhook's receiver is sent."""

import hashlib
from datetime import datetime
from typing import Annotated, NamedTuple

import msgspec

from knockhouse.base.values import Time, Value, doc, time_of
from knockhouse.game.log import events_for
from knockhouse.game.view import GameView, view
from knockhouse.store.outbox import Owed
from knockhouse.tables.replies import AppView, EventJson, app_view

MAX_EVENTS = 100


class GameUpdate(Value, frozen=True):
    """A game, and the next of its events."""

    game: Annotated[GameView, doc("The game as a spectator sees it now.")]
    app: Annotated[AppView, doc("What the app attached to it.")]
    events: Annotated[
        list[EventJson],
        doc("In order. Drop any whose `number` you have seen.", max_length=MAX_EVENTS),
    ]
    has_more: Annotated[bool, doc("True if `game` is ahead of `events`, and more will follow.")]


class GameUpdated(Value, frozen=True, tag="game.updated"):
    """Something has happened in one of the app's games."""

    timestamp: Annotated[Time, doc("When the last of the events happened.")]
    data: Annotated[GameUpdate, doc("The game and its events.")]


class GameDeletion(Value, frozen=True):
    """A game that no longer exists."""

    id: Annotated[str, doc("The id that it had.", max_length=20)]
    app: Annotated[AppView, doc("What the app had attached to it.")]


class GameDeleted(Value, frozen=True, tag="game.deleted"):
    """One of the app's games has been deleted. All of its events came before this."""

    timestamp: Annotated[Time, doc("When it was deleted.")]
    data: Annotated[GameDeletion, doc("The game.")]


class Message(NamedTuple):
    id: str
    body: bytes
    since: datetime  # When the oldest thing that it tells of happened.


class _Timed(Value, frozen=True):
    at: datetime


def next_message(owed: Owed) -> Message:
    game, events = owed.game, events_for(None, owed.entries)
    payload: GameUpdated | GameDeleted
    if events:
        since, last = (msgspec.json.decode(events[end], type=_Timed).at for end in (0, -1))
        has_more = owed.delivered + len(events) < game.version
        payload = GameUpdated(last, GameUpdate(view(game, None), app_view(game), events, has_more))
    else:
        deleted_at = time_of(owed.deleted_at)
        assert deleted_at is not None
        since = deleted_at
        payload = GameDeleted(since, GameDeletion(game.id, app_view(game)))
    # Receivers drop an id that they have seen, so a retry that has gained events needs a new one.
    digest = hashlib.sha256(msgspec.json.encode([game.id, game.created_at, events])).hexdigest()
    return Message(f"msg_{digest[:32]}", msgspec.json.encode(payload), since)
