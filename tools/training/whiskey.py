"""Rebuild Whiskey Poker's model.json by self-play: python -m tools.training.whiskey

Each generation plays rounds with the network as it stands, and then fits it to what followed each
decision. Knocks and last turns that were not chosen are tried on copies of the round. Last, the
chance of winning is rescaled to match how often the finished player's knocks really win.
"""

from pathlib import Path
from random import Random

import click
import msgspec
import numpy as np

from knockhouse.advice.network import Network
from knockhouse.cards.deck import DECK
from knockhouse.cards.poker import strength
from knockhouse.variants import VARIANTS
from knockhouse.variants.whiskey.evaluation import evaluate
from knockhouse.variants.whiskey.rules import WhiskeyRules
from tools.training.fitting import CHANCES, Learner, model_path

WHISKEY = VARIANTS["whiskey_poker"]
HIDDEN = [32, 16]
GENERATIONS = 30
DECISIONS = 12_000  # In each generation.
HINDSIGHT = 0.6  # How much of a target is what happened later, and not the next estimate.
EXPLORING = 0.08  # The share of turns before a knock that go to some other trade.
CASUAL_GENERATIONS = 1  # The network knows nothing at first, so it starts by watching.
PATIENCE = 0.995  # What is left of a chance to win after a turn, so that stalling never pays.
CALIBRATION_ROUNDS = 3000


def whiskey_table(chance: Random) -> tuple[WhiskeyRules, int]:
    players = chance.choice([2, 2, 3, 3, 3, 4, 5, 5, 6])
    turns = chance.randint(1, 4 * players) if chance.random() < 0.05 else 12 * players
    return WhiskeyRules(1, chance.choice([0, 0, 0, 0, 1, 3, 10]), turns), players


def endings(round):
    """For each seat: whether it has the best hand alone, and whether it pays the forfeit."""
    values = list(map(strength, round.hands))
    low, high = min(values), max(values)
    return np.array([(v == high and values.count(v) == 1, v == low < high) for v in values], float)


class School:
    def __init__(self, seed: int) -> None:
        self.chance, self.generator = Random(f"train:{seed}"), np.random.default_rng(seed)
        self.learner: Learner | None = None
        self.decisions = 0
        self.fresh: list = []
        self.history: list = []

    def _estimate(self, table, hands):
        if self.learner is None:
            self.learner = Learner([len(table) + len(hands[0]), *HIDDEN, CHANCES], self.generator)
        return self.learner(table, hands)

    def _prospects(self, rules, round):
        self.decisions += 1
        return evaluate(rules, WHISKEY.position(round), {"play": self._estimate})

    def play_round(self, watching: bool) -> None:
        chance = self.chance
        rules, players = whiskey_table(chance)
        # Casual players lead to positions that experts never reach, but people do.
        mixed = chance.random() < 0.12
        casual = [watching or (mixed and chance.random() < 0.7) for _ in range(players)]
        round, steps = WHISKEY.deal(chance.sample(DECK, len(DECK)), players, 0), []
        while (seat := round.to_act) is not None:
            prospects = self._prospects(rules, round)
            chosen = self._choose(rules, round, prospects, casual[seat])
            steps.append((seat, chosen, prospects[0]))
            final = [p for p in prospects if p.win is not None and p is not chosen]
            if final and chance.random() < (0.12 if round.knocker is None else 0.3):
                self._try(rules, round, chance.choice(final[: chance.choice([3, 30])]))
            round, _ = WHISKEY.play(rules, round, chosen.action)

        returns = endings(round)
        for seat, chosen, best in reversed(steps):
            self._note(chosen, returns[seat])
            if not watching:
                hindsight = HINDSIGHT * (chosen is best)
                returns[seat] = hindsight * returns[seat] + (1 - hindsight) * np.array(best.units)
            returns[seat, 0] *= PATIENCE

    def _choose(self, rules, round, prospects, casual: bool):
        if casual:
            action = WHISKEY.bots["casual"](rules, WHISKEY.position(round), self.chance)
            return next(prospect for prospect in prospects if prospect.action == action)
        others = [prospect for prospect in prospects if prospect.win is None]
        if others and self.chance.random() < EXPLORING:
            return self.chance.choice(others[: self.chance.choice([4, 30])])
        return prospects[0]

    def _try(self, rules, round, prospect) -> None:
        seat = round.to_act
        round, _ = WHISKEY.play(rules, round, prospect.action)
        while round.to_act is not None:
            round, _ = WHISKEY.play(rules, round, self._prospects(rules, round)[0].action)
        self._note(prospect, endings(round)[seat])

    def _note(self, prospect, outcome) -> None:
        question = prospect.question
        self.fresh.append(np.array([*question.hand, *question.table, *outcome], np.float32))

    def study(self, generation: int) -> None:
        """Fit to the later half of all play: enough to average over, and not too stale."""
        self.history.append(np.array(self.fresh))
        data = np.concatenate(self.history[generation // 2 :])
        steps = 15_000 if generation == GENERATIONS else 1_500
        self.learner.fit(data[:, :-CHANCES], data[:, -CHANCES:], steps, rate=0.004)
        self.fresh.clear()


def knocks(network: Network, seed: int):
    """Each knock's estimated log odds, and whether it won, when every seat plays its best."""
    chance, rules = Random(f"calibrate:{seed}"), WhiskeyRules()
    for _ in range(CALIBRATION_ROUNDS):
        round = WHISKEY.deal(chance.sample(DECK, len(DECK)), whiskey_table(chance)[1], 0)
        while round.to_act is not None:
            best = evaluate(rules, WHISKEY.position(round), {"play": network})[0]
            if best.action.type == "knock":
                log_odds = np.log(best.win / (1 - best.win))
            round, _ = WHISKEY.play(rules, round, best.action)
        if round.knocker is not None:
            yield log_odds, endings(round)[round.knocker, 0]


def calibrated(network: Network, seed: int) -> Network:
    """The best of many estimates is too high on average, so fit a line to correct its log odds."""
    log_odds, won = np.array(list(knocks(network, seed))).T
    inputs, line = np.stack([log_odds, np.ones_like(log_odds)], axis=1), np.zeros(2)
    for _ in range(20):  # Newton's method for a logistic regression.
        chances = 1 / (1 + np.exp(-inputs @ line))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs
        line += np.linalg.solve(curvature, inputs.T @ (won - chances))
    slope, shift = line.tolist()
    *hidden, ((bias, weights), worst) = network.layers
    best = round(slope * bias + shift, 4), tuple(round(slope * weight, 4) for weight in weights)
    return Network((*hidden, (best, worst)))


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--output", type=Path, default=model_path("whiskey"), help="Where to write.")
def main(seed: int, output: Path) -> None:
    school = School(seed)
    for generation in range(1, GENERATIONS + 1):
        rounds = 0
        while school.decisions < generation * DECISIONS:
            rounds += 1
            school.play_round(watching=generation <= CASUAL_GENERATIONS)
        school.study(generation)
        click.echo(f"Generation {generation} of {GENERATIONS}: {rounds} rounds")
    network = calibrated(school.learner.network(), seed)
    output.write_bytes(msgspec.json.encode({"play": network}) + b"\n")


if __name__ == "__main__":
    main()
