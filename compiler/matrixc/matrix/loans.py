"""Fills in the sets that say `same as`, so that the checks and the tables see whole sets.

Borrowing goes set by set, so two characters may lend to each other. A borrowed row takes the place
of the `same as`, which is where its faults are shown.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic, Label, has_errors, in_reading_order
from matrixc.core.errors import UsageError
from matrixc.core.prose import listed
from matrixc.matrix.checks import counters, rolls
from matrixc.matrix.checks.names import BAD_LENDER, CIRCULAR_SET, UNKNOWN_SET
from matrixc.matrix.checks.outline import Outline
from matrixc.matrix.effects import (
    Bracket,
    counters_in,
    is_counter,
    names_in,
    renamed,
    sets_in,
    with_names,
)
from matrixc.matrix.parse.errors import MISSING_COLUMN
from matrixc.matrix.parse.errors.brackets import no_counter
from matrixc.matrix.syntax import (
    Cell,
    CharacterSyntax,
    CounterNames,
    Loan,
    Roll,
    RowSyntax,
    SetSyntax,
)
from matrixc.matrix.tables import amount_of, dice_for

FindLender = Callable[[str], CharacterSyntax]
"""Returns the character that a name stands for, or raises `UsageError`."""

MAX_CHAIN = 20


class _LoanError(Exception):
    def __init__(self, fault: Diagnostic) -> None:
        self.fault = fault


def with_loans(character: CharacterSyntax, find: FindLender) -> CharacterSyntax:
    """Return a copy of a character with its borrowed sets filled in, and their faults recorded."""
    if not character.borrows:
        return character
    filled = replace(character, sets=[], faults=[*character.faults], guesses=[*character.guesses])
    names = CounterNames(character.fields)
    taken = {move_set.name for move_set in character.sets}
    led_to = set().union(*(move_set.named_sets for move_set in character.sets))
    led_to.update(name for rule in character.special_rules for name in sets_in(rule.effects))
    waiting = list(character.sets)
    for move_set in waiting:
        try:
            whole = _whole(move_set, find, ())
        except _LoanError as refused:
            filled.faults.append(_own_set_as_lender(character, move_set) or refused.fault)
            # As with any unreadable row, later checks give the set the benefit of the doubt.
            whole = replace(move_set, lost_row=True)
        filled.sets.append(_with_own_counters(whole, names, filled))
        finish = _finish(move_set)
        if finish and finish.name not in taken and finish.name in led_to | whole.named_sets:
            assert finish.loan is not None
            if whole.lost_row:
                filled.sets.append(replace(finish, lost_row=True))
            elif _set_of(find(finish.loan.lender.text), finish.loan.lent):
                waiting.append(finish)
            taken.add(finish.name)
    return filled


def _own_set_as_lender(character: CharacterSyntax, move_set: SetSyntax) -> Diagnostic | None:
    """Return the fault of `same as A`, where A is one of the character's own sets."""
    assert move_set.loan is not None
    lender = move_set.loan.lender
    name = lender.text.upper().removeprefix("SET ")
    if len(name) > 2 or all(each.name != name for each in character.sets):
        return None
    hint = f"to repeat your own set, write `same as {character.name.text}'s {name}`"
    return BAD_LENDER.at(lender.span, "`same as` needs the name of a character", hint=hint)


def _finish(move_set: SetSyntax) -> SetSyntax | None:
    """Return the heading that would borrow the finish set of a borrowed set."""
    if move_set.loan is None:
        return None
    loan = move_set.loan._replace(lent=f"{move_set.loan.lent}X", dice=None)
    return replace(move_set, name=f"{move_set.name}X", title="", loan=loan, body=[], columns=())


def _set_of(character: CharacterSyntax, name: str) -> SetSyntax | None:
    """Return a set as it is written, or the finish set that one of its loans would bring."""
    stem = name.rstrip("X") or "X"
    family = [each for each in character.sets if each.name.startswith(stem)]
    found = max(
        (each for each in family if name.startswith(each.name)),
        key=lambda each: len(each.name),
        default=None,
    )
    while found and found.name != name:
        found = _finish(found)
    return found


def _whole(move_set: SetSyntax, find: FindLender, chain: tuple[Loan, ...]) -> SetSyntax:
    """Return a set with all its rows. `chain` holds the loans that have led to it."""
    loan = move_set.loan
    if loan is None:
        return move_set
    first = (*chain, loan)[0]
    if loan in chain:
        steps = ", then ".join(f"{each.lender.text}'s {each.lent}" for each in chain)
        message = f"this borrowing goes round in a circle: {steps}"
        raise _LoanError(CIRCULAR_SET.at(first.span, message, hint="write one of these sets out"))
    if len(chain) == MAX_CHAIN:
        message = f"this set is passed on through more than {MAX_CHAIN} characters"
        raise _LoanError(TOO_LARGE.at(first.span, message, hint="name the one who has the rows"))
    try:
        lender = find(loan.lender.text)
    except UsageError as error:
        fault = BAD_LENDER.at(loan.lender.span, error.message, hint=error.hint)
        raise _LoanError(_passed_on(first, fault) if chain else fault) from None
    written = _set_of(lender, loan.lent)
    if written is None:
        choices = listed((each.name for each in lender.sets), "or", most=12)
        hint = f"name one of {choices}, as in `same as {loan.lender.text}'s A`"
        fault = UNKNOWN_SET.at(loan.span, f"{lender.name.text} has no set {loan.lent}", hint=hint)
        raise _LoanError(_passed_on(first, fault) if chain else fault)
    lent = _whole(written, find, (*chain, loan))
    for fault in (*in_reading_order(lender.faults), *rolls.check(Outline(lender), lent)):
        if has_errors([fault]):
            raise _LoanError(_passed_on(first, fault))
    if fault_here := _misfit(move_set, loan, lent):
        raise _LoanError(_passed_on(first, fault_here) if chain else fault_here)
    merged = replace(move_set, title=move_set.title or lent.title, dice=lent.dice)
    if move_set.columns == ():
        merged.columns, merged.header = lent.columns, move_set.heading
    merged.body = [*move_set.body, *_borrowed_rows(merged, loan, lent, lender)]
    return merged


def _passed_on(loan: Loan, cause: Diagnostic) -> Diagnostic:
    return BAD_LENDER.at(
        loan.span,
        f"{loan.lender.text}'s set {loan.lent} cannot be borrowed: {cause.message}",
        related=[Label(cause.span, "the cause")],
        hint=f"mend line {cause.line} of {cause.path} first",
    )


def _misfit(own: SetSyntax, loan: Loan, lent: SetSyntax) -> Diagnostic | None:
    whose = f"{loan.lender.text}'s set {loan.lent}"
    if loan.dice and lent.dice and loan.dice != lent.dice:
        message = f"{whose} is rolled with {lent.dice.label}, not with {loan.dice.label}"
        return SYNTAX.at(loan.span, message, hint="take the dice out of this heading")
    if own.columns and lent.columns and set(own.columns) != set(lent.columns):
        titles = listed(f"`{mode.column}`" for mode in lent.columns)
        message = f"these rows do not have the columns of {whose}"
        return MISSING_COLUMN.at(loan.span, message, hint=f"give them just {titles}")
    return None


def _borrowed_rows(
    own: SetSyntax, loan: Loan, lent: SetSyntax, lender: CharacterSyntax
) -> Iterator[RowSyntax]:
    """Yield the lender's rows, less the rolls that the borrower has written for itself."""
    dice, origin = lent.dice, lender.origin(lent.name)
    assert dice is not None
    replaced = {result for row in own.rows for result in row.totals(dice)}
    old, new = loan.lent, own.name
    while old[1:].endswith("X") and new[1:].endswith("X"):
        old, new = old[:-1], new[:-1]

    def own_name(name: str) -> str:
        is_lent = name.startswith(old) and not name[len(old) :].strip("X")
        return new + name[len(old) :] if is_lent else name

    def moved(cell: Cell) -> Cell:
        target, fault = cell.outcome.target, cell.lenders_fault
        if target and not _set_of(lender, target):
            fault = fault or cell.target_span
        effects = tuple(renamed(each, move_set=own_name) for each in cell.outcome.effects)
        outcome = replace(cell.outcome, target=target and own_name(target), effects=effects)
        return Cell(outcome, loan.span, None, 0, 0, 0, (), fault)

    for row in lent.rows:
        kept = (result for result in row.totals(dice) if result not in replaced)
        results = tuple(Roll(result, result, 0, len(loan.words.text)) for result in kept)
        cells = [lent.cell(row, mode) for mode in own.columns or ()] or row.cells
        if results:
            borrowed = tuple(moved(cell) for cell in cells if cell)
            yield RowSyntax(
                loan.words, results, borrowed, own.heading_comments, origin=row.origin or origin
            )


def _with_own_counters(
    move_set: SetSyntax, names: CounterNames, character: CharacterSyntax
) -> SetSyntax:
    """Point borrowed effects at the borrower's counters. One that it lacks becomes text."""
    lacking: dict[str, None] = {}
    needed: dict[str, None] = {}

    def bound(cell: Cell) -> Cell:
        effects = cell.outcome.effects
        lost = [each for each in effects if not names.bind(each)]
        lacking.update(dict.fromkeys(at for at in counters_in(lost) if not names.held(at)))
        # A cell's guarded brackets depend on each other, so none can be left out.
        if lost and any(isinstance(each, Bracket) for each in effects):
            needed.update(lacking)
        text = " ".join([cell.outcome.text, *map(str, lost)]).strip()
        kept = tuple(filter(None, map(names.bind, effects)))
        return cell._replace(outcome=replace(cell.outcome, text=text, effects=kept))

    if move_set.loan is None:
        return move_set
    body = [
        replace(item, cells=tuple(map(bound, item.cells)))
        if isinstance(item, RowSyntax) and item.borrowed
        else item
        for item in move_set.body
    ]
    dice = move_set.dice
    if dice and (in_dice := list(filter(is_counter, names_in(amount_of(dice))))):
        needed.update(dict.fromkeys(name for name in in_dice if not names.get(name)))
        dice = dice_for(with_names(amount_of(dice), lambda name: names.get(name) or name))
    for name in lacking | needed:
        found = counters.not_borrowed(move_set.loan, name)
        found = no_counter(move_set.loan.span, name, CounterNames()) if name in needed else found
        character.report(found, move_set.heading_comments)
    return replace(move_set, body=body, dice=dice, lost_row=move_set.lost_row or bool(needed))
