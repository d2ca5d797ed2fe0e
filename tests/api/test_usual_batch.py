"""A large batch of poker hands is answered alike, whether or not it takes the short cut."""

import json
import random

import pytest

from knockhouse.cards.deck import DECK
from knockhouse.cards.many_fives import MIN_HANDS
from tests.harness.client import ok, refused

CHANCE = random.Random(1)
HANDS = [CHANCE.sample(deck, 5) for deck in (DECK, DECK[:15]) for _ in range(MIN_HANDS)]
MIXED = [CHANCE.choice([list, " ".join])(hand) for hand in HANDS]
BODY = json.dumps({"hands": MIXED})


def send(api, text, charset="", encoding="utf-8"):
    headers = {"Content-Type": "application/json" + (charset and f"; charset={charset}")}
    return api.post("/v1/poker/rank", data=text.encode(encoding), headers=headers)


def one_by_one(api, hands):
    # With a wild card named, there is no short cut. A joker is wild anyway, so nothing changes.
    return ok(api.post("/v1/poker/rank", {"hands": hands, "wild": ["Jk"]}))


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        json.dumps({"hands": HANDS}, separators=(",", ":")),
        json.dumps({"hands": MIXED}, indent="\t").replace("\n", "\r\n") + "\n",
        json.dumps({"hands": MIXED, "same_deck": False}),
        BODY.replace("T", "10"),
        BODY.replace("A", "\\u0041"),
    ],
    ids=["spaced", "tight", "indented", "another field", "another spelling", "escaped"],
)
def test_every_way_to_write_it_has_the_same_answer(api, text):
    assert ok(send(api, text)) == one_by_one(api, HANDS)


@pytest.mark.parametrize("odd", ["Ah Ad Ac As Jk", "2c 3c 4c 5c 6c 7c"])
def test_one_unusual_hand_is_ranked_with_the_rest(api, odd):
    hands = [*HANDS, odd.split()]
    assert ok(api.post("/v1/poker/rank", {"hands": hands})) == one_by_one(api, hands)


@pytest.mark.parametrize(
    ("faulty", "status", "code"),
    [
        ("Kd 3c 4c 5c Kd", 409, "duplicate_card"),
        ("2c 3c 4c 5c", 409, "wrong_hand_size"),
        ("2c 3c 4c 5c 1x", 422, "unknown_card"),
    ],
)
def test_one_faulty_hand_is_pointed_at(api, faulty, status, code):
    for rest in ([], HANDS):
        response = api.post("/v1/poker/rank", {"hands": [*HANDS, faulty.split(), *rest]})
        refused(response, status, code)
        assert f'"/hands/{len(HANDS)}' in response.text


@pytest.mark.parametrize(
    "text",
    [BODY[:-1], BODY + "}", BODY[:-2] + ",]}", BODY.replace(", ", " "), BODY.replace(", ", ",\f")],
    ids=["cut short", "too long", "a last comma", "no commas", "a form feed"],
)
def test_it_must_be_json(api, text):
    refused(send(api, text), 400, "malformed_json")


def test_its_charset_is_heeded(api):
    assert ok(send(api, BODY, "UTF-8")) == ok(send(api, BODY, "utf-16", "utf-16"))
    refused(send(api, BODY, "koi8-r"), 415, "unsupported_media_type")


def test_its_size_is_limited(api):
    hands = ["2c 3c 4c 5c 7d"] * 10_000
    assert len(ok(api.post("/v1/poker/rank", {"hands": hands}))["winners"]) == 10_000
    refused(api.post("/v1/poker/rank", {"hands": [*hands, hands[0]]}), 422, "invalid_request")
