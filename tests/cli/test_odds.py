import csv
import json
from contextlib import nullcontext
from fractions import Fraction

import pytest

SHEET = "{}\n> Test.\nSET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]\n"


def pairs(result):
    assert result.code == 0
    return [(each["first"], each["second"]) for each in json.loads(result.out)["matchups"]]


def test_two_characters_give_every_ordered_pair(cli):
    result = cli("odds", "agent", "jay", "--format", "json")
    assert pairs(result) == [(a, b) for a in ("AGENT", "JAYMAN") for b in ("AGENT", "JAYMAN")]
    assert json.loads(result.out)["matchups"][1]["first_wins"] == pytest.approx(0.680177, abs=1e-6)
    rows = [line.split() for line in cli("odds", "agent", "jay").out.splitlines()]
    assert ["AGENT", "68.0%", "32.0%", "11.6", "19.3"] in rows
    assert ["JAYMAN", "63.6%", "36.4%"] in [row[:3] for row in rows]


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_exact(cli, form):
    assert "546991465/1031303608" in cli("odds", "agent", "agent", "--exact", "--format", form).out


def test_one_character_gets_a_report(cli):
    text = cli("odds", "agent").out
    for words in ("wins 68.3%", "1 of 6", "at once 5.3%", "by turn 10", "set BX", "GUNS", "Swing"):
        assert words in text
    result = cli("odds", "agent", "--format", "json")
    assert len(pairs(result)) == 11
    assert json.loads(result.out)["report"]["strength"] == pytest.approx(0.683477, abs=1e-6)


def test_against(cli, tmp_path):
    (tmp_path / "nova.sheet").write_text(SHEET.format("NOVA"))
    found = pairs(cli("odds", "agent", "--against", "nova.sheet", "--format", "json"))
    assert found == [("AGENT", "AGENT"), ("AGENT", "NOVA"), ("NOVA", "AGENT")]
    assert "wins 54.55%" in cli("odds", "nova.sheet", "--against", "nova.sheet").out


def test_another_draft_is_an_opponent_only_when_nobody_else_is_named(cli, tmp_path):
    (tmp_path / "new.sheet").write_text(SHEET.format("NOVA"))
    (tmp_path / "old.sheet").write_text(
        SHEET.format("NOVA").replace("4 Hit", "6 Hit").replace("5-", "7-")
    )
    drafts = ("new.sheet", "--against", "old.sheet", "--format", "json")
    assert ("NOVA", "NOVA (2)") in pairs(cli("odds", *drafts))
    assert json.loads(cli("balance", *drafts).out)["suggestions"][0]["after"] == pytest.approx(0.5)
    assert {second for _, second in pairs(cli("odds", *drafts, "--against", "agent"))} == {
        "NOVA",
        "AGENT",
    }


def test_rows_that_change_nothing_do_not_matter(cli):
    sheet = "SET A\n2-4 Hit YOU WIN\n5 Jab Go again\n6-12 Miss [other turn]"
    text = cli("odds", "-", stdin=sheet).out
    assert ("Hit" in text, "Jab" in text) == (True, False)
    assert "No row moves" in cli("odds", "-", stdin="SET A\n2-12 Hit YOU WIN").out


def test_reading_solving_and_writing_show_progress(cli, tmp_path, monkeypatch):
    told = set()
    monkeypatch.setattr(
        "matrixc.cli.console.progress",
        lambda doing, *_: nullcontext(lambda _done, total: told.add((doing, total))),
    )
    for name in ("ONE", "TWO"):
        sheet = f"{name}\nSET A (8d100)\n8 Hit YOU WIN\n9+ Miss [other turn]\n"
        (tmp_path / f"{name}.sheet").write_text(sheet)
    assert cli("odds", ".", "--format", "csv").code == 0
    assert told == {("Reading sheets", 2), ("Solving", 1), ("Writing pairs", 4)}


def test_long_exact_work_is_announced(cli, monkeypatch):
    assert cli("odds", "agent", "--exact").err == ""
    monkeypatch.setattr("matrixc.cli.odds._NOTICEABLE_SECONDS", 0)
    assert "may take about" in cli("odds", "agent", "--exact").err


def test_csv_holds_no_fraction_that_passes_for_a_date(cli):
    out = cli("odds", "-", "agent", "--exact", "--format", "csv", stdin=SHEET.format("NOVA")).out
    assert "\nNOVA,NOVA, 6/11, 6/1, 6/1, 0/1\n" in out
    assert "\nAGENT,AGENT,546991465/1031303608," in out


def test_a_roster_leaves_out_who_lacks_the_mode_but_a_name_is_an_error(cli, repo):
    for given in ([repo / "sheets"], sorted((repo / "sheets").glob("*.sheet"))):
        result = cli("odds", *given, "--friend", "--format", "json")
        assert len(pairs(result)) == 25
        assert "left out AGENT" in result.err
    result = cli("odds", "agent", "jayman", "vitani", "--friend")
    assert (result.code, result.out) == (2, "")
    assert "If Friend" in result.err


def test_the_grid_gives_way_to_a_ranking(cli, repo, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert cli("odds", repo / "sheets").out.splitlines()[3].split()[:5] == [
        "1",
        "AGENT",
        "68.3%",
        "·",
        "65.8%",
    ]
    monkeypatch.setenv("COLUMNS", "70")
    narrow = cli("odds", repo / "sheets").out
    assert "68.3%" in narrow
    assert "65.8%" not in narrow


def test_two_drafts_of_one_character_are_told_apart(cli, tmp_path):
    for name in ("old.sheet", "new.sheet"):
        (tmp_path / name).write_text(SHEET.format("NOVA"))
    assert ("NOVA", "NOVA (2)") in pairs(cli("odds", "old.sheet", "new.sheet", "--format", "json"))


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=SUM(A1)", "'=SUM(A1)"), ("@ME", "'@ME"), ("X;=CMD()", "X;'=CMD()"), ('A, "B"', 'A, "B"')],
)
def test_csv_holds_no_formula(cli, name, cell):
    out = cli("odds", "-", "-", "--exact", "--format", "csv", stdin=SHEET.format(name)).out
    (row,) = csv.DictReader(out.splitlines())
    assert (row["first"], row["second"]) == (cell, cell)
    assert Fraction(row["first_wins"]) == Fraction(6, 11)


def test_broken_sheets(cli, tmp_path):
    (tmp_path / "sheets").mkdir()
    (tmp_path / "empty").mkdir()
    (tmp_path / "sheets/bad.sheet").write_text("BAD\nSET A\n2-4 Hit YOU WIN\n")
    assert cli("odds", "sheets").code == cli("odds", "empty").code == 1
    assert cli("odds", "no/such").code == cli("odds", "nobody").code == 2
    result = cli("odds", "agent")
    assert result.code == 0
    assert "left out BAD" in result.err


def test_a_report_on_a_very_slow_fighter(cli, tmp_path):
    for name in ("ONE", "TWO"):
        sheet = f"{name}\nSET A (20d100)\n20 Hit YOU WIN\n21+ Miss [other turn]\n"
        (tmp_path / f"{name}.sheet").write_text(sheet)
    assert "1.0e+40 turns" in cli("odds", "ONE.sheet", "--against", "TWO.sheet").out
    result = cli("simulate", "ONE.sheet", "TWO.sheet")
    assert result.code == 2
    assert "too long to play out" in result.err


def test_simulate(cli):
    command = ("simulate", "agent", "jayman", "-n", 20_000, "--seed", 3)
    found = json.loads(cli(*command, "--format", "json").out)
    assert (found["matches"], found["seed"]) == (20_000, 3)
    assert found["first_wins"] == pytest.approx(13_604, abs=270)
    assert found["mean_rolls"] == pytest.approx(19.34, abs=0.5)
    text = cli(*command).out
    assert f"won {found['first_wins']:,}." in text
    assert "68.02%" in text


def test_a_ranking_says_why_it_differs_from_balance(cli, repo):
    assert "a boss: THE HEAD CHEF." in cli("odds", repo / "examples/kitchen-wars").out
    assert "boss" not in cli("odds", repo / "sheets").out


@pytest.mark.parametrize(("stem", "name"), [("jojo", "JO-JO"), ("boss", "THE HEAD CHEF")])
def test_a_character_is_found_by_the_name_of_its_file(cli, tmp_path, stem, name):
    (tmp_path / "sheets").mkdir()
    text = f"{name}\nSET A\n2-4 Hit  YOU WIN\n5-12 Miss  [other turn]\n"
    (tmp_path / f"sheets/{stem}.sheet").write_text(text, encoding="utf-8")
    assert cli("odds", stem).out.startswith(f"{name} against")


def test_draws_best_play_and_rules_for_people_are_reported(cli, tmp_path):
    sheet = tmp_path / "lucky.sheet"
    sheet.write_text(
        "LUCKY\nLuck: 1\nAfter you roll: [may: use 1 Luck, reroll]\nRule: Smile.\nSET A (1 die)\n"
        "1 Fall YOU LOSE\n2 Tie DRAW\n3-5 Miss [other turn]\n6 Hit YOU WIN\n",
        encoding="utf-8",
    )

    def run(command, rest):
        done = cli(command, str(sheet), *rest.split())
        assert done.code == 0
        assert "Smile." in done.out + done.err
        return done.out

    assert "Say yes if the roll is 1" in run("odds", "--against agent")
    assert "Draws" in run("odds", "agent")
    assert "A draw counts as half" in run("odds", "agent jayman")
    assert json.loads(run("odds", "agent --format json"))["matchups"][0]["draws"] > 0
    assert run("odds", "agent --format csv").startswith("first,second,first_wins,turns,rolls,draws")
    assert "both played best" in run("simulate", "agent -n 100")
    assert "LUCKY wins 58.6% against 1 opponent" in run("balance", "--against agent")
