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

    \b
    Example:
      matrixc fight simulate kage ragna -n 500 --players expert,berserker
    """
    from dataclasses import asdict

    from matrixc.fight.narrate import opening, side_names
    from matrixc.fight.odds.results import FightTally
    from matrixc.fight.odds.simulate import Pairing, tally
    from matrixc.fight.rules.setup import MAX_TURNS
    from matrixc.project.lookup.duelists import CardLookup

    who = fight_options.player_names(players)
    if fight_options.HUMAN in who:
        raise UsageError("a simulation is between computer players", "to play, use `fight play`")
    setup = CardLookup(sheets).setup(first, second, arena, advanced, max_turns or MAX_TURNS)
    seed = new_seed() if seed is None else seed
    with console.progress("Playing matches") as progress:
        counts = tally(Pairing(setup, who, matches, seed), None, progress)
    if output_format == "json":
        result = FightTally(seed, matches, *counts)
        intervals = {"first": result.first_interval, "second": result.second_interval}
        console.echo_json({"method": "simulated", **asdict(result), "intervals": intervals})
        return
    console.echo(console.style(opening(setup), bold=True))
    console.echo(f"{counted(matches, 'simulated match', 'simulated matches')}, seed {seed}\n")
    labels = [
        f"{name} ({listed(who[seat] for seat in side)})"
        for name, side in zip(side_names(setup), setup.seats.sides, strict=True)
    ]
    _print_rates([*labels, "Draws"], counts)


def _print_rates(labels: list[str], counts: list[int]) -> None:
    total, room = sum(counts), max(map(width, labels))
    console.echo(console.style(f"  {'':{room}}  {'matches':>9}    rate   95% interval", dim=True))
    for label, count in zip(labels, counts, strict=True):
        low, high = (percent(bound, 1) for bound in interval(count, total))
        rate = percent(count / total, 1)
        console.echo(
            console.style(f"  {pad(label, room)}  {count:9,}  {rate:>6}   {low} to {high}")
        )
