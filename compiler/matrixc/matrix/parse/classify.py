"""Decides what each line is, given the line below it, and attaches its comments.

Alone, `set fire to it` parses as a heading and `STE B (2 dice)` as prose. Whether a table follows
settles which they are.
"""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.game import DEFAULT_GAME, ModeNames
from matrixc.core.names import edit_distance
from matrixc.core.source import Line
from matrixc.matrix.parse.lines import (
    Description,
    Extent,
    Header,
    Heading,
    PageMark,
    Phrase,
    Prose,
    Row,
    SetLabel,
    cell_extents,
    ends_in_action,
    field_of,
    is_divided_header,
    is_lives_in_words,
    is_roll_alone,
    item_start,
    loan_of,
    parse_line,
    prose_of,
    row_of,
)
from matrixc.matrix.parse.slashes import with_slashes_as_text
from matrixc.matrix.syntax import LIVES, Comments, Text, counter_key
from matrixc.matrix.tables import Mode
from matrixc.readers.read import as_read

_SHORT_NAME = 2
_RUN_TOGETHER = re.compile(r"[#* ]*(SET)[-_:]?([A-Z][X0-9]?)(?![^\s:.])")
_TWO_WORDS = re.compile(r"[#* ]*(\w{2,4})\s+([^\W_]+)(?![^\s:.])")


@dataclass(slots=True)
class Statement:
    """A line with its phrase and its comments. `line` has no comment and no outer spaces."""

    line: Line
    phrase: Phrase
    comments: Comments
    is_indented: bool = False
    tops_page: bool = False
    follows_banner: bool = False
    is_field: bool = False
    """Whether it gives the lives or a counter, and so cannot be a name."""
    notes: tuple[Text, ...] = ()
    """What a row has in the columns that are not played."""
    faults: tuple[Diagnostic, ...] = ()
    """What the earlier passes have to say about it."""

    @property
    def text(self) -> Text:
        return Text(self.line.text, self.line.span(), self.comments)

    @property
    def is_bare_number(self) -> bool:
        return self.line.text.isdigit()

    @property
    def opens_set(self) -> bool:
        """Whether it names a set, as a heading or a one-line row does."""
        return isinstance(self.phrase, Heading | Row) and self.phrase.label is not None

    @property
    def ends_row(self) -> bool:
        """Whether it ends in an action, as the last line of a row does."""
        return isinstance(self.phrase, Row | Prose) and ends_in_action(self.line.text, self.phrase)

    def as_prose(self) -> Statement:
        return replace(self, phrase=prose_of(self.line.text))


def read_statements(
    lines: Sequence[Line], modes: ModeNames = DEFAULT_GAME.modes
) -> tuple[list[Statement], tuple[str, ...]]:
    """Return a statement for each line that has text, and the comments after the last one."""
    statements: list[Statement] = []
    waiting: list[str] = []
    tops_page = False
    for whole in lines:
        tops_page |= whole.starts_page
        text = whole.text.strip()
        if not text:
            continue
        line = whole if len(text) == len(whole.text) else whole.strip()
        line = with_slashes_as_text(line)
        line = _in_usual_words(line, modes, statements[-1] if statements else None)
        phrase, comment_start = parse_line(line.text)
        comment = ""
        if comment_start is not None:
            comment = _as_written(line.slice(comment_start))
            line = line.slice(0, comment_start).strip()
        if isinstance(phrase, PageMark) and phrase.is_rule:
            above = statements[-1] if statements else None
            is_in_row = above and isinstance(above.phrase, Row) and not above.ends_row
            phrase = prose_of(line.text) if is_in_row else None
        if phrase is None:
            waiting += [comment] if comment else []
            continue
        comments = Comments(tuple(waiting), comment)
        statements.append(Statement(line, phrase, comments, whole.text[0] == " ", tops_page))
        waiting, tops_page = [], False
    targets = {
        words.target
        for each in statements
        if isinstance(each.phrase, Row | Prose)
        for words in each.phrase.cells.actions
    }
    below: Statement | None = None
    past_prose: Statement | None = None
    for statement in reversed(statements):
        under = past_prose if _is_only_label(statement) else below
        _unlist_heading(statement, under)
        statement.phrase = _in_context(statement.line.text, statement.phrase, under, targets)
        below = statement
        is_prose = isinstance(statement.phrase, Prose | Description) and not statement.ends_row
        if not is_prose or _starts_table(statement):
            past_prose = statement
    _find_marked_rows(statements)
    _find_fields(statements)
    return statements, tuple(waiting)


def _in_usual_words(line: Line, modes: ModeNames, above: Statement | None) -> Line:
    """Return a header with the game's names for the kinds of match changed to the grammar's."""
    renamed = sorted(filter(modes.is_renamed, Mode), key=lambda mode: -len(modes.of(mode)))
    if not renamed:
        return line
    names = (re.escape(as_read(modes.of(mode))).replace(r"\ ", " +") for mode in renamed)
    pattern = "|".join(rf"\b(?P<{at}>{name})\b" for at, name in zip(renamed, names, strict=True))
    usual = line.sub(re.compile(pattern, re.IGNORECASE), lambda found: str(found.lastgroup).title())
    phrase = parse_line(usual.text).phrase
    if isinstance(phrase, Prose | Row) and not phrase.cells.actions:
        is_under_heading = above is not None and isinstance(above.phrase, Heading)
        has_cells = len(cell_extents(usual.text)) > 1 and isinstance(phrase, Prose)
        return usual if (is_under_heading and has_cells) or is_divided_header(usual.text) else line
    return usual if isinstance(phrase, Header) else line


def _find_fields(statements: list[Statement]) -> None:
    """Mark the lines that give the lives, or something that a bracket of the file counts."""
    phrases = (each.phrase for each in statements if isinstance(each.phrase, Row | Prose))
    effects = {effect for each in phrases for at in each.cells.brackets for effect in at.effects}
    names = [LIVES, *(effect.counter for effect in effects if effect.counter)]
    keys = set(map(counter_key, names))
    is_under_prose = False
    for statement in statements:
        text = statement.line.text
        may_be_field = isinstance(statement.phrase, Prose | Row) and not statement.ends_row
        words = field_of(text) if may_be_field else None
        # `9 Lives` is a name at the top of a character, and the start of a row in a table.
        is_count = may_be_field and is_lives_in_words(text)
        if is_count and is_under_prose:
            statement.phrase = prose_of(text)
        if words and isinstance(statement.phrase, Prose) and (is_under_prose or not is_count):
            statement.is_field = counter_key(text[slice(*words.name)]) in keys
        is_under_prose = (
            isinstance(statement.phrase, Prose | Description) and not statement.ends_row
        )


def _is_only_label(statement: Statement) -> bool:
    """Return whether a line is so plainly a heading that prose may part it from its table."""
    text = statement.line.text.lstrip("# ")
    heading = parse_line(text).phrase if text.startswith(("Set", "SET")) else None
    if not isinstance(heading, Heading) or statement.ends_row:
        return False
    name = text[: heading.label.where.end].split()[-1]
    is_bare = heading.has_mark or not heading.title
    return is_bare and len(name) <= _SHORT_NAME and name == heading.label.name


def _unlist_heading(statement: Statement, below: Statement | None) -> None:
    """Take the number, bullet or `##` off a heading, leaving the row `1. Set a trap` alone."""
    text = statement.line.text
    if "set" not in text[:12].lower() or statement.opens_set or statement.ends_row:
        return
    start = item_start(text)
    heading = parse_line(text[start:]).phrase if start else None
    if not (start and isinstance(heading, Heading)):
        return
    if _starts_table(below) or (heading.label.in_capitals and loan_of(text[start:], heading)):
        is_bare = len(heading.label.name) <= _SHORT_NAME and (heading.has_mark or not heading.title)
        if is_bare or heading.dice:
            statement.line, statement.phrase = statement.line.slice(start), heading


def _find_marked_rows(statements: list[Statement]) -> None:
    """Read the rows that start with a bullet or `>=`, which elsewhere would start a description."""
    in_table = expects_row = False
    for statement in statements:
        in_table |= statement.opens_set
        if in_table and (expects_row or statement.ends_row) and (marked := _marked_row(statement)):
            line, row = marked
            if expects_row or row.has_mark:
                statement.line, statement.phrase = line, row
        if isinstance(statement.phrase, Row):
            expects_row = statement.ends_row
        elif not isinstance(statement.phrase, PageMark):
            is_top = isinstance(statement.phrase, Heading) or _starts_table(statement)
            expects_row = is_top or isinstance(statement.phrase, Header) or statement.ends_row


def _marked_row(statement: Statement) -> tuple[Line, Row] | None:
    """Return the row that a line is once its bullet is off, or its `>` is read as a bound."""
    line = statement.line
    if not isinstance(statement.phrase, Prose | Description) or line.text[0].isalnum():
        return None
    if not line.text.startswith("#"):
        line = line.slice(item_start(line.text) or 0)
    row = row_of(line.text) if line.text.startswith(">") else parse_line(line.text).phrase
    if not isinstance(row, Row) or not (row.has_mark or ends_in_action(line.text, row)):
        return None
    return line, row


def _as_written(comment: Line) -> str:
    """Return a comment as it was typed, before the reader straightened quotes and the like."""
    span = comment.span()
    return span.text if span.line == span.end_line and span.text.startswith("//") else comment.text


def _in_context(
    text: str, phrase: Phrase, below: Statement | None, targets: Container[str]
) -> Phrase:
    """Correct a phrase: prose may parse as a heading, and a mistyped heading as prose."""
    match phrase:
        case Heading() if not _is_heading(text, phrase, below):
            return prose_of(text)
        case Row(label=SetLabel() as label, has_mark=False):
            return _unmarked_one_line_row(text, phrase, label)
        case Prose() if not ends_in_action(text, phrase):
            return _damaged_heading(text, below, targets) or phrase
        case Heading() | Header() | Row() | Description() | PageMark() | Prose():
            return phrase
        case _:
            assert_never(phrase)


def _unmarked_one_line_row(text: str, row: Row, label: SetLabel) -> Phrase:
    """Decide whether `SET A 2 ...`, with no colon after the 2, is a row, a heading or prose."""
    if not row.cells.actions:
        # `SET A 2 FISTS (2 dice)` reads well with a colon in place of the space after its name.
        end = label.where.end
        heading = parse_line(f"{text[:end]}:{text[end + 1 :]}").phrase
        if isinstance(heading, Heading) and heading.dice and label.in_capitals:
            return heading
    is_row = label.in_capitals or (len(label.name) <= _SHORT_NAME and bool(row.cells.actions))
    return row if is_row else prose_of(text)


def _damaged_heading(text: str, below: Statement | None, targets: Container[str]) -> Heading | None:
    """Return the heading that prose was meant to be, if it is mistyped or lacks the word `SET`."""
    label = set_label(text, targets)
    if label and (_starts_table(below) or (label.in_capitals and "(" in text)):
        return Heading(label, is_damaged=True)
    forgotten = parse_line(f"SET {text}").phrase if _starts_table(below) else None
    if (
        isinstance(forgotten, Heading)
        and forgotten.dice
        and len(forgotten.label.name) <= _SHORT_NAME
    ):
        where = Extent(0, forgotten.label.where.end - len("SET "))
        return Heading(forgotten.label._replace(where=where), is_damaged=True)
    return None


def _is_heading(text: str, heading: Heading, below: Statement | None) -> bool:
    """Return whether a line that parses as a heading is one, and not a sentence."""
    label = heading.label
    if heading.dice is not None or (len(label.name) <= _SHORT_NAME and loan_of(text, heading)):
        return heading.dice is not None or not ends_in_action(text, prose_of(text))
    if ends_in_action(text, prose_of(text)):
        # `SET A – GO TO TOWN` has a title, but `set it alight – YOU WIN` ends a row.
        return label.in_capitals and "[" not in text and _starts_table(below)
    is_bare = heading.has_mark or not heading.title
    is_short = len(label.name) <= _SHORT_NAME
    if label.in_capitals and (is_bare or is_short):
        return True
    is_above_row = below is not None and isinstance(below.phrase, Row)
    return _starts_table(below) or (is_bare and is_short and is_above_row)


def _starts_table(statement: Statement | None) -> bool:
    """Return whether a line is clearly a header, or a row of the table under a heading."""
    if statement is None:
        return False
    text, phrase = statement.line.text, statement.phrase
    match phrase:
        case Header():
            return phrase.has_hash or phrase.titles > 1 or bool(phrase.columns)
        case Row(label=None):
            return ends_in_action(text, phrase) or is_roll_alone(text, phrase)
        case Prose() | Description():
            if marked := _marked_row(statement):
                return ends_in_action(marked[0].text, marked[1])
            return isinstance(phrase, Prose) and is_divided_header(text)
        case Row() | Heading() | PageMark():
            return False
        case _:
            assert_never(phrase)


def set_label(text: str, targets: Container[str] = ()) -> SetLabel | None:
    """Return the set that an unparsed line seems to name, as in `SET B (2 dise)` or `STE B`.

    `targets` are the names that rows go to, which tell `SETT GUNS` from `SETB GUNS`.
    """
    for words in filter(None, (_TWO_WORDS.match(text), _RUN_TOGETHER.match(text))):
        keyword, name = words.groups()
        is_name = (len(name) <= _SHORT_NAME or name in targets) and not (
            keyword[3:] and keyword[3:] in targets
        )
        is_cased = keyword.isupper() or (keyword.startswith("S") and name.isupper())
        if edit_distance(keyword.upper(), "SET") <= int(is_name and is_cased):
            return SetLabel(name.upper(), Extent(words.start(1), words.end(2)), keyword.isupper())
    return None
