from tests.harness.client import ok, refused


def names(game):
    return [seat["name"] for seat in game["seats"]]


def test_a_game_starts_when_it_is_full(api):
    table = api.create(players=["Ann"], open_seats=2)
    game = table.game(0)
    assert (game["status"], game["open_seats"], game["you"]["hand"]) == ("waiting", 2, [])
    assert ok(table.as_host("seats", {"bot": "random"}), 201)["token"] is None
    joined = ok(table.join("Bob", client_seed="mine"), 201)
    assert (joined["seat"], joined["game"]["status"]) == (2, "playing")
    assert [event["seat"] for event in joined["events"] if "cards" in event] == [2]
    assert joined["game"]["commitment"] == game["commitment"]
    refused(table.join("Cy"), 409, "game_started")
    table.finish()
    assert table.record()["setup"]["client_seeds"] == ["", "", "mine"]


def test_an_invite_code_works_as_people_type_it(api):
    table = api.create(players=[], open_seats=6)
    code = table.invite
    refused(table.join("Eve", invite_code=api.create().invite), 403, "wrong_invite_code")
    for typed in (
        code.upper(),
        f" {code.replace('-', ' ')}\n",
        code.replace("-", "").replace("o", "0"),
    ):
        ok(table.join("Ann", invite_code=typed), 201)


def test_the_host_starts_with_whoever_came(api):
    table = api.create(players=["Ann"], open_seats=4)
    refused(table.as_host("start"), 409, "wrong_player_count")
    table.join("Bob")
    game = ok(table.as_host("start"))["game"]
    assert (game["status"], game["open_seats"], game["seats"][0]["card_count"]) == (
        "playing",
        0,
        10,
    )
    refused(table.as_host("start"), 409, "game_started")


def test_bots_alone_cannot_play(api):
    table = api.create(players=[{"bot": "casual"}] * 2, open_seats=1)
    refused(table.as_host("start"), 409, "no_person")
    refused(table.as_host("seats", {"bot": "casual"}), 409, "no_person")
    assert table.game()["open_seats"] == 1


def test_before_the_start_seats_close_up_and_tokens_follow_people(api):
    table = api.create(players=["Ann", "Bob", "Cy"], open_seats=1)
    ann, cy = table.tokens[0], table.tokens[2]
    left = ok(api.delete(f"{table.path}/seats/0", token=ann))
    assert (names(left["game"]), left["game"]["open_seats"]) == (["Bob", "Cy"], 2)
    assert left["events"][0]["text"] == "Ann leaves"
    refused(api.get(table.path, token=ann), 401, "invalid_token")
    assert ok(api.get(table.path, token=cy))["game"]["you"]["seat"] == 1
    refused(api.delete(f"{table.path}/seats/2", token=table.host), 404, "seat_not_found")
    removed = ok(api.delete(f"{table.path}/seats/0", token=table.host))
    assert (names(removed["game"]), removed["events"][0]["removed"]) == (["Cy"], True)


def test_during_play_a_bot_takes_over_and_the_last_to_leave_abandons_the_game(api):
    table = api.create("knock_poker", ["Ann", "Bob"])
    stream = table.game(0)["you"]["stream_url"]
    game = ok(api.delete(f"{table.path}/seats/0", token=table.host))["game"]
    assert (game["seats"][0]["bot"], game["turn"]["seat"]) == ("casual", 1)
    refused(api.get(table.path, token=table.tokens[0]), 401, "invalid_token")
    refused(api.get(stream), 401, "invalid_token")
    refused(api.delete(f"{table.path}/seats/0", token=table.host), 409, "game_started")

    game = ok(api.delete(f"{table.path}/seats/1", token=table.tokens[1]))["game"]
    assert (game["status"], game["abandoned"], game["winners"]) == ("finished", True, [])
    assert table.read(after=game["version"] - 2)["events"][0]["text"] == "Bob leaves"
    assert ok(api.post("/v1/records/verify", table.record()))["valid"]
    refused(table.as_host("rematch"), 409, "no_person")


def test_leaving_a_finished_game_keeps_its_result(api):
    table = api.create(rounds=1)
    winners = table.finish()["winners"]
    game = ok(api.delete(f"{table.path}/seats/1", token=table.tokens.pop(1)))["game"]
    assert (game["abandoned"], game["winners"]) == (False, winners)
    assert ok(table.as_host("rematch"))["game"]["seats"][1]["bot"] == "casual"
