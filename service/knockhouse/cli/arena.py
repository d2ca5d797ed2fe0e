"""`knockhouse arena`."""

import sys
from collections.abc import Sequence
from itertools import islice
from typing import Any

import click

from knockhouse.advice.arena import duplicate_deals, standings
from knockhouse.base.refusals import Refusal, quoted, suggestion
from knockhouse.rules.house_rules import agree
from knockhouse.rules.protocol import AnyVariant, check_player_count
from knockhouse.variants import VARIANTS


@click.command(epilog=f"The variants are {', '.join(VARIANTS)}.")
@click.argument("name", metavar="VARIANT", type=click.Choice(list(VARIANTS)))
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@click.option(
    "--deals",
    default=1000,
    type=click.IntRange(min=2),
    help="How many decks. Each is played once for every seat.",
)
@click.option("--seed", default=0, help="The same seed gives the same result.")
@click.option(
    "--rule",
    "given",
    metavar="NAME=VALUE",
    multiple=True,
    help="A house rule, such as knock_limit=10 or preset=classic. May be repeated.",
)
def arena(name: str, bots: Sequence[str], deals: int, seed: int, given: Sequence[str]) -> None:
    """Play bots against each other, and print their mean payouts.

    Name a bot for each seat: random, casual or expert.

    \b
      knockhouse arena VARIANT expert casual casual
      knockhouse arena VARIANT expert casual --rule max_turns=40
    """
    variant = VARIANTS[name]
    try:
        _check_bots(variant, bots)
        rules = agree(variant.rules_type, variant.presets, dict(map(_rule, given)))
    except Refusal as refusal:
        raise click.UsageError(refusal.detail) from None

    played = islice(duplicate_deals(variant, rules, [variant.bots[b] for b in bots], seed), deals)
    with click.progressbar(played, deals, label="Dealing", file=sys.stderr) as progress:
        results = standings(bots, list(progress))

    click.echo(f"{variant.title}: {deals:,} deals, {deals * len(bots):,} rounds, seed {seed}")
    click.echo(f"{'bot':<8}{'seats':>6}{'payout per round':>18}   95% interval")
    for bot, result in results.items():
        interval = f"{result.mean - result.margin:+.3f} to {result.mean + result.margin:+.3f}"
        click.echo(f"{bot:<8}{bots.count(bot):>6}{result.mean:>+18.3f}   {interval}")


def _check_bots(variant: AnyVariant, bots: Sequence[str]) -> None:
    for bot in bots:
        if bot not in variant.bots:
            detail = f"There is no bot {quoted(bot)}. {suggestion(bot, variant.bots)}"
            raise click.UsageError(detail)
    check_player_count(variant.hand_sizes, len(bots), None)


def _rule(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise click.UsageError(f"Write a rule as NAME=VALUE, not {quoted(text)}.")
    try:
        return name, None if value == "null" else int(value)
    except ValueError:
        return name, value
