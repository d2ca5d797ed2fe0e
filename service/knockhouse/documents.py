"""Decoding JSON as editors, shells and other languages really write it."""

import codecs
import json
from typing import Any

import msgspec

from knockhouse.errors import Refusal, quoted

_CHARSETS = ("utf-8", "utf-16", "utf-32", "ascii", "iso8859-1", "cp1252")


def _number(text: str) -> int | float:
    # To JSON Schema, 1.0 is an integer.
    value = float(text)
    return int(value) if value.is_integer() else value


_decode = msgspec.json.Decoder(float_hook=_number).decode


def decode(data: bytes, charset: str | None = None) -> Any:
    """The value of a JSON document, in UTF-8 unless its first bytes or `charset` say otherwise."""
    if charset is None:
        try:
            return _decode(data)
        except (ValueError, RecursionError):
            pass  # Perhaps another encoding; if not, the second try says what is wrong.
    encoding: str = json.detect_encoding(data)
    if charset is not None and encoding == "utf-8":
        encoding = _codec(charset)
    try:
        text = data.decode(encoding)
        if not text.strip():
            raise Refusal("malformed_json", "Expected JSON, but there is nothing there.")
        return _decode(text)
    except UnicodeError:
        detail = f"Expected JSON, but this is not valid {encoding.upper()} text."
    except RecursionError:
        detail = "The JSON is nested too deeply."
    except msgspec.DecodeError as error:
        detail = f"This is not valid JSON: {str(error).removeprefix('JSON is malformed: ')}."
    raise Refusal("malformed_json", detail)


def _codec(charset: str) -> str:
    try:
        name = codecs.lookup(charset).name
    except (LookupError, ValueError):
        name = ""
    if not name.startswith(_CHARSETS):
        detail = f"The charset {quoted(charset)} is not supported. Send UTF-8."
        raise Refusal("unsupported_media_type", detail)
    return name
