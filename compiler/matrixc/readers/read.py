"""Read any supported file. Nothing here raises on bad content: the document carries the error."""

import io
import stat
from pathlib import Path
from typing import BinaryIO

from matrixc.core.document import Document
from matrixc.readers import formats, limits
from matrixc.readers.errors import TooLargeError, UnreadableError
from matrixc.readers.text import decode, text_document

STDIN = "<stdin>"


def read_file(path: Path) -> Document:
    try:
        # Merely opening a pipe can wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            return _not_a_file(path).document(str(path))
        with path.open("rb") as file:
            return _read(file, str(path))
    except OSError as error:
        return _cannot_open(error).document(str(path))


def read_stream(stream: BinaryIO, path: str = STDIN) -> Document:
    """Like `read_bytes`, but stops at the size limit if the stream never ends."""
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
    return _read(io.BytesIO(data), path)


def read_text(text: str, path: str) -> Document:
    try:
        return text_document(text, path)
    except UnreadableError as refusal:
        return refusal.document(path)


def _read(file: BinaryIO, path: str) -> Document:
    head = file.read(formats.HEAD_BYTES)
    file.seek(0)
    try:
        if formats.is_pdf(head):
            from matrixc.readers.pdf.document import pdf_document

            return pdf_document(file, path)
        if formats.is_office(head):
            from matrixc.readers.office.archive import office_document

            return office_document(file, path)
        formats.refuse_foreign(head)
        return text_document(_decoded(file, path), path)
    except UnreadableError as refusal:
        return refusal.document(path)


def _decoded(file: BinaryIO, path: str) -> str:
    data = file.read(limits.TEXT_BYTES + 1)
    suffix = formats.suffix(path)
    misnamed = suffix in (*formats.PDF_SUFFIXES, *formats.OFFICE_SUFFIXES)
    try:
        limits.check_text_size(len(data))
        text, _ = decode(data, path)
    except UnreadableError:
        if not misnamed:
            raise
        text = ""
    if misnamed and "\n" not in text.strip():
        raise formats.damaged(f"{suffix} file")
    return text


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
