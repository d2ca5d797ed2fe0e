"""Reading a request's body, within limits of size and time."""

from typing import Any

import gevent
from werkzeug.http import parse_options_header

from knockhouse.base.refusals import Refusal, quoted

MAX_BODY = 1024 * 1024
_PIECE = 8192
Environ = dict[str, Any]


def has_body(environ: Environ) -> bool:
    return environ.get("CONTENT_LENGTH", "") not in ("", "0") or "HTTP_TRANSFER_ENCODING" in environ


def charset_of(environ: Environ) -> str | None:
    """The body's declared charset, if any. Refuses a body that is not declared as plain JSON."""
    if environ.get("HTTP_CONTENT_ENCODING", "identity").lower() != "identity":
        detail = "The body must not be compressed. Send it without Content-Encoding."
        raise Refusal("unsupported_media_type", detail)
    declared = environ.get("CONTENT_TYPE", "")
    if declared == "application/json":
        return None
    media_type, options = parse_options_header(declared)
    if media_type.lower() != "application/json":
        got = f"It was {quoted(declared)}." if declared else "There was none."
        detail = f"Send the header 'Content-Type: application/json'. {got}"
        raise Refusal("unsupported_media_type", detail)
    return options.get("charset")


def read(environ: Environ, seconds: int) -> bytes:
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    if declared > MAX_BODY:
        # The server reads and drops the rest, so that a client that is still sending gets this.
        raise _too_large()
    if not has_body(environ):
        return b""
    try:
        with gevent.Timeout(seconds, TimeoutError):
            data = _read_up_to(environ["wsgi.input"], declared or MAX_BODY + 1)
    except Exception as error:
        # Where the next request would start is unknown, so the connection cannot be used again.
        environ.get("knockhouse.close", lambda: None)()
        if isinstance(error, TimeoutError):
            detail = f"The body did not arrive within {seconds} seconds."
            raise Refusal("body_timeout", detail) from None
        raise Refusal("malformed_request", "The body's chunks are broken or cut short.") from None
    if len(data) > MAX_BODY:
        raise _too_large()
    if len(data) < declared:
        raise Refusal("malformed_request", "The body is shorter than its Content-Length.")
    return data


def _read_up_to(stream: Any, size: int) -> bytes:
    pieces = []
    while piece := stream.read(min(size, _PIECE)):
        pieces.append(piece)
        size -= len(piece)
        if not size:
            break
        # A fast sender never blocks, so other requests and the timeout need to be let in.
        gevent.sleep(0)
    return b"".join(pieces)


def _too_large() -> Refusal:
    return Refusal("body_too_large", f"A body may be {MAX_BODY:,} bytes (1 MiB) at most.")
