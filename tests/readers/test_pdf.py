import io

import pypdfium2 as pdfium
import pytest
import typst

from matrixc.matrix.emit.printed import sheet_pdf
from matrixc.readers.read import read_bytes
from tests.readers.reading import FORMS, characters, refusal, texts, trinket

# The entries are nonsense, so no password opens it, the empty one included.
LOCKED = b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[]/Count 0>> endobj
3 0 obj <</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>> endobj
trailer <</Root 1 0 R/Encrypt 3 0 R/ID[(a)(a)]>>
""" % (b"o" * 32, b"u" * 32)


def typeset(markup):
    page = "#set page(width: 9cm, height: 6cm, header: [Draft])\n"
    return read_bytes(typst.compile((page + markup).encode()), "a.pdf")


def saved(pdf):
    file = io.BytesIO()
    pdf.save(file)
    return read_bytes(file.getvalue(), "a.pdf")


def add_scan(pdf):
    page, image = pdf.new_page(600, 800), pdfium.PdfImage.new(pdf)
    image.set_bitmap(pdfium.PdfBitmap.new_native(8, 8, pdfium.raw.FPDFBitmap_Gray))
    image.set_matrix(pdfium.PdfMatrix().scale(600, 800))
    page.insert_obj(image)
    page.gen_content()
    return pdf


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_printed_sheet_reads_back(paper):
    assert characters(read_bytes(sheet_pdf(trinket(), paper), "a.pdf")) == [trinket()]


def test_paragraphs_and_rows_come_back_whole_across_pages():
    long = " ".join(["a double-fisted slam"] * 25)
    table = f"#table(columns: 3, table.header[N][M][G], [2], [{long}], [x], [3], [Jab], [y])"
    document = typeset(f"= Nova\n{long}\n{table}")
    assert texts(document) == ["Nova", long, "N\tM\tG", f"2\t{long}\tx", "3\tJab\ty"]
    assert [line.text for line in document.lines if line.is_heading] == ["Nova"]


def test_lines_broken_on_purpose_stay_apart():
    document = typeset("SET A \\ 2 A jab to the ribs, and go again \\ 3 Kick")
    assert texts(document) == ["SET A", "2 A jab to the ribs, and go again", "3 Kick"]


def test_figures_and_decoration_are_noted():
    document = typeset('Nova #figure(rect[SET Z], alt: "A chart")')
    assert texts(document) == ["Nova"]
    assert document.notes == ("1 figure", "1 line of page decoration")


def test_hebrew_comes_back_as_typed():
    document = typeset('#table(columns: 3, [2], [שלום עולם גדול מאוד], "[other turn]")')
    assert texts(document) == ["2\tשלום עולם גדול מאוד\t[other turn]"]


def test_without_tags_footers_go_and_a_broken_range_is_mended():
    markup = """#set page(height: 6cm, footer: text(7pt, context [Draft #here().page()]))
        SET A \\ 2- \\ 5 \\ Jab #pagebreak() 6 Kick \\ 7 Duck"""
    pdf = typst.compile(markup.encode()).replace(b"/Marked true", b"/Marked null")
    document = read_bytes(pdf, "a.pdf")
    assert texts(document) == ["SET A", "2-5", "Jab", "6 Kick", "7 Duck"]
    assert document.notes == ("2 lines of page decoration",)


def test_a_scan():
    assert "OCR" in refusal(saved(add_scan(pdfium.PdfDocument.new())))


def test_a_scan_among_pages_of_text():
    pdf = pdfium.PdfDocument((FORMS / "same" / "trinket.pdf").read_bytes())
    assert "page 3 is scanned" in refusal(saved(add_scan(pdf)))


def test_a_password():
    assert "password" in refusal(read_bytes(LOCKED, "a.pdf"))


def test_the_limit_on_pages():
    pdf = pdfium.PdfDocument.new()
    for _ in range(2001):
        pdf.new_page(10, 10).close()
    assert "2,001 pages" in refusal(saved(pdf), "too-large")
