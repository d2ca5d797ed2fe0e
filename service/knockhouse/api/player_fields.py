"""The fields that describe a player, when a game is created and when a seat is taken."""

from typing import Any

from knockhouse.api.app_fields import player_id_field
from knockhouse.game.state import Seat
from knockhouse.inputs import fields
from knockhouse.inputs.table_fields import NameField
from knockhouse.variants import VARIANTS

_BOTS = dict.fromkeys(bot for variant in VARIANTS.values() for bot in variant.bots)

NAME = NameField("Shown to everyone at the table. There is a default.", load_default=None)
CLIENT_SEED = fields.String(
    "Any text of your choosing, to be mixed into the shuffle.", 0, 128, load_default=None
)
PLAYER_ID = player_id_field("Your app's own id for this person. Needs a secret key.")


def bot_field(**options: Any) -> fields.Choice:
    description = "The kind of bot. `casual` is the one for a friendly game."
    # Generated clients name the list after its title.
    return fields.Choice(description, _BOTS, metadata={"title": "Bot"}, **options)


def new_seat(
    name: str | None,
    bot: str | None = None,
    client_seed: str | None = None,
    player_id: str | None = None,
) -> Seat:
    return Seat(name or "", bot, client_seed=client_seed or "", player_id=player_id)
