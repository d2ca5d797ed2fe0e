"""The one loop that changes a stored game: load, catch up, apply the command, commit."""

import math
import random
import threading
from collections import OrderedDict
from collections.abc import Sequence

from msgspec.structs import replace

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import Value
from knockhouse.game import clock
from knockhouse.game.change import Change
from knockhouse.game.log import Entry
from knockhouse.game.state import AnyGame
from knockhouse.runtime import metrics, offload
from knockhouse.store.formats import Receipt
from knockhouse.store.games import GameStore, NoSuchGame, Stored
from knockhouse.tables import credentials, handlers, opening
from knockhouse.tables.commands import Call, Create
from knockhouse.tables.followups import Followups
from knockhouse.tables.receipts import Retry, retry_of
from knockhouse.tables.replies import TryLater

# Every lost race means that someone else's change was stored, so few are ever needed.
ATTEMPTS = 32
REMEMBERED_GAMES = 1000
REMEMBERED_MS = 120_000  # Short enough that this machine's clock cannot drift far from Redis's.
CHANCE = random.SystemRandom()


class Done(Value, frozen=True):
    game: AnyGame
    entries: Sequence[Entry]  # Those that the command caused, or that a read asked for.
    now: int
    filled: int | None = None  # The seat that the command filled.
    replayed: bool = False
    applied_at: int | None = None  # For a replay, when the first request was applied.
    stamp: bytes = b""  # For a read, that of the commit that it found.


class Commits:
    def __init__(self, store: GameStore, followups: Followups, games_a_minute: int) -> None:
        self._store = store
        self._followups = followups
        self._games_a_minute = games_a_minute
        # What this worker last wrote. Starting from it saves a load, and the commit checks it.
        self._recent: OrderedDict[str, Stored] = OrderedDict()
        self._catching_up: dict[bytes, threading.Event] = {}  # By the stamp that they start from.

    def run(self, game_id: str, call: Call | None = None, after: int = 0, count: int = 0) -> Done:
        """Apply a call exactly once. With none, read the game and `count` entries past `after`.

        Either way, all that the game's clock owes is applied and stored first.
        """
        retry = retry_of(call) if call else None
        remembered = self._recent.pop(game_id, None) if call else None
        if call and remembered and (done := self._try_from_memory(remembered, call, retry)):
            return done

        for _ in range(ATTEMPTS):
            stored = self._load(game_id, call, retry, after, count)
            if clock.is_due(stored.game, stored.now):
                if self._catch_up(stored):
                    continue
            elif call is None:
                return Done(stored.game, stored.entries, stored.now, stamp=stored.stamp)
            elif retry and stored.receipt:
                # The receipt is this token's own, so it stands even if the token has since left.
                if done := self._replay(call, retry, stored.receipt):
                    return done
            elif done := self._commit(stored, retry, *_decide(stored, call)):
                return done
            metrics.CONFLICTS.inc()
        raise Refusal("game_busy", "The game kept changing while this was decided. Try again.")

    def _try_from_memory(self, stored: Stored, call: Call, retry: Retry | None) -> Done | None:
        now = stored.clock()
        too_old = now - stored.now > REMEMBERED_MS
        if too_old or isinstance(call.command, Create) or clock.is_due(stored.game, now):
            return None
        try:
            change, filled = _decide(replace(stored, now=now), call)
        except Refusal:
            return None  # The memory may be stale, so only a fresh load may refuse.
        return self._commit(stored, retry, change, filled)

    def _load(
        self, game_id: str, call: Call | None, retry: Retry | None, after: int, count: int
    ) -> Stored:
        try:
            return self._store.load(game_id, retry.name if retry else "", after, count)
        except NoSuchGame as missing:
            if not (call and isinstance(call.command, Create)):
                raise
            if missing.deleted:
                detail = (
                    "That Idempotency-Key made a game that has since been deleted. Use a new key."
                )
                raise Refusal("idempotency_key_reused", detail) from None
            # In this order, a faulty request is not counted, and one past the limit is not dealt.
            game = opening.empty_game(game_id, call.command, call.root)
            self._count_creation(call.client)
            return Stored(game, b"", missing.now)

    def _catch_up(self, stored: Stored) -> bool:
        """Of all the requests that find the same deadline passed, only the first applies it."""
        finished = threading.Event()
        if (first := self._catching_up.setdefault(stored.stamp, finished)) is not finished:
            return first.wait()
        try:
            watched = self._followups.has_webhook(stored.game)
            catch_up = clock.fire if watched else clock.catch_up
            catch_up(change := _change_from(stored))
            return self._commit(stored, None, change, None) is not None
        finally:
            del self._catching_up[stored.stamp]
            finished.set()

    def _commit(
        self, old: Stored, retry: Retry | None, change: Change, filled: int | None
    ) -> Done | None:
        game = self._store.dated(change.game, change.now, is_new=not old.stamp)
        entries = change.entries
        receipt = (
            Receipt(retry.request, old.game.version, game.version, filled, change.now)
            if retry
            else None
        )
        self._followups.before_commit(old.game, game)
        stored = self._store.commit(old.stamp, game, entries, retry.name if retry else "", receipt)
        if not stored:
            return None
        self._recent[game.id] = replace(stored, entries=())
        if len(self._recent) > REMEMBERED_GAMES:
            self._recent.popitem(last=False)
        return Done(game, entries, change.now, filled)

    def _replay(self, call: Call, retry: Retry, receipt: Receipt) -> Done | None:
        """What an earlier request did, or None if a failover has just lost it."""
        if receipt.request != retry.request:
            detail = "That Idempotency-Key was used for a different request. Use a new key."
            raise Refusal("idempotency_key_reused", detail)
        if not self._store.confirm(call.game_id, retry.name):
            return None
        stored = self._load(call.game_id, call, retry, receipt.after, receipt.last - receipt.after)
        if stored.receipt != receipt:
            return None
        return Done(
            stored.game,
            stored.entries,
            stored.now,
            receipt.seat,
            replayed=True,
            applied_at=receipt.at,
        )

    def _count_creation(self, client: str) -> None:
        if self._games_a_minute:
            count, left = self._store.count_creation(credentials.fingerprint(client))
            if count > self._games_a_minute:
                detail = f"One client may create {self._games_a_minute} games a minute."
                raise TryLater("too_many_games", detail, max(1, math.ceil(left / 1000)))


def _decide(stored: Stored, call: Call) -> tuple[Change, int | None]:
    change = _change_from(stored)
    return change, handlers.apply(change, call)


def _change_from(stored: Stored) -> Change:
    # Bots can take a while, so they do their thinking on a thread.
    return Change(stored.game, stored.now, CHANCE, run_bots=offload.BOTS.run)
