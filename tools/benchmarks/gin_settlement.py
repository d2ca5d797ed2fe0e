"""Settling a Gin knock, with its melds and lay-offs."""

import random
import time
from statistics import median

from knockhouse.cards.deadwood import LOW_TO_HIGH, deadwood
from knockhouse.cards.deck import DECK
from knockhouse.variants import VARIANTS
from knockhouse.variants.gin.rules import GinRules
from knockhouse.variants.gin.settlement import settle
from tools.benchmarks.report import row

GIN, RULES = VARIANTS["gin_rummy"], GinRules()
CHANCE = random.Random(1)
KNOCKS = 2000


def played_knock():
    """The knocker's hand and the defender's, from a round between casual bots."""
    while True:
        round = GIN.deal(CHANCE.sample(DECK, 52), 2, 1)
        while round.to_act is not None:
            action = GIN.bots["casual"](RULES, GIN.position(round), CHANCE)
            round, _ = GIN.play(RULES, round, action)
        if round.knocker is not None:
            return round.hands[round.knocker], round.hands[1 - round.knocker]


def meld_heavy_knock():
    """From five to seven neighbouring ranks, where arrangements and lay-offs are most numerous."""
    while True:
        width = CHANCE.randint(5, 7)
        ranks = LOW_TO_HIGH[CHANCE.randrange(14 - width) :][:width]
        cards = CHANCE.sample([rank + suit for rank in ranks for suit in "cdhs"], 20)
        if 0 < deadwood(cards[:10]) <= 10:
            return cards[:10], cards[10:]


def milliseconds(hands):
    """The best of three, which leaves out the machine's own pauses."""
    times = []
    for _ in range(3):
        started = time.perf_counter()
        settle(RULES, hands, ["Ann", "Bob"], knocker=0)
        times.append(time.perf_counter() - started)
    return 1000 * min(times)


def run():
    for kind, knock in (("played", played_knock), ("meld-heavy", meld_heavy_knock)):
        times = [milliseconds(knock()) for _ in range(KNOCKS)]
        middle = median(times)
        ours = f"median {middle:.3f} ms, slowest {max(times):.2f} ms"
        row(f"Settle a {kind} Gin knock", ours, "", f"{middle:.3f} ms", "0.2 ms", middle < 0.2)
