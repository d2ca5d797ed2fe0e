from itertools import islice
from random import Random
from statistics import fmean

import pytest

from knockhouse.advice.arena import average, decks, duplicate_deals, play_round
from knockhouse.advice.network import Network
from knockhouse.cards.deck import DECK
from knockhouse.rules.actions import DISCARD, DRAW_DISCARD, DROP, KNOCK
from knockhouse.variants import VARIANTS
from knockhouse.variants.poker.rules import PokerRules
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.stock_and_pile.description import Description, position_from
from tests.harness.client import ok

POKER, RUMMY = VARIANTS["knock_poker"], VARIANTS["knock_rummy"]
LONG_RUMMY = RummyRules(knock_limit=10)


def position(variant, hand, players, **known):
    description = Description(hand.split(), players, **known)
    return position_from(description, variant.hand_sizes, 200, ends_with_stock=variant is POKER)


def choice(variant, rules, hand, players, bot="expert", **known):
    return variant.bots[bot](rules, position(variant, hand, players, **known), Random(0))


def estimate(variant, rules, action, hand, players, **known):
    advice = variant.advise(rules, position(variant, hand, players, **known))
    return next(entry.estimated for entry in advice.actions if entry.action == action)


@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        (POKER, PokerRules()),
        (POKER, PokerRules(0, 0, 5, "winners", 2, 4, 2, 1, max_turns=2)),
        (RUMMY, RummyRules()),
        (RUMMY, RummyRules(knock_limit=0, ace="high_or_low")),
    ],
)
def test_every_bot_plays_only_legal_actions(variant, rules):
    played = set()

    def anyone(rules, position, chance):
        name = chance.choice(["random", "casual", "expert"])
        action = variant.bots[name](rules, position, chance)
        assert action in variant.legal_actions(rules, position), name
        played.add(name)
        return action

    for players in variant.hand_sizes:
        for deck in islice(decks(players), 3):
            play_round(variant, rules, [anyone] * players, deck, Random(str(deck)))
    assert played == set(variant.bots)


@pytest.mark.parametrize(
    ("variant", "rules", "names", "deals"),
    [
        (POKER, PokerRules(), "casual random random", 300),
        (POKER, PokerRules(), "expert casual casual", 250),
        (RUMMY, LONG_RUMMY, "casual random", 15),
        (RUMMY, RummyRules(), "expert casual", 300),
    ],
)
def test_the_better_bot_wins(variant, rules, names, deals):
    bots = [variant.bots[name] for name in names.split()]
    result = average([n[0] for n in islice(duplicate_deals(variant, rules, bots, 1), deals)])
    assert result.mean > result.margin


@pytest.mark.parametrize(("variant", "rules"), [(POKER, PokerRules()), (RUMMY, RummyRules())])
def test_a_round_between_casual_bots_lasts_several_turns(variant, rules):
    draws = []

    def casual(rules, position, chance):
        draws.append(not position.drawn)
        return variant.bots["casual"](rules, position, chance)

    rounds = [play_round(variant, rules, [casual] * 3, d, Random(0)) for d in islice(decks(1), 60)]
    assert 6 < sum(draws) / len(rounds) < 18
    assert fmean(settlement.outcome == "knocker_won" for settlement in rounds) > 0.6


@pytest.mark.parametrize("bot", ["casual", "expert"])
def test_sensible_bots_take_what_they_need_and_go_rum(bot):
    assert choice(POKER, PokerRules(), "Kh Kd 4s 7c 9h", 3, bot, discards=["Ks"]) == DRAW_DISCARD
    assert (
        choice(RUMMY, LONG_RUMMY, "7h 8h Qs Qd 2c 4d Kc", 3, bot, discards=["9h"]) == DRAW_DISCARD
    )
    assert choice(RUMMY, LONG_RUMMY, "6h 7h 8h 9h Qs Qd Qc Kc", 3, bot) == KNOCK["Kc"]


def test_a_poor_hand_stays_only_when_someone_else_may_beat_the_knocker():
    poor, pays_winners = "9h 7d 5s 4c 3h 2d", PokerRules(beaten_knocker_pays="winners")
    stayers = {"seat": 4, "knocker": 0, "picked": [[], ["Ac"], ["Kc"], ["Qc"], []], "turns": 5}
    assert choice(POKER, PokerRules(), poor, 5, **stayers).type == "discard"
    assert choice(POKER, PokerRules(), poor, 5, seat=4, knocker=0, dropped=[1, 2, 3]) == DROP
    paid, unpaid = (
        estimate(POKER, rules, DISCARD["2d"], poor, 5, **stayers).payout
        for rules in (PokerRules(), pays_winners)
    )
    assert paid > unpaid


def test_nobody_drops_when_staying_costs_less():
    assert choice(POKER, PokerRules(drop_fee=3), "9h 7d 5s 4c 3h 2d", 2, seat=1, knocker=0) != DROP


def test_a_bonus_adds_to_the_payout_of_the_hand_that_earns_it():
    def payout(rules):
        return estimate(POKER, rules, KNOCK["2d"], "9h 9d 9s 9c Kh 2d", 3).payout

    assert payout(PokerRules(four_of_a_kind_bonus=50)) - payout(PokerRules()) > 90


def test_a_heavy_penalty_stops_a_doubtful_knock():
    hand = "7h 8h 9h Qs Jd 2c 4d 5s 6c Ac Kc"
    assert choice(RUMMY, RummyRules(knock_penalty=0), hand, 2, turns=1).type == "knock"
    assert choice(RUMMY, RummyRules(knock_penalty=200), hand, 2, turns=1).type == "discard"


def test_a_knock_is_less_likely_to_win_later_and_against_more_players():
    def win(players, turns):
        hand = "Kh Kd 4s 4c 9h 2d"
        return estimate(POKER, PokerRules(), KNOCK["2d"], hand, players, turns=turns).win_chance

    assert win(3, turns=0) > win(5, turns=0) > win(5, turns=15)


def test_the_expert_gives_up_a_pair_whose_cards_are_gone():
    def prefers_kings(discards):
        hand, known = "Kh Kd Th Td 2c 3c 4c 7s", {"discards": discards, "turns": 3}
        payouts = [estimate(RUMMY, LONG_RUMMY, DISCARD[c], hand, 3, **known) for c in ("Th", "Kh")]
        return payouts[0].payout > payouts[1].payout

    assert prefers_kings(["Tc", "Ts"])
    assert not prefers_kings(["Kc", "Ks"])


def test_bots_play_only_until_a_person_is_needed(api):
    # With one turn a round, every round that a bot starts ends before the person can play.
    players = ["Ann", *[{"bot": "expert"}] * 5]
    options = {"rounds": 100, "auto_deal": True, "rules": {"max_turns": 1}, "decks": [DECK] * 7}
    table = api.create("knock_rummy", players, **options)
    ok(table.act(0, {"type": "draw", "source": "stock"}))
    reply = ok(table.act(*table.next_move()))
    assert (reply["game"]["round"], reply["game"]["turn"]["seat"]) == (7, 0)
    assert [event["seat"] for event in reply["events"] if event["type"] == "drew"] == [
        1,
        2,
        3,
        4,
        5,
    ]


def test_a_network_rectifies_all_but_its_last_layer():
    hidden = ((1.0, (2.0, 3.0)), (0.0, (-1.0, 1.0)))
    network = Network((hidden, ((-100.0, (1.0, 10.0)),)))
    assert network([2.0], [[1.0], [5.0]]) == [[pytest.approx(-81)], [pytest.approx(-83)]]
