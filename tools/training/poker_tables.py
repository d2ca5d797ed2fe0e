"""Thousands of rounds of Knock Poker played in step, as arrays with a row for each table.

The service's own round is a hundred times too slow to learn from. A card is its index in `DECK`,
and seat 0 plays first.
"""

from copy import copy
from itertools import product

import numpy as np

from knockhouse.cards.deck import DECK
from knockhouse.cards.poker import strength

NO_CARD = -1
_PLACES = 13 ** np.arange(5)
_WITHOUT = np.array([[kept for kept in range(6) if kept != shed] for shed in range(6)])


def _strengths() -> np.ndarray:
    """By whether a hand is suited, and then by its ranks as the digits of a number."""
    table = np.zeros((2, 13**5), np.int16)
    for index, ranks in enumerate(product(range(13), repeat=5)):
        if len(set(ranks)) > 1:
            mixed = [DECK[rank + 13 * (place % 4)] for place, rank in enumerate(sorted(ranks))]
            table[0, index] = strength(mixed)
        if len(set(ranks)) == 5:
            table[1, index] = strength([DECK[rank] for rank in ranks])
    return table


STRENGTHS = _strengths()


def strengths(hands):
    suits, ranks = np.divmod(hands, 13)
    suited = (suits == suits[..., :1]).all(axis=-1)
    return STRENGTHS[suited.view(np.int8), ranks @ _PLACES]


class Tables:
    """Tables of one size, at the same turn. Indexing copies some of them."""

    def __init__(self, decks, players: int, prices, pays_winners, max_turns) -> None:
        count, dealt = len(decks), 5 * players
        self.players, self.turns, self.knocker = players, 0, None
        self.prices, self.pays_winners, self.max_turns = prices, pays_winners, max_turns
        self.number, self.decks = np.arange(count), decks
        self.hands = decks[:, :dealt].reshape(count, 5, players).transpose(0, 2, 1).copy()
        self.top, self.next_card = decks[:, dealt].copy(), np.full(count, dealt + 1)
        self.in_pile = self.top[:, None] == np.arange(52)
        self.picked_by = np.full((count, 52), -1, np.int8)
        self.picked_ranks = np.zeros((count, players, 13), np.int8)
        self.pat, self.dropped = np.zeros(count, bool), np.zeros((count, players), bool)

    def __len__(self) -> int:
        return len(self.number)

    def __getitem__(self, rows) -> "Tables":
        some = copy(self)
        vars(some).update({k: v[rows] for k, v in vars(self).items() if isinstance(v, np.ndarray)})
        return some

    @property
    def seat(self) -> int:
        return self.turns % self.players

    @property
    def stock_count(self):
        return 52 - self.next_card

    def offered(self, from_pile: bool):
        """With no stock left this is a card that cannot be drawn, and must not be chosen."""
        return self.top if from_pile else self.decks[range(len(self)), self.next_card.clip(max=51)]

    def choices(self, from_pile: bool):
        """Each hand that could be kept after a draw, and the discard that leaves it."""
        six = np.column_stack([self.hands[:, self.seat], self.offered(from_pile)])
        spare = 5 if from_pile else 6
        return six[:, _WITHOUT[:spare]], six[:, :spare]

    def is_last_turn(self, from_pile):
        """Unless the player knocks."""
        return (self.stock_count <= np.logical_not(from_pile)) | (self.turns + 1 >= self.max_turns)

    def play(self, from_pile, hands, discards, drops=False) -> None:
        """Finish a turn at every table. A player who did not draw has NO_CARD as the discard."""
        seat, drew = self.seat, discards != NO_CARD
        self.dropped[:, seat] = drops
        self.hands[:, seat] = hands
        self.next_card += drew & ~from_pile

        rows = np.flatnonzero(from_pile & ~self.dropped[:, seat])
        cards = self.top[rows]
        self.in_pile[rows, cards], self.picked_by[rows, cards] = False, seat
        self.picked_ranks[rows, seat, cards % 13] += 1

        rows = np.flatnonzero(drew & ~self.dropped[:, seat])
        cards = discards[rows]
        self.picked_ranks[rows, seat, cards % 13] -= self.picked_by[rows, cards] == seat
        self.in_pile[rows, cards], self.picked_by[rows, cards], self.top[rows] = True, -1, cards
        self.turns += 1

    def shown(self):
        """Each seat's strength, or 0 if it dropped."""
        return strengths(self.hands) * ~self.dropped

    def units(self):
        """Each seat's net in antes, drop fees, showdown fees and pat bonuses."""
        shown, knocker = self.shown(), self.knocker
        won = shown == shown.max(axis=1, keepdims=True)
        share, losers = won / won.sum(axis=1, keepdims=True), ~won & ~self.dropped
        fees = share * losers.sum(axis=1, keepdims=True) - losers
        drops, pats = -1.0 * self.dropped, np.zeros(won.shape)
        if knocker is not None:
            drops[:, knocker] = self.dropped.sum(axis=1)
            paid = 1.0 * np.where(self.pays_winners[:, None], won, ~self.dropped)
            paid[:, knocker] -= paid.sum(axis=1)
            fees = np.where(won[:, [knocker]], fees, paid)
            pats = (self.pat & (share[:, knocker] == 1))[:, None] * (self.players * share - 1)
        return np.stack([self.players * share - 1, drops, fees, pats], axis=-1)
