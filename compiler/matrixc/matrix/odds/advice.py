"""Puts best play into words: for each `may` of a sheet, a short rule that loses little."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from matrixc.core.names import name_key
from matrixc.core.prose import listed
from matrixc.matrix.effects import COIN, LIVES_LEFT, ROLL, Bracket, Moment, spell
from matrixc.matrix.odds.boxes import Box, Sample, fit
from matrixc.matrix.odds.results import Choice
from matrixc.matrix.odds.solver import Solver, chooser
from matrixc.matrix.program import (
    SHOWS_DOUBLES,
    Assign,
    Branch,
    Label,
    Note,
    Routine,
    Stop,
)
from matrixc.matrix.tables import Character

_NOTHING, _TIE = 1e-9, 1e-10
_LENT = "another set"

_Feature = tuple[int, str]
"""Something that a player can see: a seat, and the name of its variable."""


class Question(NamedTuple):
    where: str
    bracket: str


class Asked(NamedTuple):
    """The states at one pause in which a question is asked."""

    features: dict[_Feature, np.ndarray]
    visits: np.ndarray
    gains: np.ndarray
    """What yes adds to the score, beside no."""


def questions(solver: Solver) -> dict[Question, list[Asked]]:
    """Return each `may` on the sheet of seat 0, with the states in which it comes up."""
    character, space = solver.chains[0].character, solver.space
    named = dict(_named(solver.routines, character))
    found: dict[Question, list[Asked]] = {each: [] for each in named.values()}
    asking: dict[tuple[int, int], list[tuple[np.ndarray, np.ndarray]]] = defaultdict(list)
    # A spare answer that costs nothing now can lead to where it does, and the advice must hold.
    visits = solver.visits_tossing_at_ties(_TIE)
    for group in (each for layer in space.layers for each in layer.groups):
        if (at := (group.seat, group.pause)) in named:
            met = np.flatnonzero(visits[group.states] > 0)
            no, yes = solver.scores.take(group.targets[:, met])
            asking[at].append((met + group.states.start, yes - no))
    for at, parts in asking.items():
        states, gains = map(np.concatenate, zip(*parts, strict=True))
        if len(states):
            found[named[at]].append(Asked(_features(solver, states), visits[states], gains))
    return found


def _named(
    routines: Sequence[Routine], character: Character
) -> Iterator[tuple[tuple[int, int], Question]]:
    """Yield the seat and the pause of each question on a sheet, in the sheet's order."""

    def asking(seat: int, question: tuple[Moment, Bracket]) -> Iterator[tuple[int, int]]:
        for at, pause in enumerate(routines[seat].pauses):
            if pause.question == question and chooser(pause, seat) == 0:
                yield seat, at

    for rule in character.rules:
        for each in rule.effects:
            if isinstance(each, Bracket):
                for key in (*asking(0, (rule.moment, each)), *asking(1, (rule.moment, each))):
                    yield key, Question(rule.moment, spell([each], in_rule=True))
    rows: dict[tuple[int, Bracket], dict[str, list[int]]] = {}
    for move_set, cells in zip(character.sets, routines[0].cells, strict=False):
        for row, cell in zip(move_set.rows, cells, strict=True):
            for asked in _in_cell(routines[0], cell):
                rows.setdefault(asked, {}).setdefault(move_set.name, []).extend(row.rolls)
    for (at, bracket), sets in rows.items():
        places = (
            f"set {name}, {character.set_named[name].dice.spell(tuple(sorted(rolls)))}"
            for name, rolls in sets.items()
        )
        yield (0, at), Question(f"In {'; '.join(places)}", str(bracket))


def _in_cell(routine: Routine, cell: Label) -> Iterator[tuple[int, Bracket]]:
    """Yield the pause and the bracket of each `may` of a cell."""
    waiting = [cell]
    for label in waiting:
        onward: Sequence[Label] = ()
        match routine.instructions[label]:
            case Assign(then=then) | Note(then=then):
                onward = [then]
            case Branch(_, yes, no):
                onward = [yes, no]
            case Stop(_, int(at)) if at > len(routine.sets) and not routine.pauses[at].set:
                moment, bracket = routine.pauses[at].question or (None, None)
                if bracket and not moment:
                    yield at, bracket
                onward = list(routine.pauses[at].branches)
        waiting += [each for each in dict.fromkeys(onward) if each not in waiting]


def _features(solver: Solver, states: np.ndarray) -> dict[_Feature, np.ndarray]:
    """Return what can be seen in some states, by the names of seat 0's sheet."""
    character, packed = solver.chains[0].character, solver.space.states[states]

    def read(seat: int, name: str) -> np.ndarray:
        return solver.space.machine.read(packed, seat, name).astype(np.int64)

    # These two are 0 wherever no rule will read them, whatever the dice showed.
    found = {(0, name): seen for name in (ROLL, SHOWS_DOUBLES) if (seen := read(0, name)).any()}
    own = [each.name for each in character.sets]
    for seat, routine in enumerate(solver.routines):
        # Each fighter numbers its sets in its own order.
        coins = np.array([own.index(each) if each in own else len(own) for each in routine.sets])
        found[seat, COIN] = coins[read(seat, COIN)]
        spelt = {name_key(each.name): each.name for each in character.counters}
        for name in (*routine.counters, LIVES_LEFT):
            found[seat, spelt.get(name_key(name), name)] = read(seat, name)
    return found


def choices(character: Character, matches: Sequence[dict[Question, list[Asked]]]) -> list[Choice]:
    """Return the advice for each `may`, over some matches."""
    pooled: dict[Question, list[Asked]] = defaultdict(list)
    for question, asked in (each for match in matches for each in match.items()):
        pooled[question] += asked
    return [_choice(character, *each, len(matches)) for each in pooled.items()]


def _choice(character: Character, question: Question, asked: list[Asked], matches: int) -> Choice:
    times = float(sum(each.visits.sum() for each in asked)) / matches
    if not times:
        return Choice(*question, "unasked", "It never comes up.", 0.0, 0.0)
    stakes = np.concatenate([each.visits * each.gains for each in asked]) / matches
    for_yes, for_no = (np.maximum(sign * stakes, 0).sum() > _NOTHING for sign in (1, -1))
    if not (for_yes or for_no):
        return Choice(*question, "either", "No real choice: it makes no difference.", times, 0.0)
    if not for_no:
        return Choice(*question, "always", "No real choice: always say yes.", times, 0.0)
    if not for_yes:
        return Choice(*question, "never", "No real choice: never say yes.", times, 0.0)
    names = [key for key in asked[0].features if all(key in each.features for each in asked)]
    if matches > 1:
        # Set B is one thing to this opponent, and another to the next.
        names.remove((1, COIN))
    columns = [np.concatenate([each.features[key] for each in asked]) for key in names]
    is_ordered = [name not in (COIN, ROLL, SHOWS_DOUBLES) for _, name in names]
    boxes, loss = fit(Sample(columns, is_ordered, stakes))
    whens = [_when(character, box, names, columns) for box in boxes]
    if not all(whens) or not whens:
        advice = f"Say {'yes' if whens else 'no'}. No short rule tells the exceptions."
    else:
        advice = f"Say yes if {'; or if '.join(whens)}. Otherwise say no."
    return Choice(*question, "depends", advice, times, loss)


def _when(character: Character, box: Box, names: list[_Feature], seen: list[np.ndarray]) -> str:
    said = (_condition(character, names[at], box[at], seen[at]) for at in sorted(box))
    return " and ".join(said)


def _condition(character: Character, feature: _Feature, values: list[int], seen: np.ndarray) -> str:
    seat, name = feature
    if name == SHOWS_DOUBLES:
        return f"the dice {'show' if values[0] else 'show no'} doubles"
    if name == COIN:
        sets = [*(f"set {each.name}" for each in character.sets), _LENT]
        return (
            f"{'the other is' if seat else 'you are'} in {listed((sets[n] for n in values), 'or')}"
        )
    amount = _amount(values, int(seen.min()), int(seen.max()))
    if name == ROLL:
        return f"the roll is {amount}"
    whose = "the other's" if seat else "your"
    return f"{whose} {'Lives are' if name == LIVES_LEFT else f'{name} is'} {amount}"


def _amount(values: list[int], least: int, most: int) -> str:
    """Spell some values, of a variable that runs from `least` to `most`."""
    parts = []
    for run in np.split(values, np.flatnonzero(np.diff(values) > 1) + 1):
        low, high = run[0], run[-1]
        if high > low and high == most:
            parts.append(f"{low} or more")
        elif high > low and low == least:
            parts.append(f"{high} or less")
        else:
            parts += [f"{low} to {high}"] if high > low + 1 else list(map(str, run))
    return listed(parts, "or", most=len(parts))
