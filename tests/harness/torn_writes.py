"""Cutting a Redis's next write short, as a full disk or a power cut does. It needs Linux."""

import resource


def newest_file(folder):
    return max(folder.glob("appendonlydir/*.incr.aof"), key=lambda path: path.stat().st_mtime)


def tear_next_write(pid, folder, written):
    """The server whose data is in `folder` dies once it has appended this many more bytes."""
    limit = newest_file(folder).stat().st_size + written
    resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (limit, limit))
