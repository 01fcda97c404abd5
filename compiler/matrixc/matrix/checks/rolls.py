"""Checks that each result of a set's dice has exactly one row."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from matrixc.core.diagnostics import Check, Diagnostic, Fix, Label, Severity
from matrixc.core.dice import Dice
from matrixc.core.prose import listed, percent
from matrixc.core.source import Span
from matrixc.matrix.checks.outline import Outline
from matrixc.matrix.fixes import Table
from matrixc.matrix.syntax import MAX_TOTAL, Roll, RowSyntax, SetSyntax

MISSING_ROLL = Check(
    "missing-roll",
    Severity.ERROR,
    finds="Results of a set's dice that have no row, or a gap before a row that lies past them.",
    why="A player who rolls one has nothing to read, and the match stops there.",
    bad="""\
SET A
2-6   Jab       [other turn]
8-12  Haymaker  YOU WIN
""",
    good="""\
SET A
2-7   Jab       [other turn]
8-12  Haymaker  YOU WIN
""",
)

DUPLICATE_ROLL = Check(
    "duplicate-roll",
    Severity.ERROR,
    finds="A result that is in two rows of one set.",
    why="A player who rolls it cannot tell which row to follow.",
    bad="""\
SET A
2-7   Jab       [other turn]
7-12  Haymaker  YOU WIN
""",
    good=MISSING_ROLL.good,
)

IMPOSSIBLE_ROLL = Check(
    "impossible-roll",
    Severity.ERROR,
    finds="A roll that the set's dice cannot show, even with the sheet's counters and bonuses, or "
    "a range written backwards.",
    why="Either the number is mistyped, or the heading names the wrong dice.",
    bad="""\
SET A
1-7   Jab       [other turn]
8-12  Haymaker  YOU WIN
""",
    good=MISSING_ROLL.good,
)

DATE_AS_RANGE = Check(
    "date-as-range",
    Severity.WARNING,
    finds="A range that a spreadsheet turned into a date, such as `5-Feb` for `2-5`.",
    why="matrixc takes its day and month as the ends of a range, which is nearly always "
    "what was typed. Format the column as text to keep the spreadsheet from doing it again.",
    bad="""\
SET A
7-Feb  Jab       [other turn]
8-12   Haymaker  YOU WIN
""",
    good=MISSING_ROLL.good,
)

CHECKS = (MISSING_ROLL, DUPLICATE_ROLL, IMPOSSIBLE_ROLL, DATE_AS_RANGE)


def check(outline: Outline, move_set: SetSyntax) -> Iterator[Diagnostic]:
    """Report the rolls of a set that are impossible, given twice, missing, or written as dates."""
    dice = move_set.dice
    if dice is None:
        return
    owner: dict[int, tuple[RowSyntax, Roll]] = {}
    other_dice, totals = _DiceHint(outline, move_set, dice), Totals(outline, move_set, dice)
    if fault := _not_rolls(move_set, dice, totals):
        yield fault
        return
    backwards = False
    for row in move_set.rows:
        duplicate = None
        for roll in row.rolls:
            if fault := _impossible(row, roll, totals, other_dice):
                yield fault
            elif roll.is_date and not row.comments.allow(DATE_AS_RANGE.code):
                yield _date(row, roll)
            # A backwards range may have been meant to cover anything, so gaps are not reported.
            backwards |= roll.is_backwards
            results = () if roll.is_backwards else totals.of(roll)
            if not owner.keys().isdisjoint(results):
                duplicate = duplicate or _duplicate(move_set, totals, row, roll, owner)
                results = tuple(set(results).difference(owner))
            owner.update(dict.fromkeys(results, (row, roll)))
        if duplicate:
            earlier = dict.fromkeys(owner[at][0] for at in totals.of_row(row))
            yield duplicate.offering(totals.table.for_overlap(row, earlier))
    lost_heading = outline.character.strays and move_set.heading is None
    is_whole = not (backwards or move_set.lost_row or lost_heading or move_set.columns is None)
    if is_whole and (missing := [each for each in totals.needed if each not in owner]):
        yield _missing(move_set, totals, missing, other_dice)


def _not_rolls(move_set: SetSyntax, dice: Dice, totals: "Totals") -> Diagnostic | None:
    """Report once a table whose numbers count from 0, or look like weights."""
    rolls = [roll for row in move_set.rows for roll in row.rolls]
    covered = {result for roll in rolls for result in totals.of(roll)}
    if len(rolls) < 2 or move_set.loan or move_set.lost_row or covered >= {*totals.needed}:
        return None
    numbers, name = [roll.low or 0 for roll in rolls], move_set.name
    ends = min(numbers), max(roll.high or 0 for roll in rolls)
    if dice.count == 1 and ends == (0, dice.highest - 1):
        message = f"the rows of set {name} count from 0, but {dice.label} counts from 1"
        return IMPOSSIBLE_ROLL.at(move_set.span, message, hint="add 1 to each of its rolls")
    is_single = all(roll.low == roll.high for roll in rolls) and 2 * len(covered) <= len(dice.ways)
    if is_single and (numbers != sorted(set(numbers)) or sum(numbers) == 100):
        message = f"the numbers of set {name} look like weights, and are read as rolls"
        hint = "give their column the header `Weight`, or give each result of the dice a row"
        return MISSING_ROLL.at(move_set.span, message, hint=hint)
    return None


class Totals:
    """What a roll on a set can come to, with the sheet's counters and bonuses."""

    def __init__(self, outline: Outline, move_set: SetSyntax, dice: Dice) -> None:
        self._move_set, self.dice = move_set, dice
        self.least, self.most = outline.reach(move_set.name, dice)
        self.goes_further = (self.least, self.most) != (dice.lowest, dice.highest)
        self.needed = list(dice.ways)
        """The totals that must have a row, from the lowest up."""
        if self.goes_further:
            rolls = (roll for row in move_set.rows for roll in row.rolls)
            named = [at for roll in rolls for at in (roll.low, roll.high) if at is not None]
            ends = sorted({*dice.ways, *(min(max(at, self.least), self.most) for at in named)})
            low, high = max(ends[0], -MAX_TOTAL), min(ends[-1], MAX_TOTAL)
            self.needed = ends if dice.is_d66 else list(range(low, high + 1))

    def can_be(self, total: int) -> bool:
        return self.least <= total <= self.most if self.goes_further else total in self.dice.ways

    def of(self, roll: Roll) -> tuple[int, ...]:
        low = None if roll.low is None else bisect_left(self.needed, roll.low)
        high = None if roll.high is None else bisect_right(self.needed, roll.high)
        return tuple(self.needed[low:high])

    @cached_property
    def free(self) -> list[int]:
        """The totals that need a row, and have none."""
        taken = {total for row in self._move_set.rows for total in self.of_row(row)}
        return [total for total in self.needed if total not in taken]

    def of_row(self, row: RowSyntax) -> list[int]:
        return [total for roll in row.rolls for total in self.of(roll)]

    @cached_property
    def table(self) -> Table:
        rows = self._move_set.rows
        return Table(self._move_set, self.dice, {row: self.of_row(row) for row in rows})


class _DiceHint:
    """A hint that names other dice, if the rows of a set fit those exactly.

    Many throws have the range of one die, so there is none if the author says more of the roll.
    """

    def __init__(self, outline: Outline, move_set: SetSyntax, dice: Dice) -> None:
        self._character, self._move_set, self._dice = outline.character, move_set, dice

    @cached_property
    def text(self) -> str:
        rolls = [roll for row in self._move_set.rows for roll in row.rolls]
        ends = [end for roll in rolls for end in (roll.low, roll.high) if end is not None]
        low, high = min(ends, default=0), max(ends, default=0)
        other = _USUAL_DICE.get((low, high), self._dice)
        name = self._move_set.name
        said = [self._move_set.title, *(each.text for each in self._move_set.remarks)]
        rules = self._character.rules_for_people
        said += (each for each in rules if each.startswith(f"In set {name}: "))
        is_plain = self._dice == Dice(self._dice.count, self._dice.sides)
        if other == self._dice or not is_plain or any(map(_OF_THE_ROLL.search, said)):
            return ""
        return f"\nthese rows run from {low} to {high}: should set {name} say `({other.label})`?"


_OF_THE_ROLL = re.compile(r"\b(?:dice|\d*d\d+|twice|(?:high|low)e(?:r|st)|best|worst)\b", re.I)
_USUAL_DICE = {
    (dice.lowest, dice.highest): dice
    for dice in map(
        Dice.from_notation, ("d4", "d6", "d8", "d10", "d20", "d66", "d100", "2d6", "3d6")
    )
}


def _span(row: RowSyntax, roll: Roll) -> Span:
    return row.line.span(roll.start, roll.end)


def _impossible(
    row: RowSyntax, roll: Roll, totals: Totals, other_dice: _DiceHint
) -> Diagnostic | None:
    dice = totals.dice
    ends = dict.fromkeys(end for end in (roll.low, roll.high) if end is not None)
    if outside := [end for end in ends if not totals.can_be(end)]:
        reach = f"{totals.least} to {totals.most}, with counters and bonuses"
        return IMPOSSIBLE_ROLL.at(
            _span(row, roll),
            f"{dice.label} cannot show {listed(outside, 'or')}",
            label=f"a roll here is {reach if totals.goes_further else dice.results_in_words}",
            hint="change the roll, or name other dice in the set's heading" + other_dice.text,
        )
    if roll.is_backwards:
        span, meant = _span(row, roll), f"{roll.high}-{roll.low}"
        hint = f"put the lower number first: `{meant}`"
        if row.line.text.startswith("00", roll.start):
            meant = f"1-{roll.high},100"
            hint = f"`00` means 100, so write `{meant}`"
        return IMPOSSIBLE_ROLL.at(
            span,
            f"the range {roll.low}-{roll.high} runs backwards",
            hint=hint,
            fix=Fix(f"Write `{meant}`", span, meant),
        )
    return None


def _date(row: RowSyntax, roll: Roll) -> Diagnostic:
    span, meant = _span(row, roll), f"{roll.low}-{roll.high}"
    return DATE_AS_RANGE.at(
        span,
        f"`{row.line.text[roll.start : roll.end]}` is a date; it was read as the range {meant}",
        hint=f"format the spreadsheet's first column as text, and type `{meant}` again",
        fix=Fix(f"Write `{meant}`", span, meant),
    )


def _duplicate(
    move_set: SetSyntax,
    totals: Totals,
    row: RowSyntax,
    roll: Roll,
    owner: dict[int, tuple[RowSyntax, Roll]],
) -> Diagnostic:
    twice = [result for result in totals.of(roll) if result in owner]
    spelt = listed(totals.dice.spell_runs(twice))
    earlier = list(dict.fromkeys(_span(*owner[result]) for result in twice))
    return DUPLICATE_ROLL.at(
        _span(row, roll),
        f"set {move_set.name} gives {spelt} twice",
        label="given again here",
        related=[Label(span, "first given here") for span in earlier[:3]],
        hint=f"keep {spelt} in just one of these rows",
    )


def _missing(
    move_set: SetSyntax, totals: Totals, missing: list[int], other_dice: _DiceHint
) -> Diagnostic:
    dice = totals.dice
    runs = dice.spell_runs(missing)
    throws = dice.count_throws(missing)
    share = f"{throws:,} of {dice.throws:,} throws ({percent(dice.chance(missing))})"
    if dice.throws > 10**6:
        share = f"{percent(dice.chance(missing))} of throws"
    hint = f"add {'rows' if len(runs) > 1 else 'a row'} for {listed(runs)}"
    if widened := _widened(move_set, dice, missing):
        hint += f", or widen a neighbour, as in `{widened}`"
    elif move_set.heading and not move_set.body:
        hint += ", or borrow them by ending the heading with words such as `same as Jayman's D`"
    message = f"set {move_set.name} has no row for {listed(runs, 'or')}"
    if swallowed := _swallowed(move_set, runs[0]):
        cause, span, remedy = swallowed
        return MISSING_ROLL.at(span, f"{message}: {cause}", hint=f"{remedy}\nif not, {hint}")
    label = f"{share} {'has' if throws == 1 else 'have'} nowhere to go"
    return MISSING_ROLL.at(
        move_set.span,
        message,
        label=label if throws else "a counter or a bonus can bring the roll there",
        hint=hint + other_dice.text,
    ).offering(totals.table.for_gaps(missing))


def _swallowed(move_set: SetSyntax, run: str) -> tuple[str, Span, str] | None:
    """Find a missing roll inside another row, and return the cause, its place and the remedy."""
    decimal = re.compile(rf"\.{run}\b")
    in_text = re.compile(rf"[.!\]] +({run.replace('-', '[-–]')})[:.)]?\s+[A-Z]")
    for row in move_set.rows:
        text, last = row.line.text, row.rolls[-1]
        if found := decimal.match(text, last.end):
            written = text[last.start : found.end()]
            return (
                f"`{written}` is a decimal, which a spreadsheet may have made of a list",
                row.line.span(last.start, found.end()),
                f"format the column as text, and type `{written.replace('.', ',')}`",
            )
        if found := in_text.search(text, last.end + 1):
            cause = "it seems to have run into the row above it"
            return (
                cause,
                row.line.span(*found.span(1)),
                "start a new row here, and give each its action",
            )
    return None


def _widened(move_set: SetSyntax, dice: Dice, missing: list[int]) -> str | None:
    """Return a neighbouring row's range, widened to cover the first gap."""
    low, high = dice.runs(missing)[0]
    gap = [result for result in missing if low <= result <= high]
    for row in sorted(move_set.rows, key=lambda row: row.results(dice)):
        joined = [*row.results(dice), *gap]
        if len(joined) > len(gap) and len(dice.runs(joined)) == 1:
            return dice.spell(joined)
    return None
