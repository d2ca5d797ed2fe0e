"""One Redis server, and the one connection that a worker's calls to it share.

Calls that are ready together are sent in one write. Redis then syncs its disk once for all of
them, and one WAIT covers them all. Nothing is ever sent twice.
"""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import redis
from redis.connection import AbstractConnection

REPLICA_WAIT_MS = 700
# After this long unused, a connection is checked first, as the server may have closed it.
IDLE_SECONDS = 0.05

Argument = str | bytes | int
Command = tuple[Argument, ...]


class NotReplicated(redis.RedisError):
    pass


@dataclass(slots=True, eq=False)
class _Call:
    commands: Sequence[Command]
    replicas: int
    replies: list[Any] | None = None


class Node:
    def __init__(self, new_connection: Callable[..., AbstractConnection]) -> None:
        self.new_connection = new_connection
        self._connection = new_connection()
        self._unsent: list[_Call] = []
        self._turn = threading.Lock()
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
        call = _Call(commands, replicas)
        self._unsent.append(call)
        try:
            # Whoever has the turn sends the calls of all who are waiting for it.
            with self._turn:
                if call.replies is None:
                    self._send([self._unsent.pop(0) for _ in range(len(self._unsent))])
        except BaseException:
            with suppress(ValueError):
                self._unsent.remove(call)
            raise
        assert call.replies is not None
        return call.replies

    def disconnect(self) -> None:
        """Close the connection, but let calls that are in flight finish. Later ones reopen it."""
        self._must_reconnect = True
        if self._turn.acquire(blocking=False):
            self._connection.disconnect()
            self._turn.release()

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
        self._connection.send_packed_command([b"".join(self._connection.pack_commands(commands))])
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
