import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from tests.harness.client import Api, messages
from tests.harness.processes import eventually
from tests.harness.scrapes import metric
from tests.harness.service import Service


def connect(service):
    return closing(HTTPConnection("127.0.0.1", service.port, timeout=30))


def refuses_connections(service):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", service.port)) != 0


def test_sigterm_releases_waiters_and_finishes_requests(tmp_path, redis_server):
    # A waiter that was not released would be cut off, as these are past the 20 s of grace.
    settings = {"max_wait_seconds": 30, "heartbeat_seconds": 60, "body_timeout_seconds": 60}
    with (
        Service(tmp_path, redis_url=redis_server.url, **settings) as service,
        closing(Api(service.url)) as poller,
        connect(service) as slow,
        connect(service) as idle,
        ThreadPoolExecutor() as threads,
    ):
        watched, played = service.api.create(), service.api.create()
        seat, action = played.next_move()
        body = json.dumps(action).encode()
        headers = {"Authorization": f"Bearer {played.tokens[seat]}", "Content-Length": len(body)}
        headers["Content-Type"] = "application/json"
        slow.request("POST", f"{played.path}/actions", body[:5], headers)
        idle.request("GET", "/healthz")
        idle.getresponse().read()
        poll = threads.submit(watched.through(poller).read, wait=30)
        stream = messages(service.api.get(f"{watched.path}/stream", stream=True))
        next(stream)
        eventually(lambda: metric(service.api, "waiters") == 2)

        service.process.terminate()
        assert poll.result()["events"] == []
        assert list(stream) == []
        assert idle.sock.recv(1) == b""
        eventually(lambda: refuses_connections(service))

        slow.send(body[5:])
        reply = slow.getresponse()
        assert (reply.status, reply.headers["Connection"]) == (200, "close")
        assert json.load(reply)["events"]
        assert service.process.wait(30) == 0
    assert [line for line in service.log_lines if line["level"] == "error"] == []
    assert "requests open" not in service.log


def test_connections_still_in_the_kernels_queue_are_answered(tmp_path, redis_server):
    with Service(tmp_path, workers=2, redis_url=redis_server.url) as service:
        os.killpg(service.process.pid, signal.SIGSTOP)
        try:
            queued = [HTTPConnection("127.0.0.1", service.port, timeout=30) for _ in range(50)]
            for connection in queued:
                connection.request("GET", "/healthz")
            os.killpg(service.process.pid, signal.SIGTERM)
        finally:
            os.killpg(service.process.pid, signal.SIGCONT)
        assert {connection.getresponse().status for connection in queued} == {200}
        assert service.process.wait(30) == 0
    assert "Traceback" not in service.log
