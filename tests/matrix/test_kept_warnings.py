"""`fmt` and `import` must not settle a guess, and so end the warning about it."""

from collections import Counter
from random import Random

import pytest

from matrixc.matrix.format import format_sheet
from matrixc.matrix.new_sheet import standalone
from tests.matrix.checks.test_rule_in_text import phrases
from tests.matrix.sheets import compiled

FLAVOUR, RULES = phrases("flavour"), phrases("rules")
RUN_ON = [
    "Jab{gap}Don't go again",
    "Throw: send your opponent back to A",
    "Nobody thinks you win",
    "Miss{gap}Your foe may go again",
    "Twist{gap}Opponent go to A",
    "Twist{gap}Other: go to A",
    "Kick{gap}Once{gap}Go again",
    "If he is prone, you win",
    "Yield or YOU LOSE",
]
TABLE = "2-9  Jab  [other turn]\n10-12  Slam  YOU WIN\n"


def warnings(sheet):
    return Counter(found.code for found in sheet.diagnostics)


def errors(sheet):
    return [found for found in sheet.diagnostics if found.severity == "error"]


def assert_kept(text, write):
    before = compiled(text)
    written = write(before)
    after = compiled(written)
    # The notes of a row that is refused become a comment.
    assert errors(before) or warnings(before) <= warnings(after), f"{text}\n{written}"
    assert len(errors(before)) == len(errors(after)), written
    assert [at.character for at in after.entries] == [at.character for at in before.entries], (
        written
    )
    assert write(after) == written


def fmt(sheet):
    return format_sheet(sheet.tree)


def imported(sheet):
    return standalone(sheet.entries[0].syntax)


def random_sheet(rng):
    gap, between = rng.choice([("  ", "  "), ("  ", "\t"), ("  ", " | "), ("\t", "\t")])
    titles = rng.choice([[], ["Move", "Next"], ["If Enemy", "If Friend"], ["Result", "Notes"]])
    if "\t" in gap and titles[-1:] != ["Next"]:
        gap = "  "

    def cell():
        text = rng.choice(rng.choice([RULES, FLAVOUR])).replace("B", "A")
        return rng.choice([f"{text}  [other turn]", rng.choice(RUN_ON).format(gap=gap)])

    def row(rolls, cell):
        cells = [cell() for _ in range(2 if "If Enemy" in titles else 1)]
        return between.join([rolls, *cells, *[rng.choice(RULES)] * ("Notes" in titles)])

    header = between.join(["#", *titles]) if titles else ""
    rows = [row("2-4", cell), row("5-6", cell), row("7-11", lambda: "Miss – [other turn]")]
    return "\n".join(["NOVA", "SET A", header, *rows, row("12", lambda: "Slam – YOU WIN")])


@pytest.mark.parametrize("write", [fmt, imported])
def test_a_reported_row_is_still_reported(write):
    texts = [random_sheet(Random(seed)) for seed in range(100)]
    read = [text for text in texts if set(warnings(compiled(text))) == {"rule-in-text"}]
    assert len(read) > 40
    for text in read:
        assert_kept(text, write)


@pytest.mark.parametrize("write", [fmt, imported])
@pytest.mark.parametrize(
    "text",
    [
        f"NOVA\nSET A – R2 D2 Tricks\n{TABLE}",
        f"NOVA\nSET A – MOVES 3d6 keep highest 2\n{TABLE}",
        f"NOVA\nSET A (2 dice)\nd20 | Result\n{TABLE}",
        f"NOVA\nSET A - Basics (2 dice) - enemies only\n{TABLE}",
        f"NOVA\nSET A\nRoll | Move (once per match) | Next\n{TABLE}",
        f"NOVA\nSET A\nRoll with advantage here.\n{TABLE}",
        f"NOVA\nSET A\n{TABLE}\n## Notes\nShe gets +1 to all rolls.\n",
        f"NOVA\nStart with 5 knives.\nLives: many\nSET A (3W6)\n{TABLE}Foresight: see.\n",
        f"Lives: 2\nNOVA\nSET A\n{TABLE}",
        "NOVA\nSET A\n#  If Enemy  If Friend\n2-12  Drop – YOU WIN (gently) Yield – YOU WIN",
    ],
)
def test_other_warnings_are_kept(text, write):
    assert compiled(text).diagnostics
    assert_kept(text, write)


@pytest.mark.parametrize(
    "top",
    ["KITCHEN BRAWL\nVEGA", "VEGA\nThe Cook\n> Tall.", "DOJO WARS\n\nName: Mira", "VEGA\tCOOK"],
)
def test_fmt_leaves_a_guessed_name_a_guess(top):
    text = f"{top}\n\nSET A\n{TABLE}"
    assert warnings(compiled(text)) == {"guessed-name": 1}
    assert_kept(text, fmt)
