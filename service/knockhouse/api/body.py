"""Receiving a request's body, within limits of size and time."""

import codecs
import encodings
from encodings.aliases import aliases
from typing import Any, NamedTuple

import gevent
from flask import after_this_request, request
from werkzeug.http import parse_options_header

from knockhouse.api.services import services
from knockhouse.base import json_input
from knockhouse.base.refusals import Refusal, quoted
from knockhouse.runtime.admission import BODIES, SMALL_BYTES

MAX_BODY = 1024 * 1024
REFUSALS = ("malformed_json", "body_timeout", "body_too_large", "invalid_request")
_PIECE = 8192
_UNICODE = ("utf-8", "utf-16", "utf-32")
_SINGLE_BYTE = ("ascii", "iso8859-1", "cp1252")
_LABELS = {*aliases, *aliases.values(), "utf_8_sig"}
Environ = dict[str, Any]


class Body(NamedTuple):
    data: bytes
    charset: str | None

    def decode(self) -> Any:
        return json_input.decode(self.data, self.charset and _encoding(self.charset))


def received() -> Body:
    """The body, which must be declared as plain JSON. The first call waits for it."""
    environ = request.environ
    if "knockhouse.body" not in environ:
        charset = _declared_charset(environ)
        environ["knockhouse.body"] = Body(_read(environ), charset)
    body: Body = environ["knockhouse.body"]
    return body


def check_empty() -> None:
    # Many clients send {} or null with every POST. Anything more was meant to have an effect.
    data = _read(request.environ)
    if data.strip() and (len(data) > 64 or json_input.decode(data)):
        raise Refusal("invalid_request", "This operation takes no body.", "")


def _declared_charset(environ: Environ) -> str | None:
    if environ.get("HTTP_CONTENT_ENCODING", "identity").lower() != "identity":
        detail = "The body must not be compressed. Send it without Content-Encoding."
        raise Refusal("unsupported_media_type", detail)
    declared = environ.get("CONTENT_TYPE", "")
    media_type, options = parse_options_header(declared)
    if media_type.lower() != "application/json":
        got = f"It was {quoted(declared)}." if declared else "There was none."
        detail = f"Send the header 'Content-Type: application/json'. {got}"
        raise Refusal("unsupported_media_type", detail)
    return options.get("charset")


def _encoding(charset: str) -> str | None:
    """None for Unicode, whose form a JSON document's own first bytes give."""
    # Python remembers every name that it is asked for, so it is asked only for its own.
    label = encodings.normalize_encoding(charset.lower())
    try:
        name = codecs.lookup(label).name if label in _LABELS else ""
    except LookupError:
        name = ""
    if not name.startswith(_UNICODE + _SINGLE_BYTE):
        detail = f"The charset {quoted(charset)} is not supported. Send UTF-8."
        raise Refusal("unsupported_media_type", detail)
    return None if name.startswith(_UNICODE) else name


def _read(environ: Environ) -> bytes:
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    if declared > MAX_BODY:
        # The server reads and drops the rest, so that a client that is still sending gets this.
        raise _too_large()
    if not declared and "HTTP_TRANSFER_ENCODING" not in environ:
        return b""
    seconds = services().settings.body_timeout_seconds
    try:
        with gevent.Timeout(seconds, TimeoutError):
            data = _read_up_to(environ["wsgi.input"], declared or MAX_BODY + 1)
    except Refusal:
        raise
    except TimeoutError:
        detail = f"The body did not arrive within {seconds} seconds."
        raise Refusal("body_timeout", detail) from None
    except Exception:
        raise Refusal("malformed_request", "The body's chunks are broken or cut short.") from None
    if len(data) > MAX_BODY:
        raise _too_large()
    if len(data) < declared:
        raise Refusal("malformed_request", "The body is shorter than its Content-Length.")
    return data


def _read_up_to(stream: Any, size: int) -> bytes:
    """A move fits in the first piece. More is counted as it arrives, and until the reply."""
    first: bytes = stream.read(min(size, _PIECE))
    if len(first) < _PIECE:
        return first
    pieces, held = [first], 0

    @after_this_request
    def release(response: Any) -> Any:
        BODIES.release(held)
        return response

    while piece := stream.read(min(size - _PIECE - held, _PIECE)):
        BODIES.check(small=held < SMALL_BYTES)
        BODIES.hold(len(piece))
        held += len(piece)
        pieces.append(piece)
    return b"".join(pieces)


def _too_large() -> Refusal:
    return Refusal("body_too_large", f"A body may be {MAX_BODY:,} bytes (1 MiB) at most.")
