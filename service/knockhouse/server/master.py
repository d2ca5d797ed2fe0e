"""gunicorn's master process, and all that must be ready before it forks."""

import errno
import logging
import os
import resource
import shutil
import socket
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger

from knockhouse.runtime import logs
from knockhouse.runtime.redis_url import RedisUrl
from knockhouse.runtime.settings import CannotStart, Settings
from knockhouse.server.private_redis import PrivateRedis

SPARE_CONNECTIONS = 2000  # Beyond the waiters, so that moves and probes always get in.
KEEP_ALIVE_SECONDS = 75  # Above the 60 of most proxies, so that they are the ones to close.
GRACE_SECONDS = 20


def serve(
    settings: Settings,
    *,
    host: str,
    port: int,
    workers: int,
    data_dir: Path,
    announce: Callable[[int], None],
) -> None:
    """Run until told to stop. `announce` is given the port once it is open."""
    logs.configure(settings.log_format, settings.log_level)
    master_pid, private = os.getpid(), PrivateRedis(data_dir)
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    metrics_dir = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="knockhouse-")
    try:
        if settings.redis_url is None:
            private.start()
            settings = replace(settings, redis_url=RedisUrl("unix", name=str(private.socket)))
        settings = _fit_descriptors(settings)
        options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_connections": settings.max_waiters + SPARE_CONNECTIONS,
            "when_ready": lambda _: announce(port),
        }
        _Master(Application(settings, options), private).run()
    finally:
        # A worker is a fork, and leaves through this same block.
        if os.getpid() == master_pid:
            private.stop()
            shutil.rmtree(metrics_dir, ignore_errors=True)


class Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, options: dict[str, Any]) -> None:
        self.settings = settings
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        options = {
            "worker_class": "knockhouse.server.worker.Worker",
            "logger_class": _Logger,
            "loglevel": "warning",
            "keepalive": KEEP_ALIVE_SECONDS,
            "graceful_timeout": GRACE_SECONDS,
            "proc_name": "knockhouse",
            # Replicas on one host would delete each other's.
            "control_socket_disable": True,
            # Otherwise a client on loopback could move the app with a SCRIPT_NAME header.
            "forwarded_allow_ips": "",
            "child_exit": _forget_worker,
        }
        for name, value in (options | self._options).items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from knockhouse.app import create_app

        return create_app(self.settings)


class _Master(Arbiter):  # type: ignore[misc]
    def __init__(self, application: Application, private: PrivateRedis) -> None:
        self._private = private
        super().__init__(application)

    def manage_workers(self) -> None:
        self._private.revive()
        super().manage_workers()

    def handle_int(self) -> None:
        """Ctrl-C is as gentle as SIGTERM."""
        self.handle_term()

    # So is a closed terminal: settings come from the environment, so there is nothing to reload.
    handle_hup = handle_int


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.setLevel(self.loglevel)
        self.error_log.handlers = [logs.Bridge()]

    def access(self, *request: Any) -> None:
        """The app logs requests itself, without their query strings."""


def _forget_worker(master: Any, worker: Any) -> None:
    # What prometheus_client's mark_process_dead does; importing it here would be before gevent.
    for gauges in Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]).glob(f"gauge_live*_{worker.pid}.db"):
        gauges.unlink()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # The workers of a killed master take a moment to notice, and hold the port until then.
    give_up = time.monotonic() + 2.5
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CannotStart(f"Cannot listen on {host}, port {port}: {error}.") from None
            if time.monotonic() > give_up:
                detail = f"Port {port} on {host} is already in use. Choose another with --port."
                raise CannotStart(detail) from None
            time.sleep(0.1)


def _fit_descriptors(settings: Settings) -> Settings:
    """Raise the limit on open files to fit the waiters, or else lower the cap to fit the limit."""
    wanted = settings.max_waiters + SPARE_CONNECTIONS + 200
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    if allowed == wanted or settings.max_waiters <= allowed // 2:
        return settings
    logs.write("warning", f"With {allowed} open files, a worker holds only {allowed // 2} waiters")
    return replace(settings, max_waiters=allowed // 2)
