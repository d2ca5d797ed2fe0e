"""A Knock Rummy position as numbers for the networks. Changing any means training them again.

Sets of cards are masks, as in `cards.deadwood`.
"""

from itertools import accumulate, combinations
from math import log1p

from knockhouse.cards.deadwood import BIT, COLUMN, POINTS, RUNS, SUIT, mask_of, solve
from knockhouse.cards.deck import Card
from knockhouse.variants.rummy.rules import HAND_SIZES, RummyRules
from knockhouse.variants.stock_and_pile.melding import melds_of_three
from knockhouse.variants.stock_and_pile.round import Position, opponents, unseen_cards

_KINGS = COLUMN << 12
_NO_LIMIT = 60  # A higher limit is as good as none.
# Roughly how likely a card is to stay deadwood, by the number of unseen cards that would meld it.
_STAYS_LOOSE = [0.8**outs for outs in range(53)]


class Features:
    """What a player can tell from the table, worked out once for all the hands they could keep."""

    def __init__(self, rules: RummyRules, position: Position) -> None:
        self._ace_high = rules.ace_high
        self._limit = min(_NO_LIMIT if rules.knock_limit is None else rules.knock_limit, _NO_LIMIT)
        self._held = mask_of(position.hand)
        self._cards = sorted([(POINTS[card], BIT[card]) for card in position.hand], reverse=True)

        unseen = unseen_cards(position)
        self._unseen, self._each = mask_of(unseen), 1 / max(len(unseen), 1)
        chances = [0.0] * 11
        for card in unseen:
            chances[POINTS[card]] += self._each
        # By points: the chance of drawing no more, and the mean saving on a card of that many.
        self._at_most = list(accumulate(chances))
        self._saving = [0.0, *accumulate(self._at_most)]

        thirds, self._pairs = melds_of_three(rules.ace_high)
        near = [
            (p + q, a, b, outs)
            for (p, a), (q, b) in combinations(self._cards, 2)
            if (outs := thirds.get(a | b, 0) & self._unseen)
        ]
        self._near_melds = sorted(near, reverse=True)

        taken = [position.picked[seat] for seat in opponents(position)]
        self._next_took = mask_of(taken[0])
        self.table = [
            *_house(rules, self._limit),
            *_progress(rules, position),
            min(sum(map(len, taken)) / len(taken), 4) / 2,
            min(max(map(len, taken)), 4) / 2,
            min(len(taken[0]), 4) / 2,
            min(sum([POINTS[card] for cards in taken for card in cards]) / len(taken), 30) / 15,
        ]

    def deadwood(self, discard: Card | None) -> int:
        return solve(self._held ^ (BIT[discard] if discard else 0), self._ace_high)[0]

    def hand(self, discard: Card | None) -> list[float]:
        """The hand without `discard`: what it is, what it can become, and what it gives away."""
        hand = self._held ^ (BIT[discard] if discard else 0)
        points, c, d, h, s = solve(hand, self._ace_high)
        sets = hand ^ (c | d << 13 | h << 26 | s << 39)
        runs = self._runs(hand ^ sets)
        loose = hand ^ sets ^ runs
        cards = [card for card in self._cards if card[1] & loose]
        high, second, third = [*[p for p, _ in cards], 0, 0, 0][:3]

        ranks = (sets | sets >> 13 | sets >> 26 | sets >> 39) & SUIT
        extensions = (ranks * COLUMN | (runs & ~_KINGS) << 1 | (runs & ~COLUMN) >> 1) & self._unseen
        outs = dict.fromkeys([bit for _, bit in cards], 0)
        melding = paired = 0
        hoped_for = points
        draws = []  # The chance of each way to meld, and the deadwood that it would leave.
        for saved, a, b, thirds in self._near_melds:
            pair = a | b
            if pair & loose != pair:
                continue
            outs[a] |= thirds
            outs[b] |= thirds
            shed = next((p for p, bit in cards if not bit & pair), 0)
            draws.append(((thirds & ~melding).bit_count() * self._each, points - saved - shed))
            melding |= thirds
            if not pair & paired:
                paired, hoped_for = paired | pair, hoped_for - saved
        draws.append(((extensions & ~melding).bit_count() * self._each, points - high))

        weights = [(p, _STAYS_LOOSE[outs[bit].bit_count()]) for p, bit in cards]
        strays = [p for p, bit in cards if not outs[bit]]
        return [
            *self.shown(points),
            len(cards) / 5,
            high / 10,
            second / 10,
            third / 10,
            len(strays) / 4,
            sum(strays) / 20,
            sum(strays[1:]) / 20,
            sum([weight for _, weight in weights]) / 4,
            sum([p * weight for p, weight in weights]) / 20,
            hoped_for / 20,
            5 * melding.bit_count() * self._each,
            5 * extensions.bit_count() * self._each,
            *self._next_draw(points, high, draws),
            *self._gift(discard),
        ]

    def shown(self, points: int) -> list[float]:
        """All that matters about a hand at a showdown."""
        return [points / 25, log1p(points) / 2, min(max(points - self._limit, 0), 10) / 10]

    def _runs(self, cards: int) -> int:
        table, runs = RUNS[self._ace_high], 0
        for shift in (0, 13, 26, 39):
            run = table[cards >> shift & SUIT]
            runs |= (run & SUIT | run >> 13) << shift
        return runs

    def _next_draw(self, points: int, high: int, draws: list[tuple[float, int]]) -> list[float]:
        """About what one card saves, and how often it allows a knock or leaves no deadwood."""
        saving = knock = rum = 0.0
        plain = 1.0
        for chance, left in draws:
            saving += chance * (points - left)
            knock += chance * (left <= self._limit)
            rum += chance * (not left)
            plain -= chance
        room = 10 if points <= self._limit else self._limit - points + high
        knock += plain * self._at_most[max(room, 0)]
        return [(saving + plain * self._saving[high]) / 5, knock**0.5, 5 * rum]

    def _gift(self, discard: Card | None) -> list[float]:
        """How the next player might use the discard."""
        if discard is None:
            return [0, 0, 0, 0]
        possible, blind, known = self._unseen | self._next_took, 0, 0
        for pair in self._pairs[BIT[discard]]:
            if pair & possible == pair:
                blind += 1
                known += (pair & self._next_took).bit_count()
        points = POINTS[discard]
        return [blind / 4, blind * points / 40, min(known, 3) / 2, max(5 - points, 0) / 4]


def _house(rules: RummyRules, limit: int) -> list[float]:
    return [
        limit / 30,
        log1p(limit) / 2,
        2 * rules.knock_penalty / (rules.knock_penalty + 25),
        2 * rules.rum_bonus / (rules.rum_bonus + 50),
    ]


def _progress(rules: RummyRules, position: Position) -> list[float]:
    players = position.players
    laps = position.turns / players
    return [
        players == 2,
        HAND_SIZES[players] == 6,
        (players - 2) / 2,
        min(laps, 1),
        min(laps, 4) / 2,
        min(laps, 12) / 6,
        max(0, 2 - position.stock_count / players / 2),
        max(0, 2 - (rules.max_turns - position.turns) / players / 2),
    ]
