"""Advice: for a position that is described, and for a seat at a stored game."""

from knockhouse.api.access import token_holder, token_required
from knockhouse.api.blueprint import Blueprint
from knockhouse.api.calculators import add_calculators
from knockhouse.api.game_routes import game_required
from knockhouse.api.services import tables
from knockhouse.rules.advice import Advice

blp = Blueprint("advice", "What to do next, with the odds.")
_REPLY = "The legal actions, best first."

add_calculators(blp, _REPLY)


@blp.get("/games/<game_id>/advice")
@blp.doc(operationId="getAdvice")
@token_required
@game_required
@blp.response(200, Advice, description=_REPLY)
@blp.refusals("hints_off", "not_your_turn")
def get_advice(game_id: str) -> Advice:
    """Get advice on your turn

    For a seat token, in a game created with `"hints": true`. It uses only what your seat has seen.
    """
    variant, rules, position = tables().position(game_id, token_holder())
    return variant.advise(rules, position)
