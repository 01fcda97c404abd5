"""Puts a card's amounts and conditions into English."""

from typing import assert_never

from matrixc.core.dice import Dice
from matrixc.core.prose import singular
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
from matrixc.fight.quantities import DISTANCE, QUANTITIES, SPELLING, STANDS_ON, TURN, WON_SET


def amount_words(amount: Amount) -> str:
    match amount:
        case Variable(name, who) if name in QUANTITIES:
            return _about(QUANTITIES[name].words, who)
        case Arithmetic(left, operator, right):
            sign = {Operator.PLUS: "plus", Operator.MINUS: "minus"}.get(operator, "times")
            return f"{amount_words(left)} {sign} {amount_words(right)}"
        case _:
            return SPELLING.amount(amount)


def unit_words(variable: Variable) -> str:
    """Return what follows `for each`, or nothing if the quantity is not counted so."""
    known = QUANTITIES.get(variable.name)
    return _about(known.unit, variable.who) if known else singular(variable.name)


def if_words(guard: Guard, *, at_ready: bool) -> str:
    """Return the opening that puts a condition on what follows, with its comma."""
    match guard:
        case ():
            return ""
        case (Condition(Dice() as dice, _, _) as test,):
            throw = "a die" if dice == Dice(1, 6) else amount_words(dice)
            result = _bound(test)
            if test.relation is Relation.PARITY:
                result = f"an {result} number"
            elif not isinstance(test.right, int):
                return f"{'at Ready, ' * at_ready}roll {throw}: if it is {result},"
            return f"{'at Ready, ' * at_ready}roll {throw}: on {result},"
        case (Condition(Variable(name), Relation.PARITY, odd),) if name == TURN:
            return f"in {'odd' if odd else 'even'} turns,"
        case (Condition(Variable(name), relation, int(turn)),) if name == TURN:
            later, earlier = f"from turn {turn} on,", f"up to turn {turn},"
            return {Relation.OR_MORE: later, Relation.OR_LESS: earlier}.get(
                relation, f"in turn {turn},"
            )
    words = _all(guard)
    if at_ready and words.startswith("your energy is") and len(guard) == 1:
        return f"if {words.replace('energy is', 'energy at Ready is', 1)},"
    return f"if {words}{' at Ready' * at_ready},"


def _about(words: str, who: Who) -> str:
    if who is Who.SELF:
        return words.format(you="you", your="your", s="")
    return words.format(you="your opponent", your="your opponent's", s="s")


def _all(guard: Guard) -> str:
    return " and ".join(map(_test, guard))


def _test(test: Test, negated: bool = False) -> str:
    match test:
        case Not():
            return _test(test.test, not negated)
        case AnyOf():
            return ", or ".join(map(_all, test.options))
        case Fact(name, subject, who):
            if name == WON_SET:
                return _about(f"{{you}} {'did not win' if negated else 'won'} the Set", who)
            whose = "you are" if who is Who.SELF else "your opponent is"
            return f"{whose} {'not ' * negated}{'on ' * (name == STANDS_ON)}{subject}"
        case Condition():
            return _comparison(test, "not " * negated)
        case _:
            assert_never(test)


def _bound(test: Condition) -> str:
    if test.relation is Relation.PARITY:
        return "odd" if test.right else "even"
    if test.relation is Relation.IS or isinstance(test.right, int):
        return f"{amount_words(test.right)} {test.relation}".removesuffix(" is")
    return (
        f"at {'least' if test.relation is Relation.OR_MORE else 'most'} {amount_words(test.right)}"
    )


def _comparison(test: Condition, no: str) -> str:
    left, relation, right = test
    is_exact, is_capped = relation is Relation.IS, relation in (Relation.IS, Relation.OR_LESS)
    if left == Variable(DISTANCE) and right == 1 and is_capped:
        return f"you are {no}in contact"
    if isinstance(left, Dice) and not no:
        return f"you roll {_bound(test)} on {amount_words(left)}"
    known = QUANTITIES.get(left.name) if isinstance(left, Variable) else None
    if no or not (known and known.tally and isinstance(right, int)) or relation is Relation.PARITY:
        return f"{amount_words(left)} is {no}{_bound(test)}"
    assert isinstance(left, Variable)
    count = f"exactly {right}" if is_exact else _bound(test).replace("less", "fewer")
    said = _about(known.tally[is_exact and right == 1], left.who)
    return said.replace("#", "no" if right == 0 and is_capped else count)
