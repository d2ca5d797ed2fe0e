"""Knock Rummy's bots."""

from random import Random

from knockhouse.rules.actions import Action
from knockhouse.variants.rummy.casual import casual
from knockhouse.variants.rummy.evaluation import best
from knockhouse.variants.rummy.round import legal_actions
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.stock_and_pile.round import Position


def random(rules: RummyRules, position: Position, chance: Random) -> Action:
    return chance.choice(legal_actions(rules, position))


def expert(rules: RummyRules, position: Position, chance: Random) -> Action:
    return best(rules, position).action


BOTS = {"random": random, "casual": casual, "expert": expert}
