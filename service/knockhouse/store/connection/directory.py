"""Which primary owns which keys, as Sentinel or Redis Cluster last said.

redis-py's clients for the two are not used. WAIT must share its script's connection, a lookup must
fit in a call's deadline, and one shard's trouble must not cost the others their connections.
"""

import threading
import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from knockhouse.store.connection.node import Node

Address = tuple[str, int]
NewNode = Callable[[str, int], Node]


class Shard(NamedTuple):
    last_slot: int
    first_slot: int
    primary: Address
    informants: Sequence[Address] = ()  # Others that can be asked next time.
    alias: Address | None = None  # What redirections call the primary.


def ask_sentinel(name: str, sentinel: Node, host: str) -> list[Shard]:
    found = sentinel.ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)
    if not found:
        raise redis.ConnectionError(f"Sentinel knows no primary called {name}")
    return [Shard(REDIS_CLUSTER_HASH_SLOTS - 1, 0, (found[0].decode(), int(found[1])))]


def ask_cluster(node: Node, host: str, *, by_name: bool) -> list[Shard]:
    """With `by_name`, a node is reached by its `cluster-announce-hostname`, if it has one."""

    def address(member: list[Any], *, by_name: bool) -> Address:
        endpoint, port = member[:2]
        details = member[3] if len(member) > 3 else []
        name = dict(zip(details[::2], details[1::2], strict=True)).get(b"hostname")
        # A node with no endpoint of its own is at the host that was asked.
        return ((by_name and name) or endpoint or host.encode()).decode(), port

    shards = []
    for first, last, *members in node.ask("CLUSTER", "SLOTS"):
        nodes = [address(member, by_name=by_name) for member in members]
        shards.append(Shard(last, first, nodes[0], nodes, address(members[0], by_name=False)))
    if not shards:
        raise redis.ConnectionError("the Cluster node knows of no slots")
    return sorted(shards)


class Directory:
    def __init__(
        self,
        seeds: Sequence[Address],
        ask: Callable[[Node, str], list[Shard]],
        new_informant: NewNode,
        new_primary: NewNode,
        fresh_seconds: float,
        *,
        is_cluster: bool = False,
    ) -> None:
        self.is_cluster = is_cluster
        self._seeds = seeds
        self._ask = ask
        self._new_informant = new_informant
        self._new_primary = new_primary
        self._fresh_seconds = fresh_seconds
        self._informants = deque((seed, new_informant(*seed)) for seed in seeds)
        self._primaries: dict[Address, Node] = {}
        self._newcomers: dict[Address, Node] = {}  # Those that are importing their first slot.
        self._shards: list[Shard] = []
        self._doubted: set[Node] = set()
        self._fresh_until = float("inf")
        self._lookup = threading.Lock()

    def owner(self, key: str) -> Node:
        overdue = time.monotonic() - self._fresh_until
        if overdue > self._fresh_seconds and not self.is_cluster:
            # This worker has been quiet, and a primary that Sentinel replaced would not say so.
            self._doubted.update(self._primaries.values())
        elif overdue > 0:
            self._fresh_until = float("inf")
            threading.Thread(target=self._refresh, daemon=True).start()
        slot = key_slot(key.encode())
        # Only calls for a doubted shard wait for a lookup, so the healthy shards are not held up.
        if not self._trusted(node := self._holder(slot)):
            with self._lookup:
                if not self._trusted(self._holder(slot)):
                    self._look()
            node = self._holder(slot)
        if node is None:
            raise redis.ConnectionError(f"no shard serves slot {slot}")
        return node

    def primaries(self) -> list[Node]:
        with self._lookup:
            if self._doubted or not self._shards or time.monotonic() > self._fresh_until:
                self._look()
        return list(self._primaries.values())

    def shard_tags(self) -> list[int]:
        self.primaries()
        tags: dict[Node, int] = {}
        for tag in count(1):
            if node := self._holder(key_slot(b"%d" % tag)):
                tags.setdefault(node, tag)
            if len(tags) >= len(self._primaries):
                break
        return list(tags.values())

    def at(self, host: str, port: int) -> Node:
        for shard in self._shards:
            if shard.alias == (host, port):
                return self._primaries[shard.primary]
        if (host, port) not in self._newcomers:
            self._newcomers[host, port] = self._new_primary(host, port)
        return self._newcomers[host, port]

    def doubt(self, node: Node) -> None:
        self._doubted.add(node)

    def _trusted(self, node: Node | None) -> bool:
        return node is not None and node not in self._doubted

    def _holder(self, slot: int) -> Node | None:
        index = bisect_left(self._shards, (slot,))
        if index < len(self._shards) and self._shards[index].first_slot <= slot:
            return self._primaries[self._shards[index].primary]
        return None

    def _refresh(self) -> None:
        with self._lookup, suppress(redis.RedisError):
            self._look()

    def _look(self) -> None:
        """Ask until somebody answers. If nobody does, what was last heard stands."""
        doubted = set(self._doubted)
        try:
            self._adopt(self._first_answer())
        except redis.RedisError:
            if not self._shards:
                raise
        finally:
            self._doubted -= doubted
            self._fresh_until = time.monotonic() + self._fresh_seconds
        if not doubted.isdisjoint(self._primaries.values()):
            # The informant may be cut off and out of date, so another is asked next time.
            self._informants.rotate(-1)

    def _first_answer(self) -> list[Shard]:
        failure = redis.RedisError()
        for (host, _), informant in list(self._informants):
            # It stays at the back if it fails, even if the caller's deadline ends the call.
            self._informants.rotate(-1)
            try:
                shards = self._ask(informant, host)
            except redis.RedisError as error:
                failure = error
            else:
                self._informants.rotate(1)
                return shards
        raise failure

    def _adopt(self, shards: list[Shard]) -> None:
        known = dict(self._informants)
        wanted = {*self._seeds, *(at for shard in shards for at in shard.informants)}
        kept = [(at, node) for at, node in known.items() if at in wanted]
        added = [(at, self._new_informant(*at)) for at in wanted - known.keys()]
        primaries = {
            address: self._primaries.get(address) or self._new_primary(*address)
            for address in {shard.primary for shard in shards}
        }
        demoted = [node for at, node in self._primaries.items() if at not in primaries]
        self._informants, self._primaries, self._shards = deque(kept + added), primaries, shards
        newcomers, self._newcomers = self._newcomers, {}
        for node in (*demoted, *newcomers.values()):
            node.disconnect()
