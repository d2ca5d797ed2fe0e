"""Release 1.0, installed from the repository's history beside the working tree."""

import json
import subprocess
import sys
from functools import cache

from tests.harness.client import Api
from tests.harness.contract import Contract
from tests.harness.examples import ROOT
from tests.harness.service import Service

COMMIT = "a73e475"


def install(folder):
    """Install it in `folder`, and return the command that runs it."""
    source, target = folder / "source", folder / "installed"
    source.mkdir(parents=True)
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", target, source], check=True)
    return ("env", f"PYTHONPATH={target}", sys.executable, "-m", "knockhouse")


@cache
def contract():
    """With its room for later releases, since even 1.0 passes on events that those have stored."""
    return Contract(json.loads((ROOT / "openapi" / "1.0.json").read_text()), as_published=True)


class ReleasedService(Service):
    """Give it the `program` that `install` returned. Its replies are held to its own contract."""

    def __init__(self, folder, program, **options):
        super().__init__(folder, program=program, **options)
        self.api = Api(self.url, contract)
