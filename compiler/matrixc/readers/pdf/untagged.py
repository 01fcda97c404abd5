"""Reading a PDF without tags, line by line in the order of drawing, as a paste would."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from matrixc.readers.passages import PAGE_BREAK, Passage
from matrixc.readers.pdf.page import Run
from matrixc.readers.skipped import DECORATION, Skipped

# These sizes are in heights of the most common line.
_HEADING_HEIGHT = 1.3
_SMALL_PRINT = 0.9
_MARGIN_GAP = 1.8
_DIGITS = re.compile(r"\d+")
# This matches a word that broke after its hyphen, or a range that broke in a narrow column.
_BROKEN = re.compile(r"[^\W\d_][-\xad]\n[^\W\d_]|\A\d+[-–]\n\d+\s*\Z")


def untagged_passages(pages: Sequence[Sequence[Run]], skipped: Skipped) -> Iterator[Passage]:
    """Yield a passage for each line of each page, leaving out page headers and footers."""
    heights: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        heights[round(line.height, 1)] += len(line.text)
    usual_height = max(heights, key=heights.__getitem__, default=0)
    decoration = _headers_and_footers(pages, usual_height)
    for number, lines in enumerate(pages):
        yield PAGE_BREAK
        for line in (line for line in lines if (number, line) in decoration):
            skipped.add(DECORATION, line.text)
        body = [line for line in lines if (number, line) not in decoration]
        yield from _passages(body, usual_height)


def _passages(lines: Sequence[Run], usual_height: float) -> Iterator[Passage]:
    """Yield a page's lines, joining those that broke at a hyphen. Tall lines are headings."""
    start = ""
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        text = line.text.strip()
        if after and _is_broken(line.text, after.text):
            start += text
            continue
        yield Passage(start + text, is_heading=line.height >= _HEADING_HEIGHT * usual_height)
        start = ""


def _is_broken(line: str, after: str) -> bool:
    return bool(_BROKEN.search(f"{line}\n{after}"))


def _headers_and_footers(
    pages: Sequence[Sequence[Run]], usual_height: float
) -> set[tuple[int, Run]]:
    """Find the lines in the margins that recur on most pages, alike but for a number."""
    alike: dict[tuple[str, int], list[tuple[int, Run]]] = {}
    for number, lines in enumerate(pages):
        for line in _margin_lines(lines, usual_height):
            look = _DIGITS.sub("0", line.text.strip()), round(line.middle)
            alike.setdefault(look, []).append((number, line))
    return {
        (number, line)
        for found in alike.values()
        if len(found) >= max(2, len(pages) - 1)
        for number, line in found
        # On the first page, the line at the top may be the only place that gives the name.
        if number or line != pages[0][0]
    }


def _margin_lines(lines: Sequence[Run], usual_height: float) -> Iterator[Run]:
    """Yield a page's top and bottom lines if they are small or stand apart from the rest."""
    levels = sorted({round(line.middle) for line in lines})
    for edge, inner in (levels[:2], levels[:-3:-1]) if len(levels) > 1 else ():
        apart = abs(edge - inner) > _MARGIN_GAP * usual_height
        tallest = usual_height * (_HEADING_HEIGHT if apart else _SMALL_PRINT)
        yield from (line for line in lines if round(line.middle) == edge and line.height < tallest)
