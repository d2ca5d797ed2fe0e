"""An app's webhooks and list, while replicas, Redis and the receiver all fail."""

import itertools
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.harness.apps import Receiver, as_app, listed, signing_secret, write_apps
from tests.harness.client import ok
from tests.harness.processes import eventually
from tests.harness.redis_server import DURABLE
from tests.harness.service import Service
from tests.harness.topologies import Cluster, Standalone

GAMES = 200
PATIENCE_SECONDS = 150
PLAYERS = [{"player_id": "ann"}, {"player_id": "bob"}]


class BackEnd:
    """It keeps no tokens, and sends each request to one replica after another until it is done."""

    def __init__(self, replicas):
        self.urls = itertools.cycle([replica.url for replica in replicas])
        self.may_start = threading.Semaphore(0)
        self.started, self.live, self.deleted = [], {}, {}

    def send(self, method, path, body=None, player=None, app="bot"):
        key = secrets.token_hex(16) if method == "POST" else None

        def attempt():
            api = as_app(next(self.urls), app, player)
            with api.session:
                response = api.send(method, path, body, key=key)
            return response.status_code != 503 and [response]

        return eventually(attempt, PATIENCE_SECONDS, ignoring=requests.RequestException)[0]

    def play(self, number):
        assert self.may_start.acquire(timeout=PATIENCE_SECONDS)
        self.started.append(number)
        body = {"variant": "knock_poker", "players": PLAYERS, "rounds": 1}
        if number % 20 == 0:
            ok(self.send("POST", "/v1/games", body, app="other"), 201)
        left_to_the_clock = number % 10 == 1
        body |= {"reference": f"table {number % 3}"} | (
            {"turn_seconds": 1} if left_to_the_clock else {}
        )
        game = ok(self.send("POST", "/v1/games", body), 201)["game"]
        path = f"/v1/games/{game['id']}"
        if not left_to_the_clock:
            drawn = ok(self.act(path, "ann", type="draw", source="stock"))["game"]["you"]["hand"]
            ok(self.act(path, "ann", type="knock", card=drawn[0]))
            if number % 2:
                ok(self.act(path, "bob", type="pass"))
        if number % 5 == 2:
            self.deleted[game["id"]] = ok(self.send("GET", f"{path}?after=0"))["events"]
            assert self.send("DELETE", path).status_code in (204, 404)
        else:
            self.live[game["id"]] = number

    def act(self, path, player, **action):
        return self.send("POST", f"{path}/actions", action, player)

    def start_games(self, count):
        """Return while the last of them are still being played."""
        goal = len(self.started) + count
        self.may_start.release(count)
        eventually(lambda: len(self.started) >= goal, PATIENCE_SECONDS)


def restart(server, seconds=0):
    server.kill()
    time.sleep(seconds)
    server.start()


def play_through_faults(back_end, redis, replicas, receiver):
    with ThreadPoolExecutor(8) as threads:
        games = threads.map(back_end.play, range(GAMES))
        # With the receiver silent, the first replica dies in the middle of deliveries.
        receiver.answering.clear()
        back_end.start_games(40)
        replicas[0].kill()
        receiver.answering.set()
        replicas[0].start()
        back_end.start_games(30)
        receiver.status = 500
        back_end.start_games(30)
        restart(redis.servers[0], seconds=2)
        back_end.start_games(30)
        receiver.status = 204
        restart(replicas[1])
        back_end.start_games(30)
        restart(redis.servers[-1], seconds=1)
        back_end.start_games(40)
        list(games)


@pytest.mark.parametrize("topology", [Standalone, Cluster])
def test_every_event_arrives_in_order_and_the_list_is_exact(tmp_path, topology):
    with topology(tmp_path, *DURABLE) as redis, Receiver(signing_secret("bot")) as receiver:
        apps = write_apps(tmp_path / "apps.toml", bot={"webhook_url": receiver.url}, other={})
        a, b = (Service(tmp_path / n, redis_url=redis.url, apps_file=apps) for n in "ab")
        with a, b:
            back_end = BackEnd([a, b])
            play_through_faults(back_end, redis, [a, b], receiver)
            assert len(back_end.live) + len(back_end.deleted) == GAMES

            def wait_for(game_id, kind):
                def told():
                    types = [m["type"] for m in receiver.taken(game_id)]
                    return kind in types + [event["type"] for event in receiver.events(game_id)]

                eventually(told, PATIENCE_SECONDS)

            for game_id, events in back_end.deleted.items():
                wait_for(game_id, "game.deleted")
                assert receiver.events(game_id) == events
            finished = set()
            for game_id, number in back_end.live.items():
                if number % 10 == 1:
                    wait_for(game_id, "paused")
                read = ok(back_end.send("GET", f"/v1/games/{game_id}?after=0"))
                version = read["game"]["version"]
                assert receiver.wait_for(game_id, version, PATIENCE_SECONDS) == read["events"]
                if read["game"]["status"] == "finished":
                    finished.add(game_id)

            bot = as_app(a.url, "bot")
            assert sorted(listed(bot)) == sorted(back_end.live)
            assert sorted(listed(bot, status="finished", player_id="bob")) == sorted(finished)
            at_one = [game_id for game_id, number in back_end.live.items() if number % 3 == 1]
            assert sorted(listed(bot, reference="table 1")) == sorted(at_one)

    assert set(receiver.by_game) == {*back_end.live, *back_end.deleted}
    assert {got.status for sent in receiver.by_game.values() for got in sent} == {204, 500}
    assert "Traceback" not in a.log + b.log
