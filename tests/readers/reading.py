from pathlib import Path

from matrixc.matrix.compile import compile_sheet
from matrixc.readers.read import read_file, read_text

FORMS = Path(__file__).parent.parent / "forms"


def texts(document):
    assert not document.diagnostics
    return [line.text for line in document.lines if line.text.strip()]


def read(text, path):
    return texts(read_text(text, path))


def refusal(document, code="unreadable"):
    """The one diagnostic's message and hint."""
    (found,) = document.diagnostics
    assert (found.code, list(document.lines)) == (code, [])
    return f"{found.message}; {found.hint}"


def place(document, word):
    """The line, column and source text to which a word that was read points."""
    line = next(line for line in document.lines if word in line.text)
    start = line.text.index(word)
    span = line.span(start, start + len(word))
    return span.line, span.column, span.text


def characters(document):
    sheet = compile_sheet(document)
    assert [str(found) for found in sheet.diagnostics if found.code != "date-as-range"] == []
    return [entry.character for entry in sheet.entries]


def trinket():
    return characters(read_file(FORMS / "trinket.txt"))[0]
