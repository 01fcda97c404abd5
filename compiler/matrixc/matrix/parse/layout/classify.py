"""Corrects what each line is, by the lines around it.

Alone, `set fire to it` parses as a heading and `STE B (2 dice)` as prose. Whether a table follows
settles which they are.
"""

import re
from collections.abc import Container
from dataclasses import replace

from matrixc.core.text import DASHES
from matrixc.matrix.effects import counters_in
from matrixc.matrix.parse.errors.played_forms import with_roll_as_guard
from matrixc.matrix.parse.errors.typos import set_label
from matrixc.matrix.parse.lines.grammar import (
    ends_in_action,
    is_divided_header,
    item_start,
    parse_line,
    prose_of,
    row_of,
)
from matrixc.matrix.parse.lines.phrases import Heading, PageMark, Phrase, Prose, Row, SetLabel
from matrixc.matrix.parse.lines.statements import Statement
from matrixc.matrix.syntax import LIVES, counter_key

_LONGEST_RULE = 1000


def classify(statements: list[Statement]) -> list[Statement]:
    """Correct the statements in place, and return them."""
    statements[:] = _with_rules_joined(statements)
    targets = {words.target for each in statements for words in each.words.actions}
    below: Statement | None = None
    past_prose: Statement | None = None
    for statement in reversed(statements):
        under = past_prose if _is_only_label(statement) else below
        _unlist_heading(statement, under)
        statement.phrase = _in_context(statement, under, targets)
        below = statement
        if not _is_plain_text(statement) or _starts_table(statement):
            past_prose = statement
    _find_maneuvers(statements)
    _find_marked_rows(statements)
    return statements


def _with_rules_joined(statements: list[Statement]) -> list[Statement]:
    """Join the lines of a special rule that was wrapped, within or between its brackets."""
    joined: list[Statement] = []
    for each in statements:
        if (
            each.prose
            and not (each.ends_row or each.comments.keep_as_text)
            and (line := with_roll_as_guard(each.line)) != each.line
        ):
            joined.append(replace(each, line=line).as_prose())
            continue
        above = joined[-1] if joined and "]" in each.text and not each.ends_row else None
        if above and above.rule and above.rule.moment and len(above.text) < _LONGEST_RULE:
            is_open = above.text.rfind("[") > above.text.rfind("]")
            if "[" not in each.text.partition("]")[0] if is_open else each.text[0] == "[":
                line = above.line.join([each.line], " ")
                joined[-1] = replace(
                    above, line=line, comments=above.comments.then(each.comments)
                ).as_prose()
                continue
        joined.append(each)
    return joined


def _is_plain_text(statement: Statement) -> bool:
    return statement.is_free_text and not statement.ends_row


def _heading_of(text: str) -> Heading | None:
    phrase = parse_line(text).phrase
    return phrase if isinstance(phrase, Heading) else None


def _starts_table(statement: Statement | None) -> bool:
    """Return whether a line is clearly a header, or a row of the table under a heading."""
    if statement is None or statement.label:
        return False
    if header := statement.header:
        return header.has_hash or header.titles > 1 or bool(header.columns)
    if statement.row:
        return statement.ends_row or statement.is_roll_alone
    if marked := _marked_row(statement):
        return marked.ends_row
    return bool(statement.prose) and is_divided_header(statement.text)


def _is_only_label(statement: Statement) -> bool:
    """Return whether a line is so plainly a heading that prose may part it from its table."""
    text = statement.text.lstrip("# ")
    heading = _heading_of(text) if text.startswith(("Set", "SET")) else None
    if heading is None or statement.ends_row:
        return False
    label = heading.label
    return heading.is_bare and label.is_short and label.of(text).split()[-1] == label.name


def _unlist_heading(statement: Statement, below: Statement | None) -> None:
    """Take the number, bullet or `##` off a heading, leaving the row `1. Set a trap` alone."""
    text = statement.text
    if "set" not in text[:12].lower() or statement.label or statement.ends_row:
        return
    if (start := item_start(text)) and (heading := _heading_of(text[start:])):
        has_rows = _starts_table(below) or (heading.label.in_capitals and heading.loan)
        if has_rows and (heading.dice or (heading.label.is_short and heading.is_bare)):
            statement.line, statement.phrase = statement.line.slice(start), heading


def _in_context(statement: Statement, below: Statement | None, targets: Container[str]) -> Phrase:
    """Correct a phrase: prose may parse as a heading, and a mistyped heading as prose."""
    text = statement.text
    match statement.phrase:
        case Heading() as heading if not _is_heading(text, heading, below):
            return prose_of(text)
        case Row(label=SetLabel() as label, has_mark=False) as row:
            return _unmarked_one_line_row(text, row, label)
        case Prose() if not statement.ends_row and (meant := _mistyped_label(text, below, targets)):
            return Heading(meant, is_damaged=True)
    return statement.phrase


def _is_heading(text: str, heading: Heading, below: Statement | None) -> bool:
    """Return whether a line that parses as a heading is one, and not a sentence."""
    label = heading.label
    borrows = label.is_short and heading.loan
    if heading.dice:
        return True
    if ends_in_action(text):
        # `SET A – GO TO TOWN` has a title, but `set it alight – YOU WIN` ends a row.
        return not borrows and label.in_capitals and "[" not in text and _starts_table(below)
    if borrows or (label.in_capitals and (heading.is_bare or label.is_short)):
        return True
    return _starts_table(below) or bool(heading.is_bare and label.is_short and below and below.row)


def _unmarked_one_line_row(text: str, row: Row, label: SetLabel) -> Phrase:
    """Decide whether `SET A 2 ...`, with no colon after the 2, is a row, a heading or prose."""
    if row.rest.actions:
        return row if label.in_capitals or label.is_short else prose_of(text)
    if not label.in_capitals:
        return prose_of(text)
    # `SET A 2 FISTS (2 dice)` reads well with a colon in place of the space after its name.
    heading = _heading_of(f"{text[: label.end]}:{text[label.end + 1 :]}")
    return heading if heading and heading.dice else row


def _mistyped_label(text: str, below: Statement | None, targets: Container[str]) -> SetLabel | None:
    """Return the label of a heading that is mistyped, or that lacks the word `SET`."""
    label = set_label(text, targets)
    if label and (_starts_table(below) or (label.in_capitals and "(" in text)):
        return label
    heading = _heading_of(f"SET {text}") if _starts_table(below) else None
    if heading is None or not heading.label.is_short:
        return None
    label = replace(heading.label, end=heading.label.end - len("SET "))
    is_target = label.name in targets and re.match(rf" *[{DASHES}:] +[^a-z]+$", text[label.end :])
    return label if heading.dice or is_target else None


def _find_maneuvers(statements: list[Statement]) -> None:
    """Take the end of `Quick DRAW` for text, if the lines below carry its row on to an action."""
    goes_on = False
    for each in reversed(statements):
        last = each.words.actions[-1] if each.ends_row else None
        if goes_on and last and last.may_be_maneuver and not last.follows_dash(each.text):
            words = each.words._replace(actions=each.words.actions[:-1])
            each.phrase = each.row._replace(rest=words) if each.row else words
        goes_on = bool(each.prose) and (goes_on or each.ends_row)


def _find_marked_rows(statements: list[Statement]) -> None:
    """Read the rows that start with a bullet or `>=`, which elsewhere would start a description."""
    in_table = expects_row = False
    for each in statements:
        in_table |= bool(each.label)
        marked = _marked_row(each) if in_table and (expects_row or each.ends_row) else None
        if marked and marked.row and (expects_row or marked.row.has_mark):
            each.line, each.phrase = marked.line, marked.row
        if not isinstance(each.phrase, PageMark):
            is_top = not each.row and bool(each.heading or each.header or _starts_table(each))
            expects_row = is_top or each.ends_row


def _marked_row(statement: Statement) -> Statement | None:
    """Return the row that a line is once its bullet is off, or its `>` is read as a bound."""
    line = statement.line
    if not statement.is_free_text or line.text[0].isalnum():
        return None
    if not line.text.startswith("#"):
        line = line.slice(item_start(line.text))
    row = row_of(line.text) if line.text.startswith(">") else parse_line(line.text).phrase
    is_row = isinstance(row, Row) and (row.has_mark or row.rest.ends_in_action(line.text))
    return Statement(line, row) if row and is_row else None


def counted_keys(statements: list[Statement]) -> set[str]:
    """Return the keys of the lives, and of all that a bracket counts."""
    brackets = (at for each in statements for at in each.words.brackets if not at.is_too_long)
    effects = {effect for at in brackets for effect in at.effects}
    return set(map(counter_key, (LIVES, *counters_in(effects))))


def find_fields(statements: list[Statement]) -> None:
    """Mark the lines that give the lives, or something that a bracket counts."""
    keys, is_under_prose = counted_keys(statements), False
    for each in statements:
        field = each.field if (each.prose or each.row) and not each.ends_row else None
        # `9 Lives` is a name at the top of a character, and the start of a row in a table.
        if field and (is_under_prose if each.is_lives_in_words else each.prose):
            each.phrase = prose_of(each.text)
            each.is_field = counter_key(field.name.of(each.text)) in keys
        is_under_prose = _is_plain_text(each)
