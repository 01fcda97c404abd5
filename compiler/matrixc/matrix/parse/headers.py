"""Reads each table's header, and puts the cells of its rows in the order roll, text, action.

Authors title their columns as they like: `Result` may head the rolls, the text or the actions. So a
title only says whether a column is for friends, for enemies or for notes, and which dice to roll.
The cells themselves show which column has the rolls and which the actions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import NamedTuple

from matrixc.core.source import Line
from matrixc.matrix.parse import errors, guesses
from matrixc.matrix.parse.cells import free_text
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import (
    DiceWords,
    Header,
    Heading,
    Prose,
    Row,
    cell_extents,
    ends_in_action,
    is_divided_header,
    loan_of,
    prose_of,
    row_of,
    titles_of,
)
from matrixc.matrix.syntax import Comments, Text
from matrixc.matrix.tables import Mode

_MODES = {"FRIEND_TITLE": Mode.FRIEND, "ENEMY_TITLE": Mode.ENEMY}
_AGAINST = {"IF", "AGAINST"}
_FREE = {"WORD", "SIGN", *_AGAINST}
_ROLLS = {"ROLL_TITLE", "dice"}
_MOST_COLUMNS = 20
_RANGE_ENDS = (("from", "to"), ("min", "max"), ("low", "high"), ("minimum", "maximum"))
_MOST_WORDS_OVER_ROLLS = 3


class _Column(NamedTuple):
    title: Line
    kinds: frozenset[str]
    """The grammar's terminals in the title."""
    mode: Mode | None

    @property
    def is_notes(self) -> bool:
        return not self.kinds.isdisjoint({"NOTES_TITLE", "ASIDE_TITLE"})

    @property
    def is_known(self) -> bool:
        return bool(self.kinds - _FREE - _MODES.keys()) or bool(self.mode)


def read_headers(statements: list[Statement]) -> None:
    """Turn the lines of column titles into headers, and rearrange the rows under them."""
    starts = [at for at, each in enumerate(statements) if isinstance(each.phrase, Heading)]
    for start, end in pairwise([*starts, len(statements)]):
        _read_table(statements[start], statements[start + 1 : end])


def _read_table(heading: Statement, lines: list[Statement]) -> None:
    assert isinstance(heading.phrase, Heading)
    if loan_of(heading.line.text, heading.phrase) and not any(each.ends_row for each in lines):
        return  # The lines below introduce the next character.
    unusual = (at for at, x in enumerate(lines) if not (isinstance(x.phrase, Row) and x.ends_row))
    last_unusual = max(unusual, default=0)
    for at, (statement, below) in enumerate(zip_longest(lines, lines[1:])):
        phrase = statement.phrase
        if isinstance(phrase, Header) and 1 < phrase.titles <= 3 and at == last_unusual:
            return  # The rulebook's columns, and every row starts and ends as usual.
        columns = _columns(statement.line)
        if not _is_header(statement, columns, heading, below):
            if isinstance(statement.phrase, Row) or statement.ends_row:
                return
            continue
        statement.phrase = _header(statement, columns)
        if len(columns) > 1:
            _arrange(statement, columns, lines[at + 1 :])
            return


def _cells(line: Line) -> list[Line]:
    return [line.slice(*at).strip() for at in cell_extents(line.text)[: _MOST_COLUMNS + 1]]


def _columns(line: Line) -> list[_Column]:
    titles = _cells(line)
    kinds = [frozenset(title.kind for title in titles_of(cell.text)) for cell in titles]
    # Alone, `Enemy` heads a list of enemies.
    has_both = _MODES.keys() <= frozenset().union(*kinds)
    columns = []
    for title, found in zip(titles, kinds, strict=True):
        modes = [mode for kind, mode in _MODES.items() if kind in found]
        is_if = len(modes) == 1 and (has_both or titles_of(title.text)[0].kind in _AGAINST)
        columns.append(_Column(title, found, modes[0] if is_if else None))
    return columns


def _is_header(
    statement: Statement, columns: list[_Column], heading: Statement, below: Statement | None
) -> bool:
    """Return whether a line above a table's first row holds its column titles."""
    text, phrase = statement.line.text, statement.phrase
    if not isinstance(phrase, Prose | Row) or len(columns) > _MOST_COLUMNS:
        return isinstance(phrase, Header)
    if isinstance(phrase, Row):
        return is_divided_header(text) and not statement.ends_row  # `2 dice | Result`
    assert isinstance(heading.phrase, Heading)
    if "(" in text[-12:] and not heading.phrase.dice and not phrase.cells.breaks:
        return False  # The end of a wrapped heading.
    if any(
        not words.target or (words.target.isupper() and len(words.target) < 3)
        for words in phrase.cells.actions
    ):
        return False
    if len(columns) > 1:
        is_whole_title = (column.is_known and not column.kinds & {"WORD"} for column in columns)
        has_cells = bool(phrase.cells.breaks) and not text[0].isdigit()
        return any(is_whole_title) or (has_cells and _may_title(columns, below))
    # With only spaces between the titles, each word must be known, or follow the dice.
    kinds = [title.kind for title in titles_of(text)]
    is_plain = "WORD" not in kinds and columns[0].is_known
    return is_plain or (kinds[:1] == ["dice"] and "IF" not in kinds and text[-1] != ".")


def _may_title(columns: list[_Column], row: Statement | None) -> bool:
    """Return whether unknown words are titles, and not a note: a cell for each, one over rolls."""
    cells = _by_column(row.line, columns) if row else None
    if row is None or cells is None or len(_cells(row.line)) < len(columns):
        return False
    over_rolls = (at.title for at, cell in zip(columns, cells, strict=True) if _is_roll(cell.text))
    return any(len(title.text.split()) <= _MOST_WORDS_OVER_ROLLS for title in over_rolls)


def _header(statement: Statement, columns: list[_Column]) -> Header:
    """Return the header that the titles make, and record its faults in the statement."""
    line = statement.line
    titles = titles_of(line.text)
    dice: list[DiceWords] = []
    for start, end in cell_extents(line.text):
        named = (title.dice for title in titles_of(line.text[start:end]) if title.dice)
        dice += (at._replace(start=at.start + start, end=at.end + start) for at in named)
    if isinstance(statement.phrase, Header):
        return statement.phrase
    if len(columns) > 1:
        modes = [column.mode for column in columns if column.mode]
    else:
        modes = [_MODES[title.kind] for title in titles if title.kind in _MODES]
    names = [column.title.text.casefold() for column in columns]
    if names.count(names[0]) > 1 and columns[0].kinds & _ROLLS:
        statement.faults += (errors.folded_table(line),)
    elif ends := [at for at, pair in enumerate(pairwise(names)) if pair in _RANGE_ENDS]:
        low, high = columns[ends[0] : ends[0] + 2]
        statement.faults += (errors.split_range(low.title, high.title),)
    elif sum(title.kind == "IF" for title in titles) > len(modes) and not any(
        c.is_notes for c in columns
    ):
        statement.faults += (errors.bad_header(line),)
    elif len(columns) == 1 and "WORD" in columns[0].kinds:
        _keep_title(statement, line)
    return Header(tuple(modes), len(columns), line.text[0] == "#", tuple(dice), tops_table=True)


def _keep_title(header: Statement, title: Line) -> None:
    """Keep the author's own title for the text as a comment, since `fmt` writes the usual one."""
    header.comments = Comments((f"// {title.text}",)).then(header.comments)


def _arrange(header: Statement, columns: list[_Column], lines: list[Statement]) -> None:
    """Rewrite the rows of a table whose columns are not just roll, text and action."""
    if header.faults:
        return
    for statement in lines:
        if statement.line.text == header.line.text:
            statement.phrase = header.phrase
    rows = [
        (each, cells)
        for each in lines
        if not isinstance(each.phrase, Header) and (cells := _by_column(each.line, columns))
    ]
    layout = _Layout.of(columns, [cells for _, cells in rows])
    if layout is None:
        return
    maneuver = columns[(layout.texts or layout.actions)[0]]
    if "WORD" in maneuver.kinds and not maneuver.mode:
        _keep_title(header, maneuver.title)
    unplayed = {at for _, cells in rows for at in layout.notes if cells[at].text}
    for at in sorted(unplayed):
        if not columns[at].is_notes:
            header.faults += (guesses.dropped_column(columns[at].title),)
    for statement, cells in rows:
        line = layout.line(cells)
        if line and isinstance(row := row_of(line.text), Row):
            statement.line, statement.phrase = line, row
            notes = (at for at in layout.notes if cells[at].text)
            statement.notes = tuple(_note(cells[at], columns[at]) for at in notes)


def _note(cell: Line, column: _Column) -> Text:
    is_plain = "NOTES_TITLE" in column.kinds
    text = cell.text if is_plain or not column.kinds else f"{column.title.text}: {cell.text}"
    return Text(free_text(text), cell.span())


def _by_column(line: Line, columns: list[_Column]) -> list[Line] | None:
    """Return a cell for each column, or None if the line's cells do not match the columns."""
    cells, empty = _cells(line), line.slice(0, 0)
    if len(cells) > len(columns):
        cells = [cell for cell in cells if cell.text]  # Several tabs may line a column up.
    missing = len(columns) - len(cells)
    if len(cells) < 2 or missing < 0:
        return None
    # Only a tab or a pipe can mark an empty cell, and not at the start of the line.
    if "\t" in line.text or "|" in line.text:
        lost = int(missing > 0 and columns[0].is_notes)
        return [*[empty] * lost, *cells, *[empty] * (missing - lost)]
    notes = [at for at, column in enumerate(columns) if column.is_notes]
    if missing > len(notes):
        return None
    for at in notes[len(notes) - missing :]:
        cells.insert(at, empty)
    return cells


@dataclass(frozen=True, slots=True)
class _Layout:
    """The numbers of a table's columns, by what they hold."""

    roll: int
    texts: Sequence[int]
    actions: Sequence[int]
    """The column of actions, or all the columns that make the `If` cells."""
    notes: Sequence[int]
    is_text_shared: bool = False

    @classmethod
    def of(cls, columns: list[_Column], rows: list[list[Line]]) -> _Layout | None:
        """Work out the layout from the cells. Return None if no column has rolls or actions."""

        def fullest(numbers: Iterable[int], holds: Callable[[str], bool]) -> int | None:
            counts = {at: sum(holds(cells[at].text) for cells in rows) for at in numbers}
            return max(counts, key=counts.__getitem__) if any(counts.values()) else None

        played = [at for at, column in enumerate(columns) if not column.is_notes]
        titled = [at for at in played if columns[at].kinds & _ROLLS]
        roll = fullest(titled, _is_roll)
        roll = fullest(played, _is_roll) if roll is None else roll
        if roll is None:
            return None
        others = [at for at in played if at != roll]
        if modes := [at for at in others if columns[at].mode]:
            ends = [at for at in others if at > modes[0] and _may_hold_actions(columns[at])]
            actions = sorted({*modes, *ends})
            others = [at for at in others if at < modes[0]]
        elif (action := fullest(reversed(others), _ends_in_action)) is not None:
            actions = [action]
            others.remove(action)
        else:
            return None
        texts = [at for at in others if columns[at].kinds & {"TEXT_TITLE", "GO_TO_COLUMN"}]
        # The first column is the maneuver under any title, unless it holds only numbers.
        first = [at for at in others if any(map(str.isalpha, rows[0][at].text))][:1]
        texts = sorted({*first, *texts}) or others[:1]
        notes = [at for at in range(len(columns)) if at not in {roll, *texts, *actions}]
        return cls(roll, texts, actions, notes, is_text_shared=len(modes) > 1 and bool(texts))

    def line(self, cells: list[Line]) -> Line | None:
        """Return the cells as a usual row, or None if they are one already or make none."""
        roll = cells[self.roll]
        texts = [cells[at] for at in self.texts if cells[at].text]
        actions = [cells[at] for at in self.actions if cells[at].text]
        order = [at for at in (self.roll, *self.texts, *self.actions) if cells[at].text]
        is_usual = order == [at for at, cell in enumerate(cells) if cell.text] and len(texts) < 2
        is_shared = self.is_text_shared and len(actions) == 2
        if (is_usual and not is_shared) or not _is_roll(roll.text):
            return None
        text = [texts[0].join(texts[1:], " – ")] if texts else []
        if is_shared and text:
            return roll.join([_after(text[0], cell) for cell in actions], "\t")
        if text and len(actions) == 1 and _ends_in_action(actions[0].text):
            return roll.join([_after(text[0], actions[0])], "\t")
        return roll.join([*text, *actions], "\t")


def _after(text: Line, cell: Line) -> Line:
    """Return a row's text followed by a cell, which is an action or has more text before one."""
    actions = prose_of(cell.text).cells.actions
    return text.join([cell], " – " if actions and actions[-1].start > 0 else "\t")


def _may_hold_actions(column: _Column) -> bool:
    return column.kinds <= {"GO_TO_COLUMN", "TEXT_TITLE"}


def _is_roll(text: str) -> bool:
    row = row_of(text)
    return row is not None and row.text_start == len(text)


def _ends_in_action(text: str) -> bool:
    return ends_in_action(text, prose_of(text))
