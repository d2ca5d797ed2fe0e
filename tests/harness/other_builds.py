"""Newer servers than Debian's, which `make test-system` installs from conda-forge."""

import os
from pathlib import Path

FOLDER = Path(__file__).parents[2] / ".venv" / "servers"
REDIS_BUILDS = ["system", "redis-8", "valkey"]


def path_with(build):
    """A PATH on which that build comes first."""
    if build == "system":
        return os.environ["PATH"]
    assert (FOLDER / build).exists(), f"This test needs {build}. `make servers` installs it."
    return os.pathsep.join([str(FOLDER / build / "bin"), os.environ["PATH"]])
