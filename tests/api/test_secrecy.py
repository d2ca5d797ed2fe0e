"""Two games that differ only in cards that a viewer never sees must sound the same to them."""

import random

import pytest

from knockhouse.cards.deck import DECK
from tests.harness.client import Api, messages, ok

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
    text = "\n".join(map(str, heard))
    for own in (url.partition("key=")[2], game["id"], game["commitment"]):
        text = text.replace(own, "")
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


@pytest.mark.parametrize(
    ("variant", "ending"), [("knock_poker", ["draw", "drop", "pass"]), ("knock_rummy", [])]
)
def test_unseen_cards_change_nothing_that_is_sent(api, variant, ending):
    def table(deck):
        return api.create(variant, ["Ann", "Bob", "Cy"], decks=[deck], hints=True)

    deck = random.Random(2).sample(DECK, 52)
    moves, seen = script(table(deck), ending)
    unseen = [card for card in DECK if card not in seen]
    swap = dict(zip(unseen, [*unseen[1:], unseen[0]], strict=True))
    twin = [(s, a | {"card": swap[a["card"]]} if a.get("card") in swap else a) for s, a in moves]

    original = overheard(table(deck), moves)
    assert overheard(table([swap.get(card, card) for card in deck]), twin) == original
    assert len(unseen) > 15
    assert deck[0] in original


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
