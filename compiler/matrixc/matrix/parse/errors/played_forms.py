"""Finds the brackets that would play some words, by trying the grammar on them."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from matrixc.core.diagnostics import Fix
from matrixc.core.source import Line, Source
from matrixc.matrix.effects import Effects, Moment, SpecialRule, spell
from matrixc.matrix.parse.errors.rules import BracketReader
from matrixc.matrix.parse.errors.vocabulary import IF, PLAYER, find_rule
from matrixc.matrix.parse.lines.grammar import bracket_of, rule_line_of
from matrixc.matrix.syntax import CounterNames, Extent

_LAST_CLAUSE = re.compile(
    r"(?:^|(?<=[,;:.!–|] )|(?<=  )|(?<=[\t|])|(?=[(\[{<]))(?P<whole>[(\[{<]?"
    r"(?P<words>[-+]?\w+(?:(?<=[Oo]ther):)?(?: [-+]?[\w']+)*)[)\]}>.,!]*)[\s|–]*$"
)
# Before a clause, these may give it a condition or another subject.
_QUALIFIES = re.compile(rf"\b(?:{IF}|or|heads|tails|{PLAYER})\b", re.IGNORECASE)
_ON_A_ROLL = re.compile(
    r"^(?:when(?:ever)?|if|after|each time) (?:(you roll)|(?:the |your )?(?:other|opponent) rolls) "
    r"(?:(doubles|a double)|(?:an? )?(\d+(?:\+| or (?:more|less))?|odd|even))"
    r"[,:]? *\[?((?:you )?may\b:? *)?",
    re.IGNORECASE,
)
_REACH = 80


@dataclass(frozen=True, slots=True)
class Clause(Extent):
    """Words that are not played, and what to write in their place."""

    meant: str

    def fix(self, line: Line) -> Fix:
        return Fix(f"Write `{self.meant}`", self.span(line), self.meant)


def as_effects(
    words: str, sets: Collection[str], counters: CounterNames, moment: Moment | None = None
) -> Effects:
    """Return what some words would play if they stood in brackets."""
    written = f"[{words.strip(' .!,').replace('[other turn]', 'other turn')}]"
    bracket = bracket_of(written) if len(written) < 3 * _REACH else None
    reader = BracketReader(Line.of(Source("", [written]), 1), sets, counters, moment)
    return reader.read([bracket])[0].effects if bracket else ()


def last_clause(
    line: Line, start: int, end: int, sets: Collection[str], counters: CounterNames
) -> Clause | None:
    """Return the last clause of part of a line, if it spells effects and nothing qualifies it."""
    text = line.text[start:end]
    clause = _LAST_CLAUSE.search(text, max(0, len(text) - _REACH))
    effects = as_effects(clause["words"], sets, counters) if clause else ()
    if not (clause and effects):
        return None
    before = text[: clause.start()]
    if _QUALIFIES.search(re.split(r"  |[\t|]", before)[-1]) or find_rule(before, sets, counters):
        return None
    return Clause(*clause.span("whole"), spell(effects)).moved(start)


def with_roll_as_guard(line: Line) -> Line:
    """Return `When you roll doubles: [X]` as `After you roll: [if doubles: X]`."""
    found = _ON_A_ROLL.match(line.text) if line.text.count("[") == 1 else None
    is_plain = found and "[" in found[0] and ":" not in line.text[found.end() :]
    return line.sub(_ON_A_ROLL, _guarded) if is_plain else line


def _guarded(found: re.Match[str]) -> str:
    is_own, doubles, total, may = found.groups()
    moment = Moment.YOUR_ROLL if is_own else Moment.OTHERS_ROLL
    test = "doubles" if doubles else f"the roll is {total}"
    return f"{moment}: [if {test}{', may' * bool(may)}: "


def as_special_rule(text: str, sets: Collection[str], counters: CounterNames) -> str:
    """Return the line that plays a sentence such as `At the end of your turn, gain 1 Heat`."""
    for words in (text, text.partition(": ")[2]):
        plain = re.sub(r"[\[\]]", "", _ON_A_ROLL.sub(_guarded, words))
        moment, *rest = re.split("[,:] ", plain, maxsplit=1)
        rule = rule_line_of(f"{moment}: [") if rest else None
        if rule and rule.moment and (effects := as_effects(rest[0], sets, counters, rule.moment)):
            return str(SpecialRule(rule.moment, effects))
    return ""
