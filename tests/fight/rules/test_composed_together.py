"""Composed lines that meet one another: copies of a card, shots within attacks, a third fighter."""

import pytest

from matrixc.fight.narrate import narrate
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Aim, Allocate, MoveTo
from matrixc.fight.rules.view import view_of
from matrixc.fight.ways import ways
from tests.fight.compiling import tables
from tests.fight.rules.bench import IDLE, ROWS, Bench, arena
from tests.fight.rules.test_composed import card, wearing, yes
from tests.fight.test_melee import HUDDLE, Table


def yard(*lines, middle=". . . . . . ."):
    rows = [*ROWS[:3], middle, *ROWS[4:]]
    return tables("\n".join(["ARENA Yard", "map", *rows, *lines])).arenas["Yard"]


def test_a_shot_leaves_the_hits_of_the_attack_that_set_it_off():
    bench = wearing("when hit: shoot 1 die, damage other hits")
    assert bench.ready(IDLE, (0, 3, 0), dice="111 1").pools == (9, 8)


def test_a_shot_leaves_the_dice_of_the_attack_that_set_it_off():
    bench = wearing("on attack: shoot 1 die, add sixes to attack")
    assert bench.ready((0, 2, 0), IDLE, dice="66 1 11").pools == (12, 7)


@pytest.mark.parametrize("second", ["use 1 Luck, survive", "survive"])
def test_one_who_has_survived_does_not_survive_again(second):
    lines = "when knocked out: use 1 Luck, survive, heal 3", f"when knocked out: {second}"
    bench = wearing("Luck: 2", *lines, pools=(2, 12)).ready(IDLE, (0, 3, 0), dice="111")
    assert bench.pools == (4, 12)
    assert [event.value for event in bench.told(ev.Counted)] == [1]


def test_otherwise_follows_a_line_that_ignores_something():
    bench = wearing("if turn is 1: ignore Combat Zone", "otherwise: +1 attack")
    assert bench.ready((0, 1, 0), IDLE, dice="1").ready((0, 1, 0), IDLE, dice="11").pools == (12, 9)


@pytest.mark.parametrize(("dice", "lost"), [("1 1", 2), ("6 1", 4), ("1 6", 4), ("6 6", 6)])
def test_each_copy_of_gear_has_its_own_otherwise(dice, lost):
    kit = card(
        "EQUIPMENT", "on hit: if 1d6 is 4 or more: damage other 3", "otherwise: damage other 1"
    )
    bench = Bench(gear=((kit, kit), ())).ready((0, 1, 0), IDLE, dice=f"1 {dice}")
    assert bench.pools == (12, 11 - lost)


def test_a_potion_gives_its_dice_as_it_is_discarded():
    bench = wearing("if turn is 2: may: +3 attack, discard this").ready(IDLE, IDLE)
    assert yes(bench).ready((0, 1, 0), IDLE, dice="1111").pools == (12, 8)
    assert bench.ready((0, 1, 0), IDLE, dice="1").pools == (12, 7)


def test_what_discarded_gear_has_given_lasts_its_time():
    bench = wearing("on hit: next turn: +2 attack", "on hit: discard this")
    for dice in ("1", "111", "1"):
        bench.ready((0, 1, 0), IDLE, dice=dice)
    assert bench.pools == (12, 7)


def test_two_javelins_are_thrown_one_after_the_other():
    javelin = card("WEAPON", "+1 attack", "on attack: discard this", "on hit: damage other 1")
    bench = Bench(gear=((javelin, javelin), ()))
    for copy in bench.setup.weapons[0]:
        bench.ready((0, 1, 0), IDLE, dice="11").then(copy)
    assert bench.ready((0, 1, 0), IDLE, dice="1").pools == (12, 5)


def test_each_copy_of_gear_gives_its_dice_and_discards_only_itself():
    potion = card("EQUIPMENT", "for 3 turns: if turn is 2 or more: may: +1 attack, discard this")
    bench = Bench(gear=((potion, potion), ())).ready(IDLE, IDLE)
    yes(bench).then(None).ready((0, 1, 0), IDLE, dice="11")
    yes(bench).ready((0, 1, 0), IDLE, dice="11")
    assert bench.ready((0, 1, 0), IDLE, dice="1").pools == (12, 7)


def test_a_copy_that_discards_itself_twice_leaves_the_other():
    dart = card("WEAPON", "+1 attack", "on attack: discard this", "on hit: discard this")
    bench = Bench(gear=((dart, dart), ())).ready((0, 1, 0), IDLE, dice="11").then(dart)
    bench.ready((0, 1, 0), IDLE)
    assert [way.weapon.name for way in bench.state.options if way.weapon] == ["Host (2)"]


@pytest.mark.parametrize("kind", ["WEAPON", "EQUIPMENT"])
@pytest.mark.parametrize(
    ("lines", "dice", "pool"),
    [
        (["at end of turn: damage other 1"], "", 10),
        (["at end of turn: if 1d6 is 4 or more: damage other 1"], "1 6", 11),
        (["Shot: 1", "at end of turn: use 1 Shot, damage other 1"], "", 10),
        (["Heat: 0", "at end of turn: gain 1 Heat, damage other Heat"], "", 10),
    ],
)
def test_copies_of_gear_throw_pay_and_count_for_themselves(kind, lines, dice, pool):
    kit = card(kind, *lines)
    assert Bench(gear=((kit, kit), ())).ready(IDLE, IDLE, dice=dice).pools == (12, pool)


def test_only_the_chosen_copy_of_a_weapon_adds_its_attack_dice():
    axe = card("WEAPON", "if turn is 1: +2 attack")
    bench = Bench(gear=((axe, axe), ())).ready((0, 1, 0), IDLE, dice="111")
    assert bench.then(axe).pools == (12, 9)


def test_a_played_card_discards_only_its_own_copy():
    angel = card("COMPANION", "for the duel: when knocked out: survive, discard this")
    bench = Bench(hands=([angel, angel], []), pools=(1, 12))
    bench.ready(IDLE, (0, 1, 0), dice="1").then(angel, angel).ready(IDLE, (0, 1, 0), dice="1")
    assert bench.pools == (1, 12)
    assert not bench.state.fighters[0].notes.staying


def test_terrain_is_not_taken_for_the_card_of_its_name():
    well = card("ACTION (go)", "Rot: 5", "heal Rot")
    lines = "Rot: 1", "hex W is Host: at end of turn: damage self Rot"
    bench = Bench(hands=([well], []), arena=yard(*lines, middle=". . W . . . ."))
    assert bench.ready(IDLE, IDLE).then(None).pools == (11, 12)


@pytest.mark.parametrize(("guard", "hexes"), [("turn is 1", 3), ("turn is 2", 2)])
def test_a_move_goes_round_ground_only_in_a_turn_when_it_harms(guard, hexes):
    ground = yard(f"hex L: if {guard}: on enter: damage self 2", middle=". L . . . . .")
    bench = Bench(("d1", "d7"), arena=ground).ready((3, 0, 0), IDLE)
    way = ways(view_of(bench.state, 0))[ground.hex_labelled["d3"]]
    assert (len(way.hexes), way.hits) == (hexes, 0)


def test_only_its_own_way_out_turns_over_the_move_card_of_one_who_is_held():
    dash = card("ACTION (move)", "damage other 1")
    smoke = card("ACTION (block)", "next turn: ignore Combat Zone")
    bench = Bench(hands=([dash, smoke], []))
    assert bench.ready((1, 0, 0), IDLE, coin=1, lay=([dash, smoke], [])).pools == (12, 12)


def test_contact_is_made_by_a_step_that_paralyzes():
    ground = yard("hex P: on enter: paralyze self", middle=". . P . . . .")
    bench = Bench(
        ("d1", "d4"), gear=((), (card("EQUIPMENT", "on contact: damage other 1"),)), arena=ground
    )
    assert bench.ready((2, 0, 0), IDLE).then("d3").pools == (11, 12)


def test_on_contact_falls_on_the_enemy_who_makes_it():
    ground = arena("B A . C")
    table = Table(ground, gear=[card("EQUIPMENT", "on contact: damage other 1")])
    table.state.fighters[0].aim = 1
    table.ready(IDLE, IDLE, (1, 0, 0)).then(MoveTo(ground.hex_labelled["a3"]))
    assert table.pools == [5, 5, 4]


@pytest.mark.parametrize(
    "line", ["at start of turn: damage other 1", "for 2 turns: damage other 1"]
)
def test_gear_that_acts_at_ready_has_its_enemy_picked_first(line):
    table = Table(HUDDLE, gear=[card("EQUIPMENT", line)])
    for enemy in (2, 1):
        table.ready().then(Aim(enemy)).ready(IDLE, IDLE, IDLE)
    assert table.pools == [5, 4, 4]


@pytest.mark.parametrize(
    "line",
    ["for the duel: if other's energy is 3: heal 1", "if distance is 3: at end of turn: heal 1"],
)
@pytest.mark.parametrize(("enemy", "pool"), [(1, 1), (2, 2)])
def test_a_guard_at_ready_asks_about_the_enemy_who_is_picked(line, enemy, pool):
    table = Table(arena("A B . C"), gear=[card("EQUIPMENT", line)]).ready().then(Aim(1))
    table.ready(IDLE, IDLE)
    table.state.fighters[0].pool, table.state.fighters[2].pool = 1, 3
    table.then(Allocate(), Aim(enemy)).ready(IDLE, IDLE, IDLE)
    assert table.pools[0] == pool


def test_what_follows_a_blow_falls_on_the_attacker():
    table = Table(HUDDLE, gear=[card("EQUIPMENT", "when hit: next turn: damage other 2")])
    table.ready(IDLE, IDLE, (0, 1, 0), dice="1").then(Aim(0))
    assert [event.by for event in table.told(ev.Damaged)] == [2]


def test_one_who_may_survive_is_not_said_to_leave():
    table = Table(HUDDLE, gear=[card("EQUIPMENT", "when knocked out: survive")])
    table.state.fighters[0].pool = 1
    table.ready(IDLE, IDLE, (0, 1, 0), dice="1").then(Aim(0))
    (line,) = narrate(table.state.setup, *table.told(ev.PoolFell))
    assert line.text == "Ann loses 1 die, and has none left"


def test_gear_that_waits_works_once_paralysis_is_cured():
    nurse = card("COMPANION", "cure paralysis")
    kit = card("EQUIPMENT", "at end of turn: if turn is 1: paralyze self", "on hit: heal hits")
    bench = Bench(hands=([nurse], []), gear=((kit,), ()), pools=(5, 12))
    bench.ready(IDLE, IDLE).then(None).ready(IDLE, IDLE, dice="11")
    assert bench.then(nurse, Allocate(0, 2, 0)).pools == (7, 10)
