"""What ties a log line to its game, to its caller's trace, and to the time that Redis took."""

import hashlib
import re
from contextvars import ContextVar
from functools import lru_cache

GAME_REFERENCE_PATTERN = "[0-9a-f]{16}"

# https://www.w3.org/TR/trace-context/#traceparent-header
_TRACEPARENT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-.*)?"
)

# How long this request has waited for Redis so far.
redis_seconds = ContextVar("redis_seconds", default=0.0)


@lru_cache(1024)
def game_reference(game_id: str) -> str:
    """Anyone with a game's id can watch it, so logs carry this hash instead."""
    return hashlib.sha256(f"game reference:{game_id}".encode()).hexdigest()[:16]


def trace_id(traceparent: str | None) -> str | None:
    form = _TRACEPARENT.fullmatch(traceparent) if traceparent else None
    return form[1] if form else None
