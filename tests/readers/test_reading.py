"""Files of the kinds that table tools misread. Each folder of `tests/reading` has its own rule.

same       gets no diagnostic, and means what its `.expected.sheet` means
quiet      gets no diagnostic
reported   is read right, or gets a diagnostic that names the cause
explained  is read right, or its first diagnostic names the cause
"""

from dataclasses import replace
from pathlib import Path

import pytest

from matrixc.project.load import load_project

READING = Path(__file__).parent.parent / "reading"
CASES = sorted(
    path.relative_to(READING).as_posix()
    for path in READING.glob("*/*")
    if ".expected." not in path.name
)

# For a file that is not read right: the code of its diagnostic, and words that name the cause.
CAUSES = {
    "explained/action-on-two-lines.docx": ("syntax", "need a comma"),
    "explained/d66-grid.md": ("syntax", "two dice apart"),
    "explained/d66-two-columns.md": ("syntax", "two dice apart"),
    "explained/dice-from-zero.sheet": ("impossible-roll", "count from 0"),
    "explained/goto-typo.sheet": ("syntax", "`Go to AX,`"),
    "explained/mistyped-set.sheet": ("syntax", "`SET AX`"),
    "explained/roll-list-as-decimal.xlsx": ("broken-cell", "decimal number 2.3"),
    "explained/row-over-40-lines.sheet": ("too-large", "40 lines"),
    "explained/semicolon-other-turn.sheet": ("syntax", "need a comma"),
    "explained/swallowed-row.md": ("missing-roll", "run into the row above"),
    "reported/arrow-move-lost.sheet": ("rule-in-text", "`-> B, [other turn]`"),
    "reported/bonus-to-roll.sheet": ("rule-in-text", "`[+1 to next roll]`"),
    "reported/conditional-win.sheet": ("rule-in-text", "`[if doubles: YOU WIN] [other turn]`"),
    "reported/error-cell-becomes-empty.xlsx": ("broken-cell", "`#NAME?`"),
    "reported/friend-words-leak-into-enemy.sheet": ("guessed-cells", "`(other turn)`"),
    "reported/indented-hex-effect-goes-arena-wide.cards": ("indented-effect", "whole arena"),
    "reported/keep-highest.sheet": ("unplayed-dice", "`3d6kh2`"),
    "reported/note-becomes-win.sheet": ("rule-in-text", "`if this is your second 4, you win`"),
    "reported/number-dropped.sheet": ("dropped-text", "`3`"),
    "reported/once-per-match.sheet": ("rule-in-text", "`once per match`"),
    "reported/other-moves.sheet": ("rule-in-text", "`[other goes to B] [other turn]`"),
    "reported/other-wins.sheet": ("rule-in-text", "`Other: YOU WIN`"),
    "reported/d66-sorted.sheet": ("unplayed-dice", "lower die first"),
    "reported/dice-after-label.sheet": ("unplayed-dice", "number of dice"),
    "reported/opponent-rolls.sheet": ("rule-in-text", "opponent rolls"),
    "reported/rounds-rule.sheet": ("rule-in-text", "`Lives: 2`"),
    "reported/saving-number.sheet": ("rule-in-text", "`he kicks out on 5+`"),
    "reported/special-rule-paragraph.sheet": ("rule-in-text", "`When you would lose: "),
    "reported/start-with.sheet": ("rule-in-text", "`Knives: 5`"),
    "reported/spends-ammo.sheet": ("rule-in-text", "`Lose 1 ammo, [other turn]`"),
}


def meaning(project):
    """The characters' names and tables, without the sets' titles, which the twins leave out."""
    return [
        (each.name.upper(), [replace(moves, title="") for moves in each.sets])
        for each in project.characters
    ]


def descriptions(project):
    return [each.description for each in project.characters]


@pytest.mark.parametrize("case", CASES)
def test_a_file_is_read_right_or_its_cause_is_named(case):
    path = READING / case
    folder, project = path.parent.name, load_project([path])
    if case in CAUSES:
        assert folder in ("reported", "explained")
        code, cause = CAUSES[case]
        found = project.diagnostics[: 1 if folder == "explained" else None]
        assert any(each.code == code and cause in f"{each.message} {each.hint}" for each in found)
        return
    assert [str(found) for found in project.diagnostics] == []
    assert project.characters
    if folder != "quiet":
        twin = load_project([path.with_suffix(".expected.sheet")])
        assert not twin.diagnostics
        assert meaning(project) == meaning(twin)
        if folder == "explained":  # Other twins may have a description that their file lacks.
            assert descriptions(project) == descriptions(twin)
