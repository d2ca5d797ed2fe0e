"""OpenSpiel's simple Gin Rummy bot, as a bot for the arena.

    knockhouse arena gin_rummy expert tools.benchmarks.open_spiel_bot:play --matches 500

It decides from its hand and the upcard alone. So each decision is put to it as the first turn of a
fresh OpenSpiel game with those cards, and the round itself is played by our rules.
"""

import pyspiel
from pyspiel import gin_rummy

from knockhouse.cards.deck import DECK, without
from knockhouse.cards.melds import best_discard

GAME = pyspiel.load_game("gin_rummy")
NUMBERS = {card: gin_rummy.GinRummyUtils(13, 4, 10).card_int(card) for card in DECK}
CARDS = {number: card for card, number in NUMBERS.items()}
TAKE = {"type": "draw", "source": "discard"}


def play(position):
    hand, drawn, legal = position["hand"], position["drawn"], position["legal_actions"]
    bot = pyspiel.make_simple_gin_rummy_bot(GAME.get_parameters(), 0)
    if not drawn:
        takes = bot.step(_dealt(hand, position["pile"][-1])) == gin_rummy.DRAW_UPCARD_ACTION
        return TAKE if takes and TAKE in legal else legal[legal[0] == TAKE]

    state = _dealt(without(hand, drawn), drawn)
    state.apply_action(gin_rummy.DRAW_UPCARD_ACTION)
    kind, choice = "discard", bot.step(state)
    if choice == gin_rummy.KNOCK_ACTION:
        state.apply_action(choice)
        kind, choice = "knock", bot.step(state)
    # OpenSpiel lets a card go straight back to the pile, and our rules do not.
    spare = best_discard(hand, keep=drawn)
    wishes = [(kind, CARDS[choice]), (kind, spare), ("discard", spare)]
    actions = [{"type": kind, "card": card} for kind, card in wishes]
    return next(action for action in actions if action in legal)


def _dealt(hand, upcard):
    others = [card for card in DECK if card not in hand and card != upcard]
    state = GAME.new_initial_state()
    for card in (*hand, *others[: len(hand)], upcard):
        state.apply_action(NUMBERS[card])
    return state
