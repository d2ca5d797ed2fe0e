"""What is under way when an app's secret key is replaced, and `X-Player-Id` out of place."""

from contextlib import closing

from tests.harness.apps import as_app, with_key, write_apps
from tests.harness.client import messages, ok, refused
from tests.harness.processes import eventually
from tests.harness.service import Service

OLD, NEW = "the-old-secret-key", "the-new-secret-key"
PLAYERS = [{"player_id": "u1"}, {}]


def test_a_withdrawn_key_loses_its_stream_and_cannot_repeat_an_invitation(tmp_path, redis_server):
    apps = write_apps(tmp_path / "apps.toml", chatbot={"secret_keys": [OLD]})
    with (
        Service(tmp_path, redis_url=redis_server.url, apps_file=apps) as service,
        closing(with_key(service.url, OLD)) as app,
        closing(with_key(service.url, OLD, "u1")) as before,
        closing(with_key(service.url, NEW, "u1")) as after,
    ):
        table = app.create(players=PLAYERS)
        ok(before.post(f"{table.path}/seats/0/invitation", key="1"), 201)
        with before.get(f"{table.path}/stream", stream=True) as stream:
            updates = messages(stream)
            assert next(updates)[1]["game"]["you"]["hand"]
            write_apps(apps, chatbot={"secret_keys": [NEW]})
            eventually(lambda: after.get(table.path).ok)
            ok(after.post(f"{table.path}/actions", {"type": "draw", "source": "stock"}))
            assert [reply for _, reply in updates if reply] == []
        repeat = after.post(f"{table.path}/seats/0/invitation", key="1")
        refused(repeat, 409, "idempotency_key_reused")


def test_an_empty_player_id_is_not_the_host(app_service):
    with closing(as_app(app_service.url, "chatbot")) as app:
        start = f"{app.create(open_seats=1).path}/start"
        ok(app.post(start, key="1"))
        refused(app.post(start, key="1", headers={"X-Player-Id": ""}), 403, "forbidden")


def test_the_header_is_ignored_beside_a_token_with_no_secret_key(app_service):
    with closing(as_app(app_service.url, "chatbot")) as app:
        table = app.create(players=PLAYERS)
    reply = app_service.api.get(table.path, token=table.tokens[1], headers={"X-Player-Id": "u1"})
    assert ok(reply)["game"]["you"]["seat"] == 1
