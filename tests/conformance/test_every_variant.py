"""What must hold for every variant at every table size, checked by random play."""

import random
from itertools import product

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from knockhouse import Refusal, verify_record
from knockhouse.cards.deck import DECK
from knockhouse.game import actions, clock
from knockhouse.game.change import Change
from knockhouse.game.events import event_types
from knockhouse.game.state import Seat
from knockhouse.rules.actions import KNOCK_TYPE, Action
from knockhouse.store import formats
from knockhouse.variants import VARIANTS
from tests.conformance.subjects import SUBJECTS
from tests.harness.pure_game import NAMES, PureGame

ACTIONS = [
    *(Action("draw", source=source) for source in ("stock", "discard")),
    *(Action(kind) for kind in ("knock", "drop", "pass", "exchange", "swap", "ready", "resume")),
    *(Action(kind, card=card) for kind in ("discard", "knock", "play") for card in DECK),
]


def candidates(game, seat):
    """Every action, but of the swaps only those of a card held, or for one on show, and a few."""
    widow, hand = game.view().widow or (), game.view(seat).you.hand
    if "swap" not in {kind.name for kind in game.game.rulebook.action_types}:
        return [*ACTIONS, Action("swap", card=hand[0], take=DECK[0])]
    pairs = {*product(hand[:1], DECK), *product(DECK, widow[:1]), *product(hand, widow)}
    return [*ACTIONS, *(Action("swap", card=card, take=take) for card, take in sorted(pairs))]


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
    outcomes = set()
    for seed in range(6):
        rules = subject.house_rules[seed % len(subject.house_rules)]
        game = PureGame(subject.variant.name, players, rules=rules, rounds=3, seed=seed)
        round_number = None
        for _ in range(2000):
            state = game.game
            if state.round_number != round_number:
                round_number, cards = state.round_number, sorted(subject.cards(state.round))
                assert len(set(cards)) == len(cards) == subject.cards_in_play(players)
            assert sorted(subject.cards(state.round)) == cards
            if state.to_act is not None:
                assert game.view().turn.phase in subject.variant.phases
            assert sum(seat.balance for seat in state.seats) == 0
            stored = formats.decode_game(b"1", state.variant.encode(), formats.encode(state))
            assert stored == state
            if not state.under_way:
                break
            game.game = stored
            game.act(*subject.move(game, game.chance))

        assert game.game.status == "finished"
        events = game.events()
        assert [event["number"] for event in events] == list(range(1, game.game.version + 1))
        settled = [event["settlement"] for event in events if event["type"] == "round_ended"]
        nets = [[player["net"] for player in round["players"]] for round in settled]
        assert list(map(sum, nets)) == [0, 0, 0]
        assert list(map(sum, zip(*nets, strict=True))) == [s.balance for s in game.game.seats]
        assert verify_record(game.record()).problems == []
        assert {event["type"] for event in events} <= {
            kind.__struct_config__.tag for kind in event_types()
        }
        for settlement in settled:
            assert {paid["reason"] for paid in settlement["transfers"]} <= {
                *subject.variant.reasons
            }
            assert all(NAMES[seat] in settlement["summary"] for seat in settlement["winners"])
            outcomes.add(settlement["outcome"])
    assert len(outcomes) > 1 or KNOCK_TYPE not in subject.variant.action_types


def test_exactly_the_listed_actions_are_accepted(table):
    subject, players = table
    for seed, rules in enumerate(subject.house_rules):
        game = PureGame(subject.variant.name, players, rules=rules, rounds=2, seed=seed)
        while True:
            for seat in {*clock.awaited(game.game)[:1], game.chance.randrange(players)}:
                accepted = [a for a in candidates(game, seat) if not attempt(game.game, seat, a)]
                assert sorted(map(encode, accepted)) == sorted(
                    map(encode, game.view(seat).you.legal_actions)
                )
            if not game.game.under_way:
                break
            game.act(*subject.move(game, game.chance))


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
        sent += [attempt(game.game, viewer, action) for action in candidates(game, viewer)]
        if game.game.to_act == viewer:
            sent.append(game.game.position)
    return encode(sent)


def test_rearranging_unseen_cards_changes_no_byte(table):
    subject, players = table
    name, rules, chance = subject.variant.name, subject.house_rules[0], random.Random(players)
    for viewer in [None, *range(players)] * 2:
        deck = chance.sample(DECK, 52)
        game, moves, seen = PureGame(name, players, rules=rules, decks=[deck]), [], set()
        while True:
            # What has been seen is worked out from the cards, not from what was sent.
            round, over = game.game.round, game.game.status != "playing"
            on_table = subject.variant.table(game.game.rules, round)
            seen |= {on_table.discard_top, *(on_table.widow or ())}
            seen |= set(() if viewer is None else subject.variant.hand(round, viewer))
            seen |= set(subject.shown(round) if over else ())
            if over or chance.random() < 0.15:
                unseen = [card for card in DECK if card not in seen]
                swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
                swapped = [swap.get(card, card) for card in deck]
                twin = PureGame(name, players, rules=rules, decks=[swapped])
                for seat, move in moves:
                    twin.act(seat, replace(move, card=swap.get(move.card, move.card)))
                assert all_that_is_sent(twin, viewer) == all_that_is_sent(game, viewer)
            if over:
                break
            moves.append(subject.move(game, chance))
            game.act(*moves[-1])
