"""Games to store, and a store to put them in."""

import random
import secrets
import threading

import pytest

from knockhouse.base.refusals import Refusal
from knockhouse.game import actions, seating
from knockhouse.game.change import Change
from knockhouse.game.state import Game, Keys, Options, Seat
from knockhouse.runtime.redis_url import RedisUrl
from knockhouse.store.connection import servers
from knockhouse.store.connection.client import Client
from knockhouse.store.games import GameStore
from knockhouse.variants import VARIANTS
from tests.harness.processes import eventually

TTL = 3600


class Bell:
    """A listener that only notes that it was rung, and with which stamps."""

    def __init__(self):
        self._rung, self.stamps = threading.Event(), []

    def ring(self, stamp=b""):
        self.stamps.append(stamp)
        self._rung.set()

    def expect(self, stamp):
        pass

    def advance(self, old_stamp, stored):
        pass

    def rings(self):
        rang = self._rung.wait(30)
        self._rung.clear()
        return rang


def client_of(url):
    return Client(servers.find(RedisUrl.parse(url)))


def store_at(url, replicas=0):
    store = GameStore(client_of(url), TTL, replicas)
    eventually(lambda: store.check_ready() is None, ignoring=Refusal)
    return store


def opening(game_id=None):
    """The change that creates a game."""
    rules = VARIANTS["knock_rummy"].rules_type()
    game = Game(
        game_id or secrets.token_hex(10), "knock_rummy", rules, Options(1), Keys(), "0" * 64
    )
    change = Change(game, 0, random.Random(0))
    seating.open_table(change, seating.Setup([Seat("Ann"), Seat("Bob")]))
    return change


def a_move(game):
    change = Change(game, 0, random.Random(0))
    actions.act(change, game.to_act, actions.legal_actions(game, game.to_act)[0], None)
    return change


def create(store, game_id=None, *receipt):
    change = opening(game_id)
    return store.commit(b"", change.game, change.entries, *receipt)


def move(store, stored, *receipt):
    change = a_move(stored.game)
    return store.commit(stored.stamp, change.game, change.entries, *receipt)


def refusal(code, work, *args):
    with pytest.raises(Refusal) as caught:
        work(*args)
    assert caught.value.code == code
    return caught.value
