"""How long a match lasts, who deals, and who wins. Play and verification both ask here."""

from collections.abc import Sequence
from typing import Literal

from knockhouse.base.values import MAX_ROUNDS, Value

MAX_TARGET = 10**9

WonBy = Literal["highest_balance", "lowest_score", "highest_score"]


class MatchLength(Value, frozen=True):
    """A match ends after `rounds`, or sooner if a seat's deciding total reaches `target`."""

    rounds: int = MAX_ROUNDS
    target: int | None = None


class Standing(Value, frozen=True):
    """Where a match stands during one of its rounds. The totals are by seat."""

    round: int
    rounds: int
    target: int | None
    scores: tuple[int, ...]
    balances: tuple[int, ...]


def deciding_totals(won_by: WonBy, scores: Sequence[int], balances: Sequence[int]) -> Sequence[int]:
    return balances if won_by == "highest_balance" else scores


def is_over(played: int, rounds: int, target: int | None, totals: Sequence[int]) -> bool:
    return played >= rounds or (target is not None and max(totals) >= target)


def leaders(won_by: WonBy, totals: Sequence[int]) -> tuple[int, ...]:
    best = min(totals) if won_by == "lowest_score" else max(totals)
    return tuple(seat for seat, total in enumerate(totals) if total == best)


def dealer_of(round: int, players: int) -> int:
    """The last seat deals round 1, and the deal passes left."""
    return (round - 2) % players
