"""Installing as a user would: outside the checkout, on a machine with no Redis."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest

from tests.harness.client import ok
from tests.harness.examples import ROOT
from tests.harness.service import Service

# Name others to try them too: INSTALL_PYTHONS="python3.11 python3.13".
PYTHONS = os.environ.get("INSTALL_PYTHONS", "").split() or [sys.executable]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return folder


def test_the_archives_hold_the_whole_package_and_no_local_files(built):
    tracked = run("git", "ls-files", cwd=ROOT / "service").split()
    assert "knockhouse/py.typed" in tracked
    with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel:
        assert set(tracked) <= set(wheel.namelist())
    with tarfile.open(next(built.glob("*.tar.gz"))) as sdist:
        assert not [name for name in sdist.getnames() if "/.venv" in name or "/.data" in name]


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_every_game_and_page(tmp_path, built, python, source):
    home = tmp_path / ("a long name with spaces " * 5).strip()
    # The pip that comes with Python 3.11 wants a host in a git URL.
    checkout = ROOT.as_uri().replace("file://", "git+file://localhost")
    url = next(built.glob("*.whl")).as_uri() if source == "wheel" else checkout
    run(python, "-m", "venv", home / "venv")
    pip = (home / "venv/bin/python", "-m", "pip", "install", "--quiet")
    run(*pip, "--constraint", ROOT / "constraints.txt", f"knockhouse[embedded] @ {url}")

    service = Service(home, program=[home / "venv/bin/knockhouse"])
    service.environment["PATH"] = str(home / "venv/bin")
    with service:
        for variant in ("knock_poker", "knock_rummy", "gin_rummy", "whiskey_poker"):
            table = service.api.create(variant, ["Ann", {"bot": "expert"}], rounds=2)
            assert table.finish()["winners"]
            assert ok(service.api.post("/v1/records/verify", table.record()))["valid"]
        for path in ("/", "/table/main.js", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.json"):
            assert service.api.get(path).status_code == 200, path
    assert (home / "data/server").read_text() == "valkey"
