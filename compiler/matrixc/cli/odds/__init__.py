"""`matrixc odds`: who wins, and how long it takes."""

import sys
from collections.abc import Mapping

import click

from matrixc.cli import console, figures, options
from matrixc.cli.odds import data, text
from matrixc.core.errors import UsageError
from matrixc.core.game import Game
from matrixc.core.prose import counted
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.exact import affordable_pairs, exact_odds
from matrixc.matrix.odds.grid import roster_grid
from matrixc.matrix.odds.matchups import float_matchups
from matrixc.matrix.odds.report import report
from matrixc.matrix.odds.strength import Ranking
from matrixc.matrix.tables import Character, Mode
from matrixc.project.lookup.characters import CharacterLookup

_NOTICEABLE_SECONDS = 3
_MOST_GAPS = 5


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
    get a ranking, with the rest of their game's cast. Everything is calculated, not simulated.

    \b
    Example:
      matrixc odds agent
      matrixc odds vitani jayman --friend --exact
      matrixc odds sheets/ --format csv
    """
    lookup = CharacterLookup(sheets, console.tell)
    others: list[Character] = []
    with console.progress("Reading sheets") as progress:
        chosen = lookup.chosen(given, mode, progress)
        # However few of a game's characters are ranked, each has its strength in the game.
        is_ranking = len(chosen) > 2 and output_format == "text" and not exact
        game = lookup.game
        if against:
            others, game = lookup.opponents(chosen, against, mode, progress), lookup.game
        elif len(chosen) == len(given) == 1 or (is_ranking and lookup.settings.path):
            others = lookup.opponents(chosen, None, mode, progress)
            game = lookup.cast().with_drafts(game, chosen)
    if exact:
        _print_exact(chosen, others, mode, game.modes.phrase(mode, "as"), output_format)
    else:
        _print_floats(chosen, others, mode, game, output_format)


def _tell_of_gaps(gaps: Mapping[tuple[int, int], UsageError], characters: int) -> None:
    """Warn of the pairs that have no odds, or raise the error of the only pair asked for."""
    for (first, second), gap in gaps.items():
        if characters == 1 or (characters == 2 and first != second):
            raise gap
    different = list({gap.message: gap for gap in gaps.values()}.values())
    for gap in different[:_MOST_GAPS]:
        console.warn(f"left out: {gap.message}", gap.hint)
    if more := different[_MOST_GAPS:]:
        console.warn(f"left out: {counted(len(more), 'more pair')}")


def _print_floats(
    chosen: list[Character], others: list[Character], mode: Mode, game: Game, form: str
) -> None:
    with console.progress("Solving") as progress:
        grid = roster_grid(chosen + others, mode, progress)
    _tell_of_gaps(grid.gaps, len(grid.names))
    found = None
    if len(chosen) == 1 and others and form != "csv":
        found = report(chosen[0], others, mode, game, grid)
    if form == "text":
        kind = game.modes.phrase(mode, "as")
        if found:
            lines = text.report_lines(found, chosen[0], kind, game.target_of(found.name) or 0.5)
        elif len(grid.names) <= 2:
            lines = text.pair(grid, kind)
        else:
            lines = text.ranking(Ranking(grid, game), kind)
        console.echo("\n".join(lines))
        return
    matchups = float_matchups(grid, len(chosen))
    if not sys.stdout.isatty():
        pairs = len(chosen) * (len(chosen) + 2 * len(others))
        matchups = figures.with_progress("Writing pairs", matchups, pairs)
    if form == "csv":
        data.print_csv(matchups)
    else:
        data.print_json(matchups, mode, found)


def _print_exact(
    chosen: list[Character], others: list[Character], mode: Mode, kind: str, form: str
) -> None:
    chains = [Chain(each, mode) for each in chosen + others]
    pairs, seconds = affordable_pairs(chains, len(chosen))
    if (0, 0) not in pairs:
        console.warn("left out: each character's match against itself, which would take too long")
    # One pair can take most of a minute, in which a bar would not move.
    if seconds > _NOTICEABLE_SECONDS:
        console.note(f"exact fractions may take about {seconds:.0f} seconds; decimals come at once")
    gaps: dict[tuple[int, int], UsageError] = {}
    with console.progress("Solving") as progress:
        matchups = exact_odds(chains, pairs, gaps, progress)
    _tell_of_gaps(gaps, len(chains))
    if form == "csv":
        data.print_csv(matchups)
    elif form == "json":
        data.print_json(matchups, mode)
    else:
        console.echo("\n".join(text.exact_lines(matchups, kind)))
