"""Partitions between Redis servers, in a network namespace of the run's own. It needs Linux."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.harness.balancer import program

SERVERS = "127.0.1.0/24"  # Clients are at 127.0.0.1, so they go on reaching every server.
NOWHERE = 7  # A routing table.
INSIDE = "FAULT_RUN_HAS_OWN_NETWORK"


def enter_own_network(command):
    """Replace this process with `command` in a new namespace, unless that has been done."""
    if INSIDE not in os.environ:
        as_user = ["--user", "--map-current-user", "--keep-caps"] if os.geteuid() else []
        unshare = [program("unshare"), *as_user, "--net", *command]
        os.execve(unshare[0], unshare, os.environ | {INSIDE: "1"})
    # A new namespace has no address at all, so this never changes the machine's own rules.
    assert not _ip("address show up"), "This is not a new network namespace"
    _ip("link set lo up")
    # Local addresses are looked up before any rule, so that lookup is moved behind ours.
    _ip("rule add pref 100 lookup local")
    _ip("rule del pref 0")
    # A wire with nothing at its end. A blackhole route would tell the sender at once, and Redis
    # would then try again from the clients' address.
    _ip("link add wire up arp off type veth peer name end")
    _ip("link set end up")
    Path("/proc/sys/net/ipv4/conf/wire/route_localnet").write_text("1")
    _ip(f"route add default dev wire table {NOWHERE}")


@contextmanager
def cut_off(host):
    """Packets between this address and the other servers vanish. No connection is reset."""
    assert INSIDE in os.environ
    rules = [
        f"pref 5 from {host} to {host} lookup local",
        f"pref 10 from {host} to {SERVERS} lookup {NOWHERE}",
        f"pref 10 from {SERVERS} to {host} lookup {NOWHERE}",
    ]
    for rule in rules:
        _ip(f"rule add {rule}")
    try:
        yield
    finally:
        for rule in rules:
            _ip(f"rule del {rule}")


def _ip(words):
    return subprocess.check_output([program("ip"), *words.split()])
