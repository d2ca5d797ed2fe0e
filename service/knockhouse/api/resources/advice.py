"""Advice: for a position that is described, and for a seat at a stored game."""

from typing import Any

from knockhouse.api.access import API_KEY, TOKEN
from knockhouse.api.card_fields import CardField, HandField, agreed, rules_field, seat_field
from knockhouse.api.fields import Flag, Many, Shape, Whole
from knockhouse.api.house import house
from knockhouse.api.routes import Routes
from knockhouse.base.values import MAX_SEATS
from knockhouse.rules.advice import Advice
from knockhouse.tables.credentials import Credential
from knockhouse.variants import VARIANTS
from knockhouse.variants.stock_and_pile.description import Description, position_from

routes = Routes("advice", "What to do next, with the odds.")
_REPLY = "The legal actions, best first."
_IMPOSSIBLE = [
    "unknown_card",
    "duplicate_card",
    "wrong_hand_size",
    "wrong_player_count",
    "seat_out_of_range",
    "impossible_position",
]


class _Position(Shape):
    players = Whole("How many were dealt in.", 2, MAX_SEATS)
    seat = seat_field("Your seat. Play passes to the next higher one.", default=0)
    discards = HandField(
        "As much of the discard pile as you remember, with its top card last. Without it, taking "
        "the discard is not offered.",
        optional=True,
    )
    picked = Many(
        "An entry for each seat.",
        HandField("The cards that the seat took from the pile and still holds."),
        2,
        MAX_SEATS,
        default=None,
    )
    must_keep = CardField(
        "The card in `hand` that you have just taken from the pile.", default=None
    )
    stock_count = Whole("The cards in the stock. The default follows `turns`.", 0, 52, default=None)
    turns = Whole(
        "The turns completed in this round, by all players together. The default is the fewest "
        "that could lead to the position.",
        0,
        1000 + MAX_SEATS,
        default=None,
    )


class PokerAdviceRequest(_Position):
    """A round of Knock Poker as the player to act sees it."""

    hand = HandField("Your five cards, or six if you have drawn.")
    knocker = seat_field("The seat that has knocked, if any.", default=None)
    knocker_drew = Flag("False for a pat knock, made without drawing.", default=True)
    dropped = Many("The seats that have dropped.", seat_field("A seat."), 0, 5, optional=True)
    rules = rules_field("knock_poker")


@routes.operation(
    "POST",
    "/poker/advise",
    id="advisePoker",
    access=API_KEY,
    body=PokerAdviceRequest(),
    pure=True,
    reply=Advice,
    replies_with=_REPLY,
    refusals=[*_IMPOSSIBLE, "knocker_dropped", "drop_without_knock"],
    examples={
        "Is it good enough to knock": {"hand": "Kh Kd 4s 4c 9h 2d", "players": 3},
        "Stay or drop": {
            "hand": "Qh Qd 8s 5c 3h",
            "players": 4,
            "seat": 2,
            "knocker": 0,
            "dropped": [1],
            "discards": "Jc 2d 7s",
            "picked": ["9d", "", "", ""],
            "turns": 6,
        },
    },
)
def advise_poker(body: dict[str, Any]) -> Advice:
    """Get advice on a Knock Poker position

    Only `hand` and `players` are required. The more that you add, the better the figures are.
    """
    return _advise("knock_poker", body, ends_with_stock=True)


class RummyAdviceRequest(_Position):
    """A round of Knock Rummy as the player to act sees it."""

    hand = HandField(
        "10 cards for two players, 7 for three or four, 6 for five or six; one more after drawing."
    )
    rules = rules_field("knock_rummy")


@routes.operation(
    "POST",
    "/rummy/advise",
    id="adviseRummy",
    access=API_KEY,
    body=RummyAdviceRequest(),
    pure=True,
    reply=Advice,
    replies_with=_REPLY,
    refusals=_IMPOSSIBLE,
    examples={
        "Is it good enough to knock": {"hand": "7h 8h 9h Qs Qd 2c 4d Kc", "players": 3},
        "Take the discard or not": {
            "hand": "7h 8h 9h Qs Qd Qc 2c 4d 5d Ks",
            "players": 2,
            "discards": "Jc 10s 6d",
            "picked": ["", "8c"],
            "rules": {"knock_limit": 10},
        },
    },
)
def advise_rummy(body: dict[str, Any]) -> Advice:
    """Get advice on a Knock Rummy position

    Only `hand` and `players` are required. The more that you add, the better the figures are.
    """
    return _advise("knock_rummy", body, ends_with_stock=False)


def _advise(name: str, body: dict[str, Any], *, ends_with_stock: bool) -> Advice:
    variant, rules = VARIANTS[name], agreed(name, body)
    given = Description(**{field: value for field, value in body.items() if field != "rules"})
    position = position_from(
        given, variant.hand_sizes, rules.max_turns, ends_with_stock=ends_with_stock
    )
    return variant.advise(rules, position)


@routes.operation(
    "GET",
    "/games/<game_id>/advice",
    id="getAdvice",
    access=TOKEN,
    reply=Advice,
    replies_with=_REPLY,
    refusals=["hints_off", "not_your_turn"],
)
def get_advice(game_id: str, caller: Credential) -> Advice:
    """Get advice on your turn

    For a seat token, in a game created with `"hints": true`. It uses only what your seat has seen.
    """
    variant, rules, position = house().tables.position(game_id, caller)
    return variant.advise(rules, position)
