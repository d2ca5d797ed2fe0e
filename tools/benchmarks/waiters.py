"""One worker that is full of streams: its memory, and how soon it delivers a move."""

import json
import resource
import selectors
import time
from collections import deque
from itertools import repeat

from tests.harness.client import Table
from tools.benchmarks import players
from tools.benchmarks.fairness import worker_megabytes
from tools.benchmarks.load import Caller, connect, replay, request
from tools.benchmarks.report import row

WANTED, MOVES_A_SECOND, TIMED_MOVES = 20_000, 60, 1500
NEW_GAME = {"variant": "knock_rummy", "players": [{"name": name} for name in players.FOUR]}


class Watcher:
    def __init__(self, port, table, seat):
        self.socket, self.table = connect(port), table
        token = f"Bearer {table.tokens[seat]}"
        self.socket.sendall(request(f"{table.path}/stream", Authorization=token))

    def is_admitted(self):
        while b"data: " not in (data := self.socket.recv(1 << 16)):
            if b"too_many_waiters" in data:
                return False
            assert data
            assert b'"code"' not in data, data
        return True


def fill(service):
    """Tables of four on streams, until there are enough or the limit on open files stops them."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, WANTED + 500), most))
    creators = [
        Caller(service.port, replay(repeat(request("/v1/games", NEW_GAME)))) for _ in range(25)
    ]
    tables, watchers = deque(), []
    while len(watchers) < min(WANTED, most - 500):
        for creator in creators:
            creator.send()
        made = [Table(service.api, json.loads(creator.reply())) for creator in creators]
        opened = [Watcher(service.port, table, seat) for table in made for seat in table.tokens]
        watchers += (admitted := [watcher for watcher in opened if watcher.is_admitted()])
        if len(admitted) < len(opened):
            break
        tables += made
    return tables, watchers


def one_game_after_another(tables):
    for table in tables:
        yield from players.whole_rounds(table)


def report_memory(streams, idle, size):
    each = (size - idle) / streams
    full, result = idle + each * WANTED, f"{1000 * each:.1f} kB each"
    if streams < WANTED:
        result += f"; open files ran out, and at that rate {WANTED:,} would take {full:.0f} MB"
    work, target = f"{streams:,} streams on one worker", f"{WANTED:,} in 500 MB"
    row(work, f"{size:.0f} MB", "", result, target, size <= 500 if streams == WANTED else None)


def run(service):
    others = [players.new_table(service.api) for _ in range(40)]
    idle = worker_megabytes(service)
    tables, watchers = fill(service)
    callers = [Caller(service.port, one_game_after_another(others[n::4])) for n in range(4)]
    mover, moved, delays = Caller(service.port, None), {}, []

    selector = selectors.DefaultSelector()
    for party in (*watchers, *callers, mover):
        selector.register(party.socket, selectors.EVENT_READ, party)
    for caller in callers:
        caller.send()
    moves, started = min(TIMED_MOVES, len(tables)), time.perf_counter()
    while len(delays) < moves * len(players.FOUR):
        now = time.perf_counter()
        assert now - started < 120, "some waiters were never woken"
        if not mover.busy and len(moved) < min(moves, (now - started) * MOVES_A_SECOND):
            table = tables.popleft()
            mover.client, moved[table.id] = replay([players.action(table, 0, players.DRAW)]), now
            mover.send()
        for party in (key.data for key, _ in selector.select(0.002)):
            if isinstance(party, Watcher):
                if b"data: " in party.socket.recv(1 << 16):
                    delays.append(time.perf_counter() - moved[party.table.id])
            elif (body := party.receive()) is not None and party is not mover:
                party.send(body)

    beside = sum(caller.answered for caller in callers) / (time.perf_counter() - started)
    size, p99 = worker_megabytes(service), 1000 * sorted(delays)[len(delays) * 99 // 100]
    report_memory(len(watchers), idle, size)
    work = f"From sending a move to its stream, 99th percentile, beside {beside:,.0f} actions/s"
    row(work, f"{p99:.0f} ms", "", "", "100 ms", p99 <= 100)
    for party in (*watchers, *callers, mover):
        party.socket.close()
