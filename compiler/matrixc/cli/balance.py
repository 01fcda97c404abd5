"""`matrixc balance`: the fewest edits that make a character fair."""

from __future__ import annotations

from dataclasses import asdict
from textwrap import wrap

import click

from matrixc.cli import console, figures, options
from matrixc.core.prose import counted, percent
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.results import Balance, Suggestion
from matrixc.matrix.tables import Mode


def _points(context: click.Context, option: click.Parameter, typed: str) -> float:
    """Read a percentage, with or without its sign, as a chance."""
    try:
        points = float(typed.removesuffix("%").replace(",", "."))
    except ValueError:
        points = -1
    if not 0 <= points <= 100:
        raise click.BadParameter(f"give a percentage from 0 to 100, not {typed!r}.")
    return points / 100


@click.command("balance")
@click.argument("who", metavar="WHO")
@options.against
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
    mode: Mode,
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
    from matrixc.matrix.balance import balance
    from matrixc.matrix.odds.matchups import beatable
    from matrixc.project import edit
    from matrixc.project.lookup.characters import CharacterLookup

    lookup = CharacterLookup(sheets, console.tell)
    entry, character = lookup.entry(who), lookup.character(who)
    character.require(mode)
    if write:
        edit.require_rewritable(entry)
    with console.progress("Reading sheets") as progress:
        opponents = lookup.opponents([character], against or None, mode, progress)
    opponents, gaps = beatable(character, opponents, mode)
    for gap in gaps:
        console.warn(f"left out: {gap.message}", gap.hint)
    with console.progress("Trying edits") as progress:
        found = balance(entry, opponents, mode, target, within, progress)
    written = write and bool(found.suggestions)
    if written:
        edit.rewrite(entry.document.source, found.suggestions[0].sheet)
    if output_format == "json":
        asked = {"name": entry.name, "mode": mode.value, "target": target, "within": within}
        console.echo_json(asked | asdict(found) | {"written": written})
    else:
        lines = _opening(found, entry.name, len(opponents), mode, target, within)
        lines += _written(found, entry) if written else _suggestions(found)
        console.echo("\n".join(lines))


_COLOURS = {"+": "green", "-": "red"}


def _opening(
    found: Balance, name: str, opponents: int, mode: Mode, target: float, within: float
) -> list[str]:
    from matrixc.matrix.balance.search import MOST_EDITS

    others = counted(opponents, "opponent")
    goal = f"{100 * target:g}%, give or take {100 * within:g}"
    if found.reached and not found.suggestions:
        verdict = f"That is already on target ({goal}). Nothing needs to change."
    elif found.reached:
        edits = counted(len(found.suggestions[0].edits), "edit")
        verdict = f"The target is {goal}. It takes {edits}."
    else:
        nearest = (
            f"This is the nearest found in up to {MOST_EDITS} edits."
            if found.suggestions
            else "No edit comes closer."
        )
        verdict = f"The target ({goal}) is out of reach. {nearest}"
    strength = f"{name} wins {percent(found.before, 1)} against {others}, as {mode.plural}."
    return [figures.heading(strength), verdict]


def _suggestions(found: Balance) -> list[str]:
    lines = []
    # Near misses are long, and much alike.
    shown = found.suggestions if found.reached else found.suggestions[:1]
    for number, each in enumerate(shown, start=1):
        lines += _suggestion(f"Suggestion {number}", found.before, each)
    if lines:
        lines += ["", figures.remark("Add --write to make suggestion 1 in the sheet.")]
    return lines


def _written(found: Balance, entry: Entry) -> list[str]:
    lines = _suggestion("Changed", found.before, found.suggestions[0])
    return [*lines, "", console.style(f"Saved {entry.document.source.path}.")]


def _suggestion(title: str, before: float, suggestion: Suggestion) -> list[str]:
    change = f"{percent(before, 1)} to {percent(suggestion.after, 1)}"
    return [
        "",
        figures.heading(f"{title}: from {change}"),
        *(console.style(line) for edit in suggestion.edits for line in _bulleted(str(edit))),
        "",
        *(_diff_line(line) for line in suggestion.diff.split("\n")[2:] if line.strip()),
    ]


def _bulleted(sentence: str) -> list[str]:
    columns = max(40, min(figures.screen_width(), 100) - 1)
    return wrap(sentence, columns, initial_indent="  * ", subsequent_indent="    ")


def _diff_line(line: str) -> str:
    if line.startswith("@@"):
        first_line = line.split()[1].lstrip("-").partition(",")[0]
        return figures.remark(f"    from line {first_line}:")
    return console.style(f"  {line[0]} {line[1:]}".rstrip(), fg=_COLOURS.get(line[0]))
