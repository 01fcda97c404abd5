"""Settles a set's title, dice and `same as`, from its heading, its header and its rows' rolls.

Plain dice at the end of a heading always count. Dice among the title's words may be only words, as
in `D20 TRICKS`, so they give way to the default where the rows fit that and not them.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from matrixc.core.amounts import can_be_thrown
from matrixc.core.diagnostics import Diagnostic, Fix, Severity
from matrixc.core.dice import MAX_COUNT, MAX_SIDES, Dice
from matrixc.core.prose import shortened
from matrixc.core.rule import Arithmetic, Operator
from matrixc.core.source import Line
from matrixc.core.text import DASHES
from matrixc.matrix.effects import NEXT_ROLL, ROLL, names_in, with_names
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.errors.advice import advice_on, advice_on_dice, dice_meant
from matrixc.matrix.parse.errors.brackets import TOO_LARGE_AMOUNT, TOO_MANY_RESULTS, no_counter
from matrixc.matrix.parse.errors.rules import largest
from matrixc.matrix.parse.errors.strays import damaged_heading
from matrixc.matrix.parse.errors.vocabulary import find_rule, names_the_game
from matrixc.matrix.parse.lines.phrases import DiceWords, Heading, LoanWords
from matrixc.matrix.parse.lines.statements import Statement, formula_heading, free_text
from matrixc.matrix.syntax import MAX_TOTAL, CounterNames, Extent, Loan, Roll, SetSyntax, Text
from matrixc.matrix.tables import MAX_RESULTS, dice_for

_BRACKETS = re.compile(r"(?<!\w)[(\[（][^()\[\]]+[)\]）]")
_MARKS = DASHES + " \t|,.:;"
_OPENERS, _CLOSERS = tuple("([（"), tuple(")]）")


def read_heading(
    move_set: SetSyntax,
    heading: Heading,
    header: Statement | None,
    rolls: Sequence[Roll],
    counters: CounterNames,
) -> Diagnostic | None:
    """Fill in a set from its heading, and report any dice that are not played."""
    line, move_set.dice = move_set.heading, None
    assert line is not None
    read = _with_formula(move_set, line, heading, counters)
    if isinstance(read, Diagnostic):
        return read
    heading = read
    if heading.is_damaged:
        return damaged_heading(line, heading.label)
    in_header = [(header.line, at) for at in header.header.dice] if header and header.header else []
    if heading.loan:
        header_dice = in_header[0][1].dice if in_header else None
        heading = _take_loan(move_set, line, heading, heading.loan, header_dice, rolls)
    named = [(line, words) for words in (heading.dice, *heading.dice_in_title) if words] + in_header
    dice = next((words.dice for _, words in named if words.dice), Dice())
    if named and not heading.dice and not _fits(dice, rolls) and _fits(Dice(), rolls):
        dice = Dice()
    where, source = next(((at, words) for at, words in named if words.dice == dice), (line, None))
    move_set.title = _title(line.text, heading, source if where is line else None)
    if source and not dice.can_be_rolled:
        is_large = dice.count > MAX_COUNT or dice.sides > MAX_SIDES
        message = messages.TOO_MANY_DICE if is_large else messages.NO_DICE
        return message.at(source.span(where), words=source.of(where.text).strip("() "))
    said = line.text[heading.label.end :]
    advice = advice_on_dice(said)
    unplayed = [
        (at, words)
        for at, words in named
        if words.dice != dice and not (at is line and _is_only_title(line.text, heading, words))
    ]
    for at, words in unplayed:
        is_only_dice = at is not line or _opens_last_bracket(line.text, words)
        if words.dice is None and (is_only_dice or not _fits(dice, rolls)):
            written = shortened(words.of(at.text).strip("([ "))
            return messages.UNKNOWN_DICE.at(words.span(at), words=written, advice=advice)
    move_set.dice, move_set.dice_words = dice, source.slice(where) if source else None
    if unplayed:
        return _unplayed(move_set, dice, *unplayed[0], advice)
    # Rows that start at 2 show that a set which names no dice has the usual two.
    is_sure = bool(source) or not rolls or any(roll.low == dice.lowest for roll in rolls)
    fault = _other_brackets(move_set, line, source if where is line else None, is_sure, advice)
    # Beside dice that are named apart from them, the words are a title: `COIN TOSS (2 dice)`.
    meant = "" if fault or heading.dice or in_header else dice_meant(said)
    if meant and (meant[0].isdigit() or not is_sure):
        start = len(line.text) - len(said.lstrip(_MARKS))
        return _unplayed(move_set, dice, line, DiceWords(start, len(line.text), None), advice)
    return fault


def _other_brackets(
    move_set: SetSyntax, line: Line, dice: DiceWords | None, is_sure: bool, advice: str
) -> Diagnostic | None:
    """Refuse words in the dice's brackets, in brackets that may be meant as dice, or a rule."""
    for found in _BRACKETS.finditer(line.text):
        span, words = line.span(*found.span()), shortened(found[0])
        if dice and found.start() < dice.end and dice.start < found.end():
            is_dice = dice.start > found.start() or dice.end < found.end()
        elif free_text(found[0]) not in move_set.title:
            continue
        elif find_rule(found[0], ()) and not re.search("dice|die", found[0], re.IGNORECASE):
            advice = advice_on(found[0]) or "move it under the name"
            return messages.RULE_IN_HEADING.at(span, words=words, advice=advice)
        else:
            is_dice = not dice and (not is_sure or names_the_game(found[0], (), CounterNames()))
        if is_dice:
            return messages.NOT_ONLY_DICE.at(span, words=words, set=move_set.name, advice=advice)
    return None


def _with_formula(
    move_set: SetSyntax, line: Line, heading: Heading, counters: CounterNames
) -> Heading | Diagnostic:
    """Return the heading with the dice of its last brackets, if those hold an amount."""
    if (found := formula_heading(line.text, heading)) is None:
        return heading
    read, where, formula, places = found
    names = tuple((at.of(line.text), at.span(line)) for at in places)
    for name, span in names:
        if not counters.held(name):
            # In `(2 dice - at night)`, the words are a title.
            is_title = not heading.is_damaged and all(at.dice for at in heading.dice_in_title)
            fault = no_counter(span, name, counters)
            return heading if is_title and not fault.fix else fault
    amount = with_names(formula, counters.held)
    if (
        isinstance(amount, Arithmetic)
        and amount.operator is Operator.TIMES
        and isinstance(amount.left, int)
    ):
        amount = Arithmetic(
            amount.right, Operator.TIMES, amount.left
        )  # So that `fmt` keeps its sense.
    if {ROLL, NEXT_ROLL} & {*names_in(amount)}:
        return heading
    if not can_be_thrown(amount, MAX_RESULTS):
        return TOO_MANY_RESULTS.at(where.span(line))
    if largest(amount) > MAX_TOTAL:
        return TOO_LARGE_AMOUNT.at(where.span(line))
    move_set.dice_counters = names
    return read._replace(dice=DiceWords(where.start, where.end, dice_for(amount)))


def _unplayed(
    move_set: SetSyntax, dice: Dice, line: Line, words: DiceWords, advice: str
) -> Diagnostic:
    span, written = words.span(line), shortened(words.of(line.text).strip("()[] "))
    values = {"words": written, "set": move_set.name, "dice": dice.label}
    if words.dice is None:
        return messages.UNROLLED_DICE.at(span, advice=advice, **values)
    if move_set.dice_words or line is not move_set.heading or line.text[words.start] in _OPENERS:
        is_title = line is move_set.heading and line.text[words.start] not in _OPENERS
        severity = Severity.WARNING if is_title else None
        return messages.OTHER_DICE._replace(severity=severity).at(span, **values)
    fix = Fix(f"Add `({dice.label})`", line.span(), f"{line.text} ({dice.label})")
    return replace(messages.DICE_OR_TITLE.at(span, named=words.dice.label, **values), fix=fix)


def _take_loan(
    move_set: SetSyntax,
    line: Line,
    heading: Heading,
    loan: LoanWords,
    header_dice: Dice | None,
    rolls: Sequence[Roll],
) -> Heading:
    """Set `move_set.loan`, and return the heading without its `same as`.

    Above a whole table there is nothing to borrow, so the words are only a title.
    """
    assert heading.title is not None
    start, end = heading.title.start, len(line.text[: loan.start].rstrip(_MARKS + "(="))
    rest = heading._replace(
        title=Extent(start, end) if start < end else None,
        dice_in_title=tuple(at for at in heading.dice_in_title if at.end <= loan.start),
    )
    dice = next((words.dice for words in rest.named_dice), None)
    if _fits(dice or header_dice or Dice(), rolls) or (not heading.dice and _fits(Dice(), rolls)):
        return heading
    lender = Text(free_text(loan.lender.of(line.text)), loan.lender.span(line))
    move_set.loan = Loan(loan.slice(line), lender, loan.lent or move_set.name, dice)
    return rest


def _fits(dice: Dice, rolls: Sequence[Roll]) -> bool:
    """Return whether the rolls give each result of the dice exactly once, and no other."""
    if not dice.can_be_rolled or len(rolls) > len(dice.ways):
        return False
    ends = {end for roll in rolls for end in (roll.low, roll.high) if end is not None}
    results = {result for roll in rolls for result in roll.results(dice)}
    return ends <= results and len(results) == len(dice.ways)


def _is_only_title(text: str, heading: Heading, words: DiceWords) -> bool:
    """Return whether brackets mark other dice as the set's, as in `D20 TRICKS (2 dice)`."""
    has_brackets = heading.dice is not None and text[heading.dice.start] == "("
    return has_brackets and bool(words.dice) and text[words.start] not in _OPENERS


def _opens_last_bracket(text: str, words: DiceWords) -> bool:
    return text.rfind("(") == words.start and text[words.start + 1 :].lstrip(" dD")[:1].isdigit()


def _title(text: str, heading: Heading, dice: DiceWords | None) -> str:
    """Return a heading's title, without the words that give the set its dice."""
    title = heading.title
    if title is None or dice is None or dice is heading.dice:
        return free_text(title.of(text) if title else "").rstrip(DASHES + " ")
    rest = text[dice.end : title.end]
    before, after = text[title.start : dice.start].rstrip(_MARKS), rest.strip(_MARKS)
    opener, closer = text[dice.start], text[dice.end - 1]
    # The other words in the dice's bracket keep it: `(d20, night only)`.
    if opener in _OPENERS and closer not in _CLOSERS and after:
        after = opener + after
    elif closer in _CLOSERS and opener not in _OPENERS and before:
        before += closer
    is_divided = before and after and rest.lstrip()[0] in _MARKS and closer in _CLOSERS
    return free_text(f"{before} – {after}" if is_divided else f"{before} {after}")
