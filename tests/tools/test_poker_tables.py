"""What the poker networks learn from has to be the game that the service plays."""

import numpy as np
import pytest
from msgspec.structs import replace

from knockhouse.advice.prospects import Question
from knockhouse.cards.deck import DECK
from knockhouse.rules.actions import DISCARD, DRAW_DISCARD, DRAW_STOCK, DROP, KNOCK, PASS, PAT_KNOCK
from knockhouse.variants import VARIANTS
from knockhouse.variants.poker.evaluation import evaluate
from knockhouse.variants.poker.rules import PokerRules
from tools.training.poker import School
from tools.training.poker_players import HELD, PILE, LastTurn, OpenTurn

POKER = VARIANTS["knock_poker"]
KINDS = ("ante", "drop_fee", "showdown_fee", "pat_bonus")


def actions_of(turn, choice, *, knocks, drops):
    if choice == HELD:
        return [PAT_KNOCK if knocks else DROP if drops else PASS]
    card = DECK[turn.discards[0, choice]]
    draw = DRAW_DISCARD if choice >= PILE.start else DRAW_STOCK
    return [draw, KNOCK[card] if knocks else DROP if drops else DISCARD[card]]


def inputs_for(turn, choice, question: Question):
    if question.network == "reply":
        return turn.stay_inputs[0, choice]
    if question.network == "play":
        return turn.play_inputs[0, choice]
    return (turn.show_inputs if question.table[-1] else turn.knock_inputs)[0, choice]


def play_both(school, tables, chance):
    """Random play at one table, and in the service's round. Returns the networks consulted."""
    pays = "winners" if tables.pays_winners[0] else "stayers"
    rules = PokerRules(beaten_knocker_pays=pays, max_turns=int(tables.max_turns[0]))
    rules = replace(rules, **dict(zip(KINDS, map(int, tables.prices[0]), strict=True)))
    round = POKER.deal([DECK[card] for card in tables.decks[0]], tables.players, tables.players - 1)
    eagerness, asked = chance.choice([0, 0.05, 0.3]), set()
    while POKER.to_act(round) is not None:
        knocked = tables.knocker is not None
        turn = (LastTurn if knocked else OpenTurn)(tables, school.networks)
        knocks = not knocked and chance.random() < eagerness
        may_hold = knocked or (knocks and tables.turns < tables.players)
        choice = chance.integers(not may_hold, PILE.stop) if tables.stock_count[0] else HELD
        # The expert never takes a discard only to drop, so the arrays leave that out.
        drops = knocked and choice < PILE.start and chance.random() < 0.4
        *draw, ending = actions_of(turn, choice, knocks=knocks, drops=drops)
        for action in draw:
            round, _ = POKER.play(rules, round, action)
        prospects = evaluate(rules, POKER.position(round), school.networks)
        if question := next(p for p in prospects if p.action == ending).question:
            expected = np.array([*question.hand, *question.table], float)
            assert inputs_for(turn, choice, question) == pytest.approx(expected, abs=1e-4)
            asked.add(question.network)
        round, _ = POKER.play(rules, round, ending)
        tables = turn.play(np.array([choice]), drops)
        if knocks:
            tables.knocker, tables.pat = round.knocker, np.array([choice == HELD])

    # Any number of tied winners can split 60 evenly.
    for kind, units in zip(KINDS, tables.units()[0].T, strict=True):
        only = replace(rules, **dict.fromkeys(KINDS, 0) | {kind: 60})
        nets = [player.net for player in POKER.settle(only, round, ["?"] * tables.players).players]
        assert 60 * units == pytest.approx(nets)
    return asked


@pytest.mark.parametrize("players", POKER.hand_sizes)
def test_arrays_give_the_numbers_and_the_payments_of_a_real_round(players):
    school, chance = School(players), np.random.default_rng(players)
    asked = [play_both(school, school.deal(1, players, 0), chance) for _ in range(25)]
    assert set.union(*asked) == set(school.networks)
