import io
import tracemalloc
import zipfile
from datetime import date

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from matrixc.readers.read import read_bytes
from tests.readers.reading import FORMS, refusal, texts

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(1024, b"\0")


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return read_bytes(file.getvalue(), "a")


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_word_headings_breaks_and_numbered_lists():
    word = docx.Document()
    word.add_heading("Nova")
    word.add_page_break()
    word.add_paragraph("SET A\n2\tJab")
    word.add_paragraph("Kick", "List Number")
    word.add_paragraph("Duck", "List Number")
    document = saved(word)
    assert texts(document) == ["Nova", "SET A", "2\tJab", "1. Kick", "2. Duck"]
    assert [line.text for line in document.lines if line.is_heading] == ["Nova"]
    assert [line.text for line in document.lines if line.starts_page] == ["SET A"]


def test_word_merged_cells():
    word = docx.Document()
    table = word.add_table(3, 3)
    table.cell(0, 0).merge(table.cell(0, 2)).text = "SET A"
    table.cell(1, 2).merge(table.cell(2, 2)).text = "Go again"
    for row, (roll, move) in enumerate([("2", "Jab\nhigh"), ("3", "Kick")], 1):
        table.cell(row, 0).text, table.cell(row, 1).text = roll, move
    assert texts(saved(word)) == ["SET A", "2\tJab high\tGo again", "3\tKick\tGo again"]


def test_word_changes_controls_and_text_boxes():
    word = docx.Document()
    word.sections[0].header.paragraphs[0].text = "Draft"
    paragraph = f"""<w:p {nsdecls("w")}>
        <w:del><w:r><w:delText>old</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>new</w:t></w:r></w:ins>
        <w:r><w:rPr><w:strike/></w:rPr><w:t>struck</w:t></w:r>
        <w:sdt><w:sdtContent><w:r><w:t>er</w:t></w:r></w:sdtContent></w:sdt>
        <w:r><w:pict><w:txbxContent><w:p><w:r><w:t>box</w:t></w:r></w:p></w:txbxContent>
        </w:pict></w:r></w:p>"""
    word.element.body.insert(0, parse_xml(paragraph))
    document = saved(word)
    assert texts(document) == ["newer", "box"]
    assert document.notes == ("1 page header", "1 tracked deletion", "1 struck-out phrase")


def test_a_word_document_is_not_held_in_memory_whole():
    empty = '<w:p><w:pPr><w:spacing w:after="0"/></w:pPr></w:p>' * 10_000
    xml = (
        f"<w:document {nsdecls('w')}><w:body>{empty}<w:p><w:t>End</w:t></w:p></w:body></w:document>"
    )
    data = zipped("word/document.xml", xml)
    read_bytes(data, "a.docx")
    tracemalloc.start()
    document = read_bytes(data, "a.docx")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert texts(document) == ["End"]
    assert peak < 3 * len(xml)


def test_excel_worksheets_numbers_dates_and_merged_cells():
    book = openpyxl.Workbook()
    book.active["C3"] = "NOVA"
    book.create_sheet()
    sheet = book.create_sheet()
    sheet.append([None, 2.0, "Jab\nhigh", None, "Go again"])
    sheet.append([None, date(2026, 2, 5), "Kick"])
    sheet.merge_cells("E1:E2")
    assert texts(saved(book)) == ["NOVA", "2\tJab high\tGo again", "2026-02-05\tKick\tGo again"]


def test_a_stray_cell_far_away_costs_nothing():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "x", "y"
    assert texts(saved(book)) == ["x", "y"]


def test_the_limit_on_the_unpacked_size():
    data = zipped("word/document.xml", bytes(101 * 1024 * 1024))
    assert "101 MB" in refusal(read_bytes(data, "a.docx"), "too-large")


@pytest.mark.parametrize(
    ("stream", "cause"),
    [("EncryptedPackage", "password"), ("WordDocument", "(.doc)"), ("Workbook", "(.xls)")],
)
def test_locked_and_old_files(stream, cause):
    assert cause in refusal(read_bytes(COMPOUND + f"{stream}\0".encode("utf-16-le"), "a.docx"))


@pytest.mark.parametrize(("kind", "cause"), [("text", ".odt"), ("spreadsheet", ".ods")])
def test_open_document_files(kind, cause):
    data = zipped("mimetype", f"application/vnd.oasis.opendocument.{kind}")
    assert cause in refusal(read_bytes(data, "a"))


@pytest.mark.parametrize("name", ["trinket.docx", "trinket.xlsx", "trinket.pdf"])
def test_a_file_that_was_cut_short(name):
    data = (FORMS / "same" / name).read_bytes()
    assert "damaged" in refusal(read_bytes(data[: len(data) // 2], name))
