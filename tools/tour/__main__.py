"""Take the tour, and write its examples to the file named, or else into the package."""

import json
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from tests.harness import contract
from tests.harness.redis_server import RedisServer
from tests.harness.service import Service
from tools.tour import apps, refusals, successes, troubles
from tools.tour.guide import Guide, steady

SHIPPED = Path(str(files("knockhouse.api.contract") / "examples.json"))


def take(folder):
    with RedisServer(folder / "redis") as redis, Service(folder, redis_url=redis.url) as service:
        tour = Guide(service.api, contract.current().document)
        apps.run(tour, folder, redis, contract.current().document)
        successes.run(tour)
        refusals.run(tour)
        troubles.run(tour, redis)
    return tour.seen


def main(path=SHIPPED):
    with tempfile.TemporaryDirectory() as folder:
        seen = take(Path(folder))
    # Replies that differ only by chance are left as they were, so that the document is steady.
    before = json.loads(SHIPPED.read_bytes())
    seen |= {name: was for name, was in before.items() if steady(was) == steady(seen.get(name))}
    lines = (f"{json.dumps(name)}: {json.dumps(found)}" for name, found in sorted(seen.items()))
    Path(path).write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
