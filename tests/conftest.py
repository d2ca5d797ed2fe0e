import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.harness")

from tests.harness.apps import write_apps  # noqa: E402
from tests.harness.redis_server import RedisServer  # noqa: E402
from tests.harness.service import Service  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def service(tmp_path_factory, redis_server):
    """One server for all tests that need no special settings."""
    folder = tmp_path_factory.mktemp("service")
    with Service(folder, redis_url=redis_server.url, heartbeat_seconds=1) as running:
        yield running


@pytest.fixture(scope="session")
def replica(tmp_path_factory, redis_server):
    """A second server on the same Redis."""
    folder = tmp_path_factory.mktemp("replica")
    with Service(folder, redis_url=redis_server.url, heartbeat_seconds=1) as running:
        yield running


@pytest.fixture(scope="session")
def app_service(tmp_path_factory, redis_server):
    """A server with some apps, none of which has a webhook, and the shared key `shared`."""
    folder = tmp_path_factory.mktemp("apps")
    apps = write_apps(folder / "apps.toml", chatbot={}, league={}, lister={})
    url = f"{redis_server.url}/1"
    with Service(folder, redis_url=url, apps_file=apps, api_keys="shared") as running:
        yield running


@pytest.fixture
def api(service):
    return service.api
