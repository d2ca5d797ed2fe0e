"""Warning the operator about a Redis that could lose games."""

from typing import Any

import redis

from knockhouse.errors import Refusal
from knockhouse.store.link import Link


def warnings(link: Link) -> list[str]:
    try:
        with link.guarded():
            found = [warning for server in link.servers.primaries() for warning in _audit(server)]
    except Refusal:
        return ["Redis cannot be reached yet. Game routes answer 503 until it can."]
    return list(dict.fromkeys(found))


def _audit(server: redis.Redis) -> list[str]:
    # Hosted Redis often disables CONFIG, so INFO is asked first and either may be missing.
    facts = _ask(server.info) | _ask(server.config_get, "save", "appendfsync")
    found = []
    if int(str(facts.get("redis_version", 7)).split(".")[0]) < 7:
        found.append("Redis is older than 7.0, and cannot run the scripts that store games.")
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
