"""Writing logs to a pipe or a terminal, whose reader may stop reading."""

import atexit
import os
import select
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from gevent import monkey

MAX_BACKLOG_LINES = 10_000
PAUSE_SECONDS = 0.05
EXIT_SECONDS = 1

# A blocked write must hold up a real thread, and not the event loop.
_start_thread = monkey.get_original("_thread", "start_new_thread")
_sleep = monkey.get_original("time", "sleep")


class LogPipe:
    """Lines wait here for a thread to write them. Past the backlog they are dropped and counted."""

    def __init__(self, descriptor: int, report_loss: Callable[[int], None]) -> None:
        self._descriptor = descriptor
        self._report_loss = report_loss
        self._start()
        os.register_at_fork(after_in_child=self._start)
        atexit.register(self._finish)

    def write(self, line: bytes) -> None:
        if len(self._lines) < MAX_BACKLOG_LINES:
            self._lines.append(line)
        else:
            self._dropped += 1

    def _start(self) -> None:
        self._lines: deque[bytes] = deque()
        self._dropped = 0
        self._writing = False
        _start_thread(self._run, ())

    def _run(self) -> None:
        while True:
            self._writing = True
            while self._lines:
                self._write_some()
            if dropped := self._dropped:
                self._dropped -= dropped
                self._report_loss(dropped)
            self._writing = False
            _sleep(PAUSE_SECONDS)

    def _write_some(self) -> None:
        # A write of this size is never mixed with another worker's.
        data = self._lines.popleft()
        while self._lines and len(data) + len(self._lines[0]) <= select.PIPE_BUF:
            data += self._lines.popleft()
        with suppress(OSError):
            while data:
                data = data[os.write(self._descriptor, data) :]

    def _finish(self) -> None:
        give_up = time.monotonic() + EXIT_SECONDS
        while (self._lines or self._writing) and time.monotonic() < give_up:
            _sleep(PAUSE_SECONDS / 5)
