"""Gives rolls to the rows of a table that has none: by their ends, weights or order."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise, takewhile
from math import lcm
from typing import NamedTuple

from matrixc.core.dice import MAX_SIDES, Dice
from matrixc.core.source import Line
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.lines.grammar import (
    cells_of,
    ends_in_action,
    is_roll,
    parse_line,
    prose_of,
    titles_of,
)
from matrixc.matrix.parse.lines.phrases import DiceWords, Header
from matrixc.matrix.parse.lines.statements import Statement

_NUMBER = r"(?P<number>[0-9]{1,6}(?:[.,](?P<decimals>[0-9]{1,15}))?)"
_IN_COLUMN = re.compile(
    rf"[x×]?{_NUMBER}(?: ?(?P<percent>%)|[x×]|(?: ?/ ?| in )(?P<of>[1-9][0-9]{{0,5}}))?"
)
# Among words, a weight needs its mark: `50%`, `x3`, `3x` or `^3`.
_IN_TEXT = re.compile(
    rf"(?<![^\s|])\(?(?:[x×^]|(?=[0-9.,]+(?: ?%|[x×]))){_NUMBER}(?: ?(?P<percent>%)|[x×])?\)?"
    r":?(?![^\s|]) ?(?:[-–—] )?"
)
_USUAL_SIDES = (6, 4, 8, 10, 12, 20, 100)
_RANGE_ENDS = re.compile(
    r"(?i)(?:roll )?(from|min(imum)?|low)( roll)?\t(?:roll )?(to|max(imum)?|high)( roll)?"
)
_WHOLE = re.compile(".+")


class _Weight(NamedTuple):
    amount: Fraction
    rounding: Fraction = Fraction()
    """For a percentage, its last place: `16.7%` and `17%` are both one in six."""


_ONE = _Weight(Fraction(1))


def join_ranges(lines: Sequence[Statement]) -> None:
    """Make one column of rolls from two such as `From` and `To`."""
    start = next((at for at, each in enumerate(lines) if has_outcome(each)), 0)
    titles = [cell.text for cell in cells_of(lines[start - 1].line)] if start else []
    pairs = enumerate(map("\t".join, pairwise(titles)))
    at = next((at for at, pair in pairs if _RANGE_ENDS.fullmatch(pair)), None)
    if at is None:
        return
    for each in lines[start - 1 :]:
        ends = [cell.text for cell in cells_of(each.line)[at : at + 2] if cell.text]
        if ends == titles[at : at + 2]:
            _restart(each, "#", _without(each.line, [at, at + 1]))
        elif ends and all(map(str.isdecimal, ends)):
            _restart(each, "-".join(dict.fromkeys(ends)), _without(each.line, [at, at + 1]))


def number_rows(top: Statement, lines: Sequence[Statement]) -> None:
    """Rewrite the lines under a heading so that each row starts with its rolls."""
    assert top.heading is not None
    start = next((at for at, each in enumerate(lines) if has_outcome(each)), 0)
    above, rows = lines[:start], list(takewhile(has_outcome, lines[start:]))
    header = next((each for each in above[-1:] if len(cells_of(each.line)) > 1), None)
    if len(rows) < 2 or top.heading.loan or any(x.row and x is not header for x in above):
        return
    named = (*top.heading.named_dice, *(titles_of(header.text).dice if header else ()))
    dice = named[0].dice if named else None
    if named and not (dice and dice.can_be_rolled):
        return
    found = _from_column(header, rows, dice) or _from_text(rows, dice)
    if found is None:
        return
    weights, bare, unused = found
    meant = _dice_for(weights)
    shares = _shares(weights, dice or meant)
    if shares is None:
        total = f"{float(sum(each.amount for each in weights)):g}"
        fault = messages.WEIGHTS_UNLIKE_DICE if meant else messages.WEIGHTS_WITHOUT_DICE
        fault = fault if _is_whole(weights) else messages.NOT_A_HUNDRED
        labels = {"dice": dice and dice.label, "fit": meant and meant.label}
        # Under a faulty header, the lines are neither judged nor tidied.
        first, *others = [header, *rows] if header else rows
        first.phrase = Header((), 0, has_hash=False, tops_table=True)
        first.faults += (fault.at(first.line.span(), total=total, **labels),)
        for each in others:
            each.phrase = prose_of(each.text)
        return
    if dice is None:
        end = len(top.text)
        top.phrase = top.heading._replace(dice=DiceWords(end, end, meant), dice_in_title=())
    for each, line, results in zip(rows, bare, shares, strict=True):
        _restart(each, f"{results[0]}-{results[-1]}" if results[1:] else str(results[0]), line)
    if header:
        _restart(header, "#", _without(header.line, unused))


_Found = tuple[list[_Weight], list[Line], Sequence[int]]
"""The weights, the rows without them, and the columns that are no longer needed."""


def _from_column(
    header: Statement | None, rows: list[Statement], dice: Dice | None
) -> _Found | None:
    """Read the column of weights, unless the table has rolls of its own."""
    if header is None:
        return None
    titles = cells_of(header.line)
    kinds = [titles_of(title.text).kinds for title in titles]
    at = next((at for at, each in enumerate(kinds) if "WEIGHT_TITLE" in each), None)
    if at is None or "dice" in kinds[at]:
        return None
    table = [[cell.text for cell in cells_of(each.line)] for each in rows]
    found = [_IN_COLUMN.fullmatch(cells[at]) if cells[at:] else None for cells in table]
    is_percent = "%" in titles[at].text or "percent" in titles[at].text.lower()
    weights = [_weight(each, is_percent) for each in found if each]
    columns = list(zip(*table, strict=False))
    rolls = [n for n, cells in enumerate(columns) if n != at and all(map(is_roll, cells))]
    if len(weights) < len(rows) or (dice and columns[at] == tuple(map(str, dice.ways))):
        return None
    # Beside weights, `1, 2, 3` only counts the rows, unless the dice have just those results.
    counting = tuple(str(number) for number, _ in enumerate(rows, 1))
    is_counting = all(columns[n] == counting for n in rolls)
    if rolls and not (is_counting and len((dice or Dice()).ways) != len(rows)):
        return None
    return weights, [_without(each.line, [at, *rolls]) for each in rows], [at, *rolls]


def _from_text(rows: list[Statement], dice: Dice | None) -> _Found | None:
    """Read a marked weight in each row. With a row for each result, none is needed."""
    firsts = (each.row and not _IN_TEXT.match(each.text) for each in rows)
    if any(firsts) or any(is_roll(at.text) for each in rows for at in cells_of(each.line)):
        return None
    found = [list(_IN_TEXT.finditer(each.text)) for each in rows]
    has_carets = any("^" in at[0] for each in found for at in each)  # The others then weigh 1.
    if all(len(each) == 1 or (has_carets and not each) for each in found):
        bare = [each.line.sub(_IN_TEXT, lambda _: "").strip() for each in rows]
        return [_weight(each[0], False) if each else _ONE for each in found], bare, ()
    is_plain = not any(found) and not any(each.text[0].isdigit() for each in rows)
    if dice and dice.count == 1 and len(dice.ways) == len(rows) > 1 and is_plain:
        return [_ONE] * len(rows), [each.line for each in rows], ()
    return None


def _weight(found: re.Match[str], is_percent: bool) -> _Weight:
    amount = Fraction(found["number"].replace(",", "."))
    if of := found.groupdict().get("of"):
        return _Weight(100 * amount / int(of), Fraction(1, 10**9))
    places = min(len(found["decimals"] or ""), 6)
    return _Weight(amount, Fraction(1, 10**places) * bool(is_percent or found["percent"]))


def _is_whole(weights: Sequence[_Weight]) -> bool:
    """Return whether percentages come to 100, as nearly as their rounding lets them."""
    rounding = sum((each.rounding for each in weights), Fraction())
    total = sum((each.amount for each in weights), Fraction())
    return not rounding or abs(total - 100) <= rounding / 2


def _dice_for(weights: Sequence[_Weight]) -> Dice | None:
    """Return the die that gives these odds: a usual one if there is one, and exactly if it can."""
    total = sum(each.amount for each in weights)
    if not total or not _is_whole(weights):
        return None
    least = lcm(*((each.amount / total).denominator for each in weights))
    is_exact = total == 100 or not weights[0].rounding
    sizes = [sides for sides in (*_USUAL_SIDES, least) if is_exact and sides % least == 0]
    # A d66 is no die of 66 sides.
    dice = (Dice(1, n) for n in (*sizes, *_USUAL_SIDES, 36) if n <= MAX_SIDES and n != 66)
    return next((each for each in dice if _shares(weights, each)), None)


def _shares(weights: Sequence[_Weight], dice: Dice | None) -> list[list[int]] | None:
    """Share out the dice's results in order, or return None if that cannot give these odds."""
    total = sum(each.amount for each in weights)
    if dice is None or not total or not _is_whole(weights):
        return None
    results, throws = list(dice.ways), [0, *accumulate(dice.ways.values())]
    shares, start = [], 0
    for amount, rounding in weights:
        wanted = amount / (100 if rounding else total)
        misses = (
            (abs(Fraction(throws[end] - throws[start], dice.throws) - wanted), end)
            for end in range(start + 1, len(throws))
        )
        miss, end = min(misses, default=(Fraction(1), 0))
        if miss and miss >= rounding / 100:
            return None
        shares.append(results[start:end])
        start = end
    return shares if start == len(results) else None


def has_outcome(line: Statement) -> bool:
    """Return whether a line, or a cell of it, ends in an action that is not all of the line."""
    if line.label or line.rule or all(at.of(line.text) == line.text for at in line.words.actions):
        return False
    return line.ends_row or any(
        ends_in_action(_IN_TEXT.sub("", at.text)) for at in (line.line, *cells_of(line.line))
    )


def _without(line: Line, columns: Sequence[int]) -> Line:
    first, *rest = [cell for at, cell in enumerate(cells_of(line)) if at not in columns] or [line]
    return first.join(rest, "\t")


def _restart(statement: Statement, start: str, rest: Line) -> None:
    """Make a statement's line `start` and then `rest`."""
    statement.line = statement.line.slice(0, 1).sub(_WHOLE, lambda _: start).join([rest], "\t")
    statement.phrase = parse_line(statement.text).phrase or statement.phrase
