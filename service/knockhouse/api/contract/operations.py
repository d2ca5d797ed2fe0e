"""An operation's parameters, body and replies, from its declaration."""

import re
from typing import Any

from knockhouse.api import problems
from knockhouse.api.contract.requests import SCHEMAS, RequestSchemas, fields_of
from knockhouse.api.fields import Field
from knockhouse.api.routes import Operation
from knockhouse.base.values import MAX_SEATS
from knockhouse.tables.credentials import GAME_ID_PATTERN

Json = dict[str, Any]

_PATH_PARAMETERS = {
    "game_id": ("The game's id.", {"type": "string", "pattern": GAME_ID_PATTERN, "maxLength": 20}),
    "seat": ("The seat's number.", {"type": "integer", "minimum": 0, "maximum": MAX_SEATS - 1}),
}
_OF_ANY_REQUEST = ("malformed_request", "internal_error")
_OF_A_BODY = ("malformed_json", "body_timeout", "body_too_large", "invalid_request")
_OF_A_GAME = ("game_not_found", "game_damaged", "store_unavailable", "newer_format", "game_busy")
_RETRY_AFTER = {"Retry-After": ("The seconds to wait before trying again.", "integer")}
_PROBLEM_HEADERS = {
    401: {"WWW-Authenticate": ("The kind of credential that is wanted.", "string")},
    429: _RETRY_AFTER,
    503: _RETRY_AFTER,
}


def parameter(name: str) -> Json:
    description, schema = _PATH_PARAMETERS[name]
    return {
        "name": name,
        "in": "path",
        "required": True,
        "description": description,
        "schema": schema,
    }


def describe(operation: Operation, path: str, requests: RequestSchemas) -> Json:
    described: Json = {"security": operation.access.security}
    query = fields_of(operation.query) if operation.query else {}
    places = [(name, "query", field) for name, field in query.items()]
    places += [(name, "header", field) for name, field in operation.headers.values()]
    if places:
        described["parameters"] = [
            {
                "name": name,
                "in": place,
                "description": field.description,
                "schema": requests.of(field),
            }
            for name, place, field in places
        ]
    if body := operation.body:
        schema = (
            requests.of(body) if isinstance(body, Field) else {"$ref": requests.reference(body)}
        )
        examples = {
            re.sub(r"\W+", "_", title.lower()): {"summary": title, "value": value}
            for title, value in operation.examples.items()
        }
        content = {"application/json": {"schema": schema, "examples": examples}}
        described["requestBody"] = {"required": True, "content": content}
    described["responses"] = {
        str(operation.status): _success(operation),
        **_refusals(operation, path),
    }
    return described


def _success(operation: Operation) -> Json:
    reply: Json = {"description": operation.replies_with}
    if operation.reply:
        media_type = operation.media_type.partition(";")[0]
        reply["content"] = {media_type: {"schema": _sent(operation.reply, media_type)}}
    if operation.reply_headers:
        reply["headers"] = _headers({n: (d, "string") for n, d in operation.reply_headers.items()})
    if operation.links:
        reply["links"] = operation.links
    return reply


def _sent(reply: type, media_type: str) -> Json:
    if reply is str:
        return {"type": "string"}
    if media_type == "text/event-stream":
        # OpenAPI 3.1 has no way to describe a stream's items. Client generators take the schema
        # to be the whole body's, and test tools take it to be each message's.
        whole = {"description": "The whole stream.", "type": "string"}
        return {"anyOf": [whole, {"$ref": SCHEMAS + "StreamMessage"}]}
    return {"$ref": SCHEMAS + reply.__name__}


def _refusals(operation: Operation, path: str) -> Json:
    codes = {*operation.refusals, *operation.access.refusals, *_OF_ANY_REQUEST}
    if operation.body:
        codes |= {*_OF_A_BODY, "unsupported_media_type"}
    if operation.strict_query:
        codes.add("invalid_request")
    if "key" in operation.headers:
        codes |= {*_OF_A_BODY, "idempotency_key_reused"}
    if "{game_id}" in path:
        codes |= {*_OF_A_GAME, "route_not_found"}

    by_status: dict[int, list[str]] = {}
    for code in sorted(codes, key=list(problems.CODES).index):
        by_status.setdefault(problems.CODES[code][0], []).append(code)
    return {str(status): _refusal(status, listed) for status, listed in sorted(by_status.items())}


def _refusal(status: int, codes: list[str]) -> Json:
    reply: Json = {
        "description": "\n".join(f"- `{code}`: {problems.CODES[code][1]}." for code in codes),
        "x-problem-codes": codes,
        "content": {problems.MEDIA_TYPE: {"schema": {"$ref": SCHEMAS + "Problem"}}},
    }
    if status in _PROBLEM_HEADERS:
        reply["headers"] = _headers(_PROBLEM_HEADERS[status])
    return reply


def _headers(headers: dict[str, tuple[str, str]]) -> Json:
    return {
        name: {"description": description, "required": True, "schema": {"type": kind}}
        for name, (description, kind) in headers.items()
    }
