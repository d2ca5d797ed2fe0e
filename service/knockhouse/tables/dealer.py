"""All that can be asked of a game once it exists, and who may ask it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from knockhouse.base.refusals import Refusal
from knockhouse.game import actions, seating
from knockhouse.game.change import Change
from knockhouse.game.log import Entry, events_for, record_from
from knockhouse.game.record import Record
from knockhouse.game.state import AnyGame, Seat
from knockhouse.game.view import view
from knockhouse.rules.actions import Action
from knockhouse.rules.protocol import AnyVariant
from knockhouse.runtime import metrics, offload
from knockhouse.store.games import GameStore
from knockhouse.tables import credentials
from knockhouse.tables.commits import Commits, Retry
from knockhouse.tables.credentials import Credential, Role
from knockhouse.tables.replies import PAGE, ActionRefused, GameReply, JoinReply

RECORD_PAGE = 2000


class Reading(NamedTuple):
    reply: GameReply
    due_in: float | None  # Seconds until the game's clock next acts.


class Dealer:
    def __init__(
        self, store: GameStore, commits: Commits, stream_url: Callable[[str, str], str]
    ) -> None:
        self._store = store
        self._commits = commits
        self._stream_url = stream_url

    def read(self, game_id: str, caller: Credential | None, after: int | None) -> Reading:
        stored = self._commits.load(game_id, after=after or 0, count=0 if after is None else PAGE)
        game = stored.game
        has_more = after is not None and after + len(stored.entries) < game.version
        due_in = None if game.deadline is None else (game.deadline - stored.now) / 1000
        return Reading(self._reply(game, caller, stored.entries, has_more), due_in)

    def act(
        self,
        game_id: str,
        caller: Credential,
        action: Action,
        expected_version: int | None,
        key: str | None,
    ) -> GameReply:
        def step(change: Change, caller_seat: int | None) -> None:
            game, seat = change.game, _seated(caller_seat, "act")
            try:
                actions.act(change, seat, action, expected_version)
            except Refusal as refusal:
                legal = actions.legal_actions(game, seat)
                raise ActionRefused(refusal, game.version, legal) from None

        retry = Retry.of(key, caller, action, expected_version)
        done = self._commits.apply(game_id, caller, retry, step)
        if not done.repeat:
            metrics.ACTIONS.labels(done.game.variant).inc()
        return self._reply(done.game, caller, done.entries)

    def join(
        self, game_id: str, caller: Credential | None, invite: str, player: Seat, key: str | None
    ) -> JoinReply:
        if key is not None and len(key) < credentials.MIN_ROOT:
            detail = (
                f"A join's Idempotency-Key guards its token, so it must be {credentials.MIN_ROOT} "
                "characters or more, random and kept secret."
            )
            raise Refusal("idempotency_key_too_short", detail)
        root = key or credentials.new_secret()

        def token(game: AnyGame) -> str:
            return credentials.token("seat", root, game.keys.salt, "joined")

        def step(change: Change, _: int | None) -> int:
            credentials.check_invite(change.game, invite)
            holder = Credential.read(token(change.game)).fingerprint
            return seating.join(change, replace(player, holder=holder))

        retry = Retry.of(key, None, credentials.invite_fingerprint(invite), player)
        done = self._commits.apply(game_id, caller, retry, step)
        credentials.seat_of(done.game, caller)  # A wrong token is refused on a repeat too.
        joiner = Credential.read(token(done.game))
        # By the time of a repeat, the seats may have closed up, or the joiner may have left.
        seated = any(seat.holder == joiner.fingerprint for seat in done.game.seats)
        reply = self._reply(done.game, joiner if seated else None, done.entries)
        seat = reply.game.you.seat if reply.game.you else done.filled
        return JoinReply(seat or 0, token(done.game), reply.game, reply.events)

    def add_bot(self, game_id: str, caller: Credential, bot: Seat, key: str | None) -> JoinReply:
        def step(change: Change, _: int | None) -> int:
            _check_role(caller, "host", "add a bot")
            return seating.join(change, bot)

        done = self._commits.apply(game_id, caller, Retry.of(key, caller, bot), step)
        reply = self._reply(done.game, caller, done.entries)
        return JoinReply(done.filled or 0, None, reply.game, reply.events)

    def leave(self, game_id: str, caller: Credential, seat: int, key: str | None) -> GameReply:
        def step(change: Change, caller_seat: int | None) -> None:
            if seat != caller_seat:
                _check_role(caller, "host", "remove someone else")
            if seat >= len(change.game.seats):
                raise Refusal("seat_not_found", f"Nobody is in seat {seat}.")
            seating.leave(change, seat, removed=seat != caller_seat)

        done = self._commits.apply(game_id, caller, Retry.of(key, caller, "leave", seat), step)
        return self._reply(done.game, None, done.entries)

    def start(self, game_id: str, caller: Credential, key: str | None) -> GameReply:
        return self._as_host(game_id, caller, key, "start the game", seating.start)

    def rematch(self, game_id: str, caller: Credential, key: str | None) -> GameReply:
        rematch = partial(seating.rematch, secret=credentials.new_secret())
        return self._as_host(game_id, caller, key, "call a rematch", rematch)

    def delete(self, game_id: str, caller: Credential) -> None:
        credentials.seat_of(self._store.load(game_id).game, caller)
        _check_role(caller, "host", "delete the game")
        self._store.delete(game_id)

    def position(self, game_id: str, caller: Credential) -> tuple[AnyVariant, Any, Any]:
        """The variant, the house rules and what the caller knows, at a table that allows hints."""
        game = self._commits.load(game_id).game
        seat = _seated(credentials.seat_of(game, caller), "ask for advice")
        if not game.options.hints:
            raise Refusal("hints_off", 'This game was not created with "hints": true.')
        return game.rulebook, game.rules, actions.position_of(game, seat)

    def record(self, game_id: str, caller: Credential | None, match: int | None) -> Record:
        game = self._commits.load(game_id).game
        credentials.seat_of(game, caller)
        match = match or game.match
        if match > game.match:
            raise Refusal("match_not_found", f"This game has only reached match {game.match}.")
        if match > len(game.match_ends):
            detail = f"Match {match} is not finished, and its record would show hidden cards."
            raise Refusal("match_not_finished", detail)
        after, last = (0, *game.match_ends)[match - 1 : match + 1]
        entries: list[Entry] = []
        for start in range(after, last, RECORD_PAGE):
            entries += self._store.load(game_id, "", start, min(RECORD_PAGE, last - start)).entries
        return offload.BULK.run(partial(record_from, entries))

    def _as_host(
        self,
        game_id: str,
        caller: Credential,
        key: str | None,
        deed: str,
        work: Callable[[Change], None],
    ) -> GameReply:
        def step(change: Change, _: int | None) -> None:
            _check_role(caller, "host", deed)
            work(change)

        done = self._commits.apply(game_id, caller, Retry.of(key, caller, deed), step)
        return self._reply(done.game, caller, done.entries)

    def _reply(
        self,
        game: AnyGame,
        caller: Credential | None,
        entries: Sequence[Entry],
        has_more: bool = False,
    ) -> GameReply:
        seat = credentials.seat_of(game, caller)
        url = self._stream_url(game.id, caller.stream_key) if caller and seat is not None else None
        return GameReply(view(game, seat, url), events_for(seat, entries), has_more)


def _check_role(caller: Credential, role: Role, deed: str) -> None:
    if caller.role != role:
        raise Refusal("forbidden", f"Only the {role} token can {deed}.")


def _seated(seat: int | None, deed: str) -> int:
    if seat is None:
        raise Refusal("forbidden", f"Only a seat token can {deed}, and that is the host token.")
    return seat
