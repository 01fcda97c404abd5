"""Writes a sheet in its canonical layout: the rulebook's tables, lined up with spaces.

Tidying a line that was read on a guess would settle the guess and end its warning, so such a line
keeps the author's wording.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matrixc.core.source import Line, Source, Span
from matrixc.core.text import escape_slashes, pad, table
from matrixc.matrix.checks import cell_ends, rule_in_text
from matrixc.matrix.parse.cells import RowReader, escaped
from matrixc.matrix.parse.errors import GUESSED_NAME, UNPLAYED_DICE
from matrixc.matrix.parse.errors.typos import set_label
from matrixc.matrix.parse.lines.grammar import caption_of, field_of, parse_line, rule_line_of
from matrixc.matrix.parse.lines.phrases import Prose, Row
from matrixc.matrix.syntax import (
    LIVES,
    CharacterSyntax,
    Comments,
    CounterNames,
    Roll,
    RowSyntax,
    SetSyntax,
    SheetSyntax,
    Text,
)
from matrixc.matrix.tables import Mode, Outcome, heading

_GAP = "  "
_BAR = " | "
_ROLL_WIDTH = 4
# One very long maneuver should not push every other row's action off the screen.
_WIDEST_COLUMN = 100
_CELL_BREAK = re.compile(r"(?:\t|(?<!\\)\|)[\t| ]*")


class _Names(NamedTuple):
    """The names by which a character's tables are written and read."""

    sets: Collection[str]
    counters: CounterNames
    columns: Mapping[Mode, str]
    unplayed_dice: Mapping[int, Span]
    """The dice that are warned of, by the number of their line."""


def format_sheet(tree: SheetSyntax) -> str:
    """Return a whole file in the canonical layout.

    Prose before the first character is kept as comments, and page numbers are left out.
    """
    blocks = []
    banners = deque(tree.banners)
    for character in tree.characters:
        banner = ""
        while banners and banners[0].span.line < character.name.span.line:
            banner = banners.popleft().text
        blocks += [f"{banner}\n"] if banner else []
        blocks.append(_with_tables(_opening(character), character))
    if tree.closing_comments:
        blocks.append("\n".join(tree.closing_comments) + "\n")
    return "\n".join(blocks)


def format_character(character: CharacterSyntax) -> str:
    """Return one character in the canonical layout.

    Lines that could not be read are kept as they are, so nothing is lost or mended by a guess.
    """
    return _with_tables(_introduction(character), character)


def _opening(character: CharacterSyntax) -> Iterator[str]:
    """Yield all the lines above a character's tables."""
    if any(found.code == GUESSED_NAME.code for found in character.guesses):
        texts = [*character.preface, *[character.name] * character.has_name_line]
        texts += character.description
        texts += filter(None, [character.byline])
        last = None
        for text in sorted(texts, key=lambda text: (text.span.line, text.span.column)):
            yield from [""] if last and text.span.line - len(text.comments.above) > last + 1 else []
            # A field may have been put together from front matter or from a table's cells.
            is_made = text.span.end_line > text.span.line or bool(field_of(text.text))
            is_made &= not text.span.text.startswith(">")
            yield from _commented(text.text if is_made else text.span.text, text.comments)
            last = text.span.line
        if portrait := character.portrait:
            yield from _commented(f"Portrait: {portrait.text}", portrait.comments)
        return
    warned = {found.span for found in character.guesses}
    for text in character.preface:
        yield from _commented(
            text.text if text.span in warned else f"// {text.text}", text.comments
        )
    yield from _introduction(character)


def _with_tables(opening: Iterator[str], character: CharacterSyntax) -> str:
    unplayed = (
        at.span for at in (*character.faults, *character.guesses) if at.code == UNPLAYED_DICE.code
    )
    names = _Names(
        character.set_names,
        CounterNames(character.fields),
        {mode: character.column(mode) for mode in Mode},
        {span.line: span for span in unplayed},
    )
    blocks = [
        list(opening),
        [line for text in character.strays for line in _commented(text.text, text.comments)],
        *(list(_set(move_set, names)) for move_set in character.ordered_sets),
        [line for text in character.afterword for line in _commented(text.text, text.comments)],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _introduction(character: CharacterSyntax) -> Iterator[str]:
    if character.has_name_line:
        name, warned = character.name, {at.span for at in character.guesses}
        # A sentence that stays above the name must not be taken for it.
        is_second = any(at.span in warned and not field_of(at.text) for at in character.preface)
        written = f"Name: {escaped(name.text)}" if is_second else name_line(name.text)
        yield from _commented(written, name.comments)
    if byline := character.byline:
        yield from _commented(f"By: {escaped(byline.text)}", byline.comments)
    if portrait := character.portrait:
        yield from _commented(f"Portrait: {portrait.text}", portrait.comments)
    # A field that no row names yet stays a field, ready for the row that will.
    fields = {each.line.span: each for each in character.fields}
    prose = {line.span for line in character.prose}
    rules = {each.span: f"Rule: {escaped(each.text)}" for each in character.table_rules}
    prose -= {each.span for each in character.faults}
    for rule, line, *_ in character.rules:
        rules[line.span] = str(rule) if rule.effects else escape_slashes(line.text)
    for line in character.description:
        text = escape_slashes(line.text)
        if line.span in rules:
            text = rules[line.span]
        elif line.span not in fields:
            text = f"> {text}".rstrip() if line.span in prose else text
        elif line.span not in prose:
            field = fields[line.span]
            text = (
                f"{LIVES}: {field.counter.start}" if field.is_lives else escaped(str(field.counter))
            )
        elif not field_of(text):
            text = f"> {text}"
        yield from _commented(text, line.comments)


def name_line(name: str) -> str:
    """Return the line for a name, marked if it could pass for anything else, as `2 FACE` could."""
    written = escaped(name)
    if (
        caption_of(written).kind in ("NAME_LABEL", "PORTRAIT")
        or field_of(written)
        or rule_line_of(written)
    ):
        return f"Name: {written}"
    phrase = parse_line(written).phrase
    is_prose = isinstance(phrase, Prose) and not phrase.actions
    if is_prose and written[0].isalpha() and not set_label(written):
        return written
    # `# Moves` is a header, and `# SET A` a heading.
    marked = f"# {written}"
    is_name = isinstance(parse_line(marked).phrase, Prose) and not set_label(written)
    return marked if is_name else f"Name: {written}"


def _commented(line: str, comments: Comments) -> Iterator[str]:
    """Yield a line with its comments above and beside it."""
    yield from comments.above
    yield f"{line}{_GAP}{comments.beside}" if comments.beside else line


def _set(move_set: SetSyntax, names: _Names) -> Iterator[str]:
    if move_set.dice is None or _unplayed_dice(move_set.heading, names):
        assert move_set.heading is not None
        written = move_set.heading.text
    elif loan := move_set.loan:
        title = f" – {escape_slashes(move_set.title)}" if move_set.title else ""
        lent = f"'s {loan.lent}" if loan.lent != move_set.name else ""
        dice = f" ({loan.dice.label})" if loan.dice else ""
        written = f"SET {move_set.name}{title}: same as {escaped(loan.lender.text)}{lent}{dice}"
    else:
        written = heading(move_set.name, escape_slashes(move_set.title), move_set.dice)
    yield from _commented(written, move_set.heading_comments)
    for remark in move_set.remarks:
        yield from _commented(remark.text, remark.comments)
    for line, comments in _table_lines(move_set, names):
        yield from _commented(line, comments)


def _unplayed_dice(line: Line | None, names: _Names) -> str:
    """Return the dice that a heading or a header names, if they are warned of."""
    span = names.unplayed_dice.get(line.span().line) if line else None
    is_here = line and span and span.text in line.text
    return span.text if span and is_here else ""


def _table_lines(move_set: SetSyntax, names: _Names) -> Iterator[tuple[str, Comments]]:
    """Yield the header and the rows of a set, each with its comments."""
    if move_set.columns is None:
        if move_set.header:
            yield move_set.header.text, move_set.header_comments
        yield from ((_as_written(item), item.comments) for item in move_set.body)
        return
    rows = [row for row in move_set.rows if row.cells]
    modes = [mode for mode in Mode if mode in move_set.columns]
    layout = _Table(
        move_set,
        move_set.columns if any(map(cell_ends.find_leak, rows)) else modes,
        [title.text for title in rule_in_text.titles_with_rules(move_set, names.sets)],
        any(row.notes for row in rows),
        names,
    )
    header, *lines = layout.lined_up(rows, bars=False)
    # Spaces cannot tell the maneuver "Go to B" from the action; pipes always can.
    pairs = zip(lines, rows, strict=True)
    if layout.needs_bars() or not all(layout.reads_back(line, row) for line, row in pairs):
        header, *lines = layout.lined_up(rows, bars=True)
    if move_set.body or move_set.header or not move_set.loan:
        yield header, move_set.header_comments
    if len(rows) == len(move_set.body):
        in_order = sorted(zip(lines, rows, strict=True), key=lambda pair: _lowest(pair[1]))
        yield from ((line, row.comments) for line, row in in_order)
        return
    # With a broken line among them, the rows stay in the order that the author knows.
    laid_out = iter(lines)
    for item in move_set.body:
        is_read = isinstance(item, RowSyntax) and item.cells
        yield next(laid_out) if is_read else _as_written(item), item.comments


@dataclass(frozen=True, slots=True)
class _Table:
    """Lays out the rows of one set in columns."""

    move_set: SetSyntax
    modes: Sequence[Mode]
    """The `If` columns, of which a `Go To` table has none."""
    warned_titles: Sequence[str]
    """The author's titles that read like rules. They stay, over empty columns."""
    has_notes: bool
    names: _Names

    def needs_bars(self) -> bool:
        """Return whether the table has notes, or a warning that rests on where its cells end."""
        has_warning = self.warned_titles or _unplayed_dice(self.move_set.header, self.names)
        return bool(self.has_notes or has_warning)

    def lined_up(self, rows: Sequence[RowSyntax], *, bars: bool) -> list[str]:
        """Return the header and the rows, with spaces or with pipes between the columns."""
        cells = [self._titles(bars), *(self._cells(row, bars) for row in rows)]
        return table(cells, _BAR if bars else _GAP, fit=_column_width)

    def reads_back(self, text: str, row: RowSyntax) -> bool:
        """Return whether `text` parses to the same rolls and outcomes as `row`."""
        phrase = parse_line(text).phrase
        if not isinstance(phrase, Row) or _rolls(phrase.rolls) != _rolls(row.rolls):
            return False
        line = Line.of(Source("", [text]), 1)
        reader = RowReader(line, phrase, self.names.sets, self.names.counters, row.comments)
        cells = reader.cells(self.modes)
        return isinstance(cells, tuple) and [cell.outcome for cell in cells] == self._outcomes(row)

    def _titles(self, bars: bool) -> list[str]:
        over_action = [""] if bars else []
        titles = [
            title for mode in self.modes for title in (self.names.columns[mode], *over_action)
        ]
        first = _unplayed_dice(self.move_set.header, self.names) or "#"
        notes = ["Notes"] * self.has_notes
        return [
            pad(first, _ROLL_WIDTH),
            *(titles or ["Maneuver", "Go To"]),
            *notes,
            *self.warned_titles,
        ]

    def _cells(self, row: RowSyntax, bars: bool) -> list[str]:
        cells = []
        for outcome in self._outcomes(row):
            if self.modes and not bars:
                cells.append(escaped(str(outcome)))
            else:
                cells += map(escaped, (outcome.text, outcome.orders))
        if cell_ends.find_leak(row):
            whole = row.line.text[row.cells[0].start : row.cells[-1].end]
            cells = [_CELL_BREAK.sub(_GAP, whole), *[""] * (len(cells) - 1)]
        notes = [escaped(_notes(row))] * self.has_notes
        return [_rolls(row.rolls), *cells, *notes, *[""] * len(self.warned_titles)]

    def _outcomes(self, row: RowSyntax) -> list[Outcome]:
        cells = [self.move_set.cell(row, at) for at in self.modes] or row.cells
        return [cell.outcome for cell in cells if cell]


def _column_width(cells: Iterable[int]) -> int:
    return max(each for each in cells if each <= _WIDEST_COLUMN)


def _as_written(item: RowSyntax | Text) -> str:
    """Return a line that could not be read, changing only the space after its roll."""
    if isinstance(item, Text):
        return item.text
    rolls = item.line.text[item.rolls[0].start : item.rolls[-1].end]
    rest = item.line.text[item.rolls[-1].end :].lstrip(":. ")
    # A gap after the roll keeps the line above from taking this one in.
    start = rolls if rest.startswith("\t") else pad(rolls, _ROLL_WIDTH) + _GAP
    return (start + rest).rstrip() + (f"{_GAP}// {_notes(item)}" if item.notes else "")


def _notes(row: RowSyntax) -> str:
    return "; ".join(note.text for note in row.notes)


def _lowest(row: RowSyntax) -> int:
    return min(roll.low or 0 for roll in row.rolls)


def _rolls(rolls: Sequence[Roll]) -> str:
    return ",".join(map(_roll, sorted(rolls, key=lambda roll: roll.low or 0)))


def _roll(roll: Roll) -> str:
    if roll.low is None:
        return f"{roll.high} or less"
    if roll.high is None:
        return f"{roll.low}+"
    return str(roll.low) if roll.low == roll.high else f"{roll.low}-{roll.high}"
