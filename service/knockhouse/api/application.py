"""Flask, with msgspec as its JSON and without the work for features that are not used here."""

from collections.abc import Callable
from typing import Any

import flask
import msgspec
from flask.json.provider import JSONProvider
from flask.sessions import NullSession, SessionInterface

encode = msgspec.json.Encoder().encode


class StructProvider(JSONProvider):
    """Lets a view return a msgspec struct."""

    def dumps(self, obj: Any, **options: Any) -> str:
        return encode(obj).decode()

    def loads(self, s: str | bytes, **options: Any) -> Any:
        return msgspec.json.decode(s)

    def response(self, reply: Any) -> flask.Response:
        # The body is bytes already, so the server can have it without werkzeug's wrapping.
        return flask.Response(
            encode(reply), content_type="application/json", direct_passthrough=True
        )


class _NoSessions(SessionInterface):
    _NONE = NullSession()

    def open_session(self, app: flask.Flask, request: flask.Request) -> NullSession:
        return self._NONE


class Application(flask.Flask):
    json_provider_class = StructProvider
    session_interface = _NoSessions()

    def create_url_adapter(self, request: flask.Request | None) -> Any:
        """Routes depend on the path and the method alone, so any Host header will do."""
        if request is None:
            return None
        return self.url_map.bind("", path_info=request.path, default_method=request.method)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is a coroutine, and every decorator would ask on every request."""
        return func
