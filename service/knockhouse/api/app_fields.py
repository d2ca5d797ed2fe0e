"""The fields with which an app ties a game to its own records. They need a secret key."""

from typing import Any

import marshmallow as ma

from knockhouse.inputs import fields
from knockhouse.inputs.schemas import fault_at

MAX_ID = 128
MAX_NOTES = 20
MAX_NOTE_NAME = 40
MAX_NOTE = 500
# A player's id must be able to travel in the header X-Player-Id.
PLAYER_ID_PATTERN = r"^[^\x00-\x20\x7f]([^\x00-\x1f\x7f]*[^\x00-\x20\x7f])?$"


def reference_field(description: str, **options: Any) -> fields.String:
    return fields.String(description, 1, MAX_ID, **options)


def player_id_field(description: str, **options: Any) -> fields.Patterned:
    complaint = "Expected no control characters, and no space at either end."
    return fields.Patterned(description, 1, MAX_ID, PLAYER_ID_PATTERN, complaint, **options)


class MetadataField(fields.Field):
    _note = fields.String("", 0, MAX_NOTE)

    def __init__(self, description: str) -> None:
        super().__init__()
        self.describe(
            description,
            type="object",
            maxProperties=MAX_NOTES,
            propertyNames={"type": "string", "maxLength": MAX_NOTE_NAME},
            additionalProperties={"type": "string", "maxLength": MAX_NOTE},
        )

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> dict[str, str]:
        if type(value) is not dict:
            raise fields.wrong_type(self.expected, value)
        if len(value) > MAX_NOTES:
            raise ma.ValidationError(f"Expected {MAX_NOTES} keys at most, but got {len(value):,}.")
        for name, note in value.items():
            if len(name) > MAX_NOTE_NAME:
                raise ma.ValidationError(f"Expected keys of {MAX_NOTE_NAME} characters at most.")
            try:
                self._note.deserialize(note)
            except ma.ValidationError as error:
                raise ma.ValidationError([fault_at(name, error.messages[0])]) from None
        return value
