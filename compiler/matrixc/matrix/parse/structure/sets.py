"""Gathers one character's headings, headers and rows into sets."""

from itertools import pairwise, zip_longest

from matrixc.core.diagnostics import has_errors
from matrixc.core.dice import Dice
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.matrix.parse.errors import RULE_IN_TEXT, UNPLAYED_DICE, messages
from matrixc.matrix.parse.errors.strays import looks_like_row, stray_line, stray_loan
from matrixc.matrix.parse.errors.typos import set_label
from matrixc.matrix.parse.lines.phrases import Header, Heading, SetLabel
from matrixc.matrix.parse.lines.statements import Statement
from matrixc.matrix.parse.structure.headings import read_heading
from matrixc.matrix.syntax import CharacterSyntax, CounterNames, SetSyntax

Bodies = list[tuple[SetSyntax, list[Statement]]]
"""Each set with its rows and any stray text."""


def gather_sets(character: CharacterSyntax, statements: list[Statement]) -> Bodies:
    """Fill in `character.sets`."""
    gatherer, remarks = _Gatherer(character), _remarks(statements)
    for at, (statement, below) in enumerate(zip_longest(statements, statements[1:])):
        if at in remarks:
            gatherer.add_remark(statement)
        else:
            gatherer.add(statement, below)
    return gatherer.finish()


def _shorten_lists(character: CharacterSyntax, body: list[Statement]) -> None:
    """Take the `& 4` of `2 & 4` for text, and say so, if 4 has a row of its own."""
    rows = [(each, each.row) for each in body if each.row]
    firsts = {row.rolls[0].low for _, row in rows}
    for statement, row in rows:
        for count, (roll, later) in enumerate(pairwise(row.rolls), start=1):
            words = statement.line.slice(roll.end, later.end).strip()
            if later.low in firsts and not words.text.lower().startswith((",", "or")):
                statement.phrase = row._replace(rolls=row.rolls[:count], text_start=roll.end)
                found = messages.DROPPED_ROLL.at(words.span(), words=shortened(words.text))
                character.report(found, statement.comments)
                break


def _remarks(statements: list[Statement]) -> set[int]:
    """Return the indexes of the plain prose that stands between a heading and its table."""
    found: set[int] = set()
    for start in (at + 1 for at, each in enumerate(statements) if each.heading):
        end = next(
            (at for at in range(start, len(statements)) if not _may_be_remark(statements[at])), None
        )
        if end and (statements[end].header or statements[end].row):
            found.update(range(start, end))
    return found


def _may_be_remark(line: Statement) -> bool:
    is_plain = _is_stray_prose(line) and not (line.words.breaks or line.is_field)
    return (line.is_description or is_plain) and not _looks_like_header(line)


def _is_stray_prose(line: Statement) -> bool:
    return bool(line.prose) and not looks_like_row(line)


def _looks_like_header(line: Statement) -> bool:
    text = line.text.lower()
    has_title = any(title in text for title in ("if friend", "if enemy", "maneuver"))
    return text.startswith(("#", "roll\t", "roll  ")) or has_title


class _Gatherer:
    """Hands each statement to the set that it belongs to, and reports those that fit none."""

    def __init__(self, character: CharacterSyntax) -> None:
        self._character, self._faults = character, character.faults
        self._named: dict[str, SetSyntax] = {}
        self._open: SetSyntax | None = None
        """The set of the latest heading, which takes the rows that name none."""
        self._first_rolls: set[int | None] = set()
        """The first number of each row under that heading."""
        self._lost_heading = False
        self._last: Statement | None = None
        self._bodies: dict[SetSyntax, list[Statement]] = {}
        self._headings: dict[SetSyntax, Heading] = {}
        self._dice_headers: dict[SetSyntax, Statement] = {}
        """The first header of each set that names dice."""

    def add(self, statement: Statement, below: Statement | None) -> None:
        header, row = statement.header, statement.row
        if (
            header
            and self._open
            and below
            and below.row
            and below.row.rolls[0].low in self._first_rolls
        ):
            # The rolls begin again, so this is a new table that lacks its heading.
            self._faults.append(stray_line(statement))
            self._open, self._lost_heading = None, True
        if statement.heading:
            self._add_heading(statement, statement.heading)
        elif label := statement.label:
            move_set = self._named.get(label.name) or self._new_set(label, statement.line)
            self._bodies[move_set].append(statement)
        elif (header or row) and self._lost_heading:
            self._character.strays.append(statement.as_text())
        elif header and self._open:
            self._add_header(statement, header, self._open)
        elif row and self._open:
            self._first_rolls.add(row.rolls[0].low)
            self._bodies[self._open].append(statement)
        else:
            self._add_stray(statement)
        self._last = statement

    def add_remark(self, statement: Statement) -> None:
        assert self._open is not None
        if not self._open.remarks:
            found = messages.DROPPED_REMARK.at(statement.line.span(), set=self._open.name)
            self._character.report(found, statement.comments)
        self._open.remarks.append(statement.as_text())

    def finish(self) -> Bodies:
        """Read each set's heading, now that its rolls are known."""
        counters = CounterNames(self._character.fields)
        for move_set, body in self._bodies.items():
            _shorten_lists(self._character, body)
            heading, header = self._headings.get(move_set), self._dice_headers.get(move_set)
            rolls = [roll for each in body if each.row for roll in each.row.rolls]
            if heading and (found := read_heading(move_set, heading, header, rolls, counters)):
                comments = move_set.heading_comments.then(move_set.header_comments)
                if found.code == UNPLAYED_DICE.code and comments.allow(RULE_IN_TEXT.code):
                    continue
                self._character.report(found, comments)
                if found in self._faults[-1:] and found.span.line == move_set.span.line:
                    move_set.dice = None  # Its rows cannot be judged.
        return list(self._bodies.items())

    def _new_set(self, label: SetLabel, line: Line) -> SetSyntax:
        move_set = SetSyntax(label.name, label.span(line))
        self._character.sets.append(move_set)
        self._named.setdefault(label.name, move_set)
        self._bodies[move_set] = []
        return move_set

    def _add_heading(self, statement: Statement, heading: Heading) -> None:
        """Open a set, or carry one on if the heading repeats it on a further page."""
        line, move_set = statement.line, self._named.get(heading.label.name)
        first = self._headings.get(move_set) if move_set else None
        goes_on = heading.continued or (statement.tops_page and move_set is self._open)
        if move_set and first and goes_on and _has_same_dice(heading, first):
            move_set.heading_comments = move_set.heading_comments.then(statement.comments)
            move_set.later_headings.append(line)
        else:
            if move_set is None or first:
                move_set = self._new_set(heading.label, line)
            move_set.heading, move_set.heading_comments = line, statement.comments
            move_set.span, self._headings[move_set] = heading.label.span(line), heading
        self._open, self._first_rolls, self._lost_heading = move_set, set(), False

    def _add_header(self, statement: Statement, header: Header, move_set: SetSyntax) -> None:
        """Set a table's columns, or mark them as unknown if the header is faulty."""
        if header.dice:
            self._dice_headers.setdefault(move_set, statement)
        if has_errors(statement.faults):
            pass
        elif len(set(header.columns)) < len(header.columns):
            self._faults.append(messages.BAD_HEADER.at(statement.line.span()))
        elif move_set.header is None or move_set.columns == header.columns:
            move_set.header, move_set.columns = statement.line, header.columns
            move_set.headers.append(statement.line)
            move_set.header_comments = move_set.header_comments.then(statement.comments)
            return
        elif move_set.columns is not None:
            self._faults.append(
                messages.CHANGED_HEADER.at(statement.line.span(), set=move_set.name)
            )
        move_set.columns = None
        self._bodies[move_set].append(statement)

    def _add_stray(self, statement: Statement) -> None:
        """Report a line that has no place, and keep it with the nearest set for the formatter."""
        last, line, label = self._last, statement.line, set_label(statement.text)
        is_row = looks_like_row(statement)
        move_set = (self._named.get(label.name) if label else None) or self._open
        if move_set and last and last.line is move_set.heading and _looks_like_header(statement):
            self._faults.append(messages.BAD_HEADER.at(line.span()))
            move_set.columns = None
        elif move_set and move_set.heading and (loan := stray_loan(line, move_set.heading)):
            self._faults.append(loan)
            is_row = True  # The rows that it would bring are not missing.
        elif move_set and move_set.columns is None and (is_row or "\t" in line.text):
            is_row = True  # Under columns that are not understood, no row can be judged.
        elif is_row or not (last and _is_stray_prose(last)):
            self._faults.append(stray_line(statement, self._open.name if self._open else None))
        if move_set is None and not is_row and self._character.sets:
            move_set = self._character.sets[-1]
        if move_set is None:
            self._character.strays.append(statement.as_text())
        else:
            move_set.lost_row |= is_row
            self._bodies[move_set].append(statement)


def _has_same_dice(heading: Heading, first: Heading) -> bool:
    named = [words.dice for words in first.named_dice] or [Dice()]
    return heading.dice is None or heading.dice.dice in named
