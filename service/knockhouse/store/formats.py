"""Games, log entries and receipts as bytes.

A game is stored with the number of its format. Every released format must open for ever: to change
the layout other than by adding a field with a default, raise FORMAT and convert the old one here.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import Value
from knockhouse.game.log import Entry
from knockhouse.game.state import AnyGame, Game
from knockhouse.variants import VARIANTS

FORMAT = 1


class Receipt(Value, frozen=True, array_like=True):
    """Proof that a request with an Idempotency-Key was applied."""

    request: str  # A fingerprint, to tell a repeat from a different request with the same key.
    after: int  # Its events are numbered from after + 1 to last.
    last: int
    seat: int | None = None  # The seat that a join was given.


encode = msgspec.json.Encoder().encode
_entries = msgspec.json.Decoder(list[Entry]).decode
_receipt = msgspec.json.Decoder(Receipt).decode


def damaged() -> Refusal:
    return Refusal("game_damaged", "This game's stored data is damaged, and it cannot be opened.")


def decode_game(format: bytes | None, variant: bytes | None, state: bytes | None) -> AnyGame:
    if not (format and format.isdigit()):
        raise damaged()
    name = (variant or b"").decode(errors="replace")
    if int(format) > FORMAT or (name and name not in VARIANTS):
        detail = (
            "A newer release of the service stored this game. Try again once it has rolled out."
        )
        raise Refusal("newer_format", detail)
    if not (name and state):
        raise damaged()
    game: AnyGame = _decode(_game_decoder(name), state)
    return game


def decode_entries(stored: list[bytes]) -> list[Entry]:
    return _decode(_entries, b"[%s]" % b",".join(stored)) if stored else []


def decode_receipt(stored: bytes | None) -> Receipt | None:
    return _decode(_receipt, stored) if stored else None


def _decode(decoder: Callable[[bytes], Any], stored: bytes) -> Any:
    try:
        return decoder(stored)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise damaged() from None


@cache
def _game_decoder(name: str) -> Callable[[bytes], Any]:
    variant = VARIANTS[name]
    generic: Any = Game
    kind = generic[variant.rules_type, variant.round_type, variant.settlement_type]
    return msgspec.json.Decoder(kind).decode
