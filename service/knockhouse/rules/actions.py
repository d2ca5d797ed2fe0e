"""What a player can do."""

from knockhouse.base.values import Value
from knockhouse.cards.deck import DECK, Card


class Action(Value, frozen=True, omit_defaults=True):
    """One thing that a player does, such as `Action("draw", source="stock")`."""

    type: str
    source: str | None = None
    card: Card | None = None


DRAW_STOCK = Action("draw", source="stock")
DRAW_DISCARD = Action("draw", source="discard")
PAT_KNOCK = Action("knock")
DROP = Action("drop")
PASS = Action("pass")
READY = Action("ready")
RESUME = Action("resume")
DISCARD = {card: Action("discard", card=card) for card in DECK}
KNOCK = {card: Action("knock", card=card) for card in DECK}
