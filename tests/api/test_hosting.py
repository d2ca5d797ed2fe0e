"""`host_seat`: a player who also runs the table."""

import pytest

from tests.harness.client import ok, refused

BOT = {"bot": "casual"}


def as_seat(table, token, what, body=None):
    return table.api.post(f"{table.path}/{what}", body, token=token)


def remove(table, seat, token, **query):
    return table.api.delete(f"{table.path}/seats/{seat}", token=token, params=query)


def test_no_seat_has_the_role_unless_it_was_asked_for(api):
    table = api.create(open_seats=1)
    assert table.game()["host_seat"] is None
    refused(as_seat(table, table.tokens[0], "start"), 403, "forbidden")


def test_the_seat_has_every_right_of_the_host_but_deleting(api):
    table = api.create(players=["Ann", "Bob", "Cy"], open_seats=2, host_seat=1, rounds=1)
    ann, bob = table.tokens[0], table.tokens[1]
    for what, body in (("seats", BOT), ("start", None), ("rematch", None)):
        assert "seat 1" in refused(as_seat(table, ann, what, body), 403, "forbidden")["detail"]
    refused(remove(table, 2, ann), 403, "forbidden")

    assert ok(remove(table, 2, bob))["events"][0]["removed"]
    del table.tokens[2]
    ok(as_seat(table, bob, "seats", BOT), 201)
    assert ok(as_seat(table, bob, "start"))["game"]["you"]["seat"] == 1
    table.finish()
    assert ok(as_seat(table, bob, "rematch"))["game"]["host_seat"] == 1
    refused(api.delete(table.path, token=bob), 403, "forbidden")
    assert api.delete(table.path, token=table.host).status_code == 204


@pytest.mark.parametrize(
    ("host", "leaves", "then"),
    [("Cy", "Ann", "Cy"), ("Ann", "Cy", "Ann"), ("Ann", "Ann", "Cy"), ("Di", "Di", "Ann")],
)
@pytest.mark.parametrize("open_seats", [0, 1], ids=["playing", "waiting"])
def test_the_role_follows_its_holder_or_passes_clockwise(api, open_seats, host, leaves, then):
    players = ["Ann", BOT, "Cy", "Di"]
    table = api.create(players=players, open_seats=open_seats, host_seat=players.index(host))
    seat = players.index(leaves)
    game = ok(remove(table, seat, table.tokens[seat]))["game"]
    assert game["seats"][game["host_seat"]]["name"] == then


def test_an_emptied_waiting_room_gives_the_role_to_the_next_person(api):
    table = api.create(players=["Ann", BOT], open_seats=2, host_seat=0)
    ok(remove(table, 0, table.tokens[0]))
    ok(table.as_host("seats", BOT), 201)
    joined = ok(table.join("Bob"), 201)
    assert joined["game"]["host_seat"] == joined["seat"] == 2
    ok(as_seat(table, joined["token"], "start"))


def test_an_open_seat_that_is_never_taken_gives_up_the_role(api):
    table = api.create(open_seats=2, host_seat=3)
    assert ok(table.as_host("start"))["game"]["host_seat"] == 0


def test_the_role_passes_when_its_holder_goes_away_and_stays_passed(api):
    table = api.create(host_seat=0, turn_seconds=600, seed="away")
    ok(table.as_host("timeout"))
    ok(table.act(1, {"type": "draw", "source": "stock"}))
    ok(table.act(1, table.game(1)["you"]["legal_actions"][0]))
    game = ok(table.as_host("timeout"))["game"]
    assert (game["seats"][0]["away"], game["host_seat"]) == (True, 1)
    assert ok(table.act(0, {"type": "resume"}))["game"]["host_seat"] == 1


def test_the_host_must_be_a_person_at_the_table(api):
    body = {"variant": "knock_poker", "players": [{}, BOT]}
    refused(api.post("/v1/games", body | {"host_seat": 1}), 409, "no_person")
    refused(api.post("/v1/games", body | {"host_seat": 2}), 409, "seat_out_of_range")


def test_a_late_removal_does_not_hit_whoever_moved_into_the_seat(api):
    table = api.create(players=["Ann", "Bob", "Cy"], open_seats=1)
    version = table.game()["version"]
    ok(remove(table, 1, table.host, expected_version=version))
    refused(remove(table, 1, table.host, expected_version=version), 409, "stale_version")
    assert [seat["name"] for seat in table.game()["seats"]] == ["Ann", "Cy"]


def test_two_players_with_one_name_are_told_apart_in_every_text(api):
    table = api.create(players=["Ann", "Ann", "Ann (2)"], rounds=1)
    seats = table.game()["seats"]
    assert [seat["name"] for seat in seats] == ["Ann", "Ann", "Ann (2)"]
    assert [seat["label"] for seat in seats] == ["Ann", "Ann (3)", "Ann (2)"]

    table = api.create("knock_poker", ["Ann", "Ann"], rounds=1)
    settlement = table.finish()["last_round"]
    assert [player["name"] for player in settlement["players"]] == ["Ann", "Ann"]
    texts = [event["text"] for event in table.read(after=0)["events"] if event["seat"] == 1]
    assert texts[0] == "Ann (2) joins"
    assert all(text.startswith("Ann (2) ") for text in texts)
