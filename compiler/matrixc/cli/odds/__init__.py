"""`matrixc odds`: who wins, and how long it takes."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

import click

from matrixc.cli import console, figures, options
from matrixc.cli.odds import data, report, text
from matrixc.core.errors import UsageError
from matrixc.core.game import Game
from matrixc.core.prose import counted
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.estimate import Estimate
from matrixc.matrix.odds.exact import ExactRoster
from matrixc.matrix.odds.grid import roster_grid
from matrixc.matrix.odds.matchups import float_matchups
from matrixc.matrix.odds.report import Reporter
from matrixc.matrix.odds.results import rules_left_out
from matrixc.matrix.odds.states import MAX_STATES
from matrixc.matrix.odds.strength import Ranking
from matrixc.matrix.tables import Character, Mode
from matrixc.project.lookup.characters import CharacterLookup

_NOTICEABLE_SECONDS = 3
_MOST_GAPS = 5
_MIRROR_AS_AN_ASIDE = 50_000
_BEST_PLAY = "At each `may`, both play best. `matrixc odds WHO` says how."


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
    get a ranking, with the rest of their game's cast. Everything is calculated; only during a long
    wait are simulated figures shown.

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
        elif len(chosen) == len(given) == 1 or (is_ranking and lookup.has_found_in_game()):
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
    roster, is_report = chosen + others, len(chosen) == 1 and others and form != "csv"
    # Text has a mirror match as its subject, as an aside, or not at all.
    is_aside = _MIRROR_AS_AN_ASIDE if len(roster) == 2 and not is_report else 0
    mirrors = MAX_STATES if form != "text" or len(roster) == 1 else is_aside
    estimate = cache(lambda: Estimate([Chain(each, mode) for each in roster], game))

    def meanwhile(seconds: float) -> list[str]:
        # Whatever keeps the roster from having odds is for the solver to say.
        with suppress(UsageError):
            return text.simulated(estimate().refine(seconds), estimate().caveats)
        return []

    with console.progress("Solving", meanwhile if form == "text" else None) as progress:
        reporter = Reporter(chosen[0], others, mode, progress, mirrors) if is_report else None
        grid = reporter.grid if reporter else roster_grid(roster, mode, progress, mirrors)
    _tell_of_gaps(grid.gaps, len(grid.names))
    with console.progress("Writing the report"):
        found = reporter.report(game) if reporter else None
    left_out = rules_left_out(roster)
    if form == "text":
        kind = game.modes.phrase(mode, "as")
        if found:
            lines = report.lines(found, roster, kind, game.target_of(found.name) or 0.5)
        elif len(grid.names) <= 2:
            lines = text.pair(grid, kind)
        else:
            lines = text.ranking(Ranking(grid, game), kind)
        if not found and any(Chain(each, mode).chooses for each in roster if not each.is_basic):
            lines.append(figures.remark(_BEST_PLAY))
        console.echo("\n".join([*lines, *figures.left_out(left_out)]))
        return
    matchups = float_matchups(grid, len(chosen))
    if not sys.stdout.isatty():
        pairs = len(chosen) * (len(chosen) + 2 * len(others))
        matchups = figures.with_progress("Writing pairs", matchups, pairs)
    if form == "csv":
        data.print_csv(matchups, left_out)
    else:
        data.print_json(matchups, mode, left_out, found)


def _print_exact(
    chosen: list[Character], others: list[Character], mode: Mode, kind: str, form: str
) -> None:
    roster = chosen + others
    solver, left_out = ExactRoster([Chain(each, mode) for each in roster]), rules_left_out(roster)
    with console.progress("Listing states"):
        pairs, seconds = solver.affordable_pairs(len(chosen))
    if (0, 0) not in pairs:
        console.warn("left out: each character's match against itself, which would take too long")
    # One pair can take most of a minute, in which a bar would not move.
    if seconds > _NOTICEABLE_SECONDS:
        console.note(f"exact fractions may take about {seconds:.0f} seconds; decimals come at once")
    gaps: dict[tuple[int, int], UsageError] = {}
    with console.progress("Solving") as progress:
        matchups = solver.odds(pairs, gaps, progress)
    _tell_of_gaps(gaps, len(roster))
    if form == "csv":
        data.print_csv(matchups, left_out)
    elif form == "json":
        data.print_json(matchups, mode, left_out)
    else:
        console.echo("\n".join([*text.exact_lines(matchups, kind), *figures.left_out(left_out)]))
