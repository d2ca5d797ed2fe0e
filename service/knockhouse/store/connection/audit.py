"""Warning the operator about a Redis that could lose games."""

import threading
from collections.abc import Iterator

import redis

from knockhouse.base.refusals import Refusal
from knockhouse.store.connection.client import Client
from knockhouse.store.connection.node import Node

RETRY_SECONDS = 2.0


def warnings(client: Client, stopping: threading.Event | None = None) -> Iterator[str]:
    """Waits for Redis if it has to: the two are often started together."""
    if (found := _audit_all(client)) is None:
        yield "Redis cannot be reached yet. Game routes answer 503 until it can."
    stopping = stopping or threading.Event()
    while found is None and not stopping.wait(RETRY_SECONDS):
        found = _audit_all(client)
    yield from found or ()


def _audit_all(client: Client) -> list[str] | None:
    try:
        with client.deadline():
            found = [w for node in client.servers.primaries() for w in _audit(node, client)]
    except Refusal:
        return None
    return list(dict.fromkeys(found))


def _audit(node: Node, client: Client) -> list[str]:
    # Hosted Redis often disables CONFIG, so INFO is asked first and either may be missing.
    facts = _info(node) | _config(node, "save", "appendfsync")
    found = []
    if int(facts.get("redis_version", "7").split(".")[0]) < 7:
        found.append("Redis is older than 7.0, and cannot run the scripts that store games.")
    if facts.get("cluster_enabled") == "1" and not client.servers.is_cluster:
        found.append("Redis is a Cluster node, so its URL must start with redis+cluster://.")
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        found.append(f"Redis may evict games: maxmemory-policy is {policy}. Set it to noeviction.")
    if facts.get("aof_enabled") == "0":
        kept = "nothing on disk" if facts.get("save") == "" else "only snapshots on disk, at best"
        found.append(f"Redis keeps {kept}, so a restart loses moves. Set appendonly yes.")
    elif (sync := facts.get("appendfsync", "always")) != "always":
        found.append(f"A power cut can lose the latest moves: appendfsync is {sync}, not always.")
    return found


def _info(node: Node) -> dict[str, str]:
    try:
        lines = node.ask("INFO").decode(errors="replace").splitlines()
    except redis.ResponseError:
        return {}
    return dict(line.split(":", 1) for line in lines if ":" in line)


def _config(node: Node, *names: str) -> dict[str, str]:
    try:
        words = [word.decode() for word in node.ask("CONFIG", "GET", *names)]
    except redis.ResponseError:
        return {}
    return dict(zip(words[::2], words[1::2], strict=True))
