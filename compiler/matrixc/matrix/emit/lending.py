"""Finds where a sheet's sets lead, and which of its sets and counters an opponent will need."""

from collections.abc import Iterable, Iterator

from matrixc.core.rule import Condition, Variable, Who, terms, tests_in
from matrixc.matrix.effects import START, Action, Bracket, Effect, Effects, Verb, steps_in
from matrixc.matrix.tables import Character, Counter, MoveSet, Outcome


def destination(step: Effect) -> str | None:
    """Return the set to which a step sends the coin of its `who`, if it moves one."""
    moves = step.verb in (Verb.MOVE, Action.GOTO, Action.PASS)
    return step.subject if moves and step.subject else None


def targets(move_set: MoveSet, who: Who | None = None) -> list[str]:
    """Return the other sets to which a set sends `who`, or either fighter, in its rows' order."""
    named: list[str | None] = []
    for cell in _cells(move_set):
        named += (destination(step) for step in steps_in(cell.effects) if who in (None, step.who))
        named += [] if who is Who.OTHER else [cell.target]
    return [name for name in dict.fromkeys(named) if name and name != move_set.name]


def rollers(character: Character) -> dict[str, set[Who]]:
    """Return who rolls on each set. Every opponent has a set A of their own."""
    found: dict[str, set[Who]] = {each.name: set() for each in character.sets}
    steps = (step for rule in character.rules for step in steps_in(rule.effects))
    queue = [(START, Who.SELF), *((to, step.who) for step in steps if (to := destination(step)))]
    for name, who in queue:
        if who not in found[name] and (name, who) != (START, Who.OTHER):
            found[name].add(who)
            move_set = character.set_named[name]
            queue += ((to, who) for to in targets(move_set, Who.SELF))
            moved = (step for cell in _cells(move_set) for step in steps_in(cell.effects))
            queue += (
                (to, who.opponent)
                for step in moved
                if step.who is Who.OTHER and (to := destination(step))
            )
    return found


def divided_counters(character: Character) -> tuple[list[Counter], list[Counter]]:
    """Return the counters that a sheet's owner keeps, and those that it makes an opponent keep."""
    held = {each for rule in character.rules for each in _variables(rule.effects)}
    for name, who in rollers(character).items():
        move_set = character.set_named[name]
        named = (each for cell in _cells(move_set) for each in _variables(cell.effects))
        for each in (*move_set.modifiers, *named):
            if who != {Who.OTHER}:
                held.add(each)
            if Who.OTHER in who:
                held.add(Variable(each.name, each.who.opponent))
    lent = [each for each in character.counters if Variable(each.name, Who.OTHER) in held]
    only_lent = [each for each in lent if Variable(each.name, Who.SELF) not in held]
    return [each for each in character.counters if each not in only_lent], lent


def _cells(move_set: MoveSet) -> Iterable[Outcome]:
    return (cell for row in move_set.rows for cell in (row.friend, row.enemy) if cell)


def _variables(effects: Effects) -> Iterator[Variable]:
    guards = (
        test for each in effects if isinstance(each, Bracket) for test in tests_in(each.guard)
    )
    read = [term for test in guards if isinstance(test, Condition) for term in terms(test)]
    for step in steps_in(effects):
        read += [*terms(step.amount), Variable(step.counter or "", step.who)]
    return (each for each in read if isinstance(each, Variable))
