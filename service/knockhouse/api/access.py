"""Who may call an operation. Each decorator both enforces and publishes its rule."""

import hmac
from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g, request

from knockhouse.api.blueprint import Blueprint, Decorator, View
from knockhouse.api.services import services
from knockhouse.base.refusals import Refusal
from knockhouse.inputs.schemas import Schema
from knockhouse.tables.credentials import Credential, fingerprint

SCHEMES = {
    "ApiKey": {
        "type": "apiKey",
        "in": "header",
        "name": "X-API-Key",
        "description": "For the calculators and for creating games, if the deployment has keys.",
    },
    "Token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat token (`kh_seat_…`) or a game's host token (`kh_host_…`).",
    },
    "StreamKey": {
        "type": "apiKey",
        "in": "query",
        "name": "key",
        "description": "The read-only key in `you.stream_url`, as EventSource cannot set headers.",
    },
}
_NO_QUERY = Schema()


def caller() -> Credential | None:
    """The credential that this request came with."""
    found: Credential | None = g.caller
    return found


def token_holder() -> Credential:
    """The same, on a route that requires a token."""
    found: Credential = g.caller
    return found


def _access(
    identify: Callable[[], Credential | None], schemes: list[str | None], *refusals: str
) -> Decorator:
    """`schemes` are the ways to be let in. None among them means with no credential."""
    security: list[dict[str, Any]] = [{scheme: []} if scheme else {} for scheme in schemes]
    publish = Blueprint.doc(
        security=security, refusals=dict.fromkeys([*refusals, "invalid_request"])
    )

    def decorator(view: View) -> View:
        reads_query = hasattr(view, "reads_query")

        @wraps(view)
        def wrapper(**arguments: Any) -> Any:
            g.caller = identify()
            # A parameter that would be ignored is refused, once the caller is known.
            if not reads_query and request.query_string:
                Blueprint.ARGUMENTS_PARSER.parse(_NO_QUERY, location="query")
            return view(**arguments)

        published: View = publish(wrapper)
        return published

    return decorator


def _api_key() -> None:
    if keys := services().settings.api_keys:
        if not (given := request.headers.get("X-API-Key")):
            raise Refusal("api_key_required", "This deployment needs an API key in X-API-Key.")
        mark = fingerprint(given)
        if not any(hmac.compare_digest(mark, fingerprint(key)) for key in keys):
            raise Refusal("invalid_api_key", "That is not one of this deployment's API keys.")


def _optional_token() -> Credential | None:
    header = request.environ.get("HTTP_AUTHORIZATION")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("invalid_token", "Send the token as 'Authorization: Bearer TOKEN'.")
    found = Credential.read(token.strip())
    if found.role == "stream":
        raise Refusal("invalid_token", "That is a stream key. It works only in its stream's URL.")
    return found


def _token() -> Credential:
    if found := _optional_token():
        return found
    raise no_token()


def _token_or_stream_key() -> Credential | None:
    found = _optional_token()
    if (key := request.args.get("key")) is None:
        return found
    # URLs get copied and logged, so one must never hold anything that can act.
    if not key.startswith("kh_stream_") or found:
        raise Refusal("invalid_token", "Use the key in you.stream_url, or a token in a header.")
    return Credential.read(key)


def no_token() -> Refusal:
    return Refusal("token_required", "Send a token as 'Authorization: Bearer TOKEN'.")


public = _access(lambda: None, [])
api_key_required = _access(_api_key, [None, "ApiKey"], "api_key_required", "invalid_api_key")
token_required = _access(_token, ["Token"], "token_required", "invalid_token", "forbidden")
token_optional = _access(_optional_token, [None, "Token"], "invalid_token")
stream_key_optional = _access(_token_or_stream_key, [None, "Token", "StreamKey"], "invalid_token")
