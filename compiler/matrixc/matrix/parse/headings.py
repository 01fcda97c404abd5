"""Settles a set's title and dice, from its heading, its header and the rolls of its rows.

Plain dice at the end of a heading always count. Dice among the title's words may be only words, as
in `D20 TRICKS`, so they give way to the default where the rows fit that and not them.
"""

from collections.abc import Iterator, Sequence

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.dice import MAX_COUNT, MAX_SIDES, Dice
from matrixc.core.source import Line
from matrixc.core.text import DASHES
from matrixc.matrix.parse import errors, guesses
from matrixc.matrix.parse.cells import free_text
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import DiceWords, Extent, Header, Heading, loan_of
from matrixc.matrix.syntax import Loan, Roll, SetSyntax, Text

_MARKS = DASHES + " \t|,.:;"
_OPENERS, _CLOSERS = tuple("([（"), tuple(")]）")


def read_heading(
    move_set: SetSyntax, heading: Heading, header: Statement | None, rolls: Sequence[Roll]
) -> Iterator[Diagnostic]:
    """Set `move_set.title` and `move_set.dice`, and report any dice that are not played."""
    line = move_set.heading
    assert line is not None
    move_set.dice = None
    if heading.is_damaged:
        yield errors.damaged_heading(line, heading.label)
        return
    heading = _take_loan(move_set, line, heading, header, rolls)
    named = [(line, words) for words in (heading.dice, *heading.dice_in_title) if words]
    if header and isinstance(header.phrase, Header):
        named += [(header.line, words) for words in header.phrase.dice]
    dice = next((words.dice for _, words in named if words.dice), Dice())
    if named and not heading.dice and not _fits(dice, rolls) and _fits(Dice(), rolls):
        dice = Dice()
    source = next(((at, words) for at, words in named if words.dice == dice), None)
    move_set.title = _title(line, heading, source[1] if source and source[0] is line else None)
    if source and (fault := _cannot_be_rolled(*source, dice)):
        yield fault
        return
    unplayed = [
        (at, words)
        for at, words in named
        if words.dice != dice and not (at is line and _is_only_title(line, heading, words))
    ]
    for at, words in unplayed:
        is_only_dice = at is not line or _opens_last_bracket(line, words)
        if words.dice is None and (is_only_dice or not _fits(dice, rolls)):
            yield errors.unknown_dice(at, words)
            return
    move_set.dice = dice
    move_set.dice_words = source[0].slice(source[1].start, source[1].end) if source else None
    for at, words in unplayed[:1]:
        written = at.slice(words.start, words.end)
        if words.dice and at is line and not source and line.text[words.start] not in _OPENERS:
            yield guesses.dice_or_title(line, written, move_set.name, dice, words.dice)
        else:
            yield guesses.unplayed_dice(written, move_set.name, dice, is_known=bool(words.dice))


def _take_loan(
    move_set: SetSyntax,
    line: Line,
    heading: Heading,
    header: Statement | None,
    rolls: Sequence[Roll],
) -> Heading:
    """Set `move_set.loan`, and return the heading without its `same as`.

    Above a whole table there is nothing to borrow, so the words are only a title.
    """
    words = loan_of(line.text, heading)
    if words is None or heading.title is None:
        return heading
    in_title = tuple(at for at in heading.dice_in_title if at.end <= words.start)
    dice = next((at.dice for at in (heading.dice, *in_title) if at), None)
    named = header.phrase.dice if header and isinstance(header.phrase, Header) else ()
    if _fits(dice or next((at.dice for at in named), None) or Dice(), rolls):
        return heading
    if not heading.dice and _fits(Dice(), rolls):
        return heading
    lender = line.slice(*words.lender)
    lent = line.text[slice(*words.lent)].upper() if words.lent else move_set.name
    written = line.slice(words.start, max(words.lender, words.lent or words.lender).end)
    move_set.loan = Loan(written, Text(free_text(lender.text), lender.span()), lent, dice)
    start, end = heading.title.start, len(line.text[: words.start].rstrip(_MARKS + "(="))
    return heading._replace(
        title=Extent(start, end) if start < end else None, dice_in_title=in_title
    )


def _fits(dice: Dice, rolls: Sequence[Roll]) -> bool:
    """Return whether the rolls give each result of the dice exactly once, and no other."""
    if not dice.can_be_rolled or len(rolls) > len(dice.ways):
        return False
    ends = {end for roll in rolls for end in (roll.low, roll.high) if end is not None}
    results = {result for roll in rolls for result in roll.results(dice)}
    return ends <= results and len(results) == len(dice.ways)


def _is_only_title(line: Line, heading: Heading, words: DiceWords) -> bool:
    """Return whether brackets mark other dice as the set's, as in `D20 TRICKS (2 dice)`."""
    if not (heading.dice and words.dice):
        return False
    return line.text[heading.dice.start] == "(" and line.text[words.start] not in _OPENERS


def _opens_last_bracket(line: Line, words: DiceWords) -> bool:
    inside = line.text[words.start + 1 :].lstrip(" dD")
    return line.text.rfind("(") == words.start and inside[:1].isdigit()


def _title(line: Line, heading: Heading, dice: DiceWords | None) -> str:
    """Return a heading's title, without the words that give the set its dice."""
    if heading.title is None:
        return ""
    text, (start, end) = line.text, heading.title
    if dice is None or dice is heading.dice:
        return free_text(text[start:end]).rstrip(DASHES + " ")
    before, after = text[start : dice.start].rstrip(_MARKS), text[dice.end : end].strip(_MARKS)
    opener, closer = text[dice.start], text[dice.end - 1]
    # The other words in the dice's bracket keep it: `(d20, night only)`.
    if opener in _OPENERS and closer not in _CLOSERS and after:
        after = opener + after
    elif closer in _CLOSERS and opener not in _OPENERS and before:
        before += closer
    is_divided = (
        before and after and text[dice.end : end].lstrip()[0] in _MARKS and closer in _CLOSERS
    )
    return free_text(f"{before} – {after}" if is_divided else f"{before} {after}")


def _cannot_be_rolled(line: Line, words: DiceWords, dice: Dice) -> Diagnostic | None:
    span = line.span(words.start, words.end)
    written = line.text[words.start : words.end].strip("() ")
    if dice.count > MAX_COUNT or dice.sides > MAX_SIDES:
        hint = f"use at most {MAX_COUNT} dice, of at most {MAX_SIDES} sides"
        return TOO_LARGE.at(span, f"{written} is past the limit for dice", hint=hint)
    if not dice.can_be_rolled:
        hint = "name at least one die, as in `(1 die)`, `(2 dice)` or `(d20)`"
        return SYNTAX.at(span, f"{written} cannot be rolled", hint=hint)
    return None
