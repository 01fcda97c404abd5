"""`matrixc simulate`: many matches with real dice, beside the calculated odds."""

import click

from matrixc.cli import console, figures, options
from matrixc.core.prose import counted, percent
from matrixc.matrix.odds.matchups import float_matchup
from matrixc.matrix.odds.results import Matchup, Simulation
from matrixc.matrix.odds.simulate import simulate
from matrixc.matrix.tables import Mode
from matrixc.project.lookup.characters import CharacterLookup


@click.command("simulate")
@click.argument("first", metavar="WHO")
@click.argument("second", metavar="WHO")
@click.option(
    "-n",
    "--matches",
    metavar="N",
    type=click.IntRange(min=1),
    default=100_000,
    show_default=True,
    help="How many matches to play.",
)
@options.mode
@options.seed
@options.sheets
@options.output_format("json")
def command(
    first: str,
    second: str,
    matches: int,
    mode: Mode,
    seed: int | None,
    sheets: str | None,
    output_format: str,
) -> None:
    """Play many matches, and compare them with the odds.

    WHO is a character's name, the start of one, or a file. The first named goes first.

    \b
    Example:
      matrixc simulate agent jayman -n 1000000 --seed 1
    """
    lookup = CharacterLookup(sheets, console.tell)
    one, other = lookup.pair(first, second, mode)
    kind = lookup.game.modes.phrase(mode, "as")
    with console.progress("Playing") as progress:
        played = simulate(one, other, mode, matches, seed, progress)
    with console.progress("Solving") as progress:
        expected = float_matchup(one, other, mode, progress)
    if output_format == "json":
        console.echo_json(_json(played, expected, mode))
    else:
        console.echo("\n".join(_text(played, expected, kind)))


def _json(played: Simulation, expected: Matchup[float], mode: Mode) -> dict[str, object]:
    return {
        "first": expected.first,
        "second": expected.second,
        "mode": mode.value,
        "seed": played.seed,
        "matches": played.matches,
        "first_wins": played.first_wins,
        "mean_rolls": played.mean_rolls,
        "interval": played.interval,
        "expected": {"first_wins": expected.first_wins, "rolls": expected.rolls},
    }


def _text(played: Simulation, expected: Matchup[float], kind: str) -> list[str]:
    low, high = played.interval
    rows = [
        (
            f"{figures.name(expected.first)} wins, going first",
            percent(played.first_wins / played.matches, 2),
            percent(expected.first_wins, 2),
        ),
        ("Rolls in a match", f"{played.mean_rolls:,.2f}", f"{expected.rolls:,.2f}"),
    ]
    count = counted(played.matches, "match", "matches")
    inside = low <= expected.first_wins <= high
    return [
        figures.heading(f"{expected.first} against {expected.second}, {kind}"),
        figures.remark(f"{count}, seed {played.seed}"),
        "",
        *figures.table("<>>", ["", "Simulated", "Exact"], rows),
        "",
        f"{figures.name(expected.first)} won {played.first_wins:,}."
        f" The 95% interval is {percent(low, 2)} to {percent(high, 2)}.",
        "The exact chance lies inside it."
        if inside
        else "The exact chance lies outside it, as happens by luck in one run out of 20.",
    ]
