"""Checking a caller's arguments, with the API's own fields wherever it has one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import marshmallow as ma

from knockhouse.base.refusals import Refusal, quoted, suggestion
from knockhouse.inputs.schemas import faults
from knockhouse.inputs.table_fields import NameField
from knockhouse.rules.house_rules import agree
from knockhouse.rules.protocol import AnyVariant
from knockhouse.rules.settlement import seat_names
from knockhouse.variants import VARIANTS

Hand = str | Iterable[str]
HouseRules = Mapping[str, Any] | None

_NAME = NameField("A player's name.")


@contextmanager
def refusing(pointer: str = "") -> Iterator[None]:
    """Raise the first fault that a field or a schema finds as a Refusal."""
    try:
        yield
    except ma.ValidationError as error:
        raise next(faults(error.messages, pointer)) from None


def variant_named(name: str) -> AnyVariant:
    if name not in VARIANTS:
        detail = f"There is no variant {quoted(name)}. {suggestion(name, VARIANTS)}"
        raise Refusal("invalid_request", detail)
    return VARIANTS[name]


def agreed(name: str, rules: HouseRules) -> Any:
    variant = variant_named(name)
    return agree(variant.rules_type, variant.presets, rules or {})


def read_name(name: str | None, pointer: str) -> str:
    """A name as the API would store it. An empty one is left for its default."""
    with refusing(pointer):
        return _NAME.deserialize(name) if name else ""


def read_names(names: Sequence[str] | None, players: int) -> list[str]:
    if names is None:
        return seat_names([None] * players)
    if len(names) != players:
        detail = f"There are {len(names)} names for {players} players."
        raise Refusal("wrong_player_count", detail, "/names")
    return seat_names([read_name(name, f"/names/{seat}") for seat, name in enumerate(names)])


def check_whole(name: str, value: int, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        detail = f"Expected {name} to be a whole number from {least} to {most:,}."
        raise Refusal("invalid_request", detail)
