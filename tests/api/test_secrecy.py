"""Two games that differ only in cards that a viewer never sees must sound the same to them."""

import random
import re

import pytest

from knockhouse.cards.deck import DECK
from tests.harness.apps import Receiver, as_app, signing_secret, write_apps
from tests.harness.client import Api, messages, ok
from tests.harness.service import Service

PROBES = [{"type": kind, "card": card} for kind in ("discard", "knock") for card in DECK[::5]]


def overheard(table, moves):
    """All that seat 0, the host and a spectator are sent, by every channel, move by move."""
    api, game = table.api, table.game(0)
    url, heard = game["you"]["stream_url"], [table.created["game"], table.created["events"]]
    feed = (reply for _, reply in messages(Api(api.url).get(url, stream=True)) if reply)
    heard.append(next(feed))
    for number, (seat, action) in enumerate(moves):
        legal = table.game(0)["you"]["legal_actions"]
        heard += [table.act(0, probe).text for probe in PROBES if probe not in legal]
        heard += [
            api.get(f"{table.path}/{p}", token=table.tokens[0]).text for p in ("advice", "record")
        ]
        replies = [ok(table.act(seat, action, key=str(number))) for _ in range(2)]
        heard += [*(replies if seat == 0 else ()), next(feed), table.read(0, after=0)]
        heard += [
            api.get(f"{table.path}?after=0", token=token).text for token in (table.host, None)
        ]
    return in_common(heard, url.partition("key=")[2], game["id"], game["commitment"])


def in_common(heard, *own):
    """As text, without the times and the names that no two games share."""
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "", "\n".join(map(str, heard)))
    for name in own:
        text = text.replace(name, "")
    return text


def script(table, ending):
    """Seven turns and a knock by seat 1, and the cards that seat 0 got to see."""
    moves, seen = [], set()
    kinds = ["draw", "discard"] * 7 + ["draw", "knock", *ending]
    chance = random.Random(1)
    for kind in kinds:
        game = table.game(0)
        seen |= {*game["you"]["hand"], game["discard_top"]}
        moves.append(
            table.next_move(
                lambda legal, k=kind: chance.choice([a for a in legal if a["type"] == k])
            )
        )
        ok(table.act(*moves[-1]))
    shown = [p["cards"] or [] for p in table.game()["last_round"]["players"]]
    return moves, seen.union(*shown)


def twins(deck, moves, seen):
    """The deck and the moves, and then both again with every unseen card changed."""
    unseen = [card for card in DECK if card not in seen]
    assert len(unseen) > 15
    swap = dict(zip(unseen, [*unseen[1:], unseen[0]], strict=True))
    twin = [(s, a | {"card": swap[a["card"]]} if a.get("card") in swap else a) for s, a in moves]
    return (deck, moves), ([swap.get(card, card) for card in deck], twin)


each_ending = pytest.mark.parametrize(
    ("variant", "ending"), [("knock_poker", ["draw", "drop", "pass"]), ("knock_rummy", [])]
)


@each_ending
def test_unseen_cards_change_nothing_that_is_sent(api, variant, ending):
    def table(deck):
        return api.create(variant, ["Ann", "Bob", "Cy"], decks=[deck], hints=True)

    deck = random.Random(2).sample(DECK, 52)
    games = twins(deck, *script(table(deck), ending))
    original, twin = (overheard(table(deck), moves) for deck, moves in games)
    assert twin == original
    assert deck[0] in original


@pytest.fixture(scope="module")
def app(tmp_path_factory, redis_server):
    folder = tmp_path_factory.mktemp("app")
    with Receiver(signing_secret("bot")) as receiver:
        apps = write_apps(folder / "apps.toml", bot={"webhook_url": receiver.url})
        with Service(folder, redis_url=f"{redis_server.url}/7", apps_file=apps) as service:
            yield as_app(service.url, "bot"), receiver


def told_to_the_app(table, moves, receiver):
    """Its webhooks, its list and its own reads, move by move."""
    game, heard = table.created["game"], []
    receiver.wait_for(table.id, game["version"])
    for move in moves:
        receiver.wait_for(table.id, ok(table.act(*move))["game"]["version"])
        heard += [ok(table.api.get("/v1/games?limit=1"))["games"], table.read(after=0)]
    return in_common(heard + receiver.taken(table.id), game["id"], game["commitment"])


@each_ending
def test_no_hand_changes_what_an_app_is_sent_or_can_list(app, variant, ending):
    api, receiver = app

    def table(deck):
        return api.create(variant, [{"player_id": name} for name in "abc"], decks=[deck])

    deck = random.Random(2).sample(DECK, 52)
    moves, _ = script(first := table(deck), ending)
    public = {card for card in DECK if f"'{card}'" in str(first.read(after=0)["events"])}
    games = twins(deck, moves, public)
    original, twin = (told_to_the_app(table(deck), moves, receiver) for deck, moves in games)
    assert twin == original
    assert original.count("game.updated") == len(moves) + 1


def test_a_rematchs_secret_follows_from_nothing_that_was_stored_or_disclosed(api, redis_server):
    table, redis = api.create(rounds=1), redis_server.client
    table.finish()
    saved = {name: redis.dump(name) for name in redis.keys(f"*{table.id}*")}
    secrets = {table.record()["setup"]["secret"]}
    for _ in range(3):
        # The very same finished game each time, so a derived secret would come out the same.
        for name, dump in saved.items():
            redis.restore(name, 60_000, dump, replace=True)
        sent = table.as_host("rematch").text + str(table.read(0, after=0))
        table.finish()
        secret = table.record(match=2)["setup"]["secret"]
        assert secret not in sent
        secrets.add(secret)
    assert len(secrets) == 4
