"""Turns a card's prose into lines: each sentence is played whole, or left whole to people."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from matrixc.core.checks import SYNTAX, TOO_LARGE
from matrixc.core.diagnostics import Check, Diagnostic, Label, Severity
from matrixc.core.grammar import ParseFailure
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.fight.effects import TIMINGS, Moment, Place
from matrixc.fight.fit import misfit
from matrixc.fight.icons import ICONS
from matrixc.fight.parse.clauses import ClauseError, Counters, counter_key
from matrixc.fight.parse.composed import DURATION_LAST, declared, read_composed, read_counter
from matrixc.fight.parse.corrections import is_file_name
from matrixc.fight.parse.errors import Mistake, explain_failure
from matrixc.fight.parse.layout.records import Record, as_comment, field_sample, prefixed
from matrixc.fight.parse.layout.wordings import FOE, ROLL, impersonal, throw_and_outcomes
from matrixc.fight.parse.lines import read_line
from matrixc.fight.parse.misreadings import find_misreading
from matrixc.fight.syntax import (
    Art,
    Copies,
    Definition,
    EffectLine,
    Heading,
    Item,
    Kind,
    Name,
    Stat,
    Timing,
)
from matrixc.readers.card_columns import column_of

UNPLAYED_TEXT = Check(
    "unplayed-text",
    Severity.WARNING,
    finds="A sentence that cannot be played, on a card from a table or in the rulebook's words.",
    why="It is printed as a rule for people, and so are the sentences after it, which may depend "
    "on it. The computer's duels and odds leave them out.",
    bad="Clown\nCompanion Card\nMake your opponent laugh.\n",
    good="Clown\nCompanion Card\nRule: Make your opponent laugh.\n",
)

MOST_SENTENCES = 100

_LONGEST_SENTENCE = 200
_LABEL = re.compile(r"\W*([^\W\d][\w ]{0,30}?)\s*:\s*")
_VERBATIM = re.compile(
    r"(?i)\s*(\W*$|>|//|map\W*$|hex \S(?!\w)|((house |special )?rules?|text)\s*:)"
)
_MARKS = {"effect": "", "flavour": "> ", "notes": "// "}
_END_OF_SENTENCE = re.compile(r"(?:(?<=[\w)][.!?])|(?<=;))\s+(?=\S)|(?<=[^:\s])\s*(?=//)")
_MAP_ROW = re.compile(r"\s*\S(\s+\S)*\s*(//.*)?")
_QUOTED = re.compile(r'\s*"[^"]+"\s*')
_GOES_ON = re.compile(r"(?i)(then|and|but)\b")
_VERB = re.compile(r"\W*[A-Za-z]{3,}s\b(?!:)")
_FOE_FIRST = re.compile(r"(?i)\W*(the |your )?(other|opponent|enemy|foe|target)\b")
_TERRAIN = re.compile(r"[A-Z]\S*( \S+){0,2}")
_ATTACKER = re.compile(r"(?i)\b((the|your) )?attacker\b")
_ATTACKED = (Moment.BLOCK, Moment.DEFENCE, Moment.STRUCK)


def played_lines(card: Record) -> Iterator[Line | Diagnostic]:
    """Yield the lines for the parser, and a warning for what is left to people."""
    pieces = [each for line in card.lines for each in _sentences(line)]
    if sum(not _is_whole(each) for each in pieces) > MOST_SENTENCES:
        message = f"this card has more than {MOST_SENTENCES} lines and sentences"
        hint = "if it is followed by other text, put that in another file"
        yield TOO_LARGE.at(card.name.span(), message, hint=hint)
        yield from map(as_comment, card.lines)
        return
    reader, fault = _Reader(card, declared(pieces)), None
    run_on = {each.span().start for line in card.lines for each in [*_sentences(line)][1:]}
    sentences = reader.whole_sentences(pieces)
    left: list[Line] = []
    above: list[Line] = []
    throws: list[Line] = []
    while sentences:
        (piece, is_prose), count = sentences[0], 1
        if not is_prose:
            yield piece
        elif left:
            left.append(piece)
        else:
            count, lines = reader.next_lines([each for each, _ in sentences])
            above = above if piece.span().start in run_on else []
            if doubt := above and lines and reader.doubt(above[-1], lines[0]):
                left, fault, count = [piece], doubt, 1
            elif lines:
                yield from (above := lines)
                throws += [piece] * lines[0].text.count(f"set {ROLL} to ")
            elif _is_typo(mistake := reader.mistake(piece)):
                yield piece
            else:
                left, fault = [piece], mistake.diagnostic
        del sentences[:count]
    if throws and counter_key(ROLL) not in reader.counters:
        yield prefixed(f"{ROLL}: 0", throws[0].slice(0, 0))
    if fault:
        yield prefixed("rule: ", left[0].join(left[1:], " "))
        hint = fault.hint.partition("; or leave it for people")[0]
        ends = (each.span() for each in left if each.number == left[0].number)
        later = (each.span() for each in left if each.number != left[0].number)
        yield UNPLAYED_TEXT.at(
            left[0].span().to(max(ends, key=lambda span: span.end)),
            f"this is printed, and not played: {fault.message}",
            hint=f"{hint}{' If' if hint.endswith('?') else '; if'} it is not for the computer, "
            "put `Rule:` or `Flavour:` before it",
            related=[Label(span, "nor is this") for span in later],
        )


def _is_typo(mistake: Mistake) -> bool:
    """Return whether a sentence is so near to a line of the language that it must be mended."""
    is_near = isinstance(mistake.meant, EffectLine | Stat | Timing)
    return is_near or mistake.diagnostic.code != SYNTAX.code


class _Reader(NamedTuple):
    card: Record
    counters: Counters

    def whole_sentences(self, pieces: list[Line]) -> list[tuple[Line, bool]]:
        """Join the pieces of each sentence, and return every line with whether it is prose."""
        lines: list[tuple[Line, bool]] = []
        for piece in pieces:
            is_prose = not (_is_whole(piece) or self._is_field(piece))
            above = lines[-1][0] if is_prose and lines and lines[-1][1] else None
            if above and (whole := self._joined(above, piece)):
                lines[-1] = whole, True
            else:
                lines.append((piece, is_prose))
        return lines

    def _is_field(self, line: Line) -> bool:
        """Return whether only the language can stand in this line, so that a fault is an error."""
        label = _LABEL.match(line.text)
        if label and (column_of(label[1]) == "sequence" or field_sample(label[1])):
            return True
        statement = _statement(line)
        if isinstance(statement, Art):
            return is_file_name(statement.path.text) or statement.path.text in ICONS
        return isinstance(statement, Stat | Timing) or bool(read_counter(line, self.counters))

    def _joined(self, first: Line, second: Line) -> Line | None:
        """Return two pieces as one if they are one sentence that was wrapped, or that goes on."""
        if len(first.text) > _LONGEST_SENTENCE and not self.lines_of(first):
            return None
        # In `The enemy is burned; draws a card`, one subject stands for both.
        if _GOES_ON.match(second.text) or (
            _FOE_FIRST.match(first.text) and _VERB.match(second.text)
        ):
            return first.slice(0, len(first.text.rstrip(".;,!"))).join([second], ", ")
        if first.text.endswith((".", "!", "?", ";", ":")):
            return None
        whole = first.join([second], " ")
        if not self.lines_of(first):
            return whole if self.lines_of(whole) or not _is_typo(self.mistake(first)) else None
        is_tail = second.text[0].islower() and not self.lines_of(second)
        return whole if is_tail and not _is_typo(self.mistake(second)) else None

    def next_lines(self, sentences: list[Line]) -> tuple[int, list[Line] | None]:
        """Return how many of the first sentences belong together, and the lines for them."""
        count, lines = throw_and_outcomes(sentences)
        read = [self._with_roll.lines_of(each) for each in lines]
        if count and all(read):
            return count, [line for each in read for line in each or ()]
        return 1, self.lines_of(sentences[0])

    @property
    def _with_roll(self) -> "_Reader":
        return self._replace(counters={counter_key(ROLL): ROLL, **self.counters})

    def doubt(self, above: Line, line: Line) -> Diagnostic | None:
        """Return a fault if a sentence may, or may not, wait for the same as the one before it."""
        reader = self._with_roll
        rules, own = reader._effects(above), reader._effects(line)
        if not (rules and own):
            return None
        first, effect = rules[-1].effect, own[0].effect
        is_governing = first.moment or first.guard or first.may or first.otherwise or first.prices
        if effect.moment or effect.otherwise or (effect.guard and not first.moment):
            return None
        if effect.verb.is_aside or not (is_governing or (first.lasts and not effect.lasts)):
            return None
        check, then = first.check + effect.guard, effect.lasts or first.then
        joined = replace(first, steps=effect.steps, check=check, then=then, may=effect.may)
        if all(misfit(joined, each) is not None for each in self._places):
            return None
        both = replace(first, steps=first.steps + effect.steps) if effect.is_bare else joined
        hint = f"if it does, write `{both}`; if not, put it first, or on a line of its own"
        message = "it may or may not depend on the sentence before it"
        return SYNTAX.at(line.span(), message, hint=hint)

    @property
    def _places(self) -> tuple[Place, ...]:
        kind = self.card.kind
        return (
            TIMINGS
            if kind is Kind.ACTION
            else (Place.HEX if kind is Kind.TERRAIN else Place(kind),)
        )

    def lines_of(self, sentence: Line) -> list[Line] | None:
        """Return lines of the language that say all that the sentence says, if there are any."""
        plain = impersonal(sentence, self.card)
        for line in dict.fromkeys((sentence, plain, self._signed(sentence))):
            if self._effects(line) or isinstance(_statement(line), Stat | Timing):
                return [line]
        # The attacker is the opponent only in an attack against you.
        line = plain.sub(_ATTACKER, lambda _: "other")
        if line != plain and any(rule.effect.moment in _ATTACKED for rule in self._effects(line)):
            return [line]
        # In `+2 attack, on hit: burn other`, nothing before the comma governs what follows it.
        for comma in list(re.finditer(", ", sentence.text))[:8]:
            head, tail = sentence.slice(0, comma.start()), sentence.slice(comma.end())
            effects = self._effects(head)
            is_bare = effects and all(rule.effect.is_bare for rule in effects)
            is_bare = is_bare and not DURATION_LAST.fullmatch(tail.text.rstrip(".;"))
            if is_bare and not FOE.search(head.text) and self._effects(tail):
                return [head, tail]
        return None

    def _signed(self, line: Line) -> Line:
        """Give `3 Attack dice` its plus. With a dash before it, it may have a minus."""
        return prefixed("+" * line.text[0].isdigit(), line)

    def _effects(self, line: Line) -> list[EffectLine]:
        item = read_line(line)
        if isinstance(item, ParseFailure):
            try:
                item = read_composed(line, self.counters, None)
            except ClauseError:
                return []
        if not isinstance(item.statement, EffectLine):
            return []
        # `place` and `ignore` take any words for a name.
        rules = [item.statement, *item.more]
        names = (name for rule in rules for name in rule.effect.terrain)
        return rules if all(map(_TERRAIN.fullmatch, names)) else []

    def mistake(self, line: Line) -> Mistake:
        """Return why a sentence cannot be played."""
        name, found = self.card.name, read_line(line)
        heading = Heading(self.card.kind, Name(name.text, name.span()), None, name.span())
        card = Definition(heading, [])
        if isinstance(found, ParseFailure):
            try:
                read_composed(line, self.counters, None)
            except ClauseError as fault:
                mistake = explain_failure(line, found, card, fault)
                # The word that the grammar wants next is seldom what prose has left out.
                if _is_typo(mistake) or mistake.diagnostic.span == line.span():
                    return mistake
                return _unknown(line.slice(*fault.extent), fault.hint)
        elif isinstance(found.statement, Copies) and (
            misread := find_misreading(line, found.statement, card.kind, lambda: None)
        ):
            return misread
        return _unknown(line, "an effect is like `+1 attack`, `on hit: burn other` or `place Peel`")


def _unknown(words: Line, hint: str) -> Mistake:
    message = f"`{shortened(words.text.rstrip('.'))}` is not a wording that matrixc knows"
    return Mistake(SYNTAX.at(words.span(), message, hint=hint))


def _statement(line: Line) -> object:
    return item.statement if isinstance(item := read_line(line), Item) else None


def _is_whole(line: Line) -> bool:
    """Return whether a line is read to its end as it stands, whatever stops are in it."""
    label = _LABEL.match(line.text)
    is_picture = label and column_of(label[1]) in ("art", "icon")
    return bool(is_picture or _VERBATIM.match(line.text) or _MAP_ROW.fullmatch(line.text))


def _sentences(line: Line) -> Iterator[Line]:
    """Yield a line's sentences. A label such as `Rule:` covers the rest of the line."""
    while True:
        label = _LABEL.match(line.text)
        role = column_of(label[1]) if label else ""
        if label and role in _MARKS and not _is_whole(line):
            line = prefixed(_MARKS[role], line.slice(label.end()))
        elif _QUOTED.fullmatch(line.text):
            line = prefixed("> ", line)
        if _is_whole(line):
            yield line
            return
        gap = _END_OF_SENTENCE.search(line.text)
        yield line.slice(0, gap.start() if gap else None).strip()
        if not gap:
            return
        line = line.slice(gap.end())
