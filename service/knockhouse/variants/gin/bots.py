"""Gin Rummy's bots."""

from random import Random

from knockhouse.rules.actions import Action
from knockhouse.variants.gin.casual import casual
from knockhouse.variants.gin.round import GinPosition, legal_actions
from knockhouse.variants.gin.rules import GinRules


def random(rules: GinRules, position: GinPosition, chance: Random) -> Action:
    return chance.choice(legal_actions(rules, position))


BOTS = {"random": random, "casual": casual}
