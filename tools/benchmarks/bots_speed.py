"""The CPU time of an expert's decision, and of advice: python -m tools.benchmarks.bots_speed"""

from random import Random
from statistics import quantiles
from time import process_time

import click

from knockhouse.advice.arena import decks, play_round
from knockhouse.variants import VARIANTS
from tools.benchmarks.bots_calibration import TABLES

MEDIAN_MS, SLOW_MS = 2, 20


def positions(variant, rules, players: int, count: int):
    """The first positions that come up when experts play each other."""
    met = []

    def expert(rules, position, chance):
        met.append(position)
        return variant.bots["expert"](rules, position, chance)

    shuffled = decks(0)
    while len(met) < count:
        play_round(variant, rules, [expert] * players, next(shuffled), Random(0))
    return met[:count]


def milliseconds(work, *arguments) -> float:
    start = process_time()
    work(*arguments)
    return 1000 * (process_time() - start)


@click.command(help=__doc__)
@click.option("--decisions", default=600, show_default=True, help="At each table.")
def main(decisions: int) -> None:
    click.echo(f"{'ms':28}{'expert p50':>12}{'p99':>7}{'advice p50':>12}{'p99':>7}")
    too_slow = False
    for title, (name, _, rules, players) in TABLES.items():
        variant = VARIANTS[name]
        met = positions(variant, rules, players, decisions)
        expert = quantiles(
            [milliseconds(variant.bots["expert"], rules, p, None) for p in met], n=100
        )
        advice = quantiles([milliseconds(variant.advise, rules, p) for p in met], n=100)
        click.echo(
            f"{title:28}{expert[49]:12.2f}{expert[98]:7.2f}{advice[49]:12.2f}{advice[98]:7.2f}"
        )
        too_slow |= expert[49] > MEDIAN_MS or expert[98] > SLOW_MS
    raise SystemExit(too_slow)


if __name__ == "__main__":
    main()
