"""Ports, patience, and processes that tests start."""

import socket
import time


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=20, ignoring=()):
    """The first true result of `check`. The limit only ends a hang: it measures nothing."""
    give_up, error = time.monotonic() + seconds, None
    while time.monotonic() < give_up:
        try:
            if result := check():
                return result
        except ignoring as caught:
            error = caught
        time.sleep(0.03)
    raise AssertionError(f"{check} was still false after {seconds} s") from error
