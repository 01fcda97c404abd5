"""Figures on a terminal: lined-up tables, bars, progress, and numbers rounded for reading."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from matrixc.cli import console
from matrixc.core.prose import percent, shortened
from matrixc.core.text import table as text_table
from matrixc.core.text import width

_T = TypeVar("_T")
_EDGE = 0.05


def table(aligns: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """Line up rows; `aligns` has `<` or `>` for each column. Users' text must be styled first."""
    lines = [[remark(head) if head else "" for head in heads]] if heads else []
    laid_out = text_table([*lines, *rows], aligns=aligns, measure=shown_width)
    return [f"  {line}".rstrip() for line in laid_out]


def shown_width(text: str) -> int:
    return width(click.unstyle(text))


def with_progress(doing: str, items: Iterable[_T], total: int) -> Iterator[_T]:
    step = total // 1000 + 1
    with console.progress(doing) as progress:
        for done, item in enumerate(items):
            if done % step == 0:
                progress(done, total)
            yield item


def screen_width() -> int:
    return shutil.get_terminal_size((100, 24)).columns


def heading(text: str) -> str:
    return console.style(text, bold=True)


def remark(text: str) -> str:
    return console.style(text, dim=True)


def left_out(rules: Iterable[str]) -> list[str]:
    """Return the closing lines that name the rules for people, which no figure follows."""
    lines = [remark(f"Left out: {rule}") for rule in rules]
    return ["", *lines] if lines else []


def name(text: str) -> str:
    return console.style(shortened(text, 32))


def bar(share: float, full: int = 24, colour: str = "cyan") -> str:
    blocks = round(share * full)
    return console.style("█" * blocks, fg=colour) if blocks else ""


def win_chance(chance: float, *, bold: bool = False) -> str:
    """Show a chance in green when it is clearly ahead, and in red when clearly behind."""
    colour = "green" if chance > 0.5 + _EDGE else "red" if chance < 0.5 - _EDGE else None
    return console.style(percent(chance, 1), fg=colour, bold=bold or None)


def amount(value: float) -> str:
    """Round a mean count: `0.32`, `11.6`, `1,250`, `3.1e+15`."""
    if value >= 1e9 or 0 < value < 0.005:
        return f"{value:.1e}"
    return f"{value:,.{2 if value < 1 else 1 if value < 1000 else 0}f}"


def whole(count: int) -> str:
    return f"{count:,}" if count < 1e9 else f"{count:.1e}"
