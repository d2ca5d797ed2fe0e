"""A game stored by any release opens whole, and can be played to its end."""

import json
from pathlib import Path

import pytest

from knockhouse.store.formats import FORMAT
from tests.harness.client import Table, ok

HERE = Path(__file__).parent


def frozen(pattern):
    files = sorted(HERE.glob(f"format_*/{pattern}.json"))
    return pytest.mark.parametrize("file", files, ids=lambda f: f"{f.parent.name}-{f.stem}")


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


def test_every_format_is_frozen_at_every_stage():
    for number in range(1, FORMAT + 1):
        assert len(list(HERE.glob(f"format_{number}/game_*.json"))) >= 14
        assert len(list(HERE.glob(f"format_{number}/record_*.json"))) >= 2


@frozen("game_*")
def test_a_frozen_game_opens_whole_and_plays_to_its_end(file, api, redis_server):
    saved, table = thaw(file, api, redis_server.client)
    then = {"game": saved["game"], "events": saved["events"]}
    assert as_known_then(table.read(0, after=0), then) == then

    if saved["game"]["status"] == "waiting":
        ok(table.join("Cy"), 201)
        ok(table.as_host("start"))
    # With a one-second clock running, a move may come too late.
    while table.game()["status"] != "finished":
        if move := table.next_move():
            assert table.act(*move).ok or saved["game"]["turn_seconds"]
    for match in range(1, saved["game"]["match"] + 1):
        assert ok(api.post("/v1/records/verify", table.record(match=match)))["problems"] == []
    assert table.record()["digest"] == table.game()["digest"]


@frozen("game_*_between_rounds")
def test_a_frozen_receipt_still_answers_its_repeat(file, api, redis_server):
    saved, table = thaw(file, api, redis_server.client)
    reply = ok(table.act(0, {"type": "draw", "source": "discard"}, key="frozen"))
    assert [event["type"] for event in reply["events"]] == ["drew"]
    assert reply["game"]["version"] == saved["game"]["version"]


@frozen("record_*")
def test_a_frozen_record_verifies(file, api):
    verdict = ok(api.post("/v1/records/verify", json.loads(file.read_text())))
    assert (verdict["valid"], verdict["problems"]) == (True, [])
