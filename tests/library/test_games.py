import json
import pickle
import re
from pathlib import Path

import pytest
from msgspec import to_builtins

import knockhouse
from knockhouse import Action, Bot, BotError, Game, Refusal
from knockhouse.variants import VARIANTS
from tests.harness.client import ok, refused
from tests.harness.decks import stacked

MANUAL = Path(__file__).parents[2] / "docs/python.md"
SHORT = {"rounds": 2, "rules": {"max_turns": 8}, "seed": 1}


def last(position):
    return position["legal_actions"][-1]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_an_own_bot_is_given_all_that_ours_are_and_the_manual_names_it(variant, monkeypatch):
    ours, theirs = [], []

    def casual(rules, position, chance):
        legal = variant.legal_actions(rules, position)
        ours.append({"variant": variant.name, "rules": rules, "legal_actions": legal})
        ours[-1] |= to_builtins(position)
        return legal[-1]

    def own(position):
        theirs.append(position)
        return last(position)

    monkeypatch.setitem(variant.bots, "casual", casual)
    Game(variant.name, [Bot(), Bot()], **SHORT)
    game = Game(variant.name, [Bot(own), Bot(own)], **SHORT)
    assert json.loads(json.dumps(to_builtins(ours))) == theirs
    assert theirs[-1]["standing"]["round"] == 2
    assert knockhouse.verify_record(game.record()).valid
    named = set(re.findall(r"`(\w+)`", MANUAL.read_text(encoding="utf-8")))
    assert theirs[-1].keys() | theirs[-1]["standing"].keys() <= named


def test_own_bots_sit_under_their_names_beside_people_and_our_bots():
    players = ["Ann", Bot(last), Bot(lambda position: last(position), name=" My  bot"), Bot()]
    seats = Game("whiskey_poker", players).view().seats
    assert [(seat.name, seat.bot) for seat in seats] == [
        ("Ann", None),
        ("last", "own"),
        ("My bot", "own"),
        ("Casual bot", "casual"),
    ]


def crashes(position):
    position["hand"].clear()
    return position["hnad"]


@pytest.mark.parametrize(
    ("function", "says"),
    [
        (crashes, r"crashes in seat 1 raised KeyError\('hnad'\)"),
        (lambda _: None, "returned None, which is not an action"),
        (lambda _: {"type": "draw", "sorce": "stock"}, "Did you mean 'source'"),
        (lambda _: {"type": "discard", "card": "1h"}, "'1h' is not a card"),
        (lambda _: {"type": "draw", "source": "stock"}, "not legal. Take the first upcard or pass"),
    ],
)
def test_a_bots_failure_names_it_and_its_position_and_changes_nothing(function, says):
    game = Game("gin_rummy", ["Ann", Bot(function)], seed=1)
    before = game.view(0)
    with pytest.raises(BotError, match=says) as caught:
        game.act(0, {"type": "pass"})
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.position["hand"] == list(game.view(1).you.hand)
    assert repr(error.position) in str(error)
    assert game.view(0) == before


def test_an_action_may_be_the_apis_dictionary():
    deck = stacked("Kh Kd 4s 3c 8h", "Ks Ah 6c Td 2h", "9c 9d 9h 2s 5d")
    game = Game("whiskey_poker", ["Ann", "Bob"], decks=[deck])
    game.act(0, Action("knock"))
    swap = {"type": "swap", "card": "2♠", "take": "10d"}
    for change, code in [
        ({"expected_version": 1}, "stale_version"),
        ({"takes": "2h"}, "invalid_request"),
        ({"take": 10}, "invalid_request"),
        ({"take": "Kh"}, "illegal_action"),
    ]:
        with pytest.raises(Refusal) as caught:
            game.act(1, swap | change)
        assert caught.value.code == code
    [swapped, _] = game.act(1, swap | {"expected_version": game.view().version})
    assert swapped["text"] == "Bob swaps 2♠ for 10♦"


NAMED = [
    lambda name: Game("knock_rummy", [name, "Bob"]).view().seats[0].name,
    lambda name: Game("knock_rummy", [Bot(name=name), "Bob"]).view().seats[0].name,
    lambda name: knockhouse.settle_gin([1, 2], knocker=0, names=[name, "Bob"]).players[0].name,
    lambda name: knockhouse.tally([[-1, 1]], [name, "Bob"]).settle_up[0].text.split(" pays")[0],
]


@pytest.mark.parametrize("name", [" Zoe\u0308\t李 ", "x" * 64, "x" * 65, " ", "A\x1b[2J"])
def test_names_are_read_as_the_api_reads_them(api, name):
    response = api.post("/v1/games", {"variant": "knock_rummy", "players": [{"name": name}, {}]})
    for read in NAMED:
        if response.ok:
            assert read(name) == response.json()["game"]["seats"][0]["name"]
        else:
            with pytest.raises(Refusal) as caught:
                read(name)
            assert caught.value.detail in refused(response, 422, caught.value.code)["detail"]


ADVISERS = [
    pytest.param(variant, calculator, id=variant.name)
    for variant in VARIANTS.values()
    for calculator in variant.calculators
    if calculator.tag == "advice"
]


@pytest.mark.parametrize(("variant", "calculator"), ADVISERS)
def test_advice_is_the_apis(api, variant, calculator):
    for body in calculator.examples.values():
        advice = knockhouse.advise(variant.name, **body)
        assert json.loads(json.dumps(to_builtins(advice))) == ok(
            api.post(f"/v1/{calculator.path}", body)
        )
    with pytest.raises(Refusal, match="Did you mean 'rules'"):
        knockhouse.advise(variant.name, **body | {"rulez": {}})

    game = Game(variant.name, ["Ann", "Bob"], seed=1)
    assert {advised.action for advised in game.advise(0).actions} == set(game.legal_actions(0))
    with pytest.raises(Refusal, match="It is Ann's turn"):
        game.advise(1)
