"""An effect as plain data in a table module, and back. Only a composed line needs format 3."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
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
from matrixc.fight.effects import Effect, Moment, Stay, Step
from matrixc.fight.quantities import FACTS
from matrixc.fight.verbs.table import VERBS
from matrixc.fight.verbs.verb import PARTS
from matrixc.output.python import DamageError, field

_T = TypeVar("_T")
_Word = TypeVar("_Word", bound=StrEnum)


def effect_record(effect: Effect) -> dict[str, object]:
    when = {"when": effect.moment.value} if effect.moment else {}
    if effect.is_simple:
        keys = ("energy", "or_more")
        guard = {"if": dict(zip(keys, effect.threshold, strict=True))} if effect.guard else {}
        return {**guard, **when, **_step_record(effect.step)}
    record = {
        "lasts": list(effect.lasts or ()),
        "guard": _guard_record(effect.guard),
        **when,
        "otherwise": effect.otherwise,
        "check": _guard_record(effect.check),
        "may": effect.may,
        "then": list(effect.then or ()),
        "steps": list(map(_step_record, effect.steps)),
    }
    return {key: value for key, value in record.items() if value}


def _step_record(step: Step) -> dict[str, object]:
    parts = {key: getattr(step, PARTS[key].field) for key in step.verb.parts}
    parts |= {"target": step.who} if step.is_turned else {}
    parts |= {} if step.formula is None else {"size": _amount_record(step.formula)}
    parts |= {"ground": list(map(effect_record, step.ground))} if step.ground else {}
    return {"effect": step.verb.name, **parts}


def _amount_record(amount: Amount | Condition) -> object:
    if isinstance(amount, Dice):
        return {"dice": amount.count, "sides": amount.sides, "keep": amount.keep}
    if isinstance(amount, Variable):
        return {"name": amount.name, "of": amount.who.value}
    if isinstance(amount, int):
        return amount
    return [_amount_record(amount.left), amount[1].value, _amount_record(amount.right)]


def _guard_record(guard: Guard) -> list[object]:
    return list(map(_test_record, guard))


def _test_record(test: Test) -> object:
    if isinstance(test, Not):
        return {"not": _test_record(test.test)}
    if isinstance(test, AnyOf):
        return {"any": list(map(_guard_record, test.options))}
    if isinstance(test, Fact):
        return {"fact": test.name, "subject": test.subject, "of": test.who.value}
    return _amount_record(test)


def read_effects(record: object, key: str = "effects") -> tuple[Effect, ...]:
    return tuple(map(_effect, field(record, key, list)))


def _effect(record: Any) -> Effect:
    if isinstance(record, Mapping) and "steps" in record:
        return _composed(record)
    effect = _step(record).alone()
    if "when" in record:
        if not effect.verb.is_instant:
            raise DamageError(f"`{effect}` cannot have a `when`")
        effect = effect.at(word(record, "when", Moment))
    if "if" in record:
        guard = record["if"]
        effect = effect.if_energy(field(guard, "energy", int), field(guard, "or_more", bool))
    return effect


def _composed(record: Mapping[str, Any]) -> Effect:
    if not (steps := tuple(map(_step, field(record, "steps", list)))):
        raise DamageError("a line has no steps")
    moment = word(record, "when", Moment) if "when" in record else None
    guard, check = (_guard(record.get(key, [])) for key in ("guard", "check"))
    may, otherwise = (key in record and field(record, key, bool) for key in ("may", "otherwise"))
    lasts, then = (_stay(record.get(key)) for key in ("lasts", "then"))
    return Effect(moment, guard, steps, may, otherwise, check, lasts, then)


def _stay(turns: object) -> Stay | None:
    match turns:
        case None:
            return None
        case [int(first), int(last)] if 0 <= first <= min(1, last):
            return Stay(first, last)
    raise _unknown(turns)


def _step(record: Any) -> Step:
    verb = named(field(record, "effect", str), VERBS)
    step = verb(*(_part(record, key, PARTS[key].type) for key in verb.parts)).step
    return replace(
        step,
        who=word(record, "target", Who) if "target" in record else step.who,
        formula=_amount(record["size"]) if "size" in record else None,
        ground=read_effects(record, "ground") if "ground" in record else (),
    )


def _part(record: object, key: str, kind: Any) -> object:
    return word(record, key, kind) if issubclass(kind, StrEnum) else field(record, key, kind)


def _amount(record: object) -> Amount:
    match record:
        case int():
            return record
        case {"dice": int(count), "sides": int(sides), "keep": int(keep)}:
            return Dice(count, sides, keep)
        case {"name": str(name)}:
            return Variable(name, word(record, "of", Who))
        case [left, "+" | "-" | "x" as operator, right]:
            return Arithmetic(_amount(left), Operator(operator), _amount(right))
    raise _unknown(record)


def _guard(record: object) -> Guard:
    if not isinstance(record, list):
        raise _unknown(record)
    return tuple(map(_test, record))


def _test(record: object) -> Test:
    match record:
        case {"not": test}:
            return Not(_test(test))
        case {"any": list(options)}:
            return AnyOf(tuple(map(_guard, options)))
        case {"fact": str(name), "subject": str(subject)} if name in FACTS:
            return Fact(name, subject, word(record, "of", Who))
        case [left, relation, right]:
            relations = {each.value: each for each in Relation}
            return Condition(_amount(left), named(relation, relations), _amount(right))
    raise _unknown(record)


def _unknown(value: object) -> DamageError:
    return DamageError(f"`{shortened(str(value))}` is unknown")


def word(record: object, key: str, words: type[_Word]) -> _Word:
    return named(field(record, key, str), {each.value: each for each in words})


def named(name: object, known: Mapping[str, _T]) -> _T:
    if text(name) not in known:
        raise _unknown(name)
    return known[str(name)]


def text(value: object) -> str:
    if not isinstance(value, str):
        raise DamageError(f"`{shortened(str(value))}` is not a str")
    return value
