from knockhouse.game import clock, seating
from knockhouse.game.state import Seat
from tests.harness.decks import stacked
from tests.harness.pure_game import PureGame, action

HANDS = ("9c 9d 9h 2s 5d", "Kh Kd 4s 4c 8h")


def table(**options):
    deck = stacked(*HANDS, up="5h", stock="As 6d")
    return PureGame("knock_poker", decks=[deck], turn_seconds=60, **options)


def told(events):
    return [(event["type"], event["seat"], event["auto"]) for event in events]


def seconds_left(game):
    return (game.game.deadline - game.now) / 1000


def with_ann_away():
    game = table()
    for _ in range(2):
        game.wait(60)
        game.play("draw stock")
        game.play(f"discard {game.game.round.drawn}")
    return game


def test_a_missed_turn_leaves_the_hand_as_it_was():
    game = table()
    assert game.wait(59.999) == []
    assert told(game.wait(0.001)) == [("drew", 0, True), ("discarded", 0, True)]
    assert " ".join(game.view(0).you.hand) == HANDS[0]


def test_one_deadline_covers_a_whole_turn():
    game = table()
    game.wait(45)
    game.play("draw stock")
    assert seconds_left(game) == 15
    game.play("discard As")
    assert seconds_left(game) == 60


def test_after_taking_from_the_pile_the_clock_keeps_the_best_hand():
    poker = table()
    poker.play("draw discard")
    assert poker.wait(60)[0]["card"] == "2s"
    deck = stacked("2c 3c 4c 9d 9h 9s Qh Ac 5d 3s", "2d 4h 6s 8c Td Qs Kc Jd 7h 5c", up="Ks")
    rummy = PureGame("knock_rummy", decks=[deck], turn_seconds=60)
    rummy.play("draw discard")
    assert rummy.wait(60)[0]["card"] == "Qh"


def test_after_a_knock_the_clock_passes():
    game = table()
    game.play("knock")
    assert told(game.wait(60))[0] == ("passed", 1, True)


def test_deadlines_are_applied_at_the_times_when_they_fell_due():
    game = table()
    game.wait(70)
    assert seconds_left(game) == 50


def test_two_missed_turns_make_a_seat_away_with_a_short_clock():
    game = with_ann_away()
    assert [seat.away for seat in game.view().seats] == [True, False]
    assert seconds_left(game) == 5
    assert action("resume") in game.legal(0)


def test_acting_between_two_missed_turns_keeps_a_seat_present():
    game = PureGame(
        "knock_rummy", [Seat("Ann"), Seat("", "random")], rules={"knock_limit": 0}, turn_seconds=60
    )
    game.wait(60)
    game.play("draw stock")
    game.wait(60)
    assert not game.view().seats[0].away


def test_resuming_or_acting_brings_back_the_full_clock():
    for move in ("resume", "draw stock"):
        game = with_ann_away()
        assert told(game.act(0, move))[0] == ("resumed", 0, False)
        assert not game.view().seats[0].away
        assert seconds_left(game) == 60


def test_resuming_does_not_touch_someone_elses_clock():
    game = with_ann_away()
    game.wait(5 + 20)
    game.act(0, "resume")
    assert (game.game.to_act, seconds_left(game)) == (1, 40)


def test_with_everyone_away_the_game_pauses_and_anyone_can_resume_it():
    game = table()
    events = game.wait(10**9)
    assert [e["type"] for e in events].count("discarded") == 4
    assert told(events)[-1] == ("paused", None, True)
    assert (game.view().paused, game.view().turn.deadline) == (True, None)
    assert game.wait(10**9) == []
    game.act(1, "resume")
    assert (game.view().paused, game.game.to_act, seconds_left(game)) == (False, 0, 5)


def test_the_game_pauses_when_the_last_person_present_leaves():
    game = with_ann_away()
    game.apply(seating.leave, 1, removed=False)
    assert game.view().paused


def test_the_clock_covers_ready():
    game = table()
    game.play("knock", "pass")
    game.wait(10)
    game.act(0, "ready")
    assert game.view().ready_deadline.timestamp() == 60
    assert told(game.wait(50))[:2] == [("readied", 1, True), ("round_started", None, False)]
    assert seconds_left(game) == 60


def test_nobody_waits_long_for_an_away_seat_to_be_ready():
    game = with_ann_away()
    game.wait(5)
    game.play("draw stock")
    game.play(f"knock {game.game.round.drawn}")
    game.wait(5)
    assert seconds_left(game) == 60
    game.act(1, "ready")
    assert seconds_left(game) == 5


def test_an_away_seats_ready_does_not_restart_the_others_clock():
    game = with_ann_away()
    game.wait(5)
    game.play("draw stock")
    game.play(f"knock {game.game.round.drawn}")
    game.wait(5 + 59)
    game.act(0, "ready")
    assert seconds_left(game) == 1


def test_a_finished_game_has_no_clock():
    game = table(rounds=1)
    game.play("knock")
    game.wait(60)
    assert (game.view().status, game.game.deadline, game.legal(1)) == ("finished", None, [])


def fire_after(game, seconds):
    game.now += round(1000 * seconds)
    return game.apply(clock.fire)


def test_a_watched_clock_times_the_next_turn_from_now_and_counts_misses():
    game = table()
    assert told(fire_after(game, 62)) == [("drew", 0, True), ("discarded", 0, True)]
    assert seconds_left(game) == 60
    fire_after(game, 60)
    assert told(fire_after(game, 63))[-1] == ("went_away", 0, True)


def test_an_outage_costs_one_turn_and_never_marks_anyone_away():
    game = table()
    for _ in range(2):
        fire_after(game, 60)
    for seat in (0, 1, 0):
        assert told(fire_after(game, 10**6)) == [("drew", seat, True), ("discarded", seat, True)]
        assert seconds_left(game) == 60
    assert [seat.away for seat in game.view().seats] == [False, False]


def test_an_outage_between_rounds_only_deals_the_next():
    game = table()
    game.play("knock", "pass")
    assert "drew" not in [event["type"] for event in fire_after(game, 10**6)]
    assert (game.view().round, seconds_left(game)) == (2, 60)
