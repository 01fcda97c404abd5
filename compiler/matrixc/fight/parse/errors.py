"""Explains a line that the grammar cannot read: the cause, and the line to write instead."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.grammar import ParseFailure
from matrixc.core.prose import listed, shortened
from matrixc.core.source import Line, Span
from matrixc.fight import effects as fx
from matrixc.fight.effects import Place
from matrixc.fight.parse.clauses import TRIGGERS, ClauseError
from matrixc.fight.parse.corrections import best_correction, phrases_for, readings_of
from matrixc.fight.parse.lines import read_line
from matrixc.fight.parse.remedies import governed_by, working_in
from matrixc.fight.syntax import WITH_EFFECTS, Definition, EffectLine, Kind, Statement
from matrixc.fight.verbs.instants import DISCARD
from matrixc.fight.verbs.standing import REROLL, USES
from matrixc.readers.card_columns import column_of

TIMINGS_EXPLAINED = (
    "a (go) card is played from the hand on your turn, a (set) card in place of the coin flip, "
    "and the others lie face down until you move, attack or block"
)


class Mistake(NamedTuple):
    """A syntax error, and the statement that its author most likely meant."""

    diagnostic: Diagnostic
    meant: Statement | None = None


_THINGS = {
    "NUMBER": "a whole number",
    "NAME": "a name",
    "ACTION_NAME": "a name",
    "LISTED_NAME": "a name",
    "SYMBOL": "the one character that the map draws",
    "PLUS": "a bonus such as `+2`",
    "RPAR": "`)`",
    "PATH": "the path of a picture, such as `art/pistol.png`, or the name of an icon",
}
_SAMPLES = {
    Kind.WARRIOR: ("energy 12", "weapon points 3", "equipment points 2", "immune to poison"),
    Kind.WEAPON: ("costs 1", "+2 attack", "range 3", "3 uses", "on hit: poison other"),
    Kind.EQUIPMENT: ("costs 1", "+1 block", "save 1 hit on 5-6"),
    Kind.ACTION: ("+2 move", "win the Set", "heal 2", "on hit: paralyze other"),
    Kind.COMPANION: ("shoot 2 dice", "cure poison", "damage other 1"),
    Kind.ARENA: ("map", "hex #: blocked", "hex L (Lava): on enter: burn self"),
    Kind.TERRAIN: ("on enter: paralyze self", "-1 move", "blocked", "blocks shots"),
    Kind.DUELIST: ("is White Ninja", "carries Sai, Light Armor", "plays Shadow"),
}
# What to say when one of these terminals was wanted. The first that fits is used.
_HINTS = {
    "GO": f"the timings are {listed(f'`({each})`' for each in fx.TIMINGS)}: {TIMINGS_EXPLAINED}",
    "_PER_DUEL": "uses are counted for each duel, as in `3 uses`",
    "$END": "the line is complete before this, so anything more needs a line of its own",
    "HEX_NAME": "an effect goes here, after any name in brackets, as in "
    "`hex ~ (Deep water): -1 move` or `hex #: blocked`",
    "_BLOCKED": "an effect goes here, such as `-1 move`, `on enter: damage self 1` or `blocked`",
    "_PUSH": "an effect goes here, such as `+1 attack`, `heal 1` or `poison other`",
    "_TAKE": "a fighter can gain or lose dice, take damage, discard, or get a condition",
}
# The faults that are found while an effect is built, each with its message and its hint.
_FAULTS = {
    "FACES": (
        "a save works on a die's highest faces",
        "name the faces from the lowest that saves up to 6, as in `on 5-6` or `on 6`",
    ),
    "OWN_LINES": ("this line has several effects", "give each a line of its own"),
    "OWN_HEAL": ("this gives energy to the opponent", "if it is meant to, write `heal other 2`"),
}
_FOE = r"\b(other|opponent|enemy|foe|target)\b"
# What authors often want and the language lacks: how to know it, the cause, and the nearest thing.
_LACKING = (
    (
        rf"{_FOE}.{{0,40}}\bre-?roll|\bre-?roll.{{0,40}}{_FOE}",
        "this does not say which of the opponent's dice are rerolled",
        "write `reroll 1 attack other` or `reroll 1 block other`",
    ),
    (
        r"\b(all(y|ies)|team ?mates?|your (team|side))\b",
        "a card acts on its owner or an enemy, and not on an ally",
        "write the part that is for you, as in `+1 attack`",
    ),
    (
        r"^\W*(if|when|whenever) you roll (an? |any )?(6|six)",
        "this does not say in which throw",
        "write `on attack: if sixes is 1 or more:`, or the same after `on defence:`",
    ),
    (
        r"\bimmun\w+ to (?!poi|bur|par|fire|stun)",
        "nobody is immune to that",
        "a fighter can be `immune to` poison, burn or paralysis, and can `ignore Lava`",
    ),
    (
        r"\b(steal|drain)s? \w+ (energy|health|hp|life)\b",
        "energy is not moved from one fighter to the other",
        "`damage other 1, heal 1` comes to the same",
    ),
    (
        r"(next turn|for \w+ (turns?|rounds?))\b|\bnext (round|attack)\b|\buntil\b",
        "this is not a duration that can come here",
        "put `next turn:`, `for 3 turns:` or `for the duel:` before the effect",
    ),
    (
        r"^\W*costs?\W+\w+ (energy|health|hp|life)\b",
        "a cost is not paid in energy",
        "gear costs points, as in `costs 2`; a price goes first, as in `use 1 energy, +2 attack`",
    ),
)


_WORD = re.compile(r"[^\W\d]+|[0-9]+|\S")
_BETWEEN_EFFECTS = re.compile(r"(?:[,;.&]|\b(?:and|then|but)\b)(?:\s|\b(?:and|then|but)\b)*", re.I)
_BEFORE_A_CONDITION = re.compile(r"\b(immun\w+|cures?|can\S* be)\b", re.IGNORECASE)
_MOST_CLAUSES = 8
_AT_RANDOM = "; that is at random, unless it ends “of your choice”"


def explain_failure(
    line: Line, failure: ParseFailure, above: Definition | None, fault: ClauseError | None
) -> Mistake:
    """Return the mistake in a line of the definition `above`.

    `failure` is where it fails as a plain line, and `fault` where it fails as a composed one.
    """
    kind, place = (above.kind, above.place) if above else (None, None)
    found = _WORD.match(line.text, failure.offset)
    word = found[0] if found and not line.text.startswith("//", failure.offset) else ""
    span = line.span(failure.offset, failure.offset + len(word))
    if word.isascii() and word.isdigit() and len(word) > 9:
        message = f"{shortened(word, 20)} is too large a number"
        return Mistake(TOO_LARGE.at(span, message, hint="no card needs more than a few dozen"))
    text = line.text.partition("//")[0].strip()
    takes_effects = kind in WITH_EFFECTS and text.partition(" ")[0].lower() not in tuple(Kind)
    if takes_effects and column_of(text) == "quantity":
        hint = f"under `DECK name`, write `4 {shortened(above.name.text) if above else ''}`"
        message = "copies are counted in a DECK, and not on the card"
        return Mistake(SYNTAX.at(_without_comment(line), message, hint=hint))
    if correction := best_correction(line, failure, kind):
        return Mistake(_suggest(line, *correction, span, place), correction[1])
    if takes_effects and (diagnostic := _explain_effect(line, text, place, fault)):
        return Mistake(diagnostic)
    if fault and takes_effects and (fault.offset or 0) > failure.offset:
        return Mistake(_explain_clause(line, fault, text))
    for name, (message, hint) in _FAULTS.items():
        if name in failure.wanted:
            return Mistake(SYNTAX.at(span, message, hint=hint + _or_by_people(text)))
    if "KIND" in failure.wanted:
        message = f"`{shortened(word)}` does not start any line of a card"
        return Mistake(SYNTAX.at(span, message, hint=line_hint(text, word, kind)))
    message = f"`{shortened(word)}` cannot come here" if word else "this line stops too soon"
    hint = _wanted_hint(word, failure.wanted)
    is_field = column_of(text.partition(":")[0]) or "GO" in failure.wanted
    is_prose = takes_effects and word != "#" and not is_field
    return Mistake(SYNTAX.at(span, message, hint=hint + _or_by_people(text) * is_prose))


def _explain_clause(line: Line, fault: ClauseError, text: str) -> Diagnostic:
    """Explain a clause as the plain line that it may be meant for, or else as its `fault` does."""
    clause = line.slice(*fault.extent)
    failure = read_line(clause)
    if isinstance(failure, ParseFailure):
        correction = best_correction(clause, failure, Kind.WEAPON)
        if correction and isinstance(correction[1], EffectLine):
            return _suggest(clause, *correction, clause.span(), None)
        if diagnostic := _two_meanings(clause, clause.text, None):
            return diagnostic
    hint = fault.hint if fault.hint.endswith("?") else fault.hint + _or_by_people(text)
    return SYNTAX.at(clause.span(), fault.message, hint=hint)


def _suggest(
    line: Line, text: str, meant: Statement, span: Span, place: Place | None
) -> Diagnostic:
    """Return an error that offers `text`, which makes the statement `meant`, for `line`."""
    kept = set(_WORD.findall(text))
    changed = next((word for word in _WORD.finditer(line.text) if word[0] not in kept), None)
    message = "this line is not written as a card's lines are"
    if changed and changed[0].isalpha() and len(changed[0]) > 1:
        span = line.span(*changed.span())
        message = f"`{shortened(changed[0])}` is not a word that fits here"
    shown = text.partition("//")[0].strip()
    choices = _choices([meant], place) if isinstance(meant, EffectLine) else [shown]
    hint = f"did you mean {_either(choices)}?"
    return SYNTAX.at(span, message, hint=hint, fix=_fix(line, [choices]))


def _two_meanings(line: Line, text: str, place: Place | None) -> Diagnostic | None:
    if not (readings := readings_of(line, text)):
        return None
    choices, verb = _choices(readings, place), readings[0].effect.verb
    message = f"this does not say {'which dice' if verb is REROLL else 'whom it happens to'}"
    hint = f"write {_either(choices)}{_AT_RANDOM * (verb is DISCARD)}"
    return SYNTAX.at(_without_comment(line), message, hint=hint, fix=_fix(line, [choices]))


def _explain_effect(
    line: Line, text: str, place: Place | None, fault: ClauseError | None
) -> Diagnostic | None:
    """Explain a line that has two meanings, holds several effects, or asks for what is lacking."""
    span = _without_comment(line)
    if diagnostic := _two_meanings(line, text, place):
        return diagnostic
    # Only the clause that could not be read is at fault.
    for pattern, message, hint in _LACKING:
        if re.search(pattern, line.text[slice(*fault.extent)] if fault else text, re.IGNORECASE):
            return SYNTAX.at(span, message, hint=hint + _or_by_people(text))
    if clauses := _clauses(line, text):
        lines = [_choices(readings, place) for readings in clauses]
        note = _fine_print(rule for readings in clauses for rule in readings)
        hint = f"give each a line of its own: {'; then '.join(map(_either, lines))}{note}"
        fix = None if note else _fix(line, lines)
        return SYNTAX.at(span, f"this line has {len(lines)} effects", hint=hint, fix=fix)
    return None


def _clauses(line: Line, text: str) -> list[list[EffectLine]]:
    """Return the readings of each effect in a line that lists several, or else nothing."""
    clauses: list[list[EffectLine]] = []
    start, subject = 0, ""
    gaps = [gap.span() for gap in _BETWEEN_EFFECTS.finditer(text) if gap.end() < len(text)]
    for end, after in [*gaps[:_MOST_CLAUSES], (len(text), len(text))]:
        clause = text[start:end]
        # In `the enemy takes 1 damage and loses 1 block`, the enemy does both.
        clause = subject + clause if re.match(r"[^\W\d]+s\b", clause) else clause
        # In `immune to burn and poison`, nobody is poisoned.
        if clauses and clause.strip(" .").isalpha() and (verb := _BEFORE_A_CONDITION.search(text)):
            clause = f"{verb[0]} {clause}"
        if readings := readings_of(line, clause):
            first = clauses[0][0] if clauses else None
            clauses.append([governed_by(first, rule) if first else rule for rule in readings])
            start = after
            subject = "other " if re.search(rf"(?i){_FOE} \w+s\b", clause) else ""
    return clauses if start == len(text) else []


def _choices(readings: list[EffectLine], place: Place | None) -> list[str]:
    """Return the whole lines that `readings` may become, so that no second error follows."""
    # An Attack card most likely means its own roll; but a target is never chosen for the author.
    own = [e for e in readings if e.effect.verb is REROLL and e.effect.step.subject == place]
    forms = [(place and working_in(rule, place)) or [rule] for rule in own or readings]
    return list(dict.fromkeys(str(rule) for found in forms for rule in found))


def _fine_print(rules: Iterable[EffectLine]) -> str:
    """Return what an author should know before taking these lines for what was written."""
    notes = []
    for effect, _, _ in rules:
        if effect.guard or effect.moment:
            notes.append("; an `if` or a trigger covers only its own line")
        if effect.verb is USES:
            notes.append("; uses limit the whole card, and only gear has them")
        if effect.verb is DISCARD:
            notes.append(_AT_RANDOM)
    return "".join(dict.fromkeys(notes))


def _fix(line: Line, lines: list[list[str]]) -> Fix | None:
    """Return a fix that puts `lines` in the place of `line`, if none of them leaves a choice."""
    if any(len(choices) > 1 for choices in lines):
        return None
    texts = [choices[0] for choices in lines]
    margin = line.text[: len(line.text) - len(line.text.lstrip())]
    title = f"Change to {listed(f'`{shortened(text)}`' for text in texts)}"
    return Fix(title, _without_comment(line), f"\n{margin}".join(texts))


def _without_comment(line: Line) -> Span:
    return line.slice(0, len(line.text.partition("//")[0])).strip().span()


def _either(choices: list[str]) -> str:
    return listed((f"`{shortened(choice, 80)}`" for choice in choices), "or")


def _or_by_people(text: str) -> str:
    """Return the end of a hint, which offers `text` as a rule for people."""
    hex_, words = re.findall(
        r"(?i)^(hex \S(?: \(.*?\))?:? )?(?:rules? (?=(?-i:[A-Z])))?(.*)", text
    )[0]
    return f"; or leave it for people to play: `{shortened(f'{hex_}rule: {words}', 100)}`"


def line_hint(text: str, word: str, kind: Kind | None) -> str:
    """Return a hint for a line whose first word is not understood."""
    text = text.partition("//")[0].strip()
    if word == "#":
        return "a comment starts with `//`, and a heading needs no mark before it"
    if kind is None or (len(word) > 1 and word.isupper()):
        kinds = listed((kind.upper() for kind in Kind), "or")
        return f"a heading starts with {kinds}; a comment starts with `//`"
    if kind is Kind.DECK:
        return f"say how many, as in `4 {shortened(text)}`; flavour text starts with `>`"
    samples = listed((f"`{sample}`" for sample in _SAMPLES[kind]), "or")
    hint = f"{kind.with_article} has lines like {samples}; flavour text starts with `>`"
    if word.casefold() in ("on", "at", "after", "whenever", "each", "every"):
        hint = f"the triggers are {TRIGGERS}"
    return hint if kind is Kind.DUELIST else hint + _or_by_people(text)


def _wanted_hint(word: str, wanted: frozenset[str]) -> str:
    """Return a hint that names what the grammar wanted in place of `word`."""
    if word == "#" and "SYMBOL" not in wanted:
        return "a comment starts with `//`"
    for terminal, hint in _HINTS.items():
        if terminal in wanted:
            return hint
    things = dict.fromkeys(_THINGS[name] for name in _THINGS if name in wanted)
    choices = [*things, *(f"`{phrase}`" for phrase in phrases_for(wanted))]
    return f"put {listed(choices, 'or')} here"
