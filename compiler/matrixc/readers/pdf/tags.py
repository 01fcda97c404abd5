"""The part of a tagged PDF's outline that is on one page."""

import ctypes
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw


class Tag(NamedTuple):
    kind: str
    children: list["Tag | int | None"]
    """Tags and the marks of runs. None stands for what is empty or on another page."""
    is_described: bool = False
    """It has a text for those who cannot see it, so it is a picture."""
    columns: int = 1


def tags_on(page: pdfium.PdfPage) -> Tag:
    tree = raw.FPDF_StructTree_GetForPage(page.raw)
    try:
        count = raw.FPDF_StructTree_CountChildren(tree)
        roots = (raw.FPDF_StructTree_GetChildAtIndex(tree, index) for index in range(count))
        return Tag("Document", [_tag(root) for root in roots if root])
    finally:
        raw.FPDF_StructTree_Close(tree)


def _tag(element: Any) -> Tag:
    children: list[Tag | int | None] = []
    for index in range(raw.FPDF_StructElement_CountChildren(element)):
        if child := raw.FPDF_StructElement_GetChildAtIndex(element, index):
            children.append(_tag(child))
        else:
            mark = raw.FPDF_StructElement_GetChildMarkedContentID(element, index)
            children.append(mark if mark >= 0 else None)
    name = ctypes.create_string_buffer(128)
    raw.FPDF_StructElement_GetType(element, name, len(name))
    kind = name.raw.decode("utf-16-le", "replace").rstrip("\0")
    described = kind == "Figure" and raw.FPDF_StructElement_GetAltText(element, None, 0) > 2
    return Tag(kind, children, described, _columns(element) if kind in ("TD", "TH") else 1)


def _columns(cell: Any) -> int:
    span = ctypes.c_float(1)
    for index in range(raw.FPDF_StructElement_GetAttributeCount(cell)):
        attributes = raw.FPDF_StructElement_GetAttributeAtIndex(cell, index)
        if value := raw.FPDF_StructElement_Attr_GetValue(attributes, b"ColSpan"):
            raw.FPDF_StructElement_Attr_GetNumberValue(value, span)
    return int(span.value) if 1 <= span.value < 1000 else 1
