"""Release 1.0 stored settlements with no summary, in the state and in the log."""

from pathlib import Path

import pytest

from tests.compatibility.test_stored_games import thaw
from tests.harness.client import ok

FINISHED = sorted((Path(__file__).parent / "format_1").glob("game_*_finished.json"))


@pytest.mark.parametrize("file", FINISHED, ids=lambda file: file.stem)
def test_an_old_settlement_gets_the_summary_that_its_hands_would_get_today(file, api, redis_server):
    assert "summary" not in file.read_text()
    _, table = thaw(file, api, redis_server.client)
    reply = table.read(after=0)
    settled = [event["settlement"] for event in reply["events"] if event["type"] == "round_ended"]
    assert settled[-1] == reply["game"]["last_round"]
    for old in settled:
        players = [
            {"name": player["name"]}
            | ({"cards": player["cards"]} if player["cards"] else {"dropped": True})
            for player in old["players"]
        ]
        path = f"/v1/{reply['game']['variant'].removeprefix('knock_')}/settle"
        today = ok(api.post(path, {"players": players, "knocker": old["knocker"]}))
        assert old["summary"] == today["summary"]
