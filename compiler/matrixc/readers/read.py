"""Read any supported file. Nothing here raises on bad content: the document carries the error."""

from pathlib import Path

from matrixc.core.document import Document
from matrixc.core.source import Source
from matrixc.readers import limits
from matrixc.readers.encoding import decode, split_lines
from matrixc.readers.plain import plain_lines
from matrixc.readers.refusal import UnreadableError

STDIN = "<stdin>"


def read_file(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            data = file.read(limits.TEXT_BYTES + 1)
    except OSError as error:
        refusal = UnreadableError(f"cannot open this file: {error.strerror}", "check the path")
        return refusal.document(str(path))
    return read_bytes(data, str(path))


def read_bytes(data: bytes, path: str) -> Document:
    try:
        limits.check_text_size(len(data))
        return read_text(decode(data)[0], path)
    except UnreadableError as refusal:
        return refusal.document(path)


def read_text(text: str, path: str) -> Document:
    try:
        limits.check_text_size(len(text))
        lines = split_lines(text)
        limits.check_line_lengths(path, lines)
        source = Source(path, lines)
        return Document(source, plain_lines(source))
    except UnreadableError as refusal:
        return refusal.document(path)
