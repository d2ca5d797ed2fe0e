"""Ranking poker hands that hold wild cards.

Trying every card for every wild one is far too slow. Instead each kind of hand is tried from the
best down, by counting what the natural cards lack.
"""

from collections.abc import Collection, Sequence

from knockhouse.cards import poker
from knockhouse.cards.deck import JOKER, RANKS, SUITS, Card
from knockhouse.cards.wilds import split, stand_in

_HIGH_TO_LOW = RANKS[::-1]
_SPADES_FIRST = SUITS[::-1]
_HEIGHT = {rank: height for height, rank in enumerate(RANKS)}
_STRAIGHTS = {(ranks := (_HIGH_TO_LOW + "A")[top : top + 5]): set(ranks) for top in range(10)}


def rank(cards: Sequence[Card], wild: Collection[Card]) -> poker.RankedHand:
    """The best poker hand among five to seven cards, of which those in `wild` are wild."""
    naturals, held = split(cards, wild)
    if not held:
        return poker.rank_all([cards])[0]
    naturals.sort(key=lambda card: (-_HEIGHT[card[0]], card[1]))
    five = _best_five(naturals, sorted(held))
    value = poker.FIVE_OF_A_KIND[five[0][0]] if _all_alike(five) else poker.strength(five)

    gaps = [at for at, card in enumerate(five) if card not in naturals or card in five[:at]]
    wilds = stand_in(sorted(held), [five[at] for at in gaps])
    for at, used in zip(gaps, wilds, strict=True):
        five[at] = used.card
    category, text, full_text = poker.describe(value)
    return poker.RankedHand(tuple(five), category, value, text, full_text, wilds=tuple(wilds))


def rank_all(hands: Sequence[Sequence[Card]], wild: Collection[Card]) -> list[poker.RankedHand]:
    """Rank hands against each other."""
    return poker.placed([rank(hand, wild) for hand in hands])


def _all_alike(five: Sequence[Card]) -> bool:
    return five[0][0] == five[4][0]


def _best_five(naturals: list[Card], held: list[Card]) -> list[Card]:
    """The cards to play, most important first. `naturals` go from high to low."""
    wilds = len(held)
    by_rank: dict[str, list[Card]] = {"A": []} if wilds >= 5 else {}
    by_suit: dict[str, list[str]] = {}
    for card in naturals:
        by_rank.setdefault(card[0], []).append(card)
        by_suit.setdefault(card[1], []).append(card[0])
    flushes = {suit: ranks for suit, ranks in by_suit.items() if len(ranks) + wilds >= 5}

    made = (
        _alike(5, by_rank, held)
        or _straight_flush(flushes, wilds)
        or _alike(4, by_rank, held)
        or _full_house(by_rank, held)
        or _flush(flushes, wilds)
        or _plain_straight(naturals, held)
        or _alike(3, by_rank, held)
        or _alike(2, by_rank, held)
    )
    kickers = [card for card in naturals if card not in made]
    return (made + kickers)[:5]


def _alike(count: int, by_rank: dict[str, list[Card]], held: list[Card]) -> list[Card]:
    """So many cards of the highest rank that can reach that number."""
    for rank, cards in by_rank.items():
        if len(cards) + len(held) >= count:
            unheld = [rank + suit for suit in _SPADES_FIRST if rank + suit not in cards]
            unheld.sort(key=lambda card: card not in held)
            return [*cards, *unheld, rank + "s"][:count]
    return []


def _straight_flush(flushes: dict[str, list[str]], wilds: int) -> list[Card]:
    straights = [
        [rank + suit for rank in straight]
        for suit, ranks in flushes.items()
        if (straight := _straight(ranks, wilds))
    ]
    return max(straights, key=poker.strength, default=[])


def _full_house(by_rank: dict[str, list[Card]], held: list[Card]) -> list[Card]:
    # Only one wild card gets this far with a pair: a second would have made four of a kind.
    pairs = [cards for cards in by_rank.values() if len(cards) == 2]
    return _alike(3, by_rank, held) + pairs[1] if len(pairs) >= 2 else []


def _flush(flushes: dict[str, list[str]], wilds: int) -> list[Card]:
    # Two suits can each reach five only with three wild cards, which make four of a kind.
    for suit, ranks in flushes.items():
        added = [rank for rank in _HIGH_TO_LOW if rank not in ranks][:wilds]
        return [rank + suit for rank in _HIGH_TO_LOW if rank in ranks or rank in added]
    return []


def _plain_straight(naturals: list[Card], held: list[Card]) -> list[Card]:
    straight = _straight({card[0] for card in naturals}, len(held))
    own = {card[0]: card for card in [*held, *reversed(naturals)] if card != JOKER}
    return [own.get(rank, rank + "s") for rank in straight]


def _straight(ranks: Collection[str], wilds: int) -> str:
    """The ranks of the highest straight that the wild cards can complete, or none."""
    for straight, wanted in _STRAIGHTS.items():
        if len(wanted.difference(ranks)) <= wilds:
            return straight
    return ""
