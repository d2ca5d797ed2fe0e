"""Invitations to one seat: changing device, and coming back."""

import json
from datetime import datetime, timedelta
from uuid import uuid4

import pytest

from knockhouse.store.games import keys
from tests.harness.client import messages, ok, refused

DRAW = {"type": "draw", "source": "stock"}


def invite(table, seat, token, **options):
    return table.api.post(f"{table.path}/seats/{seat}/invitation", token=token, **options)


def use(table, invitation, **options):
    body = {"invite_code": invitation["invite_code"], "name": "Someone else"}
    return table.api.post(f"{table.path}/seats", body, **options)


def hand_to_a_bot(table, seat):
    ok(table.api.delete(f"{table.path}/seats/{seat}", token=table.host))
    return table.tokens.pop(seat)


def private_cards(events, seat):
    mine = [event for event in events if event["seat"] == seat]
    drawn = [e["card"] for e in mine if e.get("source") == "stock" and "card" in e]
    return [card for event in mine for card in event.get("cards", ())] + drawn


def finish_the_round(table):
    while table.game()["status"] == "playing":
        ok(table.act(*table.next_move()))


def test_changing_device_moves_the_seat_at_once(api):
    table = api.create()
    ok(table.act(0, DRAW))
    old, before = table.tokens[0], table.read(0, after=0)
    invitation = ok(invite(table, 0, old), 201)
    lasts = datetime.fromisoformat(invitation["expires_at"]) - datetime.fromisoformat(
        table.game()["updated_at"]
    )
    assert lasts == timedelta(hours=1)
    assert table.game(0)["version"] == before["game"]["version"]

    with api.get(before["game"]["you"]["stream_url"], stream=True) as stream:
        updates = messages(stream)
        next(updates)
        moved = ok(use(table, invitation), 201)
        assert [reply for _, reply in updates if reply] == []
    (event,) = moved["events"]
    assert (event["type"], event["text"]) == ("seat_taken", "Ann moves to another device")
    assert (moved["seat"], moved["game"]["you"]["hand"]) == (0, before["game"]["you"]["hand"])
    refused(api.get(table.path, token=old), 401, "invalid_token")
    refused(use(table, invitation), 403, "wrong_invite_code")
    table.tokens[0] = moved["token"]
    assert table.read(0, after=0)["events"][:-1] == before["events"]
    table.finish()


def test_an_invitation_follows_its_seat_and_dies_with_its_holder(api):
    table = api.create(players=["Ann", "Bob", "Cy"], open_seats=1)
    bobs, cys = (ok(invite(table, seat, table.tokens[seat]), 201) for seat in (1, 2))
    ok(api.delete(f"{table.path}/seats/0", token=table.host))
    assert ok(use(table, cys), 201)["seat"] == 1
    ok(table.as_host("start"))
    hand_to_a_bot(table, 0)
    refused(use(table, bobs), 403, "wrong_invite_code")


def test_a_newer_invitation_replaces_the_last_and_an_old_one_expires(api, redis_server):
    table = api.create()
    first, second = (ok(invite(table, 0, table.tokens[0]), 201) for _ in range(2))
    assert "replaced" in refused(use(table, first), 403, "wrong_invite_code")["detail"]

    state = json.loads(redis_server.client.hget(keys(table.id)[0], "state"))
    state["seats"][0]["invitation"]["expires_at"] -= 3600 * 1000
    redis_server.client.hset(keys(table.id)[0], mapping={"state": json.dumps(state), "stamp": "1"})
    assert "expired" in refused(use(table, second), 403, "wrong_invite_code")["detail"]


def test_both_steps_are_safe_to_repeat_and_leave_no_secret_in_redis(api, redis_server):
    table = api.create()
    first, again = (invite(table, 0, table.tokens[0], key="1") for _ in range(2))
    assert ok(first, 201) == ok(again, 201)
    other = ok(invite(table, 1, table.tokens[1], key="1"), 201)
    assert other["invite_code"] != first.json()["invite_code"]
    key = str(uuid4())
    moved, repeated = (ok(use(table, first.json(), key=key), 201) for _ in range(2))
    assert moved == repeated
    stored = repr(redis_server.client.hgetall(keys(table.id)[0]))
    assert other["invite_code"].replace("-", "") not in stored.replace("-", "")
    assert moved["token"] not in stored


def test_only_its_holder_can_move_a_persons_seat(api):
    table = api.create(players=["Ann", "Bob", {"bot": "casual"}], host_seat=0)
    for token in (table.host, table.tokens[0]):
        refused(invite(table, 1, token), 403, "forbidden")
        ok(invite(table, 2, token), 201)
    refused(invite(table, 2, table.tokens[1]), 403, "forbidden")
    refused(invite(table, 3, table.host), 404, "seat_not_found")
    refused(invite(table, 1, None), 401, "token_required")


@pytest.mark.parametrize("auto_deal", [False, True])
def test_someone_who_comes_back_sees_no_card_from_before(api, auto_deal):
    table = api.create("knock_poker", ["Ann", "Bob", "Cy"], hints=True, auto_deal=auto_deal)
    hand_to_a_bot(table, 2)
    back = ok(use(table, ok(invite(table, 2, table.host), 201)), 201)
    token, seat = back["token"], back["game"]["seats"][2]
    assert (back["seat"], back["game"]["you"]) == (2, None)
    assert (seat["name"], seat["bot"], seat["arriving"]) == ("Cy", "casual", True)
    assert back["events"][0]["text"] == "Cy takes over from the bot after this round"
    assert ok(api.get(f"{table.path}?after=0", token=token)) == table.read(after=0)
    assert api.post(f"{table.path}/actions", DRAW, token=token).json()["legal_actions"] == []
    refused(api.get(f"{table.path}/advice", token=token), 409, "not_your_turn")
    refused(invite(table, 2, table.host), 403, "forbidden")

    while not table.game()["last_round"]:
        ok(table.act(*table.next_move()))
    table.tokens[2] = token
    if not auto_deal:
        reply = table.read(2, after=0)
        assert (reply["game"]["you"]["hand"], reply["game"]["you"]["analysis"]) == ([], None)
        assert reply["events"] == table.read(after=0)["events"]
        for number in range(3):
            ok(table.act(number, {"type": "ready"}))
    reply = table.read(2, after=0)
    seat = reply["game"]["seats"][2]
    assert (seat["bot"], seat["arriving"], reply["game"]["round"]) == (None, False, 2)
    assert private_cards(reply["events"], 2) == reply["game"]["you"]["hand"]
    table.finish()
    assert ok(api.post("/v1/records/verify", table.record()))["valid"]


def test_between_rounds_the_newcomer_takes_over_at_once_but_not_the_hand(api):
    table = api.create("knock_poker", ["Ann", {"bot": "casual"}])
    finish_the_round(table)
    back = ok(use(table, ok(invite(table, 1, table.host), 201)), 201)
    you = back["game"]["you"]
    assert (you["hand"], you["legal_actions"]) == ([], [{"type": "ready"}])
    events = ok(api.get(f"{table.path}?after=0", token=back["token"]))["events"]
    assert private_cards(events, 1) == []


def test_a_game_waits_for_someone_who_is_arriving(api):
    table = api.create(players=["Ann", {"bot": "casual"}], host_seat=0)
    back = ok(use(table, ok(invite(table, 1, table.host), 201)), 201)
    hand_to_a_bot(table, 0)
    game = ok(api.get(table.path, token=back["token"]))["game"]
    assert (game["status"], game["abandoned"], game["host_seat"]) == ("round_over", False, 1)


def test_an_arrival_ends_a_pause_and_can_be_called_off(api):
    table = api.create(players=["Ann", {"bot": "random"}], turn_seconds=600, seed="pause")
    while not ok(table.as_host("timeout"))["game"]["paused"]:
        pass
    back = ok(use(table, ok(invite(table, 1, table.host), 201)), 201)
    assert not back["game"]["paused"]
    game = ok(api.delete(f"{table.path}/seats/1", token=back["token"]))["game"]
    assert (bool(game["seats"][1]["bot"]), game["seats"][1]["arriving"]) == (True, False)
    assert game["paused"]
    refused(api.get(table.path, token=back["token"]), 401, "invalid_token")


def test_a_change_of_device_may_be_sent_with_the_token_that_it_ends(api):
    table, key = api.create(), str(uuid4())
    invitation = ok(invite(table, 0, table.tokens[0]), 201)
    moved, again = (use(table, invitation, token=table.tokens[0], key=key) for _ in range(2))
    assert ok(moved, 201) == ok(again, 201)
    assert ok(api.get(table.path, token=moved.json()["token"]))["game"]["you"]["seat"] == 0
