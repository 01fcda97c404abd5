"""The way that a move takes, and what a player is shown of it."""

from random import Random

import pytest

from matrixc.core.rule import Who
from matrixc.fight.effects import Condition, Moment
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.view import view_of
from matrixc.fight.verbs.instants import CURE, DAMAGE, HEAL, INFLICT
from matrixc.fight.verbs.standing import (
    IMMUNE,
    USES,
)
from matrixc.fight.ways import Way, ways
from tests.fight.rules.bench import IDLE, Bench, arena, equipment


def entering(*instants):
    return [instant.at(Moment.ENTER) for instant in instants]


def hurt(dice):
    return entering(DAMAGE(dice, Who.SELF))


SPRING = entering(HEAL(1))
BURN = entering(INFLICT(Condition.BURN, Who.SELF))
POISON = entering(INFLICT(Condition.POISON, Who.SELF))
STUN = entering(INFLICT(Condition.PARALYSIS, Who.SELF))
FIREPROOF = equipment(IMMUNE(Condition.BURN))


def fork(left, right, gear=(), pool=8):
    pit = arena(" A", "L R", " .", ". .", " B", L=left, R=right)
    return Bench(("a1", "e1"), gear=(gear, ()), pools=(pool, 12), arena=pit).ready((2, 0, 0), IDLE)


def shown(duel):
    found = ways(view_of(duel.state, 0))
    return {duel.setup.arena.labels[at]: way for at, way in found.items()}


@pytest.mark.parametrize(
    ("better", "worse", "fighter"),
    [
        (SPRING, hurt(3), {}),
        (SPRING, [], {}),
        (entering(HEAL(2)), SPRING, {}),
        (hurt(1), hurt(3), {}),
        (hurt(2), STUN, {}),
        (STUN, hurt(2), {"pool": 2}),
        (BURN, POISON, {"gear": (FIREPROOF,)}),
        ([*BURN, IMMUNE(Condition.BURN)], POISON, {}),
        ([], BURN, {"gear": (equipment(IMMUNE(Condition.BURN), USES(1)),)}),
        ([hurt(3)[0].if_energy(4, False)], hurt(1), {}),
        (BURN + entering(CURE(Condition.BURN)), BURN, {}),
    ],
)
def test_a_move_takes_the_better_side_of_a_fork(better, worse, fighter):
    for sides, label in (((better, worse), "b1"), ((worse, better), "b2")):
        duel = fork(*sides, **fighter)
        assert duel.setup.arena.labels[shown(duel)["c1"].hexes[0]] == label


def test_the_cost_is_shown_without_being_paid():
    duel = fork(hurt(3), SPRING)
    assert shown(duel) == {
        "b1": Way((1,), "takes 3 hits from Pit", 3, 0),
        "b2": Way((2,), "regains 1 die from Pit", 0, 1),
        "c1": Way((2, 3), "regains 1 die from Pit", 0, 1),
    }
    assert duel.pools == (8, 12)
    assert duel.then("c1").pools == (9, 12)


def test_a_way_that_paralyzes_is_shown_to_stop_short():
    assert shown(fork(STUN, STUN))["c1"] == Way(
        (1,), "is paralyzed by Pit", 0, 0, (Condition.PARALYSIS,)
    )


def walks(pit, path, opponent, steps):
    yield path
    if steps and (len(path) == 1 or path[-1] not in pit.neighbours[opponent]):
        for beside in set(pit.neighbours[path[-1]]) - {opponent, *path}:
            yield from walks(pit, (*path, beside), opponent, steps - 1)


@pytest.mark.parametrize("seed", range(20))
def test_no_walk_beats_the_way_that_is_shown_and_the_move_costs_what_was_shown(seed):
    rng = Random(seed)
    rows = [" " * (row % 2) + " ".join(rng.choices("..12PH", k=4)) for row in range(1, 4)]
    pit = arena("A . . .", *rows, ". . . B", P=POISON, H=SPRING, **{"1": hurt(1), "2": hurt(2)})

    def moving():
        return Bench(("a1", "e4"), pools=(6, 12), arena=pit).ready((5, 0, 0), IDLE, dice="1")

    def rank(hexes):
        marks = [pit.cells[at].symbol for at in hexes]
        hits = marks.count("1") + 2 * marks.count("2")
        return hits + 0.9 * ("P" in marks), len(marks), -marks.count("H")

    every = list(walks(pit, (0,), pit.hex_labelled["e4"], 5))
    assert len(shown(moving())) == len({path[-1] for path in every}) - 1
    for label, way in shown(moving()).items():
        rivals = [path[1:] for path in every if pit.labels[path[-1]] == label]
        assert way.hexes in rivals and rank(way.hexes) == min(map(rank, rivals))
        duel = moving().then(label)
        assert sum(event.dice for event in duel.told(ev.Damaged)) == way.hits
        assert sum(event.dice for event in duel.told(ev.Healed)) == way.healed
