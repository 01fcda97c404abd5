"""A file of either game in its canonical layout."""

from matrixc.core.diagnostics import Severity
from matrixc.core.document import Document
from matrixc.core.errors import MatrixcError
from matrixc.fight.format import format_cards
from matrixc.matrix.compile import Sheet, compile_sheet
from matrixc.matrix.format import format_sheet
from matrixc.readers.read import read_text


def formatted(document: Document, is_cards: bool) -> str | None:
    """None if some line of it could not be read."""
    if is_cards:
        return format_cards(document)
    sheet = compile_sheet(document)
    if sheet.faults or any(character.faults for character in sheet.tree.characters):
        return None
    text = format_sheet(sheet.tree)
    path = document.source.path
    # The author's only copy is about to be replaced, so the new text is proved, not trusted.
    if _meaning(compile_sheet(read_text(text, path))) != _meaning(sheet):
        raise MatrixcError(
            f"{path} was left as it is: laying it out would change how it is read",
            "give each character a name in capitals, with a `>` line under it",
        )
    return text


def _meaning(sheet: Sheet) -> list[object]:
    """The tables or, for a character with errors, which errors."""
    return [
        (
            entry.name,
            entry.character
            or sorted(
                {found.code for found in entry.diagnostics if found.severity is Severity.ERROR}
            ),
        )
        for entry in sheet.entries
    ]
