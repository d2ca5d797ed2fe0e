"""Gin Rummy's table size and house rules."""

from typing import Annotated, Literal

from msgspec import Meta

from knockhouse.base.values import doc
from knockhouse.cards.deadwood import POINTS
from knockhouse.cards.deck import Card
from knockhouse.rules.house_rules import Amount, MaxTurns, Rules

HAND_SIZE = 10
HAND_SIZES = {2: HAND_SIZE}
LAST_STOCK = 2  # The round is dead once a discard leaves no more cards than this in the stock.

SUMMARY = (
    "Make melds: three or four of a rank, or three or more of a suit in a row. The ace is low.",
    "The other cards are deadwood: an ace counts 1, a picture 10, the rest their face.",
    "On your turn, draw from the stock or the discard pile, then discard.",
    "Knock as you discard if your deadwood is within the limit. No deadwood is gin.",
    "Except against gin, the other player adds what cards they can to the knocker's melds.",
    "The least deadwood scores the difference. Gin, and undercutting the knocker, earn a bonus.",
)

KnockLimit = Annotated[int, Meta(ge=0, le=10)]


class GinRules(Rules, frozen=True):
    """Gin Rummy's house rules as applied."""

    knock_limit: Annotated[KnockLimit, doc("The most deadwood that one may knock with.")] = 10
    gin_bonus: Annotated[Amount, doc("What a knock with no deadwood earns on top.")] = 25
    undercut_bonus: Annotated[
        Amount, doc("What a defender earns on top for having no more deadwood than the knocker.")
    ] = 25
    big_gin_bonus: Annotated[
        Amount | None, doc("What melding all eleven cards earns on top, if big gin is played.")
    ] = None
    style: Annotated[
        Literal["standard", "oklahoma"],
        doc(
            "In Oklahoma the first upcard's value is the knock limit, an ace means gin only, and "
            "a spade doubles the round's score."
        ),
    ] = "standard"
    max_turns: MaxTurns = 200

    def limit(self, upcard: Card | None) -> int:
        """The knock limit of a round that began with this upcard."""
        if self.style == "oklahoma" and upcard:
            return 0 if upcard[0] == "A" else POINTS[upcard]
        return self.knock_limit

    def multiplier(self, upcard: Card | None) -> int:
        return 2 if self.style == "oklahoma" and upcard and upcard[1] == "s" else 1
