"""Nothing that is typed is lost, and nothing from outside is trusted."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.playground.hosting import DIST, NO_PYTHON, PATH, link_to, zipped
from tests.web.serving import BROKEN, NOVA

NO_NEWS = "BroadcastChannel.prototype.postMessage = () => {};"
UPDATED = """async () => {
  const site = await (await navigator.serviceWorker.ready).update();
  while (!site.waiting) await new Promise((later) => setTimeout(later, 100));
}"""
PUT = """(records) => new Promise((done) => {
  indexedDB.open("matrixc-playground").onsuccess = ({ target }) => {
    const writing = target.result.transaction("files", "readwrite");
    for (const file of records) {
      const content = Array.isArray(file.content) ? new Uint8Array(file.content) : file.content;
      writing.objectStore("files").put({ ...file, content });
    }
    writing.oncomplete = done;
  };
})"""
FULL = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (file) {
  if (window.isFull) throw new DOMException("", "QuotaExceededError");
  return put.call(this, file);
};"""


def test_typing_needs_no_python_and_outlasts_a_reload_at_once(arrive):
    author = arrive(script=NO_PYTHON)
    author.sees_status("Loading")
    for word in ("// one", "two", "three"):
        author.add(word)
        author.page.reload()
        author.sees(author.editor, "NOVA")
    assert author.text().endswith("// onetwothree")


def test_two_tabs_follow_each_other(arrive):
    one = arrive(script=NO_PYTHON)
    other = arrive(beside=one)
    one.write("// one")
    other.sees(other.editor, "// one")
    other.add(" other")
    one.sees(one.editor, "// one other")
    assert list(one.files()) == ["nova.sheet"]


def test_tabs_that_change_a_file_unaware_of_each_other_keep_both_texts(arrive):
    one = arrive(script=NO_PYTHON + NO_NEWS)
    other = arrive(beside=one)
    one.write("one")
    other.write("other")
    other.page.reload()
    other.sees(other.notices, "nova (other tab).sheet")
    assert other.files() == {"nova.sheet": b"other", "nova (other tab).sheet": b"one"}


def test_a_browser_that_refuses_storage_is_told_of_at_once_and_still_gives_the_zip(arrive):
    refuse = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
    author = arrive(script=refuse, service_workers="block")
    expect(author.page.get_by_role("alert").first).to_contain_text("not saving your work")
    author.write(NOVA)
    author.sees(author.preview.locator(".paper"), "Rooftop courier")
    assert author.text() == NOVA


def test_a_write_that_fails_is_told_of_and_made_up_for(arrive):
    author = arrive(script=NO_PYTHON + FULL)
    author.write("kept")
    author.page.evaluate("window.isFull = true")
    author.add(" late")
    expect(author.page.locator("#unsafe")).to_be_visible()
    assert arrive(beside=author).text() == "kept"
    author.page.evaluate("window.isFull = false")
    author.add("r")
    expect(author.page.locator("#unsafe")).to_be_hidden()
    assert arrive(beside=author).text() == "kept later"


def test_deleting_is_undone_at_once_or_after_a_reload(arrive):
    author = arrive(link_to({"a.sheet": "a", "b.sheet": "b"}), script=NO_PYTHON)
    author.press("Files")
    author.press("Delete a.sheet")
    assert list(author.files()) == ["b.sheet"]
    author.notices.get_by_role("button", name="Undo").click()
    author.press("Files")
    author.press("Delete the game")
    assert author.games == ["First steps"]
    author.page.reload()
    author.press("Files")
    author.press("Restore 2 files, of Shared a")
    assert author.files() == {"a.sheet": b"a", "b.sheet": b"b"}


def test_a_dialog_that_was_open_during_another_tabs_edit_deletes_the_latest_text(arrive):
    one = arrive(script=NO_PYTHON)
    other = arrive(beside=one)
    one.press("Files")
    other.write("latest")
    one.sees(one.editor, "latest")
    one.press("Delete nova.sheet")
    one.notices.get_by_role("button", name="Undo").click()
    assert one.files() == {"nova.sheet": b"latest"}


def test_an_open_tab_saves_its_files_again_when_the_sites_data_is_cleared(arrive, host):
    author = arrive(script=NO_PYTHON)
    author.write("kept")
    origin = host.address.removesuffix(PATH)
    browser = author.page.context.new_cdp_session(author.page)
    browser.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    expect(author.page.locator("#unsafe")).to_be_visible()
    expect(author.page.locator("#unsafe")).to_be_hidden()
    assert arrive(beside=author).text() == "kept"


def test_the_page_recovers_on_the_next_edit_from_downloads_that_failed(arrive, host):
    host.refused = "numpy|lark"
    author = arrive()
    author.sees_status("has stopped")
    host.refused = "numpy"
    author.write(BROKEN)
    author.sees(author.notices, "could not be downloaded")
    host.refused = None
    author.write(NOVA)
    author.sees(author.preview.locator(".paper"), "Rooftop courier")


def test_workers_that_end_start_again(arrive):
    author = arrive()
    author.preview.locator(".strength").first.wait_for()
    for worker in author.page.workers:
        worker.evaluate("setTimeout(close)")
    author.write(BROKEN)
    author.sees_status("1 error")
    author.write(NOVA)
    author.sees(author.preview.locator(".paper"), "Rooftop courier")


def test_it_works_offline_and_a_new_version_keeps_the_work(arrive, host, tmp_path):
    author = arrive()
    author.write(NOVA)
    author.page.wait_for_function("() => navigator.serviceWorker.controller")
    host.refused = "/"
    author.page.reload()
    author.sees_status("No problems")
    author.preview.locator(".chart svg").wait_for()
    author.choose("Download", "Booklet")
    author.sees(author.notices, "could not be downloaded")

    host.folder, host.refused = shutil.copytree(DIST, tmp_path / "next"), None
    (old,) = host.folder.glob("assets/main-*.js")
    old.rename(old.with_name("main-next.js"))
    for file in (host.folder / "index.html", host.folder / "offline.js"):
        file.write_bytes(file.read_bytes().replace(old.name.encode(), b"main-next.js"))
    author.page.reload()
    assert author.page.locator("script[src$='main-next.js']").count() and author.text() == NOVA
    author.page.evaluate(UPDATED)
    # The new version takes over once no tab is left of the old one.
    author.page.goto("about:blank")
    host.refused = "/"
    author.page.goto(host.address)
    author.sees_status("No problems")
    assert author.page.locator("script[src$='main-next.js']").count() and author.text() == NOVA


def test_the_stored_files_link_and_zip_of_the_first_release_open(arrive):
    released = Path(__file__).with_name("released")
    stored = json.loads((released / "stored.json").read_text(encoding="utf-8"))
    with zipfile.ZipFile(released / "game.zip") as archive:
        game = {name: archive.read(name) for name in archive.namelist()}

    author = arrive(stored["link"], script=NO_PYTHON)
    assert author.files() == {"nova.sheet": game["nova.sheet"]}
    author.page.evaluate(PUT, stored["records"])
    author.page.reload()
    author.page.locator("#games").select_option("Zoë's game")
    assert author.files() == game
    author.press("Files")
    author.press("Restore gone.sheet, of Zoë's game")
    assert author.files() == game | {"gone.sheet": b"GONE\n"}

    visitor = arrive()
    visitor.open("Old.zip", (released / "game.zip").read_bytes())
    visitor.sees(visitor.page.locator("#games"), "Old")
    assert visitor.files() == game


def test_a_link_brings_its_game_once_and_leaves_the_visitors_work(arrive, host):
    vega = "VEGA\n> Zoë's friend 🎲\n\nSET A: same as Nova\nSET B: same as Nova\n"
    files = {"vega.sheet": vega, "nova.sheet": NOVA, "other.sheet": "OTHER"}
    sender = arrive(link_to(files), script=NO_PYTHON)
    sender.press("vega.sheet")
    sender.press("Share")
    link = sender.page.get_by_label("The link").input_value()

    visitor = arrive(script=NO_PYTHON)
    visitor.write("mine")
    for _ in range(2):
        visitor.page.goto(link)
        visitor.page.wait_for_url(host.address)
    assert visitor.files() == {path: text.encode() for path, text in files.items()}
    assert visitor.games == ["First steps", "Shared vega"]
    visitor.page.locator("#games").select_option("First steps")
    assert visitor.text() == "mine"
    assert not [path for path in host.asked if "game=" in path]


@pytest.mark.parametrize(
    ("link", "why"),
    [
        (link_to({"nova.sheet": NOVA})[:-9], "cut short"),
        (link_to({"nova.sheet": "x" * 5_000_000}), "is larger"),
        ("#game=" + "A" * 1_000_001, "is larger"),
        (link_to({"nova.sheet": 7}), "damaged"),
        (link_to({"nova.sheet": NOVA}).replace("#files", "#game"), "damaged"),
        (link_to({f"{count}.sheet": "" for count in range(501)}), "is larger"),
        (link_to({"../x.sheet": ""}), "cannot be a file's name"),
    ],
    ids=range(7),
)
def test_an_unsound_link_is_refused(arrive, link, why):
    author = arrive(link, script=NO_PYTHON)
    author.sees(author.notices, why)
    assert author.games == ["First steps"]


def test_a_table_of_cards_opens_as_a_card_file(arrive):
    author = arrive(link_to({"nova.sheet": NOVA}))
    author.open("pets.csv", b"Name,Type,Effect,Luck\nOwl,Companion,Draw a card.,3\n")
    author.sees(author.notices, "is not played or printed")
    assert author.text("pets.cards") == "COMPANION Owl\n  // Luck: 3\n  draw 1\n"


def test_text_from_outside_stays_text_and_unsound_files_are_refused(arrive):
    markup = "<img src=x onerror=alert(1)></script>"
    sheet = NOVA.replace("NOVA", f"NOVA {markup}").replace("FINISH", f"``` {markup}")
    author = arrive(link_to({"nova.sheet": sheet}))
    author.sees(author.preview.locator("h1"), markup)
    author.page.locator(".token-type").first.hover()
    author.sees(author.page.locator(".cm-lsp-hover-tooltip"), markup)
    assert [frame.locator("img[src=x]").count() for frame in author.page.frames] == [0, 0]

    for name, content, why in [
        ("big.sheet", b"x\n" * 600_000, "limit of 1 MB"),
        ("big.pdf", bytes(21 * 2**20), "limit of 20 MB"),
        ("bomb.zip", zipped({"a.sheet": bytes(101 * 2**20)}), "or 100 MB"),
        ("cut.zip", zipped({"a.sheet": NOVA})[:-30], "damaged"),
        ("empty.zip", zipped({"../a.sheet": NOVA}), "no sheets or cards"),
        ("old.doc", b"{\\rtf1 x}", "Rich Text"),
    ]:
        author.open(name, content)
        author.sees(author.notices.locator(".error", has_text=name), why)
    assert list(author.files()) == ["nova.sheet"] and len(author.games) == 1
