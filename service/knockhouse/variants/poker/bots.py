"""Knock Poker's bots."""

from random import Random

from knockhouse.rules.actions import Action
from knockhouse.variants.poker.casual import casual
from knockhouse.variants.poker.evaluation import best
from knockhouse.variants.poker.round import legal_actions
from knockhouse.variants.poker.rules import PokerRules
from knockhouse.variants.stock_and_pile.round import Position


def random(rules: PokerRules, position: Position, chance: Random) -> Action:
    return chance.choice(legal_actions(rules, position))


def expert(rules: PokerRules, position: Position, chance: Random) -> Action:
    return best(rules, position).action


BOTS = {"random": random, "casual": casual, "expert": expert}
