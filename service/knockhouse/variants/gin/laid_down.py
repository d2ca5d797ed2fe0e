"""Checking the melds that a knocker really laid down."""

from collections.abc import Sequence

from knockhouse.base.refusals import Refusal
from knockhouse.cards.deadwood import LOW_TO_HIGH, POINTS
from knockhouse.cards.deck import Card, check_one_deck, repeats
from knockhouse.cards.melds import Meld, RummyHand, arrange, low_first

POINTER = "/knocker_melds"


def read_melds(melds: Sequence[Sequence[Card]]) -> tuple[Meld, ...]:
    """The melds in the order given, each with its own cards put in order."""
    read = tuple(_meld(cards, f"{POINTER}/{index}") for index, cards in enumerate(melds))
    check_one_deck((f"{POINTER}/{index}", cards) for index, cards in enumerate(melds))
    return read


def hand_with(melds: tuple[Meld, ...], cards: Sequence[Card]) -> RummyHand:
    """A hand as it was laid down. Whatever is in none of the melds is deadwood."""
    loose = list(cards)
    for index, meld in enumerate(melds):
        for card in meld.cards:
            if card not in loose:
                detail = f"The knocker does not hold {card}."
                raise Refusal("invalid_meld", detail, f"{POINTER}/{index}")
            loose.remove(card)
    loose.sort(key=low_first)
    return RummyHand(melds, tuple(loose), sum(POINTS[card] for card in loose))


def _meld(cards: Sequence[Card], pointer: str) -> Meld:
    if repeated := repeats(cards):
        raise Refusal("duplicate_card", f"{repeated[0]} appears more than once.", pointer)
    if why := _why_no_meld(cards):
        raise Refusal("invalid_meld", why, pointer)
    return arrange(cards).melds[0]


def _why_no_meld(cards: Sequence[Card]) -> str | None:
    if len(cards) < 3:
        return f"A meld has three cards or more, but this has {len(cards)}."
    ranks, suits = {card[0] for card in cards}, {card[1] for card in cards}
    if len(ranks) == 1:
        return None
    written = " ".join(cards)
    if len(suits) > 1:
        return f"{written} is neither a set, which has one rank, nor a run, which has one suit."
    if ranks >= {"A", "K"} and len(ranks) < len(LOW_TO_HIGH):
        return f"{written} is not a run: the ace is low, so it cannot go next to a king."
    places = [LOW_TO_HIGH.index(rank) for rank in ranks]
    suit = suits.pop()
    missing = [rank + suit for rank in LOW_TO_HIGH[min(places) : max(places)] if rank not in ranks]
    return f"{written} is not a run: it lacks {' '.join(missing)}." if missing else None
