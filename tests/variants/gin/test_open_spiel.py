"""Real knocks, scored by OpenSpiel's Gin Rummy as well as by ours."""

import random
from collections import Counter

import pyspiel
from pyspiel import gin_rummy

from knockhouse import settle_gin

GAME = pyspiel.load_game("gin_rummy")
UTILS = gin_rummy.GinRummyUtils(13, 4, 10)


def until_a_knock(chance):
    """A round between OpenSpiel's simple bots, up to the knock's discard. None if it dies."""
    state = GAME.new_initial_state()
    bots = [pyspiel.make_simple_gin_rummy_bot(GAME.get_parameters(), seat) for seat in (0, 1)]
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(chance.choice(state.legal_actions()))
            continue
        knocked = state.current_phase() == gin_rummy.Phase.KNOCK
        state.apply_action(bots[state.current_player()].step(state))
        if knocked:
            return state
    return None


def best_defence(state, seat):
    """The most that a seat can get, by trying every lay-off and meld that OpenSpiel allows."""
    if state.is_terminal():
        return state.returns()[seat]
    return max(best_defence(state.child(action), seat) for action in state.legal_actions())


def lay_down(state, melds):
    for meld in melds:
        cards = UTILS.card_strings_to_card_ints(list(meld.cards))
        # OpenSpiel takes a run of more than five cards in parts.
        while cards:
            size = len(cards) if len(cards) <= 5 else 3
            state.apply_action(gin_rummy.MELD_ACTION_BASE + UTILS.meld_to_int(cards[:size]))
            cards = cards[size:]
    state.apply_action(gin_rummy.PASS_ACTION)


def test_real_knocks_are_scored_as_open_spiel_scores_them():
    chance, seen = random.Random(1), Counter()
    while seen["knocks"] < 200:
        if not (state := until_a_knock(chance)):
            continue
        knocker, hands = state.current_player(), state.hands()
        ours = settle_gin(list(map(UTILS.card_ints_to_card_strings, hands)), knocker=knocker)
        attack, defence = ours.players[knocker], ours.players[1 - knocker]
        assert attack.deadwood_points == UTILS.min_deadwood(hands[knocker])

        lay_down(state, attack.melds)
        theirs = best_defence(state, 1 - knocker)
        # OpenSpiel scores equal deadwood as nothing, where our rules have an undercut.
        tied = ours.ending == "undercut" and attack.deadwood_points == defence.deadwood_points
        assert (defence.net, theirs) == ((25, 0) if tied else (theirs, defence.net))
        seen.update(["knocks", ours.ending, "lay-offs" if defence.laid_off else "none"])
    assert seen["lay-offs"] > 50
    assert seen["undercut"] > 5
    assert seen["gin"] > 0
