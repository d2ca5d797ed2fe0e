"""Rebuild Knock Rummy's model.json by self-play: python -m tools.training.rummy

Each generation plays rounds with the networks as they stand, and then fits them to what followed
each decision. Tables vary in size and in house rules. Other actions are tried on copies of the
round, so that what the players learn about each other is not blurred by experiments.
"""

from collections import defaultdict
from math import nan
from pathlib import Path
from random import Random

import click
import numpy as np
from msgspec.structs import replace

from knockhouse.cards.deck import DECK
from knockhouse.variants import VARIANTS
from knockhouse.variants.rummy import evaluation as rummy
from knockhouse.variants.rummy.rules import RummyRules
from tools.training.fitting import CHANCES, Learner, model_path, save

RUMMY = VARIANTS["knock_rummy"]
HIDDEN = {"play": [32, 16], "show": [20, 10]}
UNITS = 3
GENERATIONS = 40
DECISIONS = 36_000  # In each generation.
# How much of a target is what happened later, and not the next estimate. Less means less noise,
# but the best of several estimates is too high, and players who trust it never knock.
HINDSIGHT = 0.75
CASUAL_GENERATIONS = 2  # The networks know nothing at first, so they start by watching.
SHAREABLE = 60  # Any number of tied winners can split this evenly.


def rummy_table(chance: Random) -> tuple[RummyRules, int]:
    # A round with no limit is over in a few turns, so it takes many to learn as much.
    (limit,) = chance.choices([10, None, chance.choice([0, 3, 5, 15, 25])], [3, 12, 1])
    rules = RummyRules(knock_limit=limit, rum_bonus=chance.choice([0, 0, 0, 25]))
    if chance.random() < 0.2:
        penalty, bonus = (chance.choice([0, 5, 10, 25, 50, 200]) for _ in range(2))
        rules = RummyRules(penalty, bonus, limit, chance.choice(["low", "high_or_low"]))
    return rules, chance.choice([2, 2, 2, 2, 3, 4, 4, 5, 6])


def rummy_units(nets, rules: RummyRules):
    free = replace(rules, knock_penalty=0, rum_bonus=0)
    deadwood = np.array(nets(free))
    extras = [
        (nets(replace(free, **{kind: SHAREABLE})) - deadwood) / SHAREABLE
        for kind in ("knock_penalty", "rum_bonus")
    ]
    return np.array([deadwood / rummy.POINTS_A_UNIT, *extras]).T


class School:
    def __init__(self, seed: int) -> None:
        self.chance, self.generator = Random(f"train:{seed}"), np.random.default_rng(seed)
        self.learners: dict[str, Learner] = {}
        self.model = {name: self._estimator(name) for name in HIDDEN}
        self.fresh = defaultdict(list)
        self.history = defaultdict(list)

    def _estimator(self, name: str):
        """A network's size is known only once it is asked something."""

        def estimate(table, hands):
            if name not in self.learners:
                inputs, outputs = len(table) + len(hands[0]), CHANCES + UNITS
                sizes = [inputs, *HIDDEN[name], outputs]
                self.learners[name] = Learner(sizes, self.generator)
            return self.learners[name](table, hands)

        return estimate

    def play_round(self, watching: bool) -> int:
        """Returns how many decisions it took."""
        chance = self.chance
        rules, players = rummy_table(chance)
        if chance.random() < 0.05:
            rules = replace(rules, max_turns=chance.randint(1, 4 * players))
        # Casual players lead to positions that experts never reach, but people do.
        # With no limit their rounds are far longer, and would drown out the experts' own.
        mixed = chance.random() < (0.02 if rules.knock_limit is None else 0.12)
        casual = [watching or (mixed and chance.random() < 0.75) for _ in range(players)]
        round = RUMMY.deal(chance.sample(DECK, len(DECK)), players, 0)
        steps = []
        while (seat := RUMMY.to_act(round)) is not None:
            position = RUMMY.position(round)
            prospects = rummy.evaluate(rules, position, self.model)
            chosen = prospects[0]
            if casual[seat]:
                action = RUMMY.bots["casual"](rules, position, chance)
                chosen = next(prospect for prospect in prospects if prospect.action == action)
            steps.append((seat, chosen, prospects[0]))
            for other in self._experiments(prospects, chosen):
                self._try(rules, round, other)
            round, _ = RUMMY.play(rules, round, chosen.action)

        settlement, returns = self._ending(rules, round)
        for seat, chosen, best in reversed(steps):
            self._note(chosen, returns[seat], settlement, seat)
            if not watching:
                hindsight = HINDSIGHT * (chosen is best)
                returns[seat] = hindsight * returns[seat] + (1 - hindsight) * np.array(best.units)
        return len(steps)

    def _experiments(self, prospects, chosen):
        """Often the best of another type of action, and now and then any action at all."""
        others = [p for p in prospects if p is not chosen and p.question]
        rivals = [p for p in others if p.action.type != chosen.action.type or not p.action.card]
        if rivals and self.chance.random() < 0.4:
            yield rivals[0]
        if others and self.chance.random() < 0.08:
            yield self.chance.choice(others)

    def _try(self, rules, round, prospect) -> None:
        """Play an action, and go on only until the same player has to decide again."""
        seat = RUMMY.to_act(round)
        round, _ = RUMMY.play(rules, round, prospect.action)
        while (acting := RUMMY.to_act(round)) is not None:
            best = rummy.evaluate(rules, RUMMY.position(round), self.model)[0]
            if acting == seat:
                self._note(prospect, best.units, None, seat)
                return
            round, _ = RUMMY.play(rules, round, best.action)
            if best.then:
                round, _ = RUMMY.play(rules, round, best.then)
        settlement, units = self._ending(rules, round)
        self._note(prospect, units[seat], settlement, seat)

    def _ending(self, rules, round):
        names = ["?"] * len(round.hands)

        def nets(rules):
            return [player.net for player in RUMMY.settle(rules, round, names).players]

        return RUMMY.settle(rules, round, names), rummy_units(nets, rules)

    def _note(self, prospect, units, settlement, seat: int) -> None:
        if not (question := prospect.question):
            return
        chances = [nan, nan]
        if prospect.win is not None:
            chances = [settlement.winners == (seat,), settlement.outcome == "knocker_lost"]
        row = [*question.hand, *question.table, *chances, *units]
        self.fresh[question.network].append(np.array(row, np.float32))

    def study(self, generation: int) -> None:
        """Fit to the later half of all play: enough to average over, and not too stale."""
        outputs, last = CHANCES + UNITS, generation == GENERATIONS
        for name, rows in self.fresh.items():
            self.history[name].append(np.array(rows))
            data = np.concatenate(self.history[name][generation // 2 :])
            steps = 20_000 if last else 1_500
            self.learners[name].fit(data[:, :-outputs], data[:, -outputs:], steps, rate=0.004)
        self.fresh.clear()


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--output", type=Path, default=model_path("rummy"), help="Where to write.")
def main(seed: int, output: Path) -> None:
    school = School(seed)
    for generation in range(1, GENERATIONS + 1):
        decisions = rounds = 0
        while decisions < DECISIONS:
            rounds += 1
            decisions += school.play_round(watching=generation <= CASUAL_GENERATIONS)
        school.study(generation)
        click.echo(f"Generation {generation} of {GENERATIONS}: {rounds} rounds")
    save({name: school.learners[name] for name in HIDDEN}, output)


if __name__ == "__main__":
    main()
