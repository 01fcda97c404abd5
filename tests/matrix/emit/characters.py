"""Invented characters that are larger or stranger than the published six."""

import random

from matrixc.core.dice import Dice
from matrixc.matrix.effects import Action, Gain, SendBack, Stun, Use
from matrixc.matrix.tables import Character, Counter, Mode, MoveSet, Outcome, Row

HOSTILE = '<script>alert(1)</script> & "q" \'a\' \\N #panic() $x$ *b* {{7*7}} ]]> """'


def row(rolls, text, action, target=None):
    outcome = Outcome(text, action, target)
    return Row(tuple(rolls), outcome, outcome)


def finish(name, back):
    rows = (
        Row(
            tuple(range(2, 9)),
            Outcome("Friend taps out", Action.WIN),
            Outcome("Enemy falls", Action.KILL),
        ),
        Row(
            tuple(range(9, 13)),
            Outcome("Friend escapes", Action.GOTO, back, back=True),
            Outcome("You slip off the roof", Action.LOSE),
        ),
    )
    return MoveSet(name, "FINISH", Dice(), rows, tuple(Mode))


def sprawling(count, name="SPRAWL", seed=1):
    """`count` sets, half of them finishes; each move set leads to the next and two at random."""
    rng = random.Random(seed)
    names = ["A", *(f"M{n}" for n in range(2, count // 2 + 1))]
    sets = []
    for here, following in zip(names, [*names[1:], "A"], strict=True):
        rows = (
            row([2, 3], "Leap at the opening", Action.GOTO, f"{here}X"),
            row([4], "Change stance", Action.GOTO, following),
            row([5, 9], "Quick jab", Action.AGAIN),
            row([6, 7, 8], "Your kick misses", Action.PASS),
            row([10], "Roll aside", Action.GOTO, rng.choice(names)),
            row([11, 12], "Fall back", Action.PASS, rng.choice(names)),
        )
        sets += [MoveSet(here, f"STANCE {here}", Dice(), rows), finish(f"{here}X", here)]
    return Character(name, "Knows every stance.", tuple(sets))


def percentile(name="CENTURY"):
    """One table that is longer than a page."""
    rows = [row([n], f"Maneuver number {n} of many", Action.PASS) for n in range(1, 100)]
    rows.append(row([100], "The last word", Action.GOTO, "AX"))
    return Character(name, "", (MoveSet("A", "ALL", Dice(1, 100), tuple(rows)), finish("AX", "A")))


def saying(text, name="NOVA"):
    """A small character with `text` wherever an author can put text."""
    rows = (row(range(2, 12), text, Action.PASS), row([12], "Haymaker", Action.WIN))
    return Character(name, text, (MoveSet("A", text, Dice(), rows),))


def hub(count, name="HUB"):
    """Set A leads to each of the other sets, and they all lead back."""
    names = [f"S{n}" for n in range(1, count)]
    exits = [row([n], "Pick a style", Action.GOTO, to) for n, to in enumerate(names, start=1)]
    rows = (
        row([2, 3], "Finisher", Action.WIN),
        row(range(4, 10), "Miss", Action.PASS),
        row([10], "Feint", Action.AGAIN),
        row([11, 12], "Regroup", Action.GOTO, "A"),
    )
    spokes = [MoveSet(spoke, "STYLE", Dice(), rows) for spoke in names]
    return Character(name, "", (MoveSet("A", "HUB", Dice(1, count - 1), tuple(exits)), *spokes))


def chain(count, name="CHAIN"):
    """Each set leads only to the next."""
    names = ["A", *(f"S{n}" for n in range(2, count + 1))]
    onward = [row(range(7, 13), "Advance", Action.GOTO, to) for to in names[1:]]
    onward.append(row(range(7, 13), "Arrive", Action.WIN))
    wait = row(range(2, 7), "Wait", Action.PASS)
    sets = (MoveSet(n, "STEP", Dice(), (wait, on)) for n, on in zip(names, onward, strict=True))
    return Character(name, "", tuple(sets))


def gunslinger(name="THE GUNSLINGER"):
    """Has lives, two counters and every effect: on arrows, in boxes and in an `If` cell."""

    def doing(rolls, action, target, *effects):
        outcome = Outcome("", action, target, effects=effects)
        return Row(tuple(rolls), outcome, outcome)

    basic = (
        doing([2, 3], Action.AGAIN, None, Stun()),
        doing([4], Action.PASS, None, SendBack()),
        doing([5, 6], Action.PASS, None, Gain(1, "Rage")),
        doing([7, 8], Action.PASS, None),
        doing([9], Action.PASS, "D"),
        doing([10], Action.PASS, None, Gain(3, "Ammo")),
        doing([11], Action.GOTO, "D", Use(1, "Ammo")),
        doing([12], Action.WIN, None, Use(2, "Rage")),
    )
    guns = (
        doing([2, 3, 4], Action.GOTO, "DX", Use(1, "Ammo"), Stun()),
        doing(range(5, 11), Action.PASS, None),
        doing([11, 12], Action.GOTO, "A", Use(1, "Rage")),
    )
    spared = Outcome("", Action.GOTO, "D", effects=(Gain(1, "Rage"),))
    last = (
        doing(range(2, 9), Action.WIN, None),
        Row(tuple(range(9, 13)), spared, Outcome("", Action.LOSE)),
    )
    sets = (
        MoveSet("A", "BASIC MOVES", Dice(), basic),
        MoveSet("D", "GUNS", Dice(), guns),
        MoveSet("DX", "FINISH", Dice(), last, tuple(Mode)),
    )
    return Character(name, "", sets, 2, (Counter("Ammo", 3, 3), Counter("Rage", 0, 2)))
