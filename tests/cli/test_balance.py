import codecs
import errno
import json
import os
import shutil
from itertools import count
from pathlib import Path

import openpyxl
import pytest

from matrixc import balance, load, loads, report
from matrixc.matrix.balance.roster import Roster

NOVA = "// café\nNOVA\nSET A\n2-5\tHit\tYOU WIN // too often\n6-12\tMiss\t[other turn]"
FAIR = NOVA.replace("2-5", "2-4").replace("6-12", "5-12")
BALANCE = ("balance", "nova.sheet", "--against", "rival.sheet")


@pytest.fixture
def nova(tmp_path):
    (tmp_path / "rival.sheet").write_text("RIVAL\nSET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]")
    path = tmp_path / "nova.sheet"
    path.write_bytes(NOVA.encode())
    return path


def test_suggestions_are_shown_and_nothing_is_written(cli, nova):
    text = cli(*BALANCE).out
    assert "It takes 1 edit." in text
    assert 'In set A, give the 5 from "Hit" (2-5) to "Miss" (6-12).' in text
    assert "  + 2-4\tHit\tYOU WIN // too often" in text
    best = json.loads(cli(*BALANCE, "--format", "json").out)["suggestions"][0]
    assert (best["after"], len(best["edits"]), best["sheet"]) == (
        pytest.approx(0.5),
        1,
        FAIR + "\n",
    )
    assert balance(nova, [load("rival.sheet")]).suggestions[0].sheet == best["sheet"]
    assert nova.read_bytes() == NOVA.encode()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: (text + "\n\n").replace("\n", "\r\n").encode("cp1252"),
        lambda text: codecs.BOM_UTF16_LE + (text + "\n").replace("\n", "\r\n").encode("utf-16-le"),
        lambda text: codecs.BOM_UTF8 + text.replace("NOVA\n", "NOVA\r\n").encode(),
        lambda text: text.replace("often\n", "often\r\n").encode(),
    ],
    ids=["no-last-line-end", "cp1252-crlf", "utf-16", "mixed-line-ends", "odd-end-on-the-row"],
)
def test_write_changes_only_the_rolls(cli, nova, saved):
    nova.write_bytes(saved(NOVA))
    assert cli(*BALANCE, "--write").code == 0
    assert nova.read_bytes() == saved(FAIR)
    assert "already on target" in cli(*BALANCE, "--write").out


@pytest.mark.parametrize("name", ["calc_comma.csv", "pandoc_gfm_pipe.md", "pypdf.txt"])
def test_write_in_real_files(cli, repo, tmp_path, name):
    shutil.copyfile(repo / "tests/forms/same" / name, tmp_path / name)
    assert cli("balance", name, "--target", "40%", "--within", 2, "--write").code == 0
    assert report(load(name)).strength == pytest.approx(0.4, abs=0.02)
    assert cli("lint", "--strict", name).code == 0


def test_a_document_gets_suggestions_but_is_not_written(cli, repo):
    path = repo / "tests/forms/same/trinket.docx"
    found = json.loads(cli("balance", path, "--target", 40, "--format", "json").out)
    assert cli("lint", "--strict", "-", stdin=found["suggestions"][0]["sheet"]).code == 0
    result = cli("balance", path, "--write")
    assert result.code == 2
    assert "matrixc import" in result.err


@pytest.mark.parametrize(("who", "advice"), [("-", "save the sheet"), ("agent", "matrixc new")])
def test_write_needs_a_file_of_ones_own(cli, who, advice):
    result = cli("balance", who, "--write", stdin=NOVA)
    assert (result.code, result.out) == (2, "")
    assert advice in result.err


def test_a_miss_names_only_the_options_that_bear_on_it(cli, nova):
    def named(*options):
        text = cli(*BALANCE, *options).out
        return [flag for flag in ("--bold", "--within", "--pairs") if flag in text]

    assert "No way was found to reach the target" in cli(*BALANCE, "--target", 0).out
    assert named("--target", 0) == ["--bold", "--within"]
    assert named("--target", 0, "--bold") == ["--within"]
    nova.write_text(NOVA.replace("NOVA", "NOVA // keep"), encoding="utf-8")
    assert named() == ["--within"]
    assert named("--within", 20, "--pairs", 5) == ["--pairs"]


def test_each_suggestion_has_its_own_worst_pairing(cli):
    found = json.loads(cli("balance", "andromeda", "--format", "json").out)["suggestions"]
    _, *shown = cli("balance", "andromeda").out.split("\nSuggestion ")
    assert len(found) > 1
    for each, text in zip(found, shown, strict=True):
        assert f"Worst pairing: {each['worst']['description']}." in text


@pytest.mark.parametrize("wrong", ["nan", "101", "-1", "half"])
def test_a_target_must_be_a_percentage(cli, wrong):
    assert cli("balance", "agent", "--target", wrong).code == 2


def test_the_other_kind_of_match_is_shown(cli):
    found = json.loads(cli("balance", "andromeda", "--format", "json").out)
    assert found["other_before"] == pytest.approx(report(load("andromeda"), mode="friend").strength)
    for each in found["suggestions"]:
        wanted = report(loads(each["sheet"]), mode="friend").strength
        assert each["other_after"] == pytest.approx(wanted)
    assert "(as friends, from 47.3% to " in cli("balance", "andromeda").out
    assert balance("agent", target=0.68).other_before is None


def test_one_character_aims_at_its_own_target_and_leaves_out_a_boss(cli, nova, tmp_path):
    (tmp_path / "boss.sheet").write_text("BOSS\nSET A\n2-11 Hit YOU WIN\n12 Miss [other turn]")
    (tmp_path / "matrixc.toml").write_text("[targets]\nNova = 70\nBoss = 90\n")
    result = cli(*BALANCE, "--against", "boss.sheet", "--bold")
    assert "against 1 opponent" in result.out
    assert "The target is 70%" in result.out
    assert "left out BOSS" in result.err
    assert "The target is 50%" in cli(*BALANCE, "--target", 50).out
    assert balance(nova, ["rival.sheet"]).target == 0.7


# A roster


def sheet(name, highest):
    text = (
        f"{name}\n> Café.\nSET A\n2-{highest}\tHit\tYOU WIN\n{highest + 1}-12\tMiss\t[other turn]"
    )
    return text + "\n"


SAVED = {
    "a.sheet": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "b.sheet": lambda text: text.encode("utf-16"),
    "kept.sheet": lambda text: text.encode(),
}


def contents(highest):
    texts = sheet("ONE", highest) + sheet("TWO", highest), sheet("THREE", highest)
    texts += (sheet("FOUR // keep", 4),)
    return {name: save(text) for (name, save), text in zip(SAVED.items(), texts, strict=True)}


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game").mkdir()
    for name, content in contents(5).items():
        (tmp_path / "game" / name).write_bytes(content)
    return tmp_path / "game"


def test_a_folder_is_balanced_and_written_in_each_file_s_own_form(cli, game):
    assert "It takes 3 edits to bring everyone within 1 point" in cli("balance", "game").out
    found = json.loads(cli("balance", "game", "--format", "json").out)
    assert held(game) == contents(5)
    assert [len(each["edits"]) for each in found["characters"]] == [1, 1, 1, 0]
    assert found["characters"][0]["after"] == pytest.approx({"friend": 0.5, "enemy": 0.5})
    enemies = json.loads(cli("balance", "game", "--enemy", "--format", "json").out)
    assert list(enemies["characters"][0]["before"]) == ["enemy"]
    assert "Saved" in cli("balance", "game", "--write").out
    assert held(game) == contents(4)
    assert "Nothing needs to change" in cli("balance", "game", "--write").out


def test_kinds_of_match_that_play_alike_are_shown_once(cli, game, nova):
    assert "as friends" not in cli(*BALANCE).out
    assert "Target        Strength  Edits" in cli("balance", "game").out
    columns = "# | If Friend | If Enemy\n2-4 | Hit YOU WIN | Hit YOU WIN\n"
    columns += "5-12 | Miss [other turn] | Hit YOU WIN\n"
    (game / "kept.sheet").write_text(f"FOUR // keep\nSET A\n{columns}")
    assert "As friends" in cli("balance", "game", "--within", 50, "--pairs", 50).out


def test_a_roster_says_whose_matches_its_figures_leave_out(cli, game):
    assert "boss" not in cli("balance", "game").out
    (game / "matrixc.toml").write_text("[targets]\nThree = 64\n")
    assert "against a boss: THREE." in cli("balance", "game").out


def test_a_lopsided_pairing_is_a_miss_unless_it_is_allowed(cli, game):
    (game / "a.sheet").write_text(sheet("ONE // keep", 5))
    (game / "b.sheet").unlink()
    result = cli("balance", "game", "--within", 20, "--write", "--format", "json")
    worst = json.loads(result.out)["worst"]
    assert (result.code, worst["first"], worst["second"]) == (1, "ONE", "FOUR")
    assert worst["wins"] == pytest.approx(report(load("game/a.sheet"), "game/kept.sheet").strength)
    allowed = cli("balance", "game", "--within", 20, "--pairs", 15).out
    assert "Nothing needs to change" in allowed and "ONE against FOUR, 64 to 36" in allowed


def test_nothing_is_written_if_a_later_file_is_read_only(cli, game, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, *_: Path(path).name != "b.sheet")
    result = cli("balance", "game", "--write")
    assert (result.code, held(game)) == (2, contents(5))
    assert "b.sheet is read-only" in result.err


@pytest.mark.parametrize(("owner", "step", "calls"), [(os, "fsync", 4), (Path, "replace", 2)])
def test_nothing_is_written_if_any_step_fails(cli, game, monkeypatch, owner, step, calls):
    real = getattr(owner, step)
    for failing in range(calls):
        made = count()

        def sometimes(*arguments, made=made, failing=failing):
            if next(made) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        monkeypatch.setattr(owner, step, sometimes)
        result = cli("balance", "game", "--write")
        assert (result.code, held(game)) == (2, contents(5))
        assert "free some space" in result.err


def test_nothing_is_written_if_a_later_file_has_changed(cli, game, monkeypatch):
    search = Roster.balance

    def with_a_save(*arguments):
        (game / "b.sheet").write_bytes(b"saved")
        return search(*arguments)

    monkeypatch.setattr(Roster, "balance", with_a_save)
    assert "b.sheet changed" in cli("balance", "game", "--write").err
    assert held(game) == contents(5) | {"b.sheet": b"saved"}


def test_a_document_is_refused_before_the_search(cli, tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    for line in (sheet("ONE", 5) + sheet("TWO", 4)).splitlines():
        book.active.append(line.split("\t"))
    book.save(tmp_path / "both.xlsx")
    assert "It takes 1 edit" in cli("balance", "both.xlsx").out
    monkeypatch.delattr(Roster, "balance")
    assert "matrixc import" in cli("balance", "both.xlsx", "--write").err


@pytest.mark.parametrize("option", [("--target", 60), ("--against", "agent")])
def test_a_roster_refuses_the_options_for_one_character(cli, game, option):
    result = cli("balance", "game", *option)
    assert (result.code, f"{option[0]} is for one character" in result.err) == (2, True)


def test_a_file_of_several_is_a_roster_and_a_folder_does_not_hide_a_name(cli, game, tmp_path):
    assert "2 characters" in cli("balance", game / "a.sheet").out
    (tmp_path / "andromeda").mkdir()
    assert "ANDROMEDA wins" in cli("balance", "andromeda").out
