"""What the checks need to know of a character as a whole, even of one that has faults."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from matrixc.core.dice import Dice
from matrixc.core.rule import Amount, Condition, Variable, Who, terms
from matrixc.matrix.checks.ranges import Range, RangeAnalysis, State
from matrixc.matrix.effects import (
    NEXT_ROLL,
    ROLL,
    START,
    Action,
    Effect,
    Effects,
    Verb,
    expressions_in,
    steps_in,
)
from matrixc.matrix.syntax import CharacterSyntax, SetSyntax
from matrixc.matrix.tables import Counter, amount_of

_Node = TypeVar("_Node")


def reachable(starts: Iterable[_Node], graph: Mapping[_Node, Iterable[_Node]]) -> set[_Node]:
    """Return `starts` and everything that can be reached from them."""
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        for name in graph.get(waiting.pop(), ()):
            if name not in seen:
                seen.add(name)
                waiting.append(name)
    return seen


class Outline:
    """A character's brackets, the sets that it lends, and the counters that it keeps to itself."""

    def __init__(self, character: CharacterSyntax) -> None:
        self.character = character
        self.counters = {each.counter.name: each.counter for each in character.counters}
        self.rules = character.special_rules
        in_rules = [each for rule in self.rules for each in rule.effects]
        self.effects = (*in_rules, *(at for each in character.sets for at in each.effects))
        self.steps = list(steps_in(self.effects))

    def analysis(self, set_name: str | None = None) -> RangeAnalysis:
        """Return what follows the cells of a set, or else the special rules."""
        return RangeAnalysis(self.counters, self.character.lives, set_name in self.lent)

    def analysis_alone(self, set_name: str | None = None) -> RangeAnalysis:
        """Return the same, for an opponent who changes none of the counters in `never_raised`."""
        capped = {name: replace(at, most=at.start) for name, at in self.never_raised.items()}
        return replace(self.analysis(set_name), counters=self.counters | capped)

    @cached_property
    def never_raised(self) -> dict[str, Counter]:
        """The counters with room to rise that nothing here raises, for either fighter."""
        raised = {each.subject for each in self.steps if each.verb in (Verb.GAIN, Verb.SET)}
        rest = (at for name, at in self.counters.items() if name not in raised)
        return {at.name: at for at in rest if at.start < at.most}

    @cached_property
    def lent(self) -> set[str]:
        """The sets that the other can be sent to, and those that they lead to before the start."""
        moves = {each.name: _targets(each) - {START} for each in self.character.sets}
        return reachable(lent_by(self.steps), moves)

    @cached_property
    def used(self) -> set[str]:
        """The counters on which something on this sheet depends, be it only the match's end."""
        read = {each.name for each in _reads(self.effects, self.character.sets)}
        return read | self._ending | {each.subject for each in self.steps if each.verb is Verb.USE}

    @property
    def _ending(self) -> set[str]:
        return {name for name, at in self.counters.items() if {at.wins_at, at.loses_at} != {None}}

    @cached_property
    def shared(self) -> set[str]:
        """The counters that are meant for the opponent too, or that can end the match."""
        lent = [each for each in self.character.sets if each.name in self.lent]
        in_lent = tuple(at for each in lent for at in each.effects)
        return {
            *(each.subject for each in self.steps if each.who is Who.OTHER and each.counter),
            *(at.name for at in _reads(self.effects, self.character.sets) if at.who is Who.OTHER),
            *(each.subject for each in steps_in(in_lent) if each.counter),
            *(each.name for each in _reads(in_lent, lent)),
            *self._ending,
        }

    @cached_property
    def private(self) -> list[str]:
        """The counters that only this sheet changes, and only by numbers and dice."""
        changes = [each for each in self.steps if each.counter]
        names = {each.subject for each in changes} - self.shared
        names -= {each.subject for each in changes if any(_variables(_amount_read(each)))}
        return [name for name in self.counters if name in names]

    @cached_property
    def bonus(self) -> Range:
        """The most that this sheet's bonuses can take from a roll, and the most they can add."""
        analysis = RangeAnalysis(self.counters, self.character.lives, bool(self.lent))

        def most(verb: Verb) -> int:
            found = {ROLL: [0], NEXT_ROLL: [0]}
            for step in (each for each in self.steps if each.verb is verb):
                if step.subject in found:
                    found[step.subject].append(max(analysis.bounds(step.amount, State({}))[1], 0))
            return sum(found[ROLL]) + max(found[NEXT_ROLL])

        return -most(Verb.LOSE), most(Verb.GAIN)

    def reach(self, set_name: str, dice: Dice) -> Range:
        """Return the least and the most that a roll on a set can be, with counters and bonuses."""
        low, high = self.analysis(set_name).bounds(amount_of(dice), State({}))
        return min(low, dice.lowest) + self.bonus[0], max(high, dice.highest) + self.bonus[1]


def lent_by(steps: Iterable[Effect]) -> list[str]:
    """Return the sets, but for the start, to which some steps send the other."""
    moves = (each for each in steps if each.verb is Verb.MOVE and each.who is Who.OTHER)
    return list(dict.fromkeys(each.subject for each in moves if each.subject != START))


def _targets(move_set: SetSyntax) -> set[str]:
    actions = (each for each in steps_in(move_set.effects) if isinstance(each.verb, Action))
    return move_set.targets | {each.subject for each in actions if each.subject}


def _variables(amount: Amount | Condition) -> Iterator[Variable]:
    return (term for term in terms(amount) if isinstance(term, Variable))


def _amount_read(step: Effect) -> Amount:
    """`lose all Heat` is written with an amount, but its result depends on nothing."""
    is_all = step.verb is Verb.LOSE and step.amount == Variable(step.subject, step.who)
    return 0 if is_all else step.amount


def _reads(effects: Effects, sets: Iterable[SetSyntax]) -> Iterator[Variable]:
    tests = (each for each in expressions_in(effects) if isinstance(each, Condition))
    yield from (
        at for each in (*tests, *map(_amount_read, steps_in(effects))) for at in _variables(each)
    )
    yield from (at for each in sets if each.dice for at in _variables(amount_of(each.dice)))
