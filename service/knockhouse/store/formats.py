"""Games, log entries and receipts as bytes.

A game is stored with the number of its format, and every released format must open for ever. It is
given the lowest number that holds all of it, so that an older replica serves the games that it can
and answers 503 for those that it would damage.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import Value
from knockhouse.game.log import NOTHING, Entry
from knockhouse.game.state import AnyGame, Game, Seat
from knockhouse.variants import VARIANTS

FORMAT = 2
_VARIANTS_IN_1 = {"knock_poker", "knock_rummy"}
# Release 1.0 drops a field that it does not know. It may drop the times: `created_at` is also kept
# beside the state, and the others would be out of date once it had made a change.
_GAME_FIELDS_IN_1 = {
    *("id", "variant", "rules", "options", "keys", "secret", "version", "status", "seats"),
    *("open_seats", "decks", "stacked", "round_number", "round", "last_round", "deadline"),
    *("paused", "digest", "winners", "abandoned", "match", "match_ends"),
    *("created_at", "updated_at", "expires_at"),
}
_SEAT_FIELDS_IN_1 = {"name", "bot", "holder", "client_seed", "balance", "score", "missed", "ready"}


class Receipt(Value, frozen=True, array_like=True):
    """Proof that a request with an Idempotency-Key was applied."""

    request: str  # A fingerprint, to tell a repeat from a different request with the same key.
    after: int  # Its events are numbered from after + 1 to last.
    last: int
    seat: int | None = None  # The seat that a join was given.
    at: int | None = None


encode = msgspec.json.Encoder().encode
_entries = msgspec.json.Decoder(list[Entry]).decode
_receipt = msgspec.json.Decoder(Receipt).decode


def _goes_beyond(kind: type[Value], known: set[str]) -> Callable[[Value], bool]:
    """A test of whether a struct has set any field but the `known` ones."""
    others = [field for field in msgspec.structs.fields(kind) if field.name not in known]
    values = attrgetter(*(field.name for field in others))
    defaults = tuple(field.default for field in others)
    return lambda struct: bool(values(struct) != defaults)


_is_new_game = _goes_beyond(Game, _GAME_FIELDS_IN_1)
_is_new_seat = _goes_beyond(Seat, _SEAT_FIELDS_IN_1)


def format_of(game: AnyGame) -> int:
    is_new = _is_new_game(game) or any(map(_is_new_seat, game.seats))
    return 2 if is_new or game.variant not in _VARIANTS_IN_1 else 1


def damaged() -> Refusal:
    return Refusal("game_damaged", "This game's stored data is damaged, and it cannot be opened.")


def decode_game(
    format: bytes | None, variant: bytes | None, state: bytes | None, created: bytes | None = None
) -> AnyGame:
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
    if game.created_at is None and created and created.isdigit():
        return replace(game, created_at=int(created))
    return game


def decode_entries(game: AnyGame, stored: list[bytes]) -> list[Entry]:
    if not stored:
        return []
    entries: list[Entry] = _decode(_entries, b"[%s]" % b",".join(stored))
    # No text can hold this mark, as JSON escapes the quotes in one.
    return [
        entry if b',"at":' in raw else _from_1_0(game, entry)
        for entry, raw in zip(entries, stored, strict=True)
    ]


def _from_1_0(game: AnyGame, entry: Entry) -> Entry:
    """An entry with the fields that events have gained since."""

    def completed(event: Raw) -> Raw:
        if event == NOTHING:
            return event
        fields = msgspec.json.decode(event) | {"at": None}
        if "settlement" in fields:
            # A settlement works out its own summary.
            kind = game.rulebook.settlement_type
            fields["settlement"] = _decode(
                partial(msgspec.convert, type=kind), fields["settlement"]
            )
        return Raw(encode(fields))

    return replace(entry, public=completed(entry.public), private=completed(entry.private))


def decode_receipt(stored: bytes | None) -> Receipt | None:
    return _decode(_receipt, stored) if stored else None


def _decode(decoder: Callable[[Any], Any], stored: object) -> Any:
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
