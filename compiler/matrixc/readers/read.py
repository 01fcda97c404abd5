"""Reading any supported file. Bad content never raises: the document carries the error."""

import io
import stat
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from matrixc.core.document import Document
from matrixc.core.source import Line, Source
from matrixc.readers import doubts, formats, limits
from matrixc.readers.errors import TooLargeError, UnreadableError
from matrixc.readers.headings import with_headings
from matrixc.readers.normalise import repair_mojibake
from matrixc.readers.text import decode, plain_lines, source_lines, split_lines

STDIN = "<stdin>"


def read_file(path: Path) -> Document:
    """Read the file at `path`."""
    try:
        # Merely opening a pipe can wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            return _not_a_file(path).document(str(path))
        with path.open("rb") as file:
            return _read(file, str(path))
    except OSError as error:
        return _cannot_open(error).document(str(path))


def read_stream(stream: BinaryIO, path: str = STDIN) -> Document:
    """Read a stream, stopping at the size limit if it never ends."""
    try:
        head = stream.read(formats.HEAD_BYTES)
        is_text = not (formats.is_pdf(head) or formats.is_office(head))
        data = head + stream.read(limits.TEXT_BYTES if is_text else limits.UNPACKED_BYTES)
    except OSError as error:
        return _cannot_open(error).document(path)
    if len(data) > limits.UNPACKED_BYTES:
        message = f"more than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB came through the pipe"
        return TooLargeError(message, "give matrixc the name of the file instead").document(path)
    return read_bytes(data, path)


def read_bytes(data: bytes, path: str) -> Document:
    """Read a file's content. `path` names the file in messages, and hints at its format."""
    return _read(io.BytesIO(data), path)


def read_text(text: str, path: str) -> Document:
    """Read plain text, Markdown or CSV that is already decoded."""
    try:
        limits.check_text_size(len(text))
        source = Source(path, split_lines(text))
        limits.check_line_lengths(path, source.lines)
        written = source_lines(source)
        lines = repair_mojibake(written)
        document = _without_markup(source, lines)
        if formats.suffix(path) != ".cards":
            document = replace(document, lines=with_headings(document.lines))
        return replace(document, guesses=(*document.guesses, *doubts.repairs(written, lines)))
    except UnreadableError as refusal:
        return refusal.document(path)


def _read(file: BinaryIO, path: str) -> Document:
    """Hand a file to the reader for its format, which is imported only when it is needed."""
    head = file.read(formats.HEAD_BYTES)
    file.seek(0)
    try:
        if formats.is_pdf(head):
            from matrixc.readers.pdf.document import pdf_document

            return pdf_document(file, path)
        if formats.is_office(head):
            from matrixc.readers.office import office_document

            return office_document(file, path)
        formats.refuse_unsupported(head)
        text, encoding = _read_and_decode(file, path)
        return doubts.with_encoding_told(read_text(text, path), encoding)
    except UnreadableError as refusal:
        return refusal.document(path)


def _read_and_decode(file: BinaryIO, path: str) -> tuple[str, str]:
    """Return a file's text and encoding. A .pdf, .docx or .xlsx without lines is damaged."""
    data = file.read(limits.TEXT_BYTES + 1)
    suffix = formats.suffix(path)
    misnamed = suffix in (*formats.PDF_SUFFIXES, *formats.OFFICE_SUFFIXES)
    try:
        limits.check_text_size(len(data))
        text, (encoding, *_) = decode(data)
    except UnreadableError:
        if not misnamed:
            raise
        text = encoding = ""
    if misnamed and "\n" not in text.strip():
        raise formats.damaged(f"{suffix} file")
    return text, encoding


def _without_markup(source: Source, lines: Sequence[Line]) -> Document:
    """Read the lines as plain text, CSV or Markdown, whichever they are."""
    suffix = formats.suffix(source.path)
    if suffix == ".cards":
        return doubts.text_document(source, list(plain_lines(lines)))
    if suffix not in formats.MARKDOWN_SUFFIXES:
        expected = suffix in formats.DELIMITED_SUFFIXES
        lines = formats.with_export_comments(lines) if expected else lines
        if delimiter := formats.find_delimiter(lines, expected=expected):
            from matrixc.readers.delimited import delimited_lines

            rows = list(limits.within_length(plain_lines(delimited_lines(lines, delimiter))))
            return doubts.text_document(source, rows)
        if not formats.is_markdown(lines):
            return doubts.text_document(source, list(plain_lines(lines)))
    from matrixc.readers.markdown import markdown_document

    return markdown_document(source, lines)


def _not_a_file(path: Path) -> UnreadableError:
    if path.is_dir():
        return UnreadableError("this is a folder, not a file", "name one of the files in it")
    return UnreadableError(
        "this is a pipe or a device, not a file",
        "save its text to a file, or send it to standard input and give `-` as the path",
    )


def _cannot_open(error: OSError) -> UnreadableError:
    return UnreadableError(
        f"cannot open this file: {(error.strerror or 'it cannot be read').lower()}",
        "check that it is there and that you may read it, and close it in other programs",
    )


def as_read(name: str) -> str:
    """Return a typed name as a file gives it: accents composed, quotes straight, spaces single."""
    return " ".join(word for line in read_text(name, ".cards").lines for word in line.text.split())
