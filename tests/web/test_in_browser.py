import os
import re
import shlex

import pytest
from PIL import Image
from playwright.sync_api import expect

import matrixc
from tests.browser import PHONE, chromium, overflows, visit  # noqa: F401
from tests.web.serving import BROKEN, NOVA, PIRATE, STRONGER, save, serving

# ruff: noqa: F811

# The browser must close before the server does, or it complains of the lost connection.
pytestmark = pytest.mark.usefixtures("site")

MARKUP = "&amp;<img src=x onerror=alert(1)></script>"


def test_a_page_follows_saves_and_keeps_its_place(site, folder, visit):
    page = visit(f"{site.address}character?name=nova", viewport={"width": 1200, "height": 400})
    expect(page.locator(".chart svg")).to_contain_text("2-4")
    expect(page.locator(".later[aria-busy]")).to_have_count(0)
    page.evaluate("scrollTo(0, 220)")
    place = page.locator("#set-B").bounding_box()["y"]

    site.after(lambda: save(folder / "nova.sheet", STRONGER))
    expect(page.locator("#set-A")).to_contain_text("2-6")
    expect(page.locator(".strength .change.up").first).to_have_text(re.compile(r"\+\d+\.\d"))
    expect(page.locator(".chart svg")).to_contain_text("2-6")
    assert page.evaluate("scrollY") == 220

    site.after(lambda: save(folder / "nova.sheet", BROKEN))
    expect(page.locator(".diagnostic").first).to_contain_text("Run up the wall   Go to Q")
    expect(page.locator(".state a")).to_be_in_viewport()
    expect(page.locator("#set-A")).to_contain_text("2-6")
    assert page.locator("#set-B").bounding_box()["y"] == pytest.approx(place, abs=2)

    (folder / "nova.sheet").unlink()
    expect(page.locator(".blank .apology")).to_contain_text("no character called nova")
    save(folder / "renamed.sheet", NOVA)
    expect(page.locator(".chart svg")).to_contain_text("2-4")
    assert (
        page.locator(".strength b").first.evaluate("e => getComputedStyle(e).fontWeight") == "800"
    )
    with page.expect_download() as download:
        page.click("text=PDF, A4")
    assert download.value.suggested_filename == "nova.pdf"

    site.after(lambda: save(folder / "renamed.sheet", STRONGER.replace("NOVA", "VEGA")))
    expect(page).to_have_url(f"{site.address}character?name=VEGA")
    expect(page.locator(".chart svg")).to_contain_text("2-6")


def test_markup_stays_text_and_every_page_fits_a_phone_in_the_dark(site, folder, visit):
    name = f"{MARKUP}/../?#{'W' * 60}"
    sheet = NOVA.replace("NOVA", name).replace("Rooftop", MARKUP).replace("Run up", MARKUP)
    page = visit(site.address, color_scheme="dark", **PHONE)
    save(folder / "nova.sheet", sheet)
    page.get_by_role("link", name=name).first.tap()
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator(".later[aria-busy]")).to_have_count(0)
    save(folder / "nova.sheet", sheet.replace("Go to B", "Go to Q"))
    expect(page.locator(".diagnostic").first).to_contain_text(MARKUP)
    assert not overflows(page)
    for address in ("", "play", "fight-dice"):
        page.goto(site.address + address)
        expect(page.locator("main")).to_be_visible()
        assert not overflows(page) and not page.locator("img").count()
    page.select_option("[name=rival]", "Ragna")
    save(folder / "pirate.cards", PIRATE.replace("Anne", MARKUP).replace("Plank", MARKUP))
    page.select_option("[name=me]", MARKUP)
    page.select_option("[name=arena]", MARKUP)
    page.select_option("[name=opponent]", "berserker")
    page.get_by_role("button", name="Fight").tap()
    expect(page.locator(".fighter h2")).to_have_text(["Ragna", MARKUP])
    assert not overflows(page) and not page.locator("img").count()


def test_a_characters_play_button_puts_it_first(site, folder, visit):
    site.after(lambda: save(folder / "aaa.sheet", NOVA.replace("NOVA", "AAA")))
    for pair in (["NOVA", "AAA"], ["AAA", "NOVA"]):
        page = visit(f"{site.address}character?name={pair[0]}")
        page.get_by_role("link", name="Play", exact=True).click()
        expect(page.locator(".fighter > header h2")).to_have_text(pair)


def test_play_a_match_follows_saves_and_keeps_the_pair(site, folder, visit):
    page = visit(f"{site.address}play")
    page.select_option("[name=first]", label="JAYMAN")
    page.select_option("[name=second]", label="NOVA")
    page.check("[value=friend]")
    page.click("#roll")
    save(folder / "nova.sheet", BROKEN)
    expect(page.locator("#preview")).to_contain_text("NOVA has errors, so this is the last version")
    expect(page.locator("#story li")).to_have_count(1)
    save(folder / "aaa.sheet", NOVA.replace("NOVA", "AAA"))
    save(folder / "nova.sheet", NOVA.replace("the wall", "the tower"))
    expect(page.locator("#outdated")).to_be_visible()
    site.after(lambda: save(folder / "nova.sheet", NOVA.replace("the wall", "the spire")))
    site.after(lambda: save(folder / "nova.sheet", STRONGER.replace("NOVA", "VEGA")))
    version = site.preview.snapshot.version
    expect(page.locator("#preview")).to_have_attribute("data-version", version)
    expect(page.locator("#story li")).to_have_count(1)
    page.click("#restart")
    expect(page.locator(".fighter > header h2")).to_have_text(["JAYMAN", "VEGA"])
    expect(page.locator("[value=friend]")).to_be_checked()
    expect(page.locator("#outdated")).to_be_hidden()
    save(folder / "nova.sheet", NOVA.replace("NOVA", "VEGA").replace("the wall", "the tower"))
    expect(page.locator("#second .pane")).to_contain_text("Run up the tower")


def test_the_count_of_errors_leads_to_one_in_another_file(site, folder, visit):
    doubtful = NOVA.replace("Run up the wall", "Run, and roll again with +2")
    site.after(lambda: save(folder / "nova.sheet", doubtful))
    page = visit(f"{site.address}character?name=nova")
    page.get_by_role("link", name="1 warning").click()
    expect(page.locator("h1")).to_have_text("NOVA")
    save(folder / "vega.sheet", NOVA.replace("NOVA", "VEGA").replace("5-12", "6-12"))
    page.get_by_role("link", name="1 error").click()
    expect(page.locator(".diagnostic").first).to_contain_text("vega.sheet")
    expect(page.locator(".diagnostic").first).to_be_in_viewport()


def test_no_sheet_is_copied_that_is_older_than_the_file(site, folder, visit):
    allowed = ["clipboard-read", "clipboard-write"]
    page = visit(f"{site.address}character?name=nova", permissions=allowed)
    button = page.get_by_role("button", name="Copy the new sheet").first
    expect(page.locator(".later[aria-busy]")).to_have_count(0)
    page.evaluate("navigator.clipboard.writeText('untouched')")
    held = []
    page.route("**/balance?*", lambda route: held.append(route))
    with page.expect_request("**/balance?*"):
        save(folder / "nova.sheet", BROKEN.replace("Rooftop", "Tireless"))
    button.click()
    expect(page.get_by_text("Not copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "untouched"
    page.unroute_all()
    page.reload()
    expect(page.locator(".balance").first).to_contain_text("once the errors are mended")
    expect(button).to_have_count(0)
    save(folder / "nova.sheet", NOVA.replace("Rooftop", "Tireless"))
    expect(button).to_be_visible()
    expect(page.locator(".later[aria-busy]")).to_have_count(0)
    button.click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "Tireless" in page.evaluate("navigator.clipboard.readText()")


def test_the_sheet_of_a_served_pdf_is_for_a_new_file(repo, folder, visit):
    with serving(repo / "tests/forms/same/trinket.pdf") as served:
        page = visit(served.address, permissions=["clipboard-read", "clipboard-write"])
        page.locator(".roster a").click()
        page.get_by_role("button", name="Copy the new sheet").first.click()
        expect(page.get_by_text("Copied. Paste it into a new text file")).to_be_visible()
        save(folder / "new.sheet", page.evaluate("navigator.clipboard.readText()"))
        page.close()
    assert matrixc.lint(folder / "new.sheet") == []


def test_a_suggestion_is_copied_as_its_command_would_write_it(site, folder, visit, cli):
    site.after(lambda: save(folder / "nova.sheet", NOVA.replace("Rooftop", "'Rooftop'\t<&>")))
    allowed = ["clipboard-read", "clipboard-write"]
    page = visit(f"{site.address}character?name=nova", permissions=allowed)
    page.get_by_role("button", name="Copy the new sheet").first.click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    command = shlex.split(page.locator(".apply code").first.inner_text(), posix=os.name != "nt")
    assert "Saved" in cli(*(word.strip('"') for word in command[1:])).out
    assert copied.splitlines() == (folder / "nova.sheet").read_text("utf-8").splitlines()


def test_a_copy_and_a_file_that_is_passed_over_are_told_of_in_plain_sight(site, folder, visit):
    page = visit(f"{site.address}character?name=nova")
    save(folder / "nova - Copy.sheet", STRONGER)
    expect(page.locator(".passed")).to_contain_text("nova - Copy.sheet, is left out")
    expect(page.locator("#set-A")).to_contain_text("2-4")
    save(folder / "rex.docx", "")
    page.get_by_role("link", name="1 note").click()
    expect(page.locator(".passed", has_text="rex.docx")).to_be_in_viewport()
    expect(page.locator(".roster li")).to_contain_text("Name used twice")


def test_a_starter_duelist_whom_a_card_breaks_is_named_and_the_rest_stay(site, folder, visit):
    page = visit(f"{site.address}fight-dice")
    save(folder / "mine.cards", f"{PIRATE}\nWEAPON Sai\n  costs 4\n  +1 attack\n")
    expect(page.locator(".diagnostic", has_text="Kage")).to_be_in_viewport()
    expect(page.locator("#own")).to_contain_text("Plank")
    expect(page.locator("#starter")).to_contain_text("Ragna")
    with page.expect_download() as download:
        page.locator("#starter article", has_text="Volcano").get_by_text("PDF, A4").click()
    assert download.value.suggested_filename == "arena-volcano.pdf"


@pytest.mark.parametrize("shape", [(400, 400), (300, 900), (1200, 300)], ids=str)
@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_the_roster_shows_portraits_and_the_cover_whole(site, folder, visit, shape, screen):
    Image.new("RGB", shape).save(folder / "a.png")
    site.after(lambda: save(folder / "matrixc.toml", 'cover = "a.png"'))
    site.after(lambda: save(folder / "nova.sheet", NOVA.replace("\n", "\nPortrait: a.png\n", 1)))
    page = visit(site.address, **screen)
    for picture in (".roster .portrait", ".masthead .cover"):
        box = page.locator(picture).bounding_box()
        assert box["width"] / box["height"] == pytest.approx(shape[0] / shape[1], rel=0.02)
    assert not overflows(page)
