"""A Knock Poker position as numbers for the networks.

Changing any means training again, and changing tools/training/poker_numbers.py to match.
"""

from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

from knockhouse.advice.poker_hands import level_of
from knockhouse.cards.deck import DECK, RANKS, SUITS, Card
from knockhouse.variants.poker.rules import PokerRules
from knockhouse.variants.stock_and_pile.round import Position, opponents, unseen_cards

_RANK = {card: RANKS.index(card[0]) for card in DECK}
_STRAIGHTS = [0b11111 << low for low in range(9)] + [0b1000000001111]


class Profile(NamedTuple):
    """What five cards are, whatever is left in the stock."""

    numbers: list[float]
    main: int  # The rank that matters most.
    wants: list[Sequence[float]]  # For each way to improve, what one more of each rank would do.


def profile(ranks: Sequence[int], level: int) -> Profile:
    """`ranks` are from high to low."""
    singles = [rank for rank in ranks if ranks.count(rank) == 1]
    matched = [rank for rank in ranks if rank not in singles]
    main = (matched or ranks)[0]
    height = (main + 1) / 13
    numbers = [
        level >= 1,
        level >= 2,
        level >= 3,
        level >= 4,
        min(max(level - 4, 0), 3) / 2,
        height * (level == 0),
        height * (level == 1),
        height**4 * (level == 1),
        height * (level == 2),
        height**4 * (level == 2),
        height * (level >= 3),
        singles[0] / 12 if singles and level < 3 else 0,
    ]
    more, pairs, high_pairs = ([0.0] * len(RANKS) for _ in range(3))
    for rank in matched:
        more[rank] = 1 / 2
    for rank in singles if level < 4 else ():
        pairs[rank] = 1 / 3 * (level != 2)
        high_pairs[rank] = max(rank, main * level) / 30 * (level < 2)
    straights = _straights(sum({1 << rank for rank in ranks}) * (level < 2))
    return Profile(numbers, main, [more, pairs, high_pairs, *straights])


@cache
def _straights(held: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """By rank: whether it completes a straight, and how many it leaves one card short."""
    gaps = {straight & ~held for straight in _STRAIGHTS}
    ranks, near = range(len(RANKS)), [gap for gap in gaps if gap.bit_count() == 2]
    return (
        tuple(1 << rank in gaps for rank in ranks),
        tuple(sum(gap >> rank & 1 for gap in near) / 4 for rank in ranks),
    )


class Features:
    """What a player can tell from the table, worked out once for all the hands they could keep."""

    def __init__(self, rules: PokerRules, position: Position) -> None:
        self.unseen = unseen_cards(position)
        self._by_rank = [0.0] * len(RANKS)
        self._by_suit = dict.fromkeys(SUITS, 0.0)
        # Ten times the chance of drawing one, which keeps these near the other numbers in size.
        weight = 10 / max(len(self.unseen), 1)
        for card in self.unseen:
            self._by_rank[_RANK[card]] += weight
            self._by_suit[card[1]] += weight
        self._unwanted = {_RANK[card] for card in position.pile}

        others = [s for s in opponents(position) if s not in position.dropped]
        taken = {seat: [_RANK[card] for card in position.picked[seat]] for seat in others}
        self._next_took = taken[others[0]]
        self._knocker_took = [] if position.knocker is None else taken.pop(position.knocker)
        self._rivals_took = list(taken.values())
        self.table = [
            *_stakes(rules),
            *_progress(rules, position),
            *_knock(position),
            *_tells([self._knocker_took]),
            *_tells(self._rivals_took),
            bool(self._next_took),
            min(len(position.picked[position.seat]), 2),
        ]

    def hand(self, cards: Sequence[Card], strength: int, discard: Card | None) -> list[float]:
        """Five cards to keep, and the card let go for them."""
        level, live = level_of(strength), self._by_rank
        kept = profile(sorted([_RANK[card] for card in cards], reverse=True), level)
        suits = sorted([card[1] for card in cards])
        suited, flush = suits.count(suits[2]), self._by_suit[suits[2]] * (level < 2)
        shed = -1 if discard is None else _RANK[discard]
        return [
            *kept.numbers,
            *[sum(map(mul, wants, live)) for wants in kept.wants],
            flush * (suited == 4),
            flush * (suited == 3) / 2,
            # A card taken from the pile has most often been paired.
            sum([max(took) >= kept.main for took in self._rivals_took if took]),
            max(self._knocker_took, default=-1) >= kept.main,
            0 if discard is None else live[shed],
            0 if discard is None else live[shed] * shed / 12,
            shed in self._next_took,
            shed in self._unwanted,
        ]


def _stakes(rules: PokerRules) -> list[float]:
    """Only the proportions matter to how people play."""
    total = rules.ante + rules.drop_fee + rules.showdown_fee or 1
    return [
        2 * rules.ante / total,
        2 * rules.drop_fee / total,
        2 * rules.showdown_fee / total,
        rules.pat_bonus / (rules.pat_bonus + total),
        rules.beaten_knocker_pays == "winners",
    ]


def _progress(rules: PokerRules, position: Position) -> list[float]:
    players = position.players
    laps = position.turns / players
    turns_left = min(rules.max_turns - position.turns, position.stock_count + bool(position.drawn))
    return [
        players == 2,
        (players - 2) / 2,
        min(laps, 1),
        min(laps, 3) / 2,
        min(laps, 8) / 4,
        position.knocker is None and max(0, 2 - turns_left / players),
    ]


def _knock(position: Position) -> list[float]:
    if position.knocker is None:
        return [0] * 4
    before = (position.seat - position.knocker) % position.players - 1
    return [
        not position.knocker_drew,
        before - len(position.dropped),
        len(position.dropped) / 2,
        (position.players - 2 - before) / 2,
    ]


def _tells(taken: Sequence[Sequence[int]]) -> list[float]:
    """What some players gave away by the ranks that they took from the pile."""
    return [
        sum(len(ranks) > 0 for ranks in taken) / 2,
        sum(len(ranks) > 1 for ranks in taken),
        sum(len(ranks) > len(set(ranks)) for ranks in taken),
        sum(max(ranks, default=0) for ranks in taken) / 12,
    ]
