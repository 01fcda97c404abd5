"""`matrixc fight odds`: a simulated round robin, or what one duelist's gear and cards are worth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict

import click

from matrixc.cli import console, options
from matrixc.cli.fight import options as fight_options
from matrixc.core.dice import new_seed
from matrixc.core.prose import counted, percent
from matrixc.core.text import pad, width
from matrixc.fight.odds.results import CardWorth, DuelRecord, FightOdds, verdict


@click.command("odds")
@click.argument("names", metavar="[DUELIST]...", nargs=-1)
@click.option(
    "--against",
    metavar="DUELIST",
    multiple=True,
    help="For one duelist: an opponent to meet, instead of everyone. May be repeated.",
)
@click.option(
    "--advanced/--basic",
    default=None,
    help="Which game to play. It is advanced, unless a duelist that you name has no deck.",
)
@fight_options.arena
@click.option(
    "-n",
    "--matches",
    metavar="N",
    type=click.IntRange(min=1),
    help="Matches for each pairing or card. Four times as many halve the intervals.",
)
@click.option(
    "--workers", metavar="N", type=click.IntRange(min=1), help="Use this many cores, not all."
)
@options.seed
@options.sheets
@options.output_format("json")
def command(
    names: tuple[str, ...],
    against: tuple[str, ...],
    advanced: bool | None,
    arena: str | None,
    matches: int | None,
    workers: int | None,
    seed: int | None,
    sheets: str | None,
    output_format: str,
) -> None:
    """Are these duelists fair, and what is each card worth?

    Simulates matches between experts. With no name, or several, everyone meets everyone. With one,
    that duelist meets all the others: first whole, then without each piece of gear and each card.

    \b
    Example:
      matrixc fight odds
      matrixc fight odds kage --against ragna -n 1000
    """
    from matrixc.fight.odds.tournament import Tournament
    from matrixc.fight.show import unplayed_rules
    from matrixc.project.lookup.duelists import CardLookup

    lookup = CardLookup(sheets)
    field = lookup.field(names, against, advanced)
    for message, hint in field.left_out:
        console.warn(message, hint)
    ground, seed = lookup.arena(arena), new_seed() if seed is None else seed
    in_play = (*field.entrants, *field.opponents) if field.advanced else ()
    if notice := unplayed_rules([*in_play, ground]):
        console.echo(console.style(notice), err=output_format == "json")
    with console.progress("Playing matches") as progress:
        tournament = Tournament(ground, field.advanced, seed, matches, workers, progress)
        odds = tournament.run(field.entrants, field.opponents)
    if output_format == "json":
        console.echo_json(_as_json(odds))
    else:
        _print_odds(odds)


def _as_json(odds: FightOdds) -> dict[str, object]:
    def record(record: DuelRecord) -> dict[str, object]:
        derived = {"win_chance": record.win_chance, "interval": record.interval}
        return asdict(record) | {"matches": record.matches} | derived

    return {
        "method": "simulated",
        **asdict(odds),
        "pairings": [*map(record, odds.pairings)],
        "standings": [*map(record, odds.standings)],
    }


def _print_odds(odds: FightOdds) -> None:
    game = "advanced game, best of three" if odds.advanced else "basic game"
    title = console.style("Simulated matches between experts", bold=True)
    console.echo(f"{title}: {game}, in {console.style(odds.arena)} (seed {odds.seed})")
    heads = ("Wins", "95% interval", "Matches", "")
    _table(
        ("Pairing", *heads),
        [_row(f"{r.duelist} v {r.opponent}", r, verdict(r)) for r in odds.pairings],
    )
    if len(odds.pairings) > 1:
        _table(("Against the rest", *heads), [_row(r.duelist, r, "") for r in odds.standings])
    if draws := sum(record.draws for record in odds.pairings):
        console.echo(f"\n{counted(draws, 'draw')}, each counted as half a win.")
    if odds.worths:
        _print_worths(odds.worths)
    elif not odds.advanced:
        console.echo("\nGear and cards play no part in the basic game.")


def _row(name: str, record: DuelRecord, remark: str) -> tuple[str, ...]:
    interval = " to ".join(percent(bound, 1) for bound in record.interval)
    return name, percent(record.win_chance, 1), interval, f"{record.matches:,}", remark


def _print_worths(worths: Sequence[CardWorth]) -> None:
    def row(card: CardWorth) -> tuple[str, ...]:
        low, high = card.interval
        name = f"{card.name} ({card.kind}{f', {card.copies} copies' if card.copies > 1 else ''})"
        interval = f"{100 * low:+.1f} to {100 * high:+.1f}"
        remark = "could be luck" if low <= 0 <= high else ""
        return name, f"{100 * card.worth:+.1f}", interval, f"{card.matches:,}", remark

    _table(("Gear or card", "Worth", "95% interval", "Matches", ""), [*map(row, worths)])
    console.echo(
        "\nWorth is the points of win chance lost without that gear, or with every copy of\n"
        "that card blank. More matches (-n) narrow the intervals."
    )


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print rows that each have a name, three figures and a remark."""
    lines = [[console.style(cell) for cell in row] for row in (heads, *rows)]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    console.echo()
    for number, (name, *figures, remark) in enumerate(lines):
        cells = [pad(name, widths[0]), *map(str.rjust, figures, widths[1:])]
        line = "  ".join([*cells, remark]).rstrip()
        console.echo(line if number else console.style(line, fg="cyan"))
