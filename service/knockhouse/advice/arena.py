"""Measuring bots against each other on duplicate deals.

Every deck is played once for each rotation of the seats, so each bot gets every hand and most of
the luck cancels out. Rotations of one deck are not independent, so intervals count decks.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random
from statistics import fmean, stdev
from typing import Any

from knockhouse.base.values import Value
from knockhouse.cards.deck import DECK, Card
from knockhouse.rules.actions import Action
from knockhouse.rules.protocol import AnyVariant, check_player_count
from knockhouse.rules.settlement import Settlement, seat_names

Bot = Callable[[Any, Any, Random], Action]

_NORMAL_95 = 1.959964


class Standing(Value, frozen=True):
    mean: float  # The payout for one seat in one round.
    margin: float  # The 95% interval is this far either side of the mean.


def play_round(
    variant: AnyVariant, rules: Any, bots: Sequence[Bot], deck: Sequence[Card], chance: Random
) -> Settlement:
    """Play and settle one round, with a bot in each seat."""
    round = variant.deal(deck, len(bots), len(bots) - 1)
    while (seat := variant.to_act(round)) is not None:
        round, _ = variant.play(rules, round, bots[seat](rules, variant.position(round), chance))
    return variant.settle(rules, round, seat_names([None] * len(bots)))


def decks(seed: int) -> Iterator[list[Card]]:
    """The same for a seed, whoever plays them."""
    shuffler = Random(f"decks:{seed}")
    return (shuffler.sample(DECK, len(DECK)) for _ in count())


def duplicate_deals(
    variant: AnyVariant, rules: Any, bots: Sequence[Bot], seed: int
) -> Iterator[list[float]]:
    """For one deck after another, without end: each bot's mean net over the rotations."""
    players, chance = len(bots), Random(f"bots:{seed}")
    check_player_count(variant.hand_sizes, players, None)
    for deck in decks(seed):
        totals = [0] * players
        for shift in range(players):
            seated = [*bots[shift:], *bots[:shift]]
            for seat, result in enumerate(play_round(variant, rules, seated, deck, chance).players):
                totals[(seat + shift) % players] += result.net
        yield [total / players for total in totals]


def standings(names: Sequence[str], deals: Sequence[Sequence[float]]) -> dict[str, Standing]:
    """By name, from two deals or more. Bots that share a name are averaged."""
    return {
        name: standing([fmean(nets[i] for i, n in enumerate(names) if n == name) for nets in deals])
        for name in dict.fromkeys(names)
    }


def standing(nets: Sequence[float]) -> Standing:
    return Standing(fmean(nets), _student_95(len(nets) - 1) * stdev(nets) / len(nets) ** 0.5)


def _student_95(freedom: int) -> float:
    """Student's t. The series is within 1% of it from three degrees of freedom on."""
    if freedom < 3:
        return (12.706, 4.303)[freedom - 1]
    return _NORMAL_95 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
