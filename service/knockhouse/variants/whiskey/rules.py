"""Whiskey Poker's table sizes and house rules."""

from typing import Annotated

from knockhouse.base.values import doc
from knockhouse.rules.house_rules import Amount, MaxTurns, Rules

HAND_SIZE = 5
HAND_SIZES = dict.fromkeys(range(2, 7), HAND_SIZE)

SUMMARY = (
    "Everyone antes and gets five cards. A spare hand, the widow, is dealt face down.",
    "On your turn, exchange your whole hand for the widow, pass, or knock.",
    "Once the widow is face up you may swap one card instead, but may not pass twice running.",
    "After a knock the others get one last turn. The best poker hand takes the pot.",
)


class WhiskeyRules(Rules, frozen=True):
    """Whiskey Poker's house rules as applied."""

    ante: Annotated[Amount, doc("What each player puts into the pot.")] = 1
    forfeit: Annotated[Amount, doc("What each player with the worst hand pays the winners.")] = 0
    max_turns: MaxTurns = 200
