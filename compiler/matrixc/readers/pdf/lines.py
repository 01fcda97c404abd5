"""Joining runs of text into the lines that a reader sees, and wrapped lines into paragraphs."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from bidi import get_display

from matrixc.readers.pdf.page import RIGHT_TO_LEFT, Box, Run

# These distances are in heights of a line.
_SAME_LINE = 0.45
_WORD_GAP = 0.13
_SPARE_ROOM = 1.5

_QUOTE_MARK = re.compile(r"\A<(?=\s)")
_PAIRS = ("()", "[]", "{}")


def group_into_lines(runs: Sequence[Run]) -> list[Run]:
    """Merge runs into one run for each line, in the order of drawing."""
    lines: list[list[Run]] = []
    for run in runs:
        if lines and _is_same_line(lines[-1][-1], run):
            lines[-1].append(run)
        else:
            lines.append([run])
    return [line for line in map(_merge_runs, lines) if line.text.strip()]


def join_lines(lines: Iterable[Run]) -> str:
    """Join the lines of a wrapped paragraph into one text."""
    pieces = [line.text for line in lines]
    rest = (_separator(before, after) + after.strip() for before, after in pairwise(pieces))
    return "".join([piece.strip() for piece in pieces[:1]] + list(rest))


def join_parts(before: str, after: str) -> str:
    """Join the two parts of a paragraph that a page break cut."""
    return before + _separator(before, after) + after if before and after else before + after


def is_wrapped(lines: Sequence[Run], narrowest: float) -> bool:
    """Return whether each line ends only because the next word would not fit on it."""
    widest = max(map(_width, lines), default=0)
    return widest >= narrowest and all(
        _width(line) + _first_word_width(after) + _SPARE_ROOM * line.height > widest
        for line, after in pairwise(lines)
    )


def _is_same_line(before: Run, run: Run) -> bool:
    height = max(before.height, run.height)
    level = abs(before.middle - run.middle) <= _SAME_LINE * height
    level |= _is_one_word(before, run)
    return level and (run.is_reordered or run.box.left > before.box.left - height)


def _is_one_word(before: Run, run: Run) -> bool:
    # Some glyphs get a box that hugs their ink, which would look like a gap or another line.
    return run.is_attached and before.mark == run.mark >= 0 and not before.text.endswith("-")


def _merge_runs(runs: list[Run]) -> Run:
    """Merge the runs of one line, putting a space wherever there is a gap between them."""
    reordered = runs[0].is_reordered
    # pdfium misplaces the letters around a space of no width. Text with those has real spaces.
    misplaced = {run.mark for run in runs if "\u200b" in run.text and run.mark >= 0}
    if reordered and (not misplaced or any(RIGHT_TO_LEFT.search(run.text) for run in runs)):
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
    return Run(_in_typing_order(text) if reordered else text, box, longest.mark)


def _separator(before: str, after: str) -> str:
    """Return the space for a line break; there is none after a hyphen or slash, or in Chinese."""
    if before[-1] in "-–—/\u2010" and before[-2:-1].strip():
        return ""
    if before[-1] in "\u200b\xad" or (_is_unspaced(before[-1]) and _is_unspaced(after[0])):
        return ""
    return " "


def _is_unspaced(char: str) -> bool:
    """Return whether a letter belongs to a script that puts no spaces between words."""
    if unicodedata.name(char, "").startswith(("THAI", "LAO", "KHMER")):
        return True
    return unicodedata.east_asian_width(char) in "WF" and not "가" <= char <= "힣"


def _width(line: Run) -> float:
    return line.box.right - line.box.left


def _first_word_width(line: Run) -> float:
    # The estimate is generous, since letters differ in width.
    return 1.5 * _width(line) * len(line.text.split()[0]) / len(line.text)


def _in_typing_order(drawn: str) -> str:
    """Put a line with Hebrew or Arabic, given from left to right, into the order of typing."""
    text: str = get_display(drawn, base_dir="L")
    for pair in _PAIRS:
        text = _turn_brackets(text, pair)
    return _QUOTE_MARK.sub(">", text)


def _turn_brackets(text: str, pair: str) -> str:
    """Turn brackets to suit their places, as the PDF and pdfium may each have mirrored them."""
    brackets = re.compile(f"[{re.escape(pair)}]+")
    if _is_balanced("".join(brackets.findall(text)), pair):
        return text
    depth = 0

    def turned(run: re.Match[str]) -> str:
        nonlocal depth
        before, after = text[: run.start()][-1:].strip(), text[run.end() :][:1].strip()
        if before or after:
            opens = bool(after) and (not before or (depth == 0 and after.isalnum()))
        else:
            opens = depth == 0
        depth = max(depth + (len(run[0]) if opens else -len(run[0])), 0)
        return pair[0 if opens else 1] * len(run[0])

    return brackets.sub(turned, text)


def _is_balanced(brackets: str, pair: str) -> bool:
    depths = list(accumulate((1 if char == pair[0] else -1 for char in brackets), initial=0))
    return min(depths) == depths[-1] == 0
