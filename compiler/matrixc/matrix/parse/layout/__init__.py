"""Stage 2: mends what a paste or a table did to the lines, so that each row is one statement."""

from matrixc.core.document import Document
from matrixc.matrix.parse.layout.classify import classify, find_fields
from matrixc.matrix.parse.layout.ends import settle_ends
from matrixc.matrix.parse.layout.headers import read_headers
from matrixc.matrix.parse.layout.openings import mend_openings
from matrixc.matrix.parse.layout.pages import attach_asides, attach_footnotes, without_page_marks
from matrixc.matrix.parse.layout.reflow import reflow
from matrixc.matrix.parse.layout.scrambled import find_scrambled_columns
from matrixc.matrix.parse.lines.statements import Statement
from matrixc.matrix.syntax import SheetSyntax


def lay_out(statements: list[Statement], document: Document, tree: SheetSyntax) -> list[Statement]:
    """Return the mended statements. `tree` gets the page marks, or else the fault."""
    asides = mend_openings(classify(statements), document.asides)
    find_fields(statements)
    read_headers(statements)
    if fault := find_scrambled_columns(statements):
        tree.faults.append(fault)
        return []
    statements = without_page_marks(list(reflow(statements)), tree)
    settle_ends(statements)
    attach_footnotes(statements, document.footnotes)
    attach_asides(statements, asides, tree)
    return statements
