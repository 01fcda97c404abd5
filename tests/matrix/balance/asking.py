"""Short ways to ask for the balance of a text."""

from matrixc import Mode
from matrixc.core.game import DEFAULT_GAME
from matrixc.matrix.balance.one import Problem
from matrixc.matrix.balance.roster import Terms
from tests.matrix.odds.oracle import RIVAL
from tests.matrix.sheets import compiled


def balanced(text, opponents=(RIVAL,), progress=None, **terms):
    problem = Problem(compiled(text).entries[0], Mode.ENEMY, DEFAULT_GAME, tuple(opponents))
    return problem.solve(Terms(**{"pairs": None} | terms), progress)


def chances(fighter):
    """The chance of each maneuver in its set."""
    found = {}
    for each in fighter.sets:
        for row in each.rows:
            story = each.name, row.friend, row.enemy
            found[story] = (
                found.get(story, 0) + each.dice.count_throws(row.rolls) / each.dice.throws
            )
    return found


def is_gentle(before, after):
    old, new = chances(before), chances(after)
    return old.keys() == new.keys() and all(0.3333 < new[at] / old[at] < 3.0001 for at in old)
