"""The sizes past which a file is refused."""

from collections.abc import Sequence

from matrixc.core.prose import shortened
from matrixc.core.source import Source, Span
from matrixc.readers.refusal import TooLargeError

MEGABYTE = 1024 * 1024
TEXT_BYTES = 10 * MEGABYTE
LINE_LENGTH = 10_000
PDF_PAGES = 2_000
DOCUMENT_BYTES = 100 * MEGABYTE
"""A PDF, or a docx or xlsx once it is unpacked."""

SPLIT_IT = "check that this is the right file; if it is, split it into several"


def check_text_size(size: int) -> None:
    if size > TEXT_BYTES:
        raise TooLargeError(
            f"this file holds more than {TEXT_BYTES // MEGABYTE} MB of text", SPLIT_IT
        )


def check_line_lengths(path: str, lines: Sequence[str]) -> None:
    if max(map(len, lines), default=0) <= LINE_LENGTH:
        return
    number, line = next((n, line) for n, line in enumerate(lines, 1) if len(line) > LINE_LENGTH)
    source = Source(path, [*lines[: number - 1], shortened(line, 60)])
    raise TooLargeError(
        f"this line has {len(line):,} characters, and the limit is {LINE_LENGTH:,}",
        "put each row on a line of its own",
        Span(source, number, 1, number, 2),
    )
