"""What the worker does with a connection, whatever its client does."""

import json
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

JSON = {"Content-Type": "application/json"}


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
