"""Binding PDFs into a book, with their tags, so that it can still be read aloud and read back.

Typst needs some 30 MB for each page of tables in a document, so a book is set in parts.
pdfium can join pages too, but it drops their tags.
"""

from collections.abc import Sequence
from io import BytesIO
from itertools import islice

from pikepdf import (
    Array,
    Dictionary,
    Name,
    NumberTree,
    Object,
    ObjectStreamMode,
    OutlineItem,
    Page,
    Pdf,
)


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """Return the width and height of each page, in points."""
    with Pdf.open(BytesIO(pdf)) as opened:
        return [(float(page.mediabox[2]), float(page.mediabox[3])) for page in opened.pages]


def bind(frame: bytes, parts: Sequence[tuple[str, bytes]]) -> bytes:
    """Return a book of parts, each of which has a title for its bookmark.

    The frame ends with a stand-in for each page of the parts. What a stand-in shows, such as its
    page number, is printed over the page that replaces it, and links to it lead to that page.
    """
    with Pdf.open(BytesIO(frame)) as book:
        end, tree = len(book.pages), book.Root.StructTreeRoot
        # pikepdf needs a tree to be an object of its own.
        tree.ParentTree = book.make_indirect(tree.ParentTree)
        starts = [_append(book, content) for _, content in parts]
        pages = list(book.pages)
        first = end - len(pages[end:])
        _replace(pages[:first], pages[first:end], pages[end:])
        del book.pages[first:end]
        with book.open_outline() as outline:
            for (title, _), start in zip(parts, starts, strict=True):
                outline.root.append(OutlineItem(title, first + start - end))
        bound = BytesIO()
        book.save(bound, deterministic_id=True, object_stream_mode=ObjectStreamMode.generate)
    return bound.getvalue()


def _append(book: Pdf, content: bytes) -> int:
    """Add a PDF's pages and tags to the book, and return the index of its first page."""
    start, tree = len(book.pages), book.Root.StructTreeRoot
    with Pdf.open(BytesIO(content)) as part:
        _simplify(part.Root.StructTreeRoot)
        book.pages.extend(part.pages)
        tags = book.copy_foreign(part.Root.StructTreeRoot)
    # Pages find their tags by number, and the numbers may not clash.
    offset = int(tree.ParentTreeNextKey)
    for page in islice(book.pages, start, None):
        if Name.StructParents in page.obj:
            page.obj.StructParents += offset
    parents = NumberTree(tree.ParentTree)
    for number, found in NumberTree(book.make_indirect(tags.ParentTree)).items():
        parents[offset + number] = found
    tree.ParentTreeNextKey = offset + int(tags.ParentTreeNextKey)
    section, whole = tags.K[0], tree.K[0]
    section.S, section.P = Name.Part, whole
    whole.K.append(section)
    return start


def _simplify(tag: Object) -> None:
    """Remove the names by which the cells below a tag refer to their headers.

    They take much memory, and would clash in a book. A header's scope is enough for a screen
    reader, since no cell of a part spans others.
    """
    if Name.ID in tag:
        del tag.ID
    elif tag.get(Name.S) != Name.TD:
        for child in _dictionaries(tag, "/K"):
            _simplify(child)
    elif Name.A in tag:
        del tag.A


def _dictionaries(owner: Object, key: str) -> list[Dictionary]:
    """Return the dictionaries in an entry, which may hold one value or an array."""
    value = owner.get(key)
    values = value.as_list() if isinstance(value, Array) else [value]
    return [each for each in values if isinstance(each, Dictionary)]


def _replace(front: Sequence[Page], stand_ins: Sequence[Page], pages: Sequence[Page]) -> None:
    """Print each stand-in over its page, and turn the front pages' links from one to the other."""
    replacements = {}
    for stand_in, page in zip(stand_ins, pages, strict=True):
        replacements[stand_in.obj.objgen] = page.obj
        page.resources[Name.XObject] = page.resources.get(Name.XObject, Dictionary())
        page.resources.XObject.StandIn = stand_in.as_form_xobject()
        page.contents_add(b"q\n", prepend=True)
        page.contents_add(b"\nQ /Artifact BMC /StandIn Do EMC")
    for page in front:
        for link in _dictionaries(page.obj, "/Annots"):
            link.Dest[0] = replacements.get(link.Dest[0].objgen, link.Dest[0])
