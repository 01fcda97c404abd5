"""What each fighter has in a match: its own sets and counters, those lent, and their bounds."""

from dataclasses import replace

from matrixc.core.names import name_key
from matrixc.core.rule import Variable, bounds
from matrixc.matrix.effects import COIN, LIVES_LEFT, LOST_TURN, NEXT_ROLL, ROLL, Verb, steps_in
from matrixc.matrix.program import FIRST_BONUS, OF_THE_THROW, SHOWS_DOUBLES
from matrixc.matrix.tables import Character, amount_of

MAX_BONUS = 999
"""A roll and a bonus can feed each other without end, so a bonus stops at this, either way."""

_ANY = 10**9

Bounds = dict[str, tuple[int, int]]


def with_loans_from(lender: Character, fighter: Character) -> Character:
    """Return a fighter with the other's sets and counters too, where it lacks their names."""
    counters = {name_key(each.name) for each in fighter.counters}
    return replace(
        fighter,
        sets=(*fighter.sets, *(each for each in lender.sets if each.name not in fighter.set_named)),
        counters=(
            *fighter.counters,
            *(c for c in lender.counters if name_key(c.name) not in counters),
        ),
    )


def variables(fighter: Character, other: Character | None) -> tuple[dict[str, int], Bounds]:
    """Return a fighter's variables as a match begins, and their bounds.

    A match between basic characters needs no `other`, and has fewer variables.
    """
    start = {COIN: 0, LIVES_LEFT: fighter.lives, LOST_TURN: 0}
    start |= {each.name: each.start for each in fighter.counters}
    found = {COIN: (0, len(fighter.sets) - 1), LIVES_LEFT: (0, fighter.lives), LOST_TURN: (0, 1)}
    found |= {each.name: (0, each.most) for each in fighter.counters}
    if other is None:
        return start, found
    bonus, roll = _bonus_and_roll(fighter, other)
    found |= {NEXT_ROLL: bonus, FIRST_BONUS: bonus, ROLL: roll, SHOWS_DOUBLES: (0, 1)}
    return start | dict.fromkeys((NEXT_ROLL, *OF_THE_THROW), 0), found


def _bonus_and_roll(*pair: Character) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return bounds that hold for either fighter's waiting bonus, and for any roll."""
    known = {LIVES_LEFT: (0, max(each.lives for each in pair)), ROLL: (-_ANY, _ANY)}
    for counter in sorted((c for each in pair for c in each.counters), key=lambda c: c.most):
        known[name_key(counter.name)] = 0, counter.most

    def of(variable: Variable) -> tuple[int, int]:
        return known[name_key(variable.name)]

    def most(subject: str, verb: Verb) -> list[int]:
        rules = (step for each in pair for rule in each.rules for step in steps_in(rule.effects))
        steps = rules if subject == ROLL else (step for each in pair for step in each.effects)
        amounts = (each.amount for each in steps if (each.subject, each.verb) == (subject, verb))
        return [min(max(bounds(each, of)[1], 0), MAX_BONUS) for each in amounts]

    dice = [bounds(amount_of(each.dice), of) for fighter in pair for each in fighter.sets]
    # The first pass knows nothing of the roll, and the second narrows what reads it.
    for _ in range(2):
        bonus = (
            -max(most(NEXT_ROLL, Verb.LOSE), default=0),
            max(most(NEXT_ROLL, Verb.GAIN), default=0),
        )
        least = min(low for low, _ in dice) + bonus[0] - sum(most(ROLL, Verb.LOSE))
        highest = max(high for _, high in dice) + bonus[1] + sum(most(ROLL, Verb.GAIN))
        known[ROLL] = min(least, 0), max(highest, 0)
    return bonus, known[ROLL]
