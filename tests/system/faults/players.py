"""Clients that play whole games at once, and write down every move that was acknowledged."""

import itertools
import random
import secrets
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field

import requests

from tests.harness import contract
from tests.harness.client import Api, Table, ok

PATIENCE_SECONDS = 150
TABLES = [
    ("knock_rummy", [{"name": "Ann"}, {"name": "Bob"}]),
    ("knock_poker", [{"name": "Ann"}, {"name": "Bob"}, {"name": "Cy"}]),
    ("knock_rummy", [{"name": "Ann"}, {"name": "Bob"}, {"bot": "casual"}]),
]


@dataclass
class Ledger:
    """One game, as its players were told that it went."""

    table: Table
    moves: list = field(default_factory=list)  # Each is (seat, action, events).
    overheard: list = field(default_factory=list)  # The events that a spectator was told of.


class Players:
    """With `retrying`, every change has a key and is sent until it is answered.

    Without, half have no key, and the first reply that is not a success is an error.
    """

    def __init__(self, url, clients, *, retrying, rounds=3):
        self._url, self._clients, self._retrying, self._rounds = url, clients, retrying, rounds
        self._numbers = itertools.count()
        self._enough, self._lock = threading.Event(), threading.Lock()
        self.ledgers = []
        self.counts = Counter()
        self.slowest_503 = 0.0

    def __enter__(self):
        contract.current()  # Or else every thread would build it for itself.
        self._threads = ThreadPoolExecutor(self._clients + 1)
        self._futures = [self._threads.submit(self._play) for _ in range(self._clients)]
        self._futures += [self._threads.submit(self._watch)] if self._retrying else []
        return self

    def __exit__(self, *error):
        """Finish the games in hand."""
        self._enough.set()
        self._threads.shutdown()
        self.check()

    def check(self):
        for future in self._futures:
            if future.done():
                future.result()

    def wait_for(self, actions):
        """Return once that many more actions have been acknowledged."""
        goal = self.counts["actions"] + actions
        while (so_far := self.counts["actions"]) < goal:
            give_up = time.monotonic() + PATIENCE_SECONDS
            while self.counts["actions"] == so_far:
                self.check()
                assert time.monotonic() < give_up, "Play did not resume"
                time.sleep(0.05)
            self.check()

    def _count(self, name):
        with self._lock:
            self.counts[name] += 1

    def _play(self):
        with closing(Api(self._url)) as api:
            while not self._enough.is_set():
                self._play_game(api, next(self._numbers))

    def _watch(self):
        """A spectator follows one game after another by long polls."""
        with closing(Api(self._url)) as api:
            ledger = None
            while not self._enough.is_set():
                if not (ledger := ledger or next(reversed(self.ledgers), None)):
                    time.sleep(0.05)
                    continue
                query = {"after": len(ledger.overheard), "wait": 2}
                reply = self._send(api, "GET", ledger.table.path, params=query)
                ledger.overheard += reply["events"]
                self._count("long polls")
                if reply["game"]["status"] == "finished":
                    ledger = None

    def _play_game(self, api, number):
        chance = random.Random(number)
        variant, players = TABLES[number % len(TABLES)]
        body = {"variant": variant, "players": players, "rounds": self._rounds}
        table = Table(api, self._send(api, "POST", "/v1/games", body, 201, key=self._key(chance)))
        ledger, game = Ledger(table), table.created["game"]
        self.ledgers.append(ledger)
        self._count("games")
        while game["status"] != "finished":
            seat, action = self._choose(table, game, chance)
            # No expected_version, so that only the key stands between a retry and a second move.
            request = (api, "POST", f"{table.path}/actions", action)
            secrets_sent = {"token": table.tokens[seat], "key": self._key(chance)}
            reply = self._send(*request, **secrets_sent)
            ledger.moves.append((seat, action, reply["events"]))
            self._count("readies" if action["type"] == "ready" else "actions")
            if secrets_sent["key"] and chance.random() < 0.05:
                assert self._send(*request, **secrets_sent)["events"] == reply["events"]
                self._count("needless repeats")
            game = reply["game"]

    def _key(self, chance):
        return secrets.token_hex(16) if self._retrying or chance.random() < 0.5 else None

    def _choose(self, table, game, chance):
        for seat in [game["turn"]["seat"]] if game["turn"] else table.tokens:
            you = game["you"]
            if not (you and you["seat"] == seat):
                read = self._send(table.api, "GET", table.path, token=table.tokens[seat])["game"]
                assert read["version"] == game["version"], "A read is not as was acknowledged"
                you = read["you"]
            if legal := you["legal_actions"]:
                knocks = [action for action in legal if action["type"] == "knock"]
                others = [action for action in legal if action["type"] != "knock"]
                return seat, chance.choice(knocks if knocks and chance.random() < 0.15 else others)
        raise AssertionError(f"Nobody can act in {game}")

    def _send(self, api, method, path, body=None, status=200, **options):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while True:
            self._count("requests")
            try:
                response = api.send(method, path, body, **options)
            except requests.RequestException:
                if not self._retrying or time.monotonic() > give_up:
                    raise
                self._count("retries after no reply")
            else:
                passing = response.status_code in (502, 503, 504) and time.monotonic() < give_up
                if not (self._retrying and passing):
                    return ok(response, status)
                assert response.headers["Retry-After"]
                self._count(f"retries after {response.status_code}")
                if response.status_code == 503:
                    self.slowest_503 = max(self.slowest_503, response.elapsed.total_seconds())
            time.sleep(0.2)
