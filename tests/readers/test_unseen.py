"""Struck-out text, hidden text and footnotes are treated alike in Markdown, Word and Excel."""

import io

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from openpyxl.comments import Comment
from openpyxl.styles import Font

from matrixc.matrix.compile import compile_sheet
from matrixc.matrix.format import format_sheet
from matrixc.readers.read import read_bytes, read_text
from tests.readers.test_excel import saved, workbook
from tests.readers.test_word import paragraph, run, word

TOP = [["NOVA"], ["SET A"], ["2-8", "Jab", "[other turn]"]]
NINE, LAST = ["9", "Sweep", "Go again"], ["10-12", "Kick", "YOU WIN"]


def markdown(rows, unseen, marks):
    def cells(row):
        return [marks.format(text) if row is unseen else text for text in row]

    lines = (row[0] if len(row) == 1 else f"| {' | '.join(cells(row))} |" for row in rows)
    return read_text("\n".join(lines), "a.md")


def excel(rows, unseen):
    book = workbook(Nova=rows)
    for cell in book.active[rows.index(unseen) + 1]:
        cell.font = Font(strike=True)
    return saved(book)


def in_word(rows, unseen, look):
    def written(row):
        return paragraph(run("\t".join(row), look if row is unseen else ""))

    return word("".join(map(written, rows)))


FORMS = {
    "tildes": lambda *given: markdown(*given, "~~{}~~"),
    "del": lambda *given: markdown(*given, "<del>{}</del>"),
    "display": lambda *given: markdown(*given, '<span style="display:none">{}</span>'),
    "hidden": lambda *given: markdown(*given, "<span hidden>{}</span>"),
    "percents": lambda *given: markdown(*given, "%%{}%%"),
    "excel": excel,
    "word strike": lambda *given: in_word(*given, "<strike/>"),
    "word style": lambda *given: in_word(*given, '<rStyle val="Secret"/>'),
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def maneuvers(sheet):
    (entry,) = sheet.entries
    assert entry.character
    return [row.cells[0].outcome.text for row in entry.syntax.sets[0].rows]


@every_form
def test_text_that_is_not_needed_is_left_out(form):
    old = ["9", "Old", "YOU LOSE"]
    sheet = compile_sheet(form([*TOP, old, NINE, LAST], old))
    assert (maneuvers(sheet), sheet.diagnostics) == (["Jab", "Sweep", "Kick"], [])


@every_form
def test_text_that_is_needed_is_an_error_and_the_first_message_names_it(form):
    sheet = compile_sheet(form([*TOP, NINE, LAST], NINE))
    first, second = sheet.diagnostics
    assert (first.code, second.code) == ("hidden-text", "missing-roll")
    assert first.message.startswith("left out `9 Sweep Go again`")
    assert sheet.entries[0].character is None
    allowed = compile_sheet(form([*TOP, NINE, LAST, ["// allow: hidden-text"]], NINE))
    assert [found.code for found in allowed.diagnostics] == ["missing-roll"]


def test_a_hidden_style_as_python_docx_writes_it():
    document, file = docx.Document(), io.BytesIO()
    document.styles.add_style("Secret", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    for row in [*TOP, NINE, LAST]:
        document.add_paragraph("\t".join(row), "Secret" if row is NINE else None)
    document.save(file)
    first, _ = compile_sheet(read_bytes(file.getvalue(), "a.docx")).diagnostics
    assert first.message == "left out `9 Sweep Go again` (hidden by its style)"


ROWS = [*TOP, NINE, LAST]
TEXT = "NOVA\n{}\n    SET A\n    2-8  Jab {}[other turn]\n    9-12  Kick {}  YOU WIN\n"


@pytest.mark.parametrize(
    "document",
    [
        read_text(TEXT.format("[^1]: a cook", "", ""), "a.md"),
        read_text(TEXT.format("%% a cook", "", "%%"), "a.md"),
        saved(workbook(A=[*TOP, NINE, LAST[:2]], B=[LAST[2:]])),
        saved(workbook(A=[*TOP, NINE], B=[[each] for each in LAST])),
    ],
)
def test_rows_that_were_taken_for_notes_leave_an_error(document):
    sheet = compile_sheet(document)
    assert not any(entry.character for entry in sheet.entries)
    assert sheet.document.notes or sheet.document.footnotes


def noted_markdown(at, words, mark="[^x]"):
    lines = ["  ".join([*row[:-1], row[-1] + mark * (n == at)]) for n, row in enumerate(ROWS)]
    return read_text("\n".join(lines) + f"\n\n[^x]: {words}" * (mark == "[^x]"), "a.md")


def noted_excel(at, words, column="A"):
    book = workbook(Nova=ROWS)
    book.active[f"{column}{at + 1}"].comment = Comment(words, "Ann")
    return saved(book)


def noted_word(at, words, kind):
    mark = f'<r><{kind}Reference id="2"/></r>'
    body = (paragraph("\t".join(row), *[mark] * (n == at)) for n, row in enumerate(ROWS))
    return word("".join(body), **{f"{kind}s": f'<{kind} id="2">{paragraph(words)}</{kind}>'})


NOTED = {
    "markdown": noted_markdown,
    "inline": lambda at, words: noted_markdown(at, words, f"^[{words}]"),
    "excel": noted_excel,
    "empty cell": lambda *given: noted_excel(*given, "F"),
    "footnote": lambda *given: noted_word(*given, "footnote"),
    "endnote": lambda *given: noted_word(*given, "endnote"),
    "comment": lambda *given: noted_word(*given, "comment"),
}


@pytest.mark.parametrize("at", [0, 1, 3])
@pytest.mark.parametrize("noted", NOTED.values(), ids=NOTED)
def test_a_footnote_is_checked_for_rules_and_kept(noted, at):
    sheet = compile_sheet(noted(at, "Only once per match"))
    (found,) = sheet.diagnostics
    assert found.code == "rule-in-text"
    assert "once" in found.span.text.lower()
    lines = format_sheet(sheet.tree).splitlines()
    (kept,) = (line for line in lines if "Only once per match" in line)
    assert "Sweep" in kept if at == 3 else kept.startswith("//")
    for quiet in ("After a film", "Only once per match // allow: rule-in-text"):
        assert not compile_sheet(noted(at, quiet)).diagnostics
