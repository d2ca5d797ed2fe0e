"""Declaring an operation once, so that what is enforced and what is published cannot differ."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, TypeVar

import flask_smorest
import msgspec
from flask import Response, request

from knockhouse.api import body as bodies
from knockhouse.api.access import Access
from knockhouse.api.fields import Field, JsonSchema, Shape, Text, Union, check, fault
from knockhouse.api.house import house
from knockhouse.api.lean import LeanReply
from knockhouse.api.problems import InputError, InvalidInput
from knockhouse.base import json_input
from knockhouse.base.refusals import Refusal
from knockhouse.runtime import offload
from knockhouse.store.games import NoSuchGame
from knockhouse.tables.credentials import GAME_ID_PATTERN

View = TypeVar("View", bound=Callable[..., Any])
encode = msgspec.json.Encoder().encode
_NO_QUERY = Shape()
_is_game_id = re.compile(GAME_ID_PATTERN).fullmatch


class IdempotencyKey(Text):
    PATTERN = "^[!-~]([ -~]*[!-~])?$"

    def read(self, value: Any) -> str:
        if not re.fullmatch(self.PATTERN, super().read(value)):
            raise fault("Use visible ASCII characters only. A random UUID will do.")
        return str(value)

    def admits(self) -> JsonSchema:
        return super().admits() | {"pattern": self.PATTERN}


@dataclass(frozen=True, kw_only=True)
class Operation:
    """The view's docstring gives the summary and the description."""

    id: str
    access: Access
    reply: type | None  # The struct that the view returns.
    replies_with: str  # The reply, in words.
    status: int = 200
    media_type: str = "application/json"
    reply_headers: Mapping[str, str] = field(default_factory=dict)  # Names and descriptions.
    body: Shape | Union | Field | None = None
    query: Shape | None = None
    strict_query: bool = True  # Refuse a parameter that is not declared, rather than ignore it.
    # By argument: the header's name and field. The view gets None for one that was not sent.
    headers: Mapping[str, tuple[str, Field]] = field(default_factory=dict)
    refusals: Sequence[str] = ()  # Codes other than those that follow from the rest.
    examples: Mapping[str, Any] = field(default_factory=dict)  # Bodies, by a few words.
    links: Mapping[str, Any] = field(default_factory=dict)
    # A larger body is parsed on a thread. So is the rest of the work, if it is `pure`.
    inline_bytes: int = 32 * 1024
    pure: bool = False


class Routes(flask_smorest.Blueprint):  # type: ignore[misc]
    def __init__(self, name: str, description: str, prefix: str = "/v1") -> None:
        super().__init__(name, __name__, url_prefix=prefix, description=description)
        self.operations: dict[str, Operation] = {}

    def operation(self, method: str, rule: str, **declared: Any) -> Callable[[View], View]:
        """Route to a view, which is called with the checked parts of the request by name."""
        operation = Operation(**declared)

        def register(view: View) -> View:
            @wraps(view)
            def handle(**path: Any) -> Response:
                return _handle(operation, view, path)

            self.operations[operation.id] = operation
            documented = self.doc(operationId=operation.id)(handle)
            # smorest only needs the attribute, and its wrapper would cost every request a call.
            vars(handle).update(_apidoc=documented._apidoc)
            self.add_url_rule(rule, view_func=handle, methods=[method])
            return view

        return register


def _handle(operation: Operation, view: Callable[..., Any], arguments: dict[str, Any]) -> Response:
    environ, settings = request.environ, house().settings
    arguments |= operation.access.check(environ, settings)
    if operation.query:
        arguments |= check(operation.query, _query(operation.access), "query")
    elif environ.get("QUERY_STRING") and operation.strict_query:
        check(_NO_QUERY, _query(operation.access), "query")
    for argument, (name, header) in operation.headers.items():
        arguments[argument] = _header(environ, name, header)
    if "game_id" in arguments and not _is_game_id(arguments["game_id"]):
        raise NoSuchGame
    if not operation.body:
        if environ["REQUEST_METHOD"] == "POST" and bodies.has_body(environ):
            _check_empty(bodies.read(environ, settings.body_timeout_seconds))
        return _respond(operation, view(**arguments))

    charset = bodies.charset_of(environ)
    data = bodies.read(environ, settings.body_timeout_seconds)
    run = offload.BULK.run if len(data) > operation.inline_bytes else _now
    parse = partial(_parse, operation.body, data, charset)
    if operation.pure:
        return _respond(operation, run(lambda: encode(view(body=parse(), **arguments))))
    return _respond(operation, view(body=run(parse), **arguments))


def _now(work: Callable[[], Any]) -> Any:
    return work()


def _parse(shape: Shape | Union | Field, data: bytes, charset: str | None) -> Any:
    return check(shape, json_input.decode(data, charset), "body")


def _query(access: Access) -> dict[str, Any]:
    given = request.args.lists()
    return {n: v[0] if len(v) == 1 else v for n, v in given if n != access.query_parameter}


def _header(environ: bodies.Environ, name: str, header: Field) -> Any:
    value = environ.get("HTTP_" + name.upper().replace("-", "_"))
    if value is None:
        return None
    try:
        return check(header, value, "header")
    except InvalidInput as invalid:
        raise InvalidInput([InputError(f"/{name}", invalid.errors[0].detail, "header")]) from None


def _check_empty(data: bytes) -> None:
    # Many clients send {} or null with every POST. Anything more was meant to have an effect.
    if data.strip() and (len(data) > 64 or json_input.decode(data)):
        raise Refusal("invalid_request", "This operation takes no body.", "")


def _respond(operation: Operation, result: Any) -> Response:
    if isinstance(result, Response):
        return result
    data = result if isinstance(result, bytes) else encode(result)
    return LeanReply(data, operation.status, content_type=operation.media_type)
