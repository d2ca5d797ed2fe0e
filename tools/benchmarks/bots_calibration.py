"""Do knocks win as often as predicted? python -m tools.benchmarks.bots_calibration

Experts play each other. Every knock's predicted chance is put in a tenth of the range, and each
tenth with enough cases is compared with how often its knocks won alone.
"""

from collections import defaultdict
from itertools import islice
from random import Random
from statistics import fmean

import click

from knockhouse.advice.arena import decks, play_round
from knockhouse.variants import VARIANTS
from knockhouse.variants.gin import evaluation as gin
from knockhouse.variants.gin.rules import GinRules
from knockhouse.variants.poker import evaluation as poker
from knockhouse.variants.poker.rules import PokerRules
from knockhouse.variants.rummy import evaluation as rummy
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.whiskey import evaluation as whiskey
from knockhouse.variants.whiskey.rules import WhiskeyRules

ENOUGH = 400  # With fewer, luck alone could miss by the tolerance more than one time in twenty.
TOLERANCE = 0.05
TABLES = {
    "poker, 2 players": ("knock_poker", poker.evaluate, PokerRules(), 2),
    "poker, 3 players": ("knock_poker", poker.evaluate, PokerRules(), 3),
    "poker, 5 players": ("knock_poker", poker.evaluate, PokerRules(), 5),
    "rummy, 2 players, limit 10": ("knock_rummy", rummy.evaluate, RummyRules(knock_limit=10), 2),
    "rummy, 4 players, limit 10": ("knock_rummy", rummy.evaluate, RummyRules(knock_limit=10), 4),
    "rummy, 2 players, no limit": ("knock_rummy", rummy.evaluate, RummyRules(), 2),
    "rummy, 4 players, no limit": ("knock_rummy", rummy.evaluate, RummyRules(), 4),
    "whiskey, 3 players": ("whiskey_poker", whiskey.evaluate, WhiskeyRules(), 3),
    "whiskey, 5 players": ("whiskey_poker", whiskey.evaluate, WhiskeyRules(), 5),
    "gin": ("gin_rummy", gin.evaluate, GinRules(), 2),
}


def knocks(variant, evaluate, rules, players: int, rounds: int, seed: int):
    """Each knock's predicted chance, and whether it won."""
    predictions = []

    def expert(rules, position, chance):
        best = evaluate(rules, position)[0]
        if best.action.type == "knock":
            predictions.append(best.win)
        return best.action

    for deck in islice(decks(seed), rounds):
        outcome = play_round(VARIANTS[variant], rules, [expert] * players, deck, Random(0)).outcome
        if predictions:
            yield predictions.pop(), outcome == "knocker_won"


@click.command(help=__doc__)
@click.option("--rounds", default=5000, show_default=True, help="At each table.")
@click.option("--seed", default=0, show_default=True)
@click.option("--only", default="", help="Just the tables whose titles start with this.")
def main(rounds: int, seed: int, only: str) -> None:
    worst = 0.0
    for title, table in TABLES.items():
        if not title.startswith(only):
            continue
        tenths = defaultdict(list)
        for predicted, won in knocks(*table, rounds, seed):
            tenths[min(int(predicted * 10), 9)].append((predicted, won))
        click.echo(f"{title}\n  tenth    knocks  predicted  observed")
        for tenth, cases in sorted(tenths.items()):
            predicted, observed = map(fmean, zip(*cases, strict=True))
            counts = len(cases) >= ENOUGH
            worst = max(worst, abs(predicted - observed) * counts)
            row = f"{tenth / 10:.1f}-{(tenth + 1) / 10:.1f}{len(cases):8}{predicted:11.1%}"
            click.echo(f"  {row}{observed:10.1%}{'' if counts else '  (too few)'}")
    click.echo(f"The widest gap in a tenth with {ENOUGH} knocks or more: {100 * worst:.1f} points")
    raise SystemExit(worst > TOLERANCE)


if __name__ == "__main__":
    main()
