"""Reads back the brackets and amounts that `matrix.records` writes, and refuses unplayable ones."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from matrixc.core.dice import Dice
from matrixc.core.prose import shortened
from matrixc.core.rule import (
    Amount,
    AnyOf,
    Arithmetic,
    Condition,
    Fact,
    Guard,
    Not,
    Operator,
    Relation,
    Test,
    Variable,
    Who,
)
from matrixc.matrix.effects import (
    DOUBLES,
    IN_SET,
    LIVES_LEFT,
    NEXT_ROLL,
    ROLL,
    Action,
    Bracket,
    Effect,
    Effects,
    Gain,
    Moment,
    SendBack,
    Stun,
    Use,
    Verb,
    actions_at,
    effect,
    has_a_roll,
    is_counter,
)
from matrixc.matrix.records import VARIABLES
from matrixc.matrix.tables import dice_for
from matrixc.output.python import DamageError, field

_T = TypeVar("_T")
_LARGEST_WRITTEN = 999_999_999
_CHANGES = {"add": Verb.GAIN, "take": Verb.LOSE, "set": Verb.SET}
_VARIABLES = {kind: name for name, kind in VARIABLES.items()}


def number(record: object, key: str, least: int, most: int) -> int:
    found = field(record, key, int)
    if isinstance(found, bool) or not least <= found <= most:
        raise DamageError(f"`{key}` is out of range")
    return found


def one_of(record: object, key: str, known: Mapping[str, _T], what: str) -> _T:
    word = field(record, key, str)
    if word not in known:
        raise DamageError(f"`{shortened(word)}` is not {what}")
    return known[word]


@dataclass(frozen=True)
class Reader:
    """Reads what stands in one place: a special rule at `moment`, a cell, or a set's heading."""

    sets: Collection[str]
    counters: Collection[str]
    moment: Moment | None = None
    is_heading: bool = False

    def effects(self, record: object) -> Effects:
        found = tuple(map(self._bracket, field(record, "effects", list)))
        for before, each in zip((None, *found), found, strict=False):
            if isinstance(each, Bracket) and each.otherwise and not isinstance(before, Bracket):
                raise DamageError("an `otherwise` follows no bracket")
        return found

    def action(self, record: Any, key: str) -> tuple[Action, str | None]:
        """Return an action and its target."""
        action = one_of(record, key, {each.value: each for each in Action}, "an action")
        if action not in actions_at(self.moment):
            raise DamageError(f"`{action}` cannot happen there")
        if action is not Action.GOTO and record.get("target") is None:
            return action, None
        if self.moment or action not in (Action.GOTO, Action.PASS):
            raise DamageError(f"`{action}` cannot have a target")
        return action, self._set(record, "target")

    def amount(self, record: Any, key: str) -> Amount:
        """Return a whole amount, whose dice can all be thrown together."""
        amount = self._amount(record, key)
        if not dice_for(amount).can_be_rolled:
            raise DamageError(f"`{key}` has dice that matrixc cannot roll")
        return amount

    def _bracket(self, record: Any) -> Effect | Bracket:
        if field(record, "kind", str) != Bracket.kind:
            return self._step(record)
        steps = tuple(map(self._step, field(record, "steps", list)))
        if not steps or any(isinstance(each.verb, Action) for each in steps[:-1]):
            raise DamageError("a bracket has no steps, or has some after its action")
        may, otherwise = field(record, "may", bool), field(record, "otherwise", bool)
        return Bracket(None, self._guard(field(record, "if", list)), steps, may, otherwise)

    def _step(self, record: Any) -> Effect:
        match kind := field(record, "kind", str):
            case "use" | "gain":
                amount = number(record, "amount", 0, _LARGEST_WRITTEN)
                return (Use if kind == "use" else Gain)(amount, self._counter(record))
            case "send_back" | "stun":
                return Stun() if kind == "stun" else SendBack()
            case Verb.MOVE:
                return effect(Verb.MOVE, 0, self._set(record, "set"), _who(record))
            case Verb.SKIP:
                return effect(Verb.SKIP, who=_who(record))
            case _ if kind in _CHANGES:
                changed = self._variable(field(record, "changes", dict))
                if not self._can_change(changed, _CHANGES[kind]):
                    raise DamageError(f"`{kind}` cannot change `{VARIABLES[changed.name]}` there")
                return effect(_CHANGES[kind], self.amount(record, "amount"), *changed)
            case _ if kind in list(Action):
                action, target = self.action(record, "kind")
                return effect(action, subject=target or "")
        raise DamageError(f"`{shortened(kind)}` is not an effect")

    def _can_change(self, variable: Variable, verb: Verb) -> bool:
        if variable.name == LIVES_LEFT:
            return verb is Verb.GAIN
        is_timely = variable.name != ROLL or (self.moment is not None and has_a_roll(self.moment))
        return is_counter(variable.name) or (is_timely and verb is not Verb.SET)

    def _amount(self, record: Any, key: str) -> Amount:
        if not isinstance(amount := record.get(key), dict):
            return number(record, key, -_LARGEST_WRITTEN, _LARGEST_WRITTEN)
        kind = field(amount, "kind", str)
        if kind == "dice":
            return Dice(*(number(amount, part, -100, 100) for part in ("count", "sides", "keep")))
        if kind in (Operator.PLUS, Operator.MINUS, Operator.TIMES):
            left, right = self._amount(amount, "left"), self._amount(amount, "right")
            return Arithmetic(left, Operator(kind), right)
        variable = self._variable(amount)
        if variable.name == NEXT_ROLL:
            raise DamageError(f"`{kind}` is not an amount")
        return variable

    def _variable(self, record: Any) -> Variable:
        if record.get("kind") == "counter":
            return Variable(self._counter(record), _who(record))
        name = one_of(record, "kind", _VARIABLES, "an amount")
        if name != ROLL:
            return Variable(name, _who(record))
        self._need_a_roll("roll")
        return Variable(ROLL)

    def _guard(self, tests: object) -> Guard:
        if not isinstance(tests, list):
            raise DamageError("an option is not a list")
        return tuple(map(self._test, tests))

    def _test(self, record: Any) -> Test:
        kind = field(record, "kind", str)
        if kind == DOUBLES:
            self._need_a_roll(kind)
            return Fact(DOUBLES)
        if kind == IN_SET:
            return Fact(IN_SET, self._set(record, "set"), _who(record))
        if kind == "not":
            return Not(self._test(field(record, "test", dict)))
        if kind == "any":
            return AnyOf(tuple(map(self._guard, field(record, "options", list))))
        relation = one_of(record, "kind", {each.value: each for each in Relation}, "a test")
        return Condition(self.amount(record, "left"), relation, self.amount(record, "right"))

    def _need_a_roll(self, kind: str) -> None:
        if self.is_heading or not has_a_roll(self.moment):
            raise DamageError(f"`{kind}` stands where nothing has been rolled")

    def _counter(self, record: object) -> str:
        if (name := field(record, "counter", str)) not in self.counters:
            raise DamageError(f"a bracket names `{shortened(name)}`, which is not a counter")
        return name

    def _set(self, record: object, key: str) -> str:
        if (name := field(record, key, str)) not in self.sets:
            raise DamageError(f"`{key}` is `{shortened(name)}`, which is not a set")
        return name


def _who(record: object) -> Who:
    return one_of(record, "who", {each.value: each for each in Who}, "`self` or `other`")
