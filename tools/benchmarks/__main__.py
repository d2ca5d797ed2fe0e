"""`make bench`. Name parts to run only those: kernels, throughput, growth, heavy, waiters."""

import sys
import tempfile
from pathlib import Path

from tests.harness.redis_server import DURABLE, RedisServer
from tests.harness.service import Service
from tools.benchmarks import fairness, kernels, report, throughput

YARDSTICKS = (sys.executable, "-m", "tools.benchmarks.yardsticks")
parts = sys.argv[1:] or ["kernels", "throughput", "growth", "heavy", "waiters"]

report.heading()
if "kernels" in parts:
    kernels.run()
# In the checkout, as the system's temporary folder may be in memory, where a sync costs nothing.
with tempfile.TemporaryDirectory(dir=".venv") as name:
    folder = Path(name).resolve()
    with RedisServer(folder / "redis", *DURABLE, "--auto-aof-rewrite-percentage", "0") as redis:
        service = Service(folder / "service", redis_url=redis.url)
        try:
            fairness.start_up(service)
            if "waiters" in parts:
                fairness.waiters(service)
                # Or else the other parts would run beside the closed streams' last heartbeats.
                service.stop()
                service.start()
            if "throughput" in parts:
                with Service(folder / "plain", program=YARDSTICKS) as plain:
                    throughput.run(service, plain)
            if "growth" in parts:
                throughput.growth(service, redis.client)
            if "heavy" in parts:
                fairness.heavy_requests(service)
        finally:
            service.stop()
