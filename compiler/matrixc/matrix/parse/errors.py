"""Says what is wrong with a line that cannot be read."""

import re
from collections.abc import Container, Sequence
from typing import assert_never

from matrixc.core.checks import NO_SHEETS, SYNTAX, TOO_LARGE, UNREADABLE
from matrixc.core.diagnostics import Check, Diagnostic, Fix, Severity
from matrixc.core.prose import shortened
from matrixc.core.source import Line, Source, Span
from matrixc.matrix.parse.classify import Statement, set_label
from matrixc.matrix.parse.guesses import PLAIN_DICE
from matrixc.matrix.parse.lines import (
    ActionWords,
    Description,
    DiceWords,
    Extent,
    Header,
    Heading,
    PageMark,
    Prose,
    Row,
    SetLabel,
    caption_of,
    ends_in_action,
    is_lives_in_words,
    parse_line,
    prose_of,
)
from matrixc.matrix.parse.rule_words import CHOICE, ON_OTHER, RuleWords, find_qualifier, find_rule
from matrixc.matrix.parse.typos import NearMiss, clear_typo, near_miss
from matrixc.matrix.syntax import SetSyntax
from matrixc.matrix.tables import Action, Mode, Outcome

MISSING_COLUMN = Check(
    "missing-column",
    Severity.ERROR,
    finds="A row that is short of a cell, or an `If` table without a column that another has.",
    why="A match of that kind would reach a cell that is not there. A character whose tables "
    "all have only `If Enemy` is fine: it just never fights as a friend.",
    bad="""\
SET A
#     If Friend           If Enemy
2-8   Jab – [other turn]
9-12  Tap out – YOU WIN   Knock out – YOU WIN
""",
    good="""\
SET A
#     If Friend           If Enemy
2-8   Jab – [other turn]  Jab – [other turn]
9-12  Tap out – YOU WIN   Knock out – YOU WIN
""",
)

_EXAMPLE_ROLLS = "`7`, `2-5`, `2,3`, `11+` or `4 or less`"
_FIRST_WORD = re.compile(r"\S+")
_EXAMPLE_ACTIONS = "`[other turn]`, `Go again`, `Go to B`, `YOU WIN` or `YOU LOSE`"
_ADD_HEADER = "put the header `#  If Friend  If Enemy` under the set's heading"
_USE_THE_FILE = "give matrixc the PDF, Word or spreadsheet file itself, or put each row on one line"
_USE_THE_SOURCE = "give matrixc the file that the PDF was made from, or fit each table to the page"


# Lines that have no place


def looks_like_row(statement: Statement) -> bool:
    """Return whether a line is a row, or starts with a digit or ends in an action like one."""
    text, phrase = statement.line.text, statement.phrase
    if not isinstance(phrase, Prose):
        return isinstance(phrase, Row)
    if text[0].isdigit() or ends_in_action(text, phrase):
        return True
    return clear_typo(text, len(text), ()) is not None


def stray_line(statement: Statement, open_set: str | None) -> Diagnostic:
    """Explain a line that has no place. `open_set` names the set of the latest heading."""
    line, phrase = statement.line, statement.phrase
    match phrase:
        case Row() | Header():
            return outside_any_set(statement)
        case Description():
            rule = find_rule(line.text[phrase.start :].strip(), ())
            return SYNTAX.at(
                line.span(),
                "a description belongs right under the character's name",
                hint="move it there, or start it with `//` to make it a comment\n"
                "a description is printed, but never played" + (f": {rule.advice}" if rule else ""),
            )
        case Prose() if looks_like_row(statement) and not is_lives_in_words(line.text):
            return _without_roll(line, open_set)
        case Prose() | Heading() | PageMark():
            return _stray_text(statement)
        case _:
            assert_never(phrase)


def _stray_text(statement: Statement) -> Diagnostic:
    line = statement.line
    hint = "if it is a note, start it with `//`"
    is_caption = caption_of(line.text).kind in ("BY", "PORTRAIT") and not statement.is_indented
    if statement.is_field or is_caption or is_lives_in_words(line.text):
        hint = "move it to just under the character's name, above the first set"
    elif rule := find_rule(line.text, ()):
        hint += f"\nif it is a rule, it cannot be played from here: {rule.advice}"
    elif statement.is_indented or line.text[0].islower():
        hint += f"\nif it is the rest of the row above, the columns came apart: {_USE_THE_FILE}"
    else:
        hint += "\nif it is a rule, only a row's action and effects are played"
        hint += "\nif it is a new character's name, a set A must follow it"
    return SYNTAX.at(
        line.span(),
        f"`{shortened(line.text)}` is not a row or a set's heading",
        label="text inside or after a table",
        hint=hint,
    )


def outside_any_set(statement: Statement) -> Diagnostic:
    what = "table" if isinstance(statement.phrase, Header) else "row"
    return SYNTAX.at(
        statement.line.span(),
        f"this {what} belongs to no set",
        hint="put a heading such as `SET A – BASIC MOVES (2 dice)` above it",
    )


def _without_roll(line: Line, open_set: str | None) -> Diagnostic:
    if label := set_label(line.text):
        return SYNTAX.at(
            line.span(),
            "this one-line row cannot be read",
            label="expected `SET`, the set's name, a roll and a colon",
            hint=f"write it as `SET {label.name} 2-5: Quick jab [other turn]`",
        )
    first = _FIRST_WORD.match(line.text)
    assert first is not None
    if isinstance(parse_line(line.text).phrase, Row):
        return SYNTAX.at(
            line.span(),
            "this line starts as a row does, but has no place in the table",
            hint=f"if it is a row, give it a free roll and end it with {_EXAMPLE_ACTIONS}\n"
            "if it is a note, start it with `//`",
        )
    if any(map(str.isdigit, first[0])):
        return SYNTAX.at(
            line.span(*first.span()),
            f"`{shortened(first[0])}` is not a roll",
            label="expected a number or a range",
            hint=f"write a roll as {_EXAMPLE_ROLLS}, then leave a space",
        )
    hint = f"start it with the roll that picks it, such as {_EXAMPLE_ROLLS}"
    if line.text[0].islower():
        hint += "\nif it is the rest of the row above, put the two on one line"
    return SYNTAX.at(
        line.span(),
        f"this row of set {open_set} has no roll" if open_set else "this row has no set or roll",
        label="expected a number or a range first",
        hint=hint,
    )


def damaged_heading(line: Line, label: SetLabel) -> Diagnostic:
    where = line.span(0, label.where.end)
    meant = f"SET {label.name}"
    if line.text[: label.where.end].upper().split() != meant.split():
        return SYNTAX.at(
            where,
            f"`{line.text[: label.where.end]}` is not how a heading starts",
            hint=f"did you mean `{meant}`?",
            fix=Fix(f"Write `{meant}`", where, meant),
        )
    bracket = line.text.rfind("(")
    if bracket < 0:
        return SYNTAX.at(
            line.span(),
            f"the heading of set {label.name} cannot be read",
            hint=f"write it as `{meant} – BASIC MOVES (2 dice)`; the title and dice are optional",
        )
    return SYNTAX.at(
        line.span(bracket),
        f"`{shortened(line.text[bracket:])}` does not say which dice to roll",
        label="expected the dice, and nothing after them",
        hint="write `(2 dice)`, `(1 die)`, `(3d6)`, `(d20)`, `(d66)` or `(d100)`",
    )


def unknown_dice(line: Line, words: DiceWords) -> Diagnostic:
    written = shortened(line.text[words.start : words.end].strip("([ "))
    return SYNTAX.at(
        line.span(words.start, words.end),
        f"`{written}` is a kind of roll that matrixc does not have",
        label="a roll is the plain sum of dice that all have the same sides",
        hint=PLAIN_DICE,
    )


def loan_under_heading(line: Line, heading: Line) -> Diagnostic:
    words = line.text.strip("()>. ")
    return SYNTAX.at(
        line.span(),
        "`same as` belongs on the heading's own line",
        hint=f"write `{shortened(heading.text)}: {shortened(words[0].lower() + words[1:])}`",
    )


def bad_header(line: Line) -> Diagnostic:
    return SYNTAX.at(
        line.span(),
        "this table's header cannot be read",
        label="expected a title for each column, with a tab or `|` between them",
        hint="write `#  Maneuver  Go To` or `#  If Friend  If Enemy`; a comment starts with `//`\n"
        "other names for the two kinds of match go under `[modes]` in matrixc.toml",
    )


def folded_table(line: Line) -> Diagnostic:
    return SYNTAX.at(
        line.span(),
        "this table has two columns of rolls, as if its halves stood side by side",
        hint="move the right-hand half under the left, so that each line has one row",
    )


def split_range(low: Line, high: Line) -> Diagnostic:
    return SYNTAX.at(
        low.span().to(high.span()),
        f"this table splits each range of rolls between the columns `{low.text}` and `{high.text}`",
        hint="use one column, `Roll`, and write each range in one cell, as in `1-2`\n"
        "in a spreadsheet, format that column as text first",
    )


def missing_header(move_set: SetSyntax) -> Diagnostic:
    return SYNTAX.at(
        move_set.header.span() if move_set.header else move_set.span,
        f"the rows of set {move_set.name} have two outcomes, but its table has room for one",
        hint=_ADD_HEADER,
    )


def changed_header(line: Line, name: str) -> Diagnostic:
    return SYNTAX.at(
        line.span(),
        f"set {name} already has a header, with other columns",
        hint="if a new table starts here, put its `SET` heading above this line",
    )


# Rows that cannot be read


def no_action(line: Line, cell: Extent, sets: Container[str], *, is_alone: bool) -> Diagnostic:
    """Explain a cell with no action. With `is_alone`, `cell` was meant to hold only an action."""
    written = line.text[slice(*cell)]
    miss = near_miss(line.text, cell.end, sets, after=cell.start)
    if is_alone and written.upper() in sets:
        miss = NearMiss(*cell, Outcome("", Action.GOTO, written.upper()), typos=3)
    if (rule := find_rule(_without_effects(written), sets)) and not rule.kind.is_action:
        return _not_in_the_language(line, cell.start, rule)
    if miss:
        # A suggestion must stand for the whole clause: `goes to A` is not `to A`.
        before = line.text[cell.start : miss.start]
        is_whole = not before.strip() or before.endswith("  ") or not before.rstrip()[-1].isalnum()
        starts_anew = not line.text[miss.start].islower() and not is_alone
        if is_whole or starts_anew or miss.typos < 3:
            return mistyped(line, miss, cell.start)
    if is_alone:
        return SYNTAX.at(
            line.span(*cell),
            f"`{shortened(written)}` is not an action",
            label="expected an action here",
            hint=f"write one of {_EXAMPLE_ACTIONS}",
        )
    return _action_before_the_end(line, cell, sets) or SYNTAX.at(
        line.span(*cell) if written else line.span(),
        "this row does not say what happens next",
        label="expected an action after this",
        hint=f"end it with {_EXAMPLE_ACTIONS}",
    )


def _without_effects(text: str) -> str:
    """Blank out the effects that other words follow, as those are written as they should be."""
    for bracket in prose_of(text).cells.brackets:
        if bracket.end < len(text):
            text = text[: bracket.start].ljust(bracket.end) + text[bracket.end :]
    return text


def _action_before_the_end(line: Line, cell: Extent, sets: Container[str]) -> Diagnostic | None:
    """Explain an action that has words after it, as in `YOU WIN the match`."""
    for end in range(cell.end - 1, max(cell.start, cell.end - 60), -1):
        miss = clear_typo(line.text, end, sets, after=cell.start) if line.text[end] == " " else None
        if miss and not miss.typos:
            return words_after(line, Extent(miss.start, miss.end), cell.end)
    return None


def words_after(line: Line, action: Extent, end: int) -> Diagnostic:
    return SYNTAX.at(
        line.span(min(action.end + 1, end), end),
        f"the cell goes on after `{line.text[slice(*action)]}`",
        label="an action must end its cell",
        hint="move these words before the action, or put `//` in front to make a comment",
    )


def _not_in_the_language(line: Line, start: int, rule: RuleWords) -> Diagnostic:
    where = start + rule.start, start + rule.end
    return SYNTAX.at(
        line.span(*where),
        f"`{shortened(line.text[slice(*where)])}` is not an action: {rule.advice}",
        label="expected an action here",
        hint=f"end the cell with one of {_EXAMPLE_ACTIONS}",
    )


def row_too_long(line: Line, limit: int) -> Diagnostic:
    return TOO_LARGE.at(
        line.span(0, 1),
        f"this row runs over more than {limit} lines without reaching its action",
        hint="join its lines, or end it with an action sooner",
    )


def missing_comma(line: Line, move: ActionWords, passing: ActionWords) -> Diagnostic:
    span = line.span(move.start, passing.end)
    meant = Outcome("", Action.PASS, move.target.upper(), move.back).instruction
    return SYNTAX.at(
        span,
        "these two actions need a comma between them",
        hint=f"to move and then pass, write `{meant}`",
        fix=Fix(f"Write `{meant}`", span, meant),
    )


def mistyped(line: Line, miss: NearMiss, start: int, *, comma: bool = False) -> Diagnostic:
    """Suggest an action for the cell at `start`, unless the words before it change its sense."""
    if rule := find_qualifier(line.text[start : miss.start], line.text[miss.start : miss.end]):
        return _not_in_the_language(line, start, rule._replace(end=miss.end - start))
    span = line.span(miss.start, miss.end)
    meant = miss.meant.instruction + ("," if comma else "")
    return SYNTAX.at(
        span,
        f"`{line.text[miss.start : miss.end]}` is not an action",
        label="expected an action here",
        hint=f"did you mean `{meant}`?",
        fix=Fix(f"Write `{meant}`", span, meant),
    )


def two_readings(
    line: Line, start: int, first: ActionWords, last: ActionWords, ends_text: bool
) -> Diagnostic:
    """Explain a row in which `first` may be an action or part of the maneuver.

    `ends_text` says that no other words stand between it and `last`.
    """
    text = line.text
    early, late = text[first.start : first.end], text[last.start : last.end]
    if text[first.end : last.start].strip(" ,").lower() in ("or", "/"):
        return _not_in_the_language(line, 0, RuleWords(CHOICE, first.start, last.end))
    rule = find_qualifier(text[start : first.start], early)
    if rule and rule.kind is ON_OTHER:
        return _not_in_the_language(line, start, rule._replace(end=first.end - start))
    maneuver = shortened(" ".join(text[start : last.start].split()), 70)
    if ends_text and first.action is Action.GOTO and last.action is Action.PASS:
        as_action = f"to move and then pass, write `{early.rstrip('.!')}, {late}`"
    else:
        as_action = (
            f"if `{early}` is the action, end the row there"
            " (two outcomes need the header `#  If Friend  If Enemy`)"
        )
    return SYNTAX.at(
        line.span(first.start, last.end),
        "this row can be read in two ways",
        label=f"`{early}` could be an action, or only words",
        hint=f"{as_action}\nif it is only words, put a tab or `|` first: `{maneuver} | {late}`",
    )


def too_many_cells(
    line: Line, surplus: Extent, columns: Sequence[Mode], endings: int
) -> Diagnostic:
    if endings == 2 and len(columns) < 2:
        message = "this row has two outcomes, but its table has room for one"
        hint = _ADD_HEADER
    else:
        message = "this row has more cells than its table has columns"
        hint = "take out the extra tab or `|`; for a `|` in the text, write `\\|`"
        if line.source.path.lower().endswith((".csv", ".xlsx", ".docx")):
            hint = "move its words into the maneuver, or give its column the header `Notes`"
        if line.source.path.lower().endswith(".csv"):
            hint += "\nif a comma is part of the text, put the whole cell in double quotes"
    return SYNTAX.at(line.span(*surplus), message, label="no column for this", hint=hint)


def short_of_a_cell(line: Line, row: Row, columns: Sequence[Mode]) -> Diagnostic:
    first, second = (f"`{mode.column}`" for mode in columns)
    return MISSING_COLUMN.at(
        line.span(row.rolls[0].start),
        "this row has one outcome, but its table has two columns",
        label=f"expected one for {first}, then one for {second}",
        hint="give each column its own text and action, even if the two are the same",
    )


# Whole files


def columns_came_apart(first: Line, how: str) -> Diagnostic:
    span = first.span()
    is_pdf = span.source.path.lower().endswith(".pdf")
    where = "in this PDF" if is_pdf else "when this text was copied"
    return UNREADABLE.at(
        span,
        f"the columns came apart {where}: {how}",
        label="first seen here",
        hint=_USE_THE_SOURCE if is_pdf else _USE_THE_FILE,
    )


def too_many_sets(span: Span, limit: int) -> Diagnostic:
    return TOO_LARGE.at(
        span,
        f"this character has more than {limit} sets",
        hint="use fewer sets; if these are several characters, give each a name and a set A",
    )


def no_character(
    source: Source, statements: Sequence[Statement], rows: Sequence[Statement]
) -> Diagnostic:
    for line in (each.line for each in statements if "\t" in each.line.text):
        if "set" in line.text.lower().split("\t"):
            return NO_SHEETS.at(
                line.span(),
                "this table names the sets in a column, which matrixc does not read",
                hint="give the character's name a row to itself, put a row such as `SET A` above "
                "each set's rows, and delete the columns that held them",
            )
    if rows:
        return NO_SHEETS.at(
            rows[0].line.span(),
            "this file has rows, but no set for them to belong to",
            hint="put a heading such as `SET A – BASIC MOVES (2 dice)` above the first row\n"
            "every table needs one: the first is `SET A`, and `Go to Guns` leads to `SET GUNS`",
        )
    return NO_SHEETS.at(
        statements[0].line.span() if statements else source.start,
        "there is no character in this file" if statements else "this file is empty",
        hint="a character needs a `SET A` heading with rows under it; `matrixc new NAME` makes one",
    )
