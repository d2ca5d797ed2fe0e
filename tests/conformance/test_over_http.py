"""Every variant at every table size, through the service. Each reply is held to the contract."""

import json
import random

import pytest
from msgspec import to_builtins

from knockhouse.cards.deck import DECK
from knockhouse.rules.actions import Action
from knockhouse.variants import VARIANTS
from tests.conformance.subjects import SUBJECTS
from tests.harness.client import ok, refused
from tests.harness.pure_game import NAMES, PureGame

TABLES = [
    pytest.param(subject, players, id=f"{subject.variant.name}-{players}")
    for subject in SUBJECTS
    if subject.variant.name in VARIANTS
    for players in subject.variant.hand_sizes
]
# These differ between a stored game and one in this process.
OWN_TO_A_GAME = {
    "id",
    "commitment",
    "digest",
    "stream_url",
    "at",
    "created_at",
    "updated_at",
    "expires_at",
}


def comparable(value):
    if isinstance(value, dict):
        return {key: comparable(inner) for key, inner in value.items() if key not in OWN_TO_A_GAME}
    return list(map(comparable, value)) if isinstance(value, list | tuple) else value


@pytest.mark.parametrize(("subject", "players"), TABLES)
def test_the_service_shows_each_seat_what_the_rules_do_and_no_more(api, subject, players):
    """The rules' own secrecy is tested beside this, so a reply that equals theirs leaks nothing."""
    variant = subject.variant.name
    chance = random.Random(f"{variant} {players}")
    options = {
        "decks": [chance.sample(DECK, 52)],
        "rounds": 1,
        "rules": {"max_turns": 30 if subject.care else 8},
    }
    table, twin = (
        api.create(variant, NAMES[:players], **options),
        PureGame(variant, players, **options),
    )
    refused(table.act(1, to_builtins(twin.legal(0)[0])), 409, "not_your_turn")
    refused(table.act(0, {"type": "drop"}), 409, "illegal_action")
    while twin.game.under_way:
        seat, action = subject.move(twin, chance)
        twin.act(seat, action)
        game = ok(table.act(seat, to_builtins(action)))["game"]
        assert comparable(game) == comparable(to_builtins(twin.view(seat)))
        assert [Action(**legal) for legal in game["you"]["legal_actions"]] == twin.legal(seat)

    for viewer in (None, *range(players)):
        assert comparable(table.read(viewer, after=0)["events"]) == comparable(twin.events(viewer))
    record = table.record()
    assert json.dumps(record["rounds"]) == json.dumps(twin.record()["rounds"])
    assert ok(api.post("/v1/records/verify", record))["problems"] == []


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_bot_plays_a_match_through_the_service(api, variant):
    for bot in VARIANTS[variant].bots:
        table = api.create(variant, ["Ann", {"bot": bot}], rounds=2, rules={"max_turns": 6})
        assert table.finish()["last_round"]["summary"].endswith(".")
        assert ok(api.post("/v1/records/verify", table.record()))["problems"] == []
