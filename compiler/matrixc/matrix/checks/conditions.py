"""Warns of conditions that decide nothing, and of brackets and rules that can never happen.

An opponent may change a counter or move the coin, so only the limits of each number count. But a
counter that the sheet itself never raises most likely lacks a `gain`.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from matrixc.core.diagnostics import Check, Diagnostic, Severity
from matrixc.core.prose import listed, shortened
from matrixc.core.rule import Amount, Condition, Fact, Variable, dice_in, terms, tests_in
from matrixc.core.source import Span
from matrixc.matrix.checks.outline import Outline
from matrixc.matrix.checks.ranges import ANY, SHOWS_DOUBLES, RangeAnalysis, State
from matrixc.matrix.effects import (
    DOUBLES,
    ROLL,
    START,
    Action,
    Bracket,
    Effects,
    Moment,
    expressions_in,
    names_in,
    price,
    spell,
    spell_amount,
    spell_guard,
)
from matrixc.matrix.syntax import BracketSyntax, Comments, RowSyntax, SetSyntax
from matrixc.matrix.tables import amount_of

_HOTHEAD = """\
NOVA
Heat: 0 of 3

SET A
2-4   Cool   [lose 1 Heat] [other turn]
5-8   Stoke  [gain 1 Heat] [other turn]
9-12  Flare  {} [other turn]
"""

NEVER_HOLDS = Check(
    "never-holds",
    Severity.WARNING,
    finds="A condition that cannot be true where it stands.",
    why="A number is most likely mistyped, a counter is never gained, or an earlier bracket has "
    "taken all its cases.",
    bad=_HOTHEAD.format("[if Heat is 4 or more: Go again] [if doubles: YOU WIN]"),
    good=_HOTHEAD.format("[if Heat is 3 or more: Go again] [if doubles: YOU WIN]"),
)

ALWAYS_HOLDS = Check(
    "always-holds",
    Severity.WARNING,
    finds="A condition that cannot be false, or a `survive` that cannot fail.",
    why="The player would test it for nothing, or could never lose.",
    bad=_HOTHEAD.format("[if Heat is 3 or less: YOU WIN]"),
    good=_HOTHEAD.format("[if Heat is 2 or less: YOU WIN]"),
)

NEVER_FIRES = Check(
    "never-fires",
    Severity.WARNING,
    finds="A special rule or a guarded bracket whose price can never be paid, or that something "
    "before it always cuts off; or a row that needs more of a counter than is ever gained.",
    why="It is printed, but never happens.",
    bad=_HOTHEAD.format("[may: use 4 Heat, Go again] [if doubles: YOU WIN]"),
    good=_HOTHEAD.format("[may: use 3 Heat, Go again] [if doubles: YOU WIN]"),
)

CHECKS = (NEVER_HOLDS, ALWAYS_HOLDS, NEVER_FIRES)

_USE_LESS = "use less, or raise the counter's most"
_GAIN = f"add a row that gains it; if only an opponent does, add `// allow: {NEVER_FIRES.code}`"


class _Place(NamedTuple):
    """Where a cell's or a special rule's brackets are written."""

    span: Span
    comments: Comments
    brackets: tuple[BracketSyntax, ...]

    def of(self, bracket: Bracket) -> Span:
        return next((at.span for at in self.brackets if bracket in at.effects), self.span)


def check(outline: Outline) -> Iterator[Diagnostic]:
    for place, faults in (*_in_rules(outline), *_in_cells(outline)):
        yield from (each for each in faults if not place.comments.allow(each.code))


def _in_rules(outline: Outline) -> Iterator[tuple[_Place, Iterator[Diagnostic]]]:
    cut_off: set[Moment] = set()
    for written in (each for each in outline.character.rules if each.rule.effects):
        rule, place = (
            written.rule,
            _Place(written.line.span, written.line.comments, written.brackets),
        )
        home = START if rule.moment is Moment.DEFEAT else None
        start = State({}, home, others_coin=home)
        exits = outline.analysis().follow(rule.effects, start)
        if rule.moment in cut_off:
            cause = "an earlier rule for this moment always ends with an action"
            yield place, _never_fires(place.span, "this rule", cause, "put this one first")
        elif not any(each.is_paid for each in exits):
            yield (
                place,
                _never_fires(place.span, "this rule", "its price cannot be paid", _USE_LESS),
            )
        else:
            faults = list(_in_brackets(outline, None, rule.effects, start, place))
            if not faults and all(each.action is Action.SURVIVE for each in exits):
                message = f"{outline.character.name.text} always survives, and so can never lose"
                hint = "give it a price, as in `[use 1 Luck, survive]`, or a condition"
                faults = [ALWAYS_HOLDS.at(place.span, message, hint=hint)]
            yield place, iter(faults)
        if all(each.action for each in exits):
            cut_off.add(rule.moment)


def _in_cells(outline: Outline) -> Iterator[tuple[_Place, Iterator[Diagnostic]]]:
    for move_set in outline.character.sets:
        # A borrowed row is judged where it is written.
        for row in (each for each in move_set.rows if not each.borrowed):
            for cell in row.cells[:1] if outline.never_raised else ():
                place = _Place(cell.action_span, row.comments, cell.brackets)
                yield place, _out_of_reach(outline, move_set, row, place.span)
            for cell in row.cells:
                if any(isinstance(each, Bracket) for each in cell.outcome.effects):
                    place = _Place(cell.action_span, row.comments, cell.brackets)
                    effects, state = cell.outcome.effects, _thrown(move_set, row)
                    yield place, _in_brackets(outline, move_set.name, effects, state, place)


def _out_of_reach(
    outline: Outline, move_set: SetSyntax, row: RowSyntax, span: Span
) -> Iterator[Diagnostic]:
    assert move_set.dice is not None
    amount, (least, most) = amount_of(move_set.dice), _thrown(move_set, row).known[Variable(ROLL)]
    low, high = outline.analysis_alone(move_set.name).bounds(amount, State({}))
    is_missed = high + outline.bonus[1] < least or low + outline.bonus[0] > most
    if is_missed and (names := _never_raised(outline, amount)):
        yield from _never_fires(span, "this row", f"nothing on this sheet raises {names}", _GAIN)


def _never_raised(outline: Outline, *expressions: Amount | Condition) -> str:
    names = (name for each in expressions for name in names_in(each))
    return listed(dict.fromkeys(name for name in names if name in outline.never_raised))


def _thrown(move_set: SetSyntax, row: RowSyntax) -> State:
    """Return what is known of a throw that takes a row. A bonus may carry it past either end."""
    dice = move_set.dice
    assert dice is not None
    own = row.totals(dice)
    others = [at for each in move_set.rows if each is not row for at in each.totals(dice)]
    low = own[0] if any(at < own[0] for at in others) else ANY[0]
    high = min((at - 1 for at in others if at > own[-1]), default=ANY[1])
    thrown = sum(len(each.each) for each in dice_in(amount_of(dice)))
    return State({Variable(ROLL): (low, high), SHOWS_DOUBLES: (0, int(thrown > 1))})


def _in_brackets(
    outline: Outline, set_name: str | None, effects: Effects, start: State, place: _Place
) -> Iterator[Diagnostic]:
    """Report the first bracket at fault, since it may be the cause of the rest."""
    found = list(_first_fault(outline.analysis(set_name), effects, start, place))
    if not found and (names := _never_raised(outline, *expressions_in(effects))):
        faults = _first_fault(outline.analysis_alone(set_name), effects, start, place)
        found = [replace(at, label=f"nothing on this sheet raises {names}") for at in faults]
    yield from found


def _first_fault(
    analysis: RangeAnalysis, effects: Effects, start: State, place: _Place
) -> Iterator[Diagnostic]:
    if not any(each.is_paid for each in analysis.follow(effects, start)):
        return
    for bracket in (each for each in effects if isinstance(each, Bracket)):
        for test in tests_in(bracket.guard):
            answers = analysis.answers.get(test, set())
            # `[if Heat is 0: …] [otherwise, if Heat is 1 or more: …]` is only being clear.
            if answers == {False} or answers == analysis.answer(test, start).keys() == {True}:
                yield _decided(analysis, test, start, place.of(bracket))
                return
        if bracket not in analysis.fired:
            what = f"`{shortened(spell([bracket], in_rule=True), 60)}`"
            limits = (
                (analysis.limits(Variable(at))[1], n) for at, n in price(bracket.steps).items()
            )
            if any(most < amount for most, amount in limits):
                yield from _never_fires(
                    place.of(bracket), what, "its price cannot be paid", _USE_LESS
                )
            else:
                cause = "its guard, and what comes before it, leave it no case"
                yield from _never_fires(
                    place.of(bracket), what, cause, "move it forward, or remove it"
                )
            return


def _decided(
    analysis: RangeAnalysis, test: Condition | Fact, start: State, span: Span
) -> Diagnostic:
    holds = True in analysis.answers[test]
    words = f"`{shortened(spell_guard((test,)), 60)}`"
    if len(analysis.answer(test, start)) > 1:
        label = "what comes before it rules that out"
    elif isinstance(test, Fact):
        is_doubles = test.name == DOUBLES
        label = "only one die is thrown" if is_doubles else f"both are back in set {START} by then"
    else:
        amounts = dict.fromkeys(each for each in terms(test) if not isinstance(each, int))
        ranges = ((spell_amount(at), *analysis.bounds(at, start)) for at in amounts)
        label = listed([_range(*each) for each in ranges if each[1:] != ANY])
    check, word = (ALWAYS_HOLDS, "always") if holds else (NEVER_HOLDS, "never")
    hint = f"change the condition, or remove it; if it is meant so, add `// allow: {check.code}`"
    return check.at(span, f"{words} {word} holds here", label=label, hint=hint)


def _range(name: str, low: int, high: int) -> str:
    if low == ANY[0] or high == ANY[1]:
        return f"{name} is {low} or more" if low > ANY[0] else f"{name} is {high} or less"
    return f"{name} is {low}" if low == high else f"{name} is {low} to {high}"


def _never_fires(span: Span, what: str, cause: str, hint: str) -> Iterator[Diagnostic]:
    yield NEVER_FIRES.at(span, f"{what} can never happen", label=cause, hint=hint)
