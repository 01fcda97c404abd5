"""Works out why a line has no place in a sheet, or why a file has no character."""

import re
from collections.abc import Sequence

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.prose import shortened
from matrixc.core.source import Line, Source
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.errors.typos import clear_typo, set_label
from matrixc.matrix.parse.lines.grammar import caption_of, parse_line
from matrixc.matrix.parse.lines.phrases import Row, SetLabel
from matrixc.matrix.parse.lines.statements import Statement


def is_of_a_table(statement: Statement) -> bool:
    """Return whether a line is a row or a header, and not a numbered sentence such as a rule."""
    return bool(statement.row or statement.header) and not statement.text.endswith(".")


def looks_like_row(statement: Statement) -> bool:
    """Return whether a line is a row, or starts with a digit or ends in an action like one."""
    text = statement.text
    if not statement.prose:
        return bool(statement.row)
    return text[0].isdigit() or statement.ends_row or bool(clear_typo(text, len(text), ()))


def stray_line(statement: Statement, open_set: str | None = None) -> Diagnostic:
    """Explain a line that has no place. `open_set` names the set of the latest heading."""
    text, span = statement.text, statement.line.span()
    if statement.row or statement.header:
        return messages.OUTSIDE_ANY_SET.at(span, what="row" if statement.row else "table")
    if statement.is_description:
        return messages.STRAY_DESCRIPTION.at(span)
    if looks_like_row(statement) and not (statement.is_lives_in_words or statement.rule):
        return _without_roll(statement.line, open_set)
    is_caption = caption_of(text).kind in ("BY", "PORTRAIT") and not statement.is_indented
    if statement.is_field or statement.rule or is_caption or statement.is_lives_in_words:
        return messages.STRAY_FIELD.at(span, words=shortened(text))
    goes_on = statement.is_indented or text[0].islower()
    message = messages.STRAY_REST_OF_ROW if goes_on else messages.STRAY_TEXT
    return message.at(span, words=shortened(text))


def _without_roll(line: Line, open_set: str | None) -> Diagnostic:
    first = line.text.split()[0]
    if label := set_label(line.text):
        return messages.BAD_ONE_LINE_ROW.at(line.span(), set=label.name)
    if isinstance(parse_line(line.text).phrase, Row):
        return messages.STRAY_ROW.at(line.span())
    if any(map(str.isdigit, first)):
        return messages.NOT_A_ROLL.at(line.span(0, len(first)), words=shortened(first))
    lacks = f"of set {open_set} has no roll" if open_set else "has no set or roll"
    more = "\nif it is the rest of the row above, put the two on one line"
    return messages.NO_ROLL.at(line.span(), lacks=lacks, more=more if first[0].islower() else "")


def stray_loan(line: Line, heading: Line) -> Diagnostic | None:
    """Explain a `same as` that is on a line of its own, if this is one."""
    if not re.match(r"\W*(the +)?same +as +\w", line.text, re.IGNORECASE):
        return None
    words = line.text.strip("()>. ")
    words = shortened(words[0].lower() + words[1:])
    return messages.LOAN_UNDER_HEADING.at(line.span(), heading=shortened(heading.text), words=words)


def damaged_heading(line: Line, label: SetLabel) -> Diagnostic:
    words, meant = line.text[: label.end], f"SET {label.name}"
    if words.upper().split() != meant.split():
        if not set_label(words, [label.name]):
            return messages.NO_SET_WORD.at(line.span(0, label.end), meant=meant)
        return messages.MISTYPED_HEADING.at(line.span(0, label.end), words=words, meant=meant)
    if (bracket := line.text.rfind("(")) >= 0:
        return messages.NOT_DICE.at(line.span(bracket), words=shortened(line.text[bracket:]))
    return messages.BAD_HEADING.at(line.span(), set=label.name)


def no_character(source: Source, statements: Sequence[Statement]) -> Diagnostic:
    if not statements:
        return messages.EMPTY_FILE.at(source.start)
    for each in statements:
        if "\t" in each.text and "set" in each.text.lower().split("\t"):
            return messages.COLUMN_OF_SETS.at(each.line.span())
    for each in statements:
        # For want of a table, a row may have been taken for prose.
        is_lost_row = each.ends_row and each.text[0].isdigit() and not each.text.endswith(".")
        if is_of_a_table(each) or is_lost_row:
            return messages.ROWS_WITHOUT_SETS.at(each.line.span())
    return messages.NO_CHARACTER.at(statements[0].line.span())
