"""The manual is true: its tables are current, its links lead somewhere, and its shell examples run."""

import os
import re
import shutil
import subprocess
import sysconfig

import pytest

from scripts.tables import DOCS, GENERATED, up_to_date
from tests.cli.shell import hexmarch

PAGES = [DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def examples(page, language="sh"):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def prose(page):
    return re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", GENERATED)
def test_generated_tables_are_current(page):
    assert (DOCS / page).read_text(encoding="utf-8") == up_to_date(page), "Run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_find_their_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", prose(page))
    assert [(name, anchor) for name, anchor in links if anchor not in anchors(page.parent / (name or page.name))] == []


def test_the_examples_of_house_rules_work(tmp_path):
    folder = tmp_path / "moor"
    hexmarch("new", folder, "--rules", "verdigras")
    (folder / "rules.toml").write_text("\n".join(examples(DOCS / "house-rules.md", "toml")), encoding="utf-8")
    assert hexmarch("rules", folder).code == 0
    assert "22" in hexmarch("do", folder, "dc-of tundra Hail").out
    assert "wolves chase a l" in hexmarch("do", folder, "reroll tundra total 2", "fire").out


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="The examples are for a POSIX shell")
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_a_pages_examples_run_in_order(page, tmp_path):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    script = ["bash", "-euxc", "\n".join(examples(page))]
    done = subprocess.run(script, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
