"""Finds an effect that is written without its square brackets: `Shove, opponent misses a turn`."""

import re
from typing import NamedTuple

from matrixc.matrix.parse.lines import ActionWords, prose_of
from matrixc.matrix.syntax import CounterNames
from matrixc.matrix.tables import START, Effect, SendBack

_LAST_CLAUSE = re.compile(
    r"(?:^|(?<=[,;.!–|] )|(?<=  )|(?<=[\t|])|(?=[(\[{<]))(?P<whole>[(\[{<]?"
    r"(?P<words>[-+]?\w+(?: [-+]?[\w']+)*)[)\]}>.,!]*)[\s|–]*$"
)
_REACH = 80


class Clause(NamedTuple):
    """Words that would be effects if they stood in brackets, and their offsets in the line."""

    effects: tuple[Effect, ...]
    start: int
    end: int

    @property
    def bracketed(self) -> str:
        return " ".join(map(str, self.effects))


def effect_clause(text: str, start: int, end: int, names: CounterNames) -> Clause | None:
    """Return the last clause of `text[start:end]`, if it spells effects that could be played."""
    clause = _LAST_CLAUSE.search(text[start:end], max(0, end - start - _REACH))
    brackets = prose_of(f"[{clause['words']}]").cells.brackets if clause else ()
    effects = [names.bind(effect) for bracket in brackets for effect in bracket.effects]
    if not (clause and effects and all(effects)):
        return None
    return Clause(tuple(filter(None, effects)), start + clause.start(), start + clause.end("whole"))


def push_clause(text: str, start: int, move: ActionWords) -> Clause | None:
    """Return `Knock them back to A`, in which the grammar sees a move of your own coin."""
    if move.target.upper() != START:
        return None
    end = move.target_start + len(START)
    clause = effect_clause(text, start, end + text.startswith(")", end), CounterNames())
    return clause if clause and clause.effects == (SendBack(),) else None
