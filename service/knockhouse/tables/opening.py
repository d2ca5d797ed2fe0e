"""Creating a game: its id, its secrets, and the limit on how many one client may make."""

import math
import secrets
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import Value
from knockhouse.cards.deck import Card
from knockhouse.game import seating
from knockhouse.game.change import Change
from knockhouse.game.log import events_for
from knockhouse.game.state import AnyGame, Game, Keys, Options, Seat
from knockhouse.game.view import view
from knockhouse.rules.house_rules import Rules
from knockhouse.runtime import metrics
from knockhouse.store.games import CREATION, GameStore, NoSuchGame
from knockhouse.tables import commits, credentials
from knockhouse.tables.commits import Commits, Done, Retry
from knockhouse.tables.credentials import Credential
from knockhouse.tables.replies import CreateReply, SeatToken, TryLater


class NewGame(Value, frozen=True):
    variant: str
    rules: Rules
    options: Options
    players: Sequence[Seat]
    open_seats: int = 0
    decks: Sequence[Sequence[Card]] = ()


class Opener:
    def __init__(self, store: GameStore, commits: Commits, games_a_minute: int) -> None:
        self._store = store
        self._commits = commits
        self._limit = games_a_minute

    def create(self, new: NewGame, key: str | None, client: str) -> CreateReply:
        # The id follows from the key, so a repeat finds its game with no index of keys.
        root = key or credentials.new_secret()
        game_id = credentials.game_id(root)
        retry = Retry.of(key, None, new)
        retry = retry and retry._replace(name=CREATION)
        for _ in range(commits.ATTEMPTS):
            earlier = self._earlier(game_id, retry) if retry else None
            if done := earlier or self._open(game_id, new, root, retry, client):
                return _reply(done, new, root)
        raise commits.too_busy()

    def _earlier(self, game_id: str, retry: Retry) -> Done | None:
        try:
            receipt = self._store.load(game_id, CREATION).receipt
            return self._commits.repeat(game_id, retry, receipt) if receipt else None
        except NoSuchGame as missing:
            if not missing.deleted:
                return None
        detail = "That Idempotency-Key made a game that has since been deleted. Use a new key."
        raise Refusal("idempotency_key_reused", detail)

    def _open(
        self, game_id: str, new: NewGame, root: str, retry: Retry | None, client: str
    ) -> Done | None:
        salt = secrets.token_hex(8)
        keys = Keys(
            salt,
            host=Credential.read(credentials.token("host", root, salt)).fingerprint,
            invite=credentials.invite_fingerprint(credentials.invite_code(root, salt)),
        )
        players = list(new.players)
        for listed in _seat_tokens(new, root, salt):
            holder = Credential.read(listed.token).fingerprint
            players[listed.seat] = replace(players[listed.seat], holder=holder)

        secret = credentials.new_secret()
        game: AnyGame = Game(game_id, new.variant, new.rules, new.options, keys, secret)
        now = self._store.now(game_id) if new.options.turn_seconds else 0
        change = Change(game, now, commits.CHANCE)
        work = partial(seating.open_table, change, players, new.open_seats, new.decks)
        commits.decide(change, work, bots=any(player.bot for player in players))
        self._check_limit(client)
        if done := self._commits.commit(b"", change, retry):
            metrics.GAMES.labels(new.variant).inc()
        return done

    def _check_limit(self, client: str) -> None:
        if self._limit:
            count, left = self._store.count_creation(credentials.fingerprint(client))
            if count > self._limit:
                detail = f"One client may create {self._limit} games a minute."
                raise TryLater("too_many_games", detail, max(1, math.ceil(left / 1000)))


def _seat_tokens(new: NewGame, root: str, salt: str) -> list[SeatToken]:
    return [
        SeatToken(seat, credentials.token("seat", root, salt, f"listed {seat}"))
        for seat, player in enumerate(new.players)
        if not player.bot
    ]


def _reply(done: Done, new: NewGame, root: str) -> CreateReply:
    salt = done.game.keys.salt
    return CreateReply(
        host_token=credentials.token("host", root, salt),
        invite_code=credentials.invite_code(root, salt),
        seat_tokens=_seat_tokens(new, root, salt),
        game=view(done.game, None),
        events=events_for(None, done.entries),
    )
