"""Gin Rummy's bots."""

from random import Random

from knockhouse.rules.actions import Action
from knockhouse.variants.gin.casual import casual
from knockhouse.variants.gin.evaluation import evaluate
from knockhouse.variants.gin.round import GinPosition, legal_actions
from knockhouse.variants.gin.rules import GinRules


def random(rules: GinRules, position: GinPosition, chance: Random) -> Action:
    return chance.choice(legal_actions(rules, position))


def expert(rules: GinRules, position: GinPosition, chance: Random) -> Action:
    return evaluate(rules, position)[0].action


BOTS = {"random": random, "casual": casual, "expert": expert}
