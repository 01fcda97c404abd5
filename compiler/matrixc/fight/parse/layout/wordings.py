"""Rewords what only a card's type, or its other sentences, give one meaning."""

import re
from collections.abc import Sequence
from itertools import takewhile

from lark import Tree

from matrixc.core.amounts import read_throw
from matrixc.core.source import Line
from matrixc.fight.parse.clauses import parse_clause
from matrixc.fight.parse.layout.records import Record, prefixed
from matrixc.fight.syntax import Kind

FOE = re.compile(r"(?i)\b(other|opponent|enemy|foe|target|attacker)")
ROLL = "Roll"
"""The counter that keeps a throw which several sentences ask about."""

_ANYONE = r"(?i)^(?:anyone|whoever|an?y? (?:warrior|fighter))(?: who| that)?"
_HERE = r"(?:here|[io]n(?:to)? (?:it|this))"
_ON_GROUND = {
    rf"ends (?:\w+ )?turn {_HERE}": "at end of turn: ",
    rf"(?:enters(?: it| this| here)?|steps {_HERE})": "on enter: ",
    rf"(?:stand(?:s|ing) )?{_HERE}": "",
}
_FORMS = {"'s": "your", " has": "you have", " is": "you are"}
_THROW = re.compile(
    r"(?i)(?P<lead>.*[:,] )?(?:roll|throw) "
    r"(?:(?:a|one|1) dic?e|(?:an? )?(?P<dice>[1-9]?d[0-9]{1,2}))\W*"
)
_FACES = r"[0-9]{1,2}(?:(?:, | or |, or | ?[-–] ?)[0-9]{1,2})*"
_OUTCOME = re.compile(
    r"(?i)(?:on|if you roll|if it is) (?:an? )?(?:roll of )?"
    rf"(?:(?P<bound>[0-9]{{1,2}}(?:\+| or (?:more|less|higher|lower)))"
    rf"|(?P<faces>{_FACES}))[:,]? (?=\D)"
)


def impersonal(line: Line, card: Record) -> Line:
    """Put `you` for the warrior or whoever is on the ground, and `this` for a card's own name."""
    name = re.escape(card.name.text)
    is_warrior = card.kind is Kind.WARRIOR
    if not is_warrior:
        line = line.sub(re.compile(rf"(?i)(?<!\w)(the )?{name}(?!\w)"), lambda _: "this")
    for pattern, trigger in _ON_GROUND.items() if card.kind is Kind.TERRAIN else ():
        if found := re.match(rf"{_ANYONE} {pattern}( is| has)?\b", line.text):
            who = {" is": "you are", " has": "you get"}.get((found[1] or "").lower(), "you")
            return prefixed(trigger + who, line.slice(found.end()))
    if card.kind is Kind.WEAPON:
        line = line.sub(re.compile(rf"{_ANYONE}(?: is| it)? hits?\b"), lambda _: "on hit: other")
    line = line.sub(re.compile(r"(?i)(?<=opponent)'s warrior\b"), lambda _: "")
    pronouns = "|he|she" * (not any(FOE.search(each.text) for each in card.lines))
    you = rf"(?i)(?<!\w)(?:your warrior{f'|{name}{pronouns}' * is_warrior})('s| has| is)?(?!\w)"
    return line.sub(re.compile(you), lambda found: _FORMS.get((found[1] or "").lower(), "you"))


def throw_and_outcomes(sentences: Sequence[Line]) -> tuple[int, list[Line]]:
    """Return how many sentences are like `Roll a die. On a 6, draw 1.`, and lines for them."""
    throw = _THROW.fullmatch(sentences[0].text)
    if not throw or (throw["lead"] and not _is_trigger(throw["lead"][:-2])):
        return 0, []
    lead, dice, place = throw["lead"] or "", throw["dice"] or "1d6", sentences[0].slice(0, 0)
    found = takewhile(bool, (_OUTCOME.match(each.text) for each in sentences[1:]))
    outcomes = list(filter(None, found))
    tests = [_tests(each, read_throw(dice).highest) for each in outcomes]
    # Each mention of dice is a new throw, so one that is asked about twice has to be kept.
    is_kept = sum(map(len, tests)) > 1
    lines = [prefixed(f"{lead}set {ROLL} to {dice}", place)] * is_kept
    for sentence, outcome, options in zip(sentences[1:], outcomes, tests, strict=False):
        test = " or ".join(f"{ROLL if is_kept else dice} is {each}" for each in options)
        lines.append(prefixed(f"{lead}if {test}: ", sentence.slice(outcome.end())))
    return (len(outcomes) + 1, lines) if outcomes else (0, [])


def _is_trigger(words: str) -> bool:
    return isinstance(tree := parse_clause(words), Tree) and tree.data == "moment"


def _tests(outcome: re.Match[str], highest: int) -> list[str]:
    """Return the bounds, such as `4 or more`, any one of which gives an outcome."""
    if outcome["bound"]:
        return [outcome["bound"].replace("+", " or more")]
    runs = re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", outcome["faces"])
    faces = sorted({n for low, high in runs for n in range(int(low), int(high or low) + 1)})
    if faces[1:] and faces == list(range(faces[0], highest + 1)):
        return [f"{faces[0]} or more"]
    is_low = faces[1:] and faces == list(range(1, faces[-1] + 1))
    return [f"{faces[-1]} or less"] if is_low else list(map(str, faces))
