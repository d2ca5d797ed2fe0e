"""Playing through nginx while replicas and Redis are killed."""

import itertools
import time
from functools import partial

import requests

from tests.harness.balancer import balanced
from tests.harness.processes import eventually
from tests.harness.redis_server import DURABLE
from tests.harness.topologies import Cluster, Sentinels, Standalone, settle
from tests.system.faults.audit import discrepancies
from tests.system.faults.players import Players

# Longer than a call's deadline, so that commits time out and then run when Redis wakes.
OUTAGE_SECONDS = 2.5
TOPOLOGIES = {
    "standalone": Standalone,
    "sentinel": partial(Sentinels, replicas=2, sentinels=3, down_after_ms=3000),
    "cluster": partial(Cluster, replicated=True, down_after_ms=2000),
}


def fault_run(folder, topology, *, games, actions, clients=16, rounds=3):
    """Its figures. It goes on until every fault has struck and there has been that much play."""
    waits = 0 if topology == "standalone" else 1
    with (
        TOPOLOGIES[topology](folder, *DURABLE) as redis,
        balanced(folder, redis_url=redis.url, wait_for_replicas=waits) as (nginx, replicas),
    ):
        started, struck = time.monotonic(), {}
        with Players(nginx.url, clients, retrying=True, rounds=rounds) as players:
            for cycle in itertools.count():
                faults = [
                    ("replicas killed", partial(_kill_replica, replicas[0], players)),
                    ("Redis frozen", partial(_stop_redis, redis, cycle, "freeze", "thaw")),
                    ("replicas killed", partial(_kill_replica, replicas[1], players)),
                    ("Redis killed", partial(_stop_redis, redis, cycle + 1, "kill", "start")),
                ]
                for name, strike in faults:
                    players.wait_for(actions // 40)
                    strike()
                    struck[name] = struck.get(name, 0) + 1
                players.wait_for(actions // 40)
                if players.counts["games"] >= games and players.counts["actions"] >= actions:
                    break
        seconds = round(time.monotonic() - started)
        for replica in replicas:
            eventually(lambda r=replica: r.api.get("/readyz").ok, 60, requests.RequestException)
        found = [line for game in players.ledgers for line in discrepancies(nginx.api, game)]
        crashes = [line for r in replicas for line in r.log.splitlines() if "Traceback" in line]
    timing = {"slowest 503, seconds": round(players.slowest_503, 2), "seconds": seconds}
    return {**players.counts, **struck, **timing, "discrepancies": found, "crashes": crashes}


def _kill_replica(replica, players):
    replica.kill()
    players.wait_for(20)
    replica.start()


def _stop_redis(redis, turn, stop, resume):
    fails_over = len(redis.servers) > 1
    if fails_over:
        settle(redis.is_whole)
    primaries = redis.primaries()
    server = primaries[turn % len(primaries)]
    getattr(server, stop)()
    try:
        time.sleep(OUTAGE_SECONDS)
        if fails_over:
            settle(lambda: redis.has_replaced(server))
    finally:
        getattr(server, resume)()
