from pathlib import Path

import pytest

import matrixc


@pytest.mark.parametrize(
    "name", ["Nova", "2 Face", "007", "You Win", "A | B", "<b>Нова</b>", "#1 Fan", "Set Fire"]
)
def test_a_starter_is_clean_and_keeps_its_name(cli, name):
    code, out, _ = cli("new", name)
    assert (code, "matrixc lint" in out) == (0, True)
    assert [each.code for each in matrixc.lint("sheets")] == ["unknown-markup"] * ("<b>" in name)
    assert [each.name for each in matrixc.load_all("sheets")] == [name]
    assert cli("fmt", "sheets", "--check").code == 0


def test_from_another_character(cli, roster):
    assert cli("new", "Vega", "--from", "vitani").code == 0
    assert matrixc.load("vega").sets == roster["VITANI_FYREWOLF"].sets


@pytest.mark.parametrize("name", ["", " ", "\x1b[2J", "x" * 500])
def test_an_unfit_name(cli, name):
    assert cli("new", name).code == 2
    assert not Path("sheets").exists()


def test_it_does_not_overwrite(cli):
    Path("nova.sheet").write_text("mine")
    assert cli("new", "Nova", "-o", ".").code == 2
    assert Path("nova.sheet").read_text() == "mine"
    assert cli("new", "Nova", "-o", ".", "--force").code == 0


def test_a_folder_that_cannot_be_made(cli):
    Path("sheets").write_text("a file")
    code, _, err = cli("new", "Nova")
    assert (code, "cannot write" in err) == (2, True)
