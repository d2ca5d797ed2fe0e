"""schemathesis, briefly and seeded. `make fuzz` is the long run."""

import json
import sys
from pathlib import Path

import pytest

from tests.harness import contract
from tests.harness.client import ok
from tests.harness.service import Service
from tools import fuzz

# A loaded machine must not turn into a failure.
BOUNDS = ("--seed", "1", "--request-timeout", "60", "--suppress-health-check", "too_slow")


def test_it_gets_into_real_play_and_finds_nothing(tmp_path):
    with fuzz.with_an_app(tmp_path) as service:
        phases = ("--phases", "examples,fuzzing,stateful")
        result = fuzz.play(service, *BOUNDS, *phases, examples=3, capture_output=True)
        assert result.returncode == 0, result.stdout + result.stderr
        assert fuzz.accepted_actions(service).total() >= 20
        served = {(n.get("method"), n.get("route"), n.get("status")) for n in service.log_lines}
        assert ("GET", "/v1/games", 200) in served


def test_a_field_broken_on_purpose_is_caught(tmp_path, redis_server):
    program = (sys.executable, str(Path(__file__).with_name("broken_service.py")))
    with Service(tmp_path, program=program, redis_url=redis_server.url) as service:
        only = ("--include-operation-id", "rankPokerHands", "--phases", "examples")
        result = fuzz.play(service, *BOUNDS, *only, capture_output=True)
        with pytest.raises(AssertionError, match="strength"):
            service.api.post("/v1/poker/rank", {"hands": ["Kh Kd 4s 4c 9h"]})
    assert result.returncode == 1
    assert "Response violates schema" in result.stdout


@pytest.mark.parametrize(
    ("text", "instead"),
    [
        ('"hints":false,', ""),
        ('"hints":false', '"hints":0'),
        ('"hints":false', '"hints":false,"stock":[]'),
        ('"status":"playing"', '"status":"Playing"'),
        ('"type":"dealt"', '"type":"given"'),
        ('"source":"stock"', '"source":"deck"'),
        ('"knock_penalty":', '"penalty":'),
        ('"open_seats":0', '"open_seats":7'),
    ],
)
def test_every_reply_in_the_suite_is_held_to_the_letter(api, text, instead):
    table = api.create()
    response = api.get(table.path, token=table.tokens[0], params={"after": 0})
    schema = {"$ref": contract.SCHEMAS + "GameReply"}
    assert not contract.current().faults(schema, ok(response))
    assert contract.current().faults(schema, json.loads(response.text.replace(text, instead)))
