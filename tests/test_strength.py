"""A character has one strength, whichever command or page gives it, and from whichever folder."""

import json
import os
import re
import shutil
from pathlib import Path
from statistics import mean

import pytest

import matrixc
from matrixc.web.preview import Preview
from tests.web.serving import save, serving, strengths, words

CAST = ["sir-crumb", "dame-onion", "kid-chili", "madame-kettle", "pip", "head-chef"]


def gambler(name, chance):
    return f"{name}\nSET A (d100)\n1-{chance} Hit  YOU WIN\n{chance + 1}-100 Miss  [other turn]\n"


def beats(ours, theirs):
    """One gambler's chance against another after a toss, from the geometric series."""
    p, q = ours / 100, theirs / 100
    return (p + (1 - q) * p) / 2 / (1 - (1 - p) * (1 - q))


@pytest.fixture
def game(tmp_path):
    """Ann meets Bob and Cy. The boss, a draft and an inner game's character must not count."""
    top = tmp_path / "game"
    save(top / "matrixc.toml", 'title = "Dice"\n[targets]\nOgre = 80\n')
    for path, chance in {"ann": 20, "bob": 10, "far/cy": 25, "ogre": 60, "inner/zed": 90}.items():
        save(top / f"sheets/{path}.sheet", gambler(path.rpartition("/")[2].upper(), chance))
    save(top / "sheets/inner/matrixc.toml", 'title = "Another"\n')
    save(top / "drafts/old.sheet", gambler("OLD", 5))
    return top


ANN = mean([beats(20, 10), beats(20, 25)])


@pytest.mark.parametrize("place", ["..", ".", "sheets", "sheets/far", "sheets/inner", "drafts"])
def test_every_shell_gives_one_strength_from_any_folder(cli, game, place):
    os.chdir(game / place)
    sheet = os.path.relpath(game / "sheets/ann.sheet")
    reported = json.loads(cli("odds", sheet, "--format", "json").out)["report"]
    found = [
        reported["strength"],
        json.loads(cli("balance", sheet, "--format", "json").out)["before"],
        matrixc.report(matrixc.load(sheet)).strength,
        matrixc.report(matrixc.load_all(sheet)[0]).strength,
        matrixc.balance(sheet).before,
        strengths(Preview(game / "sheets/ann.sheet").snapshot.odds)["ANN"],
    ]
    assert found == pytest.approx([ANN] * len(found))
    counts = {each["name"]: each["counts"] for each in reported["rivals"]}
    assert counts == {"BOB": True, "CY": True, "OGRE": False}


def test_a_part_of_a_game_is_ranked_and_built_with_the_rest(cli, game):
    some = [game / f"sheets/{name}.sheet" for name in ("ann", "bob", "ogre")]
    assert re.search(rf"ANN +{ANN:.1%}", cli("odds", *some).out)
    assert cli("build", some[0], "--to", "html", "-o", "out").code == 0
    assert f"Wins <b>{ANN:.1%}</b>" in (game.parent / "out/ann.html").read_text("utf-8")
    assert "OGRE" not in (game.parent / "out/play.html").read_text("utf-8")


def test_a_boss_is_shown_apart(cli, game):
    text = cli("odds", game / "sheets/ann.sheet").out
    counted, apart = text.split("Bosses, who count in no other figure")
    assert "against 2 opponents" in counted and "OGRE" not in counted
    assert re.search(rf"OGRE .* {beats(20, 60):.1%}", apart)
    with serving(game / "sheets/ann.sheet") as site:
        page = words(site.http.get("/character?name=ann"))
        assert f"{ANN:.1%} ranks 3 of 4" in page
        assert f"Against a boss Not in the average OGRE {beats(20, 60):.1%}" in page
        assert "bundled" not in words(site.http.get("/"))


def test_a_boss_counts_for_want_of_anybody_else(cli, game):
    ann, ogre = game / "sheets/ann.sheet", game / "sheets/ogre.sheet"
    assert matrixc.report(matrixc.load(ann), [ogre]).strength == pytest.approx(beats(20, 60))
    assert matrixc.balance(ann, [ogre]).before == pytest.approx(beats(20, 60))


def test_a_served_sheet_follows_its_cast_and_its_targets(game):
    preview = Preview(game / "sheets/ann.sheet")
    save(game / "matrixc.toml", 'title = "Dice"\n')
    save(game / "sheets/bob.sheet", gambler("BOB", 30))
    save(game / "sheets/far/cy.sheet", gambler("CY", 25).replace("YOU WIN", "Go to Q"))
    assert preview.refresh()
    strength = strengths(preview.snapshot.odds)["ANN"]
    assert strength == pytest.approx(mean([beats(20, 30), beats(20, 60)]))
    assert preview.snapshot.left_out == [f"CY in {Path('sheets/far/cy.sheet')}"]


def test_kitchen_wars_agrees_with_itself(cli, repo, tmp_path):
    game = shutil.copytree(repo / "examples/kitchen-wars", tmp_path / "kitchen")
    balanced = json.loads(cli("balance", game, "--within", 50, "--format", "json").out)
    wanted = {each["name"]: each["before"]["enemy"] for each in balanced["characters"]}
    assert strengths(Preview(game).snapshot.odds) == pytest.approx(wanted)
    assert cli("build", game, "--to", "html", "-o", "out").code == 0
    ranking, index = cli("odds", game).out, (tmp_path / "out/index.html").read_text("utf-8")
    for stem in CAST:
        found = matrixc.report(matrixc.load(game / f"{stem}.sheet"))
        assert found.strength == pytest.approx(wanted[found.name])
        assert re.search(rf"{found.rank} +{found.name} +{found.strength:.1%}", ranking)
        assert f"{found.name}</a></th><td>{found.strength:.1%}" in index
        page = (tmp_path / f"out/{found.name.lower().replace(' ', '_')}.html").read_text("utf-8")
        assert f"Half of all matches end within {found.lengths.median} turns" in page


def test_a_suggestion_keeps_its_promise(cli, game):
    sheet = game / "sheets/ann.sheet"
    promised = matrixc.balance(sheet).suggestions[0]
    save(sheet, promised.sheet)
    assert strengths(Preview(sheet).snapshot.odds)["ANN"] == pytest.approx(promised.after)


def test_a_part_of_a_game_is_balanced_against_all_of_it(cli, game):
    rows = "SET A\n2-4 Hit  YOU WIN\n5-7 Duck  Go again\n8-12 Miss  [other turn]\n"
    for name in ("di", "ed"):
        save(game / f"sheets/far/{name}.sheet", f"{name.upper()}\n{rows}")
    ann = (game / "sheets/ann.sheet").read_bytes()
    asked = ["--within", 5, "--write", "--nearest", "--format", "json"]
    found = json.loads(cli("balance", game / "sheets/far", *asked).out)
    assert [each["name"] for each in found["characters"]] == ["CY", "DI", "ED"]
    assert found["written"] and (game / "sheets/ann.sheet").read_bytes() == ann
    for each in found["characters"]:
        now = matrixc.load(game / f"sheets/far/{each['name'].lower()}.sheet")
        assert matrixc.report(now).strength == pytest.approx(each["after"]["enemy"])


def test_a_preview_of_several_games_keeps_them_apart(game, tmp_path):
    shutil.rmtree(game / "drafts")
    save(tmp_path / "another/matrixc.toml", 'title = "First"\n')
    for name, chance in {"UNA": 30, "DUO": 40}.items():
        save(tmp_path / f"another/{name}.sheet", gambler(name, chance))
    with serving(tmp_path) as site:
        for name, strength in {"ANN": ANN, "UNA": beats(30, 40)}.items():
            assert f"{strength:.1%} ranks" in words(site.http.get(f"/character?name={name}"))
            assert f"{strength:.1%} →" in words(site.http.get(f"/character/balance?name={name}"))
            assert f"{name} {strength:.1%}" in words(site.http.get("/"))
            assert name in site.http.get("/play").text


def test_a_lender_in_the_cast_is_found_from_outside(cli, game):
    save(game / "sheets/twin.sheet", "TWIN\nSET A: same as Cy\n")
    found = matrixc.report(matrixc.load(game / "sheets/twin.sheet"))
    assert found.strength == pytest.approx(mean([beats(25, 20), beats(25, 10), 0.5]))


def test_an_own_character_replaces_an_included_one_in_a_build_of_a_part(cli, game):
    save(game / "matrixc.toml", 'include = ["Jayman"]\n[targets]\nOgre = 80\n')
    save(game / "sheets/jayman.sheet", gambler("JAYMAN", 50))
    assert cli("build", game / "sheets/ann.sheet", "--to", "html", "-o", game / "out").code == 0
    strength = mean([beats(20, 10), beats(20, 25), beats(20, 50)])
    assert f"{strength:.1%}" in (game / "out/ann.html").read_text(encoding="utf-8")
    assert not (game / "out/jayman.html").exists()


def test_a_draft_meets_the_cast_and_is_nobodys_opponent(cli, game):
    shutil.rmtree(game / "sheets/inner")
    save(game / "drafts/older.sheet", gambler("OLDER", 2))
    wanted = {"ANN": ANN, "OLD": mean([beats(5, 20), beats(5, 10), beats(5, 25)])}
    balanced = json.loads(cli("balance", game, "--within", 50, "--format", "json").out)
    before = {each["name"]: each["before"]["enemy"] for each in balanced["characters"]}
    assert cli("build", game, "--to", "html", "-o", "out").code == 0
    ranking, index = cli("odds", game).out, (game.parent / "out/index.html").read_text("utf-8")
    served = strengths(Preview(game).snapshot.odds)
    for name, strength in wanted.items():
        assert [before[name], served[name]] == pytest.approx([strength] * 2)
        assert re.search(rf"{name} +{strength:.1%}", ranking)
        assert f"{name}</a></th><td>{strength:.1%}" in index
    assert "nobody's opponent: OLD and OLDER" in ranking
    old = matrixc.report(matrixc.load(game / "drafts/old.sheet"))
    assert old.strength == pytest.approx(wanted["OLD"])
    with serving(game) as site:
        assert f"{ANN:.1%} →" in words(site.http.get("/character/balance?name=ann"))


def test_an_empty_sheets_folder_does_not_empty_the_cast(cli, tmp_path):
    save(tmp_path / "matrixc.toml", 'title = "Flat"\n')
    for name, chance in {"ann": 20, "bob": 10}.items():
        save(tmp_path / f"{name}.sheet", gambler(name.upper(), chance))
    (tmp_path / "sheets").mkdir()
    assert matrixc.report(matrixc.load("ann")).strength == pytest.approx(beats(20, 10))


def test_a_copy_is_the_one_that_is_left_out(cli, game):
    save(game / "sheets/sir-crumb.sheet", gambler("SIR CRUMB", 30))
    save(game / "sheets/backup.sheet", gambler("SIR CRUMB", 90))
    result = cli("odds", game / "sheets/ann.sheet")
    assert re.search(rf"SIR CRUMB .* {beats(20, 30):.1%}", result.out)
    assert "backup.sheet" in result.err and "sir-crumb" not in result.err


def test_a_file_of_ones_own_is_found_by_its_stem_from_any_folder_of_the_game(game):
    save(game / "sheets/jay.sheet", gambler("ROBERT", 30))
    os.chdir(game / "sheets/far")
    assert [matrixc.load(who).name for who in ("jay", "ann")] == ["ROBERT", "ANN"]


def test_a_suggested_name_is_given_once(cli, game):
    save(game / "matrixc.toml", "[targets]\nZzzzzz = 80\n")
    assert cli("lint", game).out.count("ANN") == 1


def test_a_lenders_typo_is_traced_to_the_lender(game):
    save(game / "sheets/bob.sheet", gambler("BOB", 10).replace("[other turn]", "Go to CZ"))
    save(game / "sheets/twin.sheet", "TWIN\nSET A: same as Bob\n")
    found = Preview(game / "sheets/twin.sheet").snapshot.diagnostics[0]
    assert f"line 4 of {game / 'sheets/bob.sheet'}" in found.hint


def test_a_roster_from_elsewhere_is_ranked_alike_inside_a_game(cli, tmp_path, monkeypatch):
    sheet = "{}\nSET A\n2-{} Hit  YOU WIN\n{}-12 Miss  [other turn]\n\n"
    roster = tmp_path / "elsewhere" / "roster.sheet"
    roster.parent.mkdir()
    names = enumerate(["ANN", "BOB", "CAT"], start=3)
    roster.write_text("".join(sheet.format(name, n, n + 1) for n, name in names), "utf-8")
    outside = cli("odds", str(roster)).out
    game = tmp_path / "game" / "sheets"
    game.mkdir(parents=True)
    (game / "matrixc.toml").write_text('title = "Mine"\n', "utf-8")
    (game / "own.sheet").write_text(sheet.format("DAN", 6, 7) + sheet.format("EVE", 7, 8), "utf-8")
    monkeypatch.chdir(game.parent)
    assert cli("odds", str(roster)).out == outside
    assert "3 characters" in outside
