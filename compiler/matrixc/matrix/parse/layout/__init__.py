"""Stage 2: mends what a paste or a table did to the lines, so that each row is one statement."""

from collections.abc import Sequence

from matrixc.core.document import Footnote
from matrixc.matrix.parse.layout.classify import classify
from matrixc.matrix.parse.layout.ends import settle_ends
from matrixc.matrix.parse.layout.headers import read_headers
from matrixc.matrix.parse.layout.pages import attach_footnotes, without_page_marks
from matrixc.matrix.parse.layout.reflow import reflow
from matrixc.matrix.parse.layout.scrambled import find_scrambled_columns
from matrixc.matrix.parse.lines.statements import Statement
from matrixc.matrix.syntax import SheetSyntax


def lay_out(
    statements: list[Statement], footnotes: Sequence[Footnote], tree: SheetSyntax
) -> list[Statement]:
    """Return the mended statements. `tree` gets the page marks, or else the fault."""
    read_headers(classify(statements))
    if fault := find_scrambled_columns(statements):
        tree.faults.append(fault)
        return []
    statements = without_page_marks(list(reflow(statements)), tree)
    settle_ends(statements)
    attach_footnotes(statements, footnotes)
    return statements
