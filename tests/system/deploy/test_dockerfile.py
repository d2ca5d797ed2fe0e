"""The Dockerfile's steps, run with no container engine: its absolute paths move to a folder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.harness.balancer import DEPLOY
from tests.harness.service import Service, environment


def instructions():
    text = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "")
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    return [line.split(" ", 1) for line in lines]


def copy(sources, target):
    allowed = (DEPLOY / "Dockerfile.dockerignore").read_text().splitlines()
    for name in sources:
        assert f"!{name}" in allowed
        if (source := DEPLOY.parent / name).is_dir():
            shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            target.mkdir(exist_ok=True)
            shutil.copy(source, target)


def build(root):
    """Run the first stage, with this Python standing in for the base image's."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for word, rest in instructions():
        moved = rest.replace("/src", f"{root}/src").replace("/opt/", f"{root}/opt/")
        if word == "COPY" and not rest.startswith("--from"):
            *sources, target = moved.split()
            copy(sources, Path(target))
        elif word == "RUN":
            subprocess.run(moved, shell=True, check=True, env=environment() | {"PATH": path})
    shutil.rmtree(root / "src")  # The second stage does not have it.


def test_the_image_serves_a_game_from_what_its_steps_install(tmp_path, redis_server):
    build(tmp_path)
    last, programs = dict(instructions()), tmp_path / "opt" / "knockhouse" / "bin"
    assert last["ENV"].startswith("PATH=/opt/knockhouse/bin:")
    assert int(last["USER"].split(":")[0]) > 0
    (entry,), command = json.loads(last["ENTRYPOINT"]), json.loads(last["CMD"])
    assert command == ["serve", "--host", "0.0.0.0", "--from-environment"]

    service = Service(tmp_path / "run", redis_url=redis_server.url)
    service.environment |= {"PATH": str(programs), "HOME": "/nonexistent"}
    service.environment["PORT"] = str(service.port)
    service.command = [programs / entry, *command, "--host", "127.0.0.1"]  # It stays on loopback.
    service.environment.pop("PYTHONPATH", None)
    python, *arguments = json.loads(last["HEALTHCHECK"].partition(" CMD ")[2])
    check = [programs / python, *arguments]
    with service:
        service.api.create(players=["Ann", {"bot": "expert"}], rounds=1).finish()
        assert all(service.api.get(path).ok for path in ("/", "/docs", "/readyz"))
        assert subprocess.run(check, env=service.environment).returncode == 0
    assert service.process.returncode == 0
    assert subprocess.run(check, env=service.environment, capture_output=True).returncode != 0
    # The container's files are read-only.
    assert not (service.folder / "data").exists()
