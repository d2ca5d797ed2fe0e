"""marshmallow fields that admit exactly what their JSON Schema does.

The stock ones take "1" for 1 and "yes" for true, and check a list's length only after its items.
Each field here carries the schema that it enforces, and the contract publishes that.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, ClassVar

import marshmallow as ma

from knockhouse.api.problems import MAX_ERRORS, InputError, InvalidInput, Location
from knockhouse.base.refusals import Refusal, quoted, suggestion

JsonSchema = dict[str, Any]
_KINDS = {str: "a string", list: "an array", dict: "an object", bool: "true or false"}


def fault(detail: str) -> ma.ValidationError:
    return ma.ValidationError(detail)


def wrong_type(wanted: str, value: Any) -> ma.ValidationError:
    got = "null" if value is None else _KINDS.get(type(value), "a number")
    return fault(f"Expected {wanted}, but got {got}.")


class Field(ma.fields.Field[Any]):
    """Required unless it has a `default`. A default of None also admits null."""

    default_error_messages: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "required": "This field is required.",
        "null": "This field cannot be null.",
    }

    def __init__(
        self,
        description: str = "",
        *,
        default: Any = ma.missing,
        optional: bool = False,
        null: bool = False,
    ) -> None:
        super().__init__(
            required=default is ma.missing and not optional,
            load_default=default,
            allow_none=null or default is None,
        )
        self.description = description

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        return self.read(value)

    def read(self, value: Any) -> Any:
        raise NotImplementedError

    def read_all(self, values: list[Any]) -> list[Any]:
        return list(map(self.read, values))

    def admits(self) -> JsonSchema:
        """The field's JSON Schema. A `$ref` may hold a Shape or a Union, to be named later."""
        raise NotImplementedError


class Whole(Field):
    def __init__(self, description: str, least: int, most: int, **options: Any) -> None:
        super().__init__(description, **options)
        self.least, self.most = least, most

    def read(self, value: Any) -> int:
        if type(value) is float:
            raise fault(f"Expected a whole number, but got {value}.")
        if type(value) is not int:
            raise wrong_type("a whole number", value)
        self.check_range(value)
        return value

    def check_range(self, value: float) -> None:
        if not self.least <= value <= self.most:
            raise fault(f"Expected a number from {self.least:,} to {self.most:,}.")

    def admits(self) -> JsonSchema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


class QueryNumber(Whole):
    """A number in a query string, where everything is text."""

    def __init__(self, *args: Any, fractions: bool = False, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fractions = fractions

    def read(self, value: Any) -> Any:
        if isinstance(value, list):
            raise fault("Give this parameter once.")
        if not re.fullmatch(r"-?[0-9]{1,30}(\.[0-9]{1,30})?([eE][-+]?[0-9]{1,3})?", value):
            raise fault(f"Expected a number, but got {quoted(value)}.")
        number = float(value)
        self.check_range(number)
        return (
            number if self.fractions else super().read(int(number) if number % 1 == 0 else number)
        )

    def admits(self) -> JsonSchema:
        return super().admits() | ({"type": "number"} if self.fractions else {})


class Flag(Field):
    def __init__(self, description: str, *, only: bool | None = None, **options: Any) -> None:
        super().__init__(description, **options)
        self.only = only

    def read(self, value: Any) -> bool:
        if type(value) is not bool:
            raise wrong_type("true or false", value)
        if self.only not in (None, value):
            raise fault(f"Expected {str(self.only).lower()}.")
        return value

    def admits(self) -> JsonSchema:
        return {"type": "boolean"} | ({} if self.only is None else {"const": self.only})


class Text(Field):
    def __init__(self, description: str, least: int, most: int, **options: Any) -> None:
        super().__init__(description, **options)
        self.least, self.most = least, most

    def read(self, value: Any) -> str:
        if type(value) is not str:
            raise wrong_type("a string", value)
        if not self.least <= len(value) <= self.most:
            raise fault(f"Expected {self.least} to {self.most} characters, but got {len(value)}.")
        return value

    def admits(self) -> JsonSchema:
        return {"type": "string", "minLength": self.least, "maxLength": self.most}


class Choice(Field):
    """Generated clients name the list after its `title`, if it has one."""

    def __init__(
        self, description: str, choices: Collection[str], title: str = "", **options: Any
    ) -> None:
        super().__init__(description, **options)
        self.choices, self.title = list(choices), title

    def read(self, value: Any) -> str:
        if type(value) is not str:
            raise wrong_type("a string", value)
        if value not in self.choices:
            raise fault(f"{quoted(value)} is not known here. {suggestion(value, self.choices)}")
        return value

    def admits(self) -> JsonSchema:
        titled = {"title": self.title} if self.title else {}
        return titled | {"type": "string", "enum": self.choices}


class Many(Field):
    def __init__(
        self, description: str, item: Field, least: int, most: int, **options: Any
    ) -> None:
        super().__init__(description, **options)
        self.item, self.least, self.most = item, least, most

    def read(self, value: Any) -> list[Any]:
        if type(value) is not list:
            raise wrong_type("an array", value)
        if not self.least <= len(value) <= self.most:
            raise fault(f"Expected {self.least} to {self.most:,} items, but got {len(value):,}.")
        try:
            return self.item.read_all(value)
        except ma.ValidationError:
            raise ma.ValidationError(dict(islice(self._faults(value), MAX_ERRORS))) from None

    def _faults(self, items: list[Any]) -> Iterator[tuple[str, Any]]:
        for index, item in enumerate(items):
            try:
                self.item.read(item)
            except ma.ValidationError as error:
                yield str(index), error.messages

    def admits(self) -> JsonSchema:
        items = self.item.admits() | ({"description": d} if (d := self.item.description) else {})
        return {"type": "array", "items": items, "minItems": self.least, "maxItems": self.most}


class Shape(ma.Schema):
    """A JSON object with known fields. Its name and docstring are published."""

    def read(self, value: Any, siblings: Collection[str] = ()) -> dict[str, Any]:
        """`siblings` are the fields of the other shapes that the value could have had."""
        if type(value) is not dict:
            raise wrong_type("an object", value)
        # Checked here to offer the nearest name, and since marshmallow is quadratic in strangers.
        if not value.keys() <= self.load_fields.keys():
            strangers = (name for name in value if name not in self.load_fields)
            raise ma.ValidationError(
                {name: [self._unknown(name, siblings)] for name in islice(strangers, MAX_ERRORS)}
            )
        loaded: dict[str, Any] = self.load(value)
        return loaded

    def _unknown(self, name: str, siblings: Collection[str]) -> str:
        if name in siblings:
            return f"{quoted(name)} does not go with the rest. {suggestion(name, self.load_fields)}"
        known = dict.fromkeys([*self.load_fields, *siblings])
        return f"Unknown field {quoted(name)}. {suggestion(name, known)}"


class Union:
    """One of several shapes, told apart by the value of one field."""

    def __init__(self, name: str, description: str, tag: str, shapes: Mapping[str, Shape]) -> None:
        self.name, self.description, self.shapes = name, description, shapes
        self.tag: str | None = tag
        self._tags = Choice("", shapes)
        self._siblings: Collection[str] = ()

    def read(self, value: Any) -> dict[str, Any]:
        if type(value) is not dict:
            raise wrong_type("an object", value)
        return self.shapes[self.choose(value)].read(value, self._siblings)

    def choose(self, value: dict[str, Any]) -> str:
        if self.tag not in value:
            raise self._untagged(value)
        try:
            return self._tags.read(value[self.tag])
        except ma.ValidationError as error:
            raise ma.ValidationError({self.tag: error.messages}) from None

    def _untagged(self, value: dict[str, Any]) -> ma.ValidationError:
        faults = {
            name: [f"Unknown field {quoted(name)}. Did you mean {self.tag!r}?"]
            for name in islice(value, MAX_ERRORS)
            if get_close_matches(name[:64].lower(), [self.tag or ""], cutoff=0.7)
        }
        missing = [f"This field is required. {suggestion('', self.shapes)}"]
        return ma.ValidationError({**faults, self.tag: missing})


class Either(Union):
    """One of two shapes: `marked` if the field `mark` is there and not false, else `plain`."""

    def __init__(self, name: str, description: str, plain: Shape, mark: str, marked: Shape) -> None:
        super().__init__(name, description, mark, {"plain": plain, "marked": marked})
        self.tag, self._mark = None, mark
        self._siblings = dict.fromkeys([*plain.load_fields, *marked.load_fields])

    def choose(self, value: dict[str, Any]) -> str:
        return "plain" if value.get(self._mark, False) is False else "marked"


class Nested(Field):
    def __init__(self, description: str, shape: Shape | Union, **options: Any) -> None:
        super().__init__(description, **options)
        self.shape = shape

    def read(self, value: Any) -> dict[str, Any]:
        return self.shape.read(value)

    def admits(self) -> JsonSchema:
        return {"$ref": self.shape}


def check(shape: Shape | Union | Field, value: Any, location: Location) -> Any:
    """The value as the shape reads it, or a refusal that points at each fault."""
    try:
        return shape.read(value)
    except ma.ValidationError as error:
        faults = list(islice(_flatten(error.messages, ""), MAX_ERRORS))
    errors = [InputError(fault.pointer or "", fault.detail, location) for fault in faults]
    raise InvalidInput(errors, faults[0].code)


def _flatten(messages: Any, pointer: str) -> Iterator[Refusal]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            step = name[:100].replace("~", "~0").replace("/", "~1")
            yield from _flatten(inner, f"{pointer}/{step}")
        return
    for message in messages:
        refusal = message if isinstance(message, Refusal) else Refusal("invalid_request", message)
        yield refusal.within(pointer)
