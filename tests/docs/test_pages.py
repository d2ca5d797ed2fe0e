import json
import re
import subprocess
import sys

import pytest

from knockhouse.game.events import event_types
from knockhouse.rules import house_rules
from knockhouse.variants import VARIANTS
from tests.harness.examples import ROOT, program

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def python(source, folder):
    command = [sys.executable, "-X", "utf8", "-c", source]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=60)


def test_the_library_example_runs(tmp_path):
    run = python(program("docs/python.md", "python"), tmp_path)
    assert run.stdout.endswith(" the game\n"), run.stderr


def test_the_published_method_rebuilds_the_decks_and_the_digest(api, tmp_path):
    awkward = 'ü "7" \\ \n\u0001\u007f\u2028 🂡'
    table = api.create(players=[{"name": "Zoë 李", "client_seed": awkward}, "Bob"], rounds=3)
    table.finish()
    record, source = table.record(), program("docs/shuffle.md", "python")
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert python(source, tmp_path).stdout == "The shuffle and the digest check out\n"
    record["rounds"][2]["deck"].reverse()
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert "AssertionError" in python(source, tmp_path).stderr


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_rules_page_gives_each_house_rules_values(variant):
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8").partition(f"## {variant.title}")[2]
    for name, about in house_rules.describe(variant.rules_type).items():
        values = [rules.get(name, about["default"]) for rules in ({}, *variant.presets.values())]
        cells = " | ".join(json.dumps(value).replace('"', "`") for value in values)
        assert re.search(rf"^\| `{name}`[^|]*\| {re.escape(cells)} \|$", page, re.MULTILINE), name


def test_the_games_page_lists_every_event():
    page = (ROOT / "docs/games.md").read_text(encoding="utf-8")
    assert [kind for kind in event_types() if f"`{kind.__struct_config__.tag}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_leads_to_every_page(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8")
