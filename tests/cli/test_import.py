from pathlib import Path

import pytest

import matrixc

SOUND = "SET A\n2-12 Slam YOU WIN\n"


def test_a_rulebook_of_pasted_pages(cli, repo, roster):
    pages = [path.read_text(encoding="utf-8") for path in sorted(repo.glob("sheets/*.sheet"))]
    prose = "My game\n\n1. Roll a 4. Go to B.\nMORE TO COME!\n"
    book = "\nMATRIX DICE GAME – Version 1.2\n".join([prose, *pages])
    Path("book.txt").write_text(book, encoding="utf-8")
    code, out, err = cli("import", "book.txt")
    assert code == 0
    assert "Passed over: 6 page banners" in out
    assert 'lines 1 to 4, before the first character ("My game")' in " ".join(err.split())
    assert Path("sheets/agent.sheet").read_text(encoding="utf-8").startswith("// My game")
    assert {each.name: each for each in matrixc.load_all("sheets")} == roster
    assert cli("fmt", "sheets", "--check").code == 0


@pytest.mark.parametrize(
    "name", ["trinket.pdf", "trinket.docx", "trinket_excel_dates_simulated.xlsx"]
)
def test_documents(cli, repo, name):
    assert cli("import", repo / "tests/forms/same" / name, "-o", "out").code == 0
    assert matrixc.lint("out") == []
    assert (
        matrixc.load("out/trinket.sheet").sets
        == matrixc.load(repo / "tests/forms/trinket.txt").sets
    )


def test_mistakes_are_imported_with_every_row(cli):
    Path("nova.txt").write_text(
        "SET A\n2-5 Hesitate\n6 Jab\t[other trun]\n7 Go to Q\nno roll Go again\n"
    )
    code, _, err = cli("import", "nova.txt")
    written = Path("sheets/nova.sheet").read_text(encoding="utf-8")
    assert code == 1
    assert all(row in written for row in ("Hesitate", "[other trun]", "Go to Q", "no roll"))
    assert err.count(str(Path("sheets/nova.sheet"))) == len(matrixc.lint("nova.txt")) == 4


def test_nothing_is_overwritten_without_force(cli):
    Path("two.txt").write_text(f"NOVA\n{SOUND}VEGA\n{SOUND}")
    Path("vega.sheet").write_text("mine")
    assert cli("import", "two.txt", "-o", ".").code == 2
    assert (Path("vega.sheet").read_text(), Path("nova.sheet").exists()) == ("mine", False)
    assert cli("import", "two.txt", "-o", ".", "--force").code == 0
    assert matrixc.load("vega.sheet").name == "VEGA"


def test_file_names_are_safe_and_distinct(cli):
    Path("odd.txt").write_text(f"../X\n{SOUND}X!\n{SOUND}")
    cli("import", "odd.txt")
    assert sorted(path.name for path in Path("sheets").iterdir()) == ["x.sheet", "x_2.sheet"]
