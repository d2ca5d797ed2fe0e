"""Games that a release stored, kept as files."""

import json

from tests.harness.client import Table


def thaw(file, api, redis):
    saved = json.loads(file.read_text())
    redis.delete(*saved["hashes"], *saved["lists"])
    for key, fields in saved["hashes"].items():
        redis.hset(key, mapping=fields)
    for key, entries in saved["lists"].items():
        redis.rpush(key, *entries)
    for key in (*saved["hashes"], *saved["lists"]):
        redis.expire(key, 600)
    return saved, Table(api, saved)


def as_known_then(now, then):
    """`now`, without the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_known_then(now[key], then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_known_then, now, then))
    return now
