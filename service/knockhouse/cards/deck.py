"""The 52 cards. A card is its two-letter name: rank, then suit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import Value

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CANONICAL = f"^[{RANKS}][{SUITS}]$"

# The pattern is published but not checked on loading: stored cards were checked on the way in.
Card = Annotated[str, Meta(extra_json_schema={"pattern": CANONICAL})]
Cards = Annotated[tuple[Card, ...], Meta(max_length=52)]
JOKER = "Jk"
CANONICAL_OR_JOKER = f"{CANONICAL}|^{JOKER}$"
# Only a request that held a joker gets one back, so a client that sends none need not expect it.
CardOrJoker = Annotated[
    str, Meta(extra_json_schema={"pattern": CANONICAL_OR_JOKER, "x-only-if-sent": JOKER})
]
CardsOrJokers = Annotated[tuple[CardOrJoker, ...], Meta(max_length=52)]
CardCount = Annotated[int, Meta(ge=0, le=52)]

# The shuffle starts from this order, so it can never change.
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
# Decodes to one of the strings above, so that thousands of open games can share them.
if TYPE_CHECKING:
    DeckCard = str
else:
    DeckCard = Literal[DECK]

_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


class Analysis(Value, frozen=True):
    """A hand as its variant values it: a poker ranking, or rummy melds."""


def pretty(card: Card) -> str:
    """A card as people write it: K♣, 10♥."""
    return ("10" if card[0] == "T" else card[0]) + _SYMBOLS[card[1]]


def without(cards: Iterable[Card], card: Card | None) -> tuple[Card, ...]:
    return tuple([held for held in cards if held != card])


def repeats(cards: Iterable[Card]) -> list[Card]:
    """The cards that appear more than once, each named once."""
    seen: set[Card] = set()
    repeated: dict[Card, None] = {}
    for card in cards:
        if card in seen:
            repeated[card] = None
        seen.add(card)
    return list(repeated)


def hand_faults(
    cards: Sequence[Card], sizes: Sequence[int], unread: int = 0, packs: int = 1
) -> list[Refusal]:
    """All that is wrong with a hand. `unread` counts further cards that could not be parsed."""
    copies, allowed = Counter(cards), "once" if packs == 1 else "twice"
    faults = [
        Refusal("duplicate_card", f"{card} appears more than {allowed}.")
        for card in repeats(cards)
        if copies[card] > packs and card != JOKER
    ]
    size = len(cards) + unread
    if size not in sizes:
        span = isinstance(sizes, range) and len(sizes) > 2
        wanted = f"{sizes[0]} to {sizes[-1]}" if span else " or ".join(map(str, sizes))
        faults.append(Refusal("wrong_hand_size", f"Expected {wanted} cards, but got {size}."))
    return faults


def check_hand(
    cards: Sequence[Card], sizes: Sequence[int], pointer: str = "", packs: int = 1
) -> None:
    if len(cards) in sizes and len(cards) == len(set(cards)):
        return
    if faults := hand_faults(cards, sizes, packs=packs):
        raise faults[0].within(pointer)


def check_one_deck(hands: Iterable[tuple[str, Sequence[Card]]]) -> None:
    """Refuse a card that is in two places. Each hand comes with its pointer."""
    places: dict[Card, str] = {}
    for pointer, cards in hands:
        for card in cards:
            if card in places and card != JOKER:
                detail = f"One deck has one {card}, but it is in {places[card]} and in {pointer}."
                raise Refusal("duplicate_card", detail, pointer)
            places[card] = pointer
