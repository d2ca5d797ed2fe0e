"""Ranking poker hands.

Each card has a key with one part for its rank and one for its suit, so the sum of five keys says
which ranks are held and whether they share a suit. One lookup then gives the hand's strength.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from operator import itemgetter
from typing import Annotated, Literal, cast

from msgspec.structs import replace

from knockhouse.base.values import doc
from knockhouse.cards.deck import RANKS, SUITS, Analysis, Card, Cards, CardsOrJokers
from knockhouse.cards.wilds import Wilds

SIZES = range(5, 8)  # The numbers of cards that can be ranked.
Category = Literal[
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
    "five_of_a_kind",
]
Strength = Annotated[
    int, doc("From 1 (7-5-4-3-2) to 7462 (a royal flush). The higher hand wins.", ge=1, le=7462)
]


class PokerHand(Analysis, frozen=True):
    """What a poker hand is worth."""

    cards: Annotated[Cards, doc("The best five cards, the most important first.")]
    category: Annotated[Category, doc("The kind of hand.")]
    strength: Strength
    text: Annotated[str, doc("The hand in words.")]
    full_text: Annotated[str, doc("The hand in words, with its kickers.")] = ""


class RankedHand(PokerHand, frozen=True):
    """A poker hand, and where it comes among the hands sent with it."""

    cards: Annotated[CardsOrJokers, doc("The best five cards as sent, the most important first.")]
    strength: Annotated[
        int,
        doc(
            "From 1 (7-5-4-3-2) to 7462 (a royal flush), and with wild cards on to 7475 (five "
            "aces). The higher hand wins.",
            ge=1,
            le=7475,
        ),
    ]
    place: Annotated[int, doc("1 is the best. Tied hands share a place: 1, 1, 3.", ge=1)] = 1
    wilds: Annotated[Wilds, doc("The wild cards in `cards`, in order.")] = ()


_ACE = 12
_WHEEL = (3, 2, 1, 0, _ACE)
_NAMES = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_PLURALS = [name + ("es" if name == "six" else "s") for name in _NAMES]

_FIRST_KICKER: dict[Category, int] = {
    "high_card": 1,
    "pair": 2,
    "two_pair": 4,
    "three_of_a_kind": 3,
    "flush": 1,
    "four_of_a_kind": 4,
}
# Strengths by rank. Only wild cards can make these hands.
FIVE_OF_A_KIND = {rank: strength for strength, rank in enumerate(RANKS, 7463)}

# No two choices of five ranks have the same sum of these keys, nor do two choices of five suits.
# They are small because Python is quickest with numbers under 2**30.
_RANK_KEYS = (0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415)
_SUIT_KEYS = (0, 1, 6, 31)
_SUIT_SHIFT = 19
_RANK_SUM = (1 << _SUIT_SHIFT) - 1
_KEY = {
    rank + suit: rank_key + (suit_key << _SUIT_SHIFT)
    for rank, rank_key in zip(RANKS, _RANK_KEYS, strict=True)
    for suit, suit_key in zip(SUITS, _SUIT_KEYS, strict=True)
}
_FLUSHES = frozenset(5 * key for key in _SUIT_KEYS)


def classes() -> Iterator[tuple[Category, tuple[int, ...], str]]:
    """Every distinct hand, weakest first: category, ranks by importance, and words."""

    def kickers(count: int, *used: int) -> list[tuple[int, ...]]:
        return sorted(combinations([r for r in range(_ACE, -1, -1) if r not in used], count))

    straights = [_WHEEL, *(tuple(range(top, top - 5, -1)) for top in range(4, 13))]
    unpaired = [k for k in kickers(5) if k not in straights and k != (_ACE, 3, 2, 1, 0)]
    ranks, one, many = range(13), _NAMES, _PLURALS

    yield from (("high_card", k, f"High card, {one[k[0]]}") for k in unpaired)
    for r in ranks:
        yield from (("pair", (r, r, *k), f"Pair of {many[r]}") for k in kickers(3, r))
    for r, s in kickers(2):
        text = f"Two pair, {many[r]} and {many[s]}"
        yield from (("two_pair", (r, r, s, s, *k), text) for k in kickers(1, r, s))
    for r in ranks:
        text = f"Three of a kind, {many[r]}"
        yield from (("three_of_a_kind", (r, r, r, *k), text) for k in kickers(2, r))
    yield from (("straight", k, f"Straight, {one[k[0]]} high") for k in straights)
    yield from (("flush", k, f"Flush, {one[k[0]]} high") for k in unpaired)
    for r in ranks:
        text = f"Full house, {many[r]} over "
        yield from (("full_house", (r, r, r, s, s), text + many[s]) for s in ranks if s != r)
    for r in ranks:
        text = f"Four of a kind, {many[r]}"
        yield from (("four_of_a_kind", (r, r, r, r, *k), text) for k in kickers(1, r))
    yield from (("straight_flush", k, f"Straight flush, {one[k[0]]} high") for k in straights[:-1])
    yield "royal_flush", straights[-1], "Royal flush"


_Order = Callable[[list[Card]], tuple[Card, ...]]
_About = tuple[Category, str, str, _Order]
_picker = cache(itemgetter)


def _order(ranks: tuple[int, ...]) -> _Order:
    """Takes a hand of these ranks from alphabetical order, which is quick to get, into theirs."""
    letters = [RANKS[rank] for rank in ranks]
    alphabetical = sorted(range(5), key=letters.__getitem__)
    return cast(_Order, _picker(*map(alphabetical.index, range(5))))


def _with_kickers(category: Category, ranks: tuple[int, ...], text: str) -> str:
    """Words that differ whenever two hands' strengths do."""
    names = [_NAMES[rank] for rank in ranks[_FIRST_KICKER.get(category, 5) :]]
    if not names:
        return text
    if len(names) == 1:
        return f"{text}, with {'an' if names[0] in ('ace', 'eight') else 'a'} {names[0]}"
    return f"{text}, with {', '.join(names[:-1])} and {names[-1]}"


def _tables() -> tuple[dict[int, int], dict[int, int], dict[int, _About]]:
    plain: dict[int, int] = {}
    suited: dict[int, int] = {}
    about = {}
    for value, (category, ranks, text) in enumerate(classes(), 1):
        table = suited if category.endswith("flush") else plain
        table[sum([_RANK_KEYS[rank] for rank in ranks])] = value
        about[value] = (category, text, _with_kickers(category, ranks, text), _order(ranks))
    for value, name in zip(FIVE_OF_A_KIND.values(), _PLURALS, strict=True):
        text = f"Five of a kind, {name}"
        about[value] = ("five_of_a_kind", text, text, tuple)
    return plain, suited, about


_PLAIN, _SUITED, _ABOUT = _tables()


def strength(cards: Sequence[Card]) -> int:
    """The strength of exactly five different cards."""
    a, b, c, d, e = cards
    key = _KEY[a] + _KEY[b] + _KEY[c] + _KEY[d] + _KEY[e]
    return (_SUITED if key >> _SUIT_SHIFT in _FLUSHES else _PLAIN)[key & _RANK_SUM]


def category_of(strength: int) -> Category:
    return _ABOUT[strength][0]


def describe(strength: int) -> tuple[Category, str, str]:
    """A hand's category, text and full text."""
    return _ABOUT[strength][:3]


def best_five(cards: Sequence[Card]) -> Sequence[Card]:
    # Sorted first, so that a choice between equal fives does not depend on the order given.
    return cards if len(cards) == 5 else max(combinations(sorted(cards), 5), key=strength)


def rank(cards: Sequence[Card]) -> PokerHand:
    """The best poker hand among five or more different cards."""
    five = best_five(cards)
    value = strength(five)
    category, text, full_text, order = _ABOUT[value]
    return PokerHand(order(sorted(five)), category, value, text, full_text)


def rank_all(hands: Sequence[Sequence[Card]]) -> list[RankedHand]:
    """Rank hands of five or more different cards against each other."""
    fives = [sorted(best_five(hand)) for hand in hands]
    strengths = list(map(strength, fives))
    places, ranked = _places(strengths), []
    for five, value in zip(fives, strengths, strict=True):
        category, text, full_text, order = _ABOUT[value]
        ranked.append(RankedHand(order(five), category, value, text, full_text, places[value]))
    return ranked


def placed(hands: Sequence[RankedHand]) -> list[RankedHand]:
    """Hands that were ranked one by one, with their places among each other."""
    places = _places([hand.strength for hand in hands])
    return [replace(hand, place=places[hand.strength]) for hand in hands]


def _places(strengths: Sequence[int]) -> dict[int, int]:
    # Going up from the weakest, the last of several equal hands leaves them the best place.
    return dict(zip(sorted(strengths), range(len(strengths), 0, -1), strict=True))
