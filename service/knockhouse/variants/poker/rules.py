"""Knock Poker's table sizes and house rules."""

from typing import Annotated, Literal

from knockhouse.base.values import doc
from knockhouse.rules.house_rules import Amount, MaxTurns, Presets, Rules

HAND_SIZES = dict.fromkeys(range(2, 6), 5)

SUMMARY = (
    "Everyone antes and gets five cards. The best poker hand takes the pot.",
    "On your turn, draw from the stock or the discard pile, then discard.",
    "Knock as you discard if you think that you are ahead, or on your first turn without drawing.",
    "After a knock the others get one last turn, and may drop for a small fee.",
    "A knocker who wins collects from all who stayed. A beaten knocker pays them.",
)


class PokerRules(Rules, frozen=True):
    """Knock Poker's house rules as applied."""

    ante: Annotated[Amount, doc("What each player puts into the pot.")] = 1
    drop_fee: Annotated[Amount, doc("What a player who drops pays the knocker.")] = 1
    showdown_fee: Annotated[Amount, doc("What losing a showdown costs.")] = 2
    beaten_knocker_pays: Annotated[
        Literal["stayers", "winners"], doc("Who gets the showdown fee from a beaten knocker.")
    ] = "stayers"
    pat_bonus: Annotated[Amount, doc("What each other player pays a pat knocker who wins.")] = 0
    royal_flush_bonus: Annotated[Amount, doc("What each loser pays a royal flush.")] = 0
    straight_flush_bonus: Annotated[Amount, doc("What each loser pays a straight flush.")] = 0
    four_of_a_kind_bonus: Annotated[Amount, doc("What each loser pays four of a kind.")] = 0
    max_turns: MaxTurns = 200


PRESETS: Presets = {
    "classic": {
        "pat_bonus": 2,
        "royal_flush_bonus": 4,
        "straight_flush_bonus": 2,
        "four_of_a_kind_bonus": 1,
    }
}
