"""What `// keep` protects."""

import pytest

from matrixc.matrix.balance.fixed import fixed_rows
from tests.matrix.balance.asking import balanced
from tests.matrix.sheets import compiled

NOVA = """
NOVA {name}
> Quick.
SET A {set}
#     Maneuver  Go To {header}
2-5   Hit    YOU WIN {row}
6-7   Leap   Go to B
8-12  Miss   [other turn]
SET B
2-6   Kick   YOU WIN
7-12  Fall   Go to A, [other turn]
"""
SET_A = {("A", (2, 3, 4, 5)), ("A", (6, 7)), ("A", (8, 9, 10, 11, 12))}


def nova(**comments):
    return NOVA.format_map(dict.fromkeys(("name", "set", "header", "row"), "") | comments)


def kept(**comments):
    return set(fixed_rows(compiled(nova(**comments)).entries)[0])


def test_keep_covers_what_it_is_beside():
    assert kept() == set()
    assert kept(row="// keep") == {("A", (2, 3, 4, 5))}
    assert kept(row="\n// keep") == {("A", (6, 7))}
    assert kept(set="// keep") == kept(header="// keep") == SET_A
    assert len(kept(name="// keep")) == 5


@pytest.mark.parametrize(
    "comment",
    [
        "//keep",
        "// KEEP!",
        "// Keep: her best",
        "// rare, keep",
        "// rare – keep it",
        "// a // keep",
    ],
)
def test_keep_as_people_type_it(comment):
    assert len(kept(row=comment)) == 1


@pytest.mark.parametrize("comment", ["// keeper", "// don't keep", "// meant to keep them off"])
def test_other_comments_protect_nothing(comment):
    assert kept(row=comment) == set()


def test_a_kept_row_neither_gives_nor_takes():
    line = "2-5   Hit    YOU WIN // keep"
    free = balanced(nova())
    assert "2-5   Hit" not in free.suggestions[0].sheet
    for target in (0.68, 0.85):
        found = balanced(nova(row="// keep"), target=target)
        assert found.left_alone == ("1 of its 5 rows is marked `// keep`",)
        assert found.suggestions
        assert all(line in each.sheet for each in found.suggestions)


def test_a_kept_name_gets_no_suggestion():
    found = balanced(nova(name="// keep"))
    assert (found.reached, found.suggestions) == (False, ())
