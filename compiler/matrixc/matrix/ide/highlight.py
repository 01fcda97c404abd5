"""Says what each part of a sheet was understood as. A maneuver's words stay plain."""

from collections.abc import Container, Iterable
from contextlib import suppress
from typing import assert_never

from matrixc.core.errors import UsageError
from matrixc.core.ide import Highlight, Highlighter, HighlightKind
from matrixc.core.source import Line, Span
from matrixc.matrix.compile import Entry, Sheet
from matrixc.matrix.effects import Action, steps_in
from matrixc.matrix.parse.lines.grammar import caption_of, cell_extents, parse_line
from matrixc.matrix.parse.lines.phrases import Description, Row
from matrixc.matrix.parse.lines.statements import with_slashes_as_text
from matrixc.matrix.syntax import CharacterSyntax, Field, Loan, RowSyntax, SetSyntax


def highlight(sheet: Sheet) -> Iterable[Highlight]:
    marks = Highlighter(sheet.document.source)
    for entry in sheet.entries:
        _introduction(marks, entry.syntax)
        sets = {move_set.name for move_set in entry.filled.sets}
        for move_set in entry.syntax.sets:
            _heading(marks, move_set)
            if move_set.loan:
                _loan(marks, move_set.loan, entry)
            for row in move_set.rows:
                _row(marks, row, sets)
        _rules(marks, entry.syntax)
        # Borrowed rows may be all that uses a counter.
        _fields(marks, entry.filled)
    # The tree has no places for comments, and no description until the first set is written.
    for line in sheet.document.lines:
        if "//" in line.text or (not sheet.entries and ">" in line.text):
            _alone(marks, with_slashes_as_text(line.strip()), is_described=bool(sheet.entries))
    return marks.highlights()


def _alone(marks: Highlighter, line: Line, *, is_described: bool) -> None:
    phrase, comment_start = parse_line(line.text)
    if isinstance(phrase, Description) and not is_described:
        marks.mark_in("text", line)
    if comment_start is not None:
        marks.mark_in("comment", line, comment_start)


def _introduction(marks: Highlighter, character: CharacterSyntax) -> None:
    if character.portrait:
        path = character.portrait.span
        marks.mark("field", path._replace(column=1))
        marks.mark("text", path)
    if character.byline:
        _captioned(marks, character.byline.span, "BY", "text")
    if character.has_name_line:
        _captioned(marks, character.name.span, "NAME_LABEL", "name")
    for line in character.description:
        marks.mark("text", line.span)


def _captioned(marks: Highlighter, span: Span, label: str, kind: HighlightKind) -> None:
    """Mark a line that may start with a label, such as `By:`."""
    marks.mark(kind, span)
    caption = caption_of(span.text)
    if caption.kind == label:
        marks.mark("field", _part(span, 0, len(span.text) - len(caption.rest)))


def _rules(marks: Highlighter, character: CharacterSyntax) -> None:
    """Mark the rules under the name, and the guard, sets and action within every bracket."""
    for rule in (each for each in character.rules if each.rule.effects):
        marks.mark(None, rule.line.span)
        marks.mark("field", rule.moment_span)
        for bracket in rule.brackets:
            marks.mark("effect", bracket.span)
    for bracket in (each for each, _ in character.brackets if each.is_played):
        if bracket.guard:
            marks.mark("keyword", bracket.guard)
        for step, span in zip(steps_in(bracket.effects), bracket.steps, strict=True):
            if isinstance(step.verb, Action):
                marks.mark(_kind(step.verb), span)
        for _, span in bracket.sets:
            marks.mark("reference", span)


def _fields(marks: Highlighter, character: CharacterSyntax) -> None:
    """Mark the fields that are played. Any other is only description."""
    lives = (each for each in character.playable_fields if each.is_lives)
    for field in (*lives, *character.counters):
        _field(marks, field)


def _field(marks: Highlighter, field: Field) -> None:
    line, name = field.line.span, field.name_span
    marks.mark("field", line)
    for start, end in ((0, name.column - line.column), (name.end_column - line.column, None)):
        beside = line.text[start:end]
        first = next((at for at, char in enumerate(beside) if char.isalnum()), len(beside))
        marks.mark("number", _part(line, start + first, start + len(beside)))


def _part(span: Span, start: int, end: int) -> Span:
    return Span(span.source, span.line, span.column + start, span.line, span.column + end)


def _heading(marks: Highlighter, move_set: SetSyntax) -> None:
    if move_set.heading:
        # Of a heading that could not be read, only the label is known.
        if move_set.dice:
            marks.mark_in("heading", move_set.heading)
        marks.mark("heading", move_set.span)
    for heading in move_set.later_headings:
        marks.mark_in("heading", heading)
    for header in move_set.headers:
        for title in cell_extents(header.text):
            marks.mark_in("keyword", header, title.start, title.end)
    if move_set.dice_words:
        marks.mark_in("number", move_set.dice_words)


def _loan(marks: Highlighter, loan: Loan, entry: Entry) -> None:
    same, word, _ = loan.words.text.lower().partition(" as ")
    end = len(same + word)
    marks.mark_in(None, loan.words)
    marks.mark_in("keyword", loan.words, 0, end)
    with suppress(UsageError):
        entry.find(loan.lender.text)
        marks.mark_in("reference", loan.words, end)


def _row(marks: Highlighter, row: RowSyntax, sets: Container[str]) -> None:
    line = row.line
    if row.rolls[0].start:
        phrase = parse_line(line.text).phrase
        if isinstance(phrase, Row) and phrase.label:
            marks.mark_in("heading", line, phrase.label.start, phrase.label.end)
    for roll in row.rolls:
        marks.mark_in("number", line, roll.start, roll.end)
    for cell in row.cells:
        for bracket in cell.brackets:
            if bracket.is_played:
                marks.mark_in("effect", line, bracket.start, bracket.end)
        marks.mark_in(_kind(cell.outcome.action), line, cell.action_start, cell.end)
        if cell.target_span:
            marks.mark("reference" if cell.outcome.target in sets else None, cell.target_span)


def _kind(action: Action) -> HighlightKind:
    match action:
        case (
            Action.GOTO
            | Action.AGAIN
            | Action.PASS
            | Action.OTHERS_SET
            | Action.REROLL
            | Action.SURVIVE
        ):
            return "keyword"
        case Action.WIN | Action.KILL | Action.LOSE | Action.DRAW:
            return "ending"
        case _:
            assert_never(action)
