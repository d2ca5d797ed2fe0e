import threading

import pytest

from knockhouse.store.connection import audit
from knockhouse.store.games import GameStore
from tests.harness.redis_server import DURABLE, RedisServer
from tests.harness.topologies import PASSWORD
from tests.store.play import client_of, create, refusal, store_at

EVICTS = ("--maxmemory-policy", "volatile-lru")
NO_CONFIG = ("--rename-command", "CONFIG", "")
NO_INFO = ("--rename-command", "INFO", "")


def assert_warns(url, *phrases):
    found = list(audit.warnings(client_of(url)))
    assert len(found) == len(phrases), found
    assert all(phrase in warning for phrase, warning in zip(phrases, found, strict=True)), found


@pytest.mark.parametrize(
    ("flags", "phrases"),
    [
        (DURABLE, []),
        ((), ["nothing on disk"]),
        (("--save", "60 1"), ["only snapshots"]),
        (("--appendonly", "yes"), ["appendfsync is everysec"]),
        ((*DURABLE, *EVICTS), ["may evict"]),
        ((*DURABLE, *NO_CONFIG), []),
        ((*EVICTS, *NO_CONFIG), ["may evict", "only snapshots on disk, at best"]),
        ((*NO_CONFIG, *NO_INFO), []),
    ],
)
def test_a_redis_that_could_lose_games_is_warned_of_but_used(tmp_path, flags, phrases):
    with RedisServer(tmp_path, *flags) as redis:
        assert_warns(redis.url, *phrases)
        assert create(store_at(redis.url))


def test_every_shard_is_looked_at_and_each_warning_given_once(running):
    cluster = running("cluster")
    cluster.servers[2].client.config_set("maxmemory-policy", "allkeys-lru")
    try:
        found = sorted(audit.warnings(client_of(cluster.url)))
    finally:
        cluster.servers[2].client.config_set("maxmemory-policy", "noeviction")
    assert [warning.split()[1] for warning in found] == ["keeps", "may"]


def test_a_cluster_node_behind_a_plain_url_is_pointed_out(running):
    url = f"redis://:{PASSWORD}@127.0.0.1:{running('cluster').servers[0].port}"
    assert_warns(url, "redis+cluster://", "nothing on disk")


def test_a_redis_that_starts_late_is_still_looked_at(tmp_path, monkeypatch):
    monkeypatch.setattr(audit, "RETRY_SECONDS", 0.05)
    redis = RedisServer(tmp_path, *DURABLE, *EVICTS)
    warnings = audit.warnings(client_of(redis.url))
    assert "cannot be reached yet" in next(warnings)
    with redis:
        assert "may evict" in next(warnings)


def test_a_stopping_worker_waits_no_longer_for_redis(tmp_path):
    stopping = threading.Event()
    stopping.set()
    (warning,) = audit.warnings(client_of(RedisServer(tmp_path).url), stopping)
    assert "cannot be reached yet" in warning


def test_redis_quoting_a_command_does_not_put_its_arguments_in_the_log(tmp_path, capsys):
    with RedisServer(tmp_path, "--rename-command", "EVALSHA", "") as redis:
        refusal("store_unavailable", GameStore(client_of(redis.url), 60).load, "private-id")
    log = capsys.readouterr().err
    assert "unknown command" in log
    assert "private-id" not in log
