"""Opening a PDF, making sure that its pages hold real text, and reading them."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from threading import Lock
from typing import BinaryIO

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from matrixc.core.document import Document
from matrixc.core.prose import listed
from matrixc.readers import formats, limits
from matrixc.readers.errors import TooLargeError, UnreadableError
from matrixc.readers.passages import Passage, passages_document
from matrixc.readers.pdf.lines import group_into_lines
from matrixc.readers.pdf.page import PageContent, page_content
from matrixc.readers.pdf.tagged import Block, TaggedPage, add_page, flattened, tags_on
from matrixc.readers.pdf.untagged import untagged_passages
from matrixc.readers.skipped import Skipped

# pdfium crashes if two threads enter it at once.
_PDFIUM = Lock()
_NO_LETTER = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
# A scan may still carry a page number or a scanner's stamp as text.
_STAMP_LENGTH = 60
_PAGES_WORTH_COUNTING = 100
_SCAN_SHARE = 0.25
_OUTLINED_LETTERS = 200
_USE_THE_ORIGINAL = "give matrixc the document that the PDF was made from"


def pdf_document(file: BinaryIO, path: str) -> Document:
    skipped = Skipped()
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(file)) as pdf:
            _check_size(pdf)
            passages = _passages(pdf, skipped)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError(
                "this PDF is protected by a password",
                "open it with the password, and save or print a copy that has none",
            ) from error
        raise formats.damaged("PDF") from error
    return passages_document(path, passages, skipped)


def _passages(pdf: pdfium.PdfDocument, skipped: Skipped) -> list[Passage]:
    """Read a PDF by its tags if it has useful ones, or else by the positions of its text."""
    if pdf.is_tagged():
        blocks: list[Block] = []
        for page, content in _pages(pdf, skipped):
            root = tags_on(page)
            add_page(blocks, TaggedPage(content, skipped).blocks(root), root)
        passages = list(flattened(blocks))
        if any(passage.text for passage in passages):
            return passages
        skipped.clear()  # Some programs mark everything as decoration.
    pages = [group_into_lines(content.runs) for _, content in _pages(pdf, skipped)]
    return list(untagged_passages(pages, skipped))


def _check_size(pdf: pdfium.PdfDocument) -> None:
    if len(pdf) > limits.PDF_PAGES:
        raise TooLargeError(
            f"this PDF has {len(pdf):,} pages, and the limit is {limits.PDF_PAGES:,}",
            "print only the pages with the sheets to a new PDF",
        )
    # Counting is many times quicker than reading, so a huge book is refused before it is read.
    size = 0
    for index in range(len(pdf) if len(pdf) > _PAGES_WORTH_COUNTING else 0):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            size += text.count_chars()
        limits.check_text_size(size)


def _pages(
    pdf: pdfium.PdfDocument, skipped: Skipped
) -> Iterator[tuple[pdfium.PdfPage, PageContent]]:
    """Yield each page with its content. Refuse scanned pages, unless they come before all text."""
    scans: list[int] = []
    size = 0
    for number in range(1, len(pdf) + 1):
        with closing(pdf[number - 1]) as page:
            content = page_content(page)
            text = "".join(run.text for run in content.runs).strip()
            if not _is_scan(content, text):
                size += len(text)
            elif size:
                scans.append(number)
            else:
                # Like prose before the first character, a cover is passed over.
                skipped.add("opening page of pictures", text)
                continue
            limits.check_text_size(size)
            _check_letters(text, number)
            skipped.add("picture", count=len(content.pictures))
            for words in _annotations(page):
                skipped.add("annotation", words)
            yield page, content
    if not size:
        raise UnreadableError(
            "this PDF has no text: its pages are scans, pictures or blank",
            f"{_USE_THE_ORIGINAL}, or run text recognition (OCR) on it first",
        )
    if scans:
        which = f"page {scans[0]} is" if len(scans) == 1 else f"pages {listed(scans)} are"
        raise UnreadableError(
            f"{which} scanned or all picture, with no text to read, so a sheet could be lost",
            "run text recognition (OCR) on the PDF, or print only its other pages to a new PDF",
        )


def _is_scan(content: PageContent, text: str) -> bool:
    """Return whether a page is a picture of text, or has its letters drawn as shapes."""
    if sum(content.pictures) >= _SCAN_SHARE:
        return len(text) <= _STAMP_LENGTH
    return not text and content.shapes >= _OUTLINED_LETTERS


def _check_letters(text: str, number: int) -> None:
    """Refuse a page on which more than a third of the glyphs stand for no known letter."""
    if len(text) > _STAMP_LENGTH and len(_NO_LETTER.findall(text)) > len(text) / 3:
        raise UnreadableError(
            f"the fonts on page {number} do not say which letters they draw",
            f"{_USE_THE_ORIGINAL}, or run text recognition (OCR) on it first",
        )


def _annotations(page: pdfium.PdfPage) -> Iterator[str]:
    """Yield the words of each note, stamp and form field. Links hide no text."""
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        key = b"V" if kind == raw.FPDF_ANNOT_WIDGET else b"Contents"
        size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
        words = (ctypes.c_ushort * (size // 2))()
        raw.FPDFAnnot_GetStringValue(annotation, key, words, size)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            yield bytes(words).decode("utf-16-le", "replace").rstrip("\0")
