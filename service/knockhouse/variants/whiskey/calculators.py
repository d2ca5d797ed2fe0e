"""Whiskey Poker's calculators."""

from collections.abc import Sequence

from knockhouse.base.values import MAX_SEATS, Value
from knockhouse.cards.deck import Card
from knockhouse.inputs import fields
from knockhouse.inputs.table_fields import HandField
from knockhouse.rules.calculators import (
    TABLE_REFUSALS,
    Calculator,
    HouseRulesField,
    KnownAnswer,
    NamedPlayer,
    SettleRequest,
)
from knockhouse.rules.settlement import seat_names
from knockhouse.variants.whiskey.rules import WhiskeyRules
from knockhouse.variants.whiskey.settlement import WhiskeySettlement, settle

RULES_FIELD = HouseRulesField("Whiskey Poker", WhiskeyRules, {})


class Player(Value, frozen=True):
    name: str | None
    cards: Sequence[Card]


class Showdown(Value, frozen=True):
    players: list[Player]
    knocker: int | None
    dealer: int | None
    rules: WhiskeyRules


class WhiskeyPlayer(NamedPlayer):
    """A player and their hand."""

    value_type = Player
    cards = HandField("Their five cards.", required=True)


class WhiskeySettleRequest(SettleRequest):
    """The end of a round of Whiskey Poker."""

    value_type = Showdown
    players = fields.List(
        "Two to six, clockwise.", fields.Nested("", WhiskeyPlayer), 2, MAX_SEATS, required=True
    )
    rules = RULES_FIELD


def settle_round(showdown: Showdown) -> WhiskeySettlement:
    """Settle a round of Whiskey Poker

    Stored games are settled by the same code.
    """
    return settle(
        showdown.rules,
        [player.cards for player in showdown.players],
        seat_names([player.name for player in showdown.players]),
        dealer=showdown.dealer,
        knocker=showdown.knocker,
    )


_FORFEIT = {
    "players": [
        {"name": "Ann", "cards": "Kh Kd 4s 4c 8h"},
        {"name": "Bob", "cards": "9c 9d 9h 2s 5d"},
        {"name": "Cy", "cards": "Jc Js 3d 7h 8c"},
    ],
    "knocker": 0,
    "rules": {"forfeit": 3},
}

CALCULATORS = (
    Calculator(
        path="whiskey/settle",
        operation_id="settleWhiskeyRound",
        tag="settlements",
        schema=WhiskeySettleRequest,
        function=settle_round,
        reply=WhiskeySettlement,
        refusals=TABLE_REFUSALS,
        examples={"The worst hand pays a forfeit": _FORFEIT},
        known_answer=KnownAnswer(_FORFEIT, "players/1/net", 5),
    ),
)
