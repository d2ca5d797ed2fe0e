"""Clients that play rummy, each action with an Idempotency-Key."""

from itertools import count

import msgspec

from tools.benchmarks.load import request

FOUR = ("Ann", "Bob", "Cy", "Di")
KEYS = count()
DRAW = {"type": "draw", "source": "stock"}


def new_table(api, players=("Ann", "Bob")):
    return api.create(players=players, rounds=100, auto_deal=True, rules={"max_turns": 1000})


def action(table, seat, body):
    token = f"Bearer {table.tokens[seat]}"
    return request(f"{table.path}/actions", body, Authorization=token, Idempotency_Key=next(KEYS))


def turn(table, seat, source="stock", ending="discard"):
    """One turn's two requests. Returns the game after them."""
    drawn = yield action(table, seat, {"type": "draw", "source": source})
    card = msgspec.json.decode(drawn)["game"]["you"]["hand"][0]
    return msgspec.json.decode((yield action(table, seat, {"type": ending, "card": card})))["game"]


def whole_rounds(table, turns=10, until_round=101):
    """Rounds of `turns` turns, each with its knock, settlement, shuffle and deal."""
    game = {"round": 1, "turn": {"seat": 0}}
    for number in count(1):
        if not game["turn"] or game["round"] == until_round:
            return
        ending = "discard" if number % turns else "knock"
        game = yield from turn(table, game["turn"]["seat"], ending=ending)


def alone(table):
    """The one person at a table of bots, who never knocks."""
    game = table.game(0)
    while True:
        choice = next(a for a in game["you"]["legal_actions"] if a["type"] not in ("knock", "drop"))
        game = msgspec.json.decode((yield action(table, 0, choice)))["game"]


def one_round(table, seat, turns):
    """Stay in one round, by taking each other's discards."""
    for number in range(turns):
        yield from turn(table, (seat + number) % 2, source="discard")
