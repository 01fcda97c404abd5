"""Refuses words that stand where only the language can: in a cell's brackets, or on its action."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.core.text import DASHES
from matrixc.matrix.effects import Bracket, spell
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.errors.advice import CHOICE, CONDITION, ON_OTHER, advice_on
from matrixc.matrix.parse.errors.played_forms import Clause, as_effects, last_clause
from matrixc.matrix.parse.errors.vocabulary import IF, PLAYER, find_rule, names_the_game
from matrixc.matrix.syntax import Cell, CounterNames, Extent

_GAP = rf"(?:  |[\t|]|(?<![^ ])[{DASHES}] )"
_IN_CLAUSE = rf"(?:(?!{_GAP})[^.;!])*"
_OPENS = rf"(?:^|(?<=[.,;:!({DASHES}] )|(?<=  )|(?<=[\t|])|(?<=\| ))"
# What may end the words before an action, and take its plain sense away.
_QUALIFIERS = {
    rf"(?<!as )\b(?:(?:{IF}|on an? \d+)\b{_IN_CLAUSE}(?:[,:]|then)"
    rf"|(?:if|unless) (?:you|s?he|it|doubles|(?:the )?{PLAYER})\b{_IN_CLAUSE}"
    r"|(?:if|unless|otherwise|else|heads|tails)[,:]|otherwise|else) $": CONDITION,
    r"\b(?:or|may|either) $": CHOICE,
    r"\b(?:\w+n't|not|never|cannot|no longer|must),? $": "",
    rf"{_OPENS}(?:the )?{PLAYER}(?: player)?(?: ?(?::|->|→) *)$": ON_OTHER,
}
_SENT_BACK = re.compile(rf"\b(?:{PLAYER}|them|him|her) (?:\w+ ){{0,2}}$", re.IGNORECASE)
_SUBJECT = re.compile(rf"{_OPENS}(?:the )?{PLAYER} $", re.IGNORECASE)
_OWN_CELL = re.compile(r"(?:\t|(?<!\\)\|) *+(?!(?:and|then) $)(?P<words>[^\t|]*\w[^\t|]*)$", re.I)
_OWN_COLUMN = re.compile(r"[^\s.!?:]  ++(?!(?:And|Then) $)(?P<words>[^a-z](?:(?!  ).)*[\w,:] )$")
_SENTENCE = re.compile(r"(?P<words>\w+ (?!(?:and|then|so) $)[\w']+ )$")
_LAST_PART = re.compile(rf"(?:(?!{_GAP}).)*$")
# A cry, a quotation, a footnote's number, `[sic]` and part of a sentence are plainly flavour.
_FLAVOUR = re.compile(r"""\[(?:sic\]|["'*]|\^?\d+\]|[^\]]*[!?…]\]|[^\]]*\] (?!or|and|then)[a-z])""")
_BRACKET = re.compile(r"\[(?!\^?\d+\])[^\[\]]*\w[^\[\]]*\]")
_REACH = 120


def qualifier(before: str, action: str) -> tuple[int, str] | None:
    """Return where words start that give an action a condition or a subject, and what to write."""
    reach = max(0, len(before) - _REACH)
    for pattern, advice in _QUALIFIERS.items():
        if found := re.compile(pattern, re.IGNORECASE).search(before, reach):
            return found.start(), advice
    # `Flip over the other Back to A` is a maneuver and an action; `Knock them back to A` is not.
    is_pushed = action.lower().startswith("back") and not action.startswith("Back to")
    found = (_SENT_BACK if is_pushed else _SUBJECT).search(before, reach)
    found = found if is_pushed or action[0].islower() else None
    return (found.start(), ON_OTHER) if found else None


def is_set_apart(line: Line, cell: Cell) -> bool:
    """Return whether a cell has a gap or a mark between its maneuver and its action."""
    return not re.fullmatch(r"\w ", line.text[cell.action_start - 2 : cell.action_start])


def free_words(line: Line, cell: Cell) -> str:
    """Return a row up to a cell's action, with all blanked out but that cell's free text."""
    text = line.text[cell.start : cell.action_start].rjust(cell.action_start)
    for bracket in cell.brackets:
        # One that is meant as an effect, and is not played, has an error of its own.
        if bracket.is_meant and bracket.start < cell.action_start:
            text = text[: bracket.start].ljust(bracket.end) + text[bracket.end :]
    return text


@dataclass(frozen=True, slots=True)
class UnplayedWords:
    """Finds the faults of one character's cells."""

    sets: Collection[str]
    counters: CounterNames
    has_gaps: bool
    """Whether the author mostly sets an action apart from its maneuver."""

    def in_cell(self, line: Line, cell: Cell) -> Diagnostic | None:
        return self._run_in(line, cell) or next(self._brackets(line, cell), None)

    def _run_in(self, line: Line, cell: Cell) -> Diagnostic | None:
        text, action = free_words(line, cell), line.text[cell.action_start : cell.end]
        before = text[cell.start :]
        for end in (*(at.start for at in cell.brackets if at.is_played), cell.action_start):
            if found := qualifier(text[cell.start : end], line.text[end:]):
                return self._refusal(line, cell, cell.start + found[0], found[1])
        beside = None if "|" in cell.outcome.text else _OWN_CELL.search(before)
        if beside := beside or (_OWN_COLUMN.search(before) if self.has_gaps else None):
            advice = advice_on(beside["words"], self.counters) or messages.INTO_THE_MANEUVER
            return self._refusal(line, cell, cell.start + beside.start("words"), advice)
        joint = line.span(max(0, cell.action_start - 2), cell.action_start + 1)
        is_in_sentence = self.has_gaps and action[0].islower() and joint.line == joint.end_line
        if is_in_sentence and (sentence := _SENTENCE.search(before, max(0, len(before) - _REACH))):
            fault = self._refusal(line, cell, cell.start + sentence.start(), messages.SET_APART)
            fix = Fix("Set the action apart", cell.action_span, f" {action}")
            return fault if fault.fix or re.search(PLAYER, before) else replace(fault, fix=fix)
        return None

    def _refusal(self, line: Line, cell: Cell, start: int, advice: str) -> Diagnostic:
        values = {"action": cell.outcome.instruction, "advice": advice or messages.DENIED}
        words = Extent(start, cell.end)
        return _offering(self._played(line, cell), line, messages.RUN_IN, words, **values)

    def _played(self, line: Line, cell: Cell) -> Clause | None:
        """Offer brackets for the words and the action together, or else for the words alone."""
        if cell.brackets:
            return None
        names = self.sets, self.counters
        part = _LAST_PART.search(line.text[: cell.action_start], cell.start)
        start = cell.action_start - len(part[0].lstrip(DASHES + " \t|")) if part else cell.start
        whole = as_effects(line.text[start : cell.end], *names)
        if len(whole) == 1 and isinstance(whole[0], Bracket) and start < cell.action_start:
            return Clause(start, cell.end, f"{spell(whole)} [other turn]")
        # The action may be the end of one effect: `Knock them back to A`.
        end = cell.action_start + len(line.text[cell.action_start : cell.end].partition(",")[0])
        push = last_clause(line, cell.start, end, *names)
        if push and push.start < cell.action_start and push.meant.count("[") == 1:
            return Clause(push.start, cell.end, f"{push.meant} [other turn]")
        return last_clause(line, cell.start, cell.action_start, *names)

    def _brackets(self, line: Line, cell: Cell) -> Iterator[Diagnostic]:
        for bracket, has_game_words in unread_brackets(line, cell, self.sets, self.counters):
            if has_game_words:
                words = bracket.of(line.text)
                clause = last_clause(line, bracket.start, bracket.end, self.sets, self.counters)
                advice = advice_on(words, self.counters) or messages.EFFECTS
                yield _offering(clause, line, messages.UNREAD_BRACKET, bracket, advice=advice)


def _offering(
    clause: Clause | None, line: Line, message: messages.Message, at: Extent, **values: str
) -> Diagnostic:
    """Return a fault, with the played form of its words in place of any other advice."""
    values |= {"advice": f"write `{clause.meant}`"} if clause else {}
    words = shortened(" ".join(at.of(line.text).split()), 60)
    return replace(
        message.at(at.span(line), words=words, **values), fix=clause.fix(line) if clause else None
    )


def unread_brackets(
    line: Line, cell: Cell, sets: Collection[str], counters: CounterNames
) -> Iterator[tuple[Extent, bool]]:
    """Yield each square bracket that is not plain flavour, and whether it has the game's words."""
    if "[" not in cell.outcome.text:
        return
    text, spelt = free_words(line, cell), {at.start for at in cell.brackets}
    for found in _BRACKET.finditer(text):
        is_flavour = found.start() in spelt or _FLAVOUR.match(text, found.start())
        if not is_flavour:
            yield Extent(*found.span()), names_the_game(found[0], sets, counters)
        elif find_rule(found[0], sets, counters):
            yield Extent(*found.span()), True
