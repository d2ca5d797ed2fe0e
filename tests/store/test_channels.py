"""On a Cluster, a game's announcements stay in its shard, and follow it to another."""

from knockhouse.store import channels
from knockhouse.store.games import keys
from tests.harness.processes import eventually
from tests.harness.topologies import Cluster, command
from tests.store.play import Bell, create, move, store_at


def broadcasts_received(cluster):
    return [b"messages_publish_received" in command(server, "INFO") for server in cluster.servers]


def listeners(server, game_id):
    return server.client.pubsub_shardnumsub(channels.sharded(game_id))[0][1]


def test_a_game_is_heard_through_a_reshard_and_a_failover_and_never_broadcast(tmp_path):
    with Cluster(tmp_path, replicated=True) as cluster:
        store, waiting = store_at(cluster.url), store_at(cluster.url).wakeups
        game_id = create(store).game.id
        key = keys(game_id)[0]
        with waiting.listening(game_id, Bell) as bell:

            def hears_a_move():
                owner = cluster.owner(key)
                shard = (owner, cluster.replica_of(owner))
                eventually(lambda: any(listeners(server, game_id) for server in shard))
                moved = move(store, store.load(game_id))
                return eventually(lambda: moved.stamp in bell.stamps)

            assert hears_a_move()
            cluster.move_slot(key)
            assert hears_a_move()
            cluster.promote_replica_of(cluster.owner(key))
            assert hears_a_move()
        assert not any(broadcasts_received(cluster))


def test_a_subscription_made_from_an_old_map_is_redirected(running):
    cluster = running("cluster")
    store = store_at(cluster.url)
    game_id = create(store).game.id
    cluster.move_slot(keys(game_id)[0])
    with store.wakeups.listening(game_id, Bell):
        eventually(lambda: listeners(cluster.owner(keys(game_id)[0]), game_id))
