import random
from collections import Counter
from functools import partial

import pytest

from knockhouse import settle_gin, settle_poker, settle_rummy, settle_whiskey
from knockhouse.cards.deck import DECK
from tests.reference import poker, rummy

# Few ranks, so that ties, four of a kind and straight flushes all turn up.
SHORT_DECK = [card for card in DECK if card[0] in "89TJQKA"]
SPECIALS = [
    ["Ts Js Qs Ks As", "Th Jh Qh Kh Ah", "Td Jd Qd Kd Ad", "5c 6c 7c 8c 9c", "2c 2d 2h 2s 3c"],
    ["5c 6c 7c 8c 9c", "5d 6d 7d 8d 9d", "Ac Ad Ah As Kc", "5h 6s 7h 8h 9h", "5s 6h 7s 8s 9s"],
    ["Jc Js 3d 7h 8c", "Jd Jh 3c 7d 8h", "2c 2d 2h 2s 4c", "Ac Qd 6s 3h 5d", "Ad Qc 6h 3s 5c"],
]


def check_transfers(settlement):
    totals = Counter()
    for transfer in settlement.transfers:
        assert transfer.amount > 0
        assert transfer.payer != transfer.payee
        totals[transfer.payer] -= transfer.amount
        totals[transfer.payee] += transfer.amount
    assert totals.pop(None, 0) == 0
    assert [totals[s] for s in range(len(settlement.players))] == [
        p.net for p in settlement.players
    ]


def test_poker_matches_the_reference():
    chance, outcomes = random.Random(3), Counter()
    amounts = ["ante", "drop_fee", "showdown_fee", "pat_bonus", "royal_flush_bonus"]
    amounts += ["straight_flush_bonus", "four_of_a_kind_bonus"]
    for _ in range(4000):
        players, deck = chance.randint(2, 5), chance.sample(SHORT_DECK, 25)
        dealt = [deck[start::5] for start in range(5)]
        hands = chance.sample(
            chance.choice([dealt, *([h.split() for h in s] for s in SPECIALS)]), players
        )
        knocker = chance.choice([None, *range(players)])
        if knocker is not None:
            hands = [
                h if s == knocker or chance.random() < 0.7 else None for s, h in enumerate(hands)
            ]
        rules = {name: chance.randint(0, 9) for name in amounts}
        rules["beaten_knocker_pays"] = chance.choice(["stayers", "winners"])
        drew, dealer = chance.random() < 0.5, chance.randrange(players)

        found = settle_poker(hands, knocker=knocker, knocker_drew=drew, dealer=dealer, rules=rules)
        assert [p.net for p in found.players] == poker.nets(hands, knocker, drew, dealer, rules)
        check_transfers(found)
        outcomes[found.outcome] += 1
    assert len(outcomes) == 4
    assert min(outcomes.values()) > 100


def test_rummy_matches_the_reference():
    chance, outcomes = random.Random(4), Counter()
    for _ in range(4000):
        players = chance.randint(2, 6)
        counts = [chance.choice([0, 1, 1, 4, 9, 30]) for _ in range(players)]
        knocker, dealer = chance.choice([None, *range(players)]), chance.randrange(players)
        rules = {"knock_penalty": chance.randint(0, 11), "rum_bonus": chance.randint(0, 25)}

        found = settle_rummy(counts, knocker=knocker, dealer=dealer, rules=rules)
        totals = [p.net for p in found.players], [p.score for p in found.players]
        assert totals == rummy.nets_and_scores(counts, knocker, dealer, rules)
        check_transfers(found)
        outcomes[found.outcome] += 1
    assert len(outcomes) == 4
    assert min(outcomes.values()) > 100


@pytest.mark.parametrize(
    ("counts", "texts"),
    [
        (
            [12, 9, 30],
            [
                "Ann pays Bob 3 for deadwood of 12 against 9",
                "Ann pays Bob 10 for a failed knock",
                "Cy pays Bob 21 for deadwood of 30 against 9",
            ],
        ),
        (
            [14, 7, 7],
            [
                "Ann pays 7 into the pot for deadwood of 14 against 7",
                "Ann pays 10 into the pot for a failed knock",
                "Bob takes a share of the pot, 9",
                "Cy takes a share of the pot, 8",
            ],
        ),
    ],
)
def test_payments_are_explained(counts, texts):
    settlement = settle_rummy(counts, knocker=0, names=["Ann", "Bob", "Cy"])
    assert [transfer.text for transfer in settlement.transfers] == texts


STRAIGHTS = ["5c 6d 7s 8d 9s", "5h 6h 7c 8s 9h"]


@pytest.mark.parametrize(
    ("hands", "knocker", "summary"),
    [
        ([STRAIGHTS[0], None, None], 0, "Ann knocks and wins, as nobody else stays in."),
        (["Ac Kd 9h 4s 2c", "Kc Qd 9d 4c 2h", None], 0, "Ann knocks and wins with ace high."),
        (
            ["Kh Kd 4s 4c 8h", "Kc Ks 4h 4d 9h", None],
            0,
            "Ann knocks, but Bob wins with two pair (kings and fours) and the better kicker.",
        ),
        ([*STRAIGHTS, None], 1, "Bob knocks and ties Ann with a straight (nine high)."),
        (
            ["Kh Kd 4s 4c 8h", *STRAIGHTS],
            None,
            "Nobody knocks, and Bob and Cy share the win with a straight (nine high).",
        ),
        ([4, 9, 30], 0, "Ann knocks and wins with the least deadwood, 4."),
        ([0, 0, 30], 1, "Bob knocks and wins by going rum, with no deadwood."),
        ([9, 9, 30], 0, "Ann knocks, but Bob wins by matching the knocker's deadwood of 9."),
        ([14, 7, 7], 0, "Ann knocks, but Bob and Cy share the win with the least deadwood, 7."),
        ([14, 0, 7], None, "Nobody knocks, and Bob wins with the least deadwood, 0."),
    ],
)
def test_the_summary_says_who_won_and_why(hands, knocker, summary):
    settle = settle_rummy if isinstance(hands[0], int) else settle_poker
    assert settle(hands, knocker=knocker, names=["Ann", "Bob", "Cy"]).summary == summary


def test_the_rum_bonus_names_the_player_who_went_rum():
    settlement = settle_rummy([0, 9], knocker=0, names=["Ann", "Bob"], rules={"rum_bonus": 25})
    assert settlement.transfers[-1].text == "Bob pays Ann 25 because Ann went rum"


@pytest.mark.parametrize(
    ("settle", "hands"),
    [
        (settle_poker, ["Kh Kd 4s 4c 8h", STRAIGHTS[0]]),
        (settle_whiskey, ["Kh Kd 4s 4c 8h", STRAIGHTS[0]]),
        (partial(settle_rummy, rules={"rum_bonus": 5}), [9, 0]),
        (settle_gin, [9, 0]),
    ],
)
def test_texts_tell_apart_players_who_share_a_name(settle, hands):
    settlement = settle(hands, knocker=1, names=["Ann", "Ann"])
    assert [player.name for player in settlement.players] == ["Ann", "Ann"]
    assert settlement.summary.startswith("Ann (2) ")
    for transfer in settlement.transfers:
        assert ("Ann (2)" in transfer.text) == (1 in (transfer.payer, transfer.payee))
    assert not settlement.transfers[-1].text.endswith("Ann went rum")
