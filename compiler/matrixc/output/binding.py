"""Binding PDFs into a book, with their tags, so that it can still be read aloud and read back.

Typst needs some 30 MB for each page of tables in a document, so a book is set in parts.
pdfium can join pages too, but it drops their tags, and pikepdf does not run in a browser.
"""

from codecs import BOM_UTF16_BE
from collections.abc import Sequence
from io import BytesIO
from itertools import islice
from typing import Any

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DecodedStreamObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
)

from matrixc.output.packing import Packer


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """Return the width and height of each page, in points."""
    with _open(pdf) as opened:
        return [(float(page.mediabox[2]), float(page.mediabox[3])) for page in opened.pages]


def bind(frame: bytes, parts: Sequence[tuple[str, bytes]]) -> bytes:
    """Return a book of parts, each of which has a title for its bookmark.

    The frame ends with a stand-in for each page of the parts. What a stand-in shows, such as its
    page number, is printed over the page that replaces it, and links to it lead to that page.
    """
    count = sum(len(page_sizes(content)) for _, content in parts)
    with _open(frame) as book:
        packer, pages = Packer(book.pdf_header), _pages(book)
        stand_ins = islice(pages, len(pages) - count, None)
        marks = []
        for title, content in parts:
            # One part at a time is held as objects, which take far more memory than its bytes.
            with _open(content) as part:
                replacements = _pages(part)
                for page in replacements:
                    _replace(packer, next(stand_ins), page)
                _append_tags(packer, book, part)
                marks.append((title, packer.refer(replacements[0])))
                packer.take(part)
        _append_bookmarks(packer, book, marks)
        return packer.finish(book)


def _open(pdf: bytes) -> PdfReader:
    # Typst's files are sound, and a lenient reader first searches every object for damage.
    return PdfReader(BytesIO(pdf), strict=True)


def _pages(pdf: PdfReader) -> list[Any]:
    """Return references to the pages. Those of `pdf.pages` are copies, which are not written."""
    return [page.indirect_reference for page in pdf.pages]


def _set(owner: Any, **entries: object) -> Any:
    """Put entries in a dictionary, and return it."""
    owner.update({NameObject(f"/{key}"): value for key, value in entries.items()})
    return owner


def _replace(packer: Packer, old: Any, new: Any) -> None:
    """Put a page in the place of its stand-in, and print the stand-in over it."""
    packer.replace(old, new)
    stand_in, page = old.get_object(), new.get_object()
    _set(
        stand_in["/Contents"],
        Type=NameObject("/XObject"),
        Subtype=NameObject("/Form"),
        BBox=stand_in["/MediaBox"],
        Resources=stand_in.raw_get("/Resources"),
    )
    # Pages may share their resources, so each gets a copy.
    resources: Any = DictionaryObject(page["/Resources"])
    drawings = DictionaryObject(resources.get("/XObject", DictionaryObject()).get_object())
    _set(resources, XObject=_set(drawings, StandIn=stand_in.raw_get("/Contents")))
    before, after = _stream(packer, b"q\n"), _stream(packer, b"\nQ /Artifact BMC /StandIn Do EMC")
    contents = ArrayObject([before, page.raw_get("/Contents"), after])
    _set(page, Parent=stand_in.raw_get("/Parent"), Resources=resources, Contents=contents)


def _stream(packer: Packer, content: bytes) -> IndirectObject:
    reference, stream = packer.reserve(), DecodedStreamObject()
    stream.set_data(content)
    packer.write(reference, stream)
    return reference


def _append_tags(packer: Packer, book: Any, part: Any) -> None:
    """Make a part's tags the book's last section."""
    tree, tags = book.root_object["/StructTreeRoot"], part.root_object["/StructTreeRoot"]
    # Pages find their tags by number, and the numbers may not clash.
    offset = tree["/ParentTreeNextKey"]
    for reference in _pages(part):
        if "/StructParents" in (page := reference.get_object()):
            _set(page, StructParents=NumberObject(offset + page["/StructParents"]))
    parents = tags["/ParentTree"]["/Nums"]
    for number, found in zip(parents[::2], parents[1::2], strict=True):
        tree["/ParentTree"]["/Nums"].extend([NumberObject(offset + number), packer.refer(found)])
    _set(tree, ParentTreeNextKey=NumberObject(offset + tags["/ParentTreeNextKey"]))
    section, whole = tags["/K"][0], tree["/K"][0]
    _simplify(_set(section.get_object(), S=NameObject("/Part"), P=whole))
    whole.get_object()["/K"].append(packer.refer(section))


def _simplify(tag: Any) -> None:
    """Remove the names by which the cells below a tag refer to their headers.

    They would clash in a book. A header's scope is enough for a screen reader, since no cell of a
    part spans others.
    """
    if "/ID" in tag:
        del tag["/ID"]
    elif tag.get("/S") == "/TD":
        tag.pop("/A", None)
    else:
        for child in tag.get("/K", ()):
            if type(child) is IndirectObject:
                _simplify(child.get_object())


def _append_bookmarks(packer: Packer, book: Any, marks: list[tuple[str, IndirectObject]]) -> None:
    """Add a bookmark for each title and page, after those of the book's own headings."""
    if not marks:
        return
    parent = book.root_object.raw_get("/Outlines")
    outline = parent.get_object()
    chain = [outline.raw_get("/Last"), *(packer.reserve() for _ in marks)]
    _set(outline["/Last"], Next=chain[1])
    _set(outline, Last=chain[-1], Count=NumberObject(outline["/Count"] + len(marks)))
    for at, (title, page) in enumerate(marks, start=1):
        name = ByteStringObject(BOM_UTF16_BE + title.encode("utf-16-be"))
        mark = _set(DictionaryObject(), Title=name, Parent=parent)
        _set(mark, Dest=ArrayObject([page, NameObject("/Fit")]), Prev=chain[at - 1])
        if at < len(marks):
            _set(mark, Next=chain[at + 1])
        packer.write(chain[at], mark)
