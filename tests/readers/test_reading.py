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
    "explained/roll-list-as-decimal.xlsx": ("broken-cell", "decimal number 2.3"),
    "reported/error-cell-becomes-empty.xlsx": ("broken-cell", "`#NAME?`"),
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
        if path.suffix == ".xlsx":
            assert descriptions(project) == descriptions(twin)
