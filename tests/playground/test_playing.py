"""Matches and duels in the playground, and tables to play them elsewhere."""

import json
import zipfile
from io import BytesIO

from playwright.sync_api import expect

from tests.playground.hosting import PATIENCE_MS, link_to
from tests.playground.test_answers import unpack
from tests.web.serving import NOVA, PIRATE

ANSWERS = "#question .actions button, button[name=option]"


def test_a_match_shows_portraits_and_asks_at_a_may(arrive):
    author = arrive()
    author.choose("Examples", "Toy Box")
    author.press("penny.sheet")
    preview = author.preview
    author.sees(preview.locator("h1"), "PENNY")
    preview.get_by_role("link", name="Play", exact=True).click()
    expect(preview.locator(".fighter .face img")).to_have_count(2, timeout=PATIENCE_MS)
    preview.locator("#typed").fill("4")
    preview.locator("#typed").press("Enter")
    author.sees(preview.locator("#question"), "Savings")
    preview.locator("#yes").click()
    author.sees(preview.locator("#story"), "Savings")
    author.sees(preview.locator("#odds .first").first, "%")


def test_duels_of_three_and_of_six_are_played(arrive):
    author = arrive(link_to({"pirate.cards": f"{PIRATE}  plays Shadow\n"}))
    preview, question = author.preview, author.preview.locator("#question")
    for more, game in ((1, "Advanced"), (4, "Basic")):
        preview.get_by_text("More fighters, or teams").click()
        preview.locator("select[name=arena]").select_option("Six Gates")
        preview.get_by_role("radio", name=game).check()
        for at in range(more):
            preview.locator("select[name=more]").nth(at).select_option(index=at + 1)
        preview.locator(".challenge button").click()
        for _ in range(4):
            if (step := question.get_attribute("data-key")) != "over":
                preview.locator(ANSWERS).first.press("Enter")
                expect(question).not_to_have_attribute("data-key", step, timeout=PATIENCE_MS)
        expect(preview.locator(".fighter")).to_have_count(2 + more)
        preview.get_by_role("link", name="Fight Dice").click()


def test_both_tabletops_are_those_of_a_build(arrive, cli, tmp_path):
    files, address = {"nova.sheet": NOVA, "pirate.cards": PIRATE}, "https://example.org/table"
    unpack(files, tmp_path / "game")
    assert cli("build", "game", "--to", "tts,vtt", "--image-url", address).code == 0
    built = tmp_path / "generated"
    author = arrive(link_to(files))

    name, content = author.download(lambda: author.choose("Download", "VirtualTabletop.io"))
    ours, theirs = zipfile.ZipFile(BytesIO(content)), zipfile.ZipFile(built / name)
    assert len(ours.namelist()) == len(theirs.namelist())
    for state in (each for each in theirs.namelist() if each.endswith(".json")):
        assert json.loads(ours.read(state)).keys() == json.loads(theirs.read(state)).keys()

    author.choose("Download", "Tabletop Simulator")
    ours = zipfile.ZipFile(BytesIO(author.download(lambda: author.answer(address))[1]))
    paths = [path.relative_to(built).as_posix() for path in built.glob("tabletop-simulator/*")]
    assert sorted(ours.namelist()) == sorted(paths)
    for save in (each for each in paths if each.endswith(".json")):
        assert json.loads(ours.read(save)) == json.loads((built / save).read_bytes())
