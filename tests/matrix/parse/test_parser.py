from itertools import pairwise

import pytest

from matrixc.core.grammar import Grammar
from matrixc.matrix.parse.parser import parse_sheet
from matrixc.readers.read import read_text
from tests.matrix.sheets import character, codes, compiled, only_fault

TABLE = "SET A\n2-12 Slam YOU WIN\n"


@pytest.mark.parametrize(
    ("opening", "name", "description"),
    [
        ("", "nova", ""),
        ("> Quick.", "nova", "Quick."),
        ("MY GAME\nVega\n> Tall. | Quick.\nAnd quiet.", "Vega", "Tall. | Quick. And quiet."),
        ("MY GAME\n# Vega\nTALL", "Vega", "TALL"),
        ("MY GAME\nBy me.\nVEGA\nCarries a\nP228.", "VEGA", "Carries a P228."),
        ("MATRIX DICE GAME – Version 1.2\n1\nVega\nTall.", "Vega", "Tall."),
        (
            "1. Roll a 4. Go to B.\nSet aside 2 coins.\nVEGA\nSet in her ways.",
            "VEGA",
            "Set in her ways.",
        ),
        ("007\n> See http://a.b // me", "007", "See http://a.b"),
        ("7 OF 9\n> Tall.", "7 OF 9", "Tall."),
        ("7 OF 9", "7 OF 9", ""),
        ("VEGA\n2\n> Tall.", "VEGA", "Tall."),
        ("Rules\n1. Roll a 4. Go to B.\nMatrix Dice Game\nVega\nTall.", "Vega", "Tall."),
        ("2 FACE\n1.70 m tall", "2 FACE", "1.70 m tall"),
        ("НОВА\n> 速い", "НОВА", "速い"),
    ],
)
def test_name_and_description(opening, name, description):
    fighter = character(f"{opening}\n{TABLE}")
    assert (fighter.name, fighter.description) == (name, description)


@pytest.mark.parametrize("table", [TABLE, "SET A 2-12: Slam YOU WIN\n"])
@pytest.mark.parametrize(
    "name", ["VEGA", "Vega\n> Tall.", "2\nMATRIX DICE GAME\nVega\n3 feet tall."]
)
def test_several_characters(name, table):
    sheet = compiled(f"NOVA\n{table}{name}\n{table}")
    assert [entry.name.upper() for entry in sheet.entries] == ["NOVA", "VEGA"]
    assert sheet.diagnostics == []


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("SET A\n2-6 Jab Go again\nnice one\nreally\n7-12 Slam YOU WIN", 3),
        ("SET A\n2-12 Leap Go to B\nTODO\nSET B\n2-12 Slam YOU WIN", 3),
        ("SET A 2-6: Go again\nstray note\nSET A 7-12: YOU WIN", 2),
        ("SET A\n2-6 Go to B\n7+ YOU WIN\n# Maneuver Go To\n2-6 Go to A\n7+ YOU WIN", 4),
        (f"{TABLE}THE END", 3),
        ("SET A\n2-9 Slam YOU WIN\n> Too late.\n10-12 Jab Go again", 3),
        (f"{TABLE}Some notes.\nVEGA\n> Tall.\n{TABLE}", 3),
        (f"NOVA\n2-6 Jab Go again\n7-12 Slam YOU WIN\nVEGA\n{TABLE}", 2),
        ("NOVA\n2-12 Leap Go to B\nSET B\n2-12 Slam YOU WIN", 2),
    ],
)
def test_stray_text_is_one_error(text, line):
    fault = only_fault(text)
    assert (fault.code, fault.line) == ("syntax", line)


def test_a_broken_character_leaves_its_neighbour_whole():
    first, second = compiled(f"NOVA\nSET A\n2-12 Slam YOU WON\nVEGA\n{TABLE}").entries
    assert first.character is None
    assert second.character.name == "VEGA"


def test_a_name_with_no_sets_is_reported():
    assert codes(f"NOVA\n{TABLE}VEGA\n> To do.") == ["missing-start"]


@pytest.mark.parametrize("text", ["", "// only a comment", "Dear diary", "2-12 Slam YOU WIN"])
def test_no_character(text):
    assert codes(text) == ["no-sheets"]


def test_a_finish_follows_its_set_however_the_page_was_read():
    rows = "SET C 2-12: Go to CX\nSET BX 2-12: Go to C\nSET B 2-12: Go to BX\nSET CX 2-12: YOU WIN"
    fighter = character(f"{rows}\nSET A 2-12: Go to B")
    assert [move_set.name for move_set in fighter.sets] == ["A", "C", "CX", "B", "BX"]


@pytest.mark.parametrize(
    ("count", "expected"), [(500, []), (501, ["too-large"]), (1200, ["too-large"])]
)
def test_a_long_chain_of_sets(count, expected):
    names = ["A", *(f"S{n}" for n in range(1, count))]
    links = [f"SET {a} 2-12: On Go to {b}" for a, b in pairwise(names)]
    assert codes("\n".join([*links, f"SET {names[-1]} 2-12: Slam YOU WIN"])) == expected


def test_the_grammar_reads_each_row_once(monkeypatch):
    read, parse = [], Grammar.parse

    def counted(self, text, start):
        read.append(text)
        return parse(self, text, start)

    monkeypatch.setattr(Grammar, "parse", counted)
    lines = [f"{roll}  Unheard-of move {roll}  YOU WIN" for roll in range(2, 13)]
    assert not parse_sheet(read_text("\n".join(["NOVA", "SET A", *lines]), "nova.sheet")).faults
    assert [text for text in read if "Unheard-of" in text] == lines


def test_a_lenders_first_faulty_set_is_named_as_the_cause():
    text = "PETE\nSET A\n2-12  Jab\nSTE B (2 dice)\n2-12  Slam  YOU WIN\nSET C: same as Pete's A"
    (loan,) = (each for each in compiled(text).diagnostics if each.code == "bad-lender")
    assert [label.span.line for label in loan.related] == [3]


def test_a_description_may_follow_a_pipe():
    (entry,) = compiled("NOVA\n| > A cook.\nSET A\n2-12  Slam  YOU WIN").entries
    assert entry.character.description == "A cook."
