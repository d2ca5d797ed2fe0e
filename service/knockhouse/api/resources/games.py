"""Creating, reading, streaming and deleting games."""

import ipaddress
from typing import Any

from flask import Response, request

from knockhouse.api.access import ANY_VIEWER, API_KEY, STREAM_VIEWER, TOKEN
from knockhouse.api.card_fields import HandField, agreed, rules_field
from knockhouse.api.event_stream import event_stream
from knockhouse.api.fields import Choice, Flag, Many, Nested, QueryNumber, Shape, Union, Whole
from knockhouse.api.game_fields import (
    MAX_VERSION,
    bot_field,
    name_field,
    retry_header,
    seat_from,
    seed_field,
)
from knockhouse.api.house import house
from knockhouse.api.links import first_legal_action, link
from knockhouse.api.routes import Routes, encode
from knockhouse.base.values import MAX_ROUNDS, MAX_SEATS
from knockhouse.game.state import MAX_TARGET, Options
from knockhouse.rules.protocol import AnyVariant
from knockhouse.tables.commands import Create
from knockhouse.tables.credentials import MIN_ROOT, Credential
from knockhouse.tables.replies import CreateReply, GameReply
from knockhouse.variants import VARIANTS

MAX_TURN_SECONDS = 4 * 24 * 3600
_FIRST_TOKEN = "/seat_tokens/0/token"
routes = Routes("games", "Games stored in Redis. Any replica can serve any request.")


class NewPlayer(Shape):
    """A person, or with `bot` a bot."""

    name = name_field()
    bot = bot_field(default=None)
    client_seed = seed_field()


class _NewGame(Shape):
    players = Many("Those seated at once, clockwise.", Nested("", NewPlayer()), 0, MAX_SEATS)
    open_seats = Whole("More seats, for those who have the invite code.", 0, MAX_SEATS, default=0)
    rounds = Whole(
        "The most rounds. The default is 5, or 100 with a target.", 1, MAX_ROUNDS, default=None
    )
    target = Whole("End once a seat's deciding total reaches this.", 1, MAX_TARGET, default=None)
    turn_seconds = Whole(
        "The time for a turn, or to send `ready`.", 1, MAX_TURN_SECONDS, default=None
    )
    auto_deal = Flag("Deal each round without waiting for `ready`.", default=False)
    hints = Flag("Let seats ask for advice.", default=False)
    decks = Many(
        "For tests: the decks of the first rounds. Everyone is told that the game is stacked.",
        HandField("All 52 cards, first dealt first."),
        0,
        MAX_ROUNDS,
        optional=True,
    )


def _new_game(variant: AnyVariant) -> Shape:
    fields = {
        "__doc__": f"A game of {variant.title} to create.",
        "variant": Choice("The rule set.", [variant.name]),
        "rules": rules_field(variant.name),
    }
    shape: Shape = type(f"Create{variant.title.replace(' ', '')}Request", (_NewGame,), fields)()
    return shape


_NEW_GAMES = {name: _new_game(variant) for name, variant in VARIANTS.items()}


@routes.operation(
    "POST",
    "/games",
    id="createGame",
    access=API_KEY,
    body=Union("CreateRequest", "A game to create.", "variant", _NEW_GAMES),
    headers=retry_header(
        "It can fetch the tokens, so make it random and keep it secret.", MIN_ROOT
    ),
    status=201,
    reply=CreateReply,
    replies_with="The game, and its tokens.",
    reply_headers={"Location": "The game's path."},
    refusals=[
        *("unknown_card", "duplicate_card", "wrong_hand_size", "wrong_player_count", "no_person"),
        *("too_many_games", "store_unavailable", "game_busy", "newer_format", "game_damaged"),
    ],
    examples={
        "Rummy against a bot": {
            "variant": "knock_rummy",
            "players": [{"name": "Ann"}, {"bot": "casual"}],
            "rules": {"knock_limit": 10},
            "hints": True,
        },
        "Poker with open seats and a clock": {
            "variant": "knock_poker",
            "players": [{"name": "Ann"}],
            "open_seats": 2,
            "turn_seconds": 60,
            "rules": {"preset": "classic"},
        },
        "A stacked deck for a test": {
            "variant": "knock_rummy",
            "players": [{"name": "Ann"}, {"name": "Bob"}],
            "rounds": 1,
            "hints": True,
            "decks": [
                "7h 2s 8h 3s 9h 4s Jd 6c Jc 6d Js 6h 2c 9c 3d Tc Kc Qs 5s Ah 8d Jh 4d 5c 7c 8c "
                "Qc Ac 3c 4c 2d 5d 7d 9d Td Qd Kd Ad 2h 3h 4h 5h Th Qh Kh 6s 7s 8s 9s Ts Ks As"
            ],
        },
    },
    links={
        "read": link("getGame", "See the first person's hand.", token=_FIRST_TOKEN),
        "join": link(
            "takeSeat", "Take an open seat.", body={"invite_code": "$response.body#/invite_code"}
        ),
        "act": link(
            "act",
            "Open the play, if the game has started and a person is in seat 0.",
            token=_FIRST_TOKEN,
            body={"type": "draw", "source": "stock"},
        ),
        "start": link("startGame", "Start with whoever has come.", token="/host_token"),
        "record": link("getRecord", "Read the record, once the match is finished."),
        "rematch": link("callRematch", "Play again, once it is finished.", token="/host_token"),
        "delete": link("deleteGame", "Delete the game.", token="/host_token"),
    },
)
def create_game(body: dict[str, Any], key: str | None) -> Response:
    """Create a game

    It starts at once unless it has open seats. You get a token for each person listed, so that a
    back end or a chat bot can run a whole table.
    """
    options = {name: body[name] for name in Options.__struct_fields__}
    new = Create(
        variant=body["variant"],
        rules=agreed(body["variant"], body),
        options=Options.of(VARIANTS[body["variant"]].default_length, **options),
        players=[seat_from(player) for player in body["players"]],
        open_seats=body["open_seats"],
        decks=body.get("decks", ()),
    )
    reply = house().tables.create(new, key, _client()).reply
    location = f"{request.script_root}/v1/games/{reply.game.id}"
    return Response(encode(reply), 201, {"Location": location}, content_type="application/json")


def _client() -> str:
    """Whom a new game is counted against."""
    if house().settings.api_keys:
        return request.headers["X-API-Key"]
    try:
        address = ipaddress.ip_address(request.remote_addr or "")
    except ValueError:
        # Some proxies add the client's port.
        return (request.remote_addr or "").rpartition(":")[0]
    if isinstance(address, ipaddress.IPv6Address):
        # One household has a whole /64 to choose from.
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return str(address)


class StreamQuery(Shape):
    after = QueryNumber("Also send the events with higher numbers.", 0, MAX_VERSION, optional=True)


class ReadQuery(StreamQuery):
    wait = QueryNumber(
        "If nothing is new, wait this many seconds for it. The server may answer sooner.",
        0,
        30,
        fractions=True,
        default=0,
    )


@routes.operation(
    "GET",
    "/games/<game_id>",
    id="getGame",
    access=ANY_VIEWER,
    query=ReadQuery(),
    reply=GameReply,
    replies_with="The game, and the events past `after`.",
    refusals=["too_many_waiters"],
    links={"act": first_legal_action()},
)
def get_game(
    game_id: str, caller: Credential | None, wait: float, after: int | None = None
) -> GameReply:
    """Read a game, or wait for it to change

    A seat token shows that seat's hand. With the host token, or none, you are a spectator. To
    follow a game, keep asking with `wait`, and with `after` as the last event that you have.
    """
    return house().live.poll(game_id, caller, after, min(wait, house().settings.max_wait_seconds))


@routes.operation(
    "GET",
    "/games/<game_id>/stream",
    id="streamGame",
    access=STREAM_VIEWER,
    query=StreamQuery(),
    headers={
        "last_id": (
            "Last-Event-ID",
            QueryNumber(
                "Overrides `after`. EventSource sends it as it reconnects.", 0, MAX_VERSION
            ),
        )
    },
    media_type="text/event-stream",
    reply=GameReply,
    replies_with="Messages whose `data` is a reply, and whose `id` is its last event's number.",
    refusals=["too_many_waiters"],
)
def stream_game(
    game_id: str, caller: Credential | None, last_id: int | None, after: int | None = None
) -> Response:
    """Follow a game as Server-Sent Events

    The first message comes at once, and another with each change. Comments keep the connection
    alive. The stream ends when the game is deleted, its seat is given up, or the server stops.
    """
    after = after if last_id is None else last_id
    updates = house().live.follow(game_id, caller, after, house().settings.heartbeat_seconds)
    return event_stream(updates)


@routes.operation(
    "DELETE",
    "/games/<game_id>",
    id="deleteGame",
    access=TOKEN,
    status=204,
    reply=None,
    replies_with="The game is gone.",
)
def delete_game(game_id: str, caller: Credential) -> Response:
    """Delete a game

    Needs the host token. Its events and records go too.
    """
    house().tables.delete(game_id, caller)
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response
