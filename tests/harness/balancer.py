"""The shipped nginx configuration, and replicas behind it."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.harness.client import Api
from tests.harness.processes import eventually, free_port
from tests.harness.service import Service

DEPLOY = Path(__file__).parents[2] / "deploy"


def program(name):
    path = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    assert path, f"This test needs {name}. .ci/run shows how to install it."
    return path


class Nginx:
    """Only the addresses differ from what is shipped, and any text named in `edits`."""

    def __init__(self, folder, replica_ports, edits=()):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.api = Api(self.url)
        addresses = [
            (f"replica-{n}:8000", f"127.0.0.1:{p}") for n, p in enumerate(replica_ports, 1)
        ]
        self._copy("nginx.conf", edits)
        self._copy("replicas.conf", addresses)
        self._copy("listen.conf", [("8080", f"127.0.0.1:{self.port}")])

    def _copy(self, name, edits):
        text = (DEPLOY / "nginx" / name).read_text()
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        (self.folder / name).write_text(text)

    def __enter__(self):
        where = ("-p", self.folder, "-c", self.folder / "nginx.conf")
        if os.geteuid() == 0:
            where += ("-g", "user nobody nogroup;")  # conda-forge's default is not on Debian.
        with (self.folder / "access").open("a") as out, (self.folder / "error").open("a") as log:
            self.process = subprocess.Popen(
                [program("nginx"), "-e", "stderr", *where], stdout=out, stderr=log
            )
        eventually(self._listens, ignoring=OSError)
        return self

    def _listens(self):
        assert self.process.poll() is None, self.error_log
        with socket.create_connection(("127.0.0.1", self.port)):
            return True

    @property
    def access_log(self):
        return (self.folder / "access").read_text()

    @property
    def error_log(self):
        return (self.folder / "error").read_text()

    def __exit__(self, *error):
        self.api.close()
        self.process.terminate()
        self.process.wait(40)


@contextmanager
def balanced(folder, workers=1, **settings):
    """nginx and the two replicas behind it."""
    with ExitStack() as running:
        replicas = []
        for name in ("replica-1", "replica-2"):
            replica = Service(folder / name, workers=workers, trusted_proxies=1, **settings)
            # A killed replica cannot clear its own temporary files away.
            replica.environment["TMPDIR"] = str(replica.folder)
            replicas.append(running.enter_context(replica))
        yield running.enter_context(Nginx(folder / "nginx", [r.port for r in replicas])), replicas
