"""A PDF without tags gives lines in the order of drawing, much as a paste from it would."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from matrixc.readers.passages import PAGE_BREAK, Passage
from matrixc.readers.pdf.page import Run

# In heights of the common line.
_HEADING_HEIGHT = 1.3
_SMALL_PRINT = 0.9
_MARGIN_GAP = 1.8
_DIGITS = re.compile(r"\d+")
# A word broken after its hyphen, or a range in a narrow column.
_BROKEN = re.compile(r"[^\W\d_][-\xad]\n[^\W\d_]|\A\d+[-–]\n\d+\s*\Z")


def untagged_passages(pages: Sequence[Sequence[Run]], passed: Counter[str]) -> Iterator[Passage]:
    """`pages` holds the lines of each page."""
    heights: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        heights[round(line.height, 1)] += len(line.text)
    common = max(heights, key=heights.__getitem__, default=0)
    running = _running_lines(pages, common)
    passed["line of page decoration"] += len(running)
    for number, lines in enumerate(pages):
        yield PAGE_BREAK
        body = [line for line in lines if (number, line) not in running]
        yield from _passages(body, common)


def _passages(lines: Sequence[Run], common: float) -> Iterator[Passage]:
    start = ""
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        text = line.text.strip()
        if after and _is_broken(line.text, after.text):
            start += text
            continue
        yield Passage(start + text, is_heading=line.height >= _HEADING_HEIGHT * common)
        start = ""


def _is_broken(line: str, after: str) -> bool:
    return bool(_BROKEN.search(f"{line}\n{after}"))


def _running_lines(pages: Sequence[Sequence[Run]], common: float) -> set[tuple[int, Run]]:
    """Small or detached lines at the top or the foot of most pages, alike but for a number."""
    alike: dict[tuple[str, int], list[tuple[int, Run]]] = {}
    for number, lines in enumerate(pages):
        for line in _outermost(lines, common):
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


def _outermost(lines: Sequence[Run], common: float) -> Iterator[Run]:
    levels = sorted({round(line.middle) for line in lines})
    for edge, inner in (levels[:2], levels[:-3:-1]) if len(levels) > 1 else ():
        apart = abs(edge - inner) > _MARGIN_GAP * common
        tallest = common * (_HEADING_HEIGHT if apart else _SMALL_PRINT)
        yield from (line for line in lines if round(line.middle) == edge and line.height < tallest)
