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
from functools import partial
from types import SimpleNamespace
from typing import Any

import gevent
from gevent import monkey
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from knockhouse.runtime import logs

# A stopping worker answers requests on open connections for this long, each with
# "Connection: close", so that a proxy is not caught sending on one just as it is closed.
IDLE_GRACE_SECONDS = 0.5
STALLED_READER_MS = 60_000
TICK_SECONDS = 0.1
COLLECT_AFTER_OBJECTS = 50_000


class Worker(GeventWorker):  # type: ignore[misc]
    alive: bool
    wsgi: Any

    def init_process(self) -> None:
        # Until gunicorn sets its own, the master's handler would swallow the signal to stop.
        signal.signal(signal.SIGTERM, self.handle_exit)
        self._idle: set[Any] = set()
        self._sockets: dict[Any, Any] = {}  # By greenlet.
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
        # By default, decoding one large body sets off hundreds of collections that free nothing.
        gc.set_threshold(COLLECT_AFTER_OBJECTS)
        if self.age == 1 and self._house:
            threading.Thread(target=self._house.warn_about_redis, daemon=True).start()
        (listener,) = self.sockets
        listener.setblocking(True)
        pool = Pool(self.worker_connections)
        # gunicorn asks the listener its name for each connection, and the last outlive it.
        name = listener.getsockname()
        handle = partial(self.handle, SimpleNamespace(getsockname=lambda: name))
        server = StreamServer(listener, handle=handle, spawn=pool)
        if self.cfg.workers > 1:
            server.max_accept = 1  # Or else one worker takes a whole burst.
        server.start()
        next_beat = 0.0
        while self.alive and self.ppid == os.getppid():
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + 1
                self.notify()
            time.sleep(TICK_SECONDS)
        self._drain(server)

    def load_wsgi(self) -> None:
        super().load_wsgi()
        self._app, self.wsgi = self.wsgi, self._serve
        self._house = self._app.extensions.get("knockhouse")

    def _serve(self, environ: dict[str, Any], start_response: Any) -> Any:
        # WSGI gives an app no way to say that a connection must not be used again.
        environ["knockhouse.close"] = self._requests[environ["gunicorn.socket"]].force_close
        body = self._app(environ, start_response)
        if type(body) is list and len(body) == 1:
            _send_in_one_piece(start_response.__self__, body[0])
            return ()
        return body

    def _drain(self, server: StreamServer) -> None:
        self.alive = False
        _stop_accepting(server)
        for request in self._requests.values():
            request.force_close()
        if self._house:
            self._house.live.release()
        give_up = time.monotonic() + self.cfg.graceful_timeout
        while server.pool and time.monotonic() < give_up:
            idle = set(self._idle)
            server.pool.join(IDLE_GRACE_SECONDS)
            gevent.get_hub().loop.run_callback(self._close_idle, idle)
        if server.pool:
            logs.write("warning", "A worker stopped with requests open", count=len(server.pool))

    def _close_idle(self, connections: set[Any]) -> None:
        # This runs in the hub, so no request can start between the check and the throw.
        for connection in connections:
            if connection in self._idle and not _has_input(self._sockets[connection]):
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
        connection = gevent.getcurrent()
        self._sockets[connection] = client
        try:
            super().handle(listener, client, addr)
        finally:
            del self._sockets[connection]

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


def _send_in_one_piece(response: Any, body: bytes) -> None:
    """gunicorn would send the headers and the body apart: two system calls, and two packets."""
    client, pieces = response.sock, list[bytes]()
    response.sock = SimpleNamespace(sendall=pieces.append)
    response.write(body)
    response.sock = client
    client.sendall(b"".join(pieces))


def _stop_accepting(server: StreamServer) -> None:
    """Closing a listener resets the connections that the kernel has queued, so take them first."""
    close = monkey.get_original("os", "close")
    server.stop_accepting()
    queued: list[Any] = []
    with suppress(OSError):
        while len(queued) < server.pool.free_count() and (accepted := server.do_read()):
            queued.append(accepted)
    # gevent's close waits for a later turn of the event loop, while more connections queue.
    close(server.socket.detach())
    for accepted in queued:
        server.do_handle(*accepted)
    server.close()


def _has_input(client: Any) -> bool:
    # gevent's recv would wait, which the hub cannot do.
    with suppress(OSError):
        return bool(client._sock.recv(1, socket.MSG_PEEK))
    return False


class _Idle(BaseException):
    pass
