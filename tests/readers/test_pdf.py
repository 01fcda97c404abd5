import io

import pypdfium2 as pdfium
import pytest
import typst

from matrixc.core.game import Game
from matrixc.matrix.emit.pdf import sheet_pdf
from matrixc.readers.read import read_bytes
from tests.readers.reading import FORMS, characters, refusal, texts, trinket

# The entries are nonsense, so no password opens it, the empty one included.
LOCKED = b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[]/Count 0>> endobj
3 0 obj <</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>> endobj
trailer <</Root 1 0 R/Encrypt 3 0 R/ID[(a)(a)]>>
""" % (b"o" * 32, b"u" * 32)
# Unicode has given this code no letter.
NO_FONT = "\u0378"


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
    assert characters(read_bytes(sheet_pdf(trinket(), Game(paper=paper)), "a.pdf")) == [trinket()]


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


@pytest.mark.parametrize("text", ["שלום עולם גדול מאוד", "שלום 12 עולם", "Jab שלום, עולם now"])
def test_hebrew_comes_back_as_typed(text):
    document = typeset(f'#table(columns: 3, [2], [{text}], "[other turn]")')
    assert texts(document) == [f"2\t{text}\t[other turn]"]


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


def test_a_picture_cover_is_passed_over_with_a_note():
    pdf = add_scan(pdfium.PdfDocument.new())
    pdf.import_pages(pdfium.PdfDocument((FORMS / "same" / "trinket.pdf").read_bytes()))
    assert characters(saved(pdf)) == [trinket()]
    assert "1 opening page of pictures" in saved(pdf).notes
    assert "page 4 is scanned" in refusal(saved(add_scan(pdf)))


def test_a_letter_that_no_font_had_gets_one_warning():
    (found,) = typeset(f"Nova\n\nA {NO_FONT} b\n\nC {NO_FONT}").diagnostics
    assert (found.severity, found.line, found.column) == ("warning", 2, 3)
    assert "1 later line" in found.message


@pytest.mark.parametrize("text", ["Fire 🐉 breath", "🐉 Fire", "Fire🐉🐲", "𐀀𐀁 Linear B"])
def test_letters_past_the_basic_plane_are_not_dropped(text):
    document = typeset(f'{NO_FONT}\n#table(columns: 3, [2], "{text}", [x])')
    assert document.lines[-1].text == f"2\t{text}\tx"


@pytest.mark.parametrize("text", ["{{ 7 }}", "((a) b)", "f(x)(y)", "( a ) [[b]]"])
def test_hebrew_on_the_page_leaves_other_brackets_alone(text):
    assert [line.text for line in typeset(f'שלום\n\n#"{text}"').lines] == ["שלום", text]


def test_a_long_pdf_past_the_text_limit_is_refused_unread(monkeypatch):
    pdf = typst.compile(b"#for _ in range(101) [Some words #pagebreak(weak: true)]")
    monkeypatch.setattr("matrixc.readers.limits.TEXT_BYTES", 500)
    monkeypatch.delattr("matrixc.readers.pdf.document.page_content")
    assert "of text" in refusal(read_bytes(pdf, "a.pdf"), "too-large")


def test_a_password():
    assert "password" in refusal(read_bytes(LOCKED, "a.pdf"))


def test_the_limit_on_pages():
    pdf = pdfium.PdfDocument.new()
    for _ in range(2001):
        pdf.new_page(10, 10).close()
    assert "2,001 pages" in refusal(saved(pdf), "too-large")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("name", ["trinket.pdf", "trinket_sidebyside.pdf"])
def test_a_page_that_was_turned(name, rotation):
    pdf = pdfium.PdfDocument(FORMS / "same" / name)
    for page in pdf:
        page.set_rotation(rotation)
    assert characters(saved(pdf))[0].sets == trinket().sets


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn", [0, 90, 180, 270])
def test_untagged_text_that_is_drawn_sideways(drawn, rotation):
    table = "table(columns: 3, [2-11], [Jab high], [Go again], [12], [Kick], [YOU WIN])"
    markup = f"#rotate({drawn}deg, reflow: true, block(width: 8cm)[NOVA \\ SET A #{table}])"
    pdf = pdfium.PdfDocument.new()
    source = pdfium.PdfDocument(typst.compile(markup.encode()))
    pdf.import_pages(source)  # The tags stay behind.
    pdf[0].set_rotation(rotation)
    assert texts(saved(pdf)) == ["NOVA", "SET A", "2-11 Jab high Go again", "12 Kick YOU WIN"]
