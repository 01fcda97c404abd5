"""`matrixc balance`: the fewest edits that make a character fair."""

from __future__ import annotations

from dataclasses import asdict

import click

from matrixc.cli import console, options, roster
from matrixc.matrix.tables import Mode


def _points(context: click.Context, option: click.Parameter, typed: str) -> float:
    """A percentage, with or without its sign, as a chance."""
    try:
        points = float(typed.removesuffix("%").replace(",", "."))
    except ValueError:
        points = -1
    if not 0 <= points <= 100:
        raise click.BadParameter(f"give a percentage from 0 to 100, not {typed!r}.")
    return points / 100


@click.command("balance")
@click.argument("who", metavar="WHO")
@roster.against
@click.option(
    "--target",
    metavar="PERCENT",
    default="50",
    show_default=True,
    callback=_points,
    help="The strength to aim for.",
)
@click.option(
    "--within",
    metavar="POINTS",
    default="1",
    show_default=True,
    callback=_points,
    help="How near is near enough.",
)
@click.option("--write", is_flag=True, help="Make the first suggestion in the character's file.")
@options.mode
@options.sheets
@options.output_format("json")
def command(
    who: str,
    against: tuple[str, ...],
    target: float,
    within: float,
    write: bool,
    friendly: bool,
    sheets: str | None,
    output_format: str,
) -> None:
    """Find the fewest edits that make a character fair.

    Strength is the average chance to win against the opponents. An edit swaps two rows' rolls, or
    gives one roll to another row of the same set; the maneuvers stay as they were written.

    \b
    Example:
      matrixc balance agent
      matrixc balance nova.sheet --target 55 --write
    """
    from matrixc.cli.balance import saving, text
    from matrixc.matrix.balance import balance
    from matrixc.matrix.odds.matchups import required_opponents
    from matrixc.project.lookup import Lookup, is_path

    mode, lookup = Mode.FRIEND if friendly else Mode.ENEMY, Lookup(sheets)
    entry, character = lookup.entry(who), lookup.character(who)
    character.require(mode)
    if write:
        saving.require_writable(entry, is_own=is_path(who) or entry in lookup.own.entries)
    console.report(entry.diagnostics)
    others = roster.opponents([character], against, lookup, mode)
    opponents = required_opponents(character, others, mode)
    with console.progress("Trying edits") as progress:
        found = balance(entry, opponents, mode, target, within, progress)
    written = write and bool(found.suggestions)
    if written:
        saving.save(entry.document.source, found.suggestions[0].sheet)
    if output_format == "json":
        asked = {"name": entry.name, "mode": mode.value, "target": target, "within": within}
        console.echo_json(asked | asdict(found) | {"written": written})
    else:
        lines = text.opening(found, entry.name, len(opponents), mode, target, within)
        lines += text.written(found, entry) if written else text.suggestions(found)
        console.echo("\n".join(lines))
