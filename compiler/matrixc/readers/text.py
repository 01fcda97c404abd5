"""Choose the reader for a text file, by its suffix and its content."""

from collections import Counter
from collections.abc import Iterable, Sequence

from matrixc.core.document import Document
from matrixc.core.source import Line, Source
from matrixc.readers import formats, limits, mojibake, sniff
from matrixc.readers.encoding import split_lines
from matrixc.readers.passages import notes
from matrixc.readers.plain import plain_lines, source_lines


def text_document(text: str, path: str) -> Document:
    limits.check_text_size(len(text))
    source = Source(path, split_lines(text))
    limits.check_line_lengths(path, source.lines)
    lines = mojibake.repair(source_lines(source))
    passed: Counter[str] = Counter()
    stripped = list(_stripped(lines, formats.suffix(path), passed))
    return Document(source, stripped, notes=notes(passed))


def _stripped(lines: Sequence[Line], suffix: str, passed: Counter[str]) -> Iterable[Line]:
    if suffix == ".cards":
        return plain_lines(lines)
    if suffix not in formats.MARKDOWN_SUFFIXES:
        expected = suffix in formats.DELIMITED_SUFFIXES
        if delimiter := sniff.find_delimiter(lines, expected=expected):
            from matrixc.readers.delimited import delimited_lines

            return limits.within_length(plain_lines(delimited_lines(lines, delimiter)))
        if not sniff.is_markdown(lines):
            return plain_lines(lines)
    from matrixc.readers.markdown.blocks import markdown_lines

    return limits.within_length(plain_lines(markdown_lines(lines, passed)))
