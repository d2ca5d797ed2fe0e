"""Whiskey Poker's expert, and the advice that comes from the same evaluation."""

from collections import Counter
from functools import cache
from itertools import islice
from random import Random
from statistics import fmean, stdev

import msgspec
import pytest
from msgspec.structs import replace

from knockhouse.advice.arena import duplicate_deals
from knockhouse.cards.deck import DECK
from knockhouse.rules.advice import Advice
from knockhouse.variants import VARIANTS
from knockhouse.variants.whiskey.description import Description, position_from
from knockhouse.variants.whiskey.rules import WhiskeyRules
from tests.harness.client import ok, refused

WHISKEY = VARIANTS["whiskey_poker"]
MOST = 1_000_000
RULES = [WhiskeyRules(), WhiskeyRules(0, 0, 1), WhiskeyRules(MOST, MOST, 9)]


@cache
def positions(rules):
    """From play that is half random, and so passes and knocks as well as trading."""
    chance, found = Random(1), []
    for players in [*WHISKEY.hand_sizes] * 2:
        round = WHISKEY.deal(chance.sample(DECK, 52), players, 0)
        while round.to_act is not None:
            found.append(position := WHISKEY.position(round))
            legal = WHISKEY.legal_actions(rules, position)
            round, _ = WHISKEY.play(rules, round, chance.choice(chance.choice([legal, legal[-2:]])))
    return found


def advice(api, **position):
    return ok(api.post("/v1/whiskey/advise", position))["actions"]


@pytest.mark.parametrize("rules", RULES)
def test_advice_is_the_legal_actions_with_the_experts_choice_first(rules):
    for position in positions(rules):
        given = WHISKEY.advise(rules, position)
        actions = [entry.action for entry in given.actions]
        payouts = [entry.estimated.payout for entry in given.actions]
        assert Counter(actions) == Counter(WHISKEY.legal_actions(rules, position))
        assert payouts == sorted(payouts, reverse=True)
        assert actions[0] == WHISKEY.bots["expert"](rules, position, None)
        # Decoding checks every published limit, and refuses a figure that is not finite.
        msgspec.json.decode(msgspec.json.encode(given), type=Advice)


@pytest.mark.parametrize("rules", RULES)
def test_every_real_position_can_be_described(rules):
    for real in positions(rules):
        known = ("seat", "widow", "picked", "passed", "turns", "knocker")
        fields = {name: getattr(real, name) for name in known}
        description = Description(real.hand, real.players, rules, **fields)
        assert position_from(description) == real
        assert position_from(replace(description, turns=None)).turns <= real.turns


@pytest.mark.parametrize(
    ("names", "deals"), [("casual random random", 40), ("expert casual casual", 50)]
)
def test_the_better_bot_wins(names, deals):
    bots = [WHISKEY.bots[name] for name in names.split()]
    nets = [n[0] for n in islice(duplicate_deals(WHISKEY, WhiskeyRules(), bots, 1), deals)]
    assert fmean(nets) > 2 * stdev(nets) / deals**0.5


def test_the_card_that_fills_a_full_house_is_taken(api):
    best, *_ = advice(api, hand="Kh Kd 8s 8c 3h", widow="Ks Qc 9s 4d 2c", players=3)
    assert best["action"] == {"type": "swap", "card": "3h", "take": "Ks"}
    assert best["reason"] == "Swapping 3♥ for K♠ leaves a full house (kings over eights)."


def test_a_strong_hand_knocks_and_a_weak_one_does_not(api):
    table = {"widow": "Qc 9s 7d 4d 2c", "players": 3, "turns": 4}
    assert advice(api, hand="Kh Kd Ks 8s 8c", **table)[0]["action"] == {"type": "knock"}
    assert advice(api, hand="Kh Jd 8s 5c 3h", **table)[0]["action"]["type"] == "swap"


def test_a_face_down_widow_is_not_given_away(api):
    actions = {a["action"]["type"]: a for a in advice(api, hand="Jh 8d 6s 4c 2h", players=3)}
    assert actions.keys() == {"exchange", "pass", "knock"}
    assert actions["exchange"]["exact"]["analysis"] is None


def test_only_a_hand_that_everyone_saw_makes_a_result_certain(api):
    last_turn = {"hand": "Kh Kd 8s 8c 3h", "widow": "Ks Qc 9s 4d 2c", "players": 2, "knocker": 1}
    seen = advice(api, **last_turn, picked=["", "Ah Ad As 5c 6d"])
    assert Counter(a["estimated"]["win_chance"] for a in seen) == {1: 1, 0: 26}
    assert seen[0]["reason"].endswith("which wins for certain.")
    hidden = advice(api, **last_turn, picked=["", "Ah Ad As 5c"])
    assert all(0 < a["estimated"]["win_chance"] < 1 for a in hidden)


@pytest.mark.parametrize(
    ("given", "code", "pointer"),
    [
        ({"hand": "Kh Kd 8s 8c"}, "wrong_hand_size", "/hand"),
        ({"widow": "Kh Qc 9s 4d 2c"}, "duplicate_card", "/widow"),
        ({"widow": None, "knocker": 1}, "impossible_position", "/widow"),
        ({"widow": None, "turns": 3}, "impossible_position", "/widow"),
        ({"knocker": 0}, "impossible_position", "/knocker"),
        ({"passed": [3]}, "seat_out_of_range", "/passed/0"),
        ({"picked": ["", ""]}, "wrong_player_count", "/picked"),
        ({"picked": ["As", "", ""]}, "impossible_position", "/picked/0"),
        ({"picked": ["", "As Ad", ""], "turns": 2}, "impossible_position", "/turns"),
        ({"turns": 200}, "impossible_position", "/turns"),
    ],
)
def test_a_position_that_cannot_be_is_refused(api, given, code, pointer):
    usual = {"hand": "Kh Kd 8s 8c 3h", "widow": "Ks Qc 9s 4d 2c", "players": 3}
    problem = refused(api.post("/v1/whiskey/advise", usual | given), 409, code)
    assert problem["errors"][0]["pointer"] == pointer


def test_a_hint_can_be_played_until_the_game_ends(api):
    table = api.create("whiskey_poker", ["Ann", {"bot": "expert"}], rounds=1, hints=True, seed="a")
    while table.game()["status"] != "finished":
        hint = ok(api.get(f"{table.path}/advice", token=table.tokens[0]))["actions"][0]
        ok(api.post(f"{table.path}/actions", hint["action"], token=table.tokens[0]))
