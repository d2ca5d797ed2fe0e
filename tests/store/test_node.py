"""The one connection that a worker's calls to a server share."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from knockhouse.store.connection.node import NotReplicated
from tests.harness.examples import ROOT
from tests.harness.processes import eventually
from tests.store.play import client_of


@pytest.fixture
def server(running):
    return running("password").servers[0]


@pytest.fixture
def node(running):
    return client_of(running("password").url).servers.owner("any")


def test_callers_share_a_connection_and_each_gets_its_own_replies(node):
    def call(number):
        return node.call([("ECHO", number), ("NO-SUCH-COMMAND",), ("CLIENT", "ID")])

    with ThreadPoolExecutor(20) as threads:
        echoes, errors, connections = zip(*threads.map(call, range(500)), strict=True)
    assert list(map(int, echoes)) == list(range(500))
    assert all(isinstance(error, redis.ResponseError) for error in errors)
    assert len(set(connections)) == 1


def test_calls_that_are_ready_together_share_one_wait(node, server):
    server.client.config_resetstat()
    with ThreadPoolExecutor(20) as threads:
        replies = list(threads.map(lambda n: node.call([("ECHO", n)], n % 2), range(20)))
    assert [int(reply) for (reply,) in replies[::2]] == list(range(0, 20, 2))
    assert all(isinstance(reply, NotReplicated) for (reply,) in replies[1::2])
    assert server.client.info("commandstats")["cmdstat_wait"]["calls"] < 10


def test_under_gevent_a_caller_that_never_pauses_starves_nobody(running):
    program = """
from gevent import monkey; monkey.patch_all()
import gevent, sys
from tests.store.play import client_of
node, order = client_of(sys.argv[1]).servers.owner("any"), []
def call(name, times):
    for _ in range(times):
        order.append(node.ask("ECHO", name).decode())
gevent.joinall([gevent.spawn(call, "a", 50), gevent.spawn(call, "b", 1)], raise_error=True)
print("".join(order))
"""
    command = [sys.executable, "-c", program, running("password").url]
    assert subprocess.check_output(command, cwd=ROOT, text=True).index("b") <= 2


def test_a_connection_that_the_server_closed_while_idle_costs_no_call(node, server, monkeypatch):
    monkeypatch.setattr("knockhouse.store.connection.node.IDLE_SECONDS", 0)
    first = node.ask("CLIENT", "ID")
    server.client.client_kill_filter(_id=first)
    eventually(lambda: not server.client.client_list(client_id=[str(first)]))
    assert node.ask("CLIENT", "ID") != first
