"""Gin Rummy's calculators."""

from collections.abc import Sequence

from knockhouse.base.values import MAX_SEATS, Value
from knockhouse.cards.deck import Card
from knockhouse.inputs import fields
from knockhouse.inputs.schemas import Either
from knockhouse.inputs.table_fields import CardField, HandField
from knockhouse.rules.calculators import (
    TABLE_REFUSALS,
    Calculator,
    HouseRulesField,
    KnownAnswer,
    NamedPlayer,
    SettleRequest,
)
from knockhouse.rules.settlement import check_seat, seat_names
from knockhouse.variants.gin.rules import GinRules
from knockhouse.variants.gin.settlement import GinSettlement, settle
from knockhouse.variants.gin.showdown import Hand

RULES_FIELD = HouseRulesField("Gin Rummy", GinRules, {})


class Player(Value, frozen=True):
    name: str | None
    hand: Hand


class Showdown(Value, frozen=True):
    players: list[Player]
    knocker: int | None
    dealer: int | None
    knocker_melds: Sequence[Sequence[Card]] | None
    upcard: Card | None
    rules: GinRules


class GinPlayerWithCards(NamedPlayer):
    """A player whose hand is to be counted."""

    value_type = Player
    cards = HandField(
        "Their ten cards, without the knock's discard; eleven for big gin.",
        required=True,
        attribute="hand",
    )


class GinPlayerWithCount(NamedPlayer):
    """A player whose deadwood is already counted."""

    value_type = Player
    deadwood_points = fields.Integer(
        "Their deadwood's total, after lay-offs.", 0, 100, required=True, attribute="hand"
    )


class GinPlayer(Either):
    """A player with cards, or with just a count."""

    mark = "deadwood_points"
    plain, marked = GinPlayerWithCards(), GinPlayerWithCount()


class GinSettleRequest(SettleRequest):
    """The end of a round of Gin Rummy."""

    value_type = Showdown
    players = fields.List("The two.", fields.Nested("", GinPlayer), 2, MAX_SEATS, required=True)
    knocker_melds = fields.List(
        "The melds as the knocker really laid them down. The default is the best way.",
        HandField("A meld, in any order."),
        0,
        3,
        load_default=None,
    )
    upcard = CardField("The round's first upcard. Oklahoma needs it.", load_default=None)
    rules = RULES_FIELD


def settle_round(showdown: Showdown) -> GinSettlement:
    """Settle a round of Gin Rummy

    The defender melds and lays off in whichever way leaves the least deadwood. That takes the
    defender's cards, and the knocker's cards or melds. Stored games are settled by the same code.
    """
    check_seat(showdown.dealer, len(showdown.players), "/dealer")
    return settle(
        showdown.rules,
        [player.hand for player in showdown.players],
        seat_names([player.name for player in showdown.players]),
        knocker=showdown.knocker,
        upcard=showdown.upcard,
        knocker_melds=showdown.knocker_melds,
    )


_UNDERCUT = {
    "players": [
        {"name": "Ann", "cards": "7h 8h 9h Qs Qd Qc 2c 3c 4c 8d"},
        {"name": "Bob", "cards": "Th 6h Qh 5c Ks Kd Kc As Ad 2s"},
    ],
    "knocker": 0,
}

CALCULATORS = (
    Calculator(
        path="gin/settle",
        operation_id="settleGinRound",
        tag="settlements",
        schema=GinSettleRequest,
        function=settle_round,
        reply=GinSettlement,
        refusals=(
            *TABLE_REFUSALS,
            "knock_above_limit",
            "impossible_deadwood",
            "invalid_meld",
            "missing_upcard",
        ),
        examples={
            "Lay-offs make an undercut": _UNDERCUT,
            "Oklahoma, with the melds as laid down": {
                "players": [
                    {"name": "Ann", "cards": "7h 8h 9h Qs Qd Qc 2c 3c 4c Ad"},
                    {"name": "Bob", "cards": "2h 4d 9c 9d Ks Kd Kc 3s 6d 10h"},
                ],
                "knocker": 0,
                "knocker_melds": ["7h 8h 9h", "Qs Qd Qc", "2c 3c 4c"],
                "upcard": "5s",
                "rules": {"style": "oklahoma"},
            },
        },
        known_answer=KnownAnswer(_UNDERCUT, "players/1/score", 29),
    ),
)
