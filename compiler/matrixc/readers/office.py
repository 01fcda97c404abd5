"""Opening a zip archive or an old Office file, and telling which kind of document it is."""

import zlib
from typing import BinaryIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from matrixc.core.document import Document
from matrixc.readers import formats, limits
from matrixc.readers.errors import TooLargeError, UnreadableError
from matrixc.readers.office_xml import links

# These are the ways in which zipfile, the XML parser and our readers fail on broken input.
_BROKEN_ARCHIVE = (BadZipFile, zlib.error, ParseError, EOFError, OSError)
_BROKEN_CONTENT = (LookupError, ValueError, RuntimeError, OverflowError)
_KINDS = {".docx": "Word document", ".xlsx": "Excel workbook"}


def office_document(file: BinaryIO, path: str) -> Document:
    """Read a Word document or an Excel workbook, and refuse any other archive."""
    if formats.is_compound(file.read(formats.HEAD_BYTES)):
        raise _compound_refusal(file.read(limits.TEXT_BYTES), formats.suffix(path))
    try:
        with ZipFile(file) as archive:
            _check_size(archive)
            return _read(archive, path)
    except (*_BROKEN_ARCHIVE, *_BROKEN_CONTENT) as error:
        raise formats.damaged(_KINDS.get(formats.suffix(path), "document")) from error


def _read(archive: ZipFile, path: str) -> Document:
    named = [link.name for link in links(archive, "").values() if link.kind == "officeDocument"]
    for main in (*named, *archive.namelist()):
        if main.startswith("word/document") or (main in named and main.endswith("document.xml")):
            from matrixc.readers.word import word_document

            return word_document(archive, main, path)
        if main.endswith("workbook.xml"):
            from matrixc.readers.excel import excel_document

            return excel_document(archive, main, path)
    raise _archive_refusal(archive, formats.suffix(path))


def _check_size(archive: ZipFile) -> None:
    # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
    size = sum(member.file_size for member in archive.infolist())
    if size > limits.UNPACKED_BYTES:
        raise TooLargeError(
            f"this file unpacks to {-(-size // limits.MEGABYTE):,} MB, "
            f"and the limit is {limits.UNPACKED_BYTES // limits.MEGABYTE} MB",
            "take out its pictures, or split it into several files",
        )


def _archive_refusal(archive: ZipFile, suffix: str) -> UnreadableError:
    """Return the error for an archive that is neither a Word document nor an Excel workbook."""
    names = archive.namelist()
    kind = archive.read("mimetype") if "mimetype" in names else b""
    if b"opendocument.spreadsheet" in kind:
        return _save_as("an OpenDocument spreadsheet (.ods)", ".xlsx or .csv")
    if b"opendocument.text" in kind:
        return _save_as("an OpenDocument text (.odt)", ".docx")
    if "xl/workbook.bin" in names:
        return _save_as("a binary Excel workbook (.xlsb)", ".xlsx")
    if "Index/Document.iwa" in names:
        return _save_as("a Pages or Numbers file", ".docx or .xlsx")
    if kind or any(name.startswith("ppt/") for name in names):
        return _save_as("a presentation, a drawing or an e-book", "a PDF")
    if suffix in _KINDS:
        return formats.damaged(_KINDS[suffix])
    return UnreadableError("this is a zip archive", "unpack it, and give matrixc the files inside")


def _compound_refusal(data: bytes, suffix: str) -> UnreadableError:
    """Return the error for an old or locked Office file, going by its streams or its suffix."""

    def holds(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in data

    old_word = _save_as("an old Word document (.doc)", ".docx")
    old_excel = _save_as("an old Excel workbook (.xls)", ".xlsx or .csv")
    locked = UnreadableError(
        "this file is protected by a password",
        "open it in Word or Excel, remove the password under File > Info, and save a copy",
    )
    for stream, refusal in (
        ("EncryptedPackage", locked),
        ("WordDocument", old_word),
        ("Workbook", old_excel),
    ):
        if holds(stream):
            return refusal
    by_suffix = {".doc": old_word, ".xls": old_excel, ".docx": locked, ".xlsx": locked}
    return by_suffix.get(suffix) or _save_as("an old Office file", ".docx, .xlsx or a PDF")


def _save_as(kind: str, better: str) -> UnreadableError:
    return UnreadableError(
        f"this is {kind}, which matrixc does not read", f"open it, and save it as {better}"
    )
