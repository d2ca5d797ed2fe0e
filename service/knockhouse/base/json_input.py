"""Decoding JSON as editors, shells and other languages really write it."""

import json
import re
from typing import Any

import msgspec

from knockhouse.base.refusals import Refusal

# By what the decoder stopped at.
_HINTS = [
    (("'", "“", "”", "‘", "’"), 'JSON takes only straight double quotes: ".'),
    (("`",), "Leave out the Markdown fence."),
    (("/", "#"), "JSON has no comments."),
    (("NaN", "Infinity"), "JSON has no NaN or Infinity."),
    (("True", "False", "None"), "Write true, false or null."),
]


def _number(text: str) -> int | float:
    # To JSON Schema, 1.0 is an integer.
    value = float(text)
    return int(value) if value.is_integer() else value


_decode = msgspec.json.Decoder(float_hook=_number).decode


def decode(data: bytes, encoding: str | None = None) -> Any:
    """The value of a JSON document. With no `encoding`, it is in any form of Unicode."""
    encoding = encoding or json.detect_encoding(data)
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
        detail = _explain(str(error), text)
    raise Refusal("malformed_json", detail)


def _explain(message: str, text: str) -> str:
    found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", message)
    if not found:
        cut_short = "truncated" in message
        return f"This is not valid JSON: {'it stops early' if cut_short else message[:200]}."
    at = len(text.encode()[: int(found[2])].decode(errors="ignore"))
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    hint = next((f" {hint}" for marks, hint in _HINTS if text.startswith(marks, at)), "")
    return f"This is not valid JSON: {found[1]} at line {line}, column {column}.{hint}"
