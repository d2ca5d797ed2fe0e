"""`knockhouse serve` with its private Redis."""

import os
import shlex
import signal
import socket
import subprocess
import sys

import pytest
import redis

from knockhouse.runtime.settings import CannotStart
from knockhouse.server import private_redis
from tests.harness.client import Api, ok
from tests.harness.processes import eventually
from tests.harness.service import Service

DRAW = {"type": "draw", "source": "stock"}


def redis_pid(service):
    return int((service.folder / "data" / "redis.pid").read_text())


def alive(pid):
    found = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return found.stdout.strip()[:1] not in ("", "Z")


def failure(service, **more):
    run = subprocess.run(
        service.command, env=service.environment | more, capture_output=True, text=True, timeout=60
    )
    assert run.returncode == 1
    assert "Traceback" not in run.stderr
    return run.stderr


def test_start_up_prints_a_request_that_works(tmp_path):
    with Service(tmp_path) as service:
        assert f"{service.url}/docs" in service.output
        _, url, *_, body = shlex.split(service.output.partition("Try:")[2])
        reply = service.api.session.post(url, body, headers={"Content-Type": "application/json"})
        assert ok(reply)["hands"][0]["category"] == "two_pair"
        ok(service.api.get("/readyz"))
        store = redis.Redis(unix_socket_path=str(next(tmp_path.glob("data/*.sock"))))
        assert store.config_get("appendfsync", "appendonly", "port") == {
            "appendfsync": "always",
            "appendonly": "yes",
            "port": "0",
        }
    assert {line["level"] for line in service.log_lines} == {"info"}


def test_ctrl_c_leaves_nothing_running_and_games_survive_a_restart(tmp_path):
    service = Service(tmp_path / ("a long name with spaces " * 5), workers=2).start()
    table, server = service.api.create(), redis_pid(service)
    before = ok(table.act(0, DRAW))["game"]
    os.killpg(service.process.pid, signal.SIGINT)
    assert service.process.wait(30) == 0
    assert not alive(server)
    with pytest.raises(ProcessLookupError):
        os.killpg(service.process.pid, 0)
    assert "Traceback" not in service.log
    with service:
        assert table.through(Api(service.url)).game(0) == before


@pytest.mark.parametrize("victims", ["master", "service", "everything"])
def test_after_sigkill_the_next_start_recovers(tmp_path, victims):
    service = Service(tmp_path).start()
    table, server = service.api.create(), redis_pid(service)
    before = ok(table.act(0, DRAW))["game"]
    if victims == "master":
        service.process.kill()
        service.process.wait()
    else:
        service.kill()
    if victims == "everything":
        os.kill(server, signal.SIGKILL)
    with service:
        eventually(lambda: service.output.count("Knockhouse is at") == 2)
        assert table.through(Api(service.url)).game(0) == before
        assert not alive(server)


def test_a_private_redis_that_dies_is_started_again(tmp_path):
    with Service(tmp_path) as service:
        table = service.api.create()
        os.kill(redis_pid(service), signal.SIGKILL)
        eventually(lambda: "started again" in service.log and service.api.get(table.path).ok)


def test_a_data_folder_in_use_is_refused(tmp_path):
    with Service(tmp_path) as first:
        assert "in use by another knockhouse" in failure(Service(tmp_path))
        ok(first.api.get("/readyz"))


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} on 127.0.0.1 is already in use" in failure(
            Service(tmp_path, port=port)
        )


def test_a_bad_setting_is_named(tmp_path):
    assert "KNOCKHOUSE_CREATE_LIMIT must be" in failure(Service(tmp_path, create_limit="lots"))


def test_a_folder_from_another_kind_of_server_is_left_alone(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "server").write_text("keydb")
    assert "stored by keydb-server" in failure(Service(tmp_path))


def test_with_no_server_the_three_ways_to_get_one_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "path", [])
    with pytest.raises(CannotStart, match=r"(?s)KNOCKHOUSE_REDIS_URL.*on PATH.*\[embedded\]"):
        private_redis.PrivateRedis(tmp_path).start()
