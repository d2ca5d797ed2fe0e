"""One line for each thing that happens: JSON for machines, or text on a terminal.

Requests are logged without the `logging` module, which would cost more than ranking a hand does.
Libraries' records are passed on to the same place.
"""

import json
import logging
import os
import stat
import sys
import time
import traceback
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from knockhouse.runtime.log_pipe import LogPipe

_LEVELS = {"debug": 10, "info": 20, "warning": 30, "error": 40}
_threshold = _LEVELS["warning"]
_as_json = True
_pipe: LogPipe | None = None
STDERR = 2


def configure(log_format: str, level: str) -> None:
    global _threshold, _as_json, _pipe
    _threshold = _LEVELS[level]
    _as_json = log_format == "json" or (log_format == "auto" and not sys.stderr.isatty())
    if _pipe is None and not stat.S_ISREG(os.fstat(STDERR).st_mode):
        _pipe = LogPipe(STDERR, _report_loss)
    logging.basicConfig(handlers=[Bridge()], level=logging.WARNING, force=True)
    logging.captureWarnings(True)


def write(level: str, message: str, **fields: Any) -> None:
    if _LEVELS[level] < _threshold:
        return
    seconds, milliseconds = divmod(time.time_ns() // 1_000_000, 1000)
    now = f"{_clock(seconds)}.{milliseconds:03}Z"
    if _as_json:
        line = _encode({"time": now, "level": level, "message": message, **fields}).decode()
    else:
        trace = fields.pop("traceback", "")
        # Quoting keeps anything that a client sent on its own line and out of the terminal's way.
        pairs = "".join(f" {k}={json.dumps(v)}" for k, v in fields.items() if v is not None)
        line = f"{now[11:19]} {level:<7} {message}{pairs}\n{trace}".rstrip()
    if _pipe:
        _pipe.write(f"{line}\n".encode(errors="backslashreplace"))
        return
    # A full disk must not fail the request that was being logged.
    with suppress(OSError):
        sys.stderr.write(line + "\n")


def crash(message: str, error: BaseException, **fields: Any) -> None:
    trace = "".join(traceback.format_exception(error)).encode(errors="backslashreplace").decode()
    write("error", message, **fields, traceback=trace)


def _report_loss(count: int) -> None:
    write("error", "Log lines were dropped, because nothing was reading them", count=count)


class Bridge(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            crash(record.getMessage(), record.exc_info[1], logger=record.name)
        else:
            level = "error" if record.levelno >= logging.ERROR else "warning"
            write(level, record.getMessage(), logger=record.name)


_encode = msgspec.json.Encoder().encode


@lru_cache(maxsize=1)
def _clock(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))
