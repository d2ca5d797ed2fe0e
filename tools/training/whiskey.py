"""Rebuild Whiskey Poker's model.json by self-play: python -m tools.training.whiskey

Each generation plays rounds with the network as it stands, and then fits it to what followed each
decision. Knocks and last turns that were not chosen are tried on copies of the round.
"""

from pathlib import Path
from random import Random

import click
import numpy as np

from knockhouse.cards.deck import DECK
from knockhouse.cards.poker import strength
from knockhouse.variants import VARIANTS
from knockhouse.variants.whiskey.evaluation import evaluate
from knockhouse.variants.whiskey.rules import WhiskeyRules
from tools.training.fitting import CHANCES, Learner, model_path, save

WHISKEY = VARIANTS["whiskey_poker"]
HIDDEN = [32, 16]
GENERATIONS = 30
DECISIONS = 12_000  # In each generation.
HINDSIGHT = 0.6  # How much of a target is what happened later, and not the next estimate.
EXPLORING = 0.08  # The share of turns before a knock that go to some other trade.
CASUAL_GENERATIONS = 1  # The network knows nothing at first, so it starts by watching.
PATIENCE = 0.995  # What is left of a chance to win after a turn, so that stalling never pays.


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
        save({"play": school.learner}, output)
        click.echo(f"Generation {generation} of {GENERATIONS}: {rounds} rounds")


if __name__ == "__main__":
    main()
