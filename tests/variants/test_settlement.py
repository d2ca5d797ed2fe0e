import random
from collections import Counter

import pytest

from knockhouse import settle_poker, settle_rummy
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
