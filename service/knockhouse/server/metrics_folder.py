"""The temporary folder through which a replica's workers add up their metrics."""

import fcntl
import os
import shutil
import tempfile
from pathlib import Path

VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


def create() -> None:
    """Workers that are forked after this use the new folder."""
    Path(tempfile.gettempdir()).mkdir(parents=True, exist_ok=True)
    os.environ[VARIABLE] = tempfile.mkdtemp(prefix="knockhouse-")
    (_path() / "in-use").touch()
    # systemd removes idle temporary files, but not from a folder that is locked.
    fcntl.flock(os.open(_path(), os.O_RDONLY), fcntl.LOCK_SH)


def is_lost() -> bool:
    return not (_path() / "in-use").exists()


def replace_if_lost() -> None:
    if is_lost():
        remove()
        create()


def forget_worker(pid: int) -> None:
    # What prometheus_client's mark_process_dead does; importing it here would be before gevent.
    for gauges in _path().glob(f"gauge_live*_{pid}.db"):
        gauges.unlink(missing_ok=True)


def remove() -> None:
    shutil.rmtree(_path(), ignore_errors=True)


def _path() -> Path:
    return Path(os.environ[VARIABLE])
