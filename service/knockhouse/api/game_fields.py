"""What the routes under /v1/games have in common."""

from typing import Any

from knockhouse.api.card_fields import NameField
from knockhouse.api.fields import Choice, Field, Text
from knockhouse.api.routes import IdempotencyKey
from knockhouse.game.state import Seat
from knockhouse.variants import VARIANTS

MAX_VERSION = 2**31 - 1
_BOTS = dict.fromkeys(bot for variant in VARIANTS.values() for bot in variant.bots)


def retry_header(advice: str = "", least: int = 1) -> dict[str, tuple[str, Field]]:
    description = (
        "Makes the request safe to send again: a repeat is not applied, and succeeds with the "
        f"original events. {advice or 'Keys are scoped to your token.'}"
    )
    return {"key": ("Idempotency-Key", IdempotencyKey(description, least, 255))}


def name_field() -> Field:
    return NameField("Shown to everyone at the table. There is a default.", default=None)


def seed_field() -> Field:
    return Text("Any text of your choosing, to be mixed into the shuffle.", 0, 128, default=None)


def bot_field(**options: Any) -> Field:
    description = "The kind of bot. `casual` is the one for a friendly game."
    return Choice(description, _BOTS, "Bot", **options)


def seat_from(player: dict[str, Any]) -> Seat:
    seed = player.get("client_seed") or ""
    return Seat(player["name"] or "", player.get("bot"), client_seed=seed)
