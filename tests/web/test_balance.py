"""Balancing the whole game, by the page's own links and forms."""

import json
import re
from html import unescape

import pytest

from tests.web.serving import save, serving, words

SHEET = (
    "{}\r\n> Café.\r\nSET A (d20)\r\n1-{} Leap Go to B\r\n{}-20 Miss [other turn]\r\n"
    "SET B (d20)\r\n1-10 Hit YOU WIN\r\n11-20 Fall Go to A, [other turn]\r\n"
)


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    for name, leap in {"ANN": 4, "BOB": 8, "CY // keep": 6}.items():
        text = SHEET.format(name, leap, leap + 1)
        (folder / f"{name.split()[0].lower()}.sheet").write_bytes(text.encode("cp1252"))
    with serving(folder) as site:
        yield site


def held(site):
    return {path.name: path.read_bytes() for path in site.preview.path.iterdir()}


def edits_at(site, link):
    """Return the slow part of a page, and each edit in it with the link that refuses it."""
    part = site.http.get(unescape(re.search(r'data-source="(.*?)"', site.http.get(link).text)[1]))
    found = re.findall(r'(In set.*?) <span.*?\n<a .*?href="(.*?)">Refuse', part.text)
    return part, {unescape(edit): unescape(refuse) for edit, refuse in found}


def press(site, page):
    action, name, value = re.search(
        r'(?s)<form .*?action="(.*?)".*?name="(.*?)" value="(.*?)"', page.text
    ).groups()
    return site.http.post(unescape(action), data={name: value}, follow_redirects=True)


def test_the_page_gives_the_commands_edits_and_reasons(game, cli):
    assert 'href="/balance"' in game.http.get("/").text
    part, edits = edits_at(game, "/balance")
    found = json.loads(cli("balance", game.preview.path, "--format", "json").out)
    wanted = [edit for each in found["characters"] for edit in each["edits"]]
    assert list(edits) == [each["description"] for each in wanted] != []
    assert all(each["reason"] in unescape(part.text) for each in wanted)
    assert f"Worst pairing: {found['worst']['description']}" in words(part)


def test_a_refused_edit_is_gone_round_and_the_others_stay(game):
    _, first = edits_at(game, "/balance?within=2")
    (refused, link), *others = first.items()
    part, second = edits_at(game, link)
    assert refused not in second and set(dict(others)) < set(second)
    assert "to bring everyone within 2 points" in words(part)
    assert part.text.count(">New<") == len(set(second) - set(first))
    allow = re.search(r'href="(.*?)">Allow', game.http.get(link).text)[1]
    assert edits_at(game, unescape(allow))[1] == first


def test_edits_are_applied_once_and_undone_to_the_byte(game, cli):
    before, (part, _) = held(game), edits_at(game, "/balance")
    done = press(game, part)
    assert "Saved the edits in ann.sheet and bob.sheet" in words(done)
    assert "Nothing needs to change" in cli("balance", game.preview.path).out
    assert "nothing was written" in words(press(game, part))
    for _ in range(2):
        assert ">Undo<" not in press(game, done).text
        assert held(game) == before


def test_edits_that_a_refusal_brings_are_marked_as_new(game):
    part, first = edits_at(game, "/balance?within=5")
    assert ">New<" not in part.text
    new = set()
    for link in first.values():
        part, second = edits_at(game, link)
        marked = set(re.findall(r">New</span> (.*?) <span", unescape(part.text)))
        assert marked == set(second) - set(first)
        new |= marked
    assert new


def test_undo_says_so_and_brings_the_refusals_back(game):
    _, edits = edits_at(game, "/balance")
    refused, link = next(iter(edits.items()))
    part, applied = edits_at(game, link)
    done = press(game, part)
    assert "Refused" not in words(done)
    undone = press(game, done)
    assert "Undone." in undone.text and refused in unescape(undone.text)
    assert edits_at(game, str(undone.url))[1] == applied


def test_a_save_does_not_bring_new_edits_in_place_of_those_judged(game):
    _, edits = edits_at(game, "/balance")
    link = next(iter(edits.values()))
    _, judged = edits_at(game, link)
    game.after(lambda: save(game.preview.path / "bob.sheet", SHEET.format("BOB // mine", 8, 9)))
    part, again = edits_at(game, link)
    assert again == judged and ">New<" not in part.text


def test_a_more_lopsided_pairing_can_be_allowed(game):
    kept = SHEET.format("BOB // keep", 12, 13) + SHEET.format("DI // keep", 4, 5)
    game.after(lambda: save(game.preview.path / "bob.sheet", kept.replace("\r", "")))
    assert "is worse than 60 to 40" in words(edits_at(game, "/balance")[0])
    link = unescape(re.search(r'href="([^"]*)">Any<', game.http.get("/balance").text)[1])
    part, edits = edits_at(game, link)
    assert "is worse than" not in words(part)
    assert edits and all("pairs=50" in refuse for refuse in edits.values())


def test_neither_apply_nor_undo_loses_what_was_saved_since(game):
    bob, (part, _) = game.preview.path / "bob.sheet", edits_at(game, "/balance")
    game.after(lambda: save(bob, SHEET.format("BOB // mine", 9, 10).replace("\r", "")))
    before = held(game)
    assert "nothing was written" in words(press(game, part))
    assert held(game) == before
    done = press(game, edits_at(game, "/balance")[0])
    bob.write_bytes(bob.read_bytes() + b"// more\n")
    before = held(game)
    assert "nothing was undone" in words(press(game, done))
    assert held(game) == before


def test_only_a_post_from_the_page_itself_writes(game):
    before, (part, _) = held(game), edits_at(game, "/balance")
    form = {"proposal": re.search(r'name="proposal" value="(.*?)"', part.text)[1]}
    assert game.http.get("/balance/apply", params=form).status_code == 405
    for origin in "null", "http://localhost:1":
        sent = game.http.post("/balance/apply", data=form, headers={"Origin": origin})
        assert sent.status_code == 403
    game.http.post("/balance/apply", data={"proposal": "another"})
    assert held(game) == before


def test_errors_stop_it(game):
    game.after(lambda: save(game.preview.path / "bob.sheet", "BOB\nSET A\n2-5 Hit YOU WIN\n"))
    assert "once the errors are mended" in words(edits_at(game, "/balance")[0])
