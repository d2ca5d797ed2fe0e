"""openapi-generator's clients, made with the options in docs/contract.md, play every variant."""

import re
import shutil
from importlib.resources import files
from pathlib import Path

import pytest

from knockhouse.variants import VARIANTS
from tests.system.clients.later_release import later_release, with_new_fields_and_events
from tests.system.clients.programs import DOCUMENT, EXAMPLES, run

TOLERANT = "useOneOfDiscriminatorLookup=true,disallowAdditionalPropertiesIfNotPresent=false"
# The generator's own jar has the Jackson modules that its client needs, and Debian's lacks one.
JARS = (
    files("openapi_generator_cli") / "openapi-generator.jar",
    Path("/usr/share/java/geronimo-annotation-1.3-spec.jar"),
)


def generate(folder, language, example, *options):
    """This validates the document first, since no flag tells it not to."""
    shutil.copy(EXAMPLES / example, folder)
    command = ("openapi-generator-cli", "generate", "-i", DOCUMENT, "-g", language, "-o", "client")
    only_code = "apiDocs=false,modelDocs=false,apiTests=false,modelTests=false"
    said = run(folder, *command, "--global-property", only_code, *options)
    assert " ERROR " not in said, said


@pytest.fixture(scope="module")
def typescript(tmp_path_factory, node_project):
    folder = tmp_path_factory.mktemp("typescript-fetch")
    (folder / "node_modules").symlink_to(node_project / "node_modules")
    generate(folder, "typescript-fetch", "play-fetch.ts")
    strictly = ("--strict", "--target", "es2022", "--module", "commonjs", "--types", "node")
    run(folder, "node_modules/.bin/tsc", *strictly, "play-fetch.ts")
    return folder, "node", "play-fetch.js"


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    folder = tmp_path_factory.mktemp("java")
    options = f"library=native,openApiNullable=false,{TOLERANT}"
    generate(folder, "java", "Play.java", "--generate-alias-as-model", "-p", options)
    path = ":".join(map(str, ("classes", *JARS)))
    sources = (folder / "client" / "src" / "main").rglob("*.java")
    run(folder, "javac", "-encoding", "UTF-8", "-d", "classes", "-cp", path, "Play.java", *sources)
    return folder, "java", "-cp", path, "Play"


@pytest.fixture(scope="module")
def go(tmp_path_factory):
    folder = tmp_path_factory.mktemp("go")
    generate(folder, "go", "play.go", "-p", f"withGoMod=false,{TOLERANT}")
    run(folder, "go", "mod", "init", "play")
    run(folder, "go", "build")
    return folder, "./play"


@pytest.fixture(params=["typescript", "java", "go"])
def program(request):
    return request.getfixturevalue(request.param)


def assert_played_every_variant(said):
    assert "Three of a kind" in said
    assert "balance: 5000000000" in said
    for variant in VARIANTS:
        assert re.search(f"^{variant}: .* the game", said, re.M), said
        assert f"{variant}: verified true" in said


def test_a_client_plays_every_variant(program, service):
    assert_played_every_variant(run(*program, service.url))


def test_a_client_survives_new_fields_events_and_actions(program, api):
    with later_release(api, with_new_fields_and_events) as url:
        assert_played_every_variant(run(*program, url))
