"""What one hand is worth."""

from knockhouse.cards import melds, poker
from knockhouse.cards.deck import check_hand
from knockhouse.cards.notation import parse_hand
from knockhouse.library.arguments import Hand, HouseRules, agreed


def rank_hand(hand: Hand) -> poker.PokerHand:
    """The best poker hand in five to seven cards."""
    return poker.rank(_cards(hand, poker.SIZES))


def find_melds(hand: Hand, *, rules: HouseRules = None) -> melds.RummyHand:
    """The arrangement of 1 to 20 cards that leaves the least deadwood."""
    return melds.arrange(_cards(hand, melds.SIZES), _ace_high(rules))


def best_discard(hand: Hand, *, rules: HouseRules = None) -> str:
    """The card whose loss leaves the least deadwood."""
    return melds.best_discard(_cards(hand, melds.SIZES), _ace_high(rules))


def _cards(hand: Hand, sizes: range) -> list[str]:
    cards = parse_hand(hand)
    check_hand(cards, sizes)
    return cards


def _ace_high(rules: HouseRules) -> bool:
    return bool(rules and agreed("knock_rummy", rules).ace_high)
