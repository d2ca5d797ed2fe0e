"""Where a game's changes are announced.

A Cluster copies each PUBLISH to every node, so there a game has a sharded channel, whose messages
stay in its own shard. But release 1.0 knows only PUBLISH and SUBSCRIBE. So on a Cluster a worker
also hears every PUBLISH, by a pattern, and also sends one while any 1.0 replica is subscribed.
"""

import threading
import time
from contextlib import suppress

from knockhouse.store.connection.client import FAILURES
from knockhouse.store.connection.servers import Servers

EVERY_PLAIN_CHANNEL = "knockhouse:*"
CHECK_SECONDS = 1.0
# How long broadcasting goes on after a 1.0 replica was last found. It is renewed halfway.
BROADCAST_SECONDS = 60.0


def plain(game_id: str) -> str:
    return f"knockhouse:{game_id}"


def sharded(game_id: str) -> str:
    return f"knockhouse:{{{game_id}}}"


def game_of(channel: bytes) -> str:
    return channel.decode(errors="replace").removeprefix("knockhouse:").strip("{}")


class Channels:
    def __init__(self, servers: Servers) -> None:
        self._servers = servers
        self._broadcast_until = 0.0
        self._changed: set[str] = set()  # Since the last check.
        self._checking = False
        self._lock = threading.Lock()

    def for_change(self, game_id: str) -> tuple[str, str]:
        """The channel to PUBLISH on and the one to SPUBLISH on. Either may be empty."""
        if not self._servers.is_cluster:
            return plain(game_id), ""
        left = self._broadcast_until - time.monotonic()
        if left < BROADCAST_SECONDS / 2:
            with self._lock:
                self._changed.add(game_id)
                start, self._checking = not self._checking, True
            if start:
                threading.Thread(target=self._keep_checking, name="channels", daemon=True).start()
        return plain(game_id) if left > 0 else "", sharded(game_id)

    def _keep_checking(self) -> None:
        while True:
            # Commits that are noted now will have been stored by the end of the pause.
            with self._lock:
                changed, self._changed = self._changed, set()
                self._checking = bool(changed)
            if not changed:
                return
            time.sleep(CHECK_SECONDS)
            with suppress(*FAILURES):
                self._check(changed)

    def _check(self, changed: set[str]) -> None:
        """Only 1.0 subscribes to a plain channel by name. Tell it of what it has missed."""
        for node in self._servers.primaries():
            with suppress(*FAILURES):
                if found := node.ask("PUBSUB", "CHANNELS", EVERY_PLAIN_CHANNEL):
                    self._broadcast_until = time.monotonic() + BROADCAST_SECONDS
                    missed = (changed | self._changed).intersection(map(game_of, found))
                    node.call([("PUBLISH", plain(game_id), "") for game_id in missed])
