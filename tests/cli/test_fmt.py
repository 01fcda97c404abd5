from pathlib import Path

import pytest

UNTIDY = "set a\n2-12 Café slam you win\n"
TIDY = "SET A (2 dice)\n#     Maneuver   Go To\n2-12  Café slam  YOU WIN\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_it_keeps_the_encoding_and_line_ends(cli, encoding, newline):
    path = Path("nova.sheet")
    path.write_text(UNTIDY, encoding=encoding, newline=newline)
    assert cli("fmt", ".").code == 0
    assert path.read_bytes() == TIDY.replace("\n", newline).encode(encoding)
    assert cli("fmt", ".", "--check").code == 0


def test_check_and_diff_write_nothing(cli):
    path = Path("nova.sheet")
    path.write_text(UNTIDY, encoding="utf-8")
    assert cli("fmt", path, "--check").code == 1
    assert "+2-12  Café slam  YOU WIN" in cli("fmt", path, "--diff").out
    assert path.read_text(encoding="utf-8") == UNTIDY


def test_a_broken_file_is_untouched_and_the_rest_are_done(cli):
    Path("a.sheet").write_text("set a\n2-12 YOU WON\n")
    Path("b.cards").write_text("warrior Ox\nenergy 9\n")
    Path("c.txt").write_text(UNTIDY, encoding="utf-8")
    code, _, err = cli("fmt", ".")
    assert (code, "error[syntax]" in err) == (1, True)
    assert Path("a.sheet").read_text() == "set a\n2-12 YOU WON\n"
    assert Path("b.cards").read_text().startswith("WARRIOR Ox")
    assert Path("c.txt").read_text(encoding="utf-8") == UNTIDY


def test_it_says_which_numbers_it_left_out(cli):
    Path("nova.sheet").write_text("SET A\n2-12 Fire\n100\nrounds YOU WIN\n")
    assert "`100` on line 3" in cli("fmt", ".").err


def test_standard_input(cli):
    assert cli("fmt", "-", stdin=UNTIDY) == (0, TIDY, "")
    assert cli("fmt", "-", "--check", stdin=TIDY).code == 0


def test_other_files_are_pointed_to_import(cli, repo):
    Path("nova.csv").write_text("SET A")
    assert "matrixc import" in cli("fmt", "nova.csv").err
    document = (repo / "tests/forms/same/trinket.docx").read_bytes()
    Path("word.sheet").write_bytes(document)
    assert cli("fmt", "word.sheet").code == 1
    assert Path("word.sheet").read_bytes() == document


def test_a_read_only_file_does_not_stop_the_rest(cli, monkeypatch):
    for name in "ab":
        Path(f"{name}.sheet").write_bytes(b"SET A\n2-12 Slam YOU WIN")
    # Permissions do not stop an administrator, and tests often run as one.
    monkeypatch.setattr("os.access", lambda path, mode: Path(path).name != "a.sheet")
    code, out, err = cli("fmt")
    assert (code, "a.sheet is read-only" in err) == (2, True)
    assert out.endswith("1 file reformatted and 1 file could not be written.\n")


def test_a_misnamed_card_file_is_told_to_be_renamed(cli):
    Path("x.cards.txt").write_text("WEAPON Ladle\ncost 1\n", encoding="utf-8")
    assert "rename it to x.cards" in cli("fmt", "x.cards.txt").err
    assert "rename it to x.cards" in cli("fmt", ".").err
    Path("nova.sheet").write_text("SET A\n2-12 Jab YOU WIN\n", encoding="utf-8")
    assert "passed over x.cards.txt: rename it to x.cards" in cli("fmt", ".").err


def test_leftover_markup_is_kept_and_stops_nothing(cli):
    path = Path("nova.sheet")
    path.write_text("NOVA\nSET A\n2-11 A <b>big</b> miss  [other turn]\n12 Hit  YOU WIN\n", "utf-8")
    assert cli("fmt", "nova.sheet").code == 0
    assert "2-11  A <b>big</b> miss" in path.read_text("utf-8")


def test_a_warning_that_stops_it_is_shown(cli):
    Path("nova.sheet").write_text(
        "NOVA\nSET A\n2-11 #REF!  [other turn]\n12 Hit  YOU WIN\n", "utf-8"
    )
    code, out, err = cli("fmt", "nova.sheet")
    assert (code, "broken-cell" in out + err) == (1, True)
