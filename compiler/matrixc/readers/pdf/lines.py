"""From runs of text to the lines that a reader sees, and from wrapped lines to paragraphs."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

from matrixc.readers.pdf.bidi import in_typing_order
from matrixc.readers.pdf.page import RIGHT_TO_LEFT, Box, Run

# In heights of a line.
_SAME_LINE = 0.45
_WORD_GAP = 0.13
_SPARE_ROOM = 1.5


def lines_of(runs: Sequence[Run]) -> list[Run]:
    """One run for each line, in the order of drawing."""
    lines: list[list[Run]] = []
    for run in runs:
        if lines and _carries_on(lines[-1][-1], run):
            lines[-1].append(run)
        else:
            lines.append([run])
    return [line for line in map(_merged, lines) if line.text.strip()]


def unwrapped(lines: Iterable[Run]) -> str:
    pieces = [line.text for line in lines]
    glued = (_glue(before, after) + after.strip() for before, after in pairwise(pieces))
    return "".join([piece.strip() for piece in pieces[:1]] + list(glued))


def rejoined(before: str, after: str) -> str:
    """Two parts of a paragraph that a page break cut."""
    return before + _glue(before, after) + after if before and after else before + after


def is_wrapped(lines: Sequence[Run], narrowest: float) -> bool:
    """Whether each line ends only because the next word would not fit on it."""
    widest = max(map(_width, lines), default=0)
    return widest >= narrowest and all(
        _width(line) + _first_word_width(after) + _SPARE_ROOM * line.height > widest
        for line, after in pairwise(lines)
    )


def _carries_on(before: Run, run: Run) -> bool:
    height = max(before.height, run.height)
    level = abs(before.middle - run.middle) <= _SAME_LINE * height
    level |= _is_one_word(before, run)
    return level and (run.is_shuffled or run.box.left > before.box.left - height)


def _is_one_word(before: Run, run: Run) -> bool:
    # Some glyphs get a box that hugs their ink, which would look like a gap or another line.
    return run.is_attached and before.mark == run.mark >= 0 and not before.text.endswith("-")


def _merged(runs: list[Run]) -> Run:
    mixed = runs[0].is_shuffled
    # pdfium misplaces the letters around a space of no width. Text with those has real spaces.
    misplaced = {run.mark for run in runs if "\u200b" in run.text and run.mark >= 0}
    if mixed and (not misplaced or any(RIGHT_TO_LEFT.search(run.text) for run in runs)):
        runs = sorted(runs, key=lambda run: run.box.left + run.box.right)
    pieces = [runs[0].text]
    for before, run in pairwise(runs):
        apart = run.box.left - before.box.right > _WORD_GAP * max(before.height, run.height)
        spaced = before.text.endswith(" ") or run.text.startswith(" ")
        certain = _is_one_word(before, run) or {before.mark, run.mark} <= misplaced
        if apart and not spaced and not certain:
            pieces.append(" ")
        pieces.append(run.text)
    text = "".join(pieces)
    longest = max(runs, key=lambda run: len(run.text))
    box = Box(runs[0].box.left, longest.box.bottom, runs[-1].box.right, longest.box.top)
    return Run(in_typing_order(text) if mixed else text, box, longest.mark)


def _glue(before: str, after: str) -> str:
    """A line can also break, with no space, after a hyphen or a slash, and within Chinese."""
    if before[-1] in "-–—/\u2010" and before[-2:-1].strip():
        return ""
    if before[-1] in "\u200b\xad" or (_is_unspaced(before[-1]) and _is_unspaced(after[0])):
        return ""
    return " "


def _is_unspaced(char: str) -> bool:
    if unicodedata.name(char, "").startswith(("THAI", "LAO", "KHMER")):
        return True
    return unicodedata.east_asian_width(char) in "WF" and not "가" <= char <= "힣"


def _width(line: Run) -> float:
    return line.box.right - line.box.left


def _first_word_width(line: Run) -> float:
    # Generous, since letters differ in width.
    return 1.5 * _width(line) * len(line.text.split()[0]) / len(line.text)
