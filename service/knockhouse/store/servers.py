"""Finding the server that owns a key: a single Redis, Sentinel's primary, or a Cluster shard."""

import threading
from typing import Any, Protocol

import redis
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode, RedisCluster
from redis.maint_notifications import MaintNotificationsConfig
from redis.retry import Retry
from redis.sentinel import Sentinel

from knockhouse.redis_url import RedisUrl

REPLY_SECONDS = 1.0
# Short, so that several dead Sentinels or shards can be tried within one call's deadline.
LOOKUP_SECONDS = 0.4


class Servers(Protocol):
    def owner(self, key: str) -> redis.Redis: ...
    def primaries(self) -> list[redis.Redis]: ...
    def doubt(self, server: redis.Redis) -> None:
        """A call to `server` failed, so look again before trusting it to be the owner."""


def find(url: RedisUrl) -> Servers:
    """Nothing connects until it is needed, so the service can start while Redis is down."""
    if url.kind == "cluster":
        return _Cluster(url)
    options: dict[str, Any] = _options(url, REPLY_SECONDS) | url.login | {"db": url.db}
    if url.kind == "sentinel":
        lookup = _options(url, LOOKUP_SECONDS) | url.sentinel_login
        sentinel = Sentinel(url.hosts, sentinel_kwargs=lookup)
        return _Single(sentinel.master_for(url.name, **options))
    if url.kind == "unix":
        return _Single(redis.Redis(unix_socket_path=url.name, **options))
    return _Single(redis.Redis(*url.hosts[0], **options))


def _options(url: RedisUrl, timeout: float) -> dict[str, Any]:
    return {
        # By default a call that times out is sent again, and a script may run twice.
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        # Otherwise a server may announce maintenance and have these timeouts relaxed.
        "maint_notifications_config": MaintNotificationsConfig(enabled=False),
        **({"ssl": True, **url.tls} if url.tls else {}),
    }


class _Single:
    def __init__(self, server: redis.Redis) -> None:
        self._server = server

    def owner(self, key: str) -> redis.Redis:
        return self._server

    def primaries(self) -> list[redis.Redis]:
        return [self._server]

    def doubt(self, server: redis.Redis) -> None:
        # A new connection asks Sentinel, or DNS, where the primary is now.
        server.connection_pool.disconnect(inuse_connections=False)


class _Cluster:
    """Uses the cluster client for its slot map only, as WAIT must share the script's connection."""

    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._cluster: RedisCluster | None = None
        self._doubted: set[redis.Redis] = set()
        self._lookup = threading.Lock()

    def owner(self, key: str) -> redis.Redis:
        cluster = self._connected()
        try:
            server = self._owner(cluster, key)
        except redis.exceptions.SlotNotCoveredError:
            server = None
        # Only calls for a doubted shard look again, so the healthy shards are not held up.
        if server is None or server in self._doubted:
            with self._lookup:
                if server is None or server in self._doubted:
                    cluster.nodes_manager.initialize()
                    self._doubted.clear()
            server = self._owner(cluster, key)
        return server

    def primaries(self) -> list[redis.Redis]:
        cluster = self._connected()
        if self._doubted:
            with self._lookup:
                cluster.nodes_manager.initialize()
                self._doubted.clear()
        return [cluster.get_redis_connection(node) for node in cluster.get_primaries()]

    def doubt(self, server: redis.Redis) -> None:
        self._doubted.add(server)

    @staticmethod
    def _owner(cluster: RedisCluster, key: str) -> redis.Redis:
        return cluster.get_redis_connection(cluster.get_node_from_key(key))

    def _connected(self) -> RedisCluster:
        if self._cluster is None:
            with self._lookup:
                self._cluster = self._cluster or RedisCluster(
                    startup_nodes=[ClusterNode(*host) for host in self._url.hosts],
                    require_full_coverage=False,
                    dynamic_startup_nodes=False,
                    **_options(self._url, REPLY_SECONDS),
                    **self._url.login,
                )
        return self._cluster
