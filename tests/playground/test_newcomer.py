"""A first visit: the guided start, the help, and a game that arrives as a link."""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser import PHONE, overflows
from tests.playground.hosting import NO_PYTHON, link_to
from tests.test_manual import blocks
from tests.web.serving import BROKEN, NOVA


def test_the_guided_start_does_what_it_says(arrive):
    author = arrive()
    page, keys = author.page, author.page.keyboard
    strength = author.preview.locator(".strength b").first

    def step(*quoted):
        author.press("Next")
        assert set(quoted) <= set(page.locator("#hint :is(code, strong)").all_text_contents())

    def change(old, new):
        step(old, new)
        author.write(author.text().replace(old, new, 1))

    author.sees(page.locator("#hint"), "Step 1 of")
    before = strength.text_content()
    step("NOVA", "Rap on the nose")
    step("6-8", "Add row", "[other turn]", "Go to X")
    page.locator(".cm-line", has_text="6-8").click()
    author.press("Add row")
    author.sees(author.editor, "Nothing happens")
    keys.insert_text("Ladle")
    text = author.text()
    assert re.search(r"6-7 +Your kick.*\n8 +Ladle +\[other turn\]", text)
    author.write(re.sub(r"(Ladle +).*", r"\1Go to X", text))
    author.sees(author.preview.locator(".strength .change.up").first, "+")
    assert strength.text_content() != before

    change("11-12", "10-12")
    author.press("Take 10 from “Throw a tea towel”")
    author.sees_status("No problems")
    change("Go again", "Go to D")
    author.press("Add set D")
    author.sees(author.preview.locator(".paper"), "A lucky blow")
    author.sees_status("No problems")

    step("Help")
    page.reload()
    author.press("Done")
    expect(page.locator("#hint")).to_be_hidden()
    mine = author.text()
    author.press("Help")
    author.press("Take the guided start")
    author.sees(page.locator("#hint"), "Step 1 of")
    assert author.everything()["First steps"] == {"nova.sheet": mine.encode()}


def test_every_recipe_of_the_manual_is_added_with_one_click_and_they_are_sound(arrive):
    author = arrive()
    page = author.page
    adds = page.get_by_role("button", name="Add to my game")
    for game in ("Characters", "Cards"):
        author.press("Help")
        author.press(game)
        author.press("Recipes")
        for add in adds.all():
            add.click()
            author.press("Help")
        author.press("Help")
    texts = [content.decode() for content in author.files().values()]
    assert {block for _, block in blocks("docs/recipes.md")} < set(texts)
    assert author.files()["viper.sheet"].startswith(b"VIPER\n")
    assert any("WARRIOR Berserker" in text for text in texts)
    author.sees(author.preview.locator(".masthead").first, "Your cards")
    author.sees(author.preview.locator(".state"), "No errors")


def test_on_a_phone_each_topic_fits_and_back_leaves_the_help(arrive):
    author = arrive(script=NO_PYTHON, **PHONE)
    text = author.page.locator("#help-text")
    author.press("Help")
    for game, topic, words in [
        ("Characters", "Rules", "How a match goes"),
        ("Characters", "Words", "When you would lose"),
        ("Cards", "Rules", "Ready."),
        ("Cards", "Words", "on hit"),
    ]:
        author.press(game)
        author.press(topic)
        author.sees(text, words)
        assert text.evaluate("(e) => e.scrollWidth <= e.clientWidth") and not overflows(author.page)
    author.page.go_back()
    expect(author.editor).to_be_visible()
    expect(text).to_be_hidden()


def test_an_error_with_no_earlier_version_is_told_in_words_and_leads_to_its_line(arrive):
    author = arrive(link_to({"a.sheet": NOVA.replace("NOVA", "VEGA"), "b.sheet": BROKEN}))
    author.preview.get_by_role("link", name="Characters").click()
    author.preview.get_by_role("button", name="b.sheet, line").first.click()
    author.sees(author.editor, "NOVA")
    author.page.reload()
    author.sees(author.preview.locator(".diagnostic").first, "NOVA has no set Q.")
    assert "error[" not in author.preview.locator("body").inner_text()


def shared(sender):
    sender.press("Share")
    link = sender.page.get_by_label("The link").input_value()
    sender.page.keyboard.press("Escape")
    return link[link.index("#") :]


def test_a_link_carries_a_whole_game_and_opens_at_the_senders_file(arrive):
    sender = arrive(script=NO_PYTHON)
    sender.choose("Examples", "Kitchen Wars")
    sender.press("pip.sheet")
    visitor = arrive(shared(sender))
    assert visitor.games == ["Shared Kitchen Wars"] and visitor.files() == sender.files()
    visitor.preview.locator(".portrait").wait_for()
    visitor.sees(visitor.preview.locator(".state"), "No errors")
    visitor.preview.get_by_role("link", name="Play", exact=True).click()
    visitor.sees(visitor.preview.locator("#first > header h2"), "PIP")
    expect(visitor.preview.locator("#first .face img")).to_be_visible()


def test_photos_travel_as_smaller_copies_that_get_no_warning(arrive):
    photo = BytesIO()
    Image.effect_noise((600, 400), 40).resize((3000, 2000)).save(photo, "PNG", compress_level=1)
    sheet = NOVA.replace("NOVA\n", "NOVA\nPortrait: art/me.png\n")
    sender = arrive(link_to({"nova.sheet": sheet, "matrixc.toml": 'cover = "art/front.png"\n'}))
    for name in ("me.png", "front.png"):
        sender.open(name, photo.getvalue())
        sender.sees(sender.notices, f"art/{name}")
    visitor = arrive(shared(sender))
    files = visitor.files()
    widths = [Image.open(BytesIO(files[f"art/{name}.png"])).width for name in ("me", "front")]
    assert widths == [400, 1024] and sender.files()["art/me.png"] == photo.getvalue()
    visitor.preview.locator(".portrait").wait_for()
    visitor.sees(visitor.preview.locator(".state"), "No errors")


def test_on_a_phone_a_fix_is_in_sight_however_long_its_explanation(arrive):
    sheet = "NOVA\nSET A\n2-9 Jab [other loses 2 Health] [other turn]\n10+ Slam YOU WIN\n"
    author = arrive(link_to({"nova.sheet": sheet}), **PHONE)
    fix = author.page.get_by_role("button", name="Add “Health: 6 (lose at 0)”")
    fix.wait_for()
    expect(fix).to_be_in_viewport(ratio=1)
    fix.click()
    author.sees_status("No problems")
