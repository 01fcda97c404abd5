"""Results as the Markdown tables of docs/performance.md."""

import re
from collections.abc import Sequence

from benchmarks.harness import Comparison


def table(rows: Sequence[Comparison]) -> str:
    lines = [
        "| Work | matrixc | Beside | Ratio | Target |",
        "|---|--:|---|--:|---|",
        *(f"| {' | '.join(_cells(row))} |" for row in rows),
    ]
    notes = dict.fromkeys(row.note for row in rows if row.note)
    return "\n".join([*lines, "", *(f"- {note}" for note in notes)]).strip()


def replace_table(page: str, name: str, new: str) -> str:
    """Put `new` between `<!-- NAME -->` and `<!-- end -->`, which are added if missing."""
    block = f"<!-- {name} -->\n{new}\n<!-- end -->"
    place = re.search(f"<!-- {re.escape(name)} -->.*?<!-- end -->", page, re.DOTALL)
    if place is None:
        return f"{page}\n## {name.replace('_', ' ').capitalize()}\n\n{block}\n"
    return page[: place.start()] + block + page[place.end() :]


def _cells(row: Comparison) -> list[str]:
    beside = ratio = ""
    if row.theirs is not None:
        over = "over " if row.stopped else ""
        beside = f"{row.peer}: {over}{_amount(row.theirs, row.unit)}"
        if row.within is None and row.theirs >= row.ours:
            better = "faster" if row.unit == "s" else "less"
            ratio = f"{over}{_figure(row.theirs / row.ours)}× {better}"
        else:
            ratio = f"{_figure(row.ours / row.theirs)}× as much"
    return [row.work, _amount(row.ours, row.unit), beside, ratio, _target(row)]


def _target(row: Comparison) -> str:
    if row.faster is not None:
        target = f"{row.faster:g}× faster"
    elif row.within is not None:
        target = f"at most {row.within:g}×"
    elif row.under is not None:
        target = f"under {_amount(row.under, row.unit)}"
    else:
        return ""
    return f"{target}: {'met' if row.met else '**missed**'}"


def _amount(value: float, unit: str) -> str:
    if unit == "s" and value < 0.1:
        return f"{_figure(1000 * value)} ms"
    return f"{_figure(value)} {unit}"


def _figure(value: float) -> str:
    """Two significant digits, or three from 100: a timing is good for no more."""
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 10 else f"{value:.2g}"
