"""On a Cluster, 1.0 and the working tree announce moves differently, and each hears the other."""

import pytest

from tests.harness.client import messages, ok
from tests.harness.release import ReleasedService
from tests.harness.service import Service
from tests.harness.topologies import Cluster


@pytest.fixture(scope="module")
def fleet(tmp_path_factory, released_program):
    folder = tmp_path_factory.mktemp("fleet")
    with Cluster(folder) as cluster:
        # Unless it is woken, a stream stays silent for longer than a test's client waits.
        settings = {"redis_url": cluster.url, "heartbeat_seconds": 60}
        with (
            ReleasedService(folder / "old", released_program, **settings) as old,
            Service(folder / "new", **settings) as new,
        ):
            yield {"1.0": old, "this tree": new}


@pytest.mark.parametrize(("mover", "watcher"), [("this tree", "1.0"), ("1.0", "this tree")])
def test_a_move_through_one_wakes_a_stream_on_the_other(fleet, mover, watcher):
    table = fleet[mover].api.create()
    with fleet[watcher].api.get(f"{table.path}/stream", stream=True) as response:
        stream = messages(response)
        next(stream)
        for _ in range(4):
            version = ok(table.act(*table.next_move()))["game"]["version"]
            assert next(stream)[0] == version
        assert table.api.delete(table.path, token=table.host).status_code == 204
        assert list(stream) == []
