"""Taking a turn at many tables at once, by the reckoning of poker/evaluation.py."""

import numpy as np

from tools.training.poker_numbers import LEVELS, Hands

# A turn's twelve choices: the hand as held, six after a draw from the stock, five from the pile.
HELD, STOCK, PILE = 0, slice(1, 7), slice(7, 12)
NEVER = -1e9


def chance(log_odds):
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def stacked(*units):
    return np.stack(np.broadcast_arrays(*units), axis=-1)


def highest(grades):
    """The best choice after a draw from the stock, and the best after one from the pile."""
    return [source.start + grades[:, source].argmax(axis=1) for source in (STOCK, PILE)]


class Turn:
    """The choices at each table, and how to play one of them."""

    def __init__(self, tables) -> None:
        self.tables, self.rows = tables, np.arange(len(tables))
        self.parts = [Hands(tables, from_pile) for from_pile in (None, False, True)]
        self.cards, self.discards, self.strengths = (
            np.hstack([getattr(part, name) for part in self.parts])
            for name in ("cards", "discards", "strengths")
        )

    def inputs(self, held_flags, stock_flags, pile_flags):
        flags = (held_flags, stock_flags, pile_flags)
        return np.hstack([part.inputs(*each) for part, each in zip(self.parts, flags, strict=True)])

    def priced(self, units):
        return np.einsum("t...u,tu->t...", units, self.tables.prices)

    def best_of(self, grades):
        """Which choices have the highest grade among those from the same draw."""
        best = np.ones(grades.shape, bool)
        for source in (STOCK, PILE):
            best[:, source] = grades[:, source] == grades[:, source].max(axis=1, keepdims=True)
        return best

    def play(self, choices, drops=False):
        """Returns the tables after it."""
        tables, chosen = self.tables[self.rows], (self.rows, choices)
        tables.play(choices >= PILE.start, self.cards[chosen], self.discards[chosen], drops)
        return tables


class OpenTurn(Turn):
    """Nobody has knocked. Each choice is rated twice: as a knock, and without one."""

    def __init__(self, tables, networks) -> None:
        super().__init__(tables)
        players = tables.players
        self.last = np.zeros(self.strengths.shape, bool)
        self.last[:, STOCK] = tables.is_last_turn(False)[:, None]
        self.last[:, PILE] = tables.is_last_turn(True)[:, None]

        self.play_inputs = self.inputs([True], [False], [False])
        units = networks["play"].outputs(self.play_inputs)[..., 2:]
        units[..., 3] *= tables.turns + 1 < players
        self.knock_inputs = self.inputs([True, False], [False, False], [False, False])
        self.knock_units = self._knock_units(networks["knock"].outputs(self.knock_inputs))
        self.show_inputs = self.knock_inputs.copy()
        self.show_inputs[..., -1] = True
        antes = players * chance(networks["knock"].outputs(self.show_inputs[self.last])[:, 0]) - 1
        units[self.last] = stacked(antes, 0, antes, 0)
        self.play_units = units

        self.plays, self.knocks = self.priced(self.play_units), self.priced(self.knock_units)
        self.plays[self.last & ~self.best_of(self.strengths)] = NEVER
        self.knocks[~self.best_of(LEVELS[self.strengths])] = NEVER
        if tables.turns >= players:
            self.knocks[:, HELD] = NEVER

    def _knock_units(self, outputs):
        others, self.wins = self.tables.players - 1, chance(outputs[..., 0])
        drops = outputs[..., 3].clip(0, others)
        fees = outputs[..., 4].clip(drops - others, others - drops)
        pats = others * self.wins * (np.arange(12) == HELD)
        return stacked((others + 1) * self.wins - 1, drops, fees, pats)

    def best(self):
        """The expert's choice, and its choice were it to draw from the stock."""
        payouts = np.maximum(self.plays, self.knocks)
        stock, pile = highest(payouts)
        ways = [self.plays[:, HELD], self.knocks[:, HELD], payouts[self.rows, pile]]
        return np.choose(np.argmax(ways, axis=0), [stock, HELD, pile]), stock

    def knocks_with(self, choices):
        return (choices == HELD) | (self.knocks >= self.plays)[self.rows, choices]

    def units(self, choices):
        chosen, knocks = (self.rows, choices), self.knocks_with(choices)[:, None]
        return np.where(knocks, self.knock_units[chosen], self.play_units[chosen])


class LastTurn(Turn):
    """Someone has knocked."""

    def __init__(self, tables, networks) -> None:
        super().__init__(tables)
        self.stay_inputs = self.inputs([False], [False], [False])
        self.draw_inputs = self.parts[0].inputs(True)[:, 0]
        self.draw_units = networks["reply"].outputs(self.draw_inputs)[:, 2:]
        self.draw_units[:, 3] *= tables.pat

        chances = chance(networks["reply"].outputs(self.stay_inputs)[..., :2])
        wins, beaten = chances[..., 0], chances.max(axis=-1)
        paid = np.where(tables.pays_winners[:, None], wins, beaten)
        pats = tables.pat[:, None] * (beaten - 1)
        stays = stacked(tables.players * wins - 1, 0, paid + beaten - 1, pats)
        drops = stacked(-1, -1, 0, pats)
        self.drops = self.priced(drops) > self.priced(stays)
        self.units = np.where(self.drops[..., None], drops, stays)

    def best(self):
        """The expert's choice, and its choice were it to draw from the stock."""
        payouts = np.where(self.best_of(self.strengths), self.priced(self.units), NEVER)
        stock, pile = highest(payouts)
        can_draw = self.tables.stock_count > 0
        draws = np.where(can_draw, self.priced(self.draw_units), NEVER)
        blind = np.maximum(payouts[:, HELD], draws)
        takes = (payouts[self.rows, pile] > blind) & ~self.drops[self.rows, pile]
        return np.select([takes, can_draw], [pile, stock], HELD), stock
