"""Freezes games of a new stored format: `python -m tools.freeze`.

Run it once, when FORMAT is raised. It never overwrites a format that is already frozen.
"""

import json
import tempfile
from pathlib import Path
from uuid import uuid4

from knockhouse.cards.deck import DECK
from knockhouse.store.formats import FORMAT
from knockhouse.store.games import keys
from tests.harness.client import ok
from tests.harness.processes import eventually
from tests.harness.redis_server import RedisServer
from tests.harness.service import Service

DRAW = {"type": "draw", "source": "discard"}


def stages(api, variant):
    """One game, at each stage of its life, and then one with a clock."""
    players = [{"name": "Zoë", "client_seed": "seven"}, "Bob"]
    options = {"rounds": 3, "hints": True, "rules": {"preset": "classic"}, "decks": [DECK] * 2}
    table = api.create(variant, players, open_seats=2, key=str(uuid4()), **options)
    yield "waiting", table
    ok(table.join("Cy"), 201)
    ok(table.as_host("seats", {"bot": "casual"}), 201)
    ok(table.act(0, DRAW, key="frozen"))
    yield "mid_turn", table
    ok(table.act(*table.next_move()))
    yield "after_a_knock", table
    while not table.game()["last_round"]:
        ok(table.act(*table.next_move()))
    ok(table.act(0, {"type": "ready"}))
    yield "between_rounds", table
    table.finish()
    yield "finished", table
    ok(table.as_host("rematch"))
    yield "rematch", table

    table = api.create(variant, turn_seconds=1, rounds=2, target=500)
    eventually(lambda: table.game()["paused"])
    yield "paused", table


def snapshot(redis, table):
    game, log = keys(table.id)
    return {
        "hashes": {game: {k.decode(): v.decode() for k, v in redis.hgetall(game).items()}},
        "lists": {log: [entry.decode() for entry in redis.lrange(log, 0, -1)]},
        "host_token": table.host,
        "invite_code": table.invite,
        "seat_tokens": [{"seat": seat, "token": token} for seat, token in table.tokens.items()],
        **table.read(0, after=0),
    }


def main():
    folder = Path(__file__).parents[1] / "tests" / "compatibility" / f"format_{FORMAT}"
    folder.mkdir()
    with (
        tempfile.TemporaryDirectory() as scratch,
        RedisServer(Path(scratch)) as redis,
        Service(Path(scratch), redis_url=redis.url) as service,
    ):
        for variant in ("knock_poker", "knock_rummy"):
            for stage, table in stages(service.api, variant):
                frozen = json.dumps(snapshot(redis.client, table))
                (folder / f"game_{variant}_{stage}.json").write_text(frozen + "\n")
                if stage == "finished":
                    (folder / f"record_{variant}.json").write_text(
                        json.dumps(table.record()) + "\n"
                    )


if __name__ == "__main__":
    main()
