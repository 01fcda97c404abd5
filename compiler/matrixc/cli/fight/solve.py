"""`matrixc fight solve`: best play in contact, as a crib table."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from matrixc.cli import console, options
from matrixc.core.prose import listed, percent

if TYPE_CHECKING:
    from matrixc.fight.odds.results import ContactSolution, ContactState

_SIDE = len("pool")
_RAREST_SHOWN = 0.0005


# Unknown options pass as arguments, so that `-3` is refused as a pool.
@click.command("solve", context_settings={"ignore_unknown_options": True})
@click.argument("first", metavar="POOL", type=int)
@click.argument("second", metavar="POOL", type=int)
@options.output_format("json")
def command(first: int, second: int, output_format: str) -> None:
    """Best play for two fighters in contact, as a crib table.

    Solves every state up to the two pools, yours first, for fighters who do not move and have no
    gear or cards.

    \b
    Example:
      matrixc fight solve 12 11
    """
    from matrixc.fight.odds.contact import best_play

    with console.progress("Solving states") as progress:
        solution = best_play(first, second, progress)
    if output_format == "json":
        console.echo_json({"method": "exact", **asdict(solution)})
    else:
        _print_crib(solution)


def _print_crib(solution: ContactSolution) -> None:
    from matrixc.fight.odds.advice import APPLIES_TO, HOW_TO_READ, advise

    states, start = solution.states, solution.states[-1]
    mine, theirs = start.pools
    _heading(f"With {mine} against {theirs}, you win {percent(start.value, 2)}", "exact")
    _paragraph(f"{APPLIES_TO} Both play their best. {_first_turn(start)}")
    _heading("Dice to attack with", "best play, to the nearest coin toss")
    _paragraph(HOW_TO_READ)
    _grid({s.pools: str(advise(s.attack, s.value)) for s in states})
    _heading("Your chance to win, in percent", "exact")
    console.echo()
    _grid({s.pools: percent(s.value).removesuffix("%") for s in states})
    console.echo("--format json gives every strategy unrounded.")


def _first_turn(state: ContactState) -> str:
    used = {dice: share for dice, share in enumerate(state.attack) if share > _RAREST_SHOWN}
    choices = [
        str(dice) if len(used) == 1 else f"{dice} ({percent(share, 1)} of the time)"
        for dice, share in used.items()
    ]
    return f"Start by attacking with {listed(choices, 'or', most=len(choices))}."


def _heading(title: str, kind: str) -> None:
    console.echo(f"{console.style(title, bold=True)} ({kind})")


def _paragraph(text: str) -> None:
    console.echo(textwrap.fill(text, min(shutil.get_terminal_size().columns, 80)) + "\n")


def _grid(cells: Mapping[tuple[int, int], str]) -> None:
    """Print a grid, cut into bands of columns if it is too wide for the terminal."""
    rows, columns = max(cells)
    width = max(3, *map(len, cells.values())) + 1
    fitting = max(1, (shutil.get_terminal_size().columns - _SIDE - 1) // width)
    for left in range(1, columns + 1, fitting):
        band = range(left, min(left + fitting, columns + 1))
        console.echo(console.style("pool" + "".join(f"{q:{width}}" for q in band), fg="cyan"))
        for p in range(1, rows + 1):
            row = "".join(cells[p, q].rjust(width) for q in band)
            console.echo(console.style(f"{p:{_SIDE}}", fg="cyan") + row)
        console.echo()
