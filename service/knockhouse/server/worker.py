"""gunicorn's gevent worker, taught to stop promptly and to refuse in problem+json."""

import gc
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import gevent
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from knockhouse import logs

# A stopping worker answers requests on open connections for this long, each with
# "Connection: close", so that a proxy is not caught sending on one just as it is closed.
IDLE_GRACE_SECONDS = 0.5
STALLED_READER_MS = 60_000


class Worker(GeventWorker):  # type: ignore[misc]
    alive: bool
    wsgi: Any

    def init_process(self) -> None:
        self._idle: set[Any] = set()
        self._requests: dict[Any, Any] = {}  # By socket.
        super().init_process()

    def init_signals(self) -> None:
        super().init_signals()
        # A terminal sends these to the whole group, and the master follows up with SIGTERM.
        signal.signal(signal.SIGINT, self.handle_exit)
        signal.signal(signal.SIGHUP, self.handle_exit)

    def run(self) -> None:
        # Offloaded work gives way this often, and start-up's objects are never scanned again.
        sys.setswitchinterval(0.001)
        gc.freeze()
        gevent.spawn(self._drain_when_told)
        if self.age == 1 and self._house:
            threading.Thread(target=self._house.warn_about_redis, daemon=True).start()
        super().run()

    def load_wsgi(self) -> None:
        super().load_wsgi()
        self._app, self.wsgi = self.wsgi, self._serve
        self._house = self._app.extensions.get("knockhouse")

    def _serve(self, environ: dict[str, Any], start_response: Any) -> Any:
        # WSGI gives an app no way to say that a connection must not be used again.
        environ["knockhouse.close"] = self._requests[environ["gunicorn.socket"]].force_close
        return self._app(environ, start_response)

    def _drain_when_told(self) -> None:
        while self.alive and self.ppid == os.getppid():
            time.sleep(0.1)
        self.alive = False
        for request in self._requests.values():
            request.force_close()
        if self._house:
            self._house.live.release()
        while True:
            time.sleep(IDLE_GRACE_SECONDS)
            gevent.get_hub().loop.run_callback(self._close_idle)

    def _close_idle(self) -> None:
        # This runs in the hub, so no request can start between the check and the throw.
        for connection in list(self._idle):
            if connection in self._idle:
                connection.throw(_Idle())

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """gunicorn waits in here for a connection's next request."""
        connection = gevent.getcurrent()
        self._idle.add(connection)
        try:
            with gevent.Timeout(self.cfg.keepalive, False):
                yield
        except _Idle:
            pass
        finally:
            self._idle.discard(connection)

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        # Drops a client that has stopped reading its stream, or has vanished.
        with suppress(AttributeError, OSError):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_READER_MS)
        super().handle(listener, client, addr)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:
        self._requests[sock] = req
        try:
            super().handle_request(listener_name, req, sock, addr)
        finally:
            del self._requests[sock]

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        """gunicorn's own version answers in HTML, and logs the URL with any key in it."""
        from knockhouse.api.problems import raw_reply

        if isinstance(exc, errors.LimitRequestLine | errors.LimitRequestHeaders):
            reply = raw_reply("malformed_request", "The URL or the headers are too long.")
        elif isinstance(exc, errors.ParseException):
            reply = raw_reply(
                "malformed_request", f"This is not valid HTTP ({type(exc).__name__})."
            )
        elif isinstance(exc, Exception):
            logs.crash("A request failed outside the app", exc)
            reply = raw_reply("internal_error", "The service failed. The cause is in its log.")
        else:
            return
        with suppress(OSError):
            client.sendall(reply)


class _Idle(BaseException):
    pass
