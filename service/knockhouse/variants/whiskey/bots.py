"""Whiskey Poker's bots."""

from random import Random

from knockhouse.rules.actions import Action
from knockhouse.variants.whiskey.casual import casual
from knockhouse.variants.whiskey.round import WhiskeyPosition, legal_actions
from knockhouse.variants.whiskey.rules import WhiskeyRules


def random(rules: WhiskeyRules, position: WhiskeyPosition, chance: Random) -> Action:
    return chance.choice(legal_actions(rules, position))


BOTS = {"random": random, "casual": casual}
