"""Lowers a sheet to its routine. This is the only copy of the rules of the Matrix Dice Game."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from matrixc.core.rule import (
    Arithmetic,
    Condition,
    Operator,
    Relation,
    Rule,
    Step,
    Variable,
    Who,
)
from matrixc.matrix.program import (
    Assign,
    Branch,
    Happening,
    Instruction,
    Label,
    Note,
    Routine,
    Stop,
)
from matrixc.matrix.tables import (
    COIN,
    LIVES_LEFT,
    LOST_TURN,
    START,
    Character,
    Counter,
    Mode,
    Outcome,
    Then,
    Verb,
)


def lower(character: Character, mode: Mode) -> Routine:
    """Return a character's routine, or raise `UsageError` if it cannot play this kind of match."""
    character.require(mode)
    cells = {each.name: [row.outcome(mode) for row in each.rows] for each in character.sets}
    return lower_cells(cells, character.counters, character.lives)


def lower_cells(
    cells: Mapping[str, Sequence[Outcome]], counters: Sequence[Counter], lives: int
) -> Routine:
    """Return the routine for the cells of each set. Their effects must name only `counters`."""
    start = {COIN: 0, LIVES_LEFT: lives, LOST_TURN: 0} | {c.name: c.start for c in counters}
    most = start | {COIN: len(cells) - 1, LOST_TURN: 1} | {c.name: c.most for c in counters}
    sets = sorted(cells, key=lambda name: name != START)
    chart = _Chart(sets, most)
    entries = [[chart.cell(outcome) for outcome in cells[name]] for name in sets]
    return Routine(list(chart.labels), sets, entries, [c.name for c in counters], start, most)


class _Chart:
    """A flow chart, written from its ends back. Equal instructions are shared."""

    def __init__(self, sets: list[str], most: dict[str, int]) -> None:
        self.labels: dict[Instruction, Label] = {}
        self._coins = {name: number for number, name in enumerate(sets)}
        self._most = most
        self._actions = {
            Then.ROLL_AGAIN: self._add(Stop(Who.SELF)),
            Then.OTHER_TURN: self._end_of_turn(),
            Then.WIN: self._defeat(Who.OTHER),
            Then.LOSE: self._defeat(Who.SELF),
        }

    def cell(self, outcome: Outcome) -> Label:
        then = self._actions[outcome.action.then]
        # Passing does not send the coin home: the next turn opens where this one ended.
        if outcome.target:
            then = self._add(Assign(Variable(COIN), self._coins[outcome.target], then))
        if not outcome.effects:
            return then
        unpaid = self._add(Note(Happening.UNPAID, self._actions[Then.OTHER_TURN]))
        return self._rule(outcome.rule, then, otherwise=unpaid)

    def _end_of_turn(self) -> Label:
        lost_turn = Variable(LOST_TURN, Who.OTHER)
        skip = self._add(Note(Happening.LOST_TURN, self._add(Stop(Who.SELF))))
        skip = self._add(Assign(lost_turn, 0, skip))
        is_lost = Condition(lost_turn, Relation.OR_MORE, 1)
        return self._new_turn(self._add(Branch(is_lost, skip, self._add(Stop(Who.OTHER)))))

    def _defeat(self, loser: Who) -> Label:
        resume = self._add(Note(Happening.LOST_LIFE, self._new_turn(self._add(Stop(loser)))))
        for variable in Variable(COIN), Variable(COIN, Who.OTHER), Variable(LOST_TURN, Who.OTHER):
            resume = self._add(Assign(variable, 0, resume))
        is_out = Condition(Variable(LIVES_LEFT, loser), Relation.OR_LESS, 0)
        then = self._add(Branch(is_out, self._add(Stop(loser.opponent, wins=True)), resume))
        return self._step(Step(Verb.TAKE, 1, LIVES_LEFT, loser), then)

    def _new_turn(self, then: Label) -> Label:
        return self._add(Note(Happening.NEW_TURN, then))

    def _rule(self, rule: Rule[None], then: Label, otherwise: Label) -> Label:
        for step in reversed(rule.steps):
            then = self._step(step, then)
        for condition in reversed(rule.guard):
            then = self._add(Branch(condition, then, otherwise))
        return then

    def _step(self, step: Step, then: Label) -> Label:
        variable, amount = Variable(step.subject, step.who), step.amount
        match verb := Verb(str(step.verb)):
            case Verb.TAKE:
                amount = Arithmetic(variable, Operator.MINUS, amount)
            case Verb.ADD:
                total = Arithmetic(variable, Operator.PLUS, amount)
                amount = Arithmetic(total, Operator.AT_MOST, self._most[step.subject])
            case Verb.SET:
                pass
            case _:
                assert_never(verb)
        return self._add(Assign(variable, amount, then))

    def _add(self, instruction: Instruction) -> Label:
        return self.labels.setdefault(instruction, len(self.labels))
