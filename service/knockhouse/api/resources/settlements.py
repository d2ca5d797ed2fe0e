"""The calculators for payouts: settle a round of any variant, and tally many."""

from knockhouse.api.access import api_key_required
from knockhouse.api.blueprint import Blueprint
from knockhouse.api.calculators import add_calculators
from knockhouse.api.threads import pure
from knockhouse.base.values import MAX_ROUNDS, Value
from knockhouse.inputs import fields
from knockhouse.inputs.schemas import Schema
from knockhouse.inputs.table_fields import NameField
from knockhouse.rules.tally import MAX_PLAYERS, Tally, tally

MAX_NET = 10**12
blp = Blueprint("settlements", "Calculators for payouts. They need no game, token or Redis.")

add_calculators(blp, "Who won, and who pays whom.")


class ScoreSheet(Value, frozen=True):
    rounds: list[list[int]]
    names: list[str] | None


class TallyRequest(Schema):
    """Some rounds' nets."""

    value_type = ScoreSheet
    rounds = fields.List(
        "A row for each round.",
        fields.List(
            "What each player won or lost. A row sums to zero.",
            fields.Integer("A net.", -MAX_NET, MAX_NET),
            1,
            MAX_PLAYERS,
        ),
        0,
        MAX_ROUNDS,
        required=True,
    )
    names = fields.List(
        "Used in the texts.", NameField("A name."), 1, MAX_PLAYERS, load_default=None
    )


@blp.post("/tally")
@blp.doc(operationId="tallyRounds")
@api_key_required
@pure(inline_bytes=0)
@blp.arguments(
    TallyRequest,
    examples={
        "Two rounds": {"rounds": [[-13, 34, -21], [5, -2, -3]], "names": ["Ann", "Bob", "Cy"]}
    },
)
@blp.response(200, Tally, description="The balances, and how to settle up.")
@blp.refusals("ragged_round", "unbalanced_round", "wrong_player_count")
def tally_rounds(sheet: ScoreSheet) -> Tally:
    """Add up rounds and settle up

    Finds the fewest payments that clear everyone's balance.
    """
    return tally(sheet.rounds, sheet.names)
