"""The document in a linter, in a mock server, and in other languages' regular expressions."""

import json
import re
import shutil
import subprocess

import pytest
import requests

from knockhouse.api.contract.patterns import objects_in
from tests.harness import contract
from tests.harness.processes import eventually, free_port
from tests.system.clients.programs import DOCUMENT, ENVIRONMENT, HERE, run

PUBLISHED = json.loads(DOCUMENT.read_bytes())
PATTERNS = [found["pattern"] for found in objects_in(PUBLISHED) if "pattern" in found]
TEXTS = [
    *("Th", "Jk", "1h", "10♥️", "ten of hearts", "[Ah, Kd]", "AhKdTs", "🂡🂱", "7h-9h", "ＡＳ", "Q"),
    *("Zoë", "\u00a0", "\ufeffAh", "Ann\x1b", "a" * 20, "0" * 64, "12"),
]
# Each reads lines of patterns and of texts, and prints a row of 0s and 1s for each pattern.
ENGINES = {
    "RE2": ("go", "run", "match.go"),
    "Java": ("java", "Match.java"),
    "JavaScript": ("node", "match.mjs", ""),
    "JavaScript with the u flag": ("node", "match.mjs", "u"),
    "PCRE": ("bash", "match.sh"),
}


def test_redoclys_recommended_rules_pass_but_for_the_licence(node_project):
    said = run(node_project, "node_modules/.bin/redocly", "lint", DOCUMENT, "--format", "summary")
    assert re.findall(r"^(?:warning|error) +([\w-]+)", said, re.M) == ["info-license"], said


@pytest.mark.parametrize("command", ENGINES.values(), ids=ENGINES)
def test_the_patterns_compile_and_mean_the_same(command, tmp_path):
    shutil.copytree(HERE / "engines", tmp_path, dirs_exist_ok=True)
    for name, lines in (("patterns", PATTERNS), ("texts", TEXTS)):
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    expected = ["".join(str(int(bool(re.search(p, text)))) for text in TEXTS) for p in PATTERNS]
    assert len(PATTERNS) > 10
    assert re.findall("^[01]+$", run(tmp_path, *command), re.M) == expected


@pytest.fixture(scope="module")
def mock(node_project):
    port = free_port()
    command = ("node_modules/.bin/prism", "mock", DOCUMENT, "--port", str(port), "-v", "silent")
    with (
        requests.Session() as session,
        subprocess.Popen(command, cwd=node_project, env=ENVIRONMENT) as prism,
    ):
        session.trust_env = False

        def send(method, path, prefer, body=None):
            headers = {"Prefer": prefer, "Authorization": "Bearer any"}
            url = f"http://127.0.0.1:{port}{path}"
            return session.request(method, url, json=body, headers=headers, timeout=60)

        try:
            eventually(
                lambda: send("GET", "/healthz", "").ok, 120, ignoring=requests.ConnectionError
            )
            yield send
        finally:
            prism.terminate()


def test_a_mock_gives_each_status_of_a_game(mock):
    for status in ("waiting", "playing", "round_over", "finished"):
        reply = mock("GET", "/v1/games/putyourowngameidhere", f"example={status}")
        assert reply.json()["game"]["status"] == status


def test_a_mock_gives_each_error_of_an_action(mock):
    (act,) = (found for found in contract.operations(PUBLISHED) if found["operationId"] == "act")
    path, body = "/v1/games/putyourowngameidhere/actions", {"type": "discard", "card": "10♥"}
    given = set()
    for status, response in act["responses"].items():
        for code in response.get("x-problem-codes", ()):
            reply = mock("POST", path, f"code={status}, example={code}", body)
            assert (reply.status_code, reply.json()["code"]) == (int(status), code)
            given.add(code)
    assert {"stale_version", "store_unavailable"} < given
