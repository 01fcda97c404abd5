"""Back, hints, and the page on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, overflows
from tests.playground.hosting import NO_PYTHON, REPO, link_to
from tests.web.serving import BROKEN, NOVA

SIZES = [(320, 568), (360, 740), (568, 320), (667, 331), (844, 340), (915, 360), (1280, 800)]
COVERED = """(controls) => controls.filter((control) => {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const middle = (left + right) / 2;
  return [[middle, top + 2], [middle, bottom - 2], [left + 6, top + 8], [right - 6, top + 8]]
    .some(([x, y]) => !control.contains(document.elementFromPoint(x, y)));
}).map((control) => control.textContent)"""


def test_each_new_card_file_is_sound(arrive):
    author = arrive()
    for name in ("ships", "forts", "ships"):
        author.choose("New", "Card file")
        author.answer(name)
        expect(author.page.locator("#ask")).to_be_hidden(timeout=120_000)
    author.sees(author.preview.locator("body"), "Anne 3")
    author.sees(author.preview.locator(".state"), "No errors")


def test_an_examples_hint_is_only_above_its_own_files(arrive):
    author = arrive()
    hint = author.page.locator("#hint")
    author.open("mine.sheet", b"MINE\n")
    author.sees(author.editor, "MINE")
    expect(hint).to_be_hidden()
    author.press("nova.sheet")
    expect(hint).to_be_visible()


def test_back_and_forward_retrace_files_panes_and_pages(arrive):
    author = arrive(link_to({"a.sheet": NOVA, "b.sheet": NOVA.replace("NOVA", "VEGA")}), **PHONE)
    page, heading = author.page, author.preview.locator("h1")
    author.press("b.sheet")
    author.press("Preview")
    author.sees(heading, "VEGA")
    author.preview.get_by_role("link", name="Characters").click()
    author.preview.get_by_role("link", name="Play a match").click()
    author.sees(heading, "Play a match")

    page.go_back()
    author.preview.get_by_role("link", name="NOVA").first.wait_for()
    page.go_back()
    author.sees(heading, "VEGA")
    page.go_back()
    expect(author.editor).to_be_visible()
    page.go_back()
    author.sees(author.editor, "NOVA")
    for _ in range(4):
        page.go_forward()
    expect(heading).to_be_visible()
    author.sees(heading, "Play a match")


def test_back_from_a_link_returns_to_the_visitors_game(arrive, host):
    author = arrive(script=NO_PYTHON)
    author.write("mine")
    author.page.goto(host.address + link_to({"a.sheet": "theirs"}))
    author.sees(author.editor, "theirs")
    author.add(" too")
    author.page.go_back()
    author.sees(author.editor, "mine")
    author.page.go_forward()
    author.sees(author.editor, "theirs too")
    assert author.games == ["First steps", "Shared a"]


@pytest.fixture
def imported(arrive):
    """An author on a phone, with a notice that stays."""
    author = arrive(**PHONE)
    form = REPO / "tests/forms/same/calc_comma.csv"
    author.open(form.name, form.read_bytes())
    author.sees(author.notices, "Read 1 character")
    return author


def sizes(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        yield width, height


def test_at_any_size_actions_are_in_view_and_no_control_is_covered(imported):
    page = imported.page
    for size in sizes(page):
        assert page.locator(".cm-scroller").evaluate("(e) => e.scrollWidth <= e.clientWidth"), size
    imported.press("nova.sheet")
    imported.write(BROKEN)
    imported.sees_status("1 error")
    imported.editor.blur()
    controls = page.locator(":is(header, #tabs, .tools, footer) :is(button, select):visible")
    for size in sizes(page):
        assert controls.count() > 12 and controls.evaluate_all(COVERED) == [], size
        assert not overflows(page), size


def test_no_notice_covers_the_preview(imported):
    imported.press("Preview")
    imported.preview.get_by_role("link", name="Characters").click()
    imported.preview.get_by_role("link", name="Play a match").click()
    for size in sizes(imported.page):
        frame = imported.page.locator("#preview").bounding_box()
        assert frame["y"] + frame["height"] <= imported.notices.bounding_box()["y"] + 1, size
        imported.preview.locator("#roll").click(trial=True)
