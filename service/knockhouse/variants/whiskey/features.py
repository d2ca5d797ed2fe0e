"""A Whiskey Poker position as numbers for the network. Changing any means training it again."""

from collections.abc import Sequence
from functools import cache

from knockhouse.advice.poker_hands import level_of
from knockhouse.cards.deck import DECK, RANKS, Card
from knockhouse.cards.poker import strength
from knockhouse.variants.whiskey.opponents import Opponent, opponents, unseen_cards
from knockhouse.variants.whiskey.round import WhiskeyPosition
from knockhouse.variants.whiskey.rules import WhiskeyRules

_RANK = {card: RANKS.index(card[0]) for card in DECK}
_STRAIGHTS = [0b11111 << low for low in range(9)] + [0b1000000001111]
_LEVEL_STARTS = [1, 1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453, 7462, 7463]
_OWN_NUMBERS = 35  # Those that `Features.hand` cannot give for a face-down widow.


@cache
def _worth(value: int) -> tuple[float, ...]:
    """A strength as a ramp for each category, which climbs as the hand passes through it."""
    level = level_of(value)
    start, end = _LEVEL_STARTS[level : level + 2]
    height = level + 0.3 + 0.7 * (value - start) / (end - start)
    return tuple(min(max(height - step, 0), 1) for step in range(8))


@cache
def _straight_gaps(ranks: int) -> tuple[int, int]:
    """The ranks that would complete a straight, and how many straights lack just two."""
    gaps = [straight & ~ranks for straight in _STRAIGHTS]
    return sum({g for g in gaps if g.bit_count() == 1}), sum(g.bit_count() == 2 for g in gaps)


class Features:
    """What a player can tell from the table, worked out once for all the hands they could keep."""

    def __init__(self, rules: WhiskeyRules, position: WhiskeyPosition) -> None:
        self.last_turn = position.knocker is None and position.turns + 1 >= rules.max_turns
        self.opponents = opponents(position, last_turn=self.last_turn)
        self._knocker = position.knocker
        self._unseen = [0] * len(RANKS)
        for card in unseen_cards(position):
            self._unseen[_RANK[card]] += 1
        players, laps = position.players, position.turns / position.players
        hidden = [other for other in self.opponents if not other.known]
        knocker = [other for other in hidden if other.seat == position.knocker]
        self.table = [
            *[players > size for size in range(2, 6)],
            rules.forfeit / (rules.forfeit + players * rules.ante or 1),
            min(laps, 1),
            min(laps, 3) / 2,
            min(laps, 8) / 4,
            position.widow is None,
            position.knocker is not None,
            sum(other.to_play for other in self.opponents) / 2,
            sum(other.seat in position.passed for other in self.opponents) / 2,
            *[sum(len(other.picked) == count for other in hidden) / 2 for count in range(4)],
            len(hidden) / 2,
            len(knocker),
            sum(not other.picked for other in knocker),
            sum(_suited(other.picked) for other in hidden) / 2,
            min(len(position.picked[position.seat]), 5) / 3,
        ]

    def hand(self, cards: Sequence[Card], widow: Sequence[Card], *, stands: bool) -> list[float]:
        """The cards to keep and the widow to leave. `stands` says that the hand is final."""
        value, left = strength(cards), strength(widow) if widow else 0
        hopes = [0.0] * 14 if stands else self._hopes(cards, widow)
        own = [*_worth(value), *hopes, *self._threats(value, widow, left)]
        return [*own, stands, False, *self._gift(widow, left)]

    def blind(self, widow: Sequence[Card]) -> list[float]:
        """Taking a widow that is face down, and leaving this one."""
        return [*[0.0] * _OWN_NUMBERS, self.last_turn, True, *self._gift(widow, strength(widow))]

    def _hopes(self, cards: Sequence[Card], widow: Sequence[Card]) -> list[float]:
        """How the hand could grow, from the widow and from cards that others may yet give up."""
        ranks, offered = [_RANK[card] for card in cards], [_RANK[card] for card in widow]
        matched = {rank for rank in ranks if ranks.count(rank) > 1}
        singles = [rank for rank in ranks if rank not in matched]
        paired = [rank for rank in singles if rank in offered]
        suits = sorted([card[1] for card in cards])
        suited, in_widow = suits.count(suits[2]), [card[1] for card in widow].count(suits[2])
        completing, near = _straight_gaps(sum({1 << rank for rank in ranks}))
        return [
            sum([offered.count(rank) for rank in matched]),
            sum([self._unseen[rank] for rank in matched]) / 2,
            min(len(paired), 2),
            max(paired, default=0) / 12,
            any(offered.count(rank) > 1 for rank in paired),
            sum([self._unseen[rank] * (rank + 6) for rank in singles]) / 100,
            suited == 4,
            min(in_widow, 2) * (suited == 4),
            suited == 3,
            min(in_widow, 3) * (suited == 3) / 2,
            completing.bit_count(),
            min(sum([completing >> rank & 1 for rank in offered]), 2),
            near / 3,
            len(matched) == 2,
        ]

    def _threats(self, value: int, widow: Sequence[Card], left: int) -> list[float]:
        """How many opponents beat the hand as it is, or would after one trade."""
        # Three counts for hands that are known, and two for each guess at one that is not.
        counts = [0.0] * 12
        for turn, other in enumerate(self.opponents):
            plain, matched = other.plain, other.matched
            reaches = other.to_play and plain.reach(widow) >= value
            if other.known:
                counts[0] += plain.strength >= value
                counts[1] += reaches
                counts[2] += reaches and not turn
                counts[3] += plain.strength < value
                continue
            may_reach = other.to_play and matched.reach(widow) >= value
            counts[4] += plain.strength >= value
            counts[5] += reaches
            counts[6] += matched.strength >= value
            counts[7] += may_reach
            counts[8] += may_reach and not turn
            counts[9] += matched.strength >= value and other.seat == self._knocker
            counts[10] += _worth(matched.strength)[2] > 0
            counts[11] += level_of(matched.strength) + 1 >= level_of(value)
        return [*counts, left > value and self.opponents[0].to_play]

    def _gift(self, widow: Sequence[Card], left: int) -> list[float]:
        """What the widow offers to those who are still to play."""
        takers = [other for other in self.opponents if other.to_play]
        if not widow or not takers:
            return [0.0] * 9
        ranks = {_RANK[card] for card in widow}
        return [
            *_worth(left)[1:4],
            sum([self._unseen[rank] for rank in ranks]) / 10,
            sum([self._unseen[rank] * rank for rank in ranks]) / 60,
            sum([self._unseen[rank] > 2 for rank in ranks]) / 3,
            _gain(takers[0], widow),
            max([_gain(other, widow) for other in takers]),
            sum(
                [
                    card[1] == other.picked[0][1]
                    for other in takers
                    if _suited(other.picked)
                    for card in widow
                ]
            )
            / 2,
        ]


def _gain(other: Opponent, widow: Sequence[Card]) -> float:
    return min(level_of(other.matched.reach(widow)) - level_of(other.matched.strength), 4) / 2


def _suited(picked: Sequence[Card]) -> bool:
    """True if the cards that a player took point to a flush."""
    return len(picked) > 1 and len({card[1] for card in picked}) == 1
