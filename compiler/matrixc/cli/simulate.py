"""`matrixc simulate`: many matches with real dice, beside the calculated odds."""

import click

from matrixc.cli import console, figures, options
from matrixc.core.prose import counted, percent
from matrixc.matrix.odds.results import Simulation
from matrixc.matrix.odds.simulate import simulate
from matrixc.matrix.tables import Mode
from matrixc.project.lookup.characters import CharacterLookup

_POLICIES = {
    "best": "At each `may`, both played best.",
    "always": "At each `may`, both always said yes, which may be far from best play.",
}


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
    with console.progress("Reading sheets"):
        one, other = lookup.pair(first, second, mode)
    kind = lookup.game.modes.phrase(mode, "as")
    with console.progress("Playing") as progress:
        played = simulate(one, other, mode, matches, seed, progress)
    if output_format == "json":
        console.echo_json({"first": one.name, "second": other.name, "mode": mode} | _json(played))
    else:
        console.echo("\n".join(_text(played, one.name, other.name, kind)))


def _json(played: Simulation) -> dict[str, object]:
    exact = played.expected
    return {
        "seed": played.seed,
        "matches": played.matches,
        "first_wins": played.first_wins,
        "draws": played.draws,
        "mean_rolls": played.mean_rolls,
        "interval": played.interval,
        "policy": played.policy,
        "expected": exact
        and {"first_wins": exact.first_wins, "rolls": exact.rolls, "draws": exact.draws},
        "left_out": played.left_out,
    }


def _text(played: Simulation, first: str, second: str, kind: str) -> list[str]:
    (low, high), exact = played.interval, played.expected

    def column(wins: float, draws: float, rolls: float) -> list[str]:
        return [percent(wins, 2), percent(draws, 2), f"{rolls:,.2f}"]

    columns = {
        "": [f"{figures.name(first)} wins, going first", "Draws", "Rolls in a match"],
        "Simulated": column(
            played.first_wins / played.matches, played.draws / played.matches, played.mean_rolls
        ),
    }
    if exact is None:
        verdict = "There is no exact chance beside it: the match has too many states."
    else:
        columns["Exact"] = column(exact.first_wins, exact.draws, exact.rolls)
        verdict = (
            "The exact chance lies inside it."
            if low <= exact.first_wins <= high
            else "The exact chance lies outside it, as happens by luck in one run out of 20."
        )
    rows = list(zip(*columns.values(), strict=True))
    if not (played.draws or (exact and exact.draws)):
        del rows[1]
    return [
        figures.heading(f"{first} against {second}, {kind}"),
        figures.remark(f"{counted(played.matches, 'match', 'matches')}, seed {played.seed}"),
        "",
        *figures.table("<>>"[: len(columns)], list(columns), rows),
        "",
        f"{figures.name(first)} won {played.first_wins:,}."
        f" The 95% interval is {percent(low, 2)} to {percent(high, 2)}.",
        verdict,
        *([_POLICIES[played.policy]] if played.policy else []),
        *figures.left_out(played.left_out),
    ]
