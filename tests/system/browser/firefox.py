"""Debian's Firefox, over WebDriver BiDi. Playwright drives only its own build of Firefox."""

import itertools
import json
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.harness.processes import eventually, free_port

PATIENCE = 60  # Only ends a hang.


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr")
    assert program, "This test needs firefox-esr on PATH."
    port = free_port()
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            address = f"ws://127.0.0.1:{port}/session"
            with eventually(
                lambda: connect(address, proxy=None), PATIENCE, ignoring=OSError
            ) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self.errors = []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def _evaluate(self, expression):
        target = {"context": self._context}
        reply = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def run(self, expression):
        """The value of a JavaScript expression."""
        return json.loads(self._evaluate(f"JSON.stringify(({expression}) ?? null)")["value"])

    def texts(self, selector):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.run(f"{found}.map((element) => element.textContent)")

    def wait_for(self, selector):
        return eventually(lambda: self.texts(selector), PATIENCE)

    def click(self, selector):
        """Clicks the last match with the mouse, once the last click can be no double tap."""
        self.wait_for(selector)
        eventually(lambda: not self.texts(".shield"), PATIENCE)
        last = f"[...document.querySelectorAll({json.dumps(selector)})].at(-1)"
        self.run(f"{last}.scrollIntoView({{block: 'center'}})")
        origin = {"type": "element", "element": {"sharedId": self._evaluate(last)["sharedId"]}}
        steps = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._call("input.performActions", context=self._context, actions=[mouse])
