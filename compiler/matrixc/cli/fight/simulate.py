"""`matrixc fight simulate`: win rates over many matches."""

from __future__ import annotations

import click

from matrixc.cli import console, options
from matrixc.cli.fight import options as fight_options
from matrixc.core.dice import new_seed
from matrixc.core.errors import UsageError
from matrixc.core.prose import counted, listed, percent
from matrixc.core.sampling import interval
from matrixc.core.text import pad, width


@click.command("simulate")
@fight_options.first
@fight_options.second
@fight_options.more
@click.option(
    "-n",
    "--matches",
    metavar="N",
    type=click.IntRange(min=1),
    default=1000,
    show_default=True,
    help="How many matches to play.",
)
@fight_options.advanced
@fight_options.arena
@fight_options.players
@options.seed
@fight_options.max_turns
@options.sheets
@options.output_format("json")
def command(
    first: str,
    second: str,
    more: tuple[str, ...],
    matches: int,
    advanced: bool,
    arena: str | None,
    players: str | None,
    seed: int | None,
    max_turns: int | None,
    sheets: str | None,
    output_format: str,
) -> None:
    """Play many matches and give the win rates.

    Up to six may fight, and + joins a team.

    \b
    Example:
      matrixc fight simulate kage ragna -n 500 --players expert,berserker
    """
    from dataclasses import asdict

    from matrixc.fight.narrate import opening, seat_name, side_names
    from matrixc.fight.odds.simulate import Pairing, tally
    from matrixc.fight.rules.setup import MAX_TURNS
    from matrixc.project.lookup.duelists import CardLookup

    sides = first, second, *more
    setup = CardLookup(sheets).setup(sides, arena, advanced, max_turns or MAX_TURNS)
    who = fight_options.player_names(players, len(setup.seats))
    if fight_options.HUMAN in who:
        raise UsageError("a simulation is between computer players", "to play, use `fight play`")
    seed = new_seed() if seed is None else seed
    with console.progress("Playing matches") as progress:
        result = tally(Pairing(setup, who, matches, seed), None, progress)
    if output_format == "json":
        intervals = {seat_name(side): each for side, each in enumerate(result.intervals)}
        console.echo_json({"method": "simulated", **asdict(result), "intervals": intervals})
        return
    console.echo(console.style(opening(setup), bold=True))
    console.echo(f"{counted(matches, 'simulated match', 'simulated matches')}, seed {seed}\n")
    labels = [
        f"{name} ({listed(_in_brief([who[seat] for seat in side]))})"
        for name, side in zip(side_names(setup), setup.seats.sides, strict=True)
    ]
    _print_rates([*labels, "Draws"], [*result.wins, result.draws])


def _in_brief(players: list[str]) -> list[str]:
    return players[:1] if len(set(players)) == 1 else players


def _print_rates(labels: list[str], counts: list[int]) -> None:
    total, room = sum(counts), max(map(width, labels))
    console.echo(console.style(f"  {'':{room}}  {'matches':>9}    rate   95% interval", dim=True))
    for label, count in zip(labels, counts, strict=True):
        low, high = (percent(bound, 1) for bound in interval(count, total))
        rate = percent(count / total, 1)
        console.echo(
            console.style(f"  {pad(label, room)}  {count:9,}  {rate:>6}   {low} to {high}")
        )
