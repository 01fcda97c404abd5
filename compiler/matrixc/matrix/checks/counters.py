"""Checks the lives and the counters as they are written, and the brackets that name counters."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from matrixc.core.checks import TOO_LARGE
from matrixc.core.diagnostics import Check, Diagnostic, Fix, Label, Severity
from matrixc.core.names import name_key, nearest
from matrixc.core.prose import shortened
from matrixc.core.source import Span
from matrixc.matrix.checks.outline import Outline
from matrixc.matrix.effects import Verb
from matrixc.matrix.parse.errors.advice import LOST_TURN
from matrixc.matrix.parse.errors.brackets import ON_LIVES, could_be_counter, no_counter
from matrixc.matrix.syntax import (
    LIVES,
    BracketSyntax,
    CharacterSyntax,
    CounterNames,
    Field,
    Loan,
    RowSyntax,
    counter_key,
)
from matrixc.matrix.tables import MAX_AMOUNT, MAX_COUNTERS, MAX_LIVES, Counter

GUNNER = """\
NOVA
Ammo: 3

SET A
2-8    Miss    [other turn]
9-10   Reload  [gain 3 Ammo] [other turn]
11-12  Fire    [use 1 Ammo] YOU WIN
"""

BAD_FIELD = Check(
    "bad-field",
    Severity.ERROR,
    finds="Lives or a counter given twice, or with numbers that cannot be played.",
    why="Neither the line nor the brackets that name it could be played. `Ammo: 3` "
    "starts at 3 and holds at most 3. A counter that starts lower says both numbers, as in "
    "`Rage: 0 of 2`.",
    bad=GUNNER.replace("Ammo: 3", "Ammo: 0"),
    good=GUNNER.replace("Ammo: 3", "Ammo: 0 of 3"),
)

UNKNOWN_COUNTER = Check(
    "unknown-counter",
    Severity.ERROR,
    finds="A bracket that uses or gains something for which the character has no line.",
    why="The bracket could not be played, and the row would work every time.",
    bad=GUNNER.replace("Ammo: 3\n", "").replace("[gain 3 Ammo] ", ""),
    good=GUNNER,
)

UNUSED_COUNTER = Check(
    "unused-counter",
    Severity.WARNING,
    finds="A counter that rows change, and on which nothing in the game depends.",
    why="The player would keep count for nothing.",
    bad=GUNNER.replace("[use 1 Ammo] ", ""),
    good=GUNNER,
)

_BOXER = "{}\nHealth: 6 ({})\nSET A 2-12: Punch [other loses 1 Health] YOU WIN\n"

COUNTER_ENDS = Check(
    "counter-ends",
    Severity.WARNING,
    finds="A counter that ends the match in different ways on two sheets of one game.",
    why="Each fighter goes by their own line, so a row that is meant to wear one down may do "
    "nothing to the other, or even help.",
    bad=_BOXER.format("NOVA", "lose at 0") + _BOXER.format("VEGA", "win at 0"),
    good=_BOXER.format("NOVA", "lose at 0") + _BOXER.format("VEGA", "lose at 0"),
)

CHECKS = (BAD_FIELD, UNKNOWN_COUNTER, UNUSED_COUNTER, COUNTER_ENDS)

# Each guess is compared with every field; past this many, they are not a character's counters.
_MOST_COMPARED = 20
_GAINS = re.compile(r"\b(?:gains?|gets?|add)\b|\+", re.IGNORECASE)


def check(outline: Outline) -> Iterator[Diagnostic]:
    character = outline.character
    counters = character.counters
    yield from _unplayed_fields(character)
    if len(counters) > MAX_COUNTERS:
        message = f"{character.name.text} has more than {MAX_COUNTERS} counters"
        yield TOO_LARGE.at(counters[MAX_COUNTERS].line.span, message, hint="use fewer counters")
    written = {counter_key(each.counter.name) for each in character.fields if not each.is_lives}
    names = CounterNames(character.fields)
    for row in (row for move_set in character.sets for row in move_set.rows):
        for cell in row.cells:
            for bracket in filter(lambda each: not (each.is_played or each.fault), cell.brackets):
                if not row.comments.keep_as_text:
                    yield from _unknown(character, written, names, row, bracket)
    for field in counters if _is_whole(character) else ():
        name = field.counter.name
        if name not in outline.used | outline.shared and not field.line.comments.allow(
            UNUSED_COUNTER.code
        ):
            hint = f"put `[use 1 {name}]` before the action of a row that should cost it"
            is_gained = any((at.subject, at.verb) == (name, Verb.GAIN) for at in outline.steps)
            message = f"{name} is {'gained' if is_gained else 'changed'}, but never used"
            yield UNUSED_COUNTER.at(field.name_span, message, hint=hint)


def _is_whole(character: CharacterSyntax) -> bool:
    brackets = (each for each, _ in character.brackets)
    return not character.faults and all(each.is_played or not each.is_meant for each in brackets)


def unused_by_all(characters: Iterable[CharacterSyntax]) -> Iterator[Diagnostic]:
    """Report the counters that are meant for the opponent, if no sheet of a game uses them."""
    outlines = [Outline(each) for each in characters if each.fields]
    used = {name_key(name) for each in outlines for name in each.used}
    # A sheet with a fault may have been meant to use any of its counters.
    faulty = (each.character for each in outlines if not _is_whole(each.character))
    used.update(name_key(field.counter.name) for each in faulty for field in each.fields)
    for outline in outlines:
        for field in outline.character.counters:
            name, start, most = field.counter.name, field.counter.start, field.counter.most
            is_unused = name in outline.shared and name_key(name) not in used
            if is_unused and not field.line.comments.allow(UNUSED_COUNTER.code):
                amount = most if start == most else f"{start} of {most}"
                meant = f"{name}: {amount} (lose at {0 if start == most else most})"
                yield UNUSED_COUNTER.at(
                    field.name_span,
                    f"{name} is changed, but nothing depends on it",
                    hint=f"to have it decide the match, write `{meant}`\nif it matters to a sheet "
                    f"that was not checked, add `// allow: {UNUSED_COUNTER.code}` to this line",
                    fix=Fix(f"Write `{meant}`", field.line.span, meant),
                )


def different_ends(characters: Iterable[CharacterSyntax]) -> Iterator[Diagnostic]:
    """Compare the counters of one game's characters. They may differ in size, but not in kind."""
    seen: dict[str, tuple[str, Field]] = {}
    for character in characters:
        for field in character.counters:
            if field.line.comments.allow(COUNTER_ENDS.code):
                continue
            name = field.counter.name
            who, first = seen.setdefault(name_key(name), (character.name.text, field))
            if _ends(field.counter) != _ends(first.counter):
                yield COUNTER_ENDS.at(
                    field.line.span,
                    f"{name} {_ends(field.counter)} for {character.name.text}, "
                    f"but {_ends(first.counter)} for {who}",
                    related=[Label(first.line.span, f"{who}'s {name}")],
                    hint="give both the same end, or rename one counter; if it is meant so, add "
                    f"`// allow: {COUNTER_ENDS.code}` to this line",
                )


def _ends(counter: Counter) -> str:
    ends = {"wins": counter.wins_at, "loses": counter.loses_at}
    said = [f"{verb} at {'its most' if at else 0}" for verb, at in ends.items() if at is not None]
    return " and ".join(said) or "ends nothing"


def _unplayed_fields(character: CharacterSyntax) -> Iterator[Diagnostic]:
    played = {name_key(each.counter.name): each for each in character.playable_fields}
    for field in character.unplayed_fields:
        name, first = shortened(field.counter.name), played.get(name_key(field.counter.name))
        if field.line.comments.allow(BAD_FIELD.code):
            continue
        related = [Label(first.line.span, "the one that is played")] if first else []
        if first:
            cause, hint = f"{name} is given twice", "remove one"
        elif field.is_lives:
            cause, hint = f"lives are one number from 1 to {MAX_LIVES}", "write, say, `Lives: 2`"
        elif field.counter.most > MAX_AMOUNT:
            cause, hint = f"a counter holds at most {MAX_AMOUNT}", "count in larger units"
        elif field.has_sound_amounts:
            cause = "a counter ends the match only at 0 or at its most, and not where it starts"
            hint = f"write, say, `{name}: 6 (lose at 0)` or `{name}: 0 of 6 (win at 6)`"
        else:
            cause = (
                f"{name} starts at {field.counter.start}, and holds at most {field.counter.most}"
            )
            hint = f"write what it starts at and then its most, as in `{name}: 0 of 3`"
        yield BAD_FIELD.at(field.line.span, cause, label="not played", related=related, hint=hint)


def _unknown(
    character: CharacterSyntax,
    written: set[str],
    names: CounterNames,
    row: RowSyntax,
    bracket: BracketSyntax,
) -> Iterator[Diagnostic]:
    fields = [each.counter.name for each in character.fields[:_MOST_COMPARED] if not each.is_lives]
    for name, span in bracket.counters:
        guess = nearest(name, fields)
        if counter_key(name) in written or not (bracket.is_meant or guess):
            continue
        name = name.removeprefix("the ")
        hint = _how_to_add(name, is_gained=bool(_GAINS.search(bracket.span.text)))
        if counter_key(name) == counter_key(LIVES):
            hint = ON_LIVES.hint
        elif known := shortened(names.mentioned_in(name) or ""):
            # In `[use all Ammo]` or `[use Ammo x2]`, the other words are likely the amount.
            forms = f"`[use 2 {known}]` or `[gain 2 {known}]`"
            hint, guess = f"write a plain number and then the counter, as in {forms}", None
            hint += f"\nfor another amount, write it as in `[add 2 x Lives to {known}]`"
        elif counter_key(name.split()[-1]) in ("turn", "go", "round"):
            hint, guess = LOST_TURN, None
        elif not (guess or could_be_counter(name)):
            yield replace(no_counter(span, name, names), code=UNKNOWN_COUNTER.code)
            continue
        elif guess:
            hint = f"did you mean `{guess}`?\nif not, {hint}"
        fix = Fix(f"Write `{guess}`", span, guess) if guess else None
        yield _no_such(row.line.span(bracket.start, bracket.end), name, "this bracket", hint, fix)


def not_borrowed(loan: Loan, name: str) -> Diagnostic:
    """Return the error for a counter that borrowed rows name, and the borrower lacks."""
    return _no_such(loan.span, name, f"its bracket in {loan.lender.text}'s rows", _how_to_add(name))


def _no_such(span: Span, name: str, what: str, hint: str, fix: Fix | None = None) -> Diagnostic:
    message = f"this character has no counter `{shortened(name)}`, so {what} cannot be played"
    return UNKNOWN_COUNTER.at(span, message, label="not played", hint=hint, fix=fix)


def _how_to_add(name: str, *, is_gained: bool = False) -> str:
    full, empty = (f"`{shortened(name)}: {amount}`" for amount in ("3", "0 of 3"))
    if is_gained:
        return f"under the name, put a line such as {empty}, whichever fighter holds it"
    return f"under the name, put a line such as {full} if it starts full, or {empty} if empty"
