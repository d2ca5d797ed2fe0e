import json

import pytest
from msgspec.json import encode

from knockhouse import PokerHand, Refusal, RummyHand, best_discard, find_melds, rank_hand
from tests.harness.client import ok


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        ("9c 9d 9h 9s Jk", {}),
        ("2c Joker Ah Ad 9s", {"wild": ["2", "Js"]}),
        ("As 2d", {"board": "Ah 7c 7d 3s Qs", "wild": ["2"]}),
        ("As Kd Qh 3c 4c", {"wild": ["2"]}),
    ],
)
def test_a_wild_poker_hand_is_ranked_as_the_api_ranks_it(api, hand, options):
    reply = ok(api.post("/v1/poker/rank", {"hands": [hand], **options}))
    assert [json.loads(encode(rank_hand(hand, **options)))] == reply["hands"]


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        ("7h 7h 8h 9h Jk 7s 7d Kc", {"packs": 2}),
        ("Kh 9c Jk", {"wild_points": 15}),
        ("Qs 2d As 5c 9h", {"wild": ["2"], "rules": {"ace": "high_or_low"}}),
    ],
)
def test_a_wild_rummy_hand_is_melded_as_the_api_melds_it(api, hand, options):
    body = {"hands": [hand], **options}
    melded = ok(api.post("/v1/rummy/melds", body))["hands"]
    assert [json.loads(encode(find_melds(hand, **options)))] == melded
    [thrown] = ok(api.post("/v1/rummy/melds", body | {"discard": True}))["hands"]
    assert best_discard(hand, **options) == thrown["discard"]


def test_a_hand_with_nothing_wild_has_the_released_type():
    assert type(rank_hand("As Kd", board="Ah 7c 7d")) is PokerHand
    assert find_melds("2c") == RummyHand((), ("2c",), 2)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: rank_hand("As Kd", board="As 7c 7d"), "duplicate_card"),
        (lambda: rank_hand("As Kd Qh", board="2s 3s 4s 7c 7d"), "wrong_hand_size"),
        (lambda: rank_hand("As Kd Qh 3c 4c", wild="Js"), "invalid_request"),
        (lambda: rank_hand("As Kd Qh 3c 4c", wild=["1"]), "unknown_card"),
        (lambda: find_melds("7h 7h"), "duplicate_card"),
        (lambda: find_melds("7h", packs=3), "invalid_request"),
        (lambda: find_melds("7h", wild_points=-1), "invalid_request"),
        (lambda: best_discard(["Jk"] * 9), "wrong_hand_size"),
    ],
)
def test_bad_options_are_refused(call, code):
    with pytest.raises(Refusal) as caught:
        call()
    assert caught.value.code == code
