"""Request fields for the things of the card table: cards, hands, names, seats and house rules."""

import re
import unicodedata
from functools import cache
from typing import Any

import marshmallow as ma

from knockhouse.api.fields import (
    Choice,
    Field,
    JsonSchema,
    Many,
    Nested,
    Shape,
    Text,
    Whole,
    fault,
    wrong_type,
)
from knockhouse.base.refusals import Refusal
from knockhouse.base.values import MAX_NAME, MAX_SEATS
from knockhouse.cards import notation
from knockhouse.rules import house_rules
from knockhouse.variants import VARIANTS

MAX_CARD_TEXT = 32
MAX_HAND_TEXT = 1000
MAX_HAND_CARDS = 104  # Roomy: a hand of the wrong size is for the rules to refuse, by name.

_SPELLINGS = "In any case: `Th`, `10h`, `0H`, suit first (`HT`, `H10`) or with a symbol (`10♥`)."


def _refused(*refusals: Refusal) -> ma.ValidationError:
    return ma.ValidationError(list(refusals))


class CardField(Text):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(f"{description} {_SPELLINGS}", 0, MAX_CARD_TEXT, **options)

    def read(self, value: Any) -> str:
        try:
            return notation.parse_card(super().read(value))
        except Refusal as refusal:
            raise _refused(refusal) from None

    def admits(self) -> JsonSchema:
        return super().admits() | {"minLength": 2, "pattern": notation.CARD_PATTERN}


class HandText(Field):
    """A hand that has not been parsed: one string, or an array of strings."""

    _text = Text("", 0, MAX_HAND_TEXT)
    _array = Many("", Text("A card.", 0, MAX_CARD_TEXT), 0, MAX_HAND_CARDS)

    def read(self, value: Any) -> Any:
        if type(value) is str:
            return self._text.read(value)
        if type(value) is list:
            return self._array.read(value)
        raise wrong_type("a hand, as one string or an array of cards", value)

    def admits(self) -> JsonSchema:
        return {"oneOf": [self._text.admits(), self._array.admits()]}


class HandField(HandText):
    def __init__(self, description: str, **options: Any) -> None:
        how = 'An array of cards, or one string: "Ah Kd 10♠", "Ah, Kd; 10s" or "AhKdTs".'
        super().__init__(f"{description} {how}", **options)

    def read(self, value: Any) -> list[str]:
        cards, faults = notation.read_hand(super().read(value))
        if faults:
            raise _refused(*faults)
        return cards

    def read_all(self, values: list[Any]) -> list[Any]:
        return notation.parse_plain(values, MAX_HAND_CARDS) or super().read_all(values)

    def admits(self) -> JsonSchema:
        text = self._text.admits() | {"pattern": notation.HAND_PATTERN}
        return {"oneOf": [text, Many("", CardField("A card."), 0, MAX_HAND_CARDS).admits()]}


class NameField(Text):
    """Any script. Gaps become single spaces, and other control characters are refused."""

    _GAP = r"\t-\r \u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
    _CONTROL = r"\u0000-\u0008\u000e-\u001f\u007f-\u0084\u0086-\u009f"
    _PATTERN = f"^[{_GAP}]*[^{_GAP}{_CONTROL}][^{_CONTROL}]*$"

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, 1, MAX_NAME, **options)

    def read(self, value: Any) -> str:
        if not re.fullmatch(self._PATTERN, super().read(value)):
            raise fault("A name cannot be blank, or hold control characters.")
        name = re.sub(f"[{self._GAP}]+", " ", value).strip(" ")
        composed = unicodedata.normalize("NFC", name)
        return composed if len(composed) <= MAX_NAME else name

    def admits(self) -> JsonSchema:
        return super().admits() | {"pattern": self._PATTERN}


def seat_field(description: str, **options: Any) -> Whole:
    return Whole(description, 0, MAX_SEATS - 1, **options)


def rules_field(variant: str) -> Nested:
    """House rules as given. `agreed` fills in the rest."""
    description = "House rules. Those not given take the preset's value, or else the default."
    return Nested(description, _rules_shape(variant), optional=True)


def agreed(variant: str, body: dict[str, Any]) -> Any:
    rulebook = VARIANTS[variant]
    return house_rules.agree(rulebook.rules_type, rulebook.presets, body.get("rules", {}))


@cache
def _rules_shape(name: str) -> Shape:
    variant = VARIANTS[name]
    fields: dict[str, Any] = {
        "preset": Choice("A set of rules to start from.", variant.presets, optional=True)
    }
    for rule, about in house_rules.describe(variant.rules_type).items():
        default = "null" if about["default"] is None else about["default"]
        description = f"{about['description']} The default is `{default}`."
        options = {"optional": True, "null": about["nullable"]}
        if about["choices"]:
            fields[rule] = Choice(description, about["choices"], **options)
        else:
            fields[rule] = Whole(description, about["minimum"], about["maximum"], **options)
    title = variant.rules_type.__name__.replace("Rules", "HouseRules")
    shape: Shape = type(title, (Shape,), {"__doc__": f"{variant.title}'s house rules.", **fields})()
    return shape
