"""Rebuild Gin Rummy's model.json: python -m tools.training.gin

Each generation plays rounds with the networks as they stand, against the baseline, the patient
player and itself, and then fits the networks to what followed.

- `cards` learns from a look at the opponent's hand.
- `knock` learns from settling every knock that was possible, whether or not it was made.
- `play` learns from a blend of how the round ended and its own later estimates, as in TD(lambda).
"""

from math import log, nan
from pathlib import Path
from random import Random

import click
import numpy as np
from msgspec.structs import replace

from knockhouse.advice.prospects import priced
from knockhouse.cards.deadwood import mask_of
from knockhouse.cards.deck import DECK
from knockhouse.rules.match import Standing
from knockhouse.variants import VARIANTS
from knockhouse.variants.gin.evaluation import evaluate
from knockhouse.variants.gin.features import KeptHand, KnockedHand
from knockhouse.variants.gin.masks import each, extensions, lay_out, melding_cards
from knockhouse.variants.gin.opponent import Clues, Guess, Opponent, Signs
from knockhouse.variants.gin.rules import GinRules
from knockhouse.variants.gin.stakes import POINTS_A_UNIT, Units, prices
from tools.training.fitting import Learner, model_path, save

GIN = VARIANTS["gin_rummy"]
GENERATIONS = 24
ROUNDS = 2000  # In each generation but the first few, which need only a rough idea.
STEPS, LAST_STEPS = 500, 12_000  # Of each fit.
OPPONENTS = {"baseline": 58, "patient": 26, "expert": 16}  # Their shares of the rounds.
HINDSIGHT = 0.65  # How much of a target is what happened later, and not the next estimate.
WHIM = 0.4  # Noise, in points, that makes the learner try actions that look nearly as good.
RELUCTANCE = 8  # In some rounds a knock is marked down this much, to learn what waiting brings.
NEW_MATCH = Standing(round=1, rounds=100, target=100, scores=(0, 0), balances=(0, 0))

UNITS, TABLE = len(Units._fields), len(Signs._fields) + 2
SIZES = {
    "cards": [len(Clues._fields) + len(Signs._fields), 12, len(Guess._fields)],
    "knock": [len(KnockedHand._fields) + TABLE, 16, 4],
    "play": [len(KeptHand._fields) + TABLE, 32, 16, UNITS],
}
CHANCES = {"cards": len(Guess._fields), "knock": 2, "play": 0}


def units_of(rules: GinRules, settlement, seat: int) -> Units:
    if not settlement.winners:
        return Units()
    gin, undercut = settlement.ending == "gin", settlement.ending == "undercut"
    points = abs(settlement.players[seat].net)
    margin = (points - gin * rules.gin_bonus - undercut * rules.undercut_bonus) / POINTS_A_UNIT
    if seat in settlement.winners:
        return Units(wins=1, margin_won=margin, gins=gin, undercuts=undercut)
    return Units(losses=1, margin_lost=margin, gins_against=gin, undercuts_against=undercut)


class Pupil:
    """Plays one seat for one round, and keeps what there is to learn from it."""

    def __init__(self, school: "School", rules: GinRules, against_expert: bool) -> None:
        self.school, self.rules, self.against_expert = school, rules, against_expert
        self.reluctance = RELUCTANCE if school.chance.random() < 0.15 else 0
        self.questions = []
        # For each question: what the next choice gave up by not being the best one.
        self.regrets = []

    def act(self, round):
        position = replace(GIN.position(round), standing=NEW_MATCH)
        prospects = evaluate(self.rules, position, self.school.learners)
        chosen = max(prospects, key=self._appeal)
        if self.regrets and chosen is not prospects[0]:
            self.regrets[-1] += np.subtract(prospects[0].units, chosen.units)
        if chosen.question and chosen.question.network == "play":
            self.questions.append((*chosen.question.hand, *chosen.question.table))
            self.regrets.append(np.zeros(UNITS))
        if knock := next((p for p in prospects if p.action.type == "knock"), None):
            self._try_knock(round, knock)
        if self.school.chance.random() < 0.08:
            self._look_at_opponent(position, mask_of(round.hands[1 - position.seat]))
        return chosen.action

    def finish(self, units: Units) -> None:
        """A row is a question, what is added to its target, and whether the round ends there."""
        if self.questions:
            self.regrets[-1] += units
            last = np.arange(len(self.questions)) == len(self.questions) - 1
            self.school.fresh["play"].extend(np.column_stack([self.questions, self.regrets, last]))

    def _appeal(self, prospect) -> float:
        worth = priced(prospect.units, prices(self.rules, 1, 0, NEW_MATCH))
        if prospect.action.type == "knock":
            worth += 1000 if prospect.units.gins else -self.reluctance
        return worth - WHIM * log(self.school.chance.expovariate(1))

    def _try_knock(self, round, knock) -> None:
        ended, _ = GIN.play(self.rules, round, knock.action)
        units = units_of(self.rules, GIN.settle(self.rules, ended, "AB"), round.to_act)
        self.school.fresh["knock"].append(
            (
                *knock.question.hand,
                *knock.question.table,
                units.wins,
                units.wins if self.against_expert else nan,
                units.margin_won if units.wins else nan,
                units.margin_lost if units.losses else nan,
            )
        )

    def _look_at_opponent(self, position, theirs: int) -> None:
        opponent, ours = Opponent(position), mask_of(position.hand)
        loose_count = lay_out(theirs)[1].bit_count()
        for card in each(ours | melding_cards(ours) & opponent.unseen):
            if card & ours:
                loose = lay_out(theirs | card)[1]
                wanted = not loose & card and loose.bit_count() <= loose_count
                truth = Guess(nan, wanted, laid_off=bool(extensions(theirs) & card))
            else:
                truth = Guess(bool(theirs & card), nan, nan)
            self.school.fresh["cards"].append((*opponent.clues(card), *opponent.signs, *truth))


class School:
    def __init__(self, seed: int) -> None:
        self.chance, generator = Random(f"train:{seed}"), np.random.default_rng(seed)
        self.learners = {name: Learner(SIZES[name], generator, CHANCES[name]) for name in SIZES}
        self.fresh = {name: [] for name in SIZES}
        self.history = {name: [] for name in SIZES}

    def run_generation(self, generation: int) -> None:
        for _ in range(ROUNDS * min(generation, 6) // 6):
            self._play_round()
        # Fit to the later half of all play: enough to average over, and not too stale.
        data = {}
        for name, rows in self.fresh.items():
            self.history[name] += rows and [np.array(rows, np.float32)]
            data[name] = np.concatenate(self.history[name][len(self.history[name]) // 2 :])
            rows.clear()
        steps = LAST_STEPS if generation == GENERATIONS else STEPS
        for name in ("cards", "knock"):
            self.learners[name].fit(*np.hsplit(data[name], [SIZES[name][0]]), steps, rate=0.006)
        questions, added, last = np.hsplit(data["play"], [SIZES["play"][0], -1])
        for _ in range(3):
            targets = self._targets(questions, added, last[:, 0] > 0)
            self.learners["play"].fit(questions, targets, steps, rate=0.004)

    def _targets(self, questions, added, last):
        """Work back from the ends of all the rounds at once."""
        estimates, targets = self.learners["play"].outputs(questions), added.copy()
        rows = np.flatnonzero(last)
        while len(rows := rows[~last[rows - 1]] - 1):
            targets[rows] += HINDSIGHT * targets[rows + 1] + (1 - HINDSIGHT) * estimates[rows + 1]
        return targets

    def _play_round(self) -> None:
        chance = self.chance
        limit = chance.randint(0, 9) if chance.random() < 0.1 else 10
        rules = GinRules(knock_limit=limit, max_turns=60)
        (opponent,) = chance.choices(list(OPPONENTS), list(OPPONENTS.values()))
        self_play = opponent == "expert"
        pupils = [Pupil(self, rules, self_play) for _ in range(1 + self_play)]
        round = GIN.deal(chance.sample(DECK, len(DECK)), 2, chance.randrange(2))
        while (seat := GIN.to_act(round)) is not None:
            if seat < len(pupils):
                action = pupils[seat].act(round)
            else:
                action = GIN.yardsticks[opponent](rules, GIN.position(round), chance)
            round, _ = GIN.play(rules, round, action)
        settlement = GIN.settle(rules, round, "AB")
        for seat, pupil in enumerate(pupils):
            pupil.finish(units_of(rules, settlement, seat))


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--output", type=Path, default=model_path("gin"), help="Where to write.")
def main(seed: int, output: Path) -> None:
    school = School(seed)
    for generation in range(1, GENERATIONS + 1):
        school.run_generation(generation)
        click.echo(f"Generation {generation} of {GENERATIONS}")
    save(school.learners, output)


if __name__ == "__main__":
    main()
