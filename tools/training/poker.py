"""Rebuild Knock Poker's model.json by self-play: python -m tools.training.poker

Each generation plays rounds with the networks as they stand, and then fits them to what followed
each decision. Tables vary in size and in house rules.
"""

from collections import defaultdict, deque
from pathlib import Path

import click
import numpy as np

from tools.training.fitting import CHANCES, Learner, model_path, save
from tools.training.poker_numbers import LEVELS
from tools.training.poker_players import HELD, PILE, STOCK, LastTurn, OpenTurn, chance, highest
from tools.training.poker_tables import Tables

HIDDEN = {"play": [48, 24], "knock": [32, 16], "reply": [32, 16]}
INPUTS = {"play": 51, "knock": 52, "reply": 51}
UNITS = 4
GENERATIONS = 150
ROUNDS = {2: 2000, 3: 3000, 4: 1000, 5: 1200}  # In each generation, by the size of the table.
MEMORY = 12  # Generations to fit to. With few, players chase each other's habits in circles.
# How much of a target is what happened later, and not the next estimate. Less means less noise,
# but the best of several estimates is too high, and players who trust it never knock.
HINDSIGHT = 0.7
WHIM = 0.02  # How often a turn is an experiment.
TRIAL_KNOCKS = 0.12  # How often a knock that was not made is played out on a copy of the table.
THUMB_TABLES = 0.1  # The share of tables that have players who go by rules of thumb.
# The share of those whose players knock with next to nothing. People bluff, and an expert who has
# only met experts drops too readily.
RECKLESS = 0.4
PLENTY_LAPS = 4
# Whether to call a possible bluff is a close thing, so it swings from one generation to the next.
# Of the last few, the one that best predicts its own knocks is kept.
FINALISTS, EXAM_ROUNDS = 30, 10_000
RATE = 0.004


class School:
    def __init__(self, seed: int) -> None:
        self.generator = np.random.default_rng(seed)
        self.networks = {
            name: Learner([INPUTS[name], *hidden, CHANCES + UNITS], self.generator)
            for name, hidden in HIDDEN.items()
        }
        self.fresh, self.history = defaultdict(list), defaultdict(lambda: deque(maxlen=MEMORY))

    def deal(self, count: int, players: int, thumb_tables: float) -> Tables:
        generator = self.generator
        decks = generator.permuted(np.tile(np.arange(52, dtype=np.int8), (count, 1)), axis=1)
        unusual = self._sometimes(0.3, count)
        amounts = generator.choice([0, 1, 1, 2, 3, 5, 10], (count, UNITS))
        prices = np.where(unusual[:, None], amounts, [1, 1, 2, 2]).astype(np.float32)
        prices[:, 3] *= self._sometimes(0.3, count)
        short = generator.integers(1, 4 * players + 1, count)
        max_turns = np.where(self._sometimes(0.04, count), short, 200)
        tables = Tables(decks, players, prices, unusual & self._sometimes(0.5, count), max_turns)

        # Players with rules of thumb lead to positions that experts never reach, but people do.
        seats = (count, players)
        tables.by_thumb = self._sometimes(thumb_tables, (count, 1)) & self._sometimes(0.7, seats)
        careful, reckless = generator.integers([3000, -1500], [5600, 2000], (count, 2)).T
        tables.knocks_with = np.where(self._sometimes(RECKLESS, count), reckless, careful)
        tables.stays_with = generator.integers(-2000, 5000, seats)
        return tables

    def _sometimes(self, share: float, shape):
        return self.generator.random(shape) < share

    def play(self, tables: Tables):
        """Play every round to its end. Returns each seat's units."""
        results, steps = np.zeros((len(tables), tables.players, UNITS)), []
        while len(tables):
            turn = OpenTurn(tables, self.networks)
            best, after_stock = turn.best()
            choices, knocks = self._choose(turn, best)
            chosen = (turn.rows, choices)
            self._note("play", turn.play_inputs[:, HELD], units=turn.units(after_stock))
            self._try_knocks(turn)

            after = turn.play(choices)
            made = self._knock(after[knocks], choices[knocks], turn.knock_inputs[chosen][knocks])
            results[made.number] = made.units()
            shows = ~knocks & turn.last[chosen]
            results[after.number[shows]] = self._show(after[shows], turn.show_inputs[chosen][shows])

            goes_on = ~knocks & ~shows
            in_earnest = (choices == best) & (knocks == turn.knocks_with(best))
            inputs, estimates = turn.play_inputs[chosen][goes_on], turn.units(best)
            steps.append((tables.number, tables.seat, goes_on, inputs, estimates, in_earnest))
            tables = after[goes_on]
        self._look_back(steps, results.copy())
        return results

    def _look_back(self, steps, returns) -> None:
        for numbers, seat, goes_on, inputs, estimates, in_earnest in reversed(steps):
            later = returns[numbers, seat]
            self._note("play", inputs, units=later[goes_on])
            # A knock has been estimated from many more cases than this one.
            hindsight = HINDSIGHT * (in_earnest & goes_on)[:, None]
            returns[numbers, seat] = hindsight * later + (1 - hindsight) * estimates

    def _choose(self, turn: OpenTurn, best):
        tables, count = turn.tables, len(best)
        by_thumb, whim = tables.by_thumb[:, tables.seat], self._sometimes(WHIM, count)
        choices = np.where(by_thumb, _greedy(turn), best)
        if tables.turns < tables.players:
            choices[by_thumb & (turn.strengths[:, HELD] >= tables.knocks_with)] = HELD
        good = turn.strengths[turn.rows, choices] >= tables.knocks_with
        knocks = np.where(by_thumb, good, turn.knocks_with(best))
        # A whim is never a knock, so that what a knock says about a hand stays true.
        any_card = self.generator.integers(STOCK.start, PILE.stop, count)
        whims = np.where(knocks & (choices != HELD), choices, any_card)
        return np.where(whim, whims, choices), knocks & ~whim

    def _try_knocks(self, turn: OpenTurn) -> None:
        tables = turn.tables
        rows = np.flatnonzero(self._sometimes(TRIAL_KNOCKS, len(tables)))
        fair = turn.best_of(LEVELS[turn.strengths]) | self._sometimes(0.1, turn.strengths.shape)
        fair[:, HELD] = tables.turns < tables.players
        choices = (fair * self.generator.random(fair.shape)).argmax(axis=1)
        inputs = turn.knock_inputs[rows, choices[rows]]
        self._knock(turn.play(choices)[rows], choices[rows], inputs, in_earnest=False)

    def _knock(self, tables: Tables, choices, inputs, in_earnest=True) -> Tables:
        """Play the last turns after a knock."""
        knocker, replies = (tables.turns - 1) % tables.players, []
        tables.knocker, tables.pat = knocker, choices == HELD
        if not len(tables):
            return tables
        while tables.seat != knocker:
            turn = LastTurn(tables, self.networks)
            best, after_stock = turn.best()
            by_thumb = tables.by_thumb[:, tables.seat] & (tables.stock_count > 0)
            choices = np.where(by_thumb, _greedy(turn), best)
            poor = turn.strengths[turn.rows, choices] < tables.stays_with[:, tables.seat]
            tables = turn.play(choices, np.where(by_thumb, poor, turn.drops[turn.rows, choices]))
            replies.append((turn, choices, after_stock))

        shown = tables.shown()
        best_other = np.delete(shown, knocker, axis=1).max(axis=1)
        chances = [shown[:, knocker] > best_other, shown[:, knocker] < best_other]
        # Early on there are plenty of cases without those players, who would bias the chances.
        fair = ~np.delete(tables.by_thumb, knocker, axis=1).any(axis=1)
        fair |= tables.turns > PLENTY_LAPS * tables.players
        chances = [outcome[fair] for outcome in chances]
        self._note("knock", inputs[fair], chances, tables.units()[fair, knocker])
        for reply in replies if in_earnest else ():
            self._note_reply(*reply, shown)
        return tables

    def _note_reply(self, turn: LastTurn, choices, after_stock, shown) -> None:
        """Whether or not the player stayed, the others' hands say how staying would have gone."""
        tables = turn.tables
        best_other = np.delete(shown, tables.seat, axis=1).max(axis=1)
        other = self.generator.integers(PILE.stop, size=len(choices)) * (tables.stock_count > 0)
        some = self._sometimes(0.3, len(choices))
        for rows, hands in ((turn.rows, choices), (turn.rows[some], other[some])):
            value, rival = turn.strengths[rows, hands], best_other[rows]
            chances = [value > rival, np.maximum(value, rival) > shown[rows, tables.knocker]]
            self._note("reply", turn.stay_inputs[rows, hands], chances)
        rows = turn.rows[tables.stock_count > 0]
        self._note("reply", turn.draw_inputs[rows], units=turn.units[rows, after_stock[rows]])

    def _show(self, tables: Tables, inputs):
        units = tables.units()
        won = units[:, (tables.turns - 1) % tables.players, 0] == tables.players - 1
        self._note("knock", inputs, [won, np.zeros_like(won)])
        return units

    def _note(self, network: str, inputs, chances=None, units=np.nan) -> None:
        rows = np.full((len(inputs), inputs.shape[1] + CHANCES + UNITS), np.nan, np.float16)
        rows[:, : inputs.shape[1]], rows[:, -UNITS:] = inputs, units
        if chances:
            rows[:, inputs.shape[1] : -UNITS] = np.transpose(chances)
        self.fresh[network].append(rows)

    def widest_gap(self, players: int) -> float:
        """Between how often knocks were predicted to win and did win, in a tenth of the range."""
        self.play(self.deal(EXAM_ROUNDS, players, thumb_tables=0))
        notes, inputs = np.concatenate(self.fresh["knock"]).astype(np.float32), INPUTS["knock"]
        self.fresh.clear()
        predicted = chance(self.networks["knock"].outputs(notes[:, :inputs])[:, 0])
        tenths = (predicted * 10).astype(int)
        counts, errors = np.bincount(tenths), np.bincount(tenths, predicted - notes[:, inputs])
        enough = counts >= EXAM_ROUNDS / 20
        return np.abs(errors[enough] / counts[enough]).max()

    def study(self, steps: int, rate: float) -> None:
        for name, network in self.networks.items():
            self.history[name].append(np.concatenate(self.fresh.pop(name)))
            data = np.concatenate(self.history[name])
            network.fit(data[:, : INPUTS[name]], data[:, INPUTS[name] :], steps, rate, batch=1024)


def _greedy(turn):
    """Takes the discard for a better category, and keeps the strongest five cards."""
    values = turn.strengths
    stock, pile = highest(values)
    return np.where(LEVELS[values[turn.rows, pile]] > LEVELS[values[:, HELD]], pile, stock)


def train(school: School, generations: int) -> None:
    for generation in range(generations):
        # The networks know nothing at first, so they start by watching.
        thumb_tables = 0.9 if generation < 3 else THUMB_TABLES
        for players, count in ROUNDS.items():
            school.play(school.deal(count, players, thumb_tables))
        school.study(300, RATE * (1 - generation / generations))
        yield generation


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--output", type=Path, default=model_path("poker"), help="Where to write.")
def main(seed: int, output: Path) -> None:
    school, best = School(seed), 1.0
    with click.progressbar(train(school, GENERATIONS), GENERATIONS, "Generations") as generations:
        for generation in generations:
            if generation < GENERATIONS - FINALISTS:
                continue
            if (gap := max(map(school.widest_gap, ROUNDS))) < best:
                best = gap
                save(school.networks, output)
    click.echo(f"The widest gap between predicted and observed wins: {100 * best:.1f} points")


if __name__ == "__main__":
    main()
