"""The commands, given characters that borrow sets."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import matrixc
from tests.matrix.borrowers import BROKEN_SMITH, GUNSLINGER, NOVA, SMITH


def write(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def read(path):
    return Path(path).read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def sheets(cli):
    write("sheets/smith.sheet", SMITH)
    write("drafts/nova.sheet", NOVA)
    write("gunslinger.sheet", GUNSLINGER)


def data(cli, *arguments):
    result = cli(*arguments, "--format", "json")
    assert result.code == 0, result.err
    return json.loads(result.out)


def test_the_gunslingers_odds_agree_by_every_method(cli):
    pair = "gunslinger.sheet", "jayman"
    floats = {(m["first"], m["second"]): m for m in data(cli, "odds", *pair)["matchups"]}
    result = cli("odds", *pair, "--exact", "--format", "json")
    assert "left out: each character's match against itself" in result.err
    there, back = json.loads(result.out)["matchups"]
    for exact in there, back:
        near = floats[exact["first"], exact["second"]]
        for key in "first_wins", "turns", "rolls":
            assert near[key] == pytest.approx(float(Fraction(exact[key])), rel=1e-9)
    assert "The exact chance lies inside it" in cli("simulate", *pair, "--seed", 1).out
    assert "THE GUNSLINGER loses a life" in cli("play", *pair, "--seed", 2).out


def test_exact_odds_of_two_large_fighters_are_refused(cli):
    write("twin.sheet", GUNSLINGER.replace("THE GUNSLINGER", "TWIN"))
    result = cli("odds", "gunslinger.sheet", "twin.sheet", "--exact")
    assert (result.code, "would take too long" in result.err) == (2, True)


def test_what_is_built_reads_back_whole(cli):
    assert cli("build", "gunslinger.sheet", "-o", "out").code == 0
    written = matrixc.load("gunslinger.sheet")
    assert [each.name for each in written.sets] == ["A", "D", "DX"]
    assert matrixc.load("out/the_gunslinger.pdf") == written
    assert matrixc.load_tables("out/the_gunslinger.py") == written


def test_a_lender_is_found_from_a_file_standard_input_or_a_string(cli):
    shown = cli("show", "drafts/nova.sheet").out
    assert "Go to DX" in shown
    assert cli("show", "-", stdin=NOVA).out == shown
    assert cli("lint", "-", stdin=NOVA).code == 0
    assert matrixc.loads(NOVA) == matrixc.load("drafts/nova.sheet")


@pytest.mark.parametrize(
    ("command", "path"),
    [
        (("fmt", "drafts/nova.sheet"), "drafts/nova.sheet"),
        (("import", "drafts/nova.sheet"), "sheets/nova.sheet"),
        (("new", "Vega", "--from", "drafts/nova.sheet"), "sheets/vega.sheet"),
    ],
)
def test_a_rewritten_sheet_still_borrows(cli, command, path):
    before = matrixc.load("drafts/nova.sheet")
    assert cli(*command).code == 0
    assert "SET D: same as Smith's C" in read(path)
    assert matrixc.load(path).sets == before.sets


def test_a_broken_lender_is_named_with_its_line(cli):
    write("sheets/smith.sheet", BROKEN_SMITH)
    result = cli("odds", "drafts/nova.sheet", "jayman")
    assert result.code == 1
    assert "error[bad-lender]" in result.err
    assert "smith.sheet first" in result.err


def test_a_build_is_out_of_date_once_a_lender_changes(cli):
    build = "build", "drafts", "-o", "out"
    assert cli(*build).code == cli(*build, "--check").code == 0
    write("sheets/smith.sheet", SMITH.replace("Bang", "Boom"))
    assert cli(*build, "--check").code == 1
    assert cli(*build).code == 0
    assert "Boom" in read("out/nova.html")


@pytest.mark.parametrize(
    "asked", [("nova", "--target", 80), ("smith", "--target", 40), ("sheets/",)]
)
def test_balance_leaves_the_shared_rows_alone(cli, asked):
    write("sheets/nova.sheet", NOVA)

    def shared():
        return [row for each in matrixc.load("nova").sets for row in each.rows if row.borrowed]

    before = shared()
    assert cli("balance", *asked, "--within", 5, "--bold", "--write").code == 0
    assert (read("sheets/nova.sheet"), read("sheets/smith.sheet")) != (NOVA, SMITH)
    assert (len(before), shared()) == (5, before)
