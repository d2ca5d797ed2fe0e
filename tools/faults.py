"""The full-size runs: python -m tools.faults standalone|sentinel|cluster|rolling"""

import argparse
import json
import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp

from tests.system.faults.rolling import rolling_run
from tests.system.faults.runs import TOPOLOGIES, fault_run

parser = argparse.ArgumentParser(prog="python -m tools.faults")
parser.add_argument("run", choices=[*TOPOLOGIES, "rolling"])
parser.add_argument("--games", type=int, default=200)
parser.add_argument("--actions", type=int, default=10_000)
parser.add_argument("--restarts", type=int, default=10, help="for the rolling run")
asked = parser.parse_args()

folder = Path(mkdtemp(prefix="knockhouse-faults-"))
print(f"If the run fails, its logs stay in {folder}", file=sys.stderr)
if asked.run == "rolling":
    figures = rolling_run(folder, restarts=asked.restarts, actions=asked.actions)
else:
    figures = fault_run(folder, asked.run, games=asked.games, actions=asked.actions)
print(json.dumps(figures, indent=2))
if figures["discrepancies"] or figures["crashes"]:
    sys.exit(1)
shutil.rmtree(folder)
