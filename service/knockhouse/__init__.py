"""Knock Poker and Knock Rummy.

The names below are the public Python interface, and keep working in every later release. Every
submodule is internal, and may change at any time.
"""

from knockhouse.base.refusals import Refusal
from knockhouse.cards.melds import Meld, RummyHand
from knockhouse.cards.notation import parse_card, parse_hand
from knockhouse.cards.poker import PokerHand
from knockhouse.game.verify import Verdict
from knockhouse.game.view import GameView
from knockhouse.library import (
    Bot,
    Game,
    best_discard,
    find_melds,
    rank_hand,
    settle_poker,
    settle_rummy,
    verify_record,
)
from knockhouse.rules.actions import Action
from knockhouse.rules.tally import Tally, tally
from knockhouse.variants.poker.settlement import PokerSettlement
from knockhouse.variants.rummy.settlement import RummySettlement

__version__ = "1.0.0"

__all__ = [
    "Action",
    "Bot",
    "Game",
    "GameView",
    "Meld",
    "PokerHand",
    "PokerSettlement",
    "Refusal",
    "RummyHand",
    "RummySettlement",
    "Tally",
    "Verdict",
    "best_discard",
    "find_melds",
    "parse_card",
    "parse_hand",
    "rank_hand",
    "settle_poker",
    "settle_rummy",
    "tally",
    "verify_record",
]
