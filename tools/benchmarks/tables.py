"""What a move costs a worker, delivered to everyone at the table, against release 1.0."""

import asyncio
import random
import shutil
import socket
import subprocess
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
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

PASSES, TABLES, MOVES, FEW_MOVES = 7, 16, 30, 12
TURNS = 6  # In each pass. The machine's speed drifts, and short turns give both releases the same.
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


class Mover:
    """Plays at one table, a few moves at a time."""

    def __init__(self, connection, client, viewers=()):
        self.connection, self.client, self.viewers = connection, client, viewers
        self.last_reply = None

    async def play(self, moves):
        """Each move is made once every viewer has seen the one before."""
        for _ in range(moves):
            self.last_reply = await self.connection.ask(self.client.send(self.last_reply))
            version = msgspec.json.decode(self.last_reply)["game"]["version"]
            for viewer in self.viewers:
                await viewer.reach(version)

    def stacked_outcome(self):
        """Where the game has got to, if its cards were fixed."""
        game = msgspec.json.decode(self.last_reply)["game"]
        balances = [seat["balance"] for seat in game["seats"]]
        return game["stacked"] and (game["version"], game["you"]["hand"], balances)


@asynccontextmanager
async def watched(mover, watchers, tables, seats, follow):
    """A Mover for each table, once all of its viewers are following it."""
    async with asyncio.TaskGroup() as tasks, AsyncExitStack() as stack:
        movers = []
        for table in tables:
            # This frees the places of the streams, once they have been dropped.
            stack.callback(table.api.delete, table.path, token=table.host)
            viewers = [Viewer(table, seat) for seat in seats]
            for viewer, watcher in zip(viewers, cycle(watchers)):
                stack.push_async_callback(stop, tasks.create_task(follow(viewer, watcher.port)))
                await viewer.reach(1)
            connection = await stack.enter_async_context(Connection(mover.port))
            movers.append(Mover(connection, players.whole_rounds(table), viewers))
        yield movers


async def stop(task):
    task.cancel()
    await asyncio.wait([task])


def tables_of_four(follow, fleet):
    """With more than one service, the first makes the moves and the others hold the viewers."""
    tables = [players.new_table(fleet[0].api, players.FOUR) for _ in range(TABLES)]
    return watched(fleet[0], fleet[1:] or fleet, tables, range(4), follow)


def crowd(fleet):
    table, seats = players.new_table(fleet[0].api), [None] * SPECTATORS
    return watched(fleet[0], fleet, [table], seats, Viewer.stream)


@asynccontextmanager
async def against_experts(variant, seeds, fleet):
    """Both releases are dealt the same cards, and the person makes the same moves."""
    service, movers = fleet[0], []
    seeds[service] += 1  # Each pass has new cards, so that nothing can be remembered.
    chance = random.Random(seeds[service])
    options = {"players": ["Ann", *[{"bot": "expert"}] * 3], "rounds": 100, "auto_deal": True}
    async with AsyncExitStack() as stack:
        for _ in range(TABLES):
            # Experts knock early, often before the person has had a turn.
            decks = [chance.sample(DECK, 52) for _ in range(3 * FEW_MOVES)]
            table = service.api.create(variant, decks=decks, **options)
            connection = await stack.enter_async_context(Connection(service.port))
            movers.append(Mover(connection, players.alone(table)))
        yield movers


async def one_pass(seat, fleets, moves):
    """For each fleet, the milliseconds of its workers' CPU for a move. They play in turn."""
    async with asyncio.timeout(120), AsyncExitStack() as stack:
        sides = [await stack.enter_async_context(seat(fleet)) for fleet in fleets]
        before = [cpu_seconds(workers(*fleet)) for fleet in fleets]
        for movers in sides * TURNS:
            await asyncio.gather(*(mover.play(moves // TURNS) for mover in movers))
        used = [cpu_seconds(workers(*f)) - b for f, b in zip(fleets, before, strict=True)]
        outcomes = [[mover.stacked_outcome() for mover in movers] for movers in sides]
        assert outcomes[0] == outcomes[-1], "the two releases' bots decided differently"
        return [1000 * seconds / (moves * len(sides[0])) for seconds in used]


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


def compare(work, measure, target, passes=PASSES, beside=""):
    """`measure` gives our cost and 1.0's. The result is the median ratio, after a warm-up."""
    pairs = [measure() for _ in range(1 + passes)][1:]
    new, old = map(median, zip(*pairs, strict=True))
    ratio = median(old / new for new, old in pairs)
    yardstick = f"1.0 {old:.2f} ms{beside}"
    row(work, f"{new:.2f} ms", yardstick, f"{ratio:.2f}× less", f"{target}×", ratio >= target)


def run(ours, released, folder):
    """`ours` and `released` are each five services of one worker."""

    def measure(seat, services=1, moves=MOVES):
        return lambda: asyncio.run(one_pass(seat, [ours[:services], released[:services]], moves))

    with boardgame_io(folder / "boardgame") as measure_peer:
        # Node.js compiles the code that is run most, so the first passes are left out.
        peer = median([measure_peer() for _ in range(3 + PASSES)][3:])
    streams, polls = (partial(tables_of_four, how) for how in (Viewer.stream, Viewer.poll))
    beside = f"; boardgame.io {peer:.2f} ms"
    compare("A move at a table of four, on streams", measure(streams), 1.5, beside=beside)
    compare("The same, with each stream on another worker", measure(streams, services=5), 1)
    compare("A move at a table of four, on long polls", measure(polls), 1.5)
    work = f"A move before {SPECTATORS:,} spectators"
    compare(work, measure(crowd, moves=FEW_MOVES), 5, passes=3)
    for variant in ("knock_rummy", "knock_poker"):
        work = f"A person's move at a table with three experts, in {variant}"
        compare(work, measure(partial(against_experts, variant, Counter()), moves=FEW_MOVES), 1.3)
