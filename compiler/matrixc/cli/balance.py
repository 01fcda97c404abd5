"""`matrixc balance`: gentle edits that make a character, or a whole roster, fair."""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import asdict, replace
from textwrap import wrap
from typing import NamedTuple

import click
from click.core import ParameterSource

from matrixc.cli import console, figures, options
from matrixc.core.errors import MatrixcError, UsageError
from matrixc.core.prose import counted, listed, percent
from matrixc.matrix.balance.reasons import verdict
from matrixc.matrix.balance.roster import Roster, Terms
from matrixc.matrix.odds.extremes import in_words
from matrixc.matrix.odds.results import Balance, CharacterBalance, Edit, RosterBalance
from matrixc.matrix.odds.strength import counted_opponents
from matrixc.matrix.tables import Mode
from matrixc.project import edit
from matrixc.project.balance import is_roster, load_problem, load_roster
from matrixc.project.lookup.characters import CharacterLookup

_COLOURS = {"+": "green", "-": "red"}


class _Asked(NamedTuple):
    """The options that mean the same for one character and for a roster."""

    terms: Terms
    write: bool
    nearest: bool
    as_json: bool

    def writes(self, edits: Sized, *, reached: bool) -> bool:
        return self.write and bool(edits) and (reached or self.nearest)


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
@click.argument("who", metavar="WHO|FOLDER")
@options.against
@click.option(
    "--target",
    metavar="PERCENT",
    default="50",
    callback=_points,
    help="One character's strength to aim for. By default, its target in matrixc.toml, or 50.",
)
@click.option(
    "--within",
    metavar="POINTS",
    default="1",
    show_default=True,
    callback=_points,
    help="How near is near enough.",
)
@click.option(
    "--pairs",
    metavar="POINTS",
    default="10",
    callback=_points,
    help="How far from even a pairing may be. For a roster the default is 10, or 60 to 40.",
)
@click.option(
    "--bold", is_flag=True, help="Allow any move of rolls, even one that drops a maneuver."
)
@click.option(
    "--write", is_flag=True, help="Make the edits in the files; for one character, suggestion 1."
)
@click.option(
    "--nearest", is_flag=True, help="With --write, make the edits even if they miss the target."
)
@options.mode
@options.sheets
@options.output_format("json")
def command(
    who: str,
    against: tuple[str, ...],
    target: float,
    within: float,
    pairs: float,
    bold: bool,
    write: bool,
    nearest: bool,
    mode: Mode,
    sheets: str | None,
    output_format: str,
) -> None:
    """Find gentle edits that make a character, or a whole roster, fair.

    Strength is the average chance to win against the opponents. An edit swaps two rows' rolls,
    moves the end of a range, or changes a number. No maneuver is dropped, or made over three times
    likelier or rarer. Put `// keep` after a line, a set's heading or a name to protect it.

    The characters in a folder are balanced against each other, in both kinds of match at once
    unless --friend or --enemy is given.

    \b
    Example:
      matrixc balance agent
      matrixc balance nova.sheet --target 55 --write
      matrixc balance sheets/
    """
    if nearest and not write:
        raise UsageError("--nearest says what --write may save", "use `--write --nearest`")
    lookup = CharacterLookup(sheets, console.tell)
    asked = _Asked(Terms(within, pairs, bold), write, nearest, as_json=output_format == "json")
    if not is_roster(who, lookup):
        terms = replace(
            asked.terms,
            target=target if _was_given("target") else None,
            pairs=pairs if _was_given("pairs") else None,
        )
        _balance_one(lookup, who, against, mode, asked._replace(terms=terms))
    elif against:
        hint = "put the other characters in the folder, with `// keep` after their names"
        raise UsageError("--against is for one character; a roster fights itself", hint)
    elif _was_given("target"):
        hint = 'in matrixc.toml, write `[targets]` and under it lines such as `"The Boss" = 65`'
        raise UsageError("--target is for one character; in a roster each has its own", hint)
    else:
        _balance_roster(who, mode if _was_given("mode") else None, asked)


def _was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is not ParameterSource.DEFAULT


# One character


def _balance_one(
    lookup: CharacterLookup,
    who: str,
    against: tuple[str, ...],
    mode: Mode,
    asked: _Asked,
) -> None:
    entry, within = lookup.entry(who), asked.terms.within
    with console.progress("Reading sheets") as progress:
        problem = load_problem(lookup, who, against or None, mode, progress, to_write=asked.write)
    with console.progress("Trying edits") as progress:
        found = problem.solve(asked.terms, progress)
    everyone = problem.roster.met
    opponents = counted_opponents(everyone, problem.game)
    if apart := [each.name for each in everyone if each not in opponents]:
        console.note(f"left out {listed(apart)}, for having a target in matrixc.toml")
    _warn_of(problem.roster.gaps.values())
    if written := asked.writes(found.suggestions, reached=found.reached):
        edit.rewrite([(entry.document.source, found.suggestions[0].sheet)])
    if asked.as_json:
        about = {"name": entry.name, "mode": mode, "target": found.target, "within": within}
        console.echo_json(about | asdict(found) | {"written": written})
    else:
        kind, other_kind = (problem.game.modes.phrase(each, "as") for each in (mode, mode.other))
        strength = f"{percent(found.before, 1)} against {counted(len(opponents), 'opponent')}"
        lines = [figures.heading(f"{entry.name} wins {strength}, {kind}.")]
        lines += [_verdict(found, within), *_left_alone(entry.name, found.left_alone)]
        lines += _obstacles(found, is_off=_is_off(found, within))
        lines += _suggestions(found, other_kind, written=written)
        if written:
            lines += ["", console.style(f"Saved {entry.document.source.path}.")]
        elif found.suggestions and not asked.write:
            lines += _offer("suggestion 1 in the sheet", reached=found.reached)
        console.echo("\n".join([*lines, *figures.left_out(found.left_out)]))
    if asked.write and not (found.reached or written):
        raise _missed(has_edits=bool(found.suggestions))


def _verdict(found: Balance, within: float) -> str:
    goal = f"{100 * found.target:g}%, give or take {100 * within:g}"
    if found.reached and not found.suggestions:
        return f"That is already on target ({goal}). Nothing needs to change."
    if found.reached:
        return f"The target is {goal}. It takes {counted(len(found.suggestions[0].edits), 'edit')}."
    nearest = "This is the nearest." if found.suggestions else "No edit comes closer."
    if _is_off(found, within):
        return f"No way was found to reach the target ({goal}). {nearest}"
    return f"The target ({goal}) can be met, but a pairing stays lopsided. {nearest}"


def _is_off(found: Balance, within: float) -> bool:
    after = found.suggestions[0].after if found.suggestions else found.before
    return abs(after - found.target) > within + 1e-12


def _suggestions(found: Balance, other_kind: str, *, written: bool) -> Iterator[str]:
    # Near misses are long, and much alike.
    shown = found.suggestions if found.reached and not written else found.suggestions[:1]
    if not shown:
        yield from _pairings(found, "Pairings")
    for number, each in enumerate(shown, start=1):
        title = "Changed" if written else f"Suggestion {number}"
        change = _change(found.before, each.after)
        heading = figures.heading(f"{title}: {change}")
        if found.other_before is not None and each.other_after is not None:
            other = _change(found.other_before, each.other_after)
            heading += console.style(f" ({other_kind}, {other})") * (other != change)
        # Each has its own worst pairing, which may be the reason to choose it.
        after = in_words(found) if number == 1 else [f"Worst pairing: {each.worst}."]
        yield from ["", heading, *_edits(each.edits)]
        yield from (figures.remark(line) for x in after if each.worst for line in _wrapped(x, "  "))
        yield from ["", *_diff(each.diff)]


def _change(before: float, after: float) -> str:
    return f"from {percent(before, 1)} to {percent(after, 1)}"


# A roster


def _balance_roster(path: str, mode: Mode | None, asked: _Asked) -> None:
    terms, write, _, as_json = asked
    within = terms.within
    roster = load_roster([path], mode, console.tell, to_write=write)
    with console.progress("Trying edits") as progress:
        found = roster.balance(terms, progress)
    _warn_of(roster.gaps.values())
    if written := asked.writes(found.files, reached=found.reached):
        edit.rewrite(roster.rewritten(found))
    if as_json:
        console.echo_json(
            {"modes": found.modes, "within": within} | asdict(found) | {"written": written}
        )
    else:
        lines = [*_summary(found, roster, within), *_details(found, within)]
        if written:
            lines += ["", console.style(f"Saved {listed(each.path for each in found.files)}.")]
        elif found.files and not write:
            lines += _offer("these edits in the sheets", reached=found.reached)
        console.echo("\n".join([*lines, *figures.left_out(found.left_out)]))
    if write and not (found.reached or written):
        raise _missed(has_edits=bool(found.files))


def _details(found: RosterBalance, within: float) -> Iterator[str]:
    is_off = any(each.misses(mode, within) for each in found.characters for mode in each.after)
    yield from _obstacles(found, is_off=is_off)
    yield from _pairings(found, "Pairings, after the edits" if found.files else "Pairings")
    for each in found.characters:
        if each.edits:
            yield from ["", figures.heading(each.name), *_edits(each.edits)]
    for file in found.files:
        yield from ["", figures.heading(file.path), *_diff(file.diff)]


def _summary(found: RosterBalance, roster: Roster, within: float) -> list[str]:
    kinds = [roster.game.modes.phrase(mode, "as") for mode in found.modes]
    columns = found.columns(roster.game.modes)
    heads = ["Character", "Target", *columns.values(), "Edits"]
    rows = (
        [
            figures.name(each.name),
            f"{100 * each.target:g}%",
            *(_strengths(each, mode, within, has_edits=bool(found.files)) for mode in columns),
            str(len(each.edits) or ""),
        ]
        for each in found.characters
    )
    lines = [
        figures.heading(f"{counted(len(found.characters), 'character')}, {listed(kinds)}"),
        verdict(found, within),
        "",
    ]
    lines += figures.table("<" + ">" * (len(heads) - 1), heads, rows)
    notes = [line for each in found.characters for line in _left_alone(each.name, each.left_alone)]
    if roster.bosses:
        apart = "The others' strengths and the pairings leave out matches against a boss"
        notes[:0] = map(figures.remark, _wrapped(f"{apart}: {listed(roster.bosses)}.", ""))
    return [*lines, "", *notes] if notes else lines


def _strengths(found: CharacterBalance, mode: Mode, within: float, *, has_edits: bool) -> str:
    if mode not in found.after:
        return figures.remark("no odds")
    is_off = found.misses(mode, within)
    after = console.style(percent(found.after[mode], 1), fg="red" if is_off else "green")
    return f"{percent(found.before[mode], 1)} to {after}" if has_edits else after


# Both


def _obstacles(found: Balance | RosterBalance, *, is_off: bool) -> Iterator[str]:
    """Say what stands in the way, and name only the options that bear on it."""
    if found.obstacles:
        yield from ["", figures.heading("What stands in the way"), *_bulleted(found.obstacles)]
        said = " ".join(found.obstacles)
        helps = {
            "--bold allows bold edits.": "bold edits" in said,
            "--within allows a wider miss.": is_off,
            "--pairs allows a more lopsided pairing.": found.worst and str(found.worst) in said,
        }
        yield from map(figures.remark, _wrapped(" ".join(filter(helps.get, helps)), "    "))


def _pairings(found: Balance | RosterBalance, title: str) -> Iterator[str]:
    if found.worst:
        yield from ["", figures.heading(title), *_bulleted(in_words(found))]


def _edits(edits: Iterable[Edit]) -> Iterator[str]:
    for each in edits:
        yield from _bulleted([each])
        yield from map(figures.remark, _wrapped(each.reason, "    "))


def _offer(edits: str, *, reached: bool) -> list[str]:
    flags = "--write" if reached else "--write --nearest"
    refuse = "To refuse an edit, put `// keep` after its line and balance again."
    return ["", figures.remark(f"Add {flags} to make {edits}."), figures.remark(refuse)]


def _missed(*, has_edits: bool) -> MatrixcError:
    hint = "allow a wider miss with --within or --pairs"
    if has_edits:
        hint = f"add --nearest to make these edits anyway, or {hint}"
    return MatrixcError("the target was not reached, so nothing was written", hint)


def _warn_of(gaps: Iterable[UsageError]) -> None:
    for gap in gaps:
        console.warn(f"left out: {gap.message}", gap.hint)


def _left_alone(name: str, reasons: tuple[str, ...]) -> list[str]:
    return [figures.remark(f"Left alone in {name}: {listed(reasons)}.")] if reasons else []


def _bulleted(sentences: Iterable[object]) -> list[str]:
    return [console.style(line) for each in sentences for line in _wrapped(str(each), "  * ")]


def _wrapped(text: str, first: str) -> list[str]:
    columns = max(40, min(figures.screen_width(), 100) - 1)
    return wrap(text, columns, initial_indent=first, subsequent_indent="    ")


def _diff(diff: str) -> list[str]:
    return [_diff_line(line) for line in diff.split("\n")[2:] if line.strip()]


def _diff_line(line: str) -> str:
    if line.startswith("@@"):
        first_line = line.split()[1].lstrip("-").partition(",")[0]
        return figures.remark(f"    from line {first_line}:")
    return console.style(f"  {line[0]} {line[1:]}".rstrip(), fg=_COLOURS.get(line[0]))
