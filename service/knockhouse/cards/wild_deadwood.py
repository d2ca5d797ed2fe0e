"""The least deadwood of a rummy hand that holds wild cards, or a card twice.

The natural cards are one integer with two bits a card, which count its copies. The search takes the
first card left, tries each meld that it could lead and then leaving it loose, and gives up a branch
once that cannot beat the best so far. Aces go first, as they may end a run either way. The rest go
from the kings down, since costly cards end a bad branch soonest.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from knockhouse.cards.deadwood import LOW_TO_HIGH, POINTS, UNREACHED
from knockhouse.cards.deck import SUITS, Card
from knockhouse.cards.wilds import MAX_WILDS

_LAST_TO_FIRST = [rank + suit for rank in LOW_TO_HIGH[1:] + "A" for suit in SUITS]
_ONE = {card: 4**index for index, card in enumerate(_LAST_TO_FIRST)}
_ANY_COPY = {card: 3 * one for card, one in _ONE.items()}


class Group(NamedTuple):
    """The natural cards of a meld."""

    is_run: bool
    cards: int
    needs: int  # The fewest wild cards that complete it.
    room: int  # How many more it could take.


def counts_of(cards: Iterable[Card]) -> int:
    return sum(map(_ONE.__getitem__, cards))


def cards_of(counts: int) -> list[Card]:
    return [card for card, one in _ONE.items() for _ in range(counts // one % 4)]


def _lines(card: Card, ace_high: bool) -> list[list[Card]]:
    """The cards that could follow in a run of five. A longer run is two shorter ones."""
    rank, suit = card[0], card[1]
    if rank == "A":
        lines = ["2345", "KQJT"] if ace_high else ["2345"]
    else:
        lines = [LOW_TO_HIGH[1 : LOW_TO_HIGH.index(rank)][::-1][:4]]
    return [[other + suit for other in line] for line in lines]


_LINES = [{card: _lines(card, ace_high) for card in _ONE} for ace_high in (False, True)]
_PARTNERS = {card: [card[0] + suit for suit in SUITS if suit != card[1]] for card in _ONE}
# All that bears on which melds a card can lead.
_NEIGHBOURS = {
    card: 3 * counts_of([*_PARTNERS[card], *(c for line in _LINES[True][card] for c in line)])
    for card in _ONE
}


def _groups(card: Card, hand: int, ace_high: bool) -> Iterator[Group]:
    for line in _LINES[ace_high][card]:
        # A run never passes over a card that is held: a wild card in its place could as well go
        # wherever that card went.
        run, naturals = _ONE[card], 1
        for length, other in enumerate(line, 2):
            if hand & _ANY_COPY[other]:
                run, naturals = run + _ONE[other], naturals + 1
                yield Group(True, run, max(length, 3) - naturals, MAX_WILDS)
    partners = [other for other in _PARTNERS[card] if hand & _ANY_COPY[other]]
    for count in (3, 2, 1):
        for others in combinations(partners, count):
            yield Group(False, counts_of([card, *others]), int(count == 1), int(count < 3))
    yield Group(True, _ONE[card], 2, MAX_WILDS)


class Search:
    """Remembers what it finds, so that hands which differ by a discard share their work."""

    def __init__(self, *, ace_high: bool, wild_points: int) -> None:
        self._ace_high, self._wild_points = ace_high, wild_points
        self._choices: dict[tuple[Card, int], list[Group]] = {}
        self._solved: dict[tuple[int, int, int], tuple[int, Group | None]] = {}
        self._at_least: dict[tuple[int, int, int], int] = {}

    def least(self, hand: int, wilds: int, under: int = UNREACHED) -> int:
        """The least deadwood if that is below `under`, and otherwise `under` or more."""
        return self._least(hand, wilds, self._first_room(wilds), under)

    def groups(self, hand: int, wilds: int) -> Iterator[Group]:
        """The melds that leave the least deadwood."""
        self.least(hand, wilds)
        room = self._first_room(wilds)
        while hand:
            group = self._solved[hand, wilds, room][1]
            if group is None:
                hand -= _ONE[_first_card(hand)]
            else:
                yield group
                hand, wilds = hand - group.cards, wilds - group.needs
                room = min(room + group.room, wilds)

    def _first_room(self, wilds: int) -> int:
        # If spare wild cards cost nothing, there is no need to keep count of room for them.
        return 0 if self._wild_points else wilds

    def _least(self, hand: int, wilds: int, room: int, under: int) -> int:
        """`room` is how many of the wild cards the melds made so far could take."""
        if not hand:
            return (wilds - room) * self._wild_points
        state = hand, wilds, room
        if state in self._solved:
            return self._solved[state][0]
        if self._at_least.get(state, 0) >= under:
            return under

        card, best, choice = _first_card(hand), under, None
        for group in self._choices_for(card, hand & _NEIGHBOURS[card]):
            left = wilds - group.needs
            if left < 0 or not best:
                break
            points = self._least(hand - group.cards, left, min(room + group.room, left), best)
            if points < best:
                best, choice = points, group
        if (loose := POINTS[card]) < best:
            points = loose + self._least(hand - _ONE[card], wilds, room, best - loose)
            if points < best:
                best, choice = points, None

        if best < under:
            self._solved[state] = best, choice
        else:
            self._at_least[state] = under
        return best

    def _choices_for(self, card: Card, neighbours: int) -> list[Group]:
        """The fewest wild cards first, and then the most natural ones."""
        if (card, neighbours) not in self._choices:
            groups = _groups(card, neighbours, self._ace_high)
            self._choices[card, neighbours] = sorted(
                groups, key=lambda group: (group.needs, -group.cards.bit_count())
            )
        return self._choices[card, neighbours]


def _first_card(hand: int) -> Card:
    return _LAST_TO_FIRST[(hand.bit_length() - 1) // 2]
