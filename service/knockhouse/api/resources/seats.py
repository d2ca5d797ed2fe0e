"""Running a table: joining, leaving, starting, and the rematch."""

import re
from typing import Any

import marshmallow as ma

from knockhouse.api.access import caller, no_token, token_optional, token_required
from knockhouse.api.blueprint import Blueprint
from knockhouse.api.game_routes import Answer, answer, game_required, no_body
from knockhouse.api.links import first_legal_action, link
from knockhouse.api.player_fields import CLIENT_SEED, NAME, bot_field, new_seat
from knockhouse.api.services import tables
from knockhouse.base.refusals import Refusal, quoted
from knockhouse.inputs import fields
from knockhouse.inputs.schemas import Either, Schema
from knockhouse.tables.commands import AddBot, Join, Leave, Rematch, Start
from knockhouse.tables.credentials import MIN_ROOT
from knockhouse.tables.replies import GameReply, JoinReply

blp = Blueprint("seats", "Who sits at a table, and when it starts.")


class JoinRequest(Schema):
    """A person who takes an open seat."""

    invite_code = fields.String(
        "The game's invite code. Case, spaces and dashes do not matter.", 1, 64, required=True
    )
    name = NAME
    client_seed = CLIENT_SEED

    @ma.post_load
    def make_value(self, data: dict[str, Any], **options: Any) -> Join:
        return Join(data.pop("invite_code"), new_seat(**data))


class AddBotRequest(Schema):
    """A bot for an open seat. Needs the host token."""

    bot = bot_field(required=True)
    name = NAME

    @ma.post_load
    def make_value(self, data: dict[str, Any], **options: Any) -> AddBot:
        return AddBot(new_seat(**data))


class SeatRequest(Either):
    """A person or a bot."""

    mark = "bot"
    plain, marked = JoinRequest(), AddBotRequest()


@blp.post("/games/<game_id>/seats")
@blp.doc(operationId="takeSeat")
@token_optional
@blp.idempotent(
    f"A person's key can fetch their token, so it must be {MIN_ROOT} characters or more, "
    "random and kept secret."
)
@game_required
@blp.arguments(
    SeatRequest,
    examples={
        "Join": {"invite_code": "k7mq-2xwd-hv4t-c5ra", "name": "Bob", "client_seed": "lucky 7"},
        "Add a bot": {"bot": "casual"},
    },
)
@blp.response(
    201,
    JoinReply,
    description="The seat, and a person's token.",
    links={
        "read": link("getGame", "See the hand.", token="/token"),
        "act": first_legal_action(token="/token"),
        "leave": link("leaveSeat", "Leave again.", token="/token", seat="$response.body#/seat"),
    },
)
@blp.refusals("token_required", "forbidden", "wrong_invite_code")
@blp.refusals("game_started", "no_person", "idempotency_key_too_short")
def take_seat(command: Join | AddBot, game_id: str, key: str | None = None) -> Answer:
    """Join a game, or add a bot

    A person needs the invite code, and gets a token that the host never sees. The game starts when
    its last seat is taken.
    """
    if isinstance(command, AddBot) and caller() is None:
        raise no_token()
    return answer(tables().run(game_id, caller(), command, key))


@blp.delete("/games/<game_id>/seats/<seat>")
@blp.doc(operationId="leaveSeat")
@token_required
@blp.idempotent("Without one, a repeat removes whoever has moved into the seat.")
@game_required
@blp.response(
    200, GameReply, description="The game as a spectator sees it, and the events that this caused."
)
@blp.refusals("seat_not_found", "game_started")
def leave_seat(game_id: str, seat: str, key: str | None = None) -> Answer:
    """Leave a game, or remove someone

    Needs that seat's token or the host token. The seat's token stops working. Before the start the
    seats close up; after it a bot takes over, and when the last person goes the game is abandoned.
    """
    # Not Flask's int converter, which takes the digits of any script.
    if not re.fullmatch("0|[1-9][0-9]{0,8}", seat):
        raise Refusal("seat_not_found", f"{quoted(seat)} is not a seat's number.")
    return answer(tables().run(game_id, caller(), Leave(int(seat)), key))


@blp.post("/games/<game_id>/start")
@blp.doc(operationId="startGame")
@token_required
@blp.idempotent()
@game_required
@no_body
@blp.response(200, GameReply, description="The game, and the events of the first deal.")
@blp.refusals("game_started", "wrong_player_count", "no_person")
def start_game(game_id: str, key: str | None = None) -> Answer:
    """Start with whoever has come

    Needs the host token, and two players or more. Nobody can join afterwards.
    """
    return answer(tables().run(game_id, caller(), Start(), key))


@blp.post("/games/<game_id>/rematch")
@blp.doc(operationId="callRematch")
@token_required
@blp.idempotent()
@game_required
@no_body
@blp.response(200, GameReply, description="The game, and the events of the first deal.")
@blp.refusals("match_not_finished", "rematch_limit", "no_person")
def call_rematch(game_id: str, key: str | None = None) -> Answer:
    """Play again

    Needs the host token. The id, seats and tokens stay, totals start from zero, event numbers run
    on, and the shuffle gets a fresh secret.
    """
    return answer(tables().run(game_id, caller(), Rematch(), key))
