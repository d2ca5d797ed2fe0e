"""Finding the server that owns a key: a single Redis, Sentinel's primary, or a Cluster shard."""

from functools import partial
from typing import Any, Protocol

import redis
from redis.backoff import NoBackoff
from redis.maint_notifications import MaintNotificationsConfig
from redis.retry import Retry

from knockhouse.runtime.redis_url import RedisUrl
from knockhouse.store.connection.directory import Directory, ask_cluster, ask_sentinel

REPLY_SECONDS = 1.0
# Short, so that several dead Sentinels or shards can be tried within one call's deadline.
LOOKUP_SECONDS = 0.4
# After a planned failover, Sentinel's old primary goes on taking writes for several seconds and
# then discards them. A Cluster node redirects at once, so its map can be trusted for longer.
SENTINEL_FRESH_SECONDS = 1.0
CLUSTER_FRESH_SECONDS = 30.0


class Servers(Protocol):
    def owner(self, key: str) -> redis.Redis: ...
    def primaries(self) -> list[redis.Redis]: ...
    def doubt(self, server: redis.Redis) -> None:
        """A call to `server` failed, so look again before trusting it to be the owner."""


def find(url: RedisUrl) -> Servers:
    """Nothing connects until it is needed, so the service can start while Redis is down."""
    connect: Any = partial(redis.Redis, db=url.db, **_options(url, REPLY_SECONDS), **url.login)
    look = partial(redis.Redis, **_options(url, LOOKUP_SECONDS))
    if url.kind == "cluster":
        ask, look = ask_cluster, partial(look, **url.login)
        return Directory(url.hosts, ask, look, connect, CLUSTER_FRESH_SECONDS)
    if url.kind == "sentinel":
        ask, look = partial(ask_sentinel, url.name), partial(look, **url.sentinel_login)
        return Directory(url.hosts, ask, look, connect, SENTINEL_FRESH_SECONDS)
    if url.kind == "unix":
        return _Single(connect(unix_socket_path=url.name))
    return _Single(connect(*url.hosts[0]))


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
        # Hosted Redis fails over by changing its DNS name, which only a new connection reads.
        server.connection_pool.disconnect(inuse_connections=False)
