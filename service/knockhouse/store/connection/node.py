"""One Redis server, and the one connection that a worker's calls to it share.

Calls that are ready together are sent in one write. Redis then syncs its disk once for all of
them, and one WAIT covers them all. Nothing is ever sent twice.
"""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, cast

import hiredis
import redis
from redis.connection import AbstractConnection

REPLICA_WAIT_MS = 700
# After this long unused, a connection is checked first, as the server may have closed it.
IDLE_SECONDS = 0.05

Argument = str | bytes | int
Command = tuple[Argument, ...]
# redis-py's own packing ends in this, after converting each argument in Python.
_pack = cast(Callable[[Command], bytes], hiredis.pack_command)


class NotReplicated(redis.RedisError):
    pass


class _Call:
    def __init__(self, commands: Sequence[Command], replicas: int) -> None:
        self.commands = commands
        self.replicas = replicas
        self.replies: list[Any] | None = None
        self.bell = threading.Lock()  # Released when it has been answered, or it is to send.
        self.bell.acquire()


class Node:
    def __init__(self, new_connection: Callable[..., AbstractConnection]) -> None:
        self.new_connection = new_connection
        self._connection = new_connection()
        self._unsent: list[_Call] = []
        self._sender: _Call | None = None  # Its caller sends for all who are waiting.
        self._lock = threading.Lock()
        self._last_used = 0.0
        self._must_reconnect = False

    def ask(self, *command: Argument) -> Any:
        """The reply to one command."""
        (reply,) = self.call([command])
        if isinstance(reply, Exception):
            raise reply
        return reply

    def call(self, commands: Sequence[Command], replicas: int = 0) -> list[Any]:
        """A reply or an exception for each command, once `replicas` replicas have its writes."""
        if not commands:
            return []
        call, calls = _Call(commands, replicas), list[_Call]()
        try:
            with self._lock:
                self._unsent.append(call)
                self._sender = self._sender or call
            if self._sender is not call:
                call.bell.acquire()
            if call.replies is None:
                with self._lock:
                    calls, self._unsent = self._unsent, []
                self._send(calls)
        finally:
            self._leave(call, calls)
        assert call.replies is not None
        return call.replies

    def disconnect(self) -> None:
        """Close the connection, but let calls that are in flight finish. Later ones reopen it."""
        with self._lock:
            if self._sender:
                self._must_reconnect = True
            else:
                self._connection.disconnect()

    def _leave(self, call: _Call, answered: list[_Call]) -> None:
        with self._lock:
            if call.replies is None and call in self._unsent:
                self._unsent.remove(call)  # Its deadline passed while it waited.
            if self._sender is call:
                self._sender = self._unsent[0] if self._unsent else None
                for other in (*self._unsent[:1], *answered):
                    if other is not call:
                        other.bell.release()

    def _send(self, calls: list[_Call]) -> None:
        try:
            self._exchange(calls)
        except BaseException as error:
            # Replies may still be on their way, and the next calls must not get them.
            self._connection.disconnect()
            failure = error if isinstance(error, Exception) else redis.TimeoutError("cut short")
            for call in calls:
                call.replies = call.replies or [failure] * len(call.commands)
            if failure is not error:
                raise
        finally:
            self._last_used = time.monotonic()

    def _exchange(self, calls: list[_Call]) -> None:
        commands = [command for call in calls for command in call.commands]
        if replicas := max(call.replicas for call in calls):
            # WAIT counts only the writes of its own connection.
            commands.append(("WAIT", replicas, REPLICA_WAIT_MS))
        if self._must_reconnect or self._closed_while_idle():
            self._must_reconnect = False
            self._connection.disconnect()
        self._connection.send_packed_command([b"".join(map(_pack, commands))])
        answers = [[self._read() for _ in call.commands] for call in calls]
        confirmed = self._read() if replicas else 0
        for call, replies in zip(calls, answers, strict=True):
            call.replies = _if_confirmed(replies, confirmed, call.replicas)

    def _closed_while_idle(self) -> bool:
        if time.monotonic() - self._last_used < IDLE_SECONDS or not self._connection.is_connected:
            return False
        try:
            return self._connection.can_read()
        except redis.ConnectionError:
            return True

    def _read(self) -> Any:
        try:
            return self._connection.read_response()
        except redis.ResponseError as error:
            return error


def _if_confirmed(replies: list[Any], confirmed: int | Exception, wanted: int) -> list[Any]:
    if not wanted or (isinstance(confirmed, int) and confirmed >= wanted):
        return replies
    if isinstance(confirmed, int):
        confirmed = NotReplicated(f"{confirmed} of {wanted} replicas confirmed the write")
    return [reply if isinstance(reply, Exception) else confirmed for reply in replies]
