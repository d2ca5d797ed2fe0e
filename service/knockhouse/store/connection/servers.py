"""Finding the server that owns a key: a single Redis, Sentinel's primary, or a Cluster shard."""

from functools import partial
from ipaddress import ip_address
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
    is_cluster: bool

    def owner(self, key: str) -> Node: ...
    def primaries(self) -> list[Node]: ...
    def shard_tags(self) -> list[int]:
        """For each primary, a hash tag whose keys it owns."""

    def at(self, host: str, port: int) -> Node:
        """The node that a redirection names."""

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
        # A certificate that names the URL's hosts will name the others, not give their addresses.
        by_name = bool(url.tls) and not all(_is_address(host) for host, _ in url.hosts)
        ask = partial(ask_cluster, by_name=by_name)
        return Directory(url.hosts, ask, informant, primary, CLUSTER_FRESH_SECONDS, is_cluster=True)
    if url.kind == "sentinel":
        informant = partial(_node, url, LOOKUP_SECONDS, url.sentinel_login)
        ask = partial(ask_sentinel, url.name)
        return Directory(url.hosts, ask, informant, primary, SENTINEL_FRESH_SECONDS)
    return _Single(primary(*url.hosts[0]))


def _node(url: RedisUrl, timeout: float, login: dict[str, Any], host: str, port: int) -> Node:
    kind = redis.SSLConnection if url.tls else redis.Connection
    return Node(partial(kind, host=host, port=port, **_options(timeout), **login, **url.tls or {}))


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _options(timeout: float) -> dict[str, Any]:
    # Under protocol 3 a server may push messages, and announce maintenance to relax timeouts.
    return {"protocol": 2, "socket_timeout": timeout, "socket_connect_timeout": timeout}


class _Single:
    is_cluster = False

    def __init__(self, node: Node) -> None:
        self._node = node

    def owner(self, key: str) -> Node:
        return self._node

    def primaries(self) -> list[Node]:
        return [self._node]

    def shard_tags(self) -> list[int]:
        return [1]

    def at(self, host: str, port: int) -> Node:
        raise redis.ResponseError("Redis is a Cluster node, but its URL is not redis+cluster://")

    def doubt(self, node: Node) -> None:
        """There is no other."""
