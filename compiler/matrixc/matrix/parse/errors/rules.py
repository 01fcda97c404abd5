"""Binds brackets to a character's names, and refuses those that could not be played.

Whatever passes is safe to lower. Whatever does not stays text, and keeps the reason.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from matrixc.core.amounts import can_be_thrown
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.names import nearest
from matrixc.core.prose import listed, shortened
from matrixc.core.rule import Amount, Arithmetic, Condition, Variable, Who, bounds
from matrixc.core.source import Line, Span
from matrixc.matrix import effects as model
from matrixc.matrix.effects import Action, Effect, Effects, Moment, SpecialRule, Verb
from matrixc.matrix.parse.errors import brackets as messages
from matrixc.matrix.parse.lines.brackets import Bracket, Places
from matrixc.matrix.parse.lines.grammar import bracket_of
from matrixc.matrix.parse.lines.phrases import RuleLine
from matrixc.matrix.syntax import MAX_TOTAL, BracketSyntax, CounterNames, Extent, RuleSyntax, Text
from matrixc.matrix.tables import MAX_AMOUNT, MAX_RESULTS

_LARGEST = 10**9
# Basic effects in words that a line with an `// allow:` may hold as text.
_REWORDED = re.compile(r"you\s|heals?\s+(?:\d|an?\s)|.*(?:extra|another)\s+turn$", re.I | re.S)
_PART_OF_RULE = re.compile(r"\[[^\[\]]*\]|[^\s|,;.][^\[]*")


def largest(expression: Amount | Condition) -> int:
    """Return a bound on the size of an expression, and of each of its parts."""
    if isinstance(expression, Condition):
        return max(largest(expression.left), largest(expression.right))
    parts = (expression.left, expression.right) if isinstance(expression, Arithmetic) else ()
    return max([*map(abs, bounds(expression, _range_of)), *map(largest, parts)])


def _range_of(variable: Variable) -> tuple[int, int]:
    return (-3 * MAX_TOTAL, 3 * MAX_TOTAL) if variable.name == model.ROLL else (0, MAX_AMOUNT)


def is_plain(bracket: BracketSyntax) -> bool:
    """Return whether an `// allow:` leaves it played: basic effects, or `lose 2 Heat`."""
    return not any(_REWORDED.match(step.text) for step in bracket.steps) and all(
        model.is_basic(each)
        or (
            isinstance(each, Effect)
            and each.counter
            and each.who is Who.SELF
            and each.verb is Verb.LOSE
            and isinstance(each.amount, int)
        )
        for each in bracket.effects
    )


@dataclass(frozen=True, slots=True)
class BracketReader:
    """Reads the brackets of one cell or, given its moment, of one special rule."""

    line: Line
    sets: Collection[str]
    counters: CounterNames
    moment: Moment | None = None
    keep_as_text: bool = False

    def read(self, brackets: Sequence[Bracket]) -> list[BracketSyntax]:
        read: list[BracketSyntax] = []
        for each in brackets:
            found = self._read(each)
            if found.is_played and (fault := _out_of_order(found, read)):
                found = found._replace(effects=(), fault=fault)
            read.append(found)
        return read

    def _read(self, bracket: Bracket) -> BracketSyntax:
        def span(part: Extent) -> Span:
            return part.moved(bracket.start).span(self.line)

        places, text = bracket.places, bracket.of(self.line.text)
        found = BracketSyntax(
            bracket.start,
            bracket.end,
            bracket.span(self.line),
            tuple((at.of(text), span(at)) for at in places.counters),
            tuple((at.of(text).upper(), span(at)) for at in places.sets),
            guard=span(places.guard) if places.guard else None,
            steps=tuple(map(span, places.steps)),
        )
        if bracket.rule is None:
            return found._replace(fault=messages.unreadable(self.line, bracket, self.counters))
        if bracket.is_too_long:
            return found._replace(counters=(), fault=messages.TOO_LONG.at(found.span))
        first = bracket.rule.steps[0]
        if isinstance(first.verb, Action) and not (
            self.moment or places.guard or first.who is Who.OTHER
        ):
            return found._replace(is_meant=False, counters=(), sets=())  # `[DRAW]` is a cry.
        played = self._placed(found._replace(effects=bracket.played(self.counters)))
        fault = next(self._unknown_names(played), None) or next(self._misuses(played), None)
        if fault is None:
            is_kept = self.keep_as_text and (self.moment or not is_plain(played))
            return found._replace(counters=(), sets=(), is_kept_as_text=True) if is_kept else played
        if not (self.moment or places.guard or played.effects):
            return found
        return found._replace(fault=fault)

    def _placed(self, found: BracketSyntax) -> BracketSyntax:
        """Give `go to B` its meaning here. In a special rule it only changes your set."""
        steps: list[Effect] = []
        spans: list[Span] = []
        for step, span in zip(model.steps_in(found.effects), found.steps, strict=False):
            if self.moment and step.verb is Action.GOTO:
                steps.append(model.effect(Verb.MOVE, 0, step.subject))
            elif self.moment is Moment.OTHERS_ROLL and step.verb is Action.REROLL:
                steps.append(model.effect(Action.REROLL))
            elif steps and (steps[-1].verb, step.verb) == (Action.GOTO, Action.PASS):
                steps.append(model.effect(Action.PASS, 0, steps.pop().subject))
                span = spans.pop().to(span)
            else:
                steps.append(step)
            spans.append(span)
        effects: Effects = tuple(steps)
        if found.effects and isinstance(guarded := found.effects[0], model.Bracket):
            effects = (replace(guarded, steps=tuple(steps)),)
        return found._replace(effects=effects, steps=tuple(spans))

    def _unknown_names(self, found: BracketSyntax) -> Iterator[Diagnostic]:
        for name, span in found.counters:
            if not self.counters.held(name):
                yield messages.no_counter(span, name, self.counters)
        for name, span in found.sets:
            if name not in self.sets:
                choices, guess = (
                    listed(sorted(self.sets), "or", most=12),
                    nearest(name, sorted(self.sets)[:50]),
                )
                yield messages.NO_SET.at(
                    span, name=shortened(name), sets=choices, meant=guess or ""
                )

    def _misuses(self, found: BracketSyntax) -> Iterator[Diagnostic]:
        steps = list(zip(model.steps_in(found.effects), found.steps, strict=True))
        has_roll = model.has_a_roll(self.moment)
        if not has_roll and any(at.name == model.DOUBLES for at in model.facts_in(found.effects)):
            yield messages.NO_ROLL_NOW.at(found.guard or found.span, words="doubles")
        for expression in model.expressions_in(found.effects):
            names = model.names_in(expression)
            if model.ROLL in names and not has_roll:
                yield messages.NO_ROLL_NOW.at(found.span, words="the roll")
            if model.NEXT_ROLL in names:
                yield messages.NOT_AN_AMOUNT.at(found.span)
            if not can_be_thrown(expression, MAX_RESULTS):
                yield messages.TOO_MANY_RESULTS.at(found.span)
            if largest(expression) > _LARGEST:
                yield messages.TOO_LARGE_AMOUNT.at(found.span)
        for at, (step, span) in enumerate(steps, 1):
            if isinstance(step.verb, Action):
                if step.who is Who.OTHER:
                    yield messages.NOT_THEIR_ROLL.at(span)
                if step.verb not in model.actions_at(self.moment):
                    yield messages.wrong_action(span, step.verb, self.moment)
                if at < len(steps):
                    yield messages.ACTION_NOT_LAST.at(span, words=shortened(span.text))
            elif step.subject == model.LIVES_LEFT and step.verb is not Verb.GAIN:
                yield messages.ON_LIVES.at(span)
            elif step.subject in (model.ROLL, model.NEXT_ROLL) and step.verb is Verb.SET:
                yield messages.SETS_A_ROLL.at(span)
            elif step.subject == model.ROLL and not (self.moment and has_roll):
                yield messages.CHANGES_THE_ROLL.at(span)


def _out_of_order(found: BracketSyntax, before: Sequence[BracketSyntax]) -> Diagnostic | None:
    first, last = found.effects[0], before[-1] if before else None
    if (
        isinstance(first, model.Bracket)
        and first.otherwise
        and not (last and last.guard and last.is_played)
    ):
        return (last and last.fault) or messages.LONE_OTHERWISE.at(found.guard or found.span)
    if not all(map(model.is_basic, found.effects)) and len(before) >= messages.MAX_BRACKETS:
        return messages.TOO_MANY_BRACKETS.at(found.span)
    return None


def read_rule(reader: BracketReader, words: RuleLine, text: Text) -> RuleSyntax:
    """Read a special rule. It is played whole or not at all."""
    assert reader.moment is not None
    brackets = []
    for part in _PART_OF_RULE.finditer(reader.line.text, words.rest):
        written = part[0].rstrip()
        bracket = bracket_of(written) if written[0] == "[" else None
        brackets.append(
            (bracket or Bracket(0, len(written), None, Places(), 1)).moved(part.start())
        )
    read = reader.read(brackets)
    is_sound = all(each.is_played for each in read)
    effects = tuple(effect for each in read for effect in each.effects if is_sound)
    kept = tuple(each if is_sound else each._replace(effects=()) for each in read)
    return RuleSyntax(
        SpecialRule(reader.moment, effects), text, words.label.span(reader.line), kept
    )
