import shutil

import pytest

from tests.system.clients.programs import HERE, run


@pytest.fixture(scope="session")
def node_project(tmp_path_factory):
    """A folder with the pinned npm packages installed."""
    folder = tmp_path_factory.mktemp("node")
    for name in ("package.json", "package-lock.json"):
        shutil.copy(HERE / name, folder)
    run(folder, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    return folder
