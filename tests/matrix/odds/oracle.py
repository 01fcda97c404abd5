"""The plain way to the odds: one exact solve of the chain of pairs, straight from the tables."""

from fractions import Fraction

from flint import fmpq, fmpq_mat

from matrixc import Action, Mode
from tests.matrix.sheets import character

START = (0, "A", "A")


def _rolls(fighters, mode, state):
    """Each row as its chance, and the next state or else the winner."""
    side, *coins = state
    move_set = fighters[side].set_named[coins[side]]
    for row in move_set.rows:
        outcome, chance = row.outcome(mode), move_set.dice.chance(row.rolls)
        moved = [*coins]
        moved[side] = outcome.target or coins[side]
        if outcome.action in (Action.WIN, Action.KILL, Action.LOSE):
            yield chance, 1 - side if outcome.action is Action.LOSE else side
        else:
            yield chance, (1 - side if outcome.action is Action.PASS else side, *moved)


def solve_pairs(first, second, mode=Mode.ENEMY):
    """For each (fighter to roll, first's set, second's set): first wins, turns and rolls."""
    states, moves = [START], {}
    for state in states:
        moves[state] = list(_rolls((first, second), mode, state))
        states += {to: 0 for _, to in moves[state] if to not in (0, 1) and to not in states}
    left, right = fmpq_mat(len(states), len(states)), fmpq_mat(len(states), 3)
    for at, state in enumerate(states):
        left[at, at] = right[at, 2] = 1
        for fraction, to in moves[state]:
            chance = fmpq(fraction.numerator, fraction.denominator)
            if to in (0, 1):
                right[at, 0] += chance * (to == 0)
            else:
                left[at, states.index(to)] -= chance
            right[at, 1] += chance * (to in (0, 1) or to[0] != state[0])
    rows = left.solve(right).tolist()
    return {
        state: tuple(Fraction(int(value.p), int(value.q)) for value in row)
        for state, row in zip(states, rows, strict=True)
    }


def plain_odds(first, second, mode=Mode.ENEMY):
    return solve_pairs(first, second, mode)[START]


def plain_strength(fighter, opponents, mode=Mode.ENEMY):
    wins = sum(
        plain_odds(fighter, each, mode)[0] + 1 - plain_odds(each, fighter, mode)[0]
        for each in opponents
    )
    return wins / (2 * len(opponents))


def ending_on_turn(first, second, turns, mode=Mode.ENEMY):
    """The chance that the match ends on each of its first turns, worked out roll by roll."""
    waiting, ended = {START: 1.0}, []
    for _ in range(turns):
        rolling, waiting = waiting, {}
        ended.append(0.0)
        while sum(rolling.values()) > 1e-15:
            now, rolling = rolling, {}
            for state, held in now.items():
                for chance, to in _rolls((first, second), mode, state):
                    if to in (0, 1):
                        ended[-1] += held * chance
                    else:
                        pile = rolling if to[0] == state[0] else waiting
                        pile[to] = pile.get(to, 0) + held * chance
    return ended


def rare(name, dice, on_lowest, otherwise):
    """Wanders between two sets, and does `on_lowest` only on the lowest throw of `dice` d100."""
    return character(
        f"{name}\n> Slow.\n"
        f"SET A ({dice}d100) // allow: never-wins\n"
        f"{dice} Rare {on_lowest}\n{dice + 1}-{40 * dice} Step Go to B\n"
        f"{40 * dice + 1}+ Wait {otherwise}\n"
        "SET B (1 die)\n1-2 Return Go to A\n3 Stay Go again\n"
        f"4-6 Rest {otherwise}\n"
    )


HARD = [
    rare("SLOW", 8, "YOU WIN", "[other turn]"),
    rare("SLOWER", 20, "YOU WIN", "[other turn]"),
    rare("PLODDER", 2, "YOU WIN", "[other turn]"),
    rare("DOOMED", 8, "YOU LOSE", "[other turn]"),
    rare("LONGTURN", 8, "YOU WIN", "Go again"),
    character("QUICK\nSET A\n2-12 At once YOU WIN"),
    character("LOSER\nSET A // allow: never-wins\n2-4 Trip YOU LOSE\n5-12 Wait [other turn]"),
    character(
        "CLOCK\nSET A (7d100)\n7 Strike YOU WIN\n8+ Tick Go to B, [other turn]\n"
        "SET B\n2-12 Tock Go to A, [other turn]"
    ),
    character(
        "TRAPPER\nSET A\n2-5 Hit YOU WIN\n6-12 Miss [other turn]\n"
        "SET T // allow: unreachable-set\n2-12 Spin Go again"
    ),
    character(
        "SPLIT\nSET A\n2-11 Hit YOU WIN\n12 Sink Go to B\n"
        "SET B (8d100)\n8 Rise Go to A\n9+ Flounder [other turn]"
    ),
]


NOVA = """
NOVA
SET A (d100)
1-{leap} Leap Go to B
{next}-50 Jab Go again
51-95 Miss [other turn]
96-100 Slip YOU LOSE
SET B (1 die)
1 Finish YOU WIN
2-3 Retreat Go to A, [other turn]
4-6 Wait [other turn]
"""
nova = character(NOVA.format(leap=30, next=31))
clumsy = character("CLUMSY\nSET A\n2-3 Hit YOU WIN\n4 Fall YOU LOSE\n5-12 Miss [other turn]")
RIVAL = character("RIVAL\nSET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]")
