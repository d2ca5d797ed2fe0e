import json
import random
from collections import Counter
from pathlib import Path

import pytest

from knockhouse import settle_whiskey
from knockhouse.cards.deck import DECK
from tests.harness.client import ok, refused
from tests.reference import poker

CASES = json.loads((Path(__file__).parent / "settlements.json").read_text())
# Two tie for the best, and two for the worst.
TIES = [
    "5c 6d 7s 8d 9s",
    "5h 6h 7c 8s 9h",
    "Jc Js 3d 7h Qc",
    "Jd Jh 3c 7d Qh",
    "Ac Ad 2h 4s Kc",
    "2c 2d 2s 4c Th",
]


def reference_nets(hands, dealer, ante, forfeit):
    worths = list(map(poker.worth, hands))
    owed = [ante + (forfeit if worth == min(worths) < max(worths) else 0) for worth in worths]
    winners = [seat for seat, worth in enumerate(worths) if worth == max(worths)]
    shares = poker.deal_out(sum(owed), winners, dealer, len(hands))
    return [share - debt for share, debt in zip(shares, owed, strict=True)]


def test_settlements_match_the_reference():
    chance, outcomes = random.Random(5), Counter()
    for _ in range(2000):
        deck, players = chance.sample(DECK, 30), chance.randint(2, 6)
        dealt = chance.choice([[deck[start::6] for start in range(6)], [h.split() for h in TIES]])
        hands, dealer = chance.sample(dealt, players), chance.randrange(players)
        rules = {"ante": chance.randint(0, 5), "forfeit": chance.randint(0, 5)}
        knocker = chance.choice([None, *range(players)])

        found = settle_whiskey(hands, knocker=knocker, dealer=dealer, rules=rules)
        assert [player.net for player in found.players] == reference_nets(hands, dealer, **rules)
        outcomes[found.outcome] += 1
    assert len(outcomes) == 4
    assert min(outcomes.values()) > 100


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_worked_examples(api, case):
    reply = ok(api.post("/v1/whiskey/settle", case["request"]))
    nets = [player["net"] for player in reply["players"]]
    assert {"outcome": reply["outcome"], "winners": reply["winners"], "net": nets} == case["expect"]


@pytest.mark.parametrize(
    ("second", "knocker", "code", "pointer"),
    [
        (TIES[0], 0, "duplicate_card", "/players/1/cards"),
        ("Ac Ad", 0, "wrong_hand_size", "/players/1/cards"),
        (TIES[1], 2, "seat_out_of_range", "/knocker"),
    ],
)
def test_a_round_that_could_not_be_is_refused(api, second, knocker, code, pointer):
    body = {"players": [{"cards": TIES[0]}, {"cards": second}], "knocker": knocker}
    assert (
        refused(api.post("/v1/whiskey/settle", body), 409, code)["errors"][0]["pointer"] == pointer
    )
