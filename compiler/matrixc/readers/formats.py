"""Which files matrixc reads, and what to tell the owner of one that it does not."""

import re
from pathlib import PurePath

from matrixc.readers.errors import UnreadableError

PLAIN_SUFFIXES = (".sheet", ".cards", ".txt")
MARKDOWN_SUFFIXES = (".md", ".markdown")
DELIMITED_SUFFIXES = (".csv", ".tsv")
TEXT_SUFFIXES = (*PLAIN_SUFFIXES, *MARKDOWN_SUFFIXES, *DELIMITED_SUFFIXES)
PDF_SUFFIXES = (".pdf",)
OFFICE_SUFFIXES = (".docx", ".xlsx")
SUFFIXES = (*TEXT_SUFFIXES, *PDF_SUFFIXES, *OFFICE_SUFFIXES)

HEAD_BYTES = 1024
"""How much of a file tells its format."""

_PDF = re.compile(rb"(?:\A(?:\xef\xbb\xbf)?|[\r\n])%PDF-\d")
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_FOREIGN = (
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0{4}|\0...ftyp(hei|avi)",
        "this is a picture, and matrixc reads only text",
        "give matrixc the document that it shows, or type the tables into a text file",
    ),
    (
        rb"\{\\rtf",
        "this is a Rich Text (.rtf) file, which matrixc does not read",
        "open it in your word processor, and save it as .docx or as plain text",
    ),
    (
        rb"(?i)(\xef\xbb\xbf)?\s*(<!doctype html|<html[ >]|<\?xml )",
        "this is a web page or an XML file, which matrixc does not read",
        "open it, then copy the tables into a text file or print it to a PDF",
    ),
    (
        rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ",
        "this is a compressed archive",
        "unpack it, and give matrixc the files inside",
    ),
)


def suffix(path: str) -> str:
    return PurePath(path).suffix.lower()


def is_pdf(head: bytes) -> bool:
    return bool(_PDF.search(head))


def is_office(head: bytes) -> bool:
    """A zip archive, or the compound file that holds an old or a locked Office document."""
    return head.startswith((*_ZIP, _COMPOUND))


def is_compound(head: bytes) -> bool:
    return head.startswith(_COMPOUND)


def refuse_foreign(head: bytes) -> None:
    for signature, message, hint in _FOREIGN:
        if re.match(signature, head, re.DOTALL):
            raise UnreadableError(message, hint)


def damaged(kind: str) -> UnreadableError:
    return UnreadableError(
        f"this {kind} is damaged or incomplete",
        "download or copy it again, or save it afresh from the program that made it",
    )
