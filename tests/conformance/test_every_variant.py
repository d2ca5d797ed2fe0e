"""What must hold for every variant at every table size, checked by random play."""

import random
from typing import NamedTuple

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from knockhouse import Refusal, verify_record
from knockhouse.cards.deck import DECK
from knockhouse.game import actions, clock
from knockhouse.game.change import Change
from knockhouse.game.state import Seat
from knockhouse.rules.actions import Action
from knockhouse.store import formats
from knockhouse.variants import VARIANTS
from tests.conformance.three_tricks import ThreeTricks
from tests.harness.pure_game import PureGame


class Subject(NamedTuple):
    variant: object
    cards: object  # Every card of a round, wherever it is.
    shown: object  # The cards that a finished round puts on show.
    house_rules: list


def knock_cards(round):
    return [*sum(round.hands, ()), *round.stock, *round.pile, *filter(None, [round.face_down])]


def hands_of_stayers(round):
    return [card for s, hand in enumerate(round.hands) if s not in round.dropped for card in hand]


SUBJECTS = [
    Subject(VARIANTS["knock_poker"], knock_cards, hands_of_stayers, [{}, {"max_turns": 7}]),
    Subject(
        VARIANTS["knock_rummy"],
        knock_cards,
        hands_of_stayers,
        [{}, {"knock_limit": 35, "ace": "high_or_low", "winner_by": "balance", "max_turns": 40}],
    ),
    Subject(
        ThreeTricks(), lambda r: [*sum(r.hands, ()), *r.undealt, *r.played], lambda r: [], [{}]
    ),
]
EVERY_ACTION = [
    *(Action("draw", source=source) for source in ("stock", "discard")),
    *(Action(kind) for kind in ("knock", "drop", "pass", "ready", "resume")),
    *(Action(kind, card=card) for kind in ("discard", "knock", "play") for card in DECK),
]


@pytest.fixture(
    params=[(subject, players) for subject in SUBJECTS for players in subject.variant.hand_sizes],
    ids=lambda param: f"{param[0].variant.name}-{param[1]}",
)
def table(request, monkeypatch):
    subject, players = request.param
    monkeypatch.setitem(VARIANTS, subject.variant.name, subject.variant)
    return subject, players


def attempt(game, seat, action):
    """The refusal of an action, or None if it would be accepted."""
    try:
        actions.act(Change(game, 0, random.Random(0)), seat, action)
    except Refusal as refusal:
        return refusal.code, refusal.detail
    return None


def test_every_registered_variant_is_a_subject():
    assert set(VARIANTS) <= {subject.variant.name for subject in SUBJECTS}


def test_random_play(table):
    subject, players = table
    for seed in range(6):
        rules = subject.house_rules[seed % len(subject.house_rules)]
        game = PureGame(subject.variant.name, players, rules=rules, rounds=3, seed=seed)
        for _ in range(2000):
            state = game.game
            assert sorted(subject.cards(state.round)) == sorted(DECK)
            assert sum(seat.balance for seat in state.seats) == 0
            stored = formats.decode_game(b"1", state.variant.encode(), formats.encode(state))
            assert stored == state
            if not state.under_way:
                break
            game.game = stored
            game.act(*game.random_move(game.chance))

        assert game.game.status == "finished"
        events = game.events()
        assert [event["number"] for event in events] == list(range(1, game.game.version + 1))
        settled = [event["settlement"] for event in events if event["type"] == "round_ended"]
        nets = [[player["net"] for player in round["players"]] for round in settled]
        assert list(map(sum, nets)) == [0, 0, 0]
        assert list(map(sum, zip(*nets, strict=True))) == [s.balance for s in game.game.seats]
        assert verify_record(game.record()).problems == []


def test_exactly_the_listed_actions_are_accepted(table):
    subject, players = table
    for seed, rules in enumerate(subject.house_rules):
        game = PureGame(subject.variant.name, players, rules=rules, rounds=2, seed=seed)
        while True:
            for seat in {*clock.awaited(game.game)[:1], game.chance.randrange(players)}:
                accepted = [a for a in EVERY_ACTION if not attempt(game.game, seat, a)]
                assert sorted(map(encode, accepted)) == sorted(
                    map(encode, game.view(seat).you.legal_actions)
                )
            if not game.game.under_way:
                break
            game.act(*game.random_move(game.chance))


def test_bots_and_the_clock_make_only_legal_moves(table):
    subject, players = table
    for bot in subject.variant.bots:
        seats = [Seat("Ann"), *[Seat("", bot)] * (players - 1)]
        rules = subject.house_rules[-1]
        game = PureGame(subject.variant.name, seats, rules=rules, rounds=2, turn_seconds=1)
        while game.game.under_way:
            game.act(0, "resume") if game.game.paused else game.wait(1)
        assert verify_record(game.record()).problems == []
        assert not any(event["auto"] for event in game.events() if event["type"] == "knocked")


def all_that_is_sent(game, viewer):
    """A viewer's view and events, their refusals, and what a bot in their seat would be given."""
    sent = [game.view(viewer), game.events(viewer)]
    if viewer is not None:
        sent += [attempt(game.game, viewer, action) for action in EVERY_ACTION]
        if game.game.to_act == viewer:
            sent.append(game.game.position)
    return encode(sent)


def test_rearranging_unseen_cards_changes_no_byte(table):
    subject, players = table
    name, chance = subject.variant.name, random.Random(players)
    for viewer in [None, *range(players)] * 2:
        deck = chance.sample(DECK, 52)
        game, moves, seen = PureGame(name, players, decks=[deck]), [], set()
        while True:
            # What has been seen is worked out from the cards, not from what was sent.
            round, over = game.game.round, game.game.status != "playing"
            seen |= {subject.variant.table(game.game.rules, round).discard_top}
            seen |= set(() if viewer is None else subject.variant.hand(round, viewer))
            seen |= set(subject.shown(round) if over else ())
            if over or chance.random() < 0.15:
                unseen = [card for card in DECK if card not in seen]
                swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
                twin = PureGame(name, players, decks=[[swap.get(card, card) for card in deck]])
                for seat, move in moves:
                    twin.act(seat, replace(move, card=swap.get(move.card, move.card)))
                assert all_that_is_sent(twin, viewer) == all_that_is_sent(game, viewer)
            if over:
                break
            moves.append(game.random_move(chance))
            game.act(*moves[-1])
