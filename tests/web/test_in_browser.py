import re

import pytest
from playwright.sync_api import expect

from matrixc.web.duel import open_duels
from tests.browser import PHONE, chromium, overflows, visit  # noqa: F401
from tests.web.serving import BROKEN, NOVA, PIRATE, RIVALS, STRONGER, save

# ruff: noqa: F811

# The browser must close before the server does, or it complains of the lost connection.
pytestmark = pytest.mark.usefixtures("site")

MARKUP = "&amp;<img src=x onerror=alert(1)></script>"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(open_duels.secrets, "randbits", lambda bits: 7)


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
    expect(page.locator(".apology")).to_contain_text("no character called nova")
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


def answering(page, act):
    key = page.get_attribute("#question", "data-key")
    act()
    page.wait_for_selector(f'#question:not([data-key="{key}"])')


def test_a_basic_duel_against_the_expert_from_the_keyboard(site, visit):
    page = visit(f"{site.address}fight-dice")
    page.get_by_role("button", name="Fight").press("Enter")
    expect(page.locator(".prompt")).to_be_focused()
    for key in ("ArrowUp", "ArrowRight"):
        page.keyboard.press(key)
    answering(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".log")).to_contain_text("Kage starts on g2")
    page.fill("#attack", "99")
    assert [page.input_value(f"#{box}") for box in ("move", "attack", "block")] == ["0", "12", "0"]
    page.click('.share.move [data-count="7"]')
    answering(page, lambda: page.press("#attack", "Enter"))
    expect(page.locator(".log")).to_contain_text("Kage allocates 7 Move, 5 Attack, 0 Block")
    while phase := page.get_attribute("#question", "data-phase"):
        if phase == "move":
            page.keyboard.press("ArrowUp")
        answering(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".ending h2")).to_contain_text("win")
    assert page.locator(".log .die").count()
    page.click("text=Fight again")
    expect(page.locator(".prompt")).to_contain_text("Choose where to start")


def test_an_advanced_turn_by_hexes_and_cards(site, folder, visit):
    site.after(lambda: save(folder / "rivals.cards", RIVALS))
    page = visit(f"{site.address}fight-dice")
    page.check("[value=advanced]")
    page.get_by_role("button", name="Fight").click()
    answering(page, page.get_by_role("button", name="g3").click)
    expect(page.locator(".held")).to_have_count(8)
    answering(page, page.locator(".held button").last.click)
    attacks = page.locator("[data-box=attack]")
    attacks.nth(0).check()
    attacks.nth(1).check()
    expect(attacks.nth(0)).not_to_be_checked()
    laid = attacks.nth(1).get_attribute("aria-label").partition(" (")[0]
    answering(page, page.get_by_role("button", name="Lay 1 card").click)
    expect(page.locator(".fighter.first .attack .face-down")).to_have_text(laid)
    expect(page.locator(".held")).to_have_count(6)
    answering(page, page.get_by_role("button", name="Ready").dblclick)
    expect(page.locator(".log li", has_text="Rose allocates")).to_have_count(1)
