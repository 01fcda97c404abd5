"""Warns of words after the action of one `If` cell, which were taken to start the next."""

import re
from collections.abc import Iterator, Mapping

from matrixc.core.diagnostics import Check, Diagnostic, Severity
from matrixc.core.prose import shortened
from matrixc.matrix.syntax import RowSyntax, SetSyntax

_FINISH = "SET A\n#     If Friend  If Enemy\n2-12  {}  Enemy drops – YOU WIN\n"

GUESSED_CELLS = Check(
    "guessed-cells",
    Severity.WARNING,
    finds="Words after the action of one `If` cell, which were given to the next cell.",
    why="An action ends its cell, so with only spaces between the columns, whatever follows it "
    "starts the next one.",
    bad=_FINISH.format("Friend yields – YOU WIN (gently)"),
    good=_FINISH.format("Friend yields (gently) – YOU WIN"),
)

CHECKS = (GUESSED_CELLS,)

# A bracket or a conjunction right after an action, or words and then a wider gap than before them.
_GOES_ON = re.compile(
    r" ?(?P<words>[(\[][^)\]]*[)\]]|(?:and|then|but|or|if|unless|with|for|to|by|in|at)"
    r"\b.*?(?= [A-Z]|$))"
    r"| ?(?P<cut>\S+(?: \S+)*+)(?=  +[^-–—\s])"
    r"| +(?P<aside>[(\[][^)\]]*[)\]])(?=  +[^-–—\s])"
)


def check(sets: Mapping[str, SetSyntax]) -> Iterator[Diagnostic]:
    for move_set in sets.values():
        for row in move_set.rows:
            yield from _leaked_words(move_set, row)


def find_leak(row: RowSyntax) -> re.Match[str] | None:
    """Return the words that start a row's second cell, if they may be meant for its first."""
    if len(row.cells) != 2 or row.borrowed or row.comments.allow(GUESSED_CELLS.code):
        return None
    first, second = row.cells
    if row.line.text[first.end : second.start].strip(" "):
        return None
    return _GOES_ON.match(row.line.text, first.end, second.action_start)


def _leaked_words(move_set: SetSyntax, row: RowSyntax) -> Iterator[Diagnostic]:
    found = find_leak(row)
    if found and found.lastgroup and move_set.columns:
        one, other = (f"`{mode.column}`" for mode in move_set.columns)
        words = shortened(found[found.lastgroup].strip())
        yield GUESSED_CELLS.at(
            row.line.span(*found.span(found.lastgroup)),
            f"`{words}` was taken for the start of the {other} cell",
            label=f"the {one} cell ends with `{row.cells[0].outcome.instruction}`",
            hint=f"if it belongs to {one}, move it before the action; "
            "if not, put a `|` between the two cells",
        )
