"""Reads a composed line: cuts it into clauses, and puts their parts together as one effect."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from matrixc.core.grammar import ParseFailure
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.fight import quantities as q
from matrixc.fight.effects import Effect, Moment, Stay, Step, is_threshold
from matrixc.fight.parse.clauses import ClauseError, Counters, Gate, Part, counter_key, read_clause
from matrixc.fight.parse.lines import read_line
from matrixc.fight.syntax import EffectLine, Item
from matrixc.fight.verbs.modifiers import COUNTER, TEXT

FIELD = re.compile(
    r"(?i)\s*([^\W\d](?:[\w'-]| \b){0,40}) ?:\s*([0-9]{1,9})(?:\s+of\s+([0-9]{1,9}))?[\s.,;]*"
)
TEXT_LINE = re.compile(r"(?i)\s*(text\s*:)\s*(\S.*)")

_ORDER = "a line goes `DURATION: TRIGGER: if CONDITION, may: PRICE, EFFECT, EFFECT`"
_MOST_CLAUSES = 16
_RESERVED = re.compile(r"(?i)costs?|move|attack|block|range|uses|cards?|(weapon|equipment) points")
_HEAD = re.compile(r"(?i)\s*(hex\s*\S(\s*\([^()]*\)|\s+is [^:]+)?\s*:|ability\s*:)?")
_CLAUSE = re.compile(r"(?i)(?:(?:you )?may|otherwise)\b(?= \w)|[^:,;\s][^:,;]*")
_JOINER = re.compile(r"(?i)((and|then|but) )*")
DURATION_LAST = re.compile(r"(?i)(.+?)(?<!turn) (next turn|for \w+ turns?|for the .*duel)")
_COMMENT = re.compile(r"(?<!:)//.*")
_FOE_FIRST = re.compile(r"(?i)((the|your) )?(other|opponent|enemy|foe|target)\b")
_OWNER = re.compile(r"(?i)\b(you|your|(your)?self)\b")


class Layout(NamedTuple):
    """A line without its comment, and the offset that follows any `hex L:`."""

    text: str
    start: int
    comment: str

    @classmethod
    def of(cls, line: str) -> "Layout":
        comment, head = _COMMENT.search(line), _HEAD.match(line)
        text = line[: comment.start() if comment else None].rstrip()
        return cls(text, min(head.end() if head else 0, len(text)), comment[0] if comment else "")

    def clauses(self) -> Iterator[tuple[int, int]]:
        """Yield where each clause starts and ends."""
        for found in _CLAUSE.finditer(self.text.rstrip(". "), self.start):
            joiner = _JOINER.match(found[0])
            words = found[0].rstrip()
            yield found.start() + (joiner.end() if joiner else 0), found.start() + len(words)


def declared(lines: Sequence[Line]) -> Counters:
    """Return the counters among a card's lines: the fields that a composed line names."""
    texts = [Layout.of(line.text).text for line in lines]
    fields = [FIELD.fullmatch(text) for text in texts]
    uses = [
        text
        for line, text, field in zip(lines, texts, fields, strict=True)
        if not (field or TEXT_LINE.fullmatch(text)) and isinstance(read_line(line), ParseFailure)
    ]
    named = " ".join(map(counter_key, re.findall(r"[\w'-]+", " ".join(uses))))
    return {
        counter_key(name): name
        for name in (field[1] for field in fields if field)
        if not (name.casefold() in q.QUANTITIES or _RESERVED.fullmatch(name))
        and f" {' '.join(map(counter_key, name.split()))} " in f" {named} "
    }


def read_counter(line: Line, counters: Counters) -> Item | None:
    """Return the line's item if it declares one of the counters."""
    layout = Layout.of(line.text)
    field = FIELD.fullmatch(layout.text)
    if not field or counter_key(field[1]) not in counters:
        return None
    effect = COUNTER(counters[counter_key(field[1])], int(field[2]), int(field[3] or 0))
    return _item(line, layout, [effect])


def read_composed(line: Line, counters: Counters, above: Effect | None) -> Item:
    """Return the line's item, or raise `ClauseError`. `above` is the card's last effect."""
    layout = Layout.of(line.text)
    if words := TEXT_LINE.fullmatch(layout.text, layout.start):
        return _item(line, layout, [TEXT(" ".join(words[2].split()))])
    if field := FIELD.fullmatch(layout.text):
        name = shortened(field[1])
        hint = f"a counter needs a line that names it, as in `on hit: gain 1 {name}`"
        error = ClauseError(f"no line of this card uses `{name}`", hint, len(layout.text))
        if field[1].casefold() in q.QUANTITIES or _RESERVED.fullmatch(field[1]):
            error = ClauseError(f"`{name}` cannot be a counter", "choose another name", 0)
        error.extent = field.span(1)
        raise error
    effect = assembled(layout, counters)
    if not effect.steps:
        hint = "put it after a colon on the same line, as in `on hit: poison other`"
        error = ClauseError("this line has no effect", hint, len(layout.text))
        error.extent = layout.start, len(layout.text)
        raise error
    # Before there were other conditions, this one was judged at Ready wherever it stood.
    early = replace(effect, guard=effect.check, check=())
    if not effect.guard and is_threshold(effect.check) and not early.is_composed:
        effect = early
    if effect == Effect(None, (), effect.deeds):
        return _item(line, layout, [step.alone() for step in effect.steps])
    if effect.otherwise and above and not effect.moment:
        # It goes on from the line above, and so waits for the same moment.
        lasts = effect.lasts or above.lasts
        guard, check = ((), effect.guard) if above.moment else (effect.guard, ())
        effect = replace(effect, moment=above.moment, guard=guard, check=check, lasts=lasts)
    return _item(line, layout, [effect])


def _item(line: Line, layout: Layout, effects: list[Effect]) -> Item:
    text, symbol = layout.text, None
    if text[: layout.start].strip().lower().startswith("hex"):
        hexed = read_line(line.slice(0, layout.start).sub(re.compile(":$"), lambda _: ": blocked"))
        if not (isinstance(hexed, Item) and isinstance(hexed.statement, EffectLine)):
            raise ClauseError("this is not a hex", _ORDER, 0)
        symbol = hexed.statement.hex
    span = line.span(len(text) - len(text.lstrip()), len(text))
    first, *more = (EffectLine(effect, symbol, span) for effect in effects)
    return Item(first, layout.comment.rstrip(), line.text[0].isspace(), tuple(more))


def assembled(layout: Layout, counters: Counters) -> Effect:
    """Return what the clauses say, though they may not have come to a step yet."""
    effect, is_about_other = Effect(None, (), ()), False
    for number, (start, end) in enumerate(layout.clauses()):
        clause = layout.text[start:end]
        try:
            if number == _MOST_CLAUSES:
                raise ClauseError("this line has too many parts", "give some a line of their own")
            is_last = not layout.text[end:].strip(" .,;")
            for part in (is_last and _with_duration(clause, counters)) or read_clause(
                clause, counters
            ):
                effect = _with(effect, part)
            # In `the enemy takes 1 damage, loses 1 block`, one word stands for both.
            if is_about_other and effect.steps[-1].on_self and not _OWNER.search(clause):
                raise ClauseError("this does not say whom it is for", "add `self` or `other`", 0)
        except ClauseError as error:
            error.extent = start, end
            error.offset = end if error.offset is None else start + error.offset
            raise
        is_about_other |= bool(effect.steps and _FOE_FIRST.match(clause))
    return replace(effect, steps=effect.prices + effect.deeds)


def _with_duration(clause: str, counters: Counters) -> list[Part]:
    """Return the parts of `+1 block for 3 turns`. An instant might be meant once, or each turn."""
    if found := DURATION_LAST.fullmatch(clause):
        with suppress(ClauseError):
            match [*read_clause(found[2], counters), *read_clause(found[1], counters)]:
                case [Stay(), Step() as step] as parts if not step.verb.happens:
                    return parts
    return []


def _with(effect: Effect, part: Part) -> Effect:
    if isinstance(part, Step):
        return replace(effect, steps=(*effect.steps, part))
    if isinstance(part, Stay):
        if effect == Effect(None, (), ()):
            return replace(effect, lasts=part)
        if not (effect.then or effect.deeds):
            return replace(effect, then=part)
    elif not (effect.steps or effect.then):
        if isinstance(part, Gate):
            may, otherwise = effect.may or part.may, effect.otherwise or part.otherwise
            early, late = ((), part.guard) if effect.moment else (part.guard, ())
            guard, check = effect.guard + early, effect.check + late
            return replace(effect, guard=guard, check=check, may=may, otherwise=otherwise)
        if not effect.moment:
            return effect.at(Moment(part))
    raise ClauseError("this part of the line is out of order", _ORDER)
