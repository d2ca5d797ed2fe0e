"""Fields for the things of the card table: cards, hands, names and seats."""

import re
import unicodedata
from typing import Any

import marshmallow as ma

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import MAX_NAME, MAX_SEATS
from knockhouse.cards import notation, spellings
from knockhouse.cards.misspellings import OBJECTS_HINT
from knockhouse.inputs.fields import Field, Integer, List, String, wrong_type

MAX_CARD_TEXT = 32
MAX_HAND_TEXT = 1000
MAX_HAND_CARDS = 104  # Roomy: a hand of the wrong size is for the rules to refuse, by name.

_SPELLINGS = "In any case: `Th`, `10h`, `0H`, `H10`, `10♥`, `10:hearts:` or `ten of hearts`."
_FORMS = 'An array of cards, or one string: "Ah Kd 10♠", "[Ah, Kd, 10s]" or "AhKdTs".'


class _CardText(String):
    """A card that has not been parsed."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if type(value) is dict:
            raise ma.ValidationError(f"Expected a string, but got an object. {OBJECTS_HINT}")
        return super()._deserialize(value)


_CARD_TEXT = _CardText("A card.", 0, MAX_CARD_TEXT)


class CardField(String):
    pattern = spellings.CARD_PATTERN

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(f"{description} {_SPELLINGS}", 0, MAX_CARD_TEXT, **options)
        self.metadata = {**self.metadata, "minLength": 1, "pattern": self.pattern}

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        try:
            return self.parse(_CARD_TEXT.deserialize(value))
        except Refusal as refusal:
            raise ma.ValidationError([refusal]) from None

    def parse(self, text: str) -> str:
        return notation.parse_card(text)


class CardOrJokerField(CardField):
    pattern = spellings.JOKER_CARD_PATTERN

    def parse(self, text: str) -> str:
        return notation.parse_card(text, jokers=True)


class WildField(CardField):
    """A card, or a whole rank."""

    pattern = spellings.WILD_PATTERN

    def parse(self, text: str) -> str:
        return notation.parse_wild(text)


class HandTextField(Field):
    """A hand that has not been parsed: one string, or an array of strings."""

    expected = "a hand, as one string or an array of cards"
    _text = String("", 0, MAX_HAND_TEXT)
    _array = List("", _CARD_TEXT, 0, MAX_HAND_CARDS)
    forms = (_text, _array)  # As they are published.

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(**options)
        self.describe(description)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if type(value) not in (str, list):
            raise wrong_type(self.expected, value)
        return (self._text if type(value) is str else self._array).deserialize(value)


class HandField(HandTextField):
    jokers = False
    forms = (
        String("", 0, MAX_HAND_TEXT, metadata={"pattern": spellings.HAND_PATTERN}),
        List("", CardField("A card."), 0, MAX_HAND_CARDS),
    )

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(f"{description} {_FORMS}", **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[str]:
        cards, faults = notation.read_hand(super()._deserialize(value), jokers=self.jokers)
        if faults:
            raise ma.ValidationError(faults)
        return cards


class JokerHandField(HandField):
    """A hand that may hold jokers."""

    jokers = True
    forms = (
        String("", 0, MAX_HAND_TEXT, metadata={"pattern": spellings.JOKER_HAND_PATTERN}),
        List("", CardOrJokerField("A card, or `Jk` for a joker."), 0, MAX_HAND_CARDS),
    )


class HandsField(List):
    """A list of hands. Usual ones are read in one step, which is about ten times as fast."""

    def load_items(self, values: list[Any]) -> list[Any]:
        return notation.parse_plain(values, MAX_HAND_CARDS) or super().load_items(values)


class NameField(String):
    """Any script. Gaps become single spaces, and other control characters are refused."""

    # Not every engine reads a \u escape, so those characters are in the pattern as themselves.
    _GAP = r"\t-\r \x85\xa0" + "\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
    _CONTROL = r"\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f"
    _PATTERN = f"^[{_GAP}]*[^{_GAP}{_CONTROL}][^{_CONTROL}]*$"

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, 1, MAX_NAME, metadata={"pattern": self._PATTERN}, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if not re.fullmatch(self._PATTERN, super()._deserialize(value)):
            raise ma.ValidationError("A name cannot be blank, or hold control characters.")
        name = re.sub(f"[{self._GAP}]+", " ", value).strip(" ")
        composed = unicodedata.normalize("NFC", name)
        return composed if len(composed) <= MAX_NAME else name


class SeatField(Integer):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, 0, MAX_SEATS - 1, **options)
