import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from uuid import uuid4

import pytest

from tests.harness.client import Api, ok

DRAW = {"type": "draw", "source": "stock"}


@pytest.fixture
def race(service, replica):
    """Run `send(api, number)` on many connections at once, half through each server."""

    def run(send, runners=16):
        gun = threading.Barrier(runners)

        def runner(number):
            api = Api((service, replica)[number % 2].url)
            api.get("/healthz")
            gun.wait()
            return send(api, number)

        with ThreadPoolExecutor(runners) as pool:
            return list(pool.map(runner, range(runners)))

    return run


def statuses(responses):
    return Counter(response.status_code for response in responses)


def test_sixteen_draws_at_once_draw_one_card(api, race):
    table = api.create()
    assert statuses(race(lambda api, _: table.through(api).act(0, DRAW))) == {200: 1, 409: 15}
    assert len(table.game(0)["you"]["hand"]) == 11


def test_sixteen_joins_for_one_seat_seat_one_player(api, race):
    table = api.create(players=["Ann"], open_seats=1)
    assert statuses(race(lambda api, n: table.through(api).join(f"P{n}"))) == {201: 1, 409: 15}
    assert len(table.game()["seats"]) == 2


def test_sixteen_copies_of_one_request_all_succeed_and_count_once(api, race):
    key = str(uuid4())
    tables = race(lambda api, _: api.create(key=key))
    assert all(table.created == tables[0].created for table in tables)
    replies = race(lambda api, _: ok(tables[0].through(api).act(0, DRAW, key="k")))
    assert all(reply == replies[0] for reply in replies)
    assert len(tables[0].game(0)["you"]["hand"]) == 11


def test_players_who_are_ready_at_the_same_moment_are_all_heard(api, race):
    table = api.create(players=list("ABCDEF"))
    while table.game()["status"] == "playing":
        ok(table.act(*table.next_move()))
    assert statuses(race(lambda api, n: table.through(api).act(n, {"type": "ready"}), 6)) == {
        200: 6
    }
    assert table.game()["round"] == 2


def test_a_refusal_is_never_based_on_what_a_worker_remembers(api, replica):
    table = api.create()
    drawn = ok(table.through(replica.api).act(0, DRAW))
    ok(table.act(0, drawn["game"]["you"]["legal_actions"][0]))


def test_a_timeout_racing_a_move_applies_exactly_one_of_them(api, race):
    tables = [api.create("knock_poker", turn_seconds=1) for _ in range(12)]
    offsets = [-0.5, 0.2, *(step / 1000 for step in range(-8, 2))]

    def send(api, number):
        table, knocks = tables[number // 2], number % 2
        deadline = datetime.fromisoformat(table.created["game"]["turn"]["deadline"]).timestamp()
        time.sleep(max(0, deadline + offsets[number // 2] * knocks - time.time()))
        table = table.through(api)
        return table.act(0, {"type": "knock"}) if knocks else table.read()

    for table, knock in zip(tables, race(send, 24)[1::2], strict=True):
        first = table.read(after=6)["events"][0]
        outcome = (knock.status_code, first["type"], first["auto"])
        assert outcome in [(200, "knocked", False), (409, "drew", True)]
