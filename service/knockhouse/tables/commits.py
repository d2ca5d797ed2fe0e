"""Changing a stored game exactly once: the loop behind every use case."""

import hashlib
import hmac
import random
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec

from knockhouse.base.refusals import Refusal
from knockhouse.game import clock
from knockhouse.game.change import Change
from knockhouse.game.log import Entry
from knockhouse.game.state import AnyGame
from knockhouse.runtime import metrics, offload
from knockhouse.store.formats import Receipt
from knockhouse.store.games import GameStore, Stored
from knockhouse.tables import credentials
from knockhouse.tables.credentials import Credential

# Every lost race means that someone else's change was stored, so few are ever needed.
ATTEMPTS = 32
REMEMBERED_GAMES = 1000
CHANCE = random.SystemRandom()

# Given the change and the caller's seat. It returns the seat that it filled, if it filled one.
Step = Callable[[Change, int | None], int | None]
_canonical = msgspec.json.Encoder(order="sorted").encode


class Retry(NamedTuple):
    """A request's Idempotency-Key, in the forms that are safe to store."""

    name: str
    request: str

    @classmethod
    def of(cls, key: str | None, caller: Credential | None, *request: Any) -> "Retry | None":
        if key is None:
            return None
        name = credentials.fingerprint(f"{caller.fingerprint if caller else ''}:{key}")
        # Keyed, because a join's request holds the invite code.
        mark = hmac.digest(key.encode(), _canonical(request), hashlib.sha256)
        return cls(name, mark[:8].hex())


class Done(NamedTuple):
    game: AnyGame
    entries: Sequence[Entry]
    filled: int | None = None
    repeat: bool = False


class Commits:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        # What this worker last wrote. Starting from it saves a load, and the commit checks it.
        self._recent: OrderedDict[str, Stored] = OrderedDict()

    def load(self, game_id: str, receipt: str = "", after: int = 0, count: int = 0) -> Stored:
        """A game with all that its clock owes applied and stored."""
        for _ in range(ATTEMPTS):
            stored = self._store.load(game_id, receipt, after, count)
            if not clock.is_due(stored.game, stored.now):
                return stored
            change = Change(stored.game, stored.now, CHANCE)
            decide(change, partial(clock.catch_up, change))
            if not self._store.commit(stored.stamp, change.game, change.entries):
                metrics.CONFLICTS.inc()
        raise too_busy()

    def apply(
        self, game_id: str, caller: Credential | None, retry: Retry | None, step: Step
    ) -> Done:
        if remembered := self._recent.pop(game_id, None):
            try:
                change, filled = self._decide(remembered, caller, step)
            except Refusal:
                pass  # The memory may be stale, so only a fresh load may refuse.
            else:
                if done := self.commit(remembered.stamp, change, retry, filled):
                    return done

        for _ in range(ATTEMPTS):
            stored = self.load(game_id, retry.name if retry else "")
            if retry and stored.receipt:
                # The receipt is this token's own, so it stands even if the token has since left.
                done = self.repeat(game_id, retry, stored.receipt)
            else:
                change, filled = self._decide(stored, caller, step)
                done = self.commit(stored.stamp, change, retry, filled)
            if done:
                return done
            metrics.CONFLICTS.inc()
        raise too_busy()

    def commit(
        self, stamp: bytes, change: Change, retry: Retry | None, filled: int | None = None
    ) -> Done | None:
        game, entries = change.game, change.entries
        if retry:
            receipt = Receipt(retry.request, game.version - len(entries), game.version, filled)
            stored = self._store.commit(stamp, game, entries, retry.name, receipt)
        else:
            stored = self._store.commit(stamp, game, entries)
        if not stored:
            return None
        # A game with a clock is always loaded, as only Redis knows the time.
        if game.options.turn_seconds is None:
            self._recent[game.id] = stored
            if len(self._recent) > REMEMBERED_GAMES:
                self._recent.popitem(last=False)
        return Done(game, entries, filled)

    def repeat(self, game_id: str, retry: Retry, receipt: Receipt) -> Done | None:
        """What an earlier request did, or None if a failover has just lost it."""
        if receipt.request != retry.request:
            detail = "That Idempotency-Key was used for a different request. Use a new key."
            raise Refusal("idempotency_key_reused", detail)
        if not self._store.confirm(game_id, retry.name):
            return None
        stored = self.load(game_id, retry.name, receipt.after, receipt.last - receipt.after)
        if stored.receipt != receipt:
            return None
        return Done(stored.game, stored.entries, receipt.seat, repeat=True)

    @staticmethod
    def _decide(stored: Stored, caller: Credential | None, step: Step) -> tuple[Change, int | None]:
        seat = credentials.seat_of(stored.game, caller)
        change = Change(stored.game, stored.now, CHANCE)
        return change, decide(change, partial(step, change, seat))


def decide(change: Change, work: Callable[[], int | None], bots: bool = False) -> int | None:
    """Do the pure part of a change. Bots can take a while to think, so they do it on a thread."""
    if bots or any(seat.bot for seat in change.game.seats):
        return offload.BOTS.run(work)
    return work()


def too_busy() -> Refusal:
    return Refusal("game_busy", "The game kept changing while this was decided. Try again.")
