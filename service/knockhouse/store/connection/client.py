"""Running scripts on Redis. A call answers, or is refused as unavailable, within a deadline."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import gevent
from redis import exceptions as errors

from knockhouse.base.refusals import Refusal
from knockhouse.runtime import logs, metrics
from knockhouse.store.connection.node import Argument, Node, NotReplicated
from knockhouse.store.connection.servers import Servers

__all__ = ["FAILURES", "Argument", "Client", "Script", "describe"]

DEADLINE_SECONDS = 1.5

FAILURES = (errors.RedisError, OSError)
# These mean that the script did not run, as its keys are moving to another shard.
_MOVING = (errors.MovedError, errors.AskError, errors.TryAgainError)


class Script:
    def __init__(self, name: str) -> None:
        self.name = name
        self.source = (files("knockhouse.store") / "scripts" / f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


class Client:
    def __init__(self, servers: Servers) -> None:
        self.servers = servers
        self._last_logged = 0.0

    def run(
        self, script: Script, keys: Sequence[str], args: Sequence[Argument], replicas: int = 0
    ) -> Any:
        """The script's reply, once `replicas` replicas have what it wrote."""
        with self.deadline():
            for pause in (0.0, 0.02, 0.05, 0.1, 0.2, 0.4):
                try:
                    return self.run_on(self.servers.owner(keys[0]), script, keys, args, replicas)
                except _MOVING:
                    time.sleep(pause)
            return self.run_on(self.servers.owner(keys[0]), script, keys, args, replicas)

    def run_on(
        self,
        node: Node,
        script: Script,
        keys: Sequence[str],
        args: Sequence[Argument],
        replicas: int = 0,
    ) -> Any:
        call = (len(keys), *keys, *args)
        try:
            (reply,) = node.call([("EVALSHA", script.sha, *call)], replicas)
            if isinstance(reply, errors.NoScriptError):
                (reply,) = node.call([("EVAL", script.source, *call)], replicas)
            if isinstance(reply, Exception):
                raise reply
            return reply
        except errors.OutOfMemoryError:
            raise  # Only a primary says this, and it still serves reads.
        except BaseException:
            self.servers.doubt(node)
            raise

    @contextmanager
    def deadline(self) -> Iterator[None]:
        """Turn any failure of Redis, or too long a wait for it, into a refusal."""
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


def _symptom(error: BaseException) -> str:
    if isinstance(error, errors.OutOfMemoryError):
        return "is out of memory"
    if isinstance(error, errors.ReadOnlyError):
        return "is read-only"
    if isinstance(error, NotReplicated):
        return "could not reach enough replicas"
    if isinstance(error, errors.AuthenticationError | errors.NoPermissionError):
        return "refused the service's credentials"
    if isinstance(error, errors.TimeoutError | gevent.Timeout):
        return "did not answer in time"
    return "refused the call" if isinstance(error, errors.ResponseError) else "cannot be reached"
