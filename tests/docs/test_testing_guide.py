import subprocess
import sys

from tests.harness.examples import program


def test_the_testing_guide_runs(service):
    command = [
        sys.executable,
        "-X",
        "utf8",
        "-c",
        program("docs/testing.md", "python", service.url),
    ]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert run.stdout == "Royal flush\nAnn discards 9♠ None\nAnn discards 9♠ true\n", run.stderr
