"""The provable shuffle. docs/shuffle.md specifies it, and records depend on it: never change it."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Final

from knockhouse.cards.deck import DECK, Card

METHOD: Final = "sha256-fisher-yates-1"


@lru_cache(1024)  # Every view of a game has it.
def commitment(secret: str) -> str:
    return _sha256(secret).hex()


def shuffled(secret: str, client_seeds: Sequence[str], round: int) -> list[Card]:
    """A round's deck, first card dealt first."""
    # Each seed is hashed alone, so that no text can move from one seed to the next.
    seeds = ",".join(_sha256(seed).hex() for seed in client_seeds)
    stream = _bytes(f"{secret}:{seeds}:{round}")
    deck = list(DECK)
    for last in range(len(deck) - 1, 0, -1):
        choices = last + 1
        # Bytes past the last whole multiple would favour the low choices.
        pick = next(byte for byte in stream if byte < 256 - 256 % choices) % choices
        deck[last], deck[pick] = deck[pick], deck[last]
    return deck


def _bytes(seed: str) -> Iterator[int]:
    for block in count():
        yield from _sha256(f"{seed}:{block}")


def _sha256(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
