"""Listing an app's games."""

from typing import Any, get_args

from knockhouse.api.access import secret_key_required, token_holder
from knockhouse.api.app_fields import player_id_field, reference_field
from knockhouse.api.blueprint import Blueprint
from knockhouse.api.game_routes import GAME_REFUSALS
from knockhouse.api.services import services
from knockhouse.base.refusals import Refusal
from knockhouse.game.state import Status
from knockhouse.inputs import fields
from knockhouse.inputs.schemas import Schema
from knockhouse.store.index import POSITION_PATTERN, Filters
from knockhouse.tables.listing import MAX_PAGE, GameList
from knockhouse.variants import VARIANTS

blp = Blueprint("apps", "What an app's secret key adds.")


class ListQuery(Schema):
    reference = reference_field("Only games with this reference.")
    player_id = player_id_field("Only games in which this player has a seat.")
    status = fields.Choice("Only games at this stage.", get_args(Status))
    variant = fields.Choice("Only games of this rule set.", VARIANTS)
    limit = fields.QueryInteger("The most games on the page.", 1, MAX_PAGE, load_default=20)
    cursor = fields.Patterned(
        "The `next_cursor` of the page before.",
        32,
        32,
        POSITION_PATTERN,
        "Expected the next_cursor of an earlier page.",
    )


@blp.get("/games")
@blp.doc(operationId="listGames")
@secret_key_required
@blp.arguments(ListQuery, location="query", as_kwargs=True)
@blp.response(200, GameList, description="A page of the app's games.")
@blp.refusals(*GAME_REFUSALS)
def list_games(limit: int, cursor: str | None = None, **filters: Any) -> GameList:
    """List an app's games

    Needs the app's secret key. Games come newest first, and every filter is optional. With
    `X-Player-Id`, only that player's are listed. A page may be short without being the last, so
    go on until `next_cursor` is null.
    """
    caller = token_holder()
    if (
        caller.role == "player"
        and filters.setdefault("player_id", caller.player_id) != caller.player_id
    ):
        raise Refusal("forbidden", "With X-Player-Id, only that player's games can be listed.")
    return services().listing.page(str(caller.app), Filters(**filters), limit, cursor)
