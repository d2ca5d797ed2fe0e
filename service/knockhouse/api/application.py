"""Flask, with msgspec as its JSON and without the work for features that are not used here."""

from collections.abc import Callable
from typing import Any

import flask
import msgspec
from flask.json.provider import JSONProvider
from flask.sessions import NullSession, SessionInterface

encode = msgspec.json.Encoder().encode


class _JsonResponse(flask.Response):
    """Bytes and plain headers, which the server can have without werkzeug's copying."""

    def get_wsgi_response(self, environ: Any) -> tuple[Any, str, list[tuple[str, str]]]:
        body = () if environ["REQUEST_METHOD"] == "HEAD" else self.response
        return body, self.status, self.headers.to_wsgi_list()


class StructProvider(JSONProvider):
    """Lets a view return a msgspec struct."""

    def dumps(self, obj: Any, **options: Any) -> str:
        return encode(obj).decode()

    def loads(self, s: str | bytes, **options: Any) -> Any:
        return msgspec.json.decode(s)

    def response(self, reply: Any) -> flask.Response:
        return _JsonResponse(encode(reply), content_type="application/json")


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
