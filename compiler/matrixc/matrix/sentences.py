"""Says rules in English, for a player at the table. "You" is whoever follows the rule."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never

from matrixc.core.dice import Dice
from matrixc.core.prose import listed, singular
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
    dice_in,
)
from matrixc.matrix.effects import (
    DOUBLES,
    LIVES_LEFT,
    NEXT_ROLL,
    ROLL,
    START,
    Action,
    Bracket,
    Effect,
    Effects,
    Moment,
    SpecialRule,
    Stun,
    Use,
    Verb,
    price,
    steps_in,
)
from matrixc.matrix.tables import Outcome

_WHOSE = {Who.SELF: "your", Who.OTHER: "your opponent's"}
_PRONOUNS = {
    "your opponent's": "their",
    "make your opponent": "make them",
    "your opponent has": "they have",
    "your opponent does": "they do",
    "your opponent is": "they are",
    "your opponent gains": "they gain",
    "your opponent loses": "they lose",
}
_OPPONENT = re.compile("|".join([*_PRONOUNS, "your opponent"]))
_ACTIONS = {
    Action.GOTO: "roll there",
    Action.AGAIN: "go again",
    Action.PASS: "end your turn",
    Action.WIN: "win",
    Action.KILL: "win",
    Action.LOSE: "lose the fight",
    Action.DRAW: "end the match in a draw",
    Action.OTHERS_SET: "roll on the set where your opponent's coin is",
    Action.REROLL: "reroll",
    Action.SURVIVE: "stay in the fight",
}
_ENDINGS = {Action.WIN: "YOU WIN", Action.KILL: "YOU KILL/WIN", Action.LOSE: "YOU LOSE"}
_IN_OTHERS_TURN = {Action.PASS: "end your opponent's turn", Action.REROLL: "make them reroll"}
_OPERATORS = {Operator.PLUS: "plus", Operator.MINUS: "minus", Operator.TIMES: "times"}
_COMPARISONS = {
    Relation.IS: ("the same as", "not the same as"),
    Relation.OR_MORE: ("at least", "less than"),
    Relation.OR_LESS: ("no more than", "more than"),
}


def cell_sentences(effects: Effects) -> list[str]:
    """Return what a cell's brackets say, with its price first."""
    cost = [f"use {_price(effects)}"] if price(effects) else []
    return list(map(_sentence, [*cost, *_clauses(effects, None)]))


def rule_sentences(rule: SpecialRule) -> str:
    """Return what a special rule says after its `moment_words`."""
    cost = f"use {_price(rule.effects)} (if you can't, skip this rule)"
    clauses = [*([cost] if price(rule.effects) else []), *_clauses(rule.effects, rule.moment)]
    if any(_moves_the_roller(step, rule.moment) for step in steps_in(rule.effects)):
        clauses.append("the row that was just rolled still counts")
    first, *rest = map(_sentence, clauses or ["nothing happens"])
    return " ".join([first if first.startswith("YOU") else first[0].lower() + first[1:], *rest])


def _moves_the_roller(step: Effect, moment: Moment) -> bool:
    roller = {Moment.YOUR_ROLL: Who.SELF, Moment.OTHERS_ROLL: Who.OTHER}.get(moment)
    return step.verb is Verb.MOVE and step.who is roller


def say_rule(rule: SpecialRule) -> str:
    return f"{moment_words(rule.moment)}, {rule_sentences(rule)}"


def moment_words(moment: Moment) -> str:
    return moment.replace("the other", "your opponent")


def say(each: Effect | Bracket, moment: Moment | None = None) -> str:
    """Return one bracket as a sentence. `moment` is that of its rule, or None in a cell."""
    return _sentence(_clause(each, moment))


def offer(bracket: Bracket, moment: Moment | None = None) -> str:
    """Return what a bracket does, in words that can follow "you may": `use 1 Luck to reroll`."""
    orders = _all_orders(bracket.steps, moment)
    cost = f"use {_price(bracket.steps)}" if price(bracket.steps) else ""
    return " to ".join(filter(None, (cost, listed(orders, most=len(orders)))))


def ends_in_choice(effects: Effects) -> bool:
    """Return whether what follows these brackets is done only if none of their last chain is."""
    for each in reversed(effects):
        if isinstance(each, Effect) or not any(isinstance(s.verb, Action) for s in each.steps):
            return False
        if not each.otherwise:
            return True
    return False


def gives_another_turn(outcome: Outcome) -> bool:
    """Return whether a cell ends the turn after making the opponent, and nobody else, lose one."""
    skips = {step for step in steps_in(outcome.effects) if step.verb is Verb.SKIP}
    return outcome.action is Action.PASS and Stun() in outcome.effects and len(skips) == 1


def quantity(amount: int, name: str) -> str:
    """Return so much of a counter: `2 Knives`, `1 Knife` or `1 Health`."""
    return f"{amount} {singular(_noun(name)) if amount == 1 else _noun(name)}"


def dice_words(dice: Dice) -> str:
    """Return `a die`, `2 dice`, `a d8` or `3 d4s`, and which of them count."""
    if dice.count == 1:
        return "a die" if dice.sides == 6 else f"a d{dice.sides}"
    thrown = f"{dice.count} dice" if dice.sides == 6 else f"{dice.count} d{dice.sides}s"
    end = "highest" if dice.keep > 0 else "lowest"
    kept = end if abs(dice.keep) == 1 else f"{end} {abs(dice.keep)}"
    return f"{thrown} (keep the {kept})" if dice.keep else thrown


def throw_words(amount: Amount) -> str:
    """Return how to throw a heading's dice: `roll a die, then add your Venom`."""
    match amount:
        case Dice():
            return f"roll {dice_words(amount)}"
        case Arithmetic(left, Operator.TIMES, right) if dice_in(left):
            return f"{throw_words(left)}, then multiply by {amount_words(right)}"
        case Arithmetic(left, operator, right) if dice_in(left):
            verb = "add" if operator is Operator.PLUS else "take away"
            return f"{throw_words(left)}, then {verb} {amount_words(right)}"
    return f"work out {amount_words(amount)}"


def amount_words(amount: Amount) -> str:
    match amount:
        case int():
            return str(amount)
        case Dice():
            return f"a new roll of {dice_words(amount)}"
        case Variable(name, who):
            return "the number rolled" if name == ROLL else f"{_WHOSE[who]} {_noun(name)}"
        case Arithmetic(left, operator, right):
            return f"{_operand(left, operator)} {_OPERATORS[operator]} {_operand(right, operator)}"
        case _:
            assert_never(amount)


def guard_words(guard: Guard) -> str:
    """Return a guard in words that can follow "if"."""
    return " and ".join(map(_test, guard))


def _sentence(clause: str) -> str:
    """Return a clause as a sentence, in which the opponent is named once and is then "they"."""
    first = _OPPONENT.search(clause)
    at = first.end() if first else 0
    text = clause[:at] + _OPPONENT.sub(lambda it: _PRONOUNS.get(it[0], "them"), clause[at:])
    return f"{text[0].upper()}{text[1:]}."


def _clauses(effects: Effects, moment: Moment | None) -> Iterator[str]:
    rest = tuple(each for each in effects if not isinstance(each, Use))
    for at, each in enumerate(rest):
        clause = _clause(each, moment)
        needs_link = ends_in_choice(rest[:at]) and not clause.startswith("otherwise")
        yield f"otherwise, {clause}" if needs_link else clause


def _clause(each: Effect | Bracket, moment: Moment | None) -> str:
    if isinstance(each, Effect):
        return f"use {_price([each])}" if isinstance(each, Use) else _statement([each], moment)
    throw, tests = _throw_and_tests(each.guard)
    cost = price(each.steps)
    if each.may:
        order = f"you may {offer(each, moment)}"
    elif cost:
        tests.append(f"you have {_price(each.steps)}")
        is_one = len(cost) == 1 and all(
            n == 1 or singular(name) == name for name, n in cost.items()
        )
        orders = _all_orders(each.steps, moment)
        order = f"use {'it' if is_one else 'them'}" + f" to {listed(orders, most=99)}" * bool(
            orders
        )
    else:
        order = _statement(each.steps, moment)
    # Without the comma, the price would seem to belong to the last of the alternatives.
    joint = ", and " if any(isinstance(test, AnyOf) for test in each.guard) else " and "
    condition = f"{throw}if {joint.join(tests)}, " if tests else ""
    return f"{'otherwise, ' * each.otherwise}{condition}{order}"


def _throw_and_tests(guard: Guard) -> tuple[str, list[str]]:
    """Return the tests in words. One of plain dice comes first, after a word to throw them."""
    for test in guard:
        if isinstance(test, Condition) and isinstance(test.left, Dice) and not dice_in(test.right):
            subject = "it" if test.left.count == 1 else "the total"
            rest = list(guard)
            rest.remove(test)
            throw = f"roll {dice_words(test.left)}: "
            return throw, [f"{subject} is {_compared(test, True)}", *map(_test, rest)]
    return "", list(map(_test, guard))


def _price(effects: Sequence[Effect | Bracket]) -> str:
    return listed(quantity(amount, name) for name, amount in price(effects).items())


def _statement(steps: Sequence[Effect], moment: Moment | None) -> str:
    """Say steps that simply happen. Only one that stands alone can have a subject of its own."""
    *before, last = steps
    if isinstance(last.verb, Action) and last.verb in _ENDINGS:
        orders = listed(_all_orders(before, moment), most=99)
        return f"{orders}, and " * bool(orders) + _ENDINGS[last.verb]
    said = _all_orders(steps, moment)
    if len(said) == 1:
        return re.sub(r"^make your opponent (gain|lose)", r"your opponent \1s", said[0])
    return listed(said, most=len(said))


def _all_orders(steps: Sequence[Effect], moment: Moment | None) -> list[str]:
    """Return all but the prices, as orders."""
    orders: list[str] = []
    for order in (d for step in steps if not isinstance(step, Use) for d in _orders(step, moment)):
        could_be_theirs = order.startswith(("gain", "lose")) and any("make " in d for d in orders)
        orders.append(f"{order} yourself" if could_be_theirs else order)
    return orders


def _orders(step: Effect, moment: Moment | None) -> list[str]:
    whose = _WHOSE[step.who]
    match verb := step.verb:
        case Action():
            is_others = moment in (Moment.OTHERS_START, Moment.OTHERS_ROLL)
            words = (_ACTIONS | _IN_OTHERS_TURN if is_others else _ACTIONS)[verb]
            return [f"go to set {step.subject}", words] if step.subject else [words]
        case Verb.MOVE:
            return [f"move {whose} coin {'back ' * (step.subject == START)}to set {step.subject}"]
        case Verb.SKIP:
            return ["lose your next turn" if step.who is Who.SELF else _by(step, "lose a turn")]
        case Verb.USE | Verb.GAIN | Verb.LOSE | Verb.SET:
            if isinstance(step.amount, Dice):
                return [f"roll {dice_words(step.amount)}", _change(step, "that number")]
            return [_change(step, amount_words(step.amount))]
        case _:
            assert_never(verb)


def _by(step: Effect, order: str) -> str:
    return order if step.who is Who.SELF else f"make your opponent {order}"


def _change(step: Effect, amount: str) -> str:
    holder, noun = Variable(step.subject, step.who), _noun(step.subject)
    subject, gains = amount_words(holder), step.verb is Verb.GAIN
    if step.verb is Verb.SET:
        return f"set {subject} to {amount}"
    if step.subject in (ROLL, NEXT_ROLL):
        return f"add {amount} to {subject}" if gains else f"take {amount} off {subject}"
    if isinstance(step.amount, int):
        some = quantity(step.amount, step.subject)
    elif isinstance(step.amount, Dice):
        some = f"that {'much' if singular(noun) == noun else 'many'} {noun}"
    elif step.amount == holder and not gains:
        some = f"all {'your' if step.who is Who.SELF else 'their'} {noun}"
    else:
        return f"add {amount} to {subject}" if gains else f"lower {subject} by {amount}"
    return _by(step, f"{'gain' if gains else 'lose'} {some}")


def _noun(name: str) -> str:
    return {LIVES_LEFT: "Lives", NEXT_ROLL: "next roll"}.get(name, name)


def _operand(amount: Amount, outer: Operator) -> str:
    is_nested = isinstance(amount, Arithmetic) and (
        (amount.operator is Operator.TIMES) != (outer is Operator.TIMES)
    )
    return f"({amount_words(amount)})" if is_nested else amount_words(amount)


def _test(test: Test, holds: bool = True) -> str:
    match test:
        case Condition(Variable(name, who), relation, int(amount)) if (
            name != ROLL and relation is not Relation.PARITY
        ):
            has = "you have" if who is Who.SELF else "your opponent has"
            return f"{has} {_holding(name, relation, amount, holds)}"
        case Condition():
            subject = amount_words(test.left)
            is_plural = isinstance(test.left, Variable) and singular(subject) != subject
            return f"{subject} {'are' if is_plural else 'is'} {_compared(test, holds)}"
        case Fact(name) if name == DOUBLES:
            return f"the dice {'show' if holds else 'do not show'} doubles"
        case Fact(_, subject, who):
            return f"{_WHOSE[who]} coin is {'' if holds else 'not '}on set {subject}"
        case Not():
            return _test(test.test, not holds)
        case AnyOf() if holds:
            is_long = any(len(option) > 1 for option in test.options)
            return (", or if " if is_long else " or ").join(map(guard_words, test.options))
        case AnyOf():
            return f"it is not so that {_test(test)}"
        case _:
            assert_never(test)


def _holding(name: str, relation: Relation, amount: int, holds: bool) -> str:
    """Return how much of a counter a fighter has, in words that can follow "you have"."""
    if (relation, amount) in ((Relation.IS, 0), (Relation.OR_LESS, 0), (Relation.OR_MORE, 1)):
        return f"{'any' if holds == bool(amount) else 'no'} {_noun(name)}"
    some = quantity(amount, name)
    if relation is Relation.IS:
        return f"exactly {some}" if holds else f"more or less than {some}"
    return f"{some} {relation}" if holds else f"{_COMPARISONS[relation][1]} {some}"


def _compared(test: Condition, holds: bool) -> str:
    """Return the right side of a comparison, in words that can follow "is"."""
    _, relation, right = test
    if relation is Relation.PARITY:
        return "odd" if bool(right) == holds else "even"
    if isinstance(right, int) and relation is Relation.IS:
        return str(right) if holds else f"not {right}"
    if isinstance(right, int) and holds:
        return f"{right} {relation}"
    return f"{_COMPARISONS[relation][not holds]} {amount_words(right)}"
