import pytest

from knockhouse.store import wakeups
from knockhouse.store.games import channel
from knockhouse.store.wakeups import Wakeups
from tests.harness.processes import eventually
from tests.harness.relay import Relay
from tests.store.play import client_of, create, move, store_at

PATIENCE = 30


@pytest.fixture(autouse=True)
def _brisk(monkeypatch):
    monkeypatch.setattr(wakeups, "PING_SECONDS", 0.5)
    monkeypatch.setattr(wakeups, "RETRY_SECONDS", 0.1)


def rings(bell):
    rang = bell.wait(PATIENCE)
    bell.clear()
    return rang


def subscribers(topology, game_id):
    return sum(s.client.pubsub_numsub(channel(game_id))[0][1] for s in topology.servers)


def test_a_move_and_a_deletion_wake_every_waiter(topology, store):
    created, waking = create(store), Wakeups(client_of(topology.url).servers)
    with waking.bell(created.game.id) as first:
        assert rings(first), "A new subscription rings, for all that it may have missed"
        with waking.bell(created.game.id) as second:
            move(store, created)
            assert rings(first)
            assert rings(second)
        store.delete(created.game.id)
        assert rings(first)


def test_a_dropped_subscription_is_made_again(topology, store):
    created = create(store)
    with Wakeups(client_of(topology.url).servers).bell(created.game.id) as bell:
        assert rings(bell)
        assert sum(s.client.client_kill_filter(_type="pubsub") for s in topology.servers)
        assert rings(bell)
        move(store, created)
        assert rings(bell)


def test_a_subscription_that_goes_silent_is_replaced(running):
    redis = running("password")
    store, port = store_at(redis.url), redis.servers[0].port
    created = create(store)
    with Relay(port) as relay:
        waking = Wakeups(client_of(redis.url.replace(str(port), str(relay.port))).servers)
        with waking.bell(created.game.id) as bell:
            assert rings(bell)
            relay.silence()
            moved = move(store, created)
            assert rings(bell)
            move(store, moved)
            assert rings(bell)


def test_channels_are_given_up_once_nobody_waits(running):
    redis = running("password")
    waking = Wakeups(client_of(redis.url).servers)
    with waking.bell("stays") as stays:
        with waking.bell("goes") as goes:
            assert rings(stays)
            assert rings(goes)
        eventually(lambda: subscribers(redis, "goes") == 0)
        eventually(lambda: subscribers(redis, "stays") == 1)
    eventually(lambda: subscribers(redis, "stays") == 0)
    with waking.bell("goes") as again:
        assert rings(again)
