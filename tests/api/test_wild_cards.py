"""Boards, jokers, wild cards and second packs in the calculators for hands."""

import pytest

from tests.harness.client import refused

RANK, MELDS, VALIDATE = "/v1/poker/rank", "/v1/rummy/melds", "/v1/hands/validate"


def answer(api, path, **body):
    reply = api.post(path, body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_every_hand_may_use_the_board(api):
    reply = answer(api, RANK, hands=["[As Kd]", "[Qh Qc]", ""], board="[Ah 7c 7d] [2s] [Qs]")
    assert reply["winners"] == [1]
    assert [hand["full_text"] for hand in reply["hands"]] == [
        "Two pair, aces and sevens, with a king",
        "Full house, queens over sevens",
        "Pair of sevens, with ace, queen and two",
    ]
    answer(api, RANK, hands=["As Kd", "Qh Qc"], board="Ah 7c 7d", same_deck=True)


def test_a_ranked_hand_says_what_each_wild_card_stood_for(api):
    reply = answer(api, RANK, hands=["2c 🃏 Ah Ad 9s", "Js X1 Joker Kh Kd"], wild=["deuce", "J♠"])
    aces, kings = reply["hands"]
    assert (aces["category"], aces["cards"]) == ("four_of_a_kind", ["Ad", "Ah", "2c", "Jk", "9s"])
    assert aces["wilds"] == [{"card": "2c", "as": "As"}, {"card": "Jk", "as": "Ac"}]
    assert (kings["text"], kings["strength"], kings["place"]) == ("Five of a kind, kings", 7474, 1)


def test_jokers_are_never_duplicates(api):
    reply = answer(api, RANK, hands=["Jk Jk", "Jk 2c"], board="Jk 9h 9d", same_deck=True)
    assert [hand["category"] for hand in reply["hands"]] == ["five_of_a_kind", "four_of_a_kind"]


def test_melds_with_a_joker_and_two_packs(api):
    hands = ["7h 7h 8h 9h Jk 7s 7d", "Jk", "7h 8h 9h Kc"]
    melded, alone, plain = answer(api, MELDS, hands=hands, packs=2, wild_points=25)["hands"]
    assert [meld["cards"] for meld in melded["melds"]] == [
        ["7h", "8h", "9h", "Jk"],
        ["7d", "7h", "7s"],
    ]
    assert melded["wilds"] == [{"card": "Jk", "as": "Th"}]
    assert (alone["deadwood"], alone["deadwood_points"]) == (["Jk"], 25)
    assert (plain["deadwood_points"], plain["wilds"]) == (10, [])


def test_a_wild_card_is_discarded_only_if_that_is_better(api):
    hands = ["7h 8h 9h 2c", "Ac 5d 2c"]
    reply = answer(api, MELDS, hands=hands, wild=["2"], wild_points=20, discard=True)
    assert [hand["discard"] for hand in reply["hands"]] == ["9h", "2c"]


def test_validate_reads_jokers_only_when_asked(api):
    assert answer(api, VALIDATE, cards="Ah Joker 🃏", jokers=True) == {
        "valid": True,
        "cards": ["Ah", "Jk", "Jk"],
        "problems": [],
    }
    reply = answer(api, VALIDATE, cards="Ah Joker")
    assert (reply["cards"], reply["problems"][0]["code"]) == (["Ah"], "unknown_card")


@pytest.mark.parametrize(
    ("path", "body", "code", "pointer"),
    [
        (RANK, {"hands": ["As Kd", "Ah 2c"], "board": "Ah 7c 7d"}, "duplicate_card", "/hands/1"),
        (RANK, {"hands": ["As As"], "board": "Ah 7c 7d"}, "duplicate_card", "/hands/0"),
        (RANK, {"hands": ["As Kd"], "board": "Ah Ah 7d"}, "duplicate_card", "/board"),
        (RANK, {"hands": ["As Kd 3c"], "board": "Ah 7c 7d 2s Qs"}, "wrong_hand_size", "/hands/0"),
        (RANK, {"hands": ["2c 2c Ah Ad 9s"], "wild": ["2"]}, "duplicate_card", "/hands/0"),
        (RANK, {"hands": ["Ah Kh Qh Jh Th"], "wild": ["2", "1"]}, "unknown_card", "/wild/1"),
        (MELDS, {"hands": ["7h 7h"]}, "duplicate_card", "/hands/0"),
        (MELDS, {"hands": ["7h 7h 7h"], "packs": 2}, "duplicate_card", "/hands/0"),
        (MELDS, {"hands": ["7h", "Jk " * 8 + "2c"], "wild": ["2"]}, "wrong_hand_size", "/hands/1"),
        (MELDS, {"hands": ["Jk"] * 501}, "invalid_request", "/hands"),
        ("/v1/poker/advise", {"hand": "Jk Ah Kd 4c 2s", "players": 2}, "unknown_card", "/hand"),
    ],
)
def test_what_cannot_be_answered_is_pointed_at(api, path, body, code, pointer):
    reply = api.post(path, body)
    refused(reply, 422 if code in ("unknown_card", "invalid_request") else 409, code)
    assert reply.json()["errors"][0]["pointer"] == pointer


def test_the_limit_counts_only_the_hands_that_need_a_search(api):
    hands = ["Jk " * 8] * 500 + ["7h 8h 9h"] * 100
    assert len(answer(api, MELDS, hands=hands)["hands"]) == 600


def test_a_card_object_is_refused_with_what_to_send(api):
    reply = api.post(RANK, {"hands": [[{"code": "0H", "value": "10", "suit": "HEARTS"}]]})
    refused(reply, 422, "invalid_request")
    assert "send each object's code" in reply.json()["detail"]
