"""A game's updates as Server-Sent Events."""

from collections.abc import Callable, Generator
from contextlib import closing

from flask import Response

from knockhouse.tables.live import Update


def event_stream(
    updates: Generator[Update | None], still_allowed: Callable[[], bool] | None
) -> Response:
    messages = _messages(updates, still_allowed)
    next(messages)  # The first read happens here, so that a refusal gets its proper status.
    return Response(
        messages,
        content_type="text/event-stream; charset=utf-8",
        # Without this, nginx holds messages back.
        headers={"X-Accel-Buffering": "no"},
        direct_passthrough=True,  # Werkzeug's wrappers would add to every open stream.
    )


def _messages(
    updates: Generator[Update | None], still_allowed: Callable[[], bool] | None
) -> Generator[bytes]:
    with closing(updates):
        messages = map(_message, updates)
        message = next(messages)
        yield b""
        while message and (still_allowed is None or still_allowed()):
            yield message
            # Or else this frame and the server's would hold the message until the next one.
            yield (message := b"")
            message = next(messages, b"")


def _message(update: Update | None) -> bytes:
    if update is None:
        return b": heartbeat\n\n"
    return b"id: %d\ndata: %s\n\n" % (update.last_event, update.json)
