import pytest

from tests.harness import release


@pytest.fixture(scope="session")
def released_program(tmp_path_factory):
    return release.install(tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="session")
def released(tmp_path_factory, released_program, redis_server):
    """A 1.0 replica on the same Redis as `service`."""
    folder = tmp_path_factory.mktemp("released")
    with release.ReleasedService(folder, released_program, redis_url=redis_server.url) as running:
        yield running
