"""Finished matches' records: reading one, and verifying one."""

import json
from importlib.resources import files
from typing import Any

import marshmallow as ma

from knockhouse.api.access import ANY_VIEWER, API_KEY
from knockhouse.api.fields import Field, JsonSchema, QueryNumber, Shape
from knockhouse.api.house import house
from knockhouse.api.routes import Routes, encode
from knockhouse.base.refusals import Refusal
from knockhouse.game.events import MAX_MATCHES
from knockhouse.game.record import Record, read_record
from knockhouse.game.verify import Verdict, verify
from knockhouse.runtime import offload
from knockhouse.tables.credentials import Credential

routes = Routes("records", "Replaying a finished match, and checking its shuffle.")


class RecordQuery(Shape):
    match = QueryNumber("Which match. The default is the latest.", 1, MAX_MATCHES, optional=True)


@routes.operation(
    "GET",
    "/games/<game_id>/record",
    id="getRecord",
    access=ANY_VIEWER,
    query=RecordQuery(),
    reply=Record,
    replies_with="The record.",
    refusals=["match_not_found", "match_not_finished"],
    links={
        "verify": {
            "operationId": "verifyRecord",
            "description": "Replay it.",
            "requestBody": "$response.body",
        }
    },
)
def get_record(game_id: str, caller: Credential | None, match: int | None = None) -> bytes:
    """Read a finished match's record

    It discloses the match's secret and every card, to anyone who has the game's id.
    """
    record = house().tables.record(game_id, caller, match)
    return offload.BULK.run(lambda: encode(record))


class RecordField(Field):
    """The struct that writes a record also reads it, so the two cannot differ."""

    def read(self, value: Any) -> Record:
        try:
            return read_record(value)
        except Refusal as refusal:
            raise ma.ValidationError([refusal]) from None

    def admits(self) -> JsonSchema:
        return {"$ref": "#/components/schemas/Record"}


@routes.operation(
    "POST",
    "/records/verify",
    id="verifyRecord",
    access=API_KEY,
    body=RecordField(),
    pure=True,
    reply=Verdict,
    replies_with="The verdict, whether or not the record is valid.",
    examples={
        "One short round": json.loads((files(__package__) / "example_record.json").read_bytes())
    },
)
def verify_record(body: Record) -> Verdict:
    """Verify a record

    Rebuilds each deck, replays each move, and names the first thing that does not fit. Then
    compare `setup.commitment` and `digest` with those that the game showed. For a record over the
    body limit, use `knockhouse verify FILE`.
    """
    return verify(body)
