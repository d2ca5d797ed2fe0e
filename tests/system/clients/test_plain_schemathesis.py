"""schemathesis as a stranger would run it. It takes too long for `make test`."""

from tests.contract.test_fuzzing import BOUNDS
from tools import fuzz


def test_a_strangers_run_passes(tmp_path):
    """No hooks, tokens or edits to the document: only bounds on how long it takes."""
    with fuzz.fuzzed_service(tmp_path) as service:
        url = f"{service.url}/openapi.json"
        result = fuzz.schemathesis(tmp_path, url, *BOUNDS, "-n", "1", capture_output=True)
    assert result.returncode == 0, result.stdout + result.stderr
