"""A small load generator for loopback.

A client is a generator that yields requests and is sent each reply's body, so it can play a game.
"""

import asyncio
import re
import selectors
import socket
import time

import msgspec


def request(path, body=None, **headers):
    data = b"" if body is None else msgspec.json.encode(body)
    lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: localhost"]
    if body is not None:
        lines += ["Content-Type: application/json", f"Content-Length: {len(data)}"]
    lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode() + data


def replay(requests):
    for each in requests:  # noqa: UP028 - `yield from` would pass the replies on to the iterator.
        yield each


def connect(port):
    connection = socket.create_connection(("127.0.0.1", port), timeout=120)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


class Caller:
    def __init__(self, port, client):
        self.socket, self.client, self.buffer = connect(port), client, bytearray()
        self.answered, self.slowest, self.busy = 0, 0.0, False

    def send(self, reply=None):
        """Send the client's next request, if it has one."""
        try:
            data = self.client.send(reply)
        except StopIteration:
            return
        self.busy, self.sent = True, time.perf_counter()
        self.socket.sendall(data)

    def reply(self):
        while (body := self.receive()) is None:
            pass
        return body

    def receive(self):
        """The reply's body, once it is all there."""
        data = self.socket.recv(1 << 20)
        assert data, "the server closed the connection"
        self.buffer += data
        head = bytes(self.buffer[:1000]).partition(b"\r\n\r\n")[0]
        length = int(head.partition(b"Content-Length: ")[2].partition(b"\r")[0])
        if len(self.buffer) < len(head) + 4 + length:
            return None
        assert head[9:10] == b"2", bytes(self.buffer[:1000])
        body, self.buffer = bytes(self.buffer[len(head) + 4 :]), bytearray()
        self.busy, self.answered = False, self.answered + 1
        self.slowest = max(self.slowest, time.perf_counter() - self.sent)
        return body


def rate(port, clients, seconds):
    """Replies a second, with every client keeping one request in flight."""
    callers = [Caller(port, client) for client in clients]
    with selectors.DefaultSelector() as selector:
        started = time.perf_counter()
        for caller in callers:
            selector.register(caller.socket, selectors.EVENT_READ, caller)
            caller.send()
        while any(caller.busy for caller in callers):
            ready = selector.select(60)
            assert ready, "the server stopped answering"
            for key, _ in ready:
                body = key.data.receive()
                if body is not None and time.perf_counter() - started < seconds:
                    key.data.send(body)
    took = time.perf_counter() - started
    for caller in callers:
        caller.socket.close()
    return sum(caller.answered for caller in callers) / took


class Connection:
    """The same for asyncio, where a client has several connections to keep in step."""

    def __init__(self, port):
        self._port = port

    async def __aenter__(self):
        self._reader, self._writer = await asyncio.open_connection(
            "127.0.0.1", self._port, limit=1 << 22
        )
        return self

    async def __aexit__(self, *error):
        self._writer.close()

    async def _send(self, data):
        self._writer.write(data)
        head = await self._reader.readuntil(b"\r\n\r\n")
        assert head[9:10] == b"2", head + await self._reader.read(1000)
        return head

    async def ask(self, data):
        """The reply's body."""
        length = (await self._send(data)).partition(b"Content-Length: ")[2].partition(b"\r")[0]
        return await self._reader.readexactly(int(length))

    async def stream(self, data):
        """The id of each message."""
        await self._send(data)
        while True:
            if found := re.search(rb"id: (\d+)\n", await self._reader.readuntil(b"\n\n")):
                yield int(found[1])
