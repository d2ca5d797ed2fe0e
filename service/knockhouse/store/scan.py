"""Going through every stored game. It is for operators, as its cost grows with their number."""

from collections.abc import Iterator

from knockhouse.store import games
from knockhouse.store.connection.client import Client

KEYS_AT_ONCE = 1000


def game_ids(client: Client) -> Iterator[str]:
    """In no order. An id may come twice, and the game may have been deleted."""
    pattern = games.keys("*")[0]
    prefix, _, suffix = pattern.partition("*")
    with client.deadline():
        nodes = client.servers.primaries()
    for node in nodes:
        cursor = b"0"
        while True:
            with client.deadline():
                cursor, keys = node.ask("SCAN", cursor, "MATCH", pattern, "COUNT", KEYS_AT_ONCE)
            yield from (key.decode().removeprefix(prefix).removesuffix(suffix) for key in keys)
            if cursor == b"0":
                break
