"""No loop of requests can make a game grow without limit."""

import pytest

from knockhouse import Refusal
from knockhouse.game import invitations, seating
from knockhouse.game.state import Seat
from tests.harness.pure_game import PureGame


def test_joining_and_leaving_stops_but_the_game_can_still_start():
    game = PureGame("knock_poker", open_seats=2)
    for _ in range(499):
        game.apply(seating.join, Seat("Cy"))
        game.apply(seating.leave, 2, removed=False)
    with pytest.raises(Refusal, match="1,000 comings and goings"):
        game.apply(seating.join, Seat("Cy"))
    game.apply(seating.start)
    assert game.game.status == "playing"


def test_invitations_stop_even_across_a_rematch():
    game = PureGame("knock_poker", rounds=1)
    for number in range(1000):
        game.apply(invitations.invite, 0, f"code {number}")
    game.finish().apply(seating.rematch, "0" * 64)
    with pytest.raises(Refusal, match="1,000 invitations"):
        game.apply(invitations.invite, 0, "one more")
