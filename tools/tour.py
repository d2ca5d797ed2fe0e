"""Runs every example in the OpenAPI document against a service, and keeps the replies.

`make openapi` runs this module to record them, and a test checks that they are still true.
"""

import json
import re
import tempfile
from importlib.resources import files
from pathlib import Path

from tests.harness import contract
from tests.harness.service import Service

RECORDED = Path(str(files("knockhouse.api.contract") / "examples.json"))
# These differ from game to game.
_RANDOM = {"id", "game_id", "token", "host_token", "invite_code", "stream_url", "deadline"}
_RANDOM |= {"secret", "commitment", "digest", "discard_top"}
_RANDOM |= {"at", "created_at", "updated_at", "expires_at"}


class Tour:
    def __init__(self, api, document):
        self.api = api
        self.operations = {found["operationId"]: found for found in contract.operations(document)}
        self.seen = {}

    def run(self):
        for operation_id, operation in self.operations.items():
            if operation["method"] == "POST" and not operation["path"].startswith("/v1/games"):
                for name in self.bodies(operation_id):
                    self.example(operation_id, name)
        self.call("listVariants", "Both variants")
        self.call("checkHealth", "Serving")
        self.call("checkReadiness", "Ready")
        self.call("rankPokerHands", "Not a card", {"hands": [["Kh", "Kd", "1s", "4c", "9h"]]}, 422)
        self.call("rankPokerHands", "A card twice", {"hands": ["Kh K♥ 4s 4c 9h"]}, 409)
        misspelt = {"variant": "knock_rummy", "players": [{}, {}], "rules": {"knock_limt": 10}}
        self.call("createGame", "A misspelt rule", misspelt, 422)
        self.example("createGame", "rummy_against_a_bot", 201)
        self._gather_a_table()
        self._play_a_game()
        self._test_a_front_end()
        self.call("getMetrics", "The first metric's heading")
        return self.seen

    def _gather_a_table(self):
        created = self.example("createGame", "poker_with_open_seats_and_a_clock", 201)
        game = {"game_id": created["game"]["id"]}
        host = game | {"token": created["host_token"]}
        invite = {"invite_code": created["invite_code"]}
        bob = self.example("takeSeat", "join", 201, instead=invite, **game)
        seat = {"token": bob["token"], "seat": 1, "expected_version": bob["game"]["version"]}
        self.call("leaveSeat", "Bob leaves before the start", **seat, **game)
        self.example("takeSeat", "add_a_bot", 201, **host)
        self.call("startGame", "Ann and a bot", **host)
        self.call("deleteGame", "Deleted", status=204, **host)
        self.call("getGame", "A deleted game", status=404, **game)

    def _play_a_game(self):
        created = self.example("createGame", "a_stacked_deck_for_a_test", 201)
        game = {"game_id": created["game"]["id"]}
        ann, bob = (game | {"token": held["token"]} for held in created["seat_tokens"])
        draw = {"type": "draw", "source": "stock"}
        self.call("act", "Out of turn", draw, 409, **bob)
        self.call("act", "No token", draw, 401, **game)
        self.call("getAdvice", "Before the first draw", **ann)
        self.example("act", "draw", **ann)
        self.example("act", "discard", **ann)
        self.call("getGame", "Bob catches up", after=6, wait=25, **bob)
        self.call("streamGame", "A spectator's first message", after=7, **game)
        self.api.post(f"/v1/games/{game['game_id']}/actions", draw, token=bob["token"])
        self.example("act", "knock", **bob)
        self.call("getRecord", "One short round", match=1, **game)
        self.call("callRematch", "The second match", token=created["host_token"], **game)

    def _test_a_front_end(self):
        created = self.example("createGame", "a_chosen_hand_and_a_seed_for_a_test", 201)
        ann = {"game_id": created["game"]["id"], "token": created["seat_tokens"][0]["token"]}
        self.call("timeOut", "Ann runs out of time", **ann)
        self.call("inviteToSeat", "Ann changes device", status=201, seat=0, **ann)

    def bodies(self, operation_id):
        return self.operations[operation_id]["requestBody"]["content"]["application/json"][
            "examples"
        ]

    def example(self, operation_id, name, status=200, instead=None, **parameters):
        example = self.bodies(operation_id)[name]
        body = example["value"] | (instead or {})
        return self.call(operation_id, example["summary"], body, status, **parameters)

    def call(self, operation_id, summary, body=None, status=200, token=None, **parameters):
        operation = self.operations[operation_id]
        query = {n: v for n, v in parameters.items() if f"{{{n}}}" not in operation["path"]}
        path = operation["path"].format(**parameters)
        options = {"token": token, "params": query, "stream": path.endswith("/stream")}
        with self.api.send(operation["method"], path, body, **options) as response:
            assert response.status_code == status, response.text
            reply = _read(response)
        example = {"summary": summary, "parameters": parameters, "status": status, "reply": reply}
        self.seen.setdefault(operation_id, {})[re.sub(r"\W+", "_", summary.lower())] = example
        return reply


def _read(response):
    media_type = response.headers.get("Content-Type", "")
    if "json" in media_type:
        return response.json()
    if "event-stream" in media_type:
        lines = response.iter_lines(None)
        return "".join(line.decode() + "\n" for line in iter(lines.__next__, b"")) + "\n"
    # The figures depend on all else that the service has done.
    headings = sorted(re.findall(r"# HELP knockhouse_.*\n# TYPE .*\n", response.text))
    return headings[0] if headings else None


def steady(value):
    """A recorded value with all that is left to chance blanked out."""
    if isinstance(value, dict):
        return {k: type(v).__name__ if k in _RANDOM else steady(v) for k, v in value.items()}
    if isinstance(value, list):
        return list(map(steady, value))
    if isinstance(value, str) and (message := re.fullmatch(r"(id: \d+\ndata: )(.*)\n\n", value)):
        return [message[1], steady(json.loads(message[2]))]
    return value


def record():
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        seen = Tour(service.api, contract.current().document).run()
    # Recording again must not churn the document with new ids.
    if steady(seen) != steady(json.loads(RECORDED.read_bytes())):
        lines = (f"{json.dumps(name)}: {json.dumps(found)}" for name, found in seen.items())
        RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record()
