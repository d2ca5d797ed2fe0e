"""Release 1.0 and the working tree serve the same games from one Redis, in turn."""

import subprocess
from contextlib import closing
from itertools import cycle
from uuid import uuid4

import pytest

from knockhouse.variants import VARIANTS
from tests.harness.apps import plain_key, with_key, write_apps
from tests.harness.client import ok, refused
from tests.harness.frozen import as_known_then
from tests.harness.service import KNOCKHOUSE, Service

DRAW = {"type": "draw", "source": "stock"}


class Pair:
    """Sends each change to one version and then repeats it to the other, swapping each time."""

    def __init__(self, old, new, first):
        self.old, self.new = old, new
        self._orders = cycle([(old, new), (new, old)][::first])

    def send(self, method, path, body=None, token=None):
        key = str(uuid4())
        replies = {}
        for api in next(self._orders):
            response = api.send(method, path, body, token=token, key=key)
            assert response.ok, response.text
            replies[api] = response.json()
        self.agree(replies[self.old], replies[self.new])
        return replies[self.old]

    def read(self, path, token=None):
        old, new = (ok(api.get(path, token=token)) for api in (self.old, self.new))
        self.agree(old, new)
        return old

    @staticmethod
    def agree(old, new):
        assert as_known_then(new, old) == old


def play_a_match(pair, path, tokens):
    while pair.read(path)["game"]["status"] != "finished":
        for token in tokens:
            game = pair.read(f"{path}?after=0", token)["game"]
            if actions := game["you"]["legal_actions"]:
                move = actions[-1] | {"expected_version": game["version"]}
                pair.send("POST", f"{path}/actions", move, token)


def test_the_released_replica_really_is_the_release(released):
    served = ok(released.api.get("/openapi.json"))
    assert served["info"]["version"] == "1.0.0"
    assert len(ok(released.api.get("/v1/variants"))["variants"]) == 2


@pytest.mark.parametrize("first", [1, -1], ids=["released first", "working tree first"])
@pytest.mark.parametrize("variant", ["knock_poker", "knock_rummy"])
def test_a_game_is_played_retried_and_verified_through_both(released, api, variant, first):
    pair = Pair(released.api, api, first)
    players = [{"name": "Zoë", "client_seed": "seven"}]
    body = {"variant": variant, "players": players, "open_seats": 4, "rounds": 2}
    body |= {"rules": {"preset": "classic"}, "turn_seconds": 600}
    created = pair.send("POST", "/v1/games", body)
    path, host = f"/v1/games/{created['game']['id']}", created["host_token"]
    invite = {"invite_code": created["invite_code"]}

    pair.send("POST", f"{path}/seats", invite | {"name": "Cy"})
    bob = pair.send("POST", f"{path}/seats", invite | {"name": "Bob", "client_seed": "8"})
    pair.send("POST", f"{path}/seats", {"bot": "casual"}, host)
    pair.send("DELETE", f"{path}/seats/1", token=host)
    pair.send("POST", f"{path}/start", token=host)
    tokens = [created["seat_tokens"][0]["token"], bob["token"]]
    play_a_match(pair, path, tokens)
    pair.send("POST", f"{path}/rematch", token=host)
    pair.send("DELETE", f"{path}/seats/1", token=tokens.pop())
    play_a_match(pair, path, tokens)

    for match in (1, 2):
        record = pair.read(f"{path}/record?match={match}")
        for version in (released.api, api):
            assert ok(version.post("/v1/records/verify", record)) == {"valid": True, "problems": []}


def test_each_refuses_a_key_that_the_other_used_for_something_else(released, api):
    for one, other in ((released.api, api), (api, released.api)):
        table = one.create()
        ok(table.act(0, DRAW, key="once"))
        again = table.through(other).act(0, {"type": "draw", "source": "discard"}, key="once")
        refused(again, 409, "idempotency_key_reused")


def test_each_honours_the_others_deletion(released, api):
    for one, other in ((released.api, api), (api, released.api)):
        key = str(uuid4())
        table = one.create(key=key)
        assert other.delete(table.path, token=table.host).status_code == 204
        refused(one.get(table.path), 404, "game_not_found")
        body = {"variant": "knock_rummy", "players": [{"name": "Ann"}, {"name": "Bob"}]}
        refused(one.post("/v1/games", body, key=key), 409, "idempotency_key_reused")


NEW_THINGS = {
    "a host's seat": {"host_seat": 0},
    "a seed": {"seed": "x"},
    "deals that wait for the start": {"deals": [{"upcard": "2c"}], "open_seats": 1},
    **{name: {"variant": name} for name in list(VARIANTS)[2:]},
}


def assert_left_alone(released, table):
    before, old = table.read(0, after=0), table.through(released.api)
    for response in (
        old.api.get(table.path),
        old.act(0, DRAW),
        old.join("Cy"),
        old.api.delete(f"{table.path}/seats/0", token=table.host),
        old.api.delete(table.path, token=table.host),
    ):
        refused(response, 503, "newer_format")
    assert table.read(0, after=0) == before


@pytest.mark.parametrize("fields", NEW_THINGS.values(), ids=NEW_THINGS)
def test_the_release_leaves_alone_a_game_that_uses_something_new(released, api, fields):
    assert_left_alone(released, api.create(**fields))


def test_the_release_lets_go_of_its_own_game_once_that_has_an_invitation(released, api):
    table = released.api.create().through(api)
    ok(api.post(f"{table.path}/seats/1/invitation", token=table.tokens[1]), 201)
    assert_left_alone(released, table)


def test_a_move_through_the_release_keeps_the_times_that_are_still_true(released, api):
    table = api.create()
    ok(table.through(released.api).act(0, DRAW))
    reply = table.read(after=0)
    assert reply["game"]["created_at"] == table.created["game"]["created_at"]
    assert (reply["game"]["updated_at"], reply["game"]["expires_at"]) == (None, None)
    assert reply["events"][:-1] == table.created["events"]
    assert reply["events"][-1]["at"] is None


def test_the_release_leaves_alone_an_apps_game(tmp_path, released, redis_server):
    apps = write_apps(tmp_path / "apps.toml", chatbot={})
    with (
        Service(tmp_path, redis_url=redis_server.url, apps_file=apps) as service,
        closing(with_key(service.url, plain_key("chatbot"))) as app,
    ):
        assert_left_alone(released, app.create())


def test_the_redis_rights_that_the_release_asked_for_are_still_enough(tmp_path, redis_server):
    rights = (
        "~knockhouse:* &knockhouse:* +@connection +@scripting +@hash +@list +@pubsub +time +incr "
        "+expire +pttl +unlink +wait +info +config|get +cluster|slots"
    )
    redis_server.client.execute_command("ACL", "SETUSER", "old", "on", ">secret", *rights.split())
    url = redis_server.url.replace("//", "//old:secret@")
    with Service(tmp_path, redis_url=url, create_limit=600) as service:
        ok(service.api.get("/readyz"))
        run = subprocess.run([*KNOCKHOUSE, "check", service.url], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
