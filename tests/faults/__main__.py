"""The full-size runs: python -m tests.faults standalone|sentinel|cluster|rolling"""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.faults.rolling import rolling_run
from tests.faults.runs import TOPOLOGIES, fault_run

parser = argparse.ArgumentParser(prog="python -m tests.faults")
parser.add_argument("run", choices=[*TOPOLOGIES, "rolling"])
parser.add_argument("--games", type=int, default=200)
parser.add_argument("--actions", type=int, default=10_000)
parser.add_argument("--restarts", type=int, default=20, help="for the rolling run")
asked = parser.parse_args()

with TemporaryDirectory(prefix="knockhouse-faults-") as folder:
    if asked.run == "rolling":
        figures = rolling_run(Path(folder), restarts=asked.restarts, actions=asked.actions)
    else:
        figures = fault_run(Path(folder), asked.run, games=asked.games, actions=asked.actions)
print(json.dumps(figures, indent=2))
sys.exit(bool(figures["discrepancies"] or figures["crashes"]))
