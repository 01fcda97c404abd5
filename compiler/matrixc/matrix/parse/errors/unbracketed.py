"""Finds an effect that is written without its square brackets: `Shove, opponent misses a turn`."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from matrixc.core.source import Line, Source
from matrixc.matrix.effects import START, Effects, spell
from matrixc.matrix.parse.lines.grammar import bracket_of
from matrixc.matrix.parse.lines.phrases import ActionWords
from matrixc.matrix.parse.rules import BracketReader
from matrixc.matrix.syntax import CounterNames, Extent

_LAST_CLAUSE = re.compile(
    r"(?:^|(?<=[,;.!–|] )|(?<=  )|(?<=[\t|])|(?=[(\[{<]))(?P<whole>[(\[{<]?"
    r"(?P<words>[-+]?\w+(?: [-+]?[\w']+)*)[)\]}>.,!]*)[\s|–]*$"
)
_REACH = 80


@dataclass(frozen=True, slots=True)
class Clause(Extent):
    """Words that would be effects if they stood in brackets."""

    effects: Effects

    @property
    def bracketed(self) -> str:
        return spell(self.effects)


def effect_clause(
    text: str, start: int, end: int, sets: Collection[str], names: CounterNames
) -> Clause | None:
    """Return the last clause of `text[start:end]`, if it spells effects that could be played."""
    clause = _LAST_CLAUSE.search(text[start:end], max(0, end - start - _REACH))
    bracket = bracket_of(words := f"[{clause['words']}]") if clause else None
    if not (clause and bracket):
        return None
    (read,) = BracketReader(Line.of(Source("", [words]), 1), sets, names).read([bracket])
    return Clause(*clause.span("whole"), read.effects).moved(start) if read.effects else None


def effect_ending_in_move(text: str, start: int, move: ActionWords) -> Clause | None:
    """Return `Knock them back to A`, in which the grammar sees a move of your own coin."""
    if move.target.upper() != START:
        return None
    end = move.target_start + len(START)
    clause = effect_clause(text, start, end + text.startswith(")", end), [START], CounterNames())
    return clause if clause and len(clause.effects) == 1 else None
