import json
from pathlib import Path

import pytest

from tests.harness.client import ok, refused

HANDS = json.loads((Path(__file__).parent / "cases/hands.json").read_text(encoding="utf-8"))
SETTLEMENTS = json.loads((Path(__file__).parent / "cases/settlements.json").read_text())
A, B = {"cards": "9c 9d 9h 2s 5d"}, {"cards": "Kh Kd 4s 4c 8h"}
DROPPED = {"dropped": True}


def cases(name):
    return pytest.mark.parametrize("case", HANDS[name], ids=lambda c: c.get("why") or c["hand"])


def counts(*points):
    return [{"deadwood_points": count} for count in points]


@cases("poker_order")
def test_poker_order(api, case):
    reply = ok(api.post("/v1/poker/rank", {"hands": [case["loser"], case["winner"]]}))
    assert (reply["winners"], [hand["place"] for hand in reply["hands"]]) == ([1], [2, 1])


@cases("poker_category")
def test_poker_category(api, case):
    [hand] = ok(api.post("/v1/poker/rank", {"hands": [case["hand"]]}))["hands"]
    assert hand["category"] == case["category"]


@cases("melds")
def test_melds(api, case):
    body = {"hands": [case["hand"]], "rules": case.get("rules", {})}
    [hand] = ok(api.post("/v1/rummy/melds", body))["hands"]
    assert hand["deadwood_points"] == case["deadwood_points"]
    assert "discard" not in hand


@cases("best_discard")
def test_best_discard(api, case):
    [hand] = ok(api.post("/v1/rummy/melds", {"hands": [case["hand"]], "discard": True}))["hands"]
    assert hand["deadwood_points"] == case["deadwood_points"]
    melded = [card for meld in hand["melds"] for card in meld["cards"]]
    assert sorted([hand["discard"], *hand["deadwood"], *melded]) == sorted(case["hand"].split())


@cases("invalid_poker_hands")
def test_invalid_poker_hands(api, case):
    reply = ok(api.post("/v1/hands/validate", {"cards": case["hand"], "variant": "knock_poker"}))
    assert (reply["valid"], [p["code"] for p in reply["problems"]]) == (False, [case["code"]])
    response = api.post("/v1/poker/rank", {"hands": [A["cards"], case["hand"]]})
    problem = refused(response, 422 if case["code"] == "unknown_card" else 409, case["code"])
    assert problem["errors"][0]["pointer"] == "/hands/1"


@pytest.mark.parametrize(
    ("variant", "case"),
    [pytest.param(v, case, id=case["why"]) for v in ("poker", "rummy") for case in SETTLEMENTS[v]],
)
def test_settlements(api, variant, case):
    reply = ok(api.post(f"/v1/{variant}/settle", case["request"]))
    for name, expected in case["expect"].items():
        assert (reply[name] if name in reply else [p[name] for p in reply["players"]]) == expected


def test_validation_lists_every_problem(api):
    reply = ok(api.post("/v1/hands/validate", {"cards": "10♥ 0H as 1h", "variant": "knock_poker"}))
    assert reply["cards"] == ["Th", "Th", "As"]
    codes = [problem["code"] for problem in reply["problems"]]
    assert codes == ["unknown_card", "duplicate_card", "wrong_hand_size"]


@pytest.mark.parametrize(
    ("table", "codes"),
    [
        ({}, []),
        ({"variant": "knock_rummy"}, []),
        ({"variant": "knock_rummy", "players": 4}, []),
        ({"variant": "knock_rummy", "players": 2}, ["wrong_hand_size"]),
        ({"variant": "knock_poker", "players": 6}, ["wrong_hand_size", "wrong_player_count"]),
    ],
)
def test_a_hands_size_depends_on_the_table(api, table, codes):
    reply = ok(api.post("/v1/hands/validate", {"cards": "7h 8h 9h 7s 7d Kc 2c", **table}))
    assert [problem["code"] for problem in reply["problems"]] == codes


def test_hands_may_share_cards_unless_they_are_from_one_deck(api):
    hands = [A["cards"], B["cards"], A["cards"]]
    assert ok(api.post("/v1/poker/rank", {"hands": hands}))["winners"] == [0, 2]
    response = api.post("/v1/poker/rank", {"hands": hands, "same_deck": True})
    assert refused(response, 409, "duplicate_card")["errors"][0]["pointer"] == "/hands/2"


def test_a_rule_beside_a_preset_overrides_it(api):
    body = {"players": [A, B], "knocker": 0, "rules": {"preset": "classic", "pat_bonus": 7}}
    rules = ok(api.post("/v1/poker/settle", body))["rules"]
    assert (rules["pat_bonus"], rules["royal_flush_bonus"], rules["ante"]) == (7, 4, 1)


def test_a_droppers_cards_are_not_shown(api):
    reply = ok(api.post("/v1/poker/settle", {"players": [B, A | DROPPED], "knocker": 0}))
    assert (reply["winners"], reply["players"][1]["cards"]) == ([0], None)


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("poker/settle", {"players": [A, A], "knocker": 0}, "duplicate_card"),
        ("poker/settle", {"players": [A, A | DROPPED], "knocker": 0}, "duplicate_card"),
        ("poker/settle", {"players": [A, DROPPED], "knocker": 1}, "knocker_dropped"),
        ("poker/settle", {"players": [A, DROPPED], "knocker": None}, "drop_without_knock"),
        ("poker/settle", {"players": [A, B], "knocker": 2}, "seat_out_of_range"),
        ("poker/settle", {"players": [A, B], "knocker": 0, "dealer": 2}, "seat_out_of_range"),
        ("poker/settle", {"players": [A, *[DROPPED] * 5], "knocker": 0}, "wrong_player_count"),
        ("rummy/settle", {"players": [A, B], "knocker": 0}, "wrong_hand_size"),
        ("rummy/settle", {"players": counts(71, 1, 1), "knocker": 0}, "impossible_deadwood"),
        (
            "rummy/settle",
            {"players": counts(11, 20), "knocker": 0, "rules": {"knock_limit": 10}},
            "knock_above_limit",
        ),
        ("tally", {"rounds": [[1, -1], [1, 0, -1]]}, "ragged_round"),
        ("tally", {"rounds": [[1, -2]]}, "unbalanced_round"),
        ("tally", {"rounds": [[1, -1]], "names": ["Ann"]}, "wrong_player_count"),
    ],
)
def test_impossible_rounds_are_refused(api, path, body, code):
    assert refused(api.post(f"/v1/{path}", body), 409, code)["errors"]


def test_the_knocker_must_be_stated(api):
    problem = refused(api.post("/v1/poker/settle", {"players": [A, B]}), 422, "invalid_request")
    assert problem["errors"][0]["pointer"] == "/knocker"


def test_tally(api):
    body = {"rounds": [[-13, 34, -21], [5, -2, -3]], "names": ["Ann", "Bob", "Cy"]}
    assert ok(api.post("/v1/tally", body)) == {
        "balances": [-8, 32, -24],
        "settle_up": [
            {"from": 0, "to": 1, "amount": 8, "text": "Ann pays Bob 8"},
            {"from": 2, "to": 1, "amount": 24, "text": "Cy pays Bob 24"},
        ],
    }


def test_every_listed_default_limit_and_preset_is_what_a_game_gets(api):
    variants = ok(api.get("/v1/variants"))["variants"]
    assert [(v["name"], v["min_seats"], v["max_seats"]) for v in variants] == [
        ("knock_poker", 2, 5),
        ("knock_rummy", 2, 6),
        ("gin_rummy", 2, 2),
        ("whiskey_poker", 2, 6),
    ]
    for variant in variants:
        name, rules = variant["name"], variant["rules"]
        assert api.create(name).game()["rules"] == {rule["name"]: rule["default"] for rule in rules}
        most = {rule["name"]: rule["maximum"] or rule["choices"][0] for rule in rules}
        assert api.create(name, rules=most).game()["rules"] == most
        for preset in variant["presets"]:
            assert (
                api.create(name, rules={"preset": preset["name"]}).game()["rules"]
                == preset["rules"]
            )
