"""Checking a batch of hands for the calculators. Pointers are into the request."""

from collections.abc import Sequence
from itertools import chain

from knockhouse.base.refusals import Refusal
from knockhouse.cards import melds, poker, wild_melds
from knockhouse.cards.deck import Card, check_hand, check_one_deck
from knockhouse.cards.wilds import check_wilds

MAX_HANDS = 10_000
# Of rummy hands with a wild card or a card twice, which can take a hundred times as long.
MAX_SEARCHED_HANDS = 500

Hands = Sequence[Sequence[Card]]


def with_board(hands: Hands, board: Sequence[Card], *, same_deck: bool = False) -> Hands:
    """Each poker hand together with the board. Refuses what cannot be ranked."""
    check_hand(board, range(poker.SIZES.stop), "/board")
    played = [[*hand, *board] for hand in hands] if board else hands
    if not _all_different(played, poker.SIZES):
        for index, hand in enumerate(hands):
            _check_with_board(hand, board, f"/hands/{index}")
    if same_deck:
        check_one_deck((f"/hands/{index}", hand) for index, hand in enumerate(hands))
    return played


def any_wild(hands: Hands, wild: frozenset[Card]) -> bool:
    return not wild.isdisjoint(chain.from_iterable(hands))


def _check_with_board(hand: Sequence[Card], board: Sequence[Card], pointer: str) -> None:
    if board:
        check_hand(hand, [len(hand)], pointer)
        check_one_deck([("/board", board), (pointer, hand)])
        if (size := len(hand) + len(board)) not in poker.SIZES:
            detail = f"Expected 5 to 7 cards with the board's {len(board)}, but got {size}."
            raise Refusal("wrong_hand_size", detail, pointer)
    else:
        check_hand(hand, poker.SIZES, pointer)


def check_rummy(hands: Hands, wild: frozenset[Card], packs: int) -> bool:
    """Refuse what cannot be melded. True if any hand needs the slow search."""
    if _all_different(hands, melds.SIZES) and not any_wild(hands, wild):
        return False
    for index, hand in enumerate(hands):
        check_hand(hand, melds.SIZES, f"/hands/{index}", packs)
        check_wilds(hand, wild, f"/hands/{index}")
    if (count := sum(_needs_search(hand, wild) for hand in hands)) > MAX_SEARCHED_HANDS:
        detail = (
            f"A request may have {MAX_SEARCHED_HANDS} hands that hold a wild card or a card twice, "
            f"but this one has {count:,}. Send them in smaller batches."
        )
        raise Refusal("invalid_request", detail, "/hands")
    return True


def meld(
    cards: Sequence[Card], wild: frozenset[Card], *, ace_high: bool, wild_points: int, discard: bool
) -> melds.MeldedHand:
    """A checked rummy hand in its best arrangement, after its best discard if that is wanted."""
    if _needs_search(cards, wild):
        return wild_melds.arrange(
            cards, wild, ace_high=ace_high, wild_points=wild_points, discard=discard
        )
    if discard:
        return melds.discard_and_arrange(cards, ace_high)
    hand = melds.arrange(cards, ace_high)
    return melds.MeldedHand(hand.melds, hand.deadwood, hand.deadwood_points)


def _needs_search(cards: Sequence[Card], wild: frozenset[Card]) -> bool:
    return not wild.isdisjoint(cards) or len(set(cards)) < len(cards)


def _all_different(hands: Hands, sizes: range) -> bool:
    # Two passes in C clear a usual batch. Only another is gone through to look for a fault.
    lengths = list(map(len, hands))
    return lengths == list(map(len, map(set, hands))) and set(lengths) <= set(sizes)
