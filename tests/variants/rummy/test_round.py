import pytest

from knockhouse import Refusal
from tests.harness.decks import stacked
from tests.harness.pure_game import PureGame, action

HANDS = ("2c 3c 4c 9d 9h 9s Qh Kh 5d 3s", "2d 4h 6s 8c Td Qs Kc Jd 7h 5c")


def table(**rules):
    return PureGame("knock_rummy", 2, rules=rules, decks=[stacked(*HANDS, up="Ah", stock="Jh")])


@pytest.mark.parametrize(("players", "cards"), [(2, 10), (3, 7), (4, 7), (5, 6), (6, 6)])
def test_hand_sizes(players, cards):
    assert [seat.card_count for seat in PureGame("knock_rummy", players).view().seats] == [
        cards
    ] * players


def test_a_knock_needs_a_draw_and_ends_the_round_at_once():
    game = table()
    with pytest.raises(Refusal, match="Draw a card first"):
        game.play("knock 5d")
    game.play("draw stock", "knock 5d")
    assert game.view().status == "round_over"
    assert [player.deadwood_points for player in game.view().last_round.players] == [3, 72]


def test_the_knocks_discard_is_face_down():
    game = table()
    game.play("draw stock", "knock 5d")
    assert game.view().discard_top == "Ah"
    assert "5d" not in str(game.events(1)).replace(game.view().commitment, "")
    assert "5♦" not in str(game.events(1))
    assert [event["card"] for event in game.events(0) if event["type"] == "knocked"] == ["5d"]


@pytest.mark.parametrize(("limit", "cards"), [(2, set()), (3, {"5d"}), (5, {"5d", "3s"})])
def test_the_knock_limit_counts_the_hand_after_the_discard(limit, cards):
    game = table(knock_limit=limit)
    game.play("draw stock")
    assert {legal.card for legal in game.legal(0) if legal.type == "knock"} == cards
    with pytest.raises(Refusal, match=f"That leaves 28 deadwood, and the knock limit is {limit}"):
        game.play("knock Jh")


@pytest.mark.parametrize(("ace", "points"), [("low", 24), ("high_or_low", 3)])
def test_the_ace_rule_applies_in_play(ace, points):
    game = table(ace=ace)
    game.play("draw discard", "knock 5d")
    assert game.view(0).you.analysis.deadwood_points == points
    assert game.view().last_round.players[0].deadwood_points == points


def test_with_no_stock_one_may_take_the_discard_and_play_on_or_pass():
    game = table()
    while game.view().stock_count:
        assert action("pass") not in game.legal(game.game.to_act)
        game.play("draw stock")
        game.play(f"discard {game.game.round.drawn}")
    assert game.legal(1) == [action("draw discard"), action("pass")]
    game.play("draw discard", "discard Kc", "pass")
    assert game.view().last_round.outcome == "no_knock"


def test_taking_each_others_discards_ends_at_max_turns():
    game = table(max_turns=3)
    game.play("draw discard", "discard 5d", "draw discard", "discard Kc", "draw discard")
    assert game.view().status == "playing"
    game.play("discard 3s")
    assert game.view().last_round.outcome == "no_knock"
