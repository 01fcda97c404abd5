from random import Random

import pytest

from matrixc import Mode
from matrixc.core.report import render
from matrixc.matrix.compile import compile_sheet
from matrixc.matrix.format import format_sheet
from matrixc.matrix.new_sheet import standalone
from matrixc.readers.read import read_bytes, read_text
from tests.matrix.strategies import FORMS, cell_lines, random_character

NOISE = [
    *"\t|\n -–,.:#>[]()/\\+0179AEx\f\x00\x1bİſ",
    "SET ",
    "Go to ",
    "//",
    "YOU WIN",
    "(d",
    "\n\n",
]


def read(text, path):
    return compile_sheet(read_text(text, path))


def damaged(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", rng.choice(NOISE)]) + text[at + rng.choice([0, 1, 1, 9]) :]


@pytest.mark.parametrize("form", FORMS)
def test_any_character_reads_back_from_any_form(form):
    for seed in range(25):
        rng = Random(seed)
        fighters = [random_character(rng, name) for name in ("NOVA", "VEGA")]
        text = FORMS[form]([line for each in fighters for line in cell_lines(each)], rng)
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16"])
        sheet = compile_sheet(read_bytes(text.encode(encoding), form))
        assert [str(found) for found in sheet.diagnostics] == [], text
        assert [entry.character for entry in sheet.entries] == fighters, text

        tidy = format_sheet(sheet.tree)
        again = read(tidy, "tidy.sheet")
        assert [entry.character for entry in again.entries] == fighters, tidy
        assert format_sheet(again.tree) == tidy


@pytest.mark.parametrize("form", FORMS)
def test_a_damaged_sheet_never_raises_and_import_never_hides_it(form):
    for seed in range(50):
        rng = Random(seed)
        text = FORMS[form](cell_lines(random_character(rng)), rng)
        for _ in range(rng.randint(1, 4)):
            text = damaged(text, rng)
        sheet = read(text, form)
        assert all(render(found) and found.hint for found in sheet.diagnostics)
        for entry in sheet.entries:
            imported = read(standalone(entry.syntax), "imported.sheet").entries
            if entry.character:
                assert [each.character for each in imported] == [entry.character], text
            else:
                assert not all(each.character for each in imported) or not imported, text


def play_of(fighter):
    """What each result does, whatever the story says."""
    return {
        (move_set.name, roll, mode): (row.outcome(mode).action, row.outcome(mode).target)
        for move_set in fighter.sets
        for roll, row in move_set.row_for.items()
        for mode in move_set.columns or Mode
    }


@pytest.mark.parametrize("form", ["tabs.sheet", "spaces.sheet", "wrapped.txt", "cell-per-line.txt"])
def test_a_damaged_roll_or_action_is_never_accepted_in_silence(form):
    refused = 0
    for seed in range(150):
        rng = Random(seed)
        fighter = random_character(rng)
        lines = cell_lines(fighter)
        cells = rng.choice([cells for cells in lines if cells[0][0].isdigit()])
        column = rng.choice([0, len(cells) - 1])
        text, dash, part = cells[column].rpartition(" – ")
        at = rng.randrange(len(part))
        # None of these can spell another set's name, which would be a different sound sheet.
        slip = rng.choice(["", "q", "7", part[at] * 2])
        cells[column] = text + dash + part[:at] + slip + part[at + 1 :]
        written = FORMS[form](lines, rng)
        sheet = read(written, form)
        refused += bool(sheet.diagnostics)
        if not sheet.diagnostics:
            assert play_of(sheet.entries[0].character) == play_of(fighter), written
    assert refused > 120
