"""`knockhouse check`, against good deployments and against each common way to break one."""

import threading
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from knockhouse.cli import main
from knockhouse.variants import VARIANTS
from tests.harness import contract
from tests.harness.processes import free_port
from tests.harness.redis_server import RedisServer
from tests.harness.service import Service

PATIENT = ("--timeout", "30")


def check(url, *options):
    """The exit code, and each check's verdict and words by its name."""
    result = CliRunner().invoke(main, ["check", url, *PATIENT, *options], catch_exceptions=False)
    lines = result.output.splitlines()[:-1]
    return result.exit_code, {line[6:20].strip(): (line[:4].strip(), line[21:]) for line in lines}


def failures(url, *options):
    code, lines = check(url, *options)
    failed = {name: words for name, (verdict, words) in lines.items() if verdict == "FAIL"}
    assert code == (1 if failed else 0)
    return failed


@contextmanager
def proxy(service, *, drops="", buffers=False, strips="", answers=None):
    """A reverse proxy with one fault. Yields its URL and the requests that it has passed on."""
    passed = []

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            if answers:
                self.send_response(answers)
                self.send_header("Location", "https://elsewhere.invalid/")
                self.end_headers()
                self.wfile.write(b"<html></html>")
                return
            upstream = HTTPConnection("127.0.0.1", service.port, timeout=30)
            headers = {name: value for name, value in self.headers.items() if name != drops}
            upstream.request(self.command, self.path.removeprefix(strips), body, headers)
            with suppress(OSError), upstream.getresponse() as reply:
                passed.append((self.command, self.path, reply.status))
                self.send_response(reply.status)
                self.end_headers()
                while piece := reply.read(65536) if buffers else reply.read1():
                    self.wfile.write(piece)
            upstream.close()

        do_GET = do_POST = do_DELETE = relay

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", passed
        finally:
            server.shutdown()


def test_a_good_deployment_passes_and_is_left_clean(service):
    with proxy(service) as (url, passed):
        code, lines = check(url)
    assert code == 0
    assert {verdict for verdict, _ in lines.values()} == {"ok"}
    assert {*VARIANTS, "retries", "long poll", "stream"} < lines.keys()

    operations = contract.operations(contract.current().document)
    calculators = {o["path"] for o in operations if {"ApiKey": []} in o["security"]}
    assert calculators <= {path for _, path, _ in passed}
    deleted = [path for method, path, _ in passed if method == "DELETE"]
    assert len(deleted) == sum(status == 201 for *_, status in passed) - 1  # One was a repeat.
    assert {service.api.get(path).status_code for path in deleted} == {404}


def test_a_redis_that_is_down_is_named_and_the_calculators_still_pass(tmp_path):
    with RedisServer(tmp_path) as redis, Service(tmp_path, redis_url=redis.url) as service:
        redis.kill()
        code, lines = check(service.url)
    assert code == 1
    assert lines["redis"][0] == "FAIL"
    assert "store_unavailable" in lines["redis"][1]
    assert "Redis" in lines["redis"][1]
    assert lines["poker/rank"][0] == "ok"
    assert lines["stream"] == ("skip", "needs redis")


def test_a_proxy_that_buffers_streams_is_named(service):
    with proxy(service, buffers=True) as (url, _):
        _, lines = check(url, "--timeout", "5")
    assert lines["stream"][0] == "FAIL"
    assert "buffering" in lines["stream"][1]


@pytest.mark.parametrize(
    ("header", "name"), [("Idempotency-Key", "retries"), ("Authorization", "knock_poker")]
)
def test_a_dropped_header_is_named(service, header, name):
    with proxy(service, drops=header) as (url, _):
        assert header in failures(url)[name]


def test_a_prefix_that_the_service_does_not_know_is_named(service):
    with proxy(service, strips="/cards") as (url, _):
        failed = failures(f"{url}/cards")
    assert list(failed) == ["stream"]
    assert "KNOCKHOUSE_PATH_PREFIX" in failed["stream"]


@pytest.mark.parametrize(
    ("status", "words"),
    [(200, "Is this Knockhouse?"), (301, "https://elsewhere.invalid/"), (502, "from a proxy")],
)
def test_something_else_answering_is_named(service, status, words):
    with proxy(service, answers=status) as (url, _):
        failed = failures(url)
    assert list(failed) == ["service"]
    assert words in failed["service"]


def test_keys_and_a_prefix(tmp_path, redis_server):
    settings = {"redis_url": redis_server.url, "api_keys": "sesame", "path_prefix": "/cards"}
    with Service(tmp_path, **settings) as service:
        pasted = f"127.0.0.1:{service.port}/cards/docs"
        assert not failures(pasted, "--api-key", "sesame")
        assert "--api-key" in failures(pasted)["access"]
        assert list(failures(pasted, "--api-key", "barley")) == ["access"]


def test_nothing_listening():
    assert "Cannot reach" in failures(f"http://127.0.0.1:{free_port()}")["service"]


@pytest.mark.parametrize("url", ["ftp://127.0.0.1", "http://", "127.0.0.1:port", "http://[::1"])
def test_an_unusable_url_is_a_usage_error(url):
    result = CliRunner().invoke(main, ["check", url])
    assert result.exit_code == 2
    assert "Give the service's address" in result.output
