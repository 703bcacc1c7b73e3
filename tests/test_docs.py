"""The manual stays short, its first example runs, and every link and path to it leads somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("benchmarks/*.md"), *ROOT.glob("docs/**/*.md")])
CODE = ("app_builder", "benchmarks", "examples", "harness", "scripts", "src", "tests")
LINK = re.compile(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)')


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("pages", "most"), [("README.md", 550), ("docs/play/*.md", 4_500), ("docs/**/*.md", 21_000)]
)
def test_the_manual_stays_short(pages, most):
    assert 0 < sum(len(read(page).split()) for page in ROOT.glob(pages)) <= most


def test_the_example_plays_a_game_to_a_win(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", read(ROOT / "docs/program/README.md"), re.S)
    printed = subprocess.check_output([sys.executable, "-c", example], text=True, cwd=tmp_path)
    assert re.fullmatch(r"Seat [12] wins\.\n", printed)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for link in LINK.findall(read(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_pages_that_the_code_names_exist():
    named = {
        path
        for folder in CODE
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".py", ".js") and "node_modules" not in file.parts
        for path in re.findall(r"\bdocs/[\w/]+\.md", read(file))
    }
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []
