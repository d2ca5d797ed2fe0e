"""Jokers and other wild cards, which only the calculators take."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated

from msgspec import Meta, field

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import Value, doc
from knockhouse.cards.deck import DECK, JOKER, Card, CardOrJoker

MAX_WILDS = 8
_ONLY_JOKERS = frozenset([JOKER])


class Wild(Value, frozen=True):
    """A wild card, and the card that it stands for."""

    card: Annotated[CardOrJoker, doc("The wild card, as it is in the hand.")]
    stands_for: Annotated[Card, doc("The card that it stands for.")] = field(name="as")


Wilds = Annotated[tuple[Wild, ...], Meta(max_length=MAX_WILDS)]


def wild_cards(named: Iterable[str]) -> frozenset[Card]:
    """The joker, and every card that is named or whose rank is."""
    if not (names := set(named)):
        return _ONLY_JOKERS
    return _ONLY_JOKERS.union(card for card in DECK if card in names or card[0] in names)


def split(cards: Sequence[Card], wild: Collection[Card]) -> tuple[list[Card], list[Card]]:
    """A hand's natural cards, and its wild ones."""
    return [card for card in cards if card not in wild], [card for card in cards if card in wild]


def check_wilds(cards: Sequence[Card], wild: Collection[Card], pointer: str = "") -> None:
    if (count := sum(card in wild for card in cards)) > MAX_WILDS:
        detail = f"A hand may hold {MAX_WILDS} wild cards at most, but this one has {count}."
        raise Refusal("wrong_hand_size", detail, pointer)


def stand_in(held: list[Card], missing: Sequence[Card]) -> list[Wild]:
    """Take a wild card from `held` for each missing card. Where it can, one stands for itself."""
    themselves = []
    for card in missing:
        themselves.append(card in held)
        if card in held:
            held.remove(card)
    return [
        Wild(card if itself else held.pop(0), card)
        for card, itself in zip(missing, themselves, strict=True)
    ]
