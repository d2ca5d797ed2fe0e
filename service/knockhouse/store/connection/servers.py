"""Finding the server that owns a key: a single Redis, Sentinel's primary, or a Cluster shard."""

from functools import partial
from typing import Any, Protocol

import redis

from knockhouse.runtime.redis_url import RedisUrl
from knockhouse.store.connection.directory import Directory, ask_cluster, ask_sentinel
from knockhouse.store.connection.node import Node

REPLY_SECONDS = 1.0
# Short, so that several dead Sentinels or shards can be tried within one call's deadline.
LOOKUP_SECONDS = 0.4
# After a planned failover, Sentinel's old primary goes on taking writes for several seconds and
# then discards them. A Cluster node redirects at once, so its map can be trusted for longer.
SENTINEL_FRESH_SECONDS = 1.0
CLUSTER_FRESH_SECONDS = 30.0


class Servers(Protocol):
    def owner(self, key: str) -> Node: ...
    def primaries(self) -> list[Node]: ...
    def doubt(self, node: Node) -> None:
        """A call to `node` failed, so look again before trusting it to be the owner."""


def find(url: RedisUrl) -> Servers:
    """Nothing connects until it is needed, so the service can start while Redis is down."""
    login = {"db": url.db, **url.login}
    if url.kind == "unix":
        unix: Any = redis.UnixDomainSocketConnection  # Its type hints make it look abstract.
        return _Single(Node(partial(unix, url.name, **_options(REPLY_SECONDS), **login)))
    primary = partial(_node, url, REPLY_SECONDS, login)
    if url.kind == "cluster":
        informant = partial(_node, url, LOOKUP_SECONDS, login)
        return Directory(url.hosts, ask_cluster, informant, primary, CLUSTER_FRESH_SECONDS)
    if url.kind == "sentinel":
        informant = partial(_node, url, LOOKUP_SECONDS, url.sentinel_login)
        ask = partial(ask_sentinel, url.name)
        return Directory(url.hosts, ask, informant, primary, SENTINEL_FRESH_SECONDS)
    return _Single(primary(*url.hosts[0]))


def _node(url: RedisUrl, timeout: float, login: dict[str, Any], host: str, port: int) -> Node:
    kind = redis.SSLConnection if url.tls else redis.Connection
    return Node(partial(kind, host=host, port=port, **_options(timeout), **login, **url.tls or {}))


def _options(timeout: float) -> dict[str, Any]:
    # Under protocol 3 a server may push messages, and announce maintenance to relax timeouts.
    return {"protocol": 2, "socket_timeout": timeout, "socket_connect_timeout": timeout}


class _Single:
    def __init__(self, node: Node) -> None:
        self._node = node

    def owner(self, key: str) -> Node:
        return self._node

    def primaries(self) -> list[Node]:
        return [self._node]

    def doubt(self, node: Node) -> None:
        # Hosted Redis fails over by changing its DNS name, which only a new connection reads.
        node.disconnect()
