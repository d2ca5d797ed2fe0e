import pytest

from knockhouse import Refusal
from tests.harness.decks import stacked
from tests.harness.pure_game import PureGame, action

HANDS = ("9c 9d 9h 2s 5d", "Kh Kd 4s 4c 8h", "Jc Js 3d 7h 8c")


def table(**rules):
    return PureGame("knock_poker", 3, rules=rules, decks=[stacked(*HANDS, up="Qh", stock="As 6d")])


def refusal(game, move):
    with pytest.raises(Refusal) as caught:
        game.play(move)
    assert caught.value.code == "illegal_action"
    return caught.value.detail


def idle_turn(game):
    game.play("draw stock")
    game.play(f"discard {game.game.round.drawn}")


def test_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    game = table()
    assert [" ".join(game.view(seat).you.hand) for seat in range(3)] == list(HANDS)
    seen = game.view()
    assert (seen.dealer, seen.turn.seat, seen.discard_top, seen.stock_count) == (2, 0, "Qh", 36)


def test_the_deal_passes_left():
    deck = stacked(*HANDS)
    game = PureGame("knock_poker", 3, decks=[deck, deck], auto_deal=True)
    game.play("knock", "drop", "drop")
    assert (game.view().dealer, game.view().turn.seat) == (0, 1)
    assert " ".join(game.view(1).you.hand) == HANDS[0]


def test_a_card_from_the_pile_must_be_kept_but_one_from_the_stock_need_not():
    game = table()
    game.play("draw discard")
    assert "must keep" in refusal(game, "discard Qh")
    assert "must keep" in refusal(game, "knock Qh")
    game.play("discard 2s")
    idle_turn(game)
    idle_turn(game)
    game.play("draw stock", "discard Qh")
    assert game.view().discard_top == "Qh"


def test_a_pat_knock_is_for_a_first_turn_only():
    game = table()
    for seat in range(3):
        assert action("knock") in game.legal(seat)
        idle_turn(game)
    assert "first turn" in refusal(game, "knock")


def test_nobody_drops_or_passes_before_a_knock():
    assert "after someone has knocked" in refusal(table(), "drop")
    assert "after someone has knocked" in refusal(table(), "pass")


def test_after_a_knock_each_other_player_has_one_last_turn():
    game = table()
    idle_turn(game)
    game.play("draw stock", "knock 8h")
    assert game.view().discard_top == "8h"
    assert game.legal(2) == [action(a) for a in ("draw stock", "draw discard", "pass", "drop")]
    game.play("draw discard")
    assert "already knocked" in refusal(game, "knock 3d")
    game.play("discard 3d", "pass")
    assert (game.view().last_round.outcome, game.view().last_round.winners) == (
        "knocker_lost",
        (0,),
    )


def test_a_droppers_cards_are_dead_and_stay_hidden():
    game = table()
    game.play("knock", "draw discard", "drop")
    assert game.view().discard_top is None
    assert refusal(game, "draw discard") == "The discard pile is empty."
    game.play("drop")
    assert [player.cards is None for player in game.view().last_round.players] == [
        False,
        True,
        True,
    ]


def test_the_pat_bonus_needs_a_knock_without_drawing():
    pat, drew = table(pat_bonus=5), table(pat_bonus=5)
    pat.play("knock", "pass", "pass")
    drew.play("draw stock", "knock As", "pass", "pass")
    assert [game.view().seats[0].balance for game in (pat, drew)] == [16, 6]


def test_the_showdown_comes_when_the_last_card_is_drawn_and_discarded():
    game = table()
    for _ in range(36):
        assert game.view().status == "playing"
        idle_turn(game)
    assert game.view().last_round.outcome == "no_knock"


def test_whoever_draws_the_last_card_may_still_knock():
    game = table()
    for _ in range(35):
        idle_turn(game)
    game.play("draw stock", "knock 3d")
    assert game.legal(0) == [action(a) for a in ("draw discard", "pass", "drop")]


def test_max_turns_ends_a_round_but_never_cuts_the_last_turns_short():
    idle, knocked = table(max_turns=2), table(max_turns=2)
    idle_turn(idle)
    idle_turn(idle)
    assert idle.view().last_round.outcome == "no_knock"
    idle_turn(knocked)
    knocked.play("knock", "pass")
    assert knocked.view().turn.seat == 0
