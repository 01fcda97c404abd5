"""Backups, restoring and undoing bring back what was there, and newcomers push nothing out."""

import json
import zipfile
from io import BytesIO

import pytest
from playwright.sync_api import expect

from tests.playground.hosting import NO_PYTHON, link_to, zipped
from tests.web.serving import NOVA, STRONGER

COUNTING = "window.asked = 0; navigator.storage.persist = async () => ++window.asked;"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}"/>'


def unzipped(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_backup_brings_every_game_and_deleted_file_to_a_new_browser(arrive):
    author = arrive(script=NO_PYTHON)
    author.write("mine")
    author.choose("Examples", "Kitchen Wars")
    author.page.goto(author.page.url + link_to({"in/a.sheet": "Zoë 🎲", "in/b.sheet": "b"}))
    author.press("in/b.sheet")
    author.press("Files")
    author.press("Delete in/b.sheet")
    games, (name, backup) = author.everything(), author.backup()
    assert len(games) == 3 and unzipped(backup)["First steps/nova.sheet"] == b"mine"

    as_a_mac_zips = {f"Mine/{path}": content for path, content in unzipped(backup).items()}
    as_a_mac_zips |= {"__MACOSX/Mine/._matrixc-backup.json": b"\0", "Mine/new.sheet": b""}
    moved = arrive(script=NO_PYTHON)
    for content in (backup, backup, zipped(as_a_mac_zips)):
        moved.open(name, content)
        moved.sees(moved.notices, "The backup is here")
        assert moved.everything() == games
    moved.sees(moved.notices, "added to it: Mine/new.sheet.")
    moved.page.reload()
    moved.press("Files")
    moved.press("Restore in/b.sheet, of Shared in a")
    assert moved.text("in/b.sheet") == "b"


def test_a_backup_overwrites_nothing_and_an_unsound_one_is_refused(arrive):
    author = arrive(script=NO_PYTHON)
    author.write("earlier")
    name, backup = author.backup()
    author.write("later")
    for _ in range(2):
        author.open(name, backup)
        author.sees(author.notices, "First steps (2)")

    def listing(**changed):
        file = {"entry": "a", "game": "G", "path": "a.sheet", "isText": True} | changed
        return {"matrixc-backup.json": json.dumps({"files": [file]}), "a": ""}

    for name, files, why in [
        ("one.zip", listing(entry="b"), "lacks a file"),
        ("two.zip", listing(path="../a.sheet"), "cannot be a file's name"),
        ("three.zip", listing(game=".."), "ordinary words"),
        ("four.zip", {"matrixc-backup.json": "{"}, "damaged"),
        ("five.zip", listing() | {"a": bytes(101 * 2**20)}, "100 MB"),
    ]:
        author.open(name, zipped(files))
        author.sees(author.notices.locator(".error", has_text=name), why)
    assert author.everything() == {
        "First steps": {"nova.sheet": b"later"},
        "First steps (2)": {"nova.sheet": b"earlier"},
    }


def test_replaced_settings_and_pictures_are_restored_under_their_own_names(arrive):
    author = arrive()
    for path, old, new in [
        ("matrixc.toml", b'title = "Old"\n', b'title = "New"\n'),
        ("art/me.svg", SVG.format(10).encode(), SVG.format(20).encode()),
    ]:
        for content in (old, new):
            author.open(path.removeprefix("art/"), content)
        author.sees(author.notices, f"{path} that was here")
        replaced = author.files()
        assert replaced[path] == new
        for content in (old, new):
            author.press("Files")
            author.press(f"Restore {path}, of First steps")
            assert author.files() == replaced | {path: content}


def test_undo_and_redo_leave_what_another_tab_has_typed(arrive):
    one = arrive(link_to({"a.sheet": "middle", "b.sheet": ""}))
    other = arrive(beside=one)
    # A new tab opens the file saved last, and these two were saved together.
    other.press("a.sheet")
    one.add(" mine")
    other.sees(other.editor, "middle mine")
    # It then hears of both of the other's edits at once.
    one.press("b.sheet")
    other.add(" end")
    other.page.keyboard.press("ControlOrMeta+Home")
    other.page.keyboard.type("start ")
    one.page.wait_for_timeout(500)
    one.press("a.sheet")
    one.sees(one.editor, "start middle mine end")
    for button, text in [("Undo", "start middle end")] * 2 + [("Redo", "start middle mine end")]:
        one.press(button)
        expect(other.editor).to_have_text(text)
        assert one.text("a.sheet") == text


def test_a_rename_is_undone_in_a_file_that_was_not_open(arrive):
    duelist = "DUELIST Anne\n  is Pirate\n"
    author = arrive(link_to({"a.cards": "WARRIOR Pirate\n  energy 12\n", "b.cards": duelist}))
    author.page.locator(".token-class").click()
    author.press("Rename card")
    author.answer("Corsair")
    author.sees(author.editor, "Corsair")
    author.press("b.cards")
    author.sees(author.editor, "Corsair")
    author.press("Undo")
    assert author.text("b.cards") == duelist


@pytest.mark.parametrize("since", ["typing", "undoing", "writing over"])
def test_undo_on_the_notice_takes_back_a_suggestion_and_nothing_else(arrive, since):
    author = arrive(link_to({"nova.sheet": STRONGER, "z.cards": ""}))
    apply = author.preview.locator("[data-apply]").first
    apply.wait_for()
    author.page.clock.install(time="2030-01-01")
    author.page.clock.pause_at("2030-01-02")  # The notice then waits for a slow machine.
    apply.dispatch_event("click")
    author.sees(author.notices, "Changed")
    assert author.text() != STRONGER
    if since == "typing":
        author.add("// end")
        author.page.keyboard.press("ControlOrMeta+Home")
        author.page.keyboard.type("SUPER")
        expected = f"SUPER{STRONGER}// end"
    elif since == "undoing":
        author.page.locator("[data-action=undo]").click()
        expected = STRONGER
    else:
        author.write(expected := "?\n")
    author.press("z.cards")
    author.notices.get_by_role("button", name="Undo").click()
    assert author.text() == expected
    assert ("your text stays" in author.notices.text_content()) == (since == "writing over")


def test_no_newcomer_with_a_taken_name_pushes_out_the_authors_character(arrive):
    mine, theirs = NOVA.replace("Rooftop courier", "My own"), NOVA.encode()
    author = arrive(link_to({"my hero.sheet": mine}))
    author.choose("New", "Character")
    author.answer("nova")
    author.sees(author.page.locator("#ask-fault"), "already a character called NOVA, in my hero")
    author.page.keyboard.press("Escape")

    tabs = author.page.locator("#tabs")
    author.open("nova.sheet", theirs)
    author.sees(tabs, "my hero (2).sheet")
    author.open("nova.txt", theirs.replace(b"Rooftop", b"Imported"))
    author.sees(tabs, "my hero (3).sheet")
    author.choose("Examples", "First steps")
    author.press("Files")
    author.press("Copy nova.sheet")
    author.press("Shared my hero")
    author.sees(tabs, "my hero (4).sheet")
    author.press("my hero.sheet")
    author.sees(author.preview.locator(".paper"), "My own")
    assert author.text("my hero (2).sheet") == NOVA


@pytest.mark.parametrize("work", ["typing", "opening", "an example"])
def test_any_work_asks_once_for_lasting_storage(arrive, work):
    author = arrive(script=COUNTING + NO_PYTHON * (work != "opening"))
    assert author.page.evaluate("window.asked") == 0
    if work == "typing":
        author.add("// mine")
    elif work == "opening":
        author.open("mine.sheet", b"MINE\n")
        author.sees(author.editor, "MINE")
    else:
        author.choose("Examples", "Kitchen Wars")
    assert author.page.evaluate("window.asked") == 1
