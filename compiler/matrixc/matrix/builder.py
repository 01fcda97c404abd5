"""Builds a routine's flow chart from its ends back. It knows no rule of the game."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from matrixc.core.dice import MAX_FACES, Dice
from matrixc.core.errors import UsageError
from matrixc.core.rule import Amount, Condition, Variable, Who, dice_in, evaluate, terms, thrown
from matrixc.matrix.program import (
    OF_THE_THROW,
    Assign,
    Branch,
    End,
    Happening,
    Instruction,
    Label,
    Note,
    Pause,
    Purpose,
    Result,
    Stop,
)


class Builder:
    """Each method adds what comes before `then`, and returns its label. Equal parts are shared.

    `transient` names the variables that are cleared at each pause after which nothing reads them.
    """

    def __init__(self, reserved_pauses: int, transient: Sequence[str]) -> None:
        self.labels: dict[Instruction, Label] = {}
        self.pauses = [Pause({})] * reserved_pauses
        self._transient = transient
        self._live: list[frozenset[str]] = []
        self._known_pauses: dict[Hashable, int] = {}

    def reads(self, label: Label, name: str) -> bool:
        """Return whether a variable of the throw may be read, from a label on."""
        return name in self._live[label]

    def assign(self, variable: Variable, amount: Amount, then: Label) -> Label:
        if variable.name in OF_THE_THROW and not self.reads(then, variable.name):
            return then
        return self._add(Assign(variable, amount, then), [then], amount, written=variable.name)

    def branch(self, condition: Condition, yes: Label, no: Label) -> Label:
        if all(isinstance(term, int) for term in terms(condition)):
            return yes if evaluate(condition, lambda _: 0) else no
        return yes if yes == no else self._add(Branch(condition, yes, no), [yes, no], condition)

    def note(
        self,
        what: Happening,
        who: Who,
        then: Label,
        about: Hashable = None,
        amount: Amount = 0,
        was: Amount = 0,
    ) -> Label:
        return self._add(Note(what, who, about, amount, then, was), [then], amount, was)

    def end(self, winner: Who | None) -> Label:
        return self._add(End(winner), [])

    def stop(self, who: Who, pause: Amount, before: Sequence[Label] = ()) -> Label:
        """Go to a pause, after which the routine goes on at one of the labels `before`."""
        label = self._add(Stop(who, pause), before)
        for name in self._transient:
            if not self.reads(label, name):
                label = self._add(Assign(Variable(name), 0, label), [label])
        return label

    def pause(self, pause: Pause) -> Label:
        key = (
            pause.who,
            pause.dice,
            pause.set,
            pause.question,
            pause.purpose,
            *pause.branches,
            *pause.results.values(),
        )
        if key not in self._known_pauses:
            self._known_pauses[key] = len(self.pauses)
            self.pauses.append(pause)
        return self.stop(Who.SELF, self._known_pauses[key], list(pause.branches))

    def with_dice(
        self, who: Who, purpose: Purpose, amounts: Sequence[Amount], then: Callable[..., Label]
    ) -> Label:
        """Throw the dice of some amounts, if they have any, and pass them on without dice."""
        dice = [each for amount in amounts for each in dice_in(amount)]

        def entry(result: Result) -> Label:
            totals = iter(result[0])
            return then(*(thrown(amount, totals) for amount in amounts))

        return (
            self.pause(replace(throw(who, dice, entry), purpose=purpose))
            if dice
            else entry(((), False))
        )

    def _add(
        self,
        instruction: Instruction,
        after: Sequence[Label],
        *read: Amount | Condition,
        written: str = "",
    ) -> Label:
        label = self.labels.setdefault(instruction, len(self.labels))
        if label == len(self._live):
            live: frozenset[str] = frozenset()
            if self._transient:
                live = live.union(*(self._live[each] for each in after)) - {written}
                live |= {
                    term.name for each in read for term in terms(each) if isinstance(term, Variable)
                }
            self._live.append(live)
        return label


def throw(
    who: Who,
    dice: Sequence[Dice],
    entry: Callable[[Result], Label],
    name: str | None = None,
    doubles: bool = False,
) -> Pause:
    """Return the pause for some dice. `entry` gives where each result leads."""
    branches: dict[Label, int] = defaultdict(int)
    results = {}
    for result, count in _results(dice, doubles).items():
        results[result] = entry(result)
        branches[results[result]] += count
    return Pause(dict(branches), who, tuple(dice), results, name)


def _results(dice: Sequence[Dice], doubles: bool) -> dict[Result, int]:
    """Count the throws for each result. Faces are listed only if `doubles` matter."""
    found: dict[Result, int] = defaultdict(int)
    if doubles:
        if prod(each.count_faces for each in dice) > MAX_FACES:
            words = " and ".join(each.label for each in dice)
            message = f"a rule asks for doubles, and {words} are too many to look for them in"
            raise UsageError(message, "give that set fewer dice, or fewer sides")
        for groups in product(*(each.faces for each in dice)):
            faces = [face for group, _ in groups for face in group]
            totals = tuple(each.total(group) for each, (group, _) in zip(dice, groups, strict=True))
            found[totals, len(set(faces)) < len(faces)] += prod(count for _, count in groups)
    else:
        for shown in product(*(each.ways.items() for each in dice)):
            found[tuple(total for total, _ in shown), False] = prod(count for _, count in shown)
    return found
