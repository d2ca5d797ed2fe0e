import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pytest

from tests.harness.balancer import DEPLOY
from tests.harness.client import Api, ok
from tests.harness.processes import eventually, free_port
from tests.harness.service import environment
from tests.harness.torn_writes import newest_file


def four_free_ports():
    port = free_port()
    with suppress(OSError, OverflowError), ExitStack() as held:
        for offset in range(4):
            held.enter_context(socket.create_server(("127.0.0.1", port + offset)))
        return port
    return None


def script(folder, port):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.Popen(
        [DEPLOY / "cluster.sh", "--port", str(port), "--data-dir", folder],
        env=environment() | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        # A background run ignores Ctrl-C, and a shell that inherits that cannot trap it.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@contextmanager
def cluster(folder):
    port = eventually(four_free_ports)
    with script(folder, port) as process, closing(Api(f"http://127.0.0.1:{port}")) as api:
        try:
            said = ""
            while api.url not in said:
                line = process.stdout.readline()
                assert line, said
                said += line
            pids = {name: int(pid) for name, pid in re.findall(r"(\S+) +pid (\d+)", said)}
            yield api, pids
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGINT)
        try:
            assert process.wait(60) == 0
        finally:
            process.terminate()
    assert len(pids) == 4
    for pid in pids.values():
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_it_outlives_a_replica_stops_on_ctrl_c_and_keeps_its_games(tmp_path):
    folder = tmp_path / "with a space"
    with cluster(folder) as (api, pids):
        table = api.create(rounds=1)
        with script(folder, eventually(four_free_ports)) as second:
            assert "in use by another cluster" in second.communicate(timeout=60)[0]
        os.killpg(pids["replica-1"], signal.SIGKILL)
        ok(table.act(*table.next_move(), key="may-meet-the-dying-replica"))
        finished = table.finish()
    with newest_file(folder / "redis").open("ab") as file:
        file.write(b"*1\r\n$5\r\nMULTI\r\n*2\r\n$6\r\nUNL")
    with cluster(folder) as (api, _):
        assert len(list(folder.glob("redis/unfinished-*"))) == 1
        assert table.through(api).game() == finished


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with script(tmp_path, port) as process:
            assert f"Port {port} is in use" in process.communicate(timeout=60)[0]
    assert process.returncode == 1
