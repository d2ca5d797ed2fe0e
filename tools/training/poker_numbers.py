"""The numbers of poker/features.py, for many tables at once. A test holds the two to each other."""

from itertools import combinations_with_replacement

import numpy as np

from knockhouse.advice.poker_hands import level_of
from knockhouse.variants.poker.features import profile
from tools.training.poker_tables import NO_CARD, STRENGTHS, strengths


def _by_strength():
    profiles = {}
    for ranks in combinations_with_replacement(range(12, -1, -1), 5):
        for value in filter(None, STRENGTHS[:, np.dot(ranks, 13 ** np.arange(5))].tolist()):
            profiles[value] = (level_of(value), *profile(ranks, level_of(value)))
    rows = [profiles[max(value, 1)] for value in range(len(profiles) + 1)]
    return [np.array(column, np.float32) for column in zip(*rows, strict=True)]


LEVELS, _NUMBERS, _MAINS, _WANTS = _by_strength()


def _columns(count, numbers):
    table = np.empty((*count, len(numbers)), np.float32)
    for index, column in enumerate(numbers):
        table[..., index] = column
    return table


class Hands:
    """The hands that the player to act could keep: one before drawing, and several after."""

    def __init__(self, tables, from_pile: bool | None) -> None:
        self.tables, self.from_pile = tables, from_pile
        rows, held = np.arange(len(tables))[:, None], tables.hands[:, tables.seat]
        self._pile = tables.in_pile.copy()
        self._unseen = ~self._pile & (tables.picked_by < 0)
        self._unseen[rows, held] = False
        if from_pile is None:
            self.cards, self.discards = held[:, None], np.full((len(tables), 1), NO_CARD)
        else:
            self.cards, self.discards = tables.choices(from_pile)
            drawn = tables.offered(from_pile)[:, None]
            self._unseen[rows, drawn] = self._pile[rows, drawn] = False
        self.strengths = strengths(self.cards)

        seats = (tables.seat + np.arange(1, tables.players)) % tables.players
        taken = tables.picked_ranks[:, seats] * ~tables.dropped[:, seats, None]
        self._taken, self._knocked = taken, seats == tables.knocker
        self._highest = ((taken > 0) * np.arange(1, 14, dtype=np.int8)).max(axis=-1) - 1
        # Whoever plays next cannot have dropped yet.
        self._next_took = taken[:, 0] > 0
        self._hands, self._table = self._hand_numbers(rows), self._table_numbers()

    def inputs(self, *flags):
        """By table and by hand, what a network is given."""
        table = np.hstack([self._table, _columns([len(self._table)], flags)])[:, None]
        return np.concatenate([self._hands, table.repeat(self._hands.shape[1], axis=1)], axis=-1)

    def _hand_numbers(self, rows):
        unseen = self._unseen.reshape(-1, 4, 13).astype(np.float32)
        unseen *= 10 / unseen.sum(axis=(1, 2), keepdims=True).clip(min=1)
        live, values = unseen.sum(axis=1), self.strengths
        suits = self.cards // 13
        suit = np.sort(suits, axis=-1)[..., 2]
        suited = (suits == suit[..., None]).sum(axis=-1)
        flush = unseen.sum(axis=2)[rows, suit] * (LEVELS[values] < 2)
        outranks = self._highest[:, None] >= _MAINS[values][..., None]
        sheds, shed = self.discards != NO_CARD, self.discards % 13
        others = [
            flush * (suited == 4),
            flush * (suited == 3) / 2,
            (outranks & ~self._knocked).sum(axis=-1),
            (outranks & self._knocked).sum(axis=-1),
            sheds * live[rows, shed],
            sheds * live[rows, shed] * shed / 12,
            sheds & self._next_took[rows, shed],
            sheds & self._pile.reshape(-1, 4, 13).any(axis=1)[rows, shed],
        ]
        outs = np.einsum("thwr,tr->thw", _WANTS[values], live)
        return np.concatenate([_NUMBERS[values], outs, _columns(values.shape, others)], axis=-1)

    def _table_numbers(self):
        tables, players = self.tables, self.tables.players
        total = tables.prices[:, :3].sum(axis=1)
        total += total == 0
        laps, pat_bonus = tables.turns / players, tables.prices[:, 3]
        turns_left = np.minimum(
            tables.max_turns - tables.turns, tables.stock_count + bool(self.from_pile)
        )
        ending, knock = (2 - turns_left / players).clip(min=0), [0] * 4
        if tables.knocker is not None:
            before, dropped = (tables.seat - tables.knocker) % players - 1, tables.dropped.sum(1)
            ending = 0
            knock = [tables.pat, before - dropped, dropped / 2, (players - 2 - before) / 2]
        picks = tables.picked_ranks[:, tables.seat].sum(axis=1) + bool(self.from_pile)
        numbers = [
            *(2 * tables.prices[:, :3].T / total),
            pat_bonus / (pat_bonus + total),
            tables.pays_winners,
            players == 2,
            (players - 2) / 2,
            *(min(laps, 1), min(laps, 3) / 2, min(laps, 8) / 4),
            ending,
            *knock,
            *self._tells(self._knocked),
            *self._tells(~self._knocked),
            self._next_took.any(axis=1),
            picks.clip(max=2),
        ]
        return _columns([len(tables)], numbers)

    def _tells(self, whose):
        taken = self._taken[:, whose]
        counts = taken.sum(axis=-1)
        return [
            (counts > 0).sum(axis=1) / 2,
            (counts > 1).sum(axis=1),
            (taken > 1).any(axis=-1).sum(axis=1),
            self._highest[:, whose].clip(min=0).sum(axis=1) / 12,
        ]
