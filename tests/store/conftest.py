import re
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from tests.harness.topologies import Cluster, Sentinels, Standalone, Tls
from tests.store.play import store_at

TOPOLOGIES = {"password": Standalone, "tls": Tls, "sentinel": Sentinels, "cluster": Cluster}


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    """Gives the shared topology of a name, starting it if need be. Leave it as it was found."""
    with ExitStack() as stack:
        yield cache(lambda n: stack.enter_context(TOPOLOGIES[n](tmp_path_factory.mktemp(n))))


@pytest.fixture(
    params=[pytest.param(n, marks=pytest.mark.tls if n == "tls" else ()) for n in TOPOLOGIES]
)
def topology(request, running):
    return running(request.param)


@pytest.fixture
def store(topology):
    return store_at(topology.url)


@pytest.fixture
def documented_rights():
    page = (Path(__file__).parents[2] / "docs" / "redis.md").read_text()
    return re.search(r"ACL SETUSER knockhouse on >PASSWORD ([^`]+)", page)[1].split()
