"""The manual's examples are run, and its links followed."""

import json
import re
import shlex
from pathlib import Path

import pytest

import matrixc
from tools.derive import CHECKS_PAGE, checks_page

REPO = Path(__file__).resolve().parent.parent
PAGES = [REPO / "README.md", *sorted(REPO.glob("docs/*.md"))]


def text_of(page):
    return (REPO / page).read_text(encoding="utf-8")


def blocks(page):
    return re.findall(r"^```([\w-]+)\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/tutorial.md", "docs/sheets.md", "docs/balancing.md"]
)
def test_commands_print_what_the_page_shows(cli, page):
    sheet = Path("sheets/nova.sheet")
    sheet.parent.mkdir()
    commands = 0
    for kind, block in blocks(page):
        if kind == "sheet":
            sheet.write_text(block, encoding="utf-8")
        elif kind == "sheet-row":
            old = sheet.read_text(encoding="utf-8")
            sheet.write_text(re.sub(rf"(?m)^{block[0]} .*\n", block, old), encoding="utf-8")
        elif kind == "console":
            for command, shown in re.findall(r"\$ matrixc (.*)\n([^$]*)", block):
                code, out, _ = cli(*shlex.split(command))
                pattern = ".*".join(map(re.escape, shown.split("...\n")))
                assert re.fullmatch(pattern, out.replace("\\", "/"), re.DOTALL), out
                assert code == shown.startswith("error")
                commands += 1
    assert commands


@pytest.mark.parametrize("example", [b for kind, b in blocks("docs/sheets.md") if kind == "sheet"])
def test_the_language_pages_examples_are_sound(example, tmp_path):
    (tmp_path / "nova.sheet").write_text(example, encoding="utf-8")
    assert matrixc.lint(tmp_path) == []


def test_the_api_page_runs_and_names_everything_public(capsys):
    for example in (block for kind, block in blocks("docs/api.md") if kind == "python"):
        exec(example, {})
    assert "Kage" in capsys.readouterr().out
    named = set(re.findall(r"`(\w+)", text_of("docs/api.md")))
    assert set(matrixc.__all__) - named == set()


def test_the_list_of_checks_is_current():
    assert text_of(CHECKS_PAGE) == checks_page(), "run `make derived`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    text = re.sub(r"`!\[.*?`", "", text_of(page))  # These show how to write a picture.
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        if not path.exists() or (anchor and anchor not in anchors(path)):
            broken.append(f"{target}#{anchor}")
    assert broken == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_playgrounds_help_is_in_the_manual():
    topics = json.loads(text_of("editors/playground/help.json"))
    for link in ("playground.md#first-steps", *(at for topic in topics for at in topic["from"])):
        page, _, anchor = link.partition("#")
        assert anchors(f"docs/{page}") >= {anchor} - {""}, link


def test_the_readme_lists_every_page():
    assert [
        page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of("README.md")
    ] == []
