"""No check cries wolf: what it calls impossible, the engine never does."""

import random
import re
from functools import cache

import pytest

from matrixc.matrix.freeze import frozen
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.tables import Mode
from tests.matrix.sheets import compiled

BAG = """\
BAG
Lives: 3
Wind: 3
SET A (1d4)
1 Wait [other turn]
2 Shove [use 1 Wind] [other back to A] [other turn]
3 Fire [use 2 Wind] YOU WIN
4 Pant [use 1 Wind] [other turn]
"""
"""It does all that the checks expect of an opponent, and then leaves the match to go on."""

TESTS = [
    *("Heat is 1", "Heat is 3", "Heat is 2 or less", "Heat is 1 or more", "Heat is odd"),
    *("Ammo is 0", "Ammo is 1 or more", "Ammo + Heat is 4 or more", "other's Heat is 2 or more"),
    *("1d2 is Heat", "Lives is 2", "you are in B", "other is in A"),
]
OF_A_THROW = ["doubles", "the roll is 3", "the roll is 2 or less", "the roll is even"]
EFFECTS = [
    *("gain 1 Heat", "gain 1d2 Heat", "lose 1 Heat", "lose all Heat", "set Heat to 2"),
    *("use 1 Ammo", "use 1 Ammo", "use 2 Ammo", "gain 1 Ammo", "other gains 1 Heat"),
    *("other goes to C", "other back to A", "other loses a turn", "lose a turn"),
    "other +1 to next roll",
]
ACTIONS = ["Go to A", "Go to B", "Go to B", "Go to C", "Go again", "YOU WIN", "YOU LOSE", "DRAW"]
MOMENTS = {
    "At the start of your turn": ["go to B", "end the turn"],
    "At the start of the other's turn": ["go to C", "YOU WIN"],
    "After you roll": ["reroll", "+1 to the roll", "end the turn"],
    "After the other rolls": ["reroll", "-1 to the roll"],
    "At the end of your turn": ["DRAW", "go to A"],
    "At the end of the other's turn": ["YOU WIN"],
    "When you would lose": ["go to B, survive"],
}


def random_brackets(chance, tests, lasts, count):
    brackets, in_chain = [], False
    for _ in range(count):
        test = f" {chance.choice(['and', 'or', 'and not'])} ".join(
            chance.sample(tests, chance.choice([1, 1, 2]))
        )
        parts = [("otherwise", 0.5 * in_chain), (f"if {test}", 0.55), ("may", 0.1)]
        guard = ", ".join(part for part, often in parts if chance.random() < often)
        steps = chance.choice(EFFECTS)
        if guard and chance.random() < 0.5:
            steps += f", {chance.choice(lasts)}"
        brackets.append(f"[{guard}: {steps}]" if guard else f"[{steps}]")
        in_chain = bool(guard)
    return " ".join(brackets)


def random_sheet(chance):
    end = chance.choice(["", "", "", " (lose at 2)", " (win at 2)"])
    lines = ["NOVA", f"Lives: {chance.randint(1, 2)}", "Ammo: 1", f"Heat: 0 of 2{end}"]
    for moment in chance.sample(list(MOMENTS), chance.choice([0, 1, 1, 2])):
        tests = TESTS + OF_A_THROW * moment.startswith("After")
        lines.append(f"{moment}: {random_brackets(chance, tests, MOMENTS[moment], 2)}")
    for name in "ABC":
        dice, rolls = chance.choice([("1d2", "12"), ("2d2", "234")])
        lines.append(f"SET {name} ({dice})")
        for roll in rolls:
            count = chance.choice([0, 1, 1, 2])
            brackets = random_brackets(chance, TESTS + OF_A_THROW, [*ACTIONS, "other turn"], count)
            action = chance.choices([*ACTIONS, "[other turn]"], [2, 2, 2, 2, 4, 1, 0.3, 0.3, 8])[0]
            lines.append(f"{roll} Jab {brackets} {action}")
    return "\n".join(lines)


@cache
def sheets():
    chance = random.Random(5)
    return [random_sheet(chance) for _ in range(120)]


@cache
def entry(text):
    (found,) = compiled(text).entries
    assert not found.filled.faults, text
    return found


def reported(*codes):
    found = [(text, at) for text in sheets() for at in entry(text).diagnostics if at.code in codes]
    assert {each.code for _, each in found} == set(codes)
    return found


def solved(one, other):
    return Solver(*(Chain(frozen(entry(text).filled), Mode.ENEMY) for text in (one, other)))


def sets_thrown(solver):
    return {solver.pause(group).set for layer in solver.space.layers for group in layer.groups}


def test_a_set_out_of_reach_is_never_thrown():
    for text, fault in reported("unreachable-set"):
        assert fault.message[-1] not in sets_thrown(solved(text, text)), text


def test_a_fighter_in_a_trap_has_a_match_that_never_ends():
    for text, fault in reported("dead-end", "endless-turn"):
        solver = solved(text, BAG)
        if not (solver.is_endless(0) or solver.is_endless(1)):
            # A set with no way out is a fault even if best play or a guard keeps the coin from it.
            assert fault.label.startswith(("no row", "every row")), text
            assert fault.span.text[-1] not in sets_thrown(solver) or solver.has_choices, text


def test_a_fighter_who_never_wins_does_not():
    for text, _ in reported("never-wins"):
        solver = solved(text, BAG)
        assert solver.is_endless(0) or solver.figures(0).wins == pytest.approx(0), text


def as_reported(text, fault):
    """Return a sheet in which what the warning says is so by construction."""
    lines = text.split("\n")
    old, words = lines[fault.line - 1], "".join(fault.message.split("`")[1:2])
    if not words:
        new = re.sub(r"\[(otherwise)?.*?([^]:[]*)]", r"[if 1 is 2: \2]", old)
    elif fault.code == "never-fires":
        never = re.sub(r"^\[(otherwise, )?.*:", r"[\1if 1 is 2:", words.replace("e:", "e, :"))
        new = old.replace(words, never) if old.count(words) == 1 else old
    else:
        always = "1 is 1" if fault.code == "always-holds" else "1 is 2"
        new = re.sub(rf"(if|and|or|not) {re.escape(words)}(?! or [ml])", rf"\1 {always}", old)
    return "\n".join([*lines[: fault.line - 1], new, *lines[fault.line :]])


def test_what_is_said_to_decide_nothing_changes_no_odds():
    chance, changed = random.Random(1), 0
    for text, fault in reported("never-holds", "always-holds", "never-fires"):
        other, edited = chance.choice(sheets()), as_reported(text, fault)
        before, after = (solved(each, other) for each in (text, edited))
        scores = [each.scores[each.space.starts] for each in (before, after)]
        assert scores[0] == pytest.approx(scores[1], abs=1e-6), (text, fault.message)
        changed += edited != text
    assert changed > 50
