"""Poker hands in the middle of a sentence."""

from collections.abc import Sequence

from knockhouse.cards.deck import Card
from knockhouse.cards.poker import PokerHand, rank


def in_words(hand: PokerHand) -> str:
    """To follow "with": ace high, a pair of kings, or two pair (kings and fours)."""
    kind, _, detail = hand.text.lower().partition(", ")
    if hand.category == "high_card":
        return f"{detail} high"
    article = "" if hand.category in ("two_pair", "three_of_a_kind", "four_of_a_kind") else "a "
    return f"{article}{kind} ({detail})" if detail else article + kind


def winning_hand(shown: Sequence[Sequence[Card]]) -> str:
    """The best of some hands, and what decided it if a loser's has the same name."""
    hands = list(map(rank, shown))
    best = max(hands, key=lambda hand: hand.strength)
    if any(hand.text == best.text and hand.strength < best.strength for hand in hands):
        return f"{in_words(best)} and the better kicker"
    return in_words(best)
