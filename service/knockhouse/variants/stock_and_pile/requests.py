"""What a request for advice has in every game with a stock and a pile."""

from typing import Any, Generic, NamedTuple, TypeVar

import marshmallow as ma

from knockhouse.base.values import MAX_SEATS
from knockhouse.inputs import fields
from knockhouse.inputs.schemas import Schema
from knockhouse.inputs.table_fields import CardField, HandField, SeatField
from knockhouse.variants.stock_and_pile.description import Description

D = TypeVar("D", bound=Description)


class Question(NamedTuple, Generic[D]):
    rules: Any
    position: D


class AdviceRequest(Schema):
    """A variant adds `hand` and `rules`."""

    value_type = Description
    players = fields.Integer("How many were dealt in.", 2, MAX_SEATS, required=True)
    seat = SeatField("Your seat. Play passes to the next higher one.", load_default=0)
    discards = HandField(
        "As much of the discard pile as you remember, with its top card last. Without it, taking "
        "the discard is not offered."
    )
    picked = fields.List(
        "An entry for each seat.",
        HandField("The cards that the seat took from the pile and still holds."),
        2,
        MAX_SEATS,
        load_default=None,
    )
    must_keep = CardField(
        "The card in `hand` that you have just taken from the pile.", load_default=None
    )
    stock_count = fields.Integer(
        "The cards in the stock. The default follows `turns`.", 0, 52, load_default=None
    )
    turns = fields.Integer(
        "The turns completed in this round, by all players together. The default is the fewest "
        "that could lead to the position.",
        0,
        1000 + MAX_SEATS,
        load_default=None,
    )

    @ma.post_load
    def make_value(self, data: dict[str, Any], **options: Any) -> Question[Any]:
        return Question(data.pop("rules"), super().make_value(data))
