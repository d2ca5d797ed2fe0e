"""Running long, pure work on a real thread, so that a worker's other requests get their turns.

Greenlets switch only at I/O, but the interpreter interrupts a thread every millisecond or so.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

T = TypeVar("T")


class Lane:
    def __init__(self, threads: int) -> None:
        self._threads = threads

    @cached_property
    def _pool(self) -> Any:
        return ThreadPool(self._threads)

    def run(self, work: Callable[[], T]) -> T:
        """The result of `work`, which must not touch a socket."""
        if not monkey.is_module_patched("socket"):
            return work()

        # gevent would print any exception that leaves a thread, expected or not.
        def attempt() -> tuple[T] | Exception:
            try:
                return (work(),)
            except Exception as error:
                return error

        outcome: tuple[T] | Exception = self._pool.apply(attempt)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome[0]


# Separate, so that a move never queues behind somebody's ten thousand hands.
BULK = Lane(threads=3)
BOTS = Lane(threads=1)
