"""Edits that an editor offers for a sheet's rows and sets. None loses any of the author's words."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from matrixc.core.diagnostics import Fix
from matrixc.core.dice import Dice
from matrixc.core.prose import listed, shortened
from matrixc.core.source import Source, Span
from matrixc.matrix.effects import START
from matrixc.matrix.syntax import CharacterSyntax, RowSyntax, SetSyntax

_Edit = tuple[Span, str]
_MANEUVER, _ACTION = "Nothing happens", "[other turn]"
_COMMENTED = ", which becomes a comment"


class Table:
    """The rows that are written in a set, each with the totals that it covers."""

    def __init__(
        self, move_set: SetSyntax, dice: Dice, totals: Mapping[RowSyntax, Collection[int]]
    ) -> None:
        self._set, self._dice = move_set, dice
        self._totals = {row: set(each) for row, each in totals.items() if not row.borrowed}
        self._all = sorted(set().union(*totals.values()))

    def for_overlap(self, row: RowSyntax, earlier: Collection[RowSyntax]) -> list[Fix]:
        """Return the ways to leave each roll of `row` to one row, the likeliest first."""
        rolls = (roll for each in (row, *earlier) for roll in each.rolls)
        if not {row, *earlier} <= self._totals.keys() or any(at.is_backwards for at in rolls):
            return []
        own, others = self._totals[row], [each for each in earlier if each is not row]
        if not others:
            return self.clipped(row)
        twice = own & set().union(*(self._totals[each] for each in others))
        # A new row is most often the narrower, and is meant to take from its neighbour.
        ways = [[row], others]
        if len(own) <= sum(map(self._width, others)):
            ways.reverse()
        kept = [rows for rows in ways if all(self._totals[each] - twice for each in rows)]
        spelt = listed(self._dice.spell_runs(twice))
        return [
            _fix(
                f"Take {spelt} from {_named(rows)}" + _COMMENTED * (not kept),
                [self._with(each, self._totals[each] - twice) for each in rows],
            )
            for rows in kept or ways
        ]

    def for_gaps(self, missing: Sequence[int]) -> Iterator[Fix]:
        """Yield the ways to cover some totals: with new rows, or by widening their neighbours."""
        gaps = [[at for at in missing if a <= at <= b] for a, b in self._dice.runs(missing)]
        spelt = listed(self._dice.spell_runs(missing), most=4)
        rows = "rows" if gaps[1:] else "a row"
        yield _fix(f"Add {rows} for {spelt}", [self._new_row(gap) for gap in gaps])
        sides = [self._neighbours(gap) for gap in gaps]
        if not all(sides):
            return
        for takers in dict.fromkeys(tuple(each[end] for each in sides) for end in (0, -1)):
            widened = {row: set(self._totals[row]) for row in takers}
            for row, gap in zip(takers, gaps, strict=True):
                widened[row].update(gap)
            edits = [self._with(*each) for each in widened.items()]
            yield _fix(f"Give {spelt} to {_named(widened)}", edits)

    def another_row(self, line: int) -> list[Fix]:
        """Return a fix that adds a row, with a roll of the one at `line`, or else of the widest.

        Where no row has a roll to spare, the new one replaces the one at `line`.
        """
        if not (row := self._giver(line)):
            return []
        kept, taken = self._split(row)
        title = f"Add a row to set {self._set.name}, taking {taken} from {_named([row])}"
        new = self._new_row([taken], None if kept and taken < kept[0] else row)
        return [_fix(title + _COMMENTED * (not kept), [self._with(row, kept), new])]

    def roll_for(self, span: Span, free: Sequence[int]) -> list[Fix]:
        """Return a fix for a row with no roll of its own: a free one, or one that another spares.

        `span` is the place of the roll that it has now, and is empty if it has none.
        """
        gap = "" if span.text else "  "
        if free:
            spelt = self._dice.spell_runs(free)[0]
            return [Fix(f"Give this row {spelt}", span, spelt + gap)]
        row = self._giver(span.line - 1)
        if row is None or self._width(row) == 1:
            return []
        kept, taken = self._split(row)
        title = f"Give this row {taken}, from {_named([row])}"
        return [_fix(title, [self._with(row, kept), (span, f"{taken}{gap}")])]

    def clipped(self, row: RowSyntax) -> list[Fix]:
        """Return a fix that writes just the totals that a row covers, each once."""
        own = self._totals.get(row)
        return [_fix(f"Write `{self._dice.spell(own)}`", [self._with(row, own)])] if own else []

    def _giver(self, line: int) -> RowSyntax | None:
        """Return the row at `line`, unless it has no roll to spare and the widest has."""
        rows = [row for row, totals in self._totals.items() if totals]
        here = [row for row in rows if row.line.number == line]
        wide = (
            row for row in (*here, *sorted(rows, key=self._width)[::-1]) if self._width(row) > 1
        )
        return next(wide, here[0] if here else None)

    def _split(self, row: RowSyntax) -> tuple[list[int], int]:
        """Return the totals that a row keeps, and the one that it gives up."""
        *kept, taken = sorted(self._totals[row])
        if kept and any(roll.high is None for roll in row.rolls):
            taken, *kept = *kept, taken
        return kept, taken

    def _width(self, row: RowSyntax) -> int:
        return len(self._totals[row])

    def _neighbours(self, gap: Sequence[int]) -> list[RowSyntax]:
        """Return the rows that have the totals just below and just above a gap."""
        below = [at for at in self._all if at < gap[0]][-1:]
        above = [at for at in self._all if at > gap[-1]][:1]
        return [row for at in below + above for row, has in self._totals.items() if at in has]

    def _with(self, row: RowSyntax, totals: Collection[int]) -> _Edit:
        """Give a row other rolls, keeping its columns. With none, it becomes a comment."""
        span, lines = row.rolls_span, row.line.source.lines
        if not totals:
            last = row.line.span().end_line
            comment = "\n".join(f"// {each}" for each in lines[span.line - 1 : last])
            return _end_of(span.source, last)._replace(line=span.line, column=1), comment
        runs, spelt = self._dice.runs(totals), self._dice.spell_runs(totals)
        # An open end takes the totals that only a counter or a bonus can reach.
        if any(roll.high is None for roll in row.rolls) and runs[-1][1] == self._all[-1]:
            spelt[-1] = f"{runs[-1][0]}+"
        elif any(roll.low is None for roll in row.rolls) and runs[0][0] == self._all[0]:
            spelt[0] = f"{runs[0][1]} or less"
        after = lines[span.end_line - 1][span.end_column - 1 :]
        gap = len(after) - len(after.lstrip(" "))
        text = ",".join(spelt)
        text = f"{text}{' ' * min(gap, 2)}".ljust(len(span.text) + gap if gap > 1 else 0)
        return span._replace(end_column=span.end_column + gap), text

    def _new_row(self, totals: Sequence[int], after: RowSyntax | None = None) -> _Edit:
        """Write a row that does nothing in its place by its rolls, laid out as its neighbour is."""
        lower = [row for row, has in self._totals.items() if has and min(has) < totals[0]]
        if after is None:
            lower = [row for row in lower if totals[0] not in self._totals[row]]
            after = max(lower, key=lambda row: min(self._totals[row]), default=None)
        model = after or next(iter(self._totals), None)
        above = after.line if after else self._set.header or self._set.heading
        above = above or (model.line if model else None)
        assert above is not None
        text = self._dice.spell(totals)
        if model and model.rolls[0].start:
            text = f"SET {self._set.name} {text}:"
        columns = self._set.columns
        cells = [f"{_MANEUVER} – {_ACTION}"] * len(columns) if columns else [_MANEUVER, _ACTION]
        starts = _starts(model, has_modes=bool(columns)) if model else []
        if len(starts) != len(cells):
            starts = [0] * len(cells)
        for start, cell in sorted(zip(starts, cells, strict=True), key=lambda each: each[0]):
            text = f"{text}  ".ljust(start) + cell
        return _end_of(above.source, above.span().end_line), f"\n{text}"


def new_set(character: CharacterSyntax, name: str) -> Fix:
    """Return a fix that adds a set after the character's last, with a way on and a way to win."""
    lines = [line for each in character.sets for line in (each.heading, each.header) if line]
    lines += (row.line for each in character.sets for row in each.rows if not row.borrowed)
    source = character.name.span.source
    ends = (line.span().end_line for line in lines if line.source is source)
    on = next((each.name for each in character.sets), START) if name == START else START
    text = (
        f"\n\nSET {name} (2 dice)\n#      Maneuver         Go To"
        f"\n2-9    {_MANEUVER}  Go to {on}, {_ACTION}\n10-12  A lucky blow     YOU WIN"
    )
    return Fix(
        f"Add set {name}", _end_of(source, max(ends, default=character.name.span.line)), text
    )


def new_counter(character: CharacterSyntax, name: str, bracket: str) -> Fix:
    """Return a fix that defines a counter: as wounds, a supply or a gauge, to suit its bracket."""
    line = f"{name}: 0 of 3"
    if re.search(r"other\W*(?:\w+ )?loses|\btake\b", bracket, re.IGNORECASE):
        line = f"{name}: 6 (lose at 0)"
    elif re.search(r"\b(?:use|spend|lose)\b|\[-", bracket, re.IGNORECASE):
        line = f"{name}: 3"
    place = _end_of(character.name.span.source, character.name.span.end_line)
    return Fix(f"Add `{shortened(line)}`", place, f"\n{line}")


def _starts(row: RowSyntax, *, has_modes: bool) -> list[int]:
    """Return the offsets in the file's line of a row's cells, or of its maneuver and its action."""
    offsets = [cell.start for cell in row.cells]
    if not has_modes:
        offsets += (at.brackets[0].start if at.brackets else at.action_start for at in row.cells)
    places = [row.line.span(at, at) for at in offsets]
    # A wrapped row has no columns to follow.
    return [at.column - 1 for at in places] if len({at.line for at in places}) == 1 else []


def _named(rows: Iterable[RowSyntax]) -> str:
    def name(row: RowSyntax) -> str:
        words = row.cells[0].outcome.text if row.cells else ""
        return f"`{shortened(words)}`" if words else f"the row on line {row.line.number}"

    return listed([name(row) for row in rows], most=2)


def _end_of(source: Source, line: int) -> Span:
    column = len(source.lines[line - 1]) + 1
    return Span(source, line, column, line, column)


def _fix(title: str, edits: Iterable[_Edit]) -> Fix:
    """Join edits into one, which repeats the text between them."""
    (span, text), *rest = sorted(edits, key=lambda edit: edit[0].start)
    for place, words in rest:
        between = list(span.source.lines[span.end_line - 1 : place.line])
        between[-1] = between[-1][: place.column - 1]
        between[0] = between[0][span.end_column - 1 :]
        span, text = span.to(place), text + "\n".join(between) + words
    return Fix(title, span, text)
