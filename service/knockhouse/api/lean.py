"""Flask, without the work that it does on every request for features that are not used here."""

from typing import Any

import flask
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter

_NO_SESSION = NullSession()


class _NoSessions(SessionInterface):
    def open_session(self, app: flask.Flask, request: flask.Request) -> NullSession:
        return _NO_SESSION


class App(flask.Flask):
    session_interface = _NoSessions()

    def create_url_adapter(self, request: flask.Request | None) -> MapAdapter | None:
        """Routes depend on the path and the method alone, so the host is not parsed."""
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


class LeanReply(flask.Response):
    """A reply whose headers need no mending. The server gets its body with no wrapping."""

    def get_wsgi_response(self, environ: dict[str, Any]) -> Any:
        body = self.response
        if environ["REQUEST_METHOD"] == "HEAD":
            self.close()
            body = []
        return body, self.status, self.headers.to_wsgi_list()
