"""What the worker does with a connection, whatever its client does."""

import json
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest

from tests.harness.service import KNOCKHOUSE, Service

JSON = {"Content-Type": "application/json"}
STALLED_BODY = b"Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{"
OPEN_FILES = 400


@pytest.fixture(scope="module")
def cramped(tmp_path_factory, redis_server):
    program = ["sh", "-c", f'ulimit -n {OPEN_FILES} && exec "$@"', "sh", *KNOCKHOUSE]
    settings = {"redis_url": redis_server.url, "body_timeout_seconds": 300}
    with Service(tmp_path_factory.mktemp("cramped"), program=program, **settings) as running:
        yield running


def probe(connection):
    connection.request("GET", "/healthz")
    reply = connection.getresponse()
    reply.read()
    return reply.status


def connect(service):
    return closing(HTTPConnection("127.0.0.1", service.port, timeout=30))


def raw(service):
    return socket.create_connection(("127.0.0.1", service.port), timeout=30)


def test_a_small_refusal_keeps_the_connection(service):
    with connect(service) as connection:
        for path, status in [("/v1/nothing", 404), ("/v1/poker/rank", 422)]:
            connection.request("POST", path, b"{}", JSON)
            reply = connection.getresponse()
            assert (reply.status, reply.headers["Connection"]) == (status, "keep-alive")
            reply.read()


@pytest.mark.parametrize("send", [bytes, lambda data: iter([data])], ids=["whole", "chunked"])
def test_a_client_that_sends_all_of_a_huge_body_still_gets_its_refusal(service, send):
    with connect(service) as connection:
        connection.request("POST", "/v1/poker/rank", send(b" " * 30 * 2**20), JSON)
        reply = connection.getresponse()
        assert (reply.status, reply.headers["Connection"]) == (413, "close")
        assert json.load(reply)["code"] == "body_too_large"


def test_pipelined_requests_are_answered_in_order(service):
    ask = "GET /healthz HTTP/1.1\r\nHost: x\r\nX-Request-ID: n{}\r\n\r\n"
    with raw(service) as connection:
        connection.sendall("".join(map(ask.format, range(200))).encode())
        connection.shutdown(socket.SHUT_WR)
        lines = connection.makefile().read().splitlines()
    ids = [line.split()[1] for line in lines if line.startswith("X-Request-ID")]
    assert ids == [f"n{n}" for n in range(200)]


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET /heal", b"POST /v1/tally HTTP/1.1\r\nHost: x\r\n" + STALLED_BODY],
    ids=["silent", "half a head", "half a body"],
)
def test_connections_that_keep_us_waiting_give_way(cramped, sent):
    with connect(cramped) as player, ExitStack() as held:
        assert probe(player) == 200
        crowd = [held.enter_context(raw(cramped)) for _ in range(OPEN_FILES + 50)]
        for connection in crowd:
            with suppress(OSError):
                connection.sendall(sent)
        with connect(cramped) as newcomer:
            assert probe(newcomer) == 200
        assert probe(player) == 200
