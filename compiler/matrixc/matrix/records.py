"""Rules as plain data, for JSON and the Python tables. `matrix.stored` reads them back."""

from typing import assert_never

from matrixc.core.dice import Dice
from matrixc.core.rule import Amount, AnyOf, Arithmetic, Condition, Fact, Not, Test, Variable
from matrixc.matrix.effects import (
    DOUBLES,
    LIVES_LEFT,
    NEXT_ROLL,
    ROLL,
    Action,
    Bracket,
    Effect,
    Moment,
    Verb,
    is_basic,
)
from matrixc.matrix.tables import Character, Counter, MoveSet, amount_of

Record = dict[str, object]

PLAIN_FORMAT, EFFECTS_FORMAT, RULES_FORMAT = 1, 2, 3
VARIABLES = {LIVES_LEFT: "lives", ROLL: "roll", NEXT_ROLL: "next_roll"}
MOMENTS = {moment: moment.name.lower() for moment in Moment}
_MOST_IN_EFFECTS_FORMAT = 99


def format_of(character: Character) -> int:
    """Return the oldest format that holds a character, so that the most releases can read it."""
    is_large = any(each.most > _MOST_IN_EFFECTS_FORMAT for each in character.counters)
    if is_large or character.notes or not character.is_basic:
        return RULES_FORMAT
    return PLAIN_FORMAT if character.is_plain else EFFECTS_FORMAT


def counter_record(counter: Counter, format: int) -> Record:
    ends = {"wins_at": counter.wins_at, "loses_at": counter.loses_at}
    return {
        "start": counter.start,
        "most": counter.most,
        **(ends if format == RULES_FORMAT else {}),
    }


def dice_record(move_set: MoveSet, format: int) -> Record:
    amount = {"amount": _amount(amount_of(move_set.dice))} if format == RULES_FORMAT else {}
    return {"dice": str(move_set.dice), **amount}


def rule_records(character: Character) -> list[Record]:
    return [
        {"moment": MOMENTS[rule.moment], "effects": list(map(effect_record, rule.effects))}
        for rule in character.rules
    ]


def effect_record(each: Effect | Bracket) -> Record:
    parts: Record
    if isinstance(each, Bracket):
        parts = {
            "otherwise": each.otherwise,
            "if": list(map(_test, each.guard)),
            "may": each.may,
            "steps": list(map(effect_record, each.steps)),
        }
    elif is_basic(each):
        parts = {"amount": each.amount, "counter": each.counter} if each.counter else {}
    elif isinstance(each.verb, Action):
        parts = {"target": each.subject or None}
    elif each.verb in (Verb.MOVE, Verb.SKIP):
        parts = {"who": each.who.value} | ({"set": each.subject} if each.subject else {})
    else:
        changed = _amount(Variable(each.subject, each.who))
        parts = {"changes": changed, "amount": _amount(each.amount)}
    return {"kind": each.kind, **parts}


def _amount(amount: Amount) -> int | Record:
    match amount:
        case int():
            return amount
        case Dice(count, sides, keep):
            return {"kind": "dice", "count": count, "sides": sides, "keep": keep}
        case Variable(name, who) if name in VARIABLES:
            return {"kind": VARIABLES[name]} | ({} if name == ROLL else {"who": who.value})
        case Variable(name, who):
            return {"kind": "counter", "who": who.value, "counter": name}
        case Arithmetic(left, operator, right):
            return {"kind": operator.value, "left": _amount(left), "right": _amount(right)}
        case _:
            assert_never(amount)


def _test(test: Test) -> Record:
    match test:
        case Condition(left, relation, right):
            return {"kind": relation.value, "left": _amount(left), "right": _amount(right)}
        case Fact(name, subject, who):
            return {"kind": name} | ({} if name == DOUBLES else {"who": who.value, "set": subject})
        case Not():
            return {"kind": "not", "test": _test(test.test)}
        case AnyOf():
            return {"kind": "any", "options": [list(map(_test, each)) for each in test.options]}
        case _:
            assert_never(test)
