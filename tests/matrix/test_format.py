from pathlib import Path
from textwrap import dedent

import pytest

from matrixc.matrix.format import format_sheet
from matrixc.project.edit import formatted
from matrixc.project.file import File
from matrixc.project.find import FoundFile
from matrixc.readers.read import read_text
from tests.matrix.sheets import character, codes, compiled


def laid_out(text):
    found = FoundFile(Path("nova.sheet"), named=True)
    return formatted(File.of(found, read_text(text, "nova.sheet")))


def tidy(text):
    once = laid_out(dedent(text).lstrip("\n"))
    assert laid_out(once) == once
    return once


def test_the_layout():
    assert tidy("""
        My fighters
        MATRIX DICE GAME – Version 1.2
        // who
        NOVA   // “her”
        Rooftop courier.
        set bx 2-12: Taps out - you win
        // the start
        set a - Basic (2d6) // heading
        11 or more\t飛び\tback to bx // wide
        // above a row
        10,02 – 9 Jab and // first
        jab [ other turn ] // second
        // the end
    """) == dedent("""\
        MATRIX DICE GAME – Version 1.2

        // My fighters
        // who
        NOVA  // “her”
        > Rooftop courier.

        // the start
        SET A – Basic (2 dice)  // heading
        #       Maneuver     Go To
        // above a row
        // first
        2-9,10  Jab and jab  [other turn]  // second
        11+     飛び         Back to BX  // wide

        SET BX (2 dice)
        #     Maneuver  Go To
        2-12  Taps out  YOU WIN

        // the end
    """)


@pytest.mark.parametrize(
    "text", ["Go to A", "Shout YOU WIN", "- 3 feet", "or more", "a \\| b", ": )", "", "Got to A,"]
)
@pytest.mark.parametrize("table", ["2-6\t{}\t[other turn]", "# If Enemy\n2-6\t{}\t[other turn]"])
def test_text_that_spaces_would_change_keeps_its_meaning(text, table):
    sheet = f"SET A\n{table.format(text)} // allow: rule-in-text\n7-12\tSlam\tYOU WIN"
    assert character(tidy(sheet)) == character(sheet)


def test_allow_still_holds_when_rows_become_a_table():
    assert (
        codes(tidy("SET A 2-12: YOU WIN\nSET B 2-12: Spin Go again // allow: unreachable-set"))
        == []
    )


def test_faults_other_than_syntax_are_laid_out_and_kept():
    sheet = "SET A\n9-2 Jab Go to Q\nSET A\n2-12 YOU WIN"
    assert sorted(codes(tidy(sheet))) == sorted(codes(sheet)) != []


def test_a_syntax_error_stops_it():
    assert laid_out("SET A\n2-12 Slam YOU WON") is None


def test_two_slashes_in_the_text_are_escaped():
    sheet = compiled("A/\\/B\n> c /\\/ d\nSET A – E/\\/F\n2-12 G /\\/\\/ http://h//i YOU WIN")
    for each in (sheet, compiled(format_sheet(sheet.tree))):
        fighter = each.entries[0].character
        assert (fighter.name, fighter.description) == ("A//B", "c // d")
        assert fighter.sets[0].title == "E//F"
        assert fighter.sets[0].rows[0].enemy.text == "G /// http://h//i"
