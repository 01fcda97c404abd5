"""The sizes past which a file is refused."""

from collections.abc import Iterable, Iterator, Sequence

from matrixc.core.prose import shortened
from matrixc.core.source import Line, Source, Span
from matrixc.readers.errors import TooLargeError

MEGABYTE = 1024 * 1024
TEXT_BYTES = 10 * MEGABYTE
LINE_LENGTH = 10_000
PDF_PAGES = 2_000
UNPACKED_BYTES = 100 * MEGABYTE
WORKBOOK_CELLS = 500_000
PICTURE_BYTES = 50 * MEGABYTE
PICTURE_PIXELS = 70_000_000
PAGE_BYTES = 200 * 1024
FONT_BYTES = 30 * MEGABYTE
SVG_SHAPES = 200_000

SPLIT_IT = "check that this is the right file; if it is, split it into several"


def check_text_size(size: int) -> None:
    if size > TEXT_BYTES:
        message = f"this file holds more than the limit of {TEXT_BYTES // MEGABYTE} MB of text"
        raise TooLargeError(message, SPLIT_IT)


def check_line_lengths(path: str, lines: Sequence[str]) -> None:
    if max(map(len, lines), default=0) <= LINE_LENGTH:
        return
    number, line = next((n, line) for n, line in enumerate(lines, 1) if len(line) > LINE_LENGTH)
    source = Source(path, [*lines[: number - 1], shortened(line, 60)])
    raise _too_long(line, Span(source, number, 1, number, 2))


def within_length(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield lines, refusing any that has grown too long by joining several lines of the file."""
    for line in lines:
        if len(line.text) > LINE_LENGTH:
            raise _too_long(line.text, line.span(0, 1))
        yield line


def _too_long(text: str, span: Span) -> TooLargeError:
    return TooLargeError(
        f"this line has {len(text):,} characters, and the limit is {LINE_LENGTH:,}",
        "shorten it, or put each row on a line of its own",
        span,
    )
