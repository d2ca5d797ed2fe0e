"""A game stored by any release opens whole, and can be played to its end."""

import json
from pathlib import Path

import pytest

from knockhouse.store.formats import FORMAT
from tests.harness.client import ok, refused
from tests.harness.frozen import as_known_then, thaw

HERE = Path(__file__).parent


def frozen(pattern):
    files = sorted(HERE.glob(f"format_*/{pattern}.json"))
    return pytest.mark.parametrize("file", files, ids=lambda f: f"{f.parent.name}-{f.stem}")


def play_a_move(table):
    """A move is accepted, unless the game's one-second clock has demonstrably moved first."""
    for seat in table.tokens:
        game = table.game(seat)
        if actions := game["you"]["legal_actions"]:
            response = table.act(seat, actions[-1] | {"expected_version": game["version"]})
            if not response.ok:
                refused(response, 409, "stale_version")
                assert table.read(after=game["version"])["events"][0]["auto"]
            return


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
    while table.game()["status"] != "finished":
        play_a_move(table)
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
