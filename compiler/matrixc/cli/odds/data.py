"""Odds as JSON and CSV, written as they come: a large roster has millions of lines."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from fractions import Fraction
from functools import cache

from matrixc.cli import console
from matrixc.core.text import printable
from matrixc.matrix.odds.exact import spell
from matrixc.matrix.odds.results import Matchup, Report
from matrixc.matrix.show import outcome_json
from matrixc.matrix.tables import Mode

_Matchups = Iterable[Matchup[float] | Matchup[Fraction]]

_COLUMNS = ("first", "second", "first_wins", "turns", "rolls", "draws")
# Where a spreadsheet would start a formula. In much of the world, `;` begins a new cell.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t]))(?=[\s"]*[=+\-@＝＋－＠])""")
# A spreadsheet would turn 6/11 into a date, and 5/1999 too, but not with a space before it.
_DATE = re.compile(r"\d\d?/\d{1,4}|\d{4}/\d\d?")


def print_json(
    matchups: _Matchups, mode: Mode, left_out: Sequence[str], report: Report | None = None
) -> None:
    write = sys.stdout.write
    write(f'{{\n  "mode": "{mode}",\n  "matchups": [')
    for at, each in enumerate(matchups):
        values = (each.first, each.second, *_figures(each))
        write(f"{',' if at else ''}\n    {json.dumps(dict(zip(_COLUMNS, values, strict=True)))}")
    write("\n  ]")
    if left_out:
        write(f',\n  "left_out": {json.dumps(left_out)}')
    if report:
        write(',\n  "report": ' + json.dumps(_report_json(report), indent=2).replace("\n", "\n  "))
    write("\n}\n")


def print_csv(matchups: _Matchups, left_out: Sequence[str]) -> None:
    for rule in left_out:
        console.note(f"left out {rule}")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_COLUMNS)
    as_text = cache(lambda name: _FORMULA.sub("'", printable(name)))
    writer.writerows(
        (as_text(each.first), as_text(each.second), *map(_no_date, _figures(each)))
        for each in matchups
    )


def _no_date(figure: float | str) -> float | str:
    return f" {figure}" if isinstance(figure, str) and _DATE.fullmatch(figure) else figure


def _figures(matchup: Matchup[float] | Matchup[Fraction]) -> list[float | str]:
    figures = (matchup.first_wins, matchup.turns, matchup.rolls, matchup.draws)
    return [figure if isinstance(figure, float) else spell(Fraction(figure)) for figure in figures]


def _report_json(report: Report) -> dict[str, object]:
    return asdict(report) | {
        "endings": [asdict(ending) | {"won": ending.won} for ending in report.endings],
        "key_rows": [
            {"set": row.set, "rolls": row.rolls}
            | outcome_json(row.outcome)
            | {"times": row.times, "swing": row.swing}
            for row in report.key_rows
        ],
    }
