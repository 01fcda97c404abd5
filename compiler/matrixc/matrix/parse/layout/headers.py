"""Reads each table's header, and puts the cells of its rows in the order roll, text, action.

Authors title their columns as they like: `Result` may head the rolls, the text or the actions. So a
title only says whether a column is for friends, for enemies or for notes, and which dice to roll.
The cells themselves show which column has the rolls and which the actions.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.layout.weights import join_ranges, number_rows
from matrixc.matrix.parse.lines.grammar import (
    MOST_COLUMNS,
    cell_extents,
    cells_of,
    ends_in_action,
    is_divided_header,
    is_roll,
    prose_of,
    row_of,
    titles_of,
)
from matrixc.matrix.parse.lines.phrases import Header, Heading, PageMark
from matrixc.matrix.parse.lines.statements import Statement, free_text
from matrixc.matrix.syntax import Text
from matrixc.matrix.tables import Mode

_MODES = {"FRIEND_TITLE": Mode.FRIEND, "ENEMY_TITLE": Mode.ENEMY}
_AGAINST = {"IF", "AGAINST"}
_FREE = {"WORD", "SIGN", *_AGAINST, *_MODES}
_ROLLS = {"ROLL_TITLE", "dice"}
_TEXTS = {"TEXT_TITLE", "GO_TO_COLUMN"}
_MOST_WORDS_OVER_ROLLS = 3
_TOTAL = re.compile(r"(?=.*\t)[\d.,%\s]*+(total|sum):?[\d.,%\s]*+", re.IGNORECASE)


class _Column(NamedTuple):
    title: Line
    kinds: set[str]
    """The grammar's terminals in the title."""
    mode: Mode | None

    @property
    def is_notes(self) -> bool:
        return bool(self.kinds & {"NOTES_TITLE", "ASIDE_TITLE", "WEIGHT_TITLE"})

    @property
    def is_known(self) -> bool:
        """Whether the title has words that the grammar knows, and no others."""
        return bool(self.kinds - _FREE or self.mode) and "WORD" not in self.kinds


class _Roles(NamedTuple):
    """The numbers of a table's columns, by what they hold."""

    roll: int
    texts: Sequence[int]
    actions: Sequence[int]
    """The column of actions, or all the columns that make the `If` cells."""
    notes: Sequence[int]
    is_text_shared: bool


def read_headers(statements: list[Statement]) -> None:
    """Turn the lines of column titles into headers, and rearrange the rows under them."""
    headings = {at: each.heading for at, each in enumerate(statements) if each.heading}
    for start, end in pairwise([*headings, len(statements)]):
        lines = statements[start + 1 : end]
        if _has_upper_titles(lines):
            lines.pop(0).phrase = PageMark(is_kept=True)
        for each in [each for each in lines if _TOTAL.fullmatch(each.text)]:
            each.phrase = PageMark(is_kept=True)
            lines.remove(each)
        join_ranges(lines)
        number_rows(statements[start], lines)
        _read_table(headings[start], lines)


def _has_upper_titles(lines: list[Statement]) -> bool:
    """Return whether a header has two rows, of which the lower has a title for each column."""
    if len(lines) < 3 or any(each.ends_row for each in lines[:2]) or lines[0].text == lines[1].text:
        return False
    upper, lower = (_columns(each.line) for each in lines[:2])
    is_header = is_divided_header(lines[1].text) or sum(bool(at.mode) for at in lower) > 1
    return is_header and len(upper) > 1 and upper[0].is_known


def _read_table(heading: Heading, lines: list[Statement]) -> None:
    if heading.loan and not any(each.ends_row for each in lines):
        return  # The lines below introduce the next character.
    last_odd = max((at for at, x in enumerate(lines) if not (x.row and x.ends_row)), default=0)
    for at, (statement, below) in enumerate(zip_longest(lines, lines[1:])):
        if statement.header and 1 < statement.header.titles <= 3 and at == last_odd:
            return  # The rulebook's columns, and every row starts and ends as usual.
        if statement.row and statement.ends_row:
            return
        columns = _columns(statement.line)
        if _has_roll_later(statement, columns):
            untitled = [_Column(at.title.slice(0, 0), set(), None) for at in columns]
            _arrange(replace(statement), untitled, lines[at:])
            return
        if not statement.header and _has_titles(statement, columns, heading, below):
            _make_header(statement, columns, below)
        if statement.header and len(columns) > 1:
            if not statement.faults:
                _arrange(statement, columns, lines[at + 1 :])
            return
        if statement.row or statement.ends_row:
            return


def _has_roll_later(statement: Statement, columns: list[_Column]) -> bool:
    """Return whether a line is a row whose cells need no titles, but whose roll is not first."""
    cells = [column.title.text for column in columns]
    is_row = "\t" in statement.text and len(cells) <= 3 and sum(map(ends_in_action, cells)) == 1
    return is_row and not statement.row and sum(map(is_roll, cells)) == 1


def _columns(line: Line) -> list[_Column]:
    titles = [(cell, titles_of(cell.text).kinds) for cell in cells_of(line)]
    # Alone, `Enemy` heads a list of enemies.
    has_both = _MODES.keys() <= {kind for _, kinds in titles for kind in kinds}
    columns = []
    for title, kinds in titles:
        modes = [mode for kind, mode in _MODES.items() if kind in kinds]
        is_if = len(modes) == 1 and (has_both or kinds[0] in _AGAINST)
        columns.append(_Column(title, set(kinds), modes[0] if is_if else None))
    return columns


def _has_titles(
    statement: Statement, columns: list[_Column], heading: Heading, below: Statement | None
) -> bool:
    """Return whether a line above a table's first row is a header in the author's own words."""
    text, prose = statement.text, statement.prose
    if len(columns) > MOST_COLUMNS:
        return False
    if prose is None:
        # `2 dice | Result` parses as a row.
        return bool(statement.row) and is_divided_header(text)
    if "(" in text[-12:] and not heading.dice and not prose.breaks:
        return False  # The end of a wrapped heading.
    if any(not at.target or (at.target.isupper() and len(at.target) < 3) for at in prose.actions):
        return False
    if len(columns) > 1:
        has_cells = bool(prose.breaks) and not text[0].isdigit()
        return any(at.is_known for at in columns) or (has_cells and _may_title(columns, below))
    # With only spaces between the titles, each word must be known, or follow the dice.
    kinds = titles_of(text).kinds
    return columns[0].is_known or (kinds[:1] == ("dice",) and "IF" not in kinds and text[-1] != ".")


def _may_title(columns: list[_Column], row: Statement | None) -> bool:
    """Return whether unknown words are titles, and not a note: a cell for each, one over rolls."""
    if row is None or len(cells_of(row.line)) < len(columns):
        return False
    pairs = zip(columns, _by_column(row.line, columns), strict=False)
    over_rolls = (column.title.text for column, cell in pairs if is_roll(cell.text))
    return any(len(title.split()) <= _MOST_WORDS_OVER_ROLLS for title in over_rolls)


def _make_header(statement: Statement, columns: list[_Column], below: Statement | None) -> None:
    line, text = statement.line, statement.text
    cells = cell_extents(text)
    dice = tuple(words.moved(at.start) for at in cells for words in titles_of(at.of(text)).dice)
    if len(columns) > 1:
        modes = tuple(column.mode for column in columns if column.mode)
    else:
        modes = tuple(_MODES[kind] for kind in titles_of(text).kinds if kind in _MODES)
    statement.phrase = Header(modes, len(columns), text[0] == "#", dice, tops_table=True)
    if fault := _header_fault(line, columns, len(modes), below):
        statement.faults += (fault,)
    elif len(columns) == 1 and "WORD" in columns[0].kinds:
        statement.add_comments_above([f"// {text}"])  # `fmt` writes the usual titles.


def _header_fault(
    line: Line, columns: list[_Column], modes: int, below: Statement | None
) -> Diagnostic | None:
    names = [column.title.text.casefold() for column in columns]
    if names.count(names[0]) > 1 and columns[0].kinds & _ROLLS:
        return messages.FOLDED_TABLE.at(line.span())
    if len(columns) > 2 and all(is_roll(column.title.text) for column in columns[1:]):
        is_grid = below and is_roll(cells_of(below.line)[0].text)
        return (messages.TWO_DICE if is_grid else messages.ROLLS_ACROSS).at(line.span())
    if titles_of(line.text).kinds.count("IF") > modes and not any(at.is_notes for at in columns):
        return messages.BAD_HEADER.at(line.span())
    return None


def _arrange(header: Statement, columns: list[_Column], lines: list[Statement]) -> None:
    """Rewrite the rows of a table whose columns are not just roll, text and action."""
    for statement in lines:
        if statement.text == header.text:
            statement.phrase = header.phrase
    rows = [(x, cells) for x in lines if not x.header and (cells := _by_column(x.line, columns))]
    roles = _roles(columns, [cells for _, cells in rows])
    if roles is None:
        return
    of_dice = [at for at, x in enumerate(columns) if x.kinds & _ROLLS and x.title.text != "#"]
    if sum(all(is_roll(cells[at].text) for _, cells in rows) for at in of_dice) > 1:
        header.faults += (messages.TWO_DICE.at(header.line.span()),)
        return
    # `fmt` writes the usual titles, and a note keeps its own.
    filled = {at for _, cells in rows for at, cell in enumerate(cells) if cell.text}
    played = sorted(filled.difference(roles.notes))
    own = [columns[at].title.text for at in played if "WORD" in columns[at].kinds]
    header.add_comments_above([f"// {' | '.join(own)}"] if own else [])
    for at in roles.notes:
        title = columns[at].title
        if at in filled and (not columns[at].is_notes or "weight" in title.text.lower()):
            name = (
                f"the column `{shortened(title.text)}`" if title.text else "a column with no title"
            )
            header.faults += (messages.DROPPED_COLUMN.at(title.span(), column=name),)
    for statement, cells in rows:
        if (line := _in_usual_order(cells, roles)) and (row := row_of(line.text)):
            statement.line, statement.phrase = line, row
            statement.notes = tuple(
                _note(cells[n], columns[n]) for n in roles.notes if cells[n].text
            )


def _note(cell: Line, column: _Column) -> Text:
    is_plain = "NOTES_TITLE" in column.kinds or not column.kinds
    text = cell.text if is_plain else f"{column.title.text}: {cell.text}"
    return Text(free_text(text), cell.span())


def _by_column(line: Line, columns: list[_Column]) -> list[Line]:
    """Return a cell for each column, or none if the line's cells do not match the columns."""
    cells, empty = cells_of(line), line.slice(0, 0)
    if len(cells) > len(columns):
        cells = [cell for cell in cells if cell.text]  # Several tabs may line a column up.
    missing = len(columns) - len(cells)
    if len(cells) < 2 or missing < 0:
        return []
    # Only a tab or a pipe can mark an empty cell, and not at the start of the line.
    if "\t" in line.text or "|" in line.text:
        lost = int(missing > 0 and columns[0].is_notes)
        return [*[empty] * lost, *cells, *[empty] * (missing - lost)]
    notes = [at for at, column in enumerate(columns) if column.is_notes]
    if missing > len(notes):
        return []
    for at in notes[len(notes) - missing :]:
        cells.insert(at, empty)
    return cells


def _roles(columns: list[_Column], rows: list[list[Line]]) -> _Roles | None:
    """Work out what each column holds. Return None if none has rolls, or none actions."""

    def fullest(numbers: Iterable[int], holds: Callable[[str], bool]) -> list[int]:
        counts = {at: sum(holds(cells[at].text) for cells in rows) for at in numbers}
        return [max(counts, key=counts.__getitem__)] if any(counts.values()) else []

    played = [at for at, column in enumerate(columns) if not column.is_notes]
    titled = [at for at in played if columns[at].kinds & _ROLLS]
    rolls = fullest(titled, is_roll) or fullest(played, is_roll)
    others = [at for at in played if at not in rolls]
    if modes := [at for at in others if columns[at].mode]:
        actions = [
            at for at in others if at in modes or (at > modes[0] and columns[at].kinds <= _TEXTS)
        ]
        others = [at for at in others if at < modes[0]]
    else:
        actions = fullest(reversed(others), ends_in_action)
        others = [at for at in others if at not in actions]
    if not (rolls and actions):
        return None
    # The first column is the maneuver under any title, unless it holds only numbers.
    first = [at for at in others if any(map(str.isalpha, rows[0][at].text))][:1]
    texts = [at for at in others if at in first or columns[at].kinds & _TEXTS] or others[:1]
    notes = [at for at in range(len(columns)) if at not in {*rolls, *texts, *actions}]
    return _Roles(rolls[0], texts, actions, notes, is_text_shared=len(modes) > 1 and bool(texts))


def _in_usual_order(cells: list[Line], roles: _Roles) -> Line | None:
    """Return the cells as a usual row, or None if they are one already or make none."""
    roll = cells[roles.roll]
    texts = [cells[at] for at in roles.texts if cells[at].text]
    actions = [cells[at] for at in roles.actions if cells[at].text]
    is_usual = [roll, *texts, *actions] == [cell for cell in cells if cell.text] and len(texts) < 2
    is_shared = roles.is_text_shared and len(actions) == 2
    if (is_usual and not is_shared) or not is_roll(roll.text):
        return None
    text = [texts[0].join(texts[1:], " – ")] if texts else []
    if text and (is_shared or (len(actions) == 1 and ends_in_action(actions[0].text))):
        return roll.join([_followed_by(text[0], cell) for cell in actions], "\t")
    return roll.join([*text, *actions], "\t")


def _followed_by(text: Line, cell: Line) -> Line:
    """Return a row's text and then a cell, which is an action or has more text before one."""
    actions = prose_of(cell.text).actions
    return text.join([cell], " – " if actions and actions[-1].start > 0 else "\t")
