"""Readiness fails wherever a move would, and says why."""

import re
from importlib.resources import files

import pytest

from knockhouse.base.refusals import Refusal
from knockhouse.store.formats import Receipt
from knockhouse.store.games import CREATION, GameStore
from tests.harness.processes import eventually
from tests.harness.redis_server import DURABLE, RedisServer
from tests.harness.torn_writes import tear_next_write
from tests.store.play import TTL, client_of, create, move, refusal, store_at

SCRIPTS = files("knockhouse.store") / "scripts"


def commands_in(names):
    sources = "".join((SCRIPTS / name).read_text() for name in names)
    # Without the right to publish, only speed is lost.
    return set(re.findall(r"redis\.p?call\('(\w+)'", sources)) - {"PUBLISH", "SPUBLISH"}


FOR_GAMES = [f"{name}.lua" for name in ("commit", "confirm", "count", "delete", "load", "probe")]
NEEDED = commands_in(FOR_GAMES) - {"COPY"}
NEEDED_FOR_APPS = commands_in(script.name for script in SCRIPTS.iterdir()) - NEEDED


def denied(server, *rights):
    rules = ("reset", "on", ">pw", "~*", "&*", "+@all", *rights)
    server.client.execute_command("ACL", "SETUSER", "limited", *rules)
    return GameStore(client_of(f"redis://limited:pw@127.0.0.1:{server.port}"), TTL)


@pytest.mark.parametrize("command", sorted(NEEDED))
def test_a_missing_right_fails_readiness_and_damages_no_game(running, command):
    redis = running("password")
    store, limited = store_at(redis.url), denied(redis.servers[0], f"-{command}")
    assert "a right" in refusal("store_unavailable", limited.check_ready).detail

    created = create(store, None, CREATION, Receipt("", 0, 0))
    codes = set()
    for work in (lambda: limited.load(created.game.id, count=9), lambda: move(limited, created)):
        try:
            work()
        except Refusal as refused:
            codes.add(refused.code)
    assert codes <= {"store_unavailable"}
    assert move(store, store.load(created.game.id))


@pytest.mark.parametrize("command", sorted(NEEDED_FOR_APPS))
def test_the_rights_that_apps_need_count_only_where_there_are_apps(running, command):
    server = running("password").servers[0]
    denied(server).check_ready(for_apps=True)
    assert server.client.keys("*:ready*") == []
    limited = denied(server, f"-{command}")
    limited.check_ready()
    refusal("store_unavailable", lambda: limited.check_ready(for_apps=True))


def test_a_user_who_may_not_publish_is_ready_and_can_play(running):
    limited = denied(running("password").servers[0], "-@pubsub")
    limited.check_ready()
    assert move(limited, create(limited))


def test_a_disk_with_no_room_for_a_move_fails_readiness(tmp_path):
    with RedisServer(tmp_path, *DURABLE) as redis:
        store = store_at(redis.url)
        tear_next_write(redis.process.pid, tmp_path, 1000)
        refusal("store_unavailable", store.check_ready)
        eventually(lambda: redis.process.poll() is not None)
