import pytest

from knockhouse import Refusal
from knockhouse.game import seating
from knockhouse.game.state import Seat
from tests.harness.decks import stacked
from tests.harness.pure_game import PureGame, action

# Whoever is dealt the first hand draws the jack, knocks with 3 against 72, and wins 69.
GOOD, BAD = "2c 3c 4c 9d 9h 9s Qh Kh 5d 3s", "2d 4h 6s 8c Td Qs Kc Jd 7h 5c"
DECK = stacked(GOOD, BAD, stock="Jh")


def knock(game):
    game.play("draw stock", "knock 5d")


def kinds(events):
    return [event["type"] for event in events]


def test_the_next_round_waits_for_every_person():
    game = PureGame("knock_rummy", decks=[DECK])
    knock(game)
    assert [(seat.balance, seat.score) for seat in game.view().seats] == [(69, 3), (-69, 72)]
    assert kinds(game.act(1, "ready")) == ["readied"]
    assert [seat.ready for seat in game.view().seats] == [False, True]
    assert (game.legal(0), game.legal(1)) == ([action("ready")], [])
    assert kinds(game.act(0, "ready")) == ["readied", "round_started", "dealt", "dealt"]
    assert (game.view().round, game.view().last_round.round) == (2, 1)


def test_tied_leaders_share_the_win():
    game = PureGame("knock_rummy", decks=[DECK] * 2, rounds=2, auto_deal=True)
    knock(game)
    knock(game)
    assert (game.view().status, game.view().winners) == ("finished", (0, 1))
    assert game.events()[-1]["text"] == "Ann and Bob share the game"


@pytest.mark.parametrize(
    ("winner_by", "target", "status"),
    [
        ("score", 72, "finished"),
        ("score", 73, "round_over"),
        ("balance", 69, "finished"),
        ("balance", 70, "round_over"),
    ],
)
def test_a_target_is_reached_by_the_deciding_total(winner_by, target, status):
    game = PureGame("knock_rummy", decks=[DECK], target=target, rules={"winner_by": winner_by})
    knock(game)
    assert (game.view().status, game.view().rounds) == (status, 100)
    assert game.view().winners == ((0,) if status == "finished" else None)


@pytest.mark.parametrize(("winner_by", "best"), [("score", min), ("balance", max)])
def test_the_lowest_score_or_the_highest_balance_wins(winner_by, best):
    for seed in range(10):
        seen = PureGame("knock_rummy", 4, rules={"winner_by": winner_by}, seed=seed).finish().view()
        totals = [getattr(seat, winner_by) for seat in seen.seats]
        assert seen.winners == tuple(s for s in range(4) if totals[s] == best(totals))
        assert seen.round == 5


def test_a_rematch_resets_totals_and_drops_the_stacked_decks():
    game = PureGame("knock_rummy", decks=[DECK] * 3, rounds=1)
    knock(game)
    before = game.view()
    events = game.apply(seating.rematch, "f" * 64)
    after = game.view(0)
    assert (events[0]["type"], events[0]["number"]) == ("match_opened", before.version + 1)
    assert events[0]["commitment"] == after.commitment != before.commitment
    assert (after.match, after.round, after.stacked, after.last_round) == (2, 1, False, None)
    assert (after.winners, after.digest) == (None, None)
    assert [(seat.balance, seat.score) for seat in after.seats] == [(0, 0), (0, 0)]
    assert " ".join(after.you.hand) != GOOD


def test_there_are_a_hundred_rematches_at_most():
    game = PureGame("knock_poker", rounds=1)
    for match in range(100):
        game.play("knock", "drop")
        game.apply(seating.rematch, f"{match:064x}")
    game.play("knock", "drop")
    with pytest.raises(Refusal) as caught:
        game.apply(seating.rematch, "f" * 64)
    assert (caught.value.code, game.view().match) == ("rematch_limit", 101)


def test_a_bot_that_takes_over_plays_at_once_and_is_not_waited_for():
    game = PureGame("knock_poker", 3)
    assert kinds(game.apply(seating.leave, 0, removed=False))[0] == "left"
    assert game.view().turn.seat == 1
    while game.game.status == "playing":
        game.act(*game.random_move(game.chance))
    game.act(1, "ready")
    assert "round_started" in kinds(game.apply(seating.leave, 2, removed=True))


def test_unnamed_players_get_different_names():
    seats = [Seat(""), Seat("Player 3"), Seat(""), Seat("", "casual"), Seat("", "casual")]
    names = ["Player 1", "Player 3", "Player 4", "Casual bot", "Casual bot 2"]
    assert PureGame("knock_poker", seats).game.names == names


def test_bots_never_play_many_rounds_without_a_person():
    seats = [*[Seat("", "random")] * 5, Seat("Ann")]
    game = PureGame("knock_rummy", seats, rounds=100, auto_deal=True)
    most = kinds(game.events()).count("round_ended")
    while game.game.under_way:
        most = max(most, kinds(game.act(*game.random_move(game.chance))).count("round_ended"))
    assert 1 < most <= 6
