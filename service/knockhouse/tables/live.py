"""Waiting for a game to change: long polls and streams."""

import math
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gevent.event import Event

from knockhouse.base.refusals import Refusal
from knockhouse.runtime import metrics
from knockhouse.store.wakeups import Wakeups
from knockhouse.tables.credentials import Credential
from knockhouse.tables.replies import GameReply, TryLater
from knockhouse.tables.tables import Tables

OUTAGE_RETRY_SECONDS = 1.0
_PASSING = {"store_unavailable", "game_busy", "overloaded"}


class Update(NamedTuple):
    last_event: int
    reply: GameReply


class _Bells(set[Event]):
    def ring(self, stamp: bytes = b"") -> None:
        for bell in list(self):
            bell.set()

    def expect(self, stamp: bytes) -> None:
        pass

    def advance(self, old_stamp: bytes, stored: object) -> None:
        pass


class Live:
    def __init__(self, tables: Tables, wakeups: Wakeups, max_waiters: int) -> None:
        self._tables = tables
        self._wakeups = wakeups
        self._max_waiters = max_waiters
        self._waiters = 0
        self._bells = _Bells()
        self._released = False

    def release(self) -> None:
        """Send every waiter home, now and from now on: the worker is stopping."""
        self._released = True
        self._bells.ring()

    def poll(
        self, game_id: str, caller: Credential | None, after: int | None, seconds: float
    ) -> GameReply:
        """The game, as soon as it is past event `after`, or when the time is up."""
        if not seconds:
            return self._tables.read(game_id, caller, after).reply
        give_up = time.monotonic() + seconds
        with self._bell(game_id) as bell:
            reply, due_in = self._tables.read(game_id, caller, after)
            after = reply.game.version if after is None else after
            if reply.game.version != after:
                return reply
            with self._place():
                while reply.game.version == after and (left := give_up - time.monotonic()) > 0:
                    if not self._wait(bell, left, due_in):
                        break
                    reply, due_in = self._tables.read(game_id, caller, after)
            return reply

    def follow(
        self, game_id: str, caller: Credential | None, after: int | None, heartbeat: float
    ) -> Generator[Update | None]:
        """The game now and after each change, and None as a heartbeat.

        The first item raises any refusal. After that, a game that is gone just ends the stream.
        """
        with self._bell(game_id) as bell, self._place():
            reply: GameReply | None
            reply, due_in = self._tables.read(game_id, caller, after)
            next_beat = 0.0
            while True:
                behind = reply is not None and reply.has_more
                if reply:
                    after = (after or 0) + len(reply.events) if behind else reply.game.version
                if reply or time.monotonic() >= next_beat:
                    yield Update(after or 0, reply) if reply else None
                    # Thousands of these frames sleep at once, so none holds on to a reply.
                    reply, next_beat = None, time.monotonic() + heartbeat
                if not self._wait(bell, 0 if behind else next_beat - time.monotonic(), due_in):
                    return
                try:
                    reply, due_in = self._news(game_id, caller, after)
                except Refusal:
                    return

    def _news(
        self, game_id: str, caller: Credential | None, after: int | None
    ) -> tuple[GameReply | None, float | None]:
        try:
            reply, due_in = self._tables.read(game_id, caller, after)
        except Refusal as refusal:
            if refusal.code not in _PASSING:
                raise
            # Stay open: a browser that came back to a 503 would give up for good.
            return None, OUTAGE_RETRY_SECONDS
        return (None if reply.game.version == after else reply), due_in

    def _wait(self, bell: Event, seconds: float, due_in: float | None) -> bool:
        """Sleep until it is worth reading again. False if the waiter must go instead."""
        if not self._released:
            bell.wait(max(0, min(seconds, math.inf if due_in is None else due_in)))
            bell.clear()
        return not self._released

    @contextmanager
    def _bell(self, game_id: str) -> Iterator[Event]:
        with self._wakeups.listening(game_id, _Bells) as bells:
            bells.add(bell := Event())
            self._bells.add(bell)
            try:
                yield bell
            finally:
                bells.discard(bell)
                self._bells.discard(bell)

    @contextmanager
    def _place(self) -> Iterator[None]:
        if self._waiters >= self._max_waiters:
            detail = f"This worker already holds {self._max_waiters} long polls and streams."
            raise TryLater("too_many_waiters", detail, 2)
        self._waiters += 1
        metrics.WAITERS.inc()
        try:
            yield
        finally:
            self._waiters -= 1
            metrics.WAITERS.dec()
