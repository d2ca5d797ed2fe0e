"""A deployment as `knockhouse check` reaches it, with each way of failing put into words."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from knockhouse import __version__

MAX_REPLY = 4 * 1024 * 1024
_ADVICE = {
    "api_key_required": "Give one with --api-key. If you did, a proxy drops the header.",
    "token_required": "One was sent, so a proxy drops the Authorization header.",
    "route_not_found": "Check the URL, and KNOCKHOUSE_PATH_PREFIX.",
    "game_not_found": "It was just created, so the replicas may not share one Redis.",
}


class Failure(Exception):
    """A check did not pass. The message names the cause."""


class Silence(Failure):
    """The time ran out."""


class Deployment:
    def __init__(self, url: str, api_key: str | None, timeout: float) -> None:
        self.url, self.timeout = url, timeout
        self._parts = urlsplit(url)
        self._headers = {"User-Agent": f"knockhouse-check/{__version__}"}
        if api_key:
            self._headers["X-API-Key"] = api_key

    @property
    def prefix(self) -> str:
        return self._parts.path

    def call(self, method: str, path: str, body: Any = None, **headers: str) -> Any:
        with self.send(method, path, body, **headers) as sent:
            return sent.reply()

    @contextmanager
    def send(
        self, method: str, path: str, body: Any = None, token: str = "", key: str = ""
    ) -> Iterator["Sent"]:
        """Each request has a new connection, so that a load balancer spreads them over replicas."""
        wanted = {
            "Authorization": token and f"Bearer {token}",
            "Idempotency-Key": key,
            "Content-Type": "" if body is None else "application/json",
        }
        headers = self._headers | {name: value for name, value in wanted.items() if value}
        kind = HTTPSConnection if self._parts.scheme == "https" else HTTPConnection
        connection = kind(self._parts.netloc, timeout=self.timeout)
        sent = Sent(connection, f"{method} {path.partition('?')[0]}", self.timeout)
        try:
            try:
                data = None if body is None else json.dumps(body).encode()
                connection.request(method, self.prefix + path, data, headers)
            except (OSError, HTTPException) as error:
                raise Failure(f"Cannot reach {self.url}: {error}.") from None
            yield sent
        finally:
            connection.close()


class Sent:
    """A request whose reply has yet to be read."""

    def __init__(self, connection: HTTPConnection, what: str, timeout: float) -> None:
        self._connection, self._what, self._timeout = connection, what, timeout

    def reply(self) -> Any:
        with self._reading(), self._response() as response:
            data = response.read(MAX_REPLY)
        try:
            return None if response.status == 204 else json.loads(data)
        except ValueError:
            raise Failure(f"{self._what} did not answer in JSON. Is this Knockhouse?") from None

    def messages(self) -> Iterator[Any]:
        """A stream's replies. Heartbeats do not buy the next one more time."""
        with self._reading(), self._response() as response:
            since = time.monotonic()
            while line := response.readline(MAX_REPLY):
                if line.startswith(b"data:"):
                    yield json.loads(line.removeprefix(b"data:"))
                    since = time.monotonic()
                elif time.monotonic() - since > self._timeout:
                    raise TimeoutError
        raise Failure("The stream ended early. A proxy may be cutting it off.")

    def _response(self) -> HTTPResponse:
        response = self._connection.getresponse()
        if response.status >= 300:
            with response:
                raise Failure(f"{self._what} answered {_refusal(response)}")
        return response

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise Silence(f"{self._what} was not answered within {self._timeout:g} s.") from None
        except (OSError, HTTPException) as error:
            raise Failure(f"{self._what} lost its connection: {error!r}.") from None


def _refusal(response: HTTPResponse) -> str:
    if response.status < 400:
        # Not followed, as the API key would go along to wherever it points.
        return f"with a redirect to {response.headers['Location']}. Check that address instead."
    try:
        problem: Mapping[str, str] = json.loads(response.read(MAX_REPLY))
        code, detail = problem["code"], problem["detail"]
    except (ValueError, LookupError, TypeError):
        return f"{response.status} {response.reason}, from a proxy or from some other server."
    return f"{response.status} {code}: {detail} {_ADVICE.get(code, '')}".rstrip()
