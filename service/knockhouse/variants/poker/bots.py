"""Knock Poker's bots."""

from random import Random

from knockhouse.variants.actions import Action
from knockhouse.variants.draw_and_discard import Position
from knockhouse.variants.poker.casual import casual
from knockhouse.variants.poker.evaluation import evaluate
from knockhouse.variants.poker.round import legal_actions
from knockhouse.variants.poker.rules import PokerRules


def random(rules: PokerRules, position: Position, chance: Random) -> Action:
    return chance.choice(legal_actions(rules, position))


def expert(rules: PokerRules, position: Position, chance: Random) -> Action:
    return evaluate(rules, position)[0].action


BOTS = {"random": random, "casual": casual, "expert": expert}
