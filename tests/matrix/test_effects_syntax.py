import random

import pytest

from matrixc.core.game import ModeNames
from matrixc.core.ide import Cursor, apply_edits
from matrixc.matrix.compile import compile_sheet
from matrixc.matrix.format import format_sheet
from matrixc.matrix.ide import SheetAnalysis
from matrixc.matrix.tables import Counter
from matrixc.readers.read import read_text
from tests.matrix.sheets import character, codes, compiled, only_fault


def nova(cell, fields="Ammo: 3"):
    return f"NOVA\n{fields}\nSET A\n2-6 {cell}\n7-11 Shoot [use 1 Ammo] Go again\n12 Hit YOU WIN\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("[spend 1 ammo]", "[use 1 Ammo]"),
        ("[Ammo -2]", "[use 2 Ammo]"),
        ("\t[+1 AMMO],", "[gain 1 Ammo]"),
        ("| [gain two ammos] |", "[gain 2 Ammo]"),
        ("[opponent misses a turn]", "[other loses a turn]"),
        ("[use Ammo and the enemy goes back to set A]", "[use 1 Ammo] [other back to A]"),
    ],
)
def test_spellings_of_an_effect(typed, meant):
    text = nova(f"Jab {typed} [other turn]")
    assert str(character(text).sets[0].rows[0].enemy) == f"Jab – {meant} [other turn]"
    assert character(format_sheet(compiled(text).tree)) == character(text)


def test_a_line_is_a_counter_only_if_a_row_names_it():
    found = character(
        nova("Jab [gain the upper hand] [other turn]", "Lives: 2\nHeight: 6\nAmmo: 1/3")
    )
    assert (found.lives, found.counters) == (2, (Counter("Ammo", 1, 3),))
    assert found.description == "Height: 6"


@pytest.mark.parametrize("line", ["Lives: many", "> Lives: 2"])
def test_lives_that_are_not_played_are_reported(line):
    sheet = compiled(nova("Jab [other turn]", f"{line}\nAmmo: 3"))
    assert [found.code for found in sheet.diagnostics] == ["rule-in-text"]
    assert sheet.entries[0].syntax.lives == 1


def test_a_field_is_not_the_name():
    assert (
        character(nova("Jab [other turn]", "LIVES: 2\nAMMO: 3").removeprefix("NOVA\n")).name
        == "nova"
    )


def test_a_choice_needs_two_whole_actions():
    assert "`Go to B or Go again`" in only_fault(nova("Run Go to A or B")).hint


def test_a_fix_brackets_only_an_unconditional_effect():
    assert only_fault(nova("Jab, lose 1 ammo  [other turn]")).fix.replacement == "[lose 1 Ammo]"
    assert only_fault(nova("If doubles, lose 1 ammo  [other turn]")).fix is None


def test_a_games_own_modes():
    text = "SET A\n# If Sparring  If Grudge\n2-12 Tap YOU KILL/WIN  Slam YOU WIN\n"
    sheet = compile_sheet(read_text(text, "nova.sheet"), ModeNames("Sparring", "Grudge"))
    assert [found.label for found in sheet.diagnostics] == ["in the `If Sparring` column"]
    assert "If Grudge" in format_sheet(sheet.tree)


def test_renaming_a_counter():
    sheet = compiled(nova("Load [gain 1 ammo] [other turn]"))
    edits = SheetAnalysis(sheet).rename(Cursor(2, 2, "Ammo: 3"), "Darts")
    renamed = character(apply_edits(sheet.document.source, edits))
    assert (len(edits), renamed.counters) == (3, (Counter("Darts", 3, 3),))


def is_ever_stuck(tables):
    """Search every set and amount for one from which no row that can be paid ever wins."""

    def after(coin, held, *, sent_home):
        for change, target, ending in tables[coin]:
            is_paid = held + change >= 0
            now = (target, min(held + change, 2)) if is_paid else (coin, held)
            if is_paid and ending == "YOU WIN":
                yield "won"
            else:
                yield now
            if sent_home and (ending or not is_paid):
                yield ("A", now[1])

    def closure(start, **options):
        seen = [start]
        for state in seen:
            seen += set(() if state == "won" else after(*state, **options)) - set(seen)
        return set(seen)

    states = closure(("A", 2), sent_home=True) - {"won"}
    return any("won" not in closure(state, sent_home=False) for state in states)


def test_traps_agree_with_a_brute_force_search():
    chance, seen = random.Random(12), set()
    brackets = {-2: "[use 2 Ammo]", -1: "[use 1 Ammo]", 0: "", 1: "[gain 1 Ammo]"}
    for _ in range(150):
        tables, lines = {}, ["NOVA", "Ammo: 2"]
        for name in "AB":
            endings = chance.choices(["", ", [other turn]", "YOU WIN"], k=3)
            tables[name] = [(chance.randint(-2, 1), chance.choice("AB"), at) for at in endings]
            lines.append(f"SET {name} (d3) // allow: unreachable-set")
            for roll, (change, target, ending) in enumerate(tables[name], 1):
                action = ending if ending == "YOU WIN" else f"Go to {target}{ending}"
                lines.append(f"{roll} Jab {brackets[change]} {action}")
        is_trapped = bool({"dead-end", "endless-turn"} & set(codes("\n".join(lines))))
        assert is_trapped == is_ever_stuck(tables), lines
        seen.add(is_trapped)
    assert seen == {True, False}
