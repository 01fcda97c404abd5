"""Writing in the playground, and playing there."""

import re

from playwright.sync_api import expect

from tests.browser import PHONE, overflows
from tests.playground.hosting import PATIENCE_MS, link_to
from tests.web.serving import NOVA, PIRATE, STRONGER


def test_the_editor_has_all_that_the_language_server_offers(arrive):
    author = arrive(link_to({"nova.sheet": NOVA}))
    page, keys = author.page, author.page.keyboard
    author.sees_status("No problems")
    author.sees(page.locator(".token-macro"), "YOU WIN")

    page.locator(".token-type").first.hover()
    author.sees(page.locator(".cm-lsp-hover-tooltip"), "FINISH")

    page.locator(".token-type").first.click()
    keys.press("F2")
    author.answer("A")
    author.sees(page.locator("#ask-fault"), "already")
    author.answer("Z")
    author.sees(author.editor, "SET Z")
    assert author.text() == NOVA.replace("to B", "to Z").replace("SET B", "SET Z")

    author.write(NOVA.replace("Go to B", "Go to BX"))
    author.sees_status("1 error")
    author.sees(page.locator(".cm-lintRange-error"), "BX")
    page.locator("#problems .error div button").first.click()
    author.sees_status("No problems")
    assert author.text() == NOVA

    author.write(NOVA.removesuffix("Back to A\n"))
    keys.type("you w")
    author.sees(page.locator(".cm-tooltip-autocomplete"), "YOU WIN")
    page.wait_for_timeout(200)  # For a moment after a list opens, keys are not meant for it.
    keys.press("Tab")
    keys.type("\n13")
    keys.press("Tab")
    keys.type("Jab  go ag")
    author.sees(page.locator(".cm-tooltip-autocomplete"), "Go again")
    page.wait_for_timeout(200)
    keys.type("\nx")
    assert author.text() == NOVA.replace("Back to A\n", "YOU WIN\n13  Jab  go ag\nx")

    author.write(NOVA)
    keys.press("Shift+Alt+f")
    author.sees(author.editor, "Maneuver")


def test_an_edit_moves_the_odds_and_a_suggestion_applies_and_undoes(arrive):
    author = arrive(link_to({"nova.sheet": NOVA}))
    strength = author.preview.locator(".strength").first
    author.preview.locator(".chart svg").wait_for()
    author.write(STRONGER)
    author.sees(strength.locator(".change.up"), "+")

    first = author.preview.locator(".balance:not([aria-busy]) details").first
    before, after = re.findall(r"[\d.]+%", first.locator("summary b").text_content())
    author.sees(strength, before)
    first.get_by_role("button", name="Apply").click()
    author.sees(strength, after)
    author.page.keyboard.press("ControlOrMeta+z")
    author.sees(strength, before)
    assert author.text() == STRONGER


def test_the_whole_game_is_balanced_round_a_refusal_and_undone(arrive):
    sheet = "{}\nSET A (d20)\n1-{} Leap Go to B\n{}-20 Miss [other turn]\n"
    sheet += "SET B (d20)\n1-10 Hit YOU WIN\n11-20 Fall Go to A, [other turn]\n"
    files = {"ann.sheet": sheet.format("ANN", 2, 3), "bob.sheet": sheet.format("BOB", 14, 15)}
    author = arrive(link_to(files))
    preview = author.preview
    preview.get_by_role("link", name="Characters").click()
    preview.get_by_role("link", name="Balance the game").click()
    preview.get_by_role("link", name="Refuse").last.click()
    author.sees(preview.locator(".refused"), "Refused for BOB")
    preview.get_by_role("button", name="Apply").click()
    author.sees(preview.locator(".outcome"), "Nothing needs to change")
    author.sees(author.page.locator("#notices"), "2 sheets")
    author.page.locator("#notices").get_by_role("button", name="Undo").click()
    author.sees(preview.locator(".outcome"), "It takes")
    assert {path: author.text(path) for path in files} == files


def test_by_keyboard_a_new_character_is_typed_into_and_left(arrive):
    author = arrive()
    page, keys = author.page, author.page.keyboard
    page.get_by_role("button", name="New", exact=True).press("Enter")
    keys.press("Enter")
    keys.type("Maud\n")
    author.sees(author.editor, "Maud")
    expect(author.editor).to_be_focused()
    keys.type("Iron ")
    keys.press("Escape")
    keys.press("Tab")
    expect(author.editor).not_to_be_focused()
    assert author.text("maud.sheet").startswith("Iron Maud\n")


def test_the_list_of_problems_leaves_the_cursor_in_view(arrive):
    author = arrive()
    author.sees_status("No problems")
    author.add("SET D (d6)\n1-3 Jab")
    author.sees_status("3 errors")
    expect(author.page.locator(".cm-line").last).to_be_in_viewport(ratio=0.5)


def test_a_card_is_renamed_in_every_file(arrive):
    warrior, rest = PIRATE.split("\n\n", 1)
    author = arrive(link_to({"a.cards": warrior, "b.cards": rest}))
    author.page.locator(".token-class").click()
    author.press("Rename card")
    author.answer("Corsair")
    author.sees(author.editor, "Corsair")
    assert "is Corsair" in author.text("b.cards")


def test_a_match_and_a_duel_with_the_expert_are_played_to_their_ends(arrive):
    author = arrive(link_to({"pirate.cards": PIRATE, "nova.sheet": NOVA}))
    preview = author.preview
    preview.get_by_role("link", name="Characters").click()
    preview.get_by_role("link", name="Play a match").click()
    preview.locator("#roll").click()
    expect(preview.locator("#story li").first).to_be_visible()
    preview.locator("#skip").click()
    author.sees(preview.locator("#said"), re.compile("wins", re.IGNORECASE))

    preview.get_by_role("link", name="Characters").click()
    preview.get_by_role("link", name="Fight Dice").click()
    for field, choice in {"me": "Anne", "rival": "Anne", "arena": "Plank"}.items():
        preview.locator(f"select[name={field}]").select_option(choice)
    assert preview.locator("select[name=opponent]").input_value() == "expert"
    preview.locator(".challenge button").click()
    question = preview.locator("#question")
    while (step := question.get_attribute("data-key")) != "over":
        preview.locator("#question .actions button, .board button.hex").first.press("Enter")
        expect(question).not_to_have_attribute("data-key", step, timeout=PATIENCE_MS)
    author.sees(question, "Fight again")


def test_on_a_phone_in_the_dark_one_pane_shows_at_a_time(arrive):
    author = arrive(**PHONE, color_scheme="dark")
    page = author.page
    author.sees(page.locator("#hint"), "Step 1")
    author.press("Preview")
    expect(author.editor).to_be_hidden()
    expect(author.preview.locator("h1")).to_have_text("NOVA", timeout=PATIENCE_MS)
    assert not overflows(page)
    colours = "getComputedStyle(document.body).backgroundColor"
    assert {frame.evaluate(colours) for frame in page.frames} == {"rgb(17, 21, 19)"}
    author.press("Write")
    author.choose("New", "Character")
    author.answer("Iron Maud")
    author.sees(author.editor, "Iron Maud")
    assert not overflows(page)


def test_every_example_is_sound_and_no_heavy_part_is_fetched_for_it(arrive, host):
    author = arrive()
    author.press("Examples")
    names = author.page.locator(".choice b").all_text_contents()
    author.page.keyboard.press("Escape")
    for name in names:
        author.choose("Examples", name)
        path = author.page.locator("#tabs [aria-current]").text_content()
        author.sees(
            author.preview.locator(".masthead").first, path if ".sheet" in path else "Your cards"
        )
        author.sees(author.preview.locator(".state"), "No errors")
    assert sorted(author.games) == sorted(names) and len(names) > 1
    assert not [path for path in host.asked if re.search("typst|pypdf", path)]
