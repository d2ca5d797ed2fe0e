"""What one hand is worth."""

from collections.abc import Iterable

from knockhouse.base.refusals import Refusal
from knockhouse.cards import batches, melds, poker, wild_poker
from knockhouse.cards.deck import JOKER, Card, check_hand
from knockhouse.cards.notation import parse_hand, parse_wild
from knockhouse.cards.wild_melds import MAX_WILD_POINTS
from knockhouse.cards.wilds import check_wilds, wild_cards
from knockhouse.library.arguments import Hand, HouseRules, agreed, check_whole


def rank_hand(hand: Hand, *, board: Hand = (), wild: Iterable[str] = ()) -> poker.PokerHand:
    """The best poker hand in five to seven cards, counting the board's.

    `wild` lists ranks and cards. With it, or with a joker, the result is a `RankedHand`.
    """
    cards = [*parse_hand(hand, jokers=True), *parse_hand(board, jokers=True)]
    check_hand(cards, poker.SIZES)
    wilds = _wild_cards(wild)
    return wild_poker.rank(cards, wilds) if wild or wilds & set(cards) else poker.rank(cards)


def find_melds(
    hand: Hand,
    *,
    rules: HouseRules = None,
    wild: Iterable[str] = (),
    wild_points: int = 0,
    packs: int = 1,
) -> melds.RummyHand:
    """The arrangement of 1 to 20 cards that leaves the least deadwood.

    `wild` lists ranks and cards. With it, a joker or two packs, the result is a `MeldedHand`.
    """
    found = _meld(hand, rules, wild, wild_points, packs, discard=False)
    if wild or packs > 1 or found.wilds or JOKER in found.deadwood:
        return found
    return melds.RummyHand(found.melds, found.deadwood, found.deadwood_points)


def best_discard(
    hand: Hand,
    *,
    rules: HouseRules = None,
    wild: Iterable[str] = (),
    wild_points: int = 0,
    packs: int = 1,
) -> str:
    """The card whose loss leaves the least deadwood."""
    return str(_meld(hand, rules, wild, wild_points, packs, discard=True).discard)


def _meld(
    hand: Hand,
    rules: HouseRules,
    wild: Iterable[str],
    wild_points: int,
    packs: int,
    *,
    discard: bool,
) -> melds.MeldedHand:
    check_whole("packs", packs, 1, 2)
    check_whole("wild_points", wild_points, 0, MAX_WILD_POINTS)
    cards, wilds = parse_hand(hand, jokers=True), _wild_cards(wild)
    check_hand(cards, melds.SIZES, "", packs)
    check_wilds(cards, wilds)
    ace_high = bool(rules and agreed("knock_rummy", rules).ace_high)
    return batches.meld(cards, wilds, ace_high=ace_high, wild_points=wild_points, discard=discard)


def _wild_cards(wild: Iterable[str]) -> frozenset[Card]:
    if isinstance(wild, str):
        # Read a letter at a time, "Js" would make every jack wild.
        raise Refusal("invalid_request", 'Give `wild` as a list, such as ["2", "Js"].', "/wild")
    return wild_cards(map(parse_wild, wild))
