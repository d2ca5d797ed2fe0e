"""What every published type is made from: one definition serves as value, JSON and schema."""

from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

MAX_SEATS = 6
MAX_NAME = 64
MAX_ROUNDS = 100

T = TypeVar("T")


class Value(Struct, frozen=True, gc=False):
    """An immutable value. It cannot hold a cycle, so the garbage collector may skip it."""


def doc(description: str, **limits: Any) -> Meta:
    """A field's description and limits, as the contract shows them."""
    return Meta(description=description, **limits)


def at_seat(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    """`items`, with one seat's replaced."""
    return (*items[:seat], item, *items[seat + 1 :])


def time_of(milliseconds: int | None) -> datetime | None:
    """Times are kept as milliseconds since 1970."""
    return None if milliseconds is None else datetime.fromtimestamp(milliseconds / 1000, UTC)


Time = Annotated[datetime, Meta(tz=True)]
SeatNumber = Annotated[int, Meta(ge=0, le=MAX_SEATS - 1)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Count = Annotated[int, Meta(ge=0)]
RoundNumber = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
