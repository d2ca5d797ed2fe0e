"""`make bench`. Name sections to run only those."""

import sys
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import count
from pathlib import Path

from tests.harness import release
from tests.harness.redis_server import DURABLE, RedisServer
from tests.harness.service import Service
from tools.benchmarks import (
    apps,
    bots_gin,
    bystander,
    calculators,
    cluster,
    fairness,
    gin_settlement,
    kernels,
    report,
    tables,
    throughput,
    waiters,
)

YARDSTICKS = (sys.executable, "-m", "tools.benchmarks.yardsticks")
# In the checkout, as the system's temporary folder may be in memory, where a sync costs nothing.
SCRATCH = tempfile.TemporaryDirectory(dir=".venv")
RELEASE = Path(SCRATCH.name).resolve() / "release"
_numbers = count()


def new_folder():
    return Path(SCRATCH.name).resolve() / str(next(_numbers))


@cache
def released_program():
    return release.install(RELEASE)


def durable_redis():
    return RedisServer(new_folder(), *DURABLE, "--auto-aof-rewrite-percentage", "0")


@contextmanager
def serving(**settings):
    with (
        durable_redis() as redis,
        Service(new_folder(), redis_url=redis.url, **settings) as service,
    ):
        yield service, redis


def released_service(redis):
    return release.ReleasedService(new_folder(), released_program(), redis_url=redis.url)


def run_kernels():
    released_program()
    kernels.run(RELEASE / "installed")


def run_throughput():
    with (
        serving() as (service, redis),
        released_service(redis) as released,
        Service(new_folder(), program=YARDSTICKS) as plain,
    ):
        throughput.run(service, released, plain)


def run_growth():
    with serving() as (service, redis):
        throughput.growth(service, redis.client)


def run_heavy():
    with durable_redis() as redis:
        service = Service(new_folder(), redis_url=redis.url)
        try:
            fairness.start_up(service)
            fairness.heavy_requests(service)
        finally:
            service.stop()


def run_tables():
    with durable_redis() as redis, ExitStack() as running:
        ours = [Service(new_folder(), redis_url=redis.url) for _ in range(5)]
        released = [released_service(redis) for _ in range(5)]
        for service in (*ours, *released):
            running.enter_context(service)
        tables.run(ours, released, new_folder())


def run_calculators():
    calculators.wild_cards()
    with (
        serving() as (ours, redis),
        release.ReleasedService(new_folder(), released_program(), redis_url=redis.url) as released,
    ):
        calculators.dense_hands(ours, released)


def run_waiters():
    with serving(max_waiters=waiters.WANTED) as (service, _):
        waiters.run(service)


def run_bystander():
    with durable_redis() as redis:
        bystander.run(new_folder(), redis)


SECTIONS = {
    "kernels": run_kernels,
    "gin_settlement": gin_settlement.run,
    "gin_expert": bots_gin.run,
    "calculators": run_calculators,
    "throughput": run_throughput,
    "growth": run_growth,
    "heavy": run_heavy,
    "bystander": run_bystander,
    "tables": run_tables,
    "waiters": run_waiters,
    "webhooks": lambda: apps.webhooks(new_folder()),
    "listing": lambda: apps.listing(new_folder()),
    "cluster": lambda: cluster.run(released_program(), new_folder()),
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"There is no section {unknown.pop()}. The sections are {', '.join(SECTIONS)}.")
    report.heading()
    with SCRATCH:
        for name in sys.argv[1:] or SECTIONS:
            SECTIONS[name]()
