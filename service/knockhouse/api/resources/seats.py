"""Running a table: joining, leaving, starting, and the rematch."""

import re
from typing import Any

from knockhouse.api.access import ANY_VIEWER, TOKEN, token_required
from knockhouse.api.fields import Either, Shape, Text
from knockhouse.api.game_fields import (
    bot_field,
    name_field,
    retry_header,
    seat_from,
    seed_field,
)
from knockhouse.api.house import house
from knockhouse.api.links import first_legal_action, link
from knockhouse.api.routes import Routes
from knockhouse.base.refusals import Refusal, quoted
from knockhouse.tables.commands import AddBot, Join, Leave, Rematch, Start
from knockhouse.tables.credentials import MIN_ROOT, Credential
from knockhouse.tables.replies import GameReply, JoinReply

routes = Routes("seats", "Who sits at a table, and when it starts.")


class JoinRequest(Shape):
    """A person who takes an open seat."""

    invite_code = Text("The game's invite code. Case, spaces and dashes do not matter.", 1, 64)
    name = name_field()
    client_seed = seed_field()


class AddBotRequest(Shape):
    """A bot for an open seat. Needs the host token."""

    bot = bot_field()
    name = name_field()


@routes.operation(
    "POST",
    "/games/<game_id>/seats",
    id="takeSeat",
    access=ANY_VIEWER,
    body=Either("SeatRequest", "A person or a bot.", JoinRequest(), "bot", AddBotRequest()),
    headers=retry_header(
        f"A person's key can fetch their token, so it must be {MIN_ROOT} characters or more, "
        "random and kept secret."
    ),
    status=201,
    reply=JoinReply,
    replies_with="The seat, and a person's token.",
    refusals=[
        *("token_required", "forbidden", "wrong_invite_code"),
        *("game_started", "no_person", "idempotency_key_too_short"),
    ],
    examples={
        "Join": {"invite_code": "k7mq-2xwd-hv4t-c5ra", "name": "Bob", "client_seed": "lucky 7"},
        "Add a bot": {"bot": "casual"},
    },
    links={
        "read": link("getGame", "See the hand.", token="/token"),
        "act": first_legal_action(token="/token"),
        "leave": link("leaveSeat", "Leave again.", token="/token", seat="$response.body#/seat"),
    },
)
def take_seat(
    game_id: str, caller: Credential | None, body: dict[str, Any], key: str | None
) -> Any:
    """Join a game, or add a bot

    A person needs the invite code, and gets a token that the host never sees. The game starts when
    its last seat is taken.
    """
    if "invite_code" in body:
        return (
            house()
            .tables.run(game_id, caller, Join(body["invite_code"], seat_from(body)), key)
            .reply
        )
    if caller is None:
        raise token_required()
    return house().tables.run(game_id, caller, AddBot(seat_from(body)), key).reply


@routes.operation(
    "DELETE",
    "/games/<game_id>/seats/<seat>",
    id="leaveSeat",
    access=TOKEN,
    headers=retry_header("Without one, a repeat removes whoever has moved into the seat."),
    reply=GameReply,
    replies_with="The game as a spectator sees it, and the events that this caused.",
    refusals=["seat_not_found", "game_started"],
)
def leave_seat(game_id: str, seat: str, caller: Credential, key: str | None) -> Any:
    """Leave a game, or remove someone

    Needs that seat's token or the host token. The seat's token stops working. Before the start the
    seats close up; after it a bot takes over, and when the last person goes the game is abandoned.
    """
    # Not Flask's int converter, which takes the digits of any script.
    if not re.fullmatch("0|[1-9][0-9]{0,8}", seat):
        raise Refusal("seat_not_found", f"{quoted(seat)} is not a seat's number.")
    return house().tables.run(game_id, caller, Leave(int(seat)), key).reply


@routes.operation(
    "POST",
    "/games/<game_id>/start",
    id="startGame",
    access=TOKEN,
    headers=retry_header(),
    reply=GameReply,
    replies_with="The game, and the events of the first deal.",
    refusals=["game_started", "wrong_player_count", "no_person"],
)
def start_game(game_id: str, caller: Credential, key: str | None) -> Any:
    """Start with whoever has come

    Needs the host token, and two players or more. Nobody can join afterwards.
    """
    return house().tables.run(game_id, caller, Start(), key).reply


@routes.operation(
    "POST",
    "/games/<game_id>/rematch",
    id="callRematch",
    access=TOKEN,
    headers=retry_header(),
    reply=GameReply,
    replies_with="The game, and the events of the first deal.",
    refusals=["match_not_finished", "rematch_limit", "no_person"],
)
def call_rematch(game_id: str, caller: Credential, key: str | None) -> Any:
    """Play again

    Needs the host token. The id, seats and tokens stay, totals start from zero, event numbers run
    on, and the shuffle gets a fresh secret.
    """
    return house().tables.run(game_id, caller, Rematch(), key).reply
