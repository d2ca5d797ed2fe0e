"""How soon a move is refused in each kind of Redis outage: python -m tools.benchmarks.outages"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness.client import Api, refused
from tests.harness.outages import OUTAGES
from tests.harness.processes import eventually
from tests.harness.redis_server import DURABLE, RedisServer
from tests.harness.service import Service


def _time_a_move(table, move):
    with closing(Api(table.api.url)) as api:
        response = table.through(api).act(*move)
    refused(response, 503, "store_unavailable")
    return response.elapsed.total_seconds()


def _measure(redis, service, outage):
    table = service.api.create()
    move = table.next_move()
    with outage(redis), ThreadPoolExecutor(100) as threads:
        alone = _time_a_move(table, move)
        crowd = list(threads.map(_time_a_move, [table] * 100, [move] * 100))
    ended = time.monotonic()
    eventually(lambda: service.api.get("/readyz").ok)
    figures = {"alone": alone, "slowest of 100": max(crowd), "resumes": time.monotonic() - ended}
    return {name: round(seconds, 3) for name, seconds in figures.items()}


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        RedisServer(Path(folder), *DURABLE) as redis,
        Service(Path(folder), redis_url=redis.url) as service,
    ):
        for outage in OUTAGES:
            print(outage.__name__, json.dumps(_measure(redis, service, outage)))
