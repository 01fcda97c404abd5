import pytest

from matrixc.project.edit import formatted
from matrixc.project.file import File
from matrixc.project.find import FoundFile
from matrixc.project.load import load_project
from matrixc.project.lookup.characters import character_in_text

LENDER = """\
THE SMITH
Ammo: 2
SET A
2-12 Draw Go to C
SET C – GUNS
2-6 Aim Go to CX
7-10 Fire [use 1 Ammo] Go to C
11-12 Drop Go to A
SET CX
# If Friend  If Enemy
2-8 Tap YOU WIN  Bang YOU KILL/WIN
9-12 Slip Back to C  Bang YOU WIN
"""
BORROWER = "NOVA\nAmmo: 3\nSET A\n2-12 Draw Go to D\n"


def project(folder, rest, lender=LENDER, start=BORROWER):
    (folder / "smith.sheet").write_text(lender, encoding="utf-8")
    (folder / "nova.sheet").write_text(start + rest, encoding="utf-8")
    return load_project([folder / "nova.sheet"])


@pytest.mark.parametrize(
    "words",
    [": same as Smith's C", " – GUNS (same as the smith's set C)", " same as set C of The Smith"],
)
def test_a_set_brings_its_finish_and_gives_way_to_own_rows(tmp_path, words):
    found = project(tmp_path, f"SET D{words}\n10-11 Holster Go to A\n")
    assert found.diagnostics == []
    _, guns, finish = found.characters[0].sets
    assert (guns.title, finish.name, finish.rows[1].friend.target) == ("GUNS", "DX", "D")
    assert [(row.rolls, row.enemy.orders, row.borrowed) for row in guns.rows] == [
        ((2, 3, 4, 5, 6), "Go to DX", True),
        ((7, 8, 9), "[use 1 Ammo] Go to D", True),
        ((10, 11), "Go to A", False),
        ((12,), "Go to A", True),
    ]
    tidy = formatted(File.read(FoundFile(tmp_path / "nova.sheet", named=True)))
    assert "same as" in tidy
    assert project(tmp_path, tidy, start="").characters == found.characters


def test_a_chain_and_a_replaced_finish(tmp_path):
    (tmp_path / "vega.sheet").write_text("VEGA\nSET E: same as Smith's C\n")
    rest = "SET D: same as Vega's E\nSET DX: same as Vega's EX\n12 Trip YOU LOSE\n"
    finish = project(tmp_path, rest).characters[0].set_named["DX"]
    assert [row.friend.orders for row in finish.rows] == ["YOU WIN", "Back to D", "YOU LOSE"]


@pytest.mark.parametrize(
    ("rest", "lender", "code"),
    [
        ("SET D: same as Nobody\n", LENDER, "bad-lender"),
        ("SET D: same as Smith\n", LENDER, "unknown-set"),
        (
            "SET D: same as Smith's C\n",
            LENDER.replace("Drop Go to A", "Drop Go to B"),
            "unknown-set",
        ),
        ("SET D: same as Smith's C\n", LENDER.replace("7-10", "8-10"), "bad-lender"),
        ("SET D: same as Smith\n", LENDER + "SET D: same as Nova\n", "circular-set"),
        ("SET D: same as Smith's C\n", LENDER.replace("Ammo", "Darts"), "unknown-counter"),
    ],
)
def test_faults_are_shown_at_the_same_as(tmp_path, rest, lender, code):
    start = BORROWER.replace("Ammo: 3", "") if code == "unknown-counter" else BORROWER
    found = project(tmp_path, rest, lender, start).diagnostics
    assert [(each.code, each.line) for each in found] == [(code, 5)]


def test_above_a_whole_table_the_words_are_a_title(tmp_path):
    found = project(
        tmp_path,
        "SET D – SAME AS EVER\n2-12 Fire YOU WIN\n",
        start="SET A\n2-12 Draw Go to D\n",
    )
    assert found.characters[0].sets[1].title == "SAME AS EVER"


def test_text_borrows_from_a_bundled_character():
    others = "".join(f"SET {name} 2-12: Hit YOU WIN // allow: unreachable-set\n" for name in "BC")
    found = character_in_text(f"NOVA\nSET A 2-12: Draw Go to D\n{others}SET D: same as Jayman\n")
    assert "DX" in found.set_named
