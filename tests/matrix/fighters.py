"""Characters with lives, counters and effects, made straight from tables, and their rules by hand.

`successors` states the rules afresh, and shares no code with the engine.
"""

from fractions import Fraction
from random import Random

from flint import fmpq, fmpq_mat

from matrixc import (
    Action,
    Character,
    Counter,
    Dice,
    Gain,
    Mode,
    MoveSet,
    Outcome,
    Row,
    SendBack,
    Stun,
    Use,
)

PASS, WIN, LOSE, AGAIN, GOTO = Action.PASS, Action.WIN, Action.LOSE, Action.AGAIN, Action.GOTO


def cell(action, target=None, *effects, text="Strike"):
    return Outcome(text, action, target, effects=effects)


def table(name, *cells):
    """A set with one die, and a cell for each face."""
    rows = (Row((roll,), each, each) for roll, each in enumerate(cells, start=1))
    return MoveSet(name, "", Dice(1, len(cells)), tuple(rows))


def fighter(name, *sets, lives=1, counters=()):
    return Character(name, "", sets, lives, tuple(counters))


PLAIN = fighter(
    "PLAIN",
    table("A", cell(PASS), cell(PASS, "B"), cell(PASS), cell(WIN)),
    table("B", cell(PASS), cell(WIN), cell(LOSE), cell(GOTO, "A")),
)
GUNSLINGER = fighter(
    "GUNSLINGER",
    table(
        "A",
        cell(AGAIN, None, Stun(), text="Sand in the eyes"),
        cell(PASS, None, SendBack(), text="Shoulder charge"),
        cell(PASS, None, Gain(1, "Rage"), text="Take a punch"),
        cell(PASS, None, Gain(3, "Ammo"), text="Reload"),
        cell(GOTO, "D", Use(1, "Ammo"), text="Fire"),
        cell(WIN, None, Use(2, "Rage"), text="See red"),
    ),
    table("D", cell(WIN), cell(GOTO, "A"), cell(PASS), cell(LOSE)),
    lives=2,
    counters=[Counter("Ammo", 2, 2), Counter("Rage", 0, 2)],
)
ARCHER = fighter(
    "ARCHER",
    table(
        "A",
        cell(WIN, None, Use(1, "Arrows")),
        cell(PASS, None, Use(1, "Arrows")),
        cell(PASS, None, Gain(1, "Arrows")),
        cell(PASS),
    ),
    counters=[Counter("Arrows", 1, 3)],
)


def shover(name):
    """A fighter who needs two turns to win, and sends the other back on each."""
    return fighter(
        name,
        table("A", cell(PASS, "B", SendBack()), cell(PASS, None, SendBack())),
        table("B", cell(WIN), cell(PASS, None, SendBack())),
    )


def random_fighter(seed):
    rng = Random(seed)
    names = ["A", "B", "C"][: rng.randint(1, 3)]
    counters = [Counter(name, rng.randint(0, 1), rng.randint(1, 2)) for name in "XY"]
    counters = counters[: rng.choice([0, 1, 1, 2 if len(names) == 1 else 0])]
    pool = [kind(rng.randint(1, 2), each.name) for each in counters for kind in (Use, Gain)]
    pool += [each for each in (SendBack(), Stun()) if rng.random() < 0.5]

    def any_cell():
        action = rng.choice([PASS, PASS, PASS, GOTO, AGAIN, WIN, LOSE])
        target = rng.choice(names) if action in (PASS, GOTO) else None
        return cell(action, target, *rng.choices(pool, k=rng.randint(0, 3) if pool else 0))

    onward = [*(cell(rng.choice([PASS, GOTO]), name) for name in names[1:]), cell(WIN)]
    sets = [
        table(name, way, *(any_cell() for _ in range(4)))
        for name, way in zip(names, onward, strict=True)
    ]
    return fighter(f"F{seed}", *sets, lives=rng.choice([1, 1, 2, 3]), counters=counters)


def opening(pair):
    """The side to roll, whether the other is stunned, and each side's coin, counters and lives."""
    return 0, False, *(("A", tuple(c.start for c in each.counters), each.lives) for each in pair)


def successors(pair, state):
    """Each row with its chance, the next state or else the winner, and whether the turn ends."""
    side, stunned, *both = state
    move_set = pair[side].set_named[both[side][0]]
    for row in move_set.rows:
        outcome, sides = row.outcome(Mode.ENEMY), [list(each) for each in both]
        amounts = []
        for counter, held in zip(pair[side].counters, sides[side][1], strict=True):
            mine = [e for e in outcome.effects if getattr(e, "counter", None) == counter.name]
            left = held - sum(e.amount for e in mine if isinstance(e, Use))
            gained = sum(e.amount for e in mine if isinstance(e, Gain))
            amounts.append(None if left < 0 else min(counter.most, left + gained))
        if None in amounts:
            outcome = cell(PASS)
        else:
            sides[side][:2] = outcome.target or sides[side][0], tuple(amounts)
        if SendBack() in outcome.effects:
            sides[1 - side][0] = "A"
        stun, roller = stunned or Stun() in outcome.effects, side
        if outcome.action in (WIN, Action.KILL, LOSE):
            roller, stun = side if outcome.action is LOSE else 1 - side, False
            sides[roller][2] -= 1
            sides[0][0] = sides[1][0] = "A"
        elif outcome.action is PASS:
            roller, stun = side if stun else 1 - side, False
        after = (roller, stun, *map(tuple, sides)) if sides[roller][2] else 1 - roller
        yield row, move_set.dice.chance(row.rolls), after, outcome.action not in (GOTO, AGAIN)


def solve(*pair):
    """For each state: the first's chance, the turns and the rolls, by one exact solve."""
    number, moves = {opening(pair): 0}, []
    for state in (states := list(number)):
        moves.append(list(successors(pair, state)))
        for _, _, after, _ in moves[-1]:
            if after not in (0, 1) and after not in number:
                number[after] = len(states)
                states.append(after)
    left, right = fmpq_mat(len(states), len(states)), fmpq_mat(len(states), 3)
    for at, rows in enumerate(moves):
        left[at, at] = right[at, 2] = 1
        for _, fraction, after, ends_turn in rows:
            chance = fmpq(fraction.numerator, fraction.denominator)
            right[at, 0] += chance * (after == 0)
            right[at, 1] += chance * ends_turn
            if after in number:
                left[at, number[after]] -= chance
    rows = left.solve(right).tolist()
    return {
        state: tuple(Fraction(int(value.p), int(value.q)) for value in row)
        for state, row in zip(states, rows, strict=True)
    }


def true_odds(*pair):
    return solve(*pair)[opening(pair)]


def true_strength(character, opponents):
    wins = (true_odds(character, each)[0] + 1 - true_odds(each, character)[0] for each in opponents)
    return float(sum(wins) / 2 / len(opponents))
