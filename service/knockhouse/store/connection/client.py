"""Running scripts on Redis. A call answers, or is refused as unavailable, within a deadline."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import gevent
import hiredis
import redis
from gevent.lock import Semaphore
from redis import exceptions as failures

from knockhouse.base.refusals import Refusal
from knockhouse.runtime import logs, metrics
from knockhouse.store.connection.servers import Servers

DEADLINE_SECONDS = 1.5
REPLICA_WAIT_MS = 700
CONNECTIONS = 32  # To each primary, so that a frozen shard cannot use up the others' share.

FAILURES = (failures.RedisError, OSError)
# These mean that the script did not run, as its keys are moving to another shard.
_MOVING = (failures.MovedError, failures.AskError, failures.TryAgainError)
Argument = str | bytes | int
_pack: Callable[[Any], bytes] = hiredis.pack_command  # Its own stub admits only one argument.


class Script:
    def __init__(self, name: str) -> None:
        self.source = (files("knockhouse.store") / "scripts" / f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


class Client:
    def __init__(self, servers: Servers) -> None:
        self.servers = servers
        self._connections: dict[redis.Redis, Semaphore] = defaultdict(
            lambda: Semaphore(CONNECTIONS)
        )
        self._last_logged = 0.0

    def run(
        self, script: Script, keys: Sequence[str], args: Sequence[Argument], replicas: int = 0
    ) -> Any:
        """The script's reply, once `replicas` replicas have what it wrote."""
        with self.guarded():
            for pause in (0.0, 0.02, 0.05, 0.1, 0.2, 0.4):
                try:
                    return self.run_on(self.servers.owner(keys[0]), script, keys, args, replicas)
                except _MOVING:
                    time.sleep(pause)
            return self.run_on(self.servers.owner(keys[0]), script, keys, args, replicas)

    def run_on(
        self,
        server: redis.Redis,
        script: Script,
        keys: Sequence[str],
        args: Sequence[Argument],
        replicas: int = 0,
    ) -> Any:
        call = (len(keys), *keys, *args)
        try:
            with self._connections[server]:
                try:
                    return _exchange(server, ("EVALSHA", script.sha, *call), replicas)
                except failures.NoScriptError:
                    return _exchange(server, ("EVAL", script.source, *call), replicas)
        except failures.OutOfMemoryError:
            raise  # Only a primary says this, and its connections still serve reads.
        except BaseException:
            self.servers.doubt(server)
            raise

    @contextmanager
    def guarded(self) -> Iterator[None]:
        # Each step has a timeout of its own, but queueing, lookups and the call can add up.
        overdue = gevent.Timeout(DEADLINE_SECONDS)
        try:
            with overdue:
                yield
        except (*FAILURES, gevent.Timeout) as error:
            if isinstance(error, gevent.Timeout) and error is not overdue:
                raise
            raise self._unavailable(error) from None

    def _unavailable(self, error: BaseException) -> Refusal:
        metrics.REDIS_ERRORS.inc()
        if time.monotonic() - self._last_logged > 1:
            self._last_logged = time.monotonic()
            logs.write("error", "Redis is unavailable", error=describe(error))
        return Refusal(
            "store_unavailable",
            f"Redis, which holds the games, {_symptom(error)}. "
            "A change may have been stored all the same: retry with the same Idempotency-Key.",
        )


def describe(error: BaseException) -> str:
    # Redis quotes an unknown command's arguments, and those can be a password or a game.
    return f"{type(error).__name__}: {str(error).partition(', with args')[0]}"


class _NotReplicated(failures.RedisError):
    pass


def _exchange(server: redis.Redis, command: tuple[Argument, ...], replicas: int) -> Any:
    # The pool and the packer are used directly: the client's wrapping costs more than the trip.
    pool = server.connection_pool
    connection = pool.get_connection()
    try:
        packed = _pack(command)
        if replicas:
            # WAIT counts only the writes of its own connection.
            packed += _pack(("WAIT", replicas, REPLICA_WAIT_MS))
        connection.send_packed_command([packed])
        reply = connection.read_response()
        if replicas and (confirmed := connection.read_response()) < replicas:
            raise _NotReplicated(f"{confirmed} of {replicas} replicas confirmed the write")
        return reply
    except BaseException:
        # A reply may still be on its way, and the next caller must not get it.
        connection.disconnect()
        raise
    finally:
        pool.release(connection)


def _symptom(error: BaseException) -> str:
    if isinstance(error, failures.OutOfMemoryError):
        return "is out of memory"
    if isinstance(error, failures.ReadOnlyError):
        return "is read-only"
    if isinstance(error, _NotReplicated):
        return "could not reach enough replicas"
    if isinstance(error, failures.AuthenticationError | failures.NoPermissionError):
        return "refused the service's credentials"
    if isinstance(error, failures.TimeoutError | gevent.Timeout):
        return "did not answer in time"
    return "refused the call" if isinstance(error, failures.ResponseError) else "cannot be reached"
