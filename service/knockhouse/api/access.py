"""Who may call an operation. Each kind of access both enforces and documents its rule."""

import hmac
from collections.abc import Callable
from typing import Any, NamedTuple

from flask import request

from knockhouse.api.body import Environ
from knockhouse.base.refusals import Refusal
from knockhouse.runtime.settings import Settings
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


class Access(NamedTuple):
    check: Callable[[Environ, Settings], dict[str, Any]]  # Returns arguments for the route.
    security: list[dict[str, list[str]]]
    refusals: tuple[str, ...]
    query_parameter: str | None = None


def _api_key(environ: Environ, settings: Settings) -> dict[str, Any]:
    if settings.api_keys:
        if not (given := environ.get("HTTP_X_API_KEY")):
            raise Refusal("api_key_required", "This deployment needs an API key in X-API-Key.")
        mark = fingerprint(given)
        if not any(hmac.compare_digest(mark, fingerprint(key)) for key in settings.api_keys):
            raise Refusal("invalid_api_key", "That is not one of this deployment's API keys.")
    return {}


def _optional_token(environ: Environ, settings: Settings) -> dict[str, Any]:
    header = environ.get("HTTP_AUTHORIZATION")
    if header is None:
        return {"caller": None}
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("invalid_token", "Send the token as 'Authorization: Bearer TOKEN'.")
    caller = Credential.read(token.strip())
    if caller.role == "stream":
        raise Refusal("invalid_token", "That is a stream key. It works only in its stream's URL.")
    return {"caller": caller}


def _token(environ: Environ, settings: Settings) -> dict[str, Any]:
    if "HTTP_AUTHORIZATION" not in environ:
        raise token_required()
    return _optional_token(environ, settings)


def _token_or_stream_key(environ: Environ, settings: Settings) -> dict[str, Any]:
    found = _optional_token(environ, settings)
    if (key := request.args.get("key")) is None:
        return found
    # URLs get copied and logged, so one must never hold anything that can act.
    if not key.startswith("kh_stream_") or found["caller"]:
        raise Refusal("invalid_token", "Use the key in you.stream_url, or a token in a header.")
    return {"caller": Credential.read(key)}


def token_required() -> Refusal:
    return Refusal("token_required", "Send a token as 'Authorization: Bearer TOKEN'.")


OPEN = Access(lambda environ, settings: {}, [], ())
API_KEY = Access(_api_key, [{}, {"ApiKey": []}], ("api_key_required", "invalid_api_key"))
TOKEN = Access(_token, [{"Token": []}], ("token_required", "invalid_token", "forbidden"))
ANY_VIEWER = Access(_optional_token, [{}, {"Token": []}], ("invalid_token",))
STREAM_VIEWER = Access(
    _token_or_stream_key, [{}, {"Token": []}, {"StreamKey": []}], ("invalid_token",), "key"
)
