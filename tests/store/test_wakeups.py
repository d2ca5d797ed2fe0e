import pytest

from knockhouse.store import channels, wakeups
from knockhouse.store.wakeups import Wakeups
from tests.harness.processes import eventually
from tests.harness.relay import Relay
from tests.store.play import Bell, client_of, create, move, store_at


@pytest.fixture(autouse=True)
def _brisk(monkeypatch):
    monkeypatch.setattr("knockhouse.store.connection.subscriber.PING_SECONDS", 0.5)
    monkeypatch.setattr(wakeups, "REVIEW_SECONDS", 0.1)
    monkeypatch.setattr(wakeups, "LINGER_SECONDS", 0.1)


def subscribers(topology, game_id):
    return sum(s.client.pubsub_numsub(channels.plain(game_id))[0][1] for s in topology.servers)


def test_a_move_and_a_deletion_ring_the_listener(topology, store):
    created, waking = create(store), Wakeups(client_of(topology.url).servers)
    with waking.listening(created.game.id, Bell) as first:
        assert first.rings(), "A new subscription rings, for all that it may have missed"
        move(store, created)
        assert first.rings()
        store.delete(created.game.id)
        assert first.rings()


def test_a_dropped_subscription_is_made_again(topology, store):
    created = create(store)
    with Wakeups(client_of(topology.url).servers).listening(created.game.id, Bell) as bell:
        assert bell.rings()
        assert sum(s.client.client_kill_filter(_type="pubsub") for s in topology.servers)
        assert bell.rings()
        move(store, created)
        assert bell.rings()


def test_a_subscription_that_goes_silent_is_replaced(running):
    redis = running("password")
    store, port = store_at(redis.url), redis.servers[0].port
    created = create(store)
    with Relay(port) as relay:
        waking = Wakeups(client_of(redis.url.replace(str(port), str(relay.port))).servers)
        with waking.listening(created.game.id, Bell) as bell:
            assert bell.rings()
            relay.silence()
            moved = move(store, created)
            assert bell.rings()
            move(store, moved)
            assert bell.rings()


def test_channels_are_given_up_once_nobody_waits(running):
    redis = running("password")
    waking = Wakeups(client_of(redis.url).servers)
    with waking.listening("stays", Bell) as stays:
        with waking.listening("goes", Bell) as goes:
            assert stays.rings()
            assert goes.rings()
        eventually(lambda: subscribers(redis, "goes") == 0)
        eventually(lambda: subscribers(redis, "stays") == 1)
    eventually(lambda: subscribers(redis, "stays") == 0)
    with waking.listening("goes", Bell) as again:
        assert again.rings()
