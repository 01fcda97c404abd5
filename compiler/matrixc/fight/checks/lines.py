"""Checks for lines that are missing, repeated, or under the wrong heading."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from matrixc.core.diagnostics import Check, Diagnostic, Fix, Label, Severity
from matrixc.core.grammar import ParseFailure
from matrixc.core.prose import listed, shortened
from matrixc.fight.effects import TIMINGS
from matrixc.fight.fit import places_for
from matrixc.fight.parse.errors import TIMINGS_EXPLAINED
from matrixc.fight.parse.lines import try_line
from matrixc.fight.syntax import (
    GEAR,
    Art,
    Copies,
    Definition,
    EffectLine,
    Flavour,
    Ground,
    Heading,
    Item,
    Kind,
    MapRow,
    MapStart,
    Role,
    Stat,
    Statement,
    Timing,
    Unread,
    Use,
    headings_for,
)
from matrixc.fight.verbs.modifiers import COUNTER

MISSING_STAT = Check(
    "missing-stat",
    Severity.ERROR,
    finds="A warrior with no energy, gear with no cost, an Action card with no timing, "
    "an arena with no map, or a duelist with no warrior.",
    why="These have no default. Only a warrior's weapon and equipment points do: they are 0.",
    bad="WARRIOR Pirate\n  weapon points 3\n",
    good="WARRIOR Pirate\n  energy 12\n  weapon points 3\n",
)

DUPLICATE_STAT = Check(
    "duplicate-stat",
    Severity.ERROR,
    finds="Energy, points, a cost, a timing, a range, uses, a counter, art, a map, a warrior "
    "or a deck given twice.",
    why="Only one of the two could count. Often the heading of the next card has been left out.",
    bad="WARRIOR Pirate\n  energy 12\n  energy 14\n",
    good="WARRIOR Pirate\n  energy 14\n",
)

MISPLACED_LINE = Check(
    "misplaced-line",
    Severity.ERROR,
    finds="A line under a heading that has no use for it, or under no heading.",
    why="The line would do nothing there.",
    bad="ACTION Sprint (move)\n  costs 1\n  +3 move\n",
    good="ACTION Sprint (move)\n  +3 move\n",
)

_REQUIRED = {
    Kind.WARRIOR: ("energy", "has no energy", "energy 12"),
    **dict.fromkeys(GEAR, ("costs", "has no cost", "costs 1")),
    Kind.DUELIST: ("is", "has no warrior", "is White Ninja"),
}


def check_preamble(items: Iterable[Item]) -> Iterator[Diagnostic]:
    """Yield an error for the first statement that comes before any heading."""
    for item in items:
        if isinstance(item.statement, Unread):
            return
        if item.statement:
            hint = "start with a heading, such as `WARRIOR Pirate`; a note starts with `//`"
            yield MISPLACED_LINE.at(item.statement.span, "this line has no heading", hint=hint)
            return


def check_lines(definition: Definition) -> Iterator[Diagnostic]:
    given: dict[str, Statement] = {"timing": definition.heading}
    strays: list[Statement] = []
    for statement in (item.statement for item in definition.items[1:] if item.statement):
        if definition.kind not in headings_for(statement):
            strays.append(statement)
        elif (what := _given_once(statement)) and given.setdefault(what, statement) != statement:
            yield _repeated(definition, what, statement, given[what])
    # The rows of a map in the wrong place are one mistake with their `map`.
    yield from (_misplaced(stray, definition) for stray in strays if not isinstance(stray, MapRow))
    is_untimed = definition.kind is Kind.ACTION and definition.heading.timing is None
    if is_untimed and not any(map(_tries_a_timing, definition.lines(Unread))):
        yield _no_timing(definition)
    if definition.is_whole and definition.kind in _REQUIRED:
        what, lack, sample = _REQUIRED[definition.kind]
        if what not in given:
            message = f"{shortened(definition.name.text)} {lack}"
            yield MISSING_STAT.at(definition.name.span, message, hint=f"add a line like `{sample}`")


def _given_once(statement: Statement) -> str:
    """Return the name of what a line gives, if a definition may give that only once."""
    match statement:
        case Stat(name):
            return name
        case Use(role):
            return "" if role is Role.CARRIES else role
        case EffectLine(effect):
            if effect.verb is COUNTER:
                return effect.step.subject
            return effect.verb.name if effect.verb.is_single and not effect.guard else ""
        case Timing():
            return "timing"
        case Art(_, _, word, symbol):
            return f"hex {symbol.text}: {word}" if symbol else word
        case Ground(symbol):
            return f"hex {symbol.text}: terrain"
        case MapStart():
            return "map"
        case Heading() | Flavour() | Copies() | MapRow() | Unread():
            return ""
        case _:
            assert_never(statement)


def _repeated(definition: Definition, what: str, again: Statement, first: Statement) -> Diagnostic:
    return DUPLICATE_STAT.at(
        again.span,
        f"{shortened(definition.name.text)} has `{what}` twice",
        hint="keep one; or, if this line starts something new, put a heading above it",
        related=[Label(first.span, "first given here")],
    )


def _misplaced(statement: Statement, definition: Definition) -> Diagnostic:
    allowed = listed((kind.upper() for kind in headings_for(statement)), "or")
    return MISPLACED_LINE.at(
        statement.span,
        f"{definition.kind.with_article} has no use for this line",
        hint=f"remove it, or move it under a heading that starts with {allowed}",
        related=[Label(definition.heading.span, "it is under this heading")],
    )


def _no_timing(card: Definition) -> Diagnostic:
    fitting = [each for each in TIMINGS if all(each in places_for(e) for e in card.effects)]
    name, choices = card.name, [f"({timing})" for timing in fitting or TIMINGS]
    hint = f"end the heading with {listed((f'`{choice}`' for choice in choices), 'or')}"
    if not fitting:
        hint = f"no one timing suits all its effects; {hint}, and lint will say which do not fit"
    elif len(fitting) < len(TIMINGS):
        hint = f"its effects allow {'only one timing' if len(fitting) == 1 else 'these'}: {hint}"
    is_certain = len(choices) == 1 and card.is_whole
    fix = Fix(f"Add {choices[0]}", name.span, f"{name.text} {choices[0]}")
    return MISSING_STAT.at(
        name.span,
        f"{shortened(name.text)} does not say when it is played",
        hint=hint if len(choices) == 1 else f"{hint}; {TIMINGS_EXPLAINED}",
        fix=fix if is_certain else None,
    )


def _tries_a_timing(line: Unread) -> bool:
    """Return whether a line failed where it should name a timing. Its own error lists them."""
    found = try_line(line.text)
    return isinstance(found, ParseFailure) and "GO" in found.wanted
