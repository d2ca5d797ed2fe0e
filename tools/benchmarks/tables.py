"""What a move costs a worker, delivered to everyone at the table, against release 1.0."""

import asyncio
import random
import shutil
import socket
import subprocess
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

import msgspec
import psutil

from knockhouse.cards.deck import DECK
from tests.harness.processes import eventually, free_port
from tools.benchmarks import players
from tools.benchmarks.load import Connection, request
from tools.benchmarks.report import row

PASSES, TABLES, MOVES = 5, 16, 30
SPECTATORS = 1000


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def workers(*services):
    return [w for service in set(services) for w in psutil.Process(service.process.pid).children()]


class Viewer:
    """Follows a game by stream or by long polls, and says when it has seen a version."""

    def __init__(self, table, seat):
        self.table, self.seat = table, seat
        self.version, self._news = 0, asyncio.Event()

    async def stream(self, port):
        async with Connection(port) as connection:
            async for version in connection.stream(self._request("/stream")):
                self._saw(version)

    async def poll(self, port):
        async with Connection(port) as connection:
            query = ""
            while True:
                reply = msgspec.json.decode(await connection.ask(self._request(query)))
                self._saw(reply["game"]["version"])
                query = f"?wait=8&after={self.version}"

    async def reach(self, version):
        while self.version < version:
            self._news.clear()
            await self._news.wait()

    def _saw(self, version):
        self.version = version
        self._news.set()

    def _request(self, ending):
        token = (
            {} if self.seat is None else {"Authorization": f"Bearer {self.table.tokens[self.seat]}"}
        )
        return request(self.table.path + ending, **token)


class Script:
    """A client that can be played a few moves at a time."""

    def __init__(self, client):
        self.client, self.last_reply = client, None


async def play(port, moves, script, viewers):
    """Each move is made once every viewer has seen the one before."""
    async with Connection(port) as connection:
        for _ in range(moves):
            reply = script.last_reply = await connection.ask(script.client.send(script.last_reply))
            version = msgspec.json.decode(reply)["game"]["version"]
            for viewer in viewers:
                await viewer.reach(version)


async def watched(mover, watchers, tables, seats, follow, moves):
    """Milliseconds of the workers' CPU for each move."""
    audiences = [[Viewer(table, seat) for seat in seats] for table in tables]
    async with asyncio.timeout(120), asyncio.TaskGroup() as tasks:
        following = []
        for audience in audiences:
            for viewer, watcher in zip(audience, cycle(watchers)):
                following.append(tasks.create_task(follow(viewer, watcher.port)))
                await viewer.reach(1)
        before = cpu_seconds(measured := workers(mover, *watchers))
        games = zip((Script(players.whole_rounds(t)) for t in tables), audiences, strict=True)
        await asyncio.gather(*(play(mover.port, moves, *game) for game in games))
        used = cpu_seconds(measured) - before
        for task in following:
            task.cancel()
    for table in tables:  # This frees the places of the streams that have just been dropped.
        table.api.delete(table.path, token=table.host)
    return 1000 * used / (moves * len(tables))


def tables_of_four(follow, fleet, *, apart=False):
    tables = [players.new_table(fleet[0].api, players.FOUR) for _ in range(TABLES)]
    return asyncio.run(
        watched(fleet[0], fleet[1:] if apart else fleet[:1], tables, range(4), follow, MOVES)
    )


def crowd(fleet):
    table, seats = players.new_table(fleet[0].api), [None] * SPECTATORS
    return asyncio.run(watched(fleet[0], fleet[:1], [table], seats, Viewer.stream, 8))


def against_experts(variant, fleet):
    """Both releases are dealt the same cards, and the person makes the same moves."""
    chance, service = random.Random(1), fleet[0]
    options = {"players": ["Ann", *[{"bot": "expert"}] * 3], "rounds": 100, "auto_deal": True}
    tables = [
        service.api.create(variant, decks=[chance.sample(DECK, 52) for _ in range(20)], **options)
        for _ in range(8)
    ]

    async def play_all():
        await asyncio.gather(
            *(play(service.port, 20, Script(players.alone(t)), []) for t in tables)
        )

    before = cpu_seconds(workers(service))
    asyncio.run(play_all())
    return 1000 * (cpu_seconds(workers(service)) - before) / (20 * len(tables))


@contextmanager
def boardgame_io(folder):
    """Gives a function that measures it once, in milliseconds of its server's CPU for a move."""
    shutil.copytree(Path(__file__).with_name("boardgame"), folder)
    subprocess.run(["npm", "ci", "--silent", "--ignore-scripts"], cwd=folder, check=True)
    port = free_port()
    node = partial(psutil.Popen, cwd=folder, text=True, stdout=subprocess.PIPE)
    server = node(["env", "NODE_ENV=production", "node", "server.js", str(port)])

    def measure():
        command = ["node", "players.js", *map(str, (port, TABLES, MOVES))]
        with node(command, stdin=subprocess.PIPE) as clients:
            assert clients.stdout.readline() == "seated\n"
            before = cpu_seconds([server])
            print(file=clients.stdin, flush=True)
            assert clients.stdout.readline() == "played\n"
            return 1000 * (cpu_seconds([server]) - before) / (TABLES * MOVES)

    try:
        eventually(
            lambda: not socket.create_connection(("127.0.0.1", port)).close(), ignoring=OSError
        )
        yield measure
    finally:
        server.kill()
        server.wait()


def compare(work, measure, ours, released, target, passes=PASSES, beside=""):
    """The two take turns, after a pass to warm up. The result is the median of their ratios."""
    measure(ours), measure(released)
    pairs = [(measure(ours), measure(released)) for _ in range(passes)]
    new, old = map(median, zip(*pairs, strict=True))
    ratio = median(old / new for new, old in pairs)
    yardstick = f"1.0 {old:.2f} ms{beside}"
    row(work, f"{new:.2f} ms", yardstick, f"{ratio:.2f}× less", f"{target}×", ratio >= target)


def run(ours, released, folder):
    """`ours` and `released` are each five services of one worker."""
    with boardgame_io(folder / "boardgame") as measure:
        # Node.js compiles the code that is run most, so the first passes are left out.
        peer = median([measure() for _ in range(3 + PASSES)][3:])
    streams, polls = (partial(tables_of_four, how) for how in (Viewer.stream, Viewer.poll))
    beside = f"; boardgame.io {peer:.2f} ms"
    compare("A move at a table of four, on streams", streams, ours, released, 1.5, beside=beside)
    apart = partial(streams, apart=True)
    compare("The same, with each stream on another worker", apart, ours, released, 1, passes=3)
    compare("A move at a table of four, on long polls", polls, ours, released, 1.5)
    compare(f"A move before {SPECTATORS:,} spectators", crowd, ours, released, 5, passes=3)
    for variant in ("knock_rummy", "knock_poker"):
        work = f"A person's move at a table with three experts, in {variant}"
        compare(work, partial(against_experts, variant), ours, released, 1.3, passes=3)
