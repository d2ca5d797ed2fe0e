"""Waking the requests that wait for a game to change.

A worker has one subscribed connection, with a channel for each game that someone is waiting on.
A message is only a hint to read again. Pub/sub loses messages, so waiters are also woken whenever
a subscription is confirmed, which covers all that happened before it.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, cast

import redis
from gevent.event import Event

from knockhouse.runtime import logs, metrics
from knockhouse.store.connection.client import FAILURES, describe
from knockhouse.store.connection.servers import Servers
from knockhouse.store.games import channel

TICK_SECONDS = 0.02
PING_SECONDS = 2.0
RETRY_SECONDS = 0.5
COMPLAINT_SECONDS = 10.0

Bell: TypeAlias = Event  # Smaller than threading.Event, and there can be thousands.


class Wakeups:
    def __init__(self, servers: Servers) -> None:
        self._servers = servers
        self._bells: dict[bytes, set[Bell]] = {}
        self._wanted: list[bytes] = []
        self._lock = threading.Lock()
        self._listening = False

    @contextmanager
    def bell(self, game_id: str) -> Iterator[Bell]:
        """An event that is set when the game may have changed. Clear it before each read."""
        name, bell = channel(game_id).encode(), Bell()
        with self._lock:
            if name not in self._bells:
                self._wanted.append(name)
            self._bells.setdefault(name, set()).add(bell)
            start, self._listening = not self._listening, True
        if start:
            threading.Thread(target=self._listen, name="wakeups", daemon=True).start()
        try:
            yield bell
        finally:
            with self._lock:
                self._bells[name].discard(bell)

    def ring_all(self) -> None:
        for name in list(self._bells):
            self._ring(name)

    def _ring(self, name: bytes) -> None:
        for bell in list(self._bells.get(name, ())):
            bell.set()

    def _listen(self) -> None:
        next_complaint = 0.0
        while self._still_needed():
            try:
                self._subscribe()
            except FAILURES as error:
                metrics.REDIS_ERRORS.inc()
                if time.monotonic() >= next_complaint:
                    next_complaint = time.monotonic() + COMPLAINT_SECONDS
                    message = "The subscription to Redis is down, so waiters hear of moves late"
                    logs.write("warning", message, error=describe(error))
                time.sleep(RETRY_SECONDS)
            except Exception as error:
                logs.crash("The subscription to Redis failed", error)
                time.sleep(RETRY_SECONDS)

    def _still_needed(self) -> bool:
        self._forget_idle()
        with self._lock:
            self._wanted = list(self._bells)
            self._listening = bool(self._bells)
            return self._listening

    def _forget_idle(self) -> list[bytes]:
        # Channels outlive their waiters by a moment, as a long poll comes straight back.
        with self._lock:
            idle = [name for name, bells in self._bells.items() if not bells]
            for name in idle:
                del self._bells[name]
            self._wanted = [name for name in self._wanted if name in self._bells]
        return idle

    def _subscribe(self) -> None:
        """Listen until nobody waits. This thread alone touches the connection."""
        # Any node of a Cluster hears every message, so spread the workers over them.
        key = secrets.token_hex(4)
        server = self._servers.owner(key)
        pool = redis.ConnectionPool(cast(Any, lambda **_: server.new_connection()), protocol=2)
        subscriber: Any = redis.Redis(connection_pool=pool).pubsub()
        try:
            self._pump(subscriber, lambda: self._servers.owner(key) is not server)
        except FAILURES:
            self._servers.doubt(server)
            raise
        finally:
            subscriber.close()

    def _pump(self, subscriber: Any, replaced: Callable[[], bool]) -> None:
        heard, next_ping = True, time.monotonic() + PING_SECONDS
        while self._bells:
            if self._wanted:
                with self._lock:
                    wanted, self._wanted = self._wanted, []
                subscriber.subscribe(*wanted)
            if message := subscriber.get_message(timeout=TICK_SECONDS):
                heard = True
                if message["type"] in ("message", "subscribe"):
                    self._ring(message["channel"])
            if time.monotonic() >= next_ping:
                # A frozen or vanished server looks just like a quiet one, until it is asked.
                if not heard:
                    raise TimeoutError("Redis did not answer a ping")
                if replaced():
                    return
                heard, next_ping = False, time.monotonic() + PING_SECONDS
                subscriber.ping()
                if idle := self._forget_idle():
                    subscriber.unsubscribe(*idle)
