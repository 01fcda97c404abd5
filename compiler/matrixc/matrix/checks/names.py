"""Checks that each name of a set or a character means exactly one thing."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial

from matrixc.core.diagnostics import Check, Diagnostic, Fix, Label, Severity
from matrixc.core.names import name_key, nearest
from matrixc.core.prose import listed
from matrixc.matrix.checks.outline import reachable
from matrixc.matrix.effects import START
from matrixc.matrix.fixes import new_set
from matrixc.matrix.syntax import Cell, CharacterSyntax, SetSyntax

_TWO_SETS = """\
SET A
2-9    Jab        [other turn]
10-12  Wind up    Go to BX

SET BX
2-12   Haymaker   YOU WIN
"""

UNKNOWN_SET = Check(
    "unknown-set",
    Severity.ERROR,
    finds="A `Go to` or `Back to` that names a set which the character does not have.",
    why="A player who rolls that row would have no table to roll on next.",
    bad=_TWO_SETS.replace("Go to BX", "Go to BZ"),
    good=_TWO_SETS,
)

DUPLICATE_SET = Check(
    "duplicate-set",
    Severity.ERROR,
    finds="Two headings for one set.",
    why="A `Go to` could mean either table. To carry a table on, end the second heading with "
    "`(continued)`.",
    bad=_TWO_SETS + "\nSET BX\n2-12   Uppercut   YOU WIN\n",
    good=_TWO_SETS,
)

MISSING_START = Check(
    "missing-start",
    Severity.ERROR,
    finds="A character with no set A.",
    why="Every fighter starts in set A.",
    bad=_TWO_SETS.replace("SET A", "SET B"),
    good=_TWO_SETS,
)

DUPLICATE_CHARACTER = Check(
    "duplicate-character",
    Severity.ERROR,
    finds="Two characters with one name, in the files read together.",
    why="Commands find a character by its name, in any letter case.",
    bad="NOVA\nSET A 2-12: Haymaker YOU WIN\n\nNOVA\nSET A 2-12: Uppercut YOU WIN\n",
    good="NOVA\nSET A 2-12: Haymaker YOU WIN\n\nVEGA\nSET A 2-12: Uppercut YOU WIN\n",
)

_BORROWER = "NOVA\nSET A\n2-12  Haymaker  YOU WIN\n\nVEGA\nSET A: same as {}\n"

BAD_LENDER = Check(
    "bad-lender",
    Severity.ERROR,
    finds="A `same as` that names no character, or one whose set has errors.",
    why="There are no rows to borrow. The lender is looked for in the same file, the files read "
    "with it, its folder, `sheets/`, and the bundled characters.",
    bad=_BORROWER.format("Nora"),
    good=_BORROWER.format("Nova"),
)

CIRCULAR_SET = Check(
    "circular-set",
    Severity.ERROR,
    finds="Sets that are each the `same as` the next, in a circle.",
    why="None of them has the rows.",
    bad=_BORROWER.format("Vega"),
    good=_BORROWER.format("Nova"),
)

CHECKS = (UNKNOWN_SET, DUPLICATE_SET, MISSING_START, DUPLICATE_CHARACTER, BAD_LENDER, CIRCULAR_SET)

_LIKE_A = "\N{CYRILLIC CAPITAL LETTER A}\N{GREEK CAPITAL LETTER ALPHA}"
# Each guess is compared with every set's name; past this many, a sheet is not just mistyped.
_MOST_GUESSES = 50


def guess_targets(character: CharacterSyntax, sets: Mapping[str, SetSyntax]) -> dict[str, str]:
    """Map each target that names no set to the set that was most likely meant."""
    targets = dict.fromkeys(cell.outcome.target or START for cell in _cells(character.sets))
    unknown = [target for target in targets if target not in sets and target != START]
    if not unknown:
        return {}
    # A set that the coin can no longer reach is the likeliest to have been meant.
    reached = reachable([START], {name: move_set.targets for name, move_set in sets.items()})
    stranded = [name for name in sets if name not in reached]
    titled = {name_key(move_set.title): name for name, move_set in reversed(list(sets.items()))}
    guesses = {
        target: titled.get(name_key(target))
        or nearest(target, stranded)
        or nearest(target, [name for name in sets if len(name) == len(target) > 1])
        # Any letter is one slip from any other.
        or nearest(target, sets if target[1:] else ())
        for target in unknown[:_MOST_GUESSES]
    }
    return {target: guess for target, guess in guesses.items() if guess}


def check(
    character: CharacterSyntax, sets: Mapping[str, SetSyntax], guesses: Mapping[str, str]
) -> Iterator[Diagnostic]:
    """Report a missing set A, sets that share a name, and targets that name no set."""
    if START not in sets and not character.strays:
        alike = "".join(
            f"\nset {name} only looks like it: retype it as a Latin A"
            for name in _LIKE_A
            if name in sets
        )
        yield MISSING_START.at(
            character.name.span,
            f"{character.name.text} has no set {START}",
            label="every fighter starts there",
            hint=f"add a `SET {START}`, or rename the set that a match should start in" + alike,
            fix=new_set(character, START) if sets and not alike else None,
        )
    for move_set in character.sets:
        if (first := sets[move_set.name]) is not move_set:
            yield DUPLICATE_SET.at(
                move_set.span,
                f"{character.name.text} has two sets called {move_set.name}",
                label="the second",
                related=[Label(first.span, "the first")],
                hint="rename one; or, if a new character starts here, put its name above this line",
            )
    add = cache(partial(new_set, character))
    for own, cell in ((each.name, at) for each in character.sets for at in _cells([each])):
        target = cell.outcome.target
        # A missing start, or a table that lost its heading, has been reported once already.
        if target and target not in sets and target != START and not character.strays:
            guess = None if guesses.get(target) == own else guesses.get(target)
            found = _unknown(character, cell, target, sets, guess)
            yield found if cell.lenders_fault else found.offering([add(target)])


def duplicate_character(first: CharacterSyntax, second: CharacterSyntax) -> Diagnostic:
    return DUPLICATE_CHARACTER.at(
        second.name.span,
        f"there are two characters called {second.name.text}",
        label="the second",
        related=[Label(first.name.span, "the first")],
        hint="rename one of them, or remove the copy",
    )


def _cells(sets: Iterable[SetSyntax]) -> Iterator[Cell]:
    return (cell for move_set in sets for row in move_set.rows for cell in row.cells)


def _unknown(
    character: CharacterSyntax,
    cell: Cell,
    target: str,
    sets: Mapping[str, SetSyntax],
    guess: str | None,
) -> Diagnostic:
    span = cell.target_span or cell.action_span
    hint = f"add a `SET {target}`, or name one of these: {listed(sets, 'or', most=12)}"
    if cause := cell.lenders_fault:
        hint, guess = (
            f"the lender lacks it too: mend line {cause.line} of {cause.source.path}",
            None,
        )
    elif cell.target_span is None:
        hint, guess = f"a borrowed row leads there: add a `SET {target}`, or replace that row", None
    elif guess:
        title = f" ({sets[guess].title})" if sets[guess].title else ""
        hint = f"did you mean `{guess}`{title}?\nif not, {hint}"
    elif span.text.islower():
        hint += f"\nif `{cell.action_span.text}` is only the maneuver, add an action after it"
    return UNKNOWN_SET.at(
        span,
        f"{character.name.text} has no set {target}",
        label="no such set",
        related=[Label(cause, "the cause")] if cause else [],
        hint=hint,
        fix=Fix(f"Go to {guess}", span, guess) if guess else None,
    )
