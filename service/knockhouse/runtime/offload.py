"""Running long, pure work on a real thread, so that a worker's other requests get their turns.

Greenlets switch only at I/O, but the interpreter interrupts a thread many times a millisecond.
More threads would only share one core, so each kind of work has a queue and does one at a time.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

from knockhouse.runtime.admission import (
    MIB,
    SMALL_BYTES,
    UNSENT_REPLIES,
    Queue,
    check_caller,
    let_others_in,
)

T = TypeVar("T")
BOTS_SLICE_SECONDS = 0.005


class _Bots(Queue):
    """A bot's move is short, and going to a thread and back would cost more than it does."""

    def run(self, moves: Iterator[None]) -> None:
        """Play them out, letting other requests in first and then every few milliseconds."""
        with self.turn(0):
            pause_at = _pause()
            for _ in moves:
                if time.monotonic() > pause_at:
                    pause_at = _pause()


def _pause() -> float:
    let_others_in()
    return time.monotonic() + BOTS_SLICE_SECONDS


# Separate, so that neither a move nor a small batch queues behind somebody's ten thousand hands.
_SMALL = Queue(max_ahead=MIB)
_BULK = Queue(max_ahead=8 * MIB)
# The rest of the table is waiting for the bots too, even if this caller has gone.
BOTS = _Bots(max_ahead=MIB, drops_abandoned=False)


@contextmanager
def turn(size: int) -> Iterator[None]:
    """Wait to do a calculation, or build a record, on so many bytes of input."""
    small = size <= SMALL_BYTES
    with (_SMALL if small else _BULK).turn(size):
        UNSENT_REPLIES.check(small=small)
        if not small:
            check_caller()  # It may have gone while its body was being read.
        yield


def on_thread(work: Callable[[], T]) -> T:
    """The result of `work`, which must not touch a socket. Call this during a turn."""
    if not monkey.is_module_patched("socket"):
        return work()

    # gevent would print any exception that leaves a thread, expected or not.
    def attempt() -> tuple[T] | Exception:
        try:
            return (work(),)
        except Exception as error:
            return error

    outcome: tuple[T] | Exception = _threads().apply(attempt)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome[0]


@cache
def _threads() -> Any:
    return ThreadPool(2)  # One for small work, and one for bulk.
