"""Knock Rummy's table sizes and house rules."""

from typing import Annotated, Literal

from knockhouse.base.values import doc
from knockhouse.rules.house_rules import Amount, MaxTurns, Presets, Rules

HAND_SIZES = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}

SUMMARY = (
    "Make melds: three or four of a rank, or three or more of a suit in a row.",
    "The other cards are deadwood: an ace counts 1, a picture 10, the rest their face.",
    "On your turn, draw from the stock or the discard pile, then discard.",
    "Knock as you discard to end the round. The least deadwood wins the differences.",
    "A knocker who is beaten also pays a penalty.",
)


class RummyRules(Rules, frozen=True):
    """Knock Rummy's house rules as applied."""

    knock_penalty: Annotated[Amount, doc("What a beaten knocker pays on top.")] = 10
    rum_bonus: Annotated[Amount, doc("What each player pays a knocker with no deadwood.")] = 0
    knock_limit: Annotated[
        Amount | None, doc("The most deadwood that one may knock with, if there is a limit.")
    ] = None
    ace: Annotated[
        Literal["low", "high_or_low"], doc("Whether Q-K-A is a run too. K-A-2 never is.")
    ] = "low"
    winner_by: Annotated[
        Literal["score", "balance"],
        doc("Whether the lowest score or the highest balance wins the game."),
    ] = "score"
    max_turns: MaxTurns = 200

    @property
    def ace_high(self) -> bool:
        return self.ace == "high_or_low"


PRESETS: Presets = {"classic": {"rum_bonus": 25}}
