"""Warning the operator about a Redis that could lose games."""

import time
from collections.abc import Iterator
from typing import Any

import redis

from knockhouse.base.refusals import Refusal
from knockhouse.store.connection.client import Client
from knockhouse.store.connection.directory import Directory

RETRY_SECONDS = 2.0


def warnings(link: Client) -> Iterator[str]:
    """Waits for Redis if it has to: the two are often started together."""
    if (found := _audit_all(link)) is None:
        yield "Redis cannot be reached yet. Game routes answer 503 until it can."
    while found is None:
        time.sleep(RETRY_SECONDS)
        found = _audit_all(link)
    yield from found


def _audit_all(link: Client) -> list[str] | None:
    try:
        with link.guarded():
            found = [w for server in link.servers.primaries() for w in _audit(server, link)]
    except Refusal:
        return None
    return list(dict.fromkeys(found))


def _audit(server: redis.Redis, link: Client) -> list[str]:
    # Hosted Redis often disables CONFIG, so INFO is asked first and either may be missing.
    facts = _ask(server.info) | _ask(server.config_get, "save", "appendfsync")
    found = []
    if int(str(facts.get("redis_version", 7)).split(".")[0]) < 7:
        found.append("Redis is older than 7.0, and cannot run the scripts that store games.")
    if facts.get("cluster_enabled") and not isinstance(link.servers, Directory):
        found.append("Redis is a Cluster node, so its URL must start with redis+cluster://.")
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        found.append(f"Redis may evict games: maxmemory-policy is {policy}. Set it to noeviction.")
    if facts.get("aof_enabled") == 0:
        kept = "nothing on disk" if facts.get("save") == "" else "only snapshots on disk, at best"
        found.append(f"Redis keeps {kept}, so a restart loses moves. Set appendonly yes.")
    elif (sync := facts.get("appendfsync", "always")) != "always":
        found.append(f"A power cut can lose the latest moves: appendfsync is {sync}, not always.")
    return found


def _ask(command: Any, *args: str) -> dict[str, Any]:
    try:
        return dict(command(*args))
    except redis.ResponseError:
        return {}
