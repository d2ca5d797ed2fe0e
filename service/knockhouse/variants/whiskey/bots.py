"""Whiskey Poker's bots."""

from random import Random

from knockhouse.rules.actions import Action
from knockhouse.variants.whiskey.casual import casual
from knockhouse.variants.whiskey.evaluation import evaluate
from knockhouse.variants.whiskey.round import WhiskeyPosition, legal_actions
from knockhouse.variants.whiskey.rules import WhiskeyRules


def random(rules: WhiskeyRules, position: WhiskeyPosition, chance: Random) -> Action:
    return chance.choice(legal_actions(rules, position))


def expert(rules: WhiskeyRules, position: WhiskeyPosition, chance: Random) -> Action:
    return evaluate(rules, position)[0].action


BOTS = {"random": random, "casual": casual, "expert": expert}
