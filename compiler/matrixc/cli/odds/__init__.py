"""`matrixc odds`: who wins, and how long it takes."""

from __future__ import annotations

import sys

import click

from matrixc.cli import console, figures, options
from matrixc.core.progress import Progress
from matrixc.matrix.tables import Character, Mode

_NOTICEABLE_SECONDS = 3


@click.command("odds")
@click.argument("given", metavar="WHO|PATH...", nargs=-1, required=True)
@options.against
@options.mode
@click.option("--exact", is_flag=True, help="Give fractions instead of decimals.")
@options.sheets
@options.output_format("json", "csv")
def command(
    given: tuple[str, ...],
    against: tuple[str, ...],
    mode: Mode,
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
    from matrixc.project.lookup.characters import CharacterLookup

    lookup = CharacterLookup(sheets, console.tell)
    others: list[Character] = []
    with console.progress("Reading sheets") as progress:
        chosen = lookup.chosen(given, mode, progress)
        if against or len(chosen) == len(given) == 1:
            others = lookup.opponents(chosen, against or None, mode, progress)
    if exact:
        _print_exact(chosen, others, mode, output_format)
    elif output_format == "text":
        with console.progress("Solving") as progress:
            lines = _text(chosen, others, mode, progress)
        console.echo("\n".join(lines))
    else:
        _print_floats(chosen, others, mode, output_format)


def _text(
    chosen: list[Character],
    others: list[Character],
    mode: Mode,
    progress: Progress,
) -> list[str]:
    from matrixc.cli.odds import text
    from matrixc.matrix.odds.floats import roster_grid
    from matrixc.matrix.odds.report import report

    if len(chosen) == 1 and others:
        return text.report_lines(report(chosen[0], others, mode, progress), chosen[0], mode)
    grid = roster_grid(chosen + others, mode, progress)
    return text.pair(grid, mode) if len(grid.names) <= 2 else text.ranking(grid, mode)


def _print_floats(chosen: list[Character], others: list[Character], mode: Mode, form: str) -> None:
    from matrixc.cli.odds import data
    from matrixc.matrix.odds.matchups import float_matchups
    from matrixc.matrix.odds.report import report

    has_report = form == "json" and len(chosen) == 1 and others
    with console.progress("Solving") as progress:
        matchups = float_matchups(chosen, others, mode, progress)
        found = report(chosen[0], others, mode, progress) if has_report else None
    if not sys.stdout.isatty():
        pairs = len(chosen) * (len(chosen) + 2 * len(others))
        matchups = figures.with_progress("Writing pairs", matchups, pairs)
    if form == "csv":
        data.print_csv(matchups)
    else:
        data.print_json(matchups, mode, found)


def _print_exact(chosen: list[Character], others: list[Character], mode: Mode, form: str) -> None:
    from matrixc.cli.odds import data, text
    from matrixc.matrix.odds.chain import Chain
    from matrixc.matrix.odds.exact import exact_odds, seconds_needed
    from matrixc.matrix.odds.matchups import pairings

    chains = [Chain(each, mode) for each in chosen + others]
    # One pair can take most of a minute, in which a bar would not move.
    seconds = seconds_needed(chains, pairings(len(chosen), len(chains)))
    if seconds > _NOTICEABLE_SECONDS:
        console.note(f"exact fractions may take about {seconds:.0f} seconds; decimals come at once")
    with console.progress("Solving") as progress:
        matchups = exact_odds(chains, pairings(len(chosen), len(chains)), progress)
    if form == "csv":
        data.print_csv(matchups)
    elif form == "json":
        data.print_json(matchups, mode)
    else:
        console.echo("\n".join(text.exact_lines(matchups, mode)))
