"""`matrixc odds`: who wins, and how long it takes."""

from __future__ import annotations

import click

from matrixc.cli import console, options, roster
from matrixc.matrix.tables import Character, Mode


@click.command("odds")
@click.argument("given", metavar="WHO|PATH...", nargs=-1, required=True)
@roster.against
@options.mode
@click.option("--exact", is_flag=True, help="Give fractions instead of decimals.")
@options.sheets
@options.output_format("json", "csv")
def command(
    given: tuple[str, ...],
    against: tuple[str, ...],
    friendly: bool,
    exact: bool,
    sheets: str | None,
    output_format: str,
) -> None:
    """Work out who wins, and how long matches last.

    One character gets a report against the roster, two get their match in both orders, and more
    get a ranking. Everything is calculated, not simulated.

    \b
    Example:
      matrixc odds agent
      matrixc odds vitani jayman --friend --exact
      matrixc odds sheets/ --format csv
    """
    from matrixc.matrix.odds.matchups import opponents
    from matrixc.project.lookup import Lookup

    mode, lookup = Mode.FRIEND if friendly else Mode.ENEMY, Lookup(sheets)
    chosen = roster.chosen(given, lookup, mode)
    others: list[Character] = []
    if against or len(chosen) == len(given) == 1:
        others = opponents(chosen, roster.roster(against, lookup, mode), mode)
    if exact:
        _print_exact(chosen, others, mode, output_format)
    elif output_format == "text":
        console.echo("\n".join(_text(chosen, others, mode)))
    else:
        _print_floats(chosen, others, mode, output_format)


def _text(chosen: list[Character], others: list[Character], mode: Mode) -> list[str]:
    from matrixc.cli.odds import grid_text, report_text
    from matrixc.matrix.odds.floats import roster_grid
    from matrixc.matrix.odds.report import report

    if len(chosen) == 1 and others:
        return report_text.lines(report(chosen[0], others, mode), chosen[0], mode)
    grid = roster_grid(chosen + others, mode)
    return grid_text.pair(grid, mode) if len(grid.names) <= 2 else grid_text.ranking(grid, mode)


def _print_floats(chosen: list[Character], others: list[Character], mode: Mode, form: str) -> None:
    from matrixc.cli.odds import data
    from matrixc.matrix.odds.matchups import float_matchups
    from matrixc.matrix.odds.report import report

    matchups = float_matchups(chosen, others, mode)
    if form == "csv":
        data.print_csv(matchups)
    else:
        found = report(chosen[0], others, mode) if len(chosen) == 1 and others else None
        data.print_json(matchups, mode, found)


def _print_exact(chosen: list[Character], others: list[Character], mode: Mode, form: str) -> None:
    from matrixc.cli.odds import data, exact_text
    from matrixc.matrix.odds.matchups import exact_matchups, pairings

    everyone = chosen + others
    with console.progress("Solving") as progress:
        matchups = exact_matchups(everyone, pairings(len(chosen), len(everyone)), mode, progress)
    if form == "csv":
        data.print_csv(matchups)
    elif form == "json":
        data.print_json(matchups, mode)
    else:
        console.echo("\n".join(exact_text.lines(matchups, mode)))
