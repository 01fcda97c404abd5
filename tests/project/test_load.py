from pathlib import Path

import pytest

from matrixc.project.load import load_project

NOVA = "NOVA\nSET A\n2-12 Slam YOU WIN\n"
OX = "WARRIOR Ox\n  energy 9\n"
ROWS = "NOVA\n2-6 Jab [other turn]\n7-12 Slam YOU WIN\n"
NOTES = """\
Playtest notes
Set A needs more wins
Set B is too strong, said Kim
7 Jab [other turn]
That row came up all evening.
1. Buy dice
2. Print the sheets
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Return the project of a folder that holds the given files."""
    monkeypatch.chdir(tmp_path)

    def load(files):
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        return load_project(["."])

    return load


@pytest.mark.parametrize(
    "copy", ["nova - Copy", "nova (1)", "Copy of nova", "nova copy 2", "Kopie von nova", "a"]
)
def test_a_clash_is_reported_on_the_copy(folder, copy):
    project = folder({"nova.sheet": NOVA, f"{copy}.sheet": NOVA, "zed.sheet": "ZED" + NOVA[4:]})
    assert project.entries[0].document.source.path == "nova.sheet"
    assert [(d.code, d.path) for d in project.diagnostics] == [
        ("duplicate-character", f"{copy}.sheet")
    ]


@pytest.mark.parametrize(("suffix", "text"), [(".sheet", NOVA), (".cards", OX)])
def test_the_original_need_not_be_named_after_what_it_holds(folder, suffix, text):
    project = folder({f"mine{suffix}": text, f"Copy of mine{suffix}": text})
    assert [found.path for found in project.diagnostics] == [f"Copy of mine{suffix}"]


def test_files_that_share_no_name_keep_their_order(folder):
    project = folder({"alexandra.sheet": NOVA, "al.sheet": "AL" + NOVA[4:], "z.sheet": NOVA[5:]})
    assert [entry.name for entry in project.entries] == ["AL", "NOVA", "z"]


@pytest.mark.parametrize(
    ("name", "text", "remedy"),
    [
        ("x.cards.txt", OX, "rename it to x.cards (if you cannot see the .txt"),
        ("x.CARDS.TXT", "", "rename it to x.cards"),
        ("my cards.txt", OX, "rename it to my cards.cards"),
        ("x.card", OX, "rename it to x.cards"),
        ("x.sheet.txt", "NOVA", "rename it to x.sheet"),
        ("x.sheets", NOVA, "rename it to x.sheet"),
        ("x.text", NOVA, "rename it to x.sheet"),
        ("x", NOVA, "rename it to x.sheet"),
        ("x.txt", ROWS, "put `SET A` above"),
        ("x.sheet.txt", ROWS, "put `SET A` above"),
        ("x.txt", r"{\rtf1 NOVA}", "save it as .docx or as plain text"),
        ("notes.txt", NOTES, "it reads as notes"),
        ("README.md", f"SET A\n{ROWS[5:]}\nThat is how to write one.", "name the file"),
        ("x.rtf", "", "save it as .docx"),
        ("x.odt", "", "save it as .docx"),
        ("x.DOC", "", "save it as .docx"),
        ("x.ods", "", "save it as .xlsx"),
        ("x.cards.rtf", "", "plain text, with a name that ends in .cards"),
        ("x.docx", "", "`matrixc import x.docx`"),
    ],
)
def test_a_file_that_is_passed_over_is_named_with_a_remedy(folder, name, text, remedy):
    project = folder({"vega.sheet": NOVA.replace("NOVA", "VEGA"), name: text})
    (note,) = project.notes
    assert note.startswith(f"passed over {name}: ")
    assert remedy in note
    assert ([entry.name for entry in project.entries], project.diagnostics) == (["VEGA"], [])


def test_nothing_is_said_of_files_that_nobody_meant_to_be_read(folder):
    quiet = {
        "README.md": f"# My fighters\n\nWrite a card like this:\n\n{OX}",
        "ReadMe.rtf": "",
        "LICENSE": "1. Do as you like",
        "Makefile": "all:\n\tmatrixc build",
        "todo.txt": "Action items\n1. Buy dice\nDeck building is next\nSet up the table.",
        "odds.csv": "name,wins\nNOVA,0.5\n",
        "nova.png": "",
        "nova.sheet.png": "",
        "nova.sheet.bak": NOVA,
        "nova.sheet~": NOVA,
    }
    project = folder({"nova.sheet": NOVA, **quiet})
    assert (project.notes, project.diagnostics) == ([], [])


def test_a_sheet_that_notepad_saved_is_read_with_its_mistakes(folder):
    project = folder({"nova.sheet.txt": NOVA.replace("2-12", "2-11")})
    assert [found.code for found in project.diagnostics] == ["missing-roll"]


SAI = "WEAPON Sai\n  costs 4\n  +3 attack\n"


@pytest.mark.parametrize(
    ("cards", "lines"),
    [
        (SAI, [1]),
        (f"EQUIPMENT Light Armor\n  costs 0\n  +1 block\n{SAI}", [4]),
        ("WARRIOR White Ninja\n  energy 12\n", [1]),
        (SAI.replace("4", "1"), []),
        (f"{SAI}DUELIST Kage\n  is White Ninja\n", []),
        (SAI.replace("Sai", "Sai // allow: breaks-starter"), []),
    ],
)
def test_a_card_that_spoils_a_starter_duelist_is_warned_of(folder, cards, lines):
    found = folder({"mine.cards": cards}).diagnostics
    assert [(d.code, d.path, d.line) for d in found] == [
        ("breaks-starter", "mine.cards", line) for line in lines
    ]
    assert all("Kage" in each.message for each in found)


def test_an_unknown_name_points_to_a_file_that_was_passed_over(cli):
    Path("sheets").mkdir()
    Path("sheets/x.cards.txt").write_text("DUELIST Bull\n  is Viking\n", encoding="utf-8")
    assert "rename it to x.cards" in cli("fight", "play", "bull", "kage").err
    Path("sheets/x.cards.txt").rename("sheets/nova.odt")
    assert ".odt files are not read" in cli("odds", "nova").err
