"""Who deals, when a match is over, and who has won it. Play and verification both ask here."""

from collections.abc import Sequence

from knockhouse.rules.protocol import DecidedBy


def dealer_of(round: int, players: int) -> int:
    """The last seat deals round 1, and the deal passes left."""
    return (round - 2) % players


def is_over(played: int, rounds: int, target: int | None, totals: Sequence[int]) -> bool:
    return played >= rounds or (target is not None and max(totals) >= target)


def leaders(totals: Sequence[int], decided_by: DecidedBy) -> tuple[int, ...]:
    best = min(totals) if decided_by == "score" else max(totals)
    return tuple(seat for seat, total in enumerate(totals) if total == best)
