"""Workbooks read as they look, and say where a cell has lost what was typed."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from matrixc.matrix.parse.layout.tabs import with_tabs_read
from matrixc.readers.read import read_bytes, read_text
from tests.readers.reading import characters, refusal, texts

TABLE = [["SET A"], ["2-11", "Jab", "[other turn]"], [12, "Kick", "YOU WIN"]]
LINES = ["SET A", "2-11\tJab\t[other turn]", "12\tKick\tYOU WIN"]


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in (tabs or {"Nova": TABLE}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return read_bytes(file.getvalue(), "a.xlsx")


def warning(book, code):
    """The one warning's line and message, after checking that a comment silences it."""
    (found,) = saved(book).diagnostics
    assert (found.code, found.severity) == (code, "warning")
    book.active.append([f"// allow: {code}"])
    assert not saved(book).diagnostics
    return found.line, found.message


@pytest.mark.parametrize("address", ["A2", "B2", "C2", "F2"])
@pytest.mark.parametrize(
    ("value", "cause"), [("#REF!", "`#REF!`"), ("#N/A", "`#N/A`"), ("=B3", "formula")]
)
def test_a_cell_without_its_value_is_named(address, value, cause):
    book = workbook()
    book.active[address] = value
    line, message = warning(book, "broken-cell")
    assert line == 2
    assert cause in message
    assert f"cell {address} " in message


def test_a_row_of_errors_is_not_lost():
    assert "A4" in warning(workbook(Nova=[*TABLE, ["#REF!"]]), "broken-cell")[1]


def test_a_worksheet_of_formulas_without_results_is_not_lost():
    assert "formula" in warning(workbook(Nova=TABLE, Rex=[["=Nova!A1"]]), "broken-cell")[1]


@pytest.mark.parametrize("value", ["#REF!", "#NAME?", "#DIV/0!", "Err:502"])
def test_an_error_that_was_saved_in_a_csv(value):
    (found,) = read_text(f"SET A\n2,{value},YOU WIN", "a.csv").diagnostics
    assert (found.code, found.span.text) == ("broken-cell", value)


def test_rolls_that_became_a_decimal_number():
    book = workbook(Nova=[["SET A"], [2.3, "Jab", "YOU WIN"]])
    assert saved(book).lines[1].text == "2,3\tJab\tYOU WIN"
    assert "2.3" in warning(book, "broken-cell")[1]


def test_hidden_cells_are_read_with_a_warning():
    row, column, tab = workbook(), workbook(), workbook(Nova=TABLE, Old=TABLE)
    row.active.row_dimensions[3].hidden = True
    column.active.column_dimensions["B"].hidden = True
    tab["Old"].sheet_state = "hidden"
    for book, line, start in [(row, 3, "row 3"), (column, 2, "column B"), (tab, 4, "the work")]:
        assert [each.text for each in saved(book).lines][-3:] == LINES
        found = warning(book, "hidden-cells")
        assert (found[0], found[1][: len(start)]) == (line, start)


def test_struck_out_text_is_passed_over():
    book = workbook(Nova=[*TABLE, [12, "Old", "YOU LOSE"]])
    book.active["B2"] = CellRichText("J", TextBlock(InlineFont(strike=True), "x"), "ab")
    book.active["B3"] = CellRichText("Old ", TextBlock(InlineFont(b=True), "Kick"))
    for cell in (book.active["B3"], *book.active[4]):
        cell.font = Font(strike=True)
    document = saved(book)
    assert (texts(document), document.notes) == (LINES, ("5 struck-out phrases",))


@pytest.mark.parametrize("form", ["d-mmm", "mm-dd-yy", "[$-407]d/\\ mmm;@"])
@pytest.mark.parametrize("is_mac", [False, True])
def test_dates(form, is_mac):
    book = workbook(Nova=[[date(2026, 2, 5), 7]])
    book.active["A1"].number_format, book.active["B1"].number_format = form, '[Red]0 "days"'
    if is_mac:
        book.epoch = CALENDAR_MAC_1904
    assert texts(saved(book)) == ["2026-02-05\t7"]


NOTES = [["Set up the table"], [1, "give her a ladle", "soon"]]
NOVA, REX = [["NOVA"], *TABLE], [["REX"], *TABLE]


@pytest.mark.parametrize(
    ("tabs", "passed_over"),
    [
        ({"Nova": NOVA, "Sheet2": NOTES}, "Sheet2"),
        ({"Notes": NOTES, "Nova": NOVA}, "Notes"),
        ({"Nova": NOVA, "Odds": NOTES, "Rex": REX}, "Odds"),
        ({"Nova": [["NOVA"]], "Read me": NOTES, "A": TABLE}, "Read me"),
        ({"Nova": NOVA, "Rex": [["REX"]], "A": TABLE}, None),
        ({"Nova": NOVA[:-1], "More": NOVA[-1:]}, None),
        ({"Nova": NOVA, "Notes": REX}, None),
        ({"Notes": NOTES}, None),
    ],
)
def test_a_worksheet_of_notes_is_passed_over_by_name(tabs, passed_over):
    document = with_tabs_read(saved(workbook(**tabs)))
    kept = [row for title, rows in tabs.items() if title != passed_over for row in rows]
    assert texts(document) == ["\t".join(map(str, row)) for row in kept]
    assert document.notes == ((f"the worksheet `{passed_over}`",) if passed_over else ())


def test_a_cell_merged_both_ways_counts_for_each_row_and_mode():
    book = workbook(Nova=[["#", "If Friend", "If Enemy"], [2, "Flee"], [3]])
    book.active.merge_cells("B2:C3")
    assert texts(saved(book))[1:] == ["2\tFlee\tFlee", "3\tFlee\tFlee"]


def test_a_cell_merged_across_a_games_own_modes_counts_for_both():
    book = workbook(Nova=[["#", "If Sparring", "If Duelling"], [2, "Flee"]])
    book.active.merge_cells("B2:C2")
    assert texts(saved(book))[1:] == ["2\tFlee\tFlee"]


@pytest.mark.parametrize(
    ("tabs", "names"),
    [
        ({"Mira": TABLE, "Notes": NOTES, "Bors": TABLE}, ["Mira", "Bors"]),
        ({"One": NOVA, "Bors": TABLE}, ["NOVA", "Bors"]),
        ({"One": NOVA, "Two": [["REX"]], "Three": TABLE}, ["NOVA", "REX"]),
        ({"Moves": TABLE}, ["a"]),
        ({"Sheet1": TABLE[:2], "Sheet2": [TABLE[0], TABLE[2]]}, ["a"]),
    ],
)
def test_tabs_name_the_characters_that_would_otherwise_run_together(tabs, names):
    assert [each.name for each in characters(saved(workbook(**tabs)))] == names


def test_notes_take_their_warnings_with_them_and_no_others():
    book = workbook(Notes=[["Ideas"], ["more", "#REF!"]], Nova=NOVA, Rex=[["=Nova!A1"]])
    (found,) = with_tabs_read(saved(book)).diagnostics
    assert "`Rex`" in found.message


def rewritten(book, old, new):
    """Read a workbook after a change to its XML, or to the names of its parts."""
    before, after = io.BytesIO(), io.BytesIO()
    book.save(before)
    with zipfile.ZipFile(before) as source, zipfile.ZipFile(after, "w") as target:
        for name in source.namelist():
            target.writestr(name.replace(old, new), source.read(name).decode().replace(old, new))
    return read_bytes(after.getvalue(), "a.xlsx")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
        ('Target="/xl/worksheets/sheet2', 'Target="/xl/worksheets/Sheet2'),
        ('<row r="1"', '<row r="9"'),
        ("<v>12</v>", "<v>twelve</v>"),
    ],
)
def test_what_openpyxl_would_lose_is_refused(old, new):
    assert "save it as" in refusal(rewritten(workbook(Nova=TABLE, Rex=TABLE), old, new))


def test_a_range_is_measured_before_it_is_filled():
    book = workbook()
    book.active.merge_cells("E5:F6")
    assert "500,000 cells" in refusal(rewritten(book, "E5:F6", "E5:XFD999999"), "too-large")


def test_text_under_a_merged_cell_is_noted():
    book = workbook()
    book.active.merge_cells("E5:F6")
    document = rewritten(book, "E5:F6", "B2:C2")
    assert (texts(document)[1], document.notes) == ("2-11\tJab", ("1 hidden phrase",))


def test_a_date_as_japanese_excel_formats_it():
    book = workbook(Nova=[[46058]])
    book.active["A1"].number_format = "0.00"
    assert texts(rewritten(book, 'numFmtId="2"', 'numFmtId="56"')) == ["2026-02-05"]


def test_a_threaded_comment_is_read_without_excels_notice():
    notice = (
        "[Threaded comment]\n\nYour version of Excel allows you to read this threaded comment. "
        "Learn more: https://go.microsoft.com/fwlink/?linkid=870924\n\nComment:\n    "
    )
    book = workbook()
    book.active["B2"].comment = Comment(f"{notice}Her best\nmove", "tc={1}")
    assert [each.line.text for each in saved(book).footnotes] == ["Her best move"]
