"""The story gives the true reason for dice that were not used."""

from matrixc.core.rule import Who
from matrixc.fight.effects import Box, Condition
from matrixc.fight.narrate import narrate
from matrixc.fight.rules import events as ev
from matrixc.fight.verbs.instants import DAMAGE, INFLICT
from matrixc.fight.verbs.standing import (
    BONUS,
    RANGE,
)
from tests.fight.rules.bench import IDLE, Bench, action, arena, at_end, equipment, on_hit, weapon

APART = ("d1", "d4")
BOW = weapon(BONUS(Box.ATTACK, 1), RANGE(3))


def reasons(duel):
    events = duel.told(ev.Stayed | ev.HeldBack)
    return [line.text for event in events for line in narrate(duel.setup, event)]


def test_holding_fire_is_told_from_being_unable_to_shoot():
    duel = Bench(APART, gear=((BOW,), ())).ready((0, 1, 0), (0, 1, 0)).then(None)
    assert reasons(duel) == ["Ann holds fire", "Bob is out of contact, so does not attack"]
    duel = Bench(("d1", "d7"), gear=((BOW,), ())).ready((0, 1, 0), IDLE)
    assert reasons(duel) == ["Ann is out of range, so does not shoot"]


def test_the_reason_is_the_one_that_held_at_the_time():
    dart = weapon(*BOW.effects, on_hit(INFLICT(Condition.PARALYSIS, Who.OTHER)))
    thorns = equipment(at_end(DAMAGE(1, Who.OTHER)))
    duel = Bench(APART, gear=((), (dart, thorns))).ready((0, 1, 0), (0, 1, 0), dice="6").then(dart)
    assert reasons(duel) == ["Ann is out of contact, so does not attack"]
    duel = Bench(APART, gear=((), (dart,))).ready((0, 1, 0), (0, 1, 0), coin=1, dice="6").then(dart)
    assert reasons(duel) == ["Ann is paralyzed, so does not attack"]


def test_dice_that_were_knocked_out_are_told_from_dice_that_were_never_there():
    duel = Bench().ready((0, 1, 0), (0, 1, 0), dice="6").ready((0, 1, 0), IDLE, dice="6")
    assert reasons(duel) == [
        "Bob has had every Attack die knocked out by hits, so does not attack",
        "Bob put no dice in Attack, so does not attack",
    ]


def test_each_move_that_is_skipped_is_explained():
    step = (1, 0, 0)
    assert reasons(Bench().ready(step, step).then("d3"))[:2] == [
        "Ann chooses not to move",
        "Bob lost the Set and is held in contact, so does not move",
    ]
    slowed = Bench(APART, gear=((equipment(BONUS(Box.MOVE, -1)),), ())).ready(step, IDLE)
    assert reasons(slowed) == ["Ann loses every Move die to penalties, so does not move"]
    penned = Bench(("a1", "a2"), arena=arena("A B")).ready(step, IDLE)
    assert reasons(penned)[0] == "Ann has no open hex to step to, so does not move"
    faint = action("move", INFLICT(Condition.PARALYSIS, Who.SELF))
    fallen = Bench(APART, hands=((faint,), ())).ready(step, IDLE, lay=((faint,), ()))
    assert reasons(fallen) == ["Ann is paralyzed, so does not move"]
