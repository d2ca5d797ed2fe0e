"""One subscribed connection. It is never reopened: when it has closed, make another."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue

import redis

from knockhouse.store.connection.node import Argument, Command, Node

# A frozen or vanished server looks just like a quiet one, until it is asked.
PING_SECONDS = 2.0

# A message as Redis sends it, or what went wrong. Any error but MOVED closes the connection.
Heard = list[bytes] | Exception


class Subscriber:
    def __init__(self, node: Node, hear: Callable[["Subscriber", Heard], None]) -> None:
        self.node = node
        self.closed = False
        self._hear = hear
        self._connection = node.new_connection(socket_timeout=2 * PING_SECONDS)
        self._unsent: SimpleQueue[Command] = SimpleQueue()
        self._start(self._write)

    def send(self, *command: Argument) -> None:
        """This returns at once, so that one server's trouble holds up no other."""
        self._unsent.put(command)

    def close(self) -> None:
        self.closed = True
        self.send("PING")  # Only to wake the writer.

    def _start(self, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except Exception as error:
                if not self.closed:
                    self.close()
                    self._hear(self, error)

        threading.Thread(target=run, name="subscriber", daemon=True).start()

    def _write(self) -> None:
        try:
            self._connection.connect()
            self._start(self._read)
            while not self.closed:
                try:
                    command = self._unsent.get(timeout=PING_SECONDS)
                except Empty:
                    command = ("PING",)
                self._connection.send_command(*command)
        finally:
            self._connection.disconnect()

    def _read(self) -> None:
        while not self.closed:
            try:
                message = self._connection.read_response(disconnect_on_error=False)
            except redis.exceptions.MovedError as moved:
                message = moved
            if message != b"PONG":
                self._hear(self, message)
