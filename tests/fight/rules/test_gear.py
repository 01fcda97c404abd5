"""Bonus dice, weapons, ranged attacks, armour, and arenas with special rules."""

from matrixc.core.rule import Who
from matrixc.fight.effects import Box, Condition
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Pass, Phase, Strike
from matrixc.fight.verbs.instants import DAMAGE, HEAL, INFLICT
from matrixc.fight.verbs.standing import (
    BONUS,
    RANGE,
    SAVE,
)
from tests.fight.rules.bench import (
    IDLE,
    Bench,
    action,
    arena,
    at_end,
    equipment,
    on_block,
    on_hit,
    weapon,
)

SWORD = weapon(BONUS(Box.ATTACK, 2))
KNIFE = weapon(BONUS(Box.ATTACK, 2), RANGE(3), name="Knife")
STING = DAMAGE(1, Who.OTHER)
APART = ("d1", "d4")


def armed(*gear, other=(), **rest):
    return Bench(gear=(gear, other), **rest)


def test_bonus_dice_join_the_pool_dice():
    assert armed(SWORD).ready((0, 1, 0), IDLE, dice="111").then(SWORD).pools == (12, 9)


def test_bonus_dice_need_a_pool_die_in_their_action():
    kit = equipment(BONUS(Box.MOVE, 2), BONUS(Box.ATTACK, 2), BONUS(Box.BLOCK, 2))
    duel = armed(kit).ready(IDLE, (0, 1, 0), dice="1")
    assert duel.pools == (11, 12) and duel.state.turn == 2


def test_bonus_dice_vanish_with_the_last_pool_die_and_absorb_no_damage():
    duel = armed(SWORD).ready((0, 1, 0), (0, 1, 0), coin=1, dice="1")
    assert duel.pools == (11, 12) and duel.state.turn == 2


def test_a_penalty_takes_dice_but_never_below_none():
    heavy = equipment(BONUS(Box.ATTACK, -2), BONUS(Box.MOVE, -2))
    assert armed(heavy).ready((0, 3, 0), IDLE, dice="1").pools == (12, 11)
    duel = armed(heavy).ready((1, 1, 0), (0, 0, 4))
    assert duel.pools == (12, 12) and duel.state.turn == 2


def test_one_weapon_or_fists_for_each_attack():
    axe = weapon(BONUS(Box.ATTACK, 3), on_hit(STING), name="Axe")
    duel = armed(SWORD, axe).ready((0, 1, 0), IDLE, dice="111")
    assert duel.state.options == (Strike(), Strike(SWORD), Strike(axe))
    assert duel.then(SWORD).pools == (12, 9)
    assert duel.ready((0, 1, 0), IDLE, dice="1").then(Strike()).pools == (12, 8)
    assert duel.ready((0, 1, 0), IDLE, dice="1111").then(axe).pools == (12, 3)


def test_a_weapons_block_and_move_bonuses_are_always_on():
    staff = weapon(BONUS(Box.BLOCK, 1), BONUS(Box.MOVE, 1))
    assert armed(staff).ready((0, 0, 1), (0, 2, 0), dice="33 33").pools == (12, 12)
    assert "a3" in armed(staff, at=("a1", "g4")).ready((1, 0, 0), IDLE).reach


def test_a_ranged_attack_rolls_only_the_weapons_dice():
    gloves, card = equipment(BONUS(Box.ATTACK, 5)), action("attack", BONUS(Box.ATTACK, 5))
    duel = armed(KNIFE, gloves, at=APART, hands=([card], []))
    duel.ready((0, 9, 0), IDLE, dice="11", lay=([card], []))
    assert duel.then(KNIFE).pools == (12, 10)
    assert not duel.told(ev.Played)


def test_a_ranged_attack_may_be_declined():
    duel = armed(KNIFE, SWORD, at=APART).ready((0, 1, 0), IDLE)
    assert duel.state.options == (Pass(), Strike(KNIFE))
    assert duel.then(None).pools == (12, 12)


def test_a_ranged_attack_needs_a_pool_die_in_attack():
    assert armed(KNIFE, at=APART).ready((0, 0, 12), IDLE).state.turn == 2


def test_range_is_measured_after_movement():
    assert armed(KNIFE, at=APART).ready((0, 1, 0), (1, 0, 0)).then("d5").state.turn == 2
    duel = armed(KNIFE, at=("d1", "d5")).ready((1, 1, 0), IDLE).then("d2")
    assert duel.asking == (Phase.FIGHT, 0)


def test_obstacles_do_not_stop_a_shot():
    pit = arena("A # # B", " . . .")
    duel = armed(KNIFE, at=("a1", "a4"), arena=pit).ready((0, 1, 0), IDLE, dice="11")
    assert duel.then(KNIFE).pools == (12, 10)


def test_in_contact_a_ranged_weapon_is_used_hand_to_hand():
    duel = armed(KNIFE).ready((0, 2, 0), IDLE, dice="1111").then(KNIFE)
    assert not duel.told(ev.Attacked)[0].ranged and duel.pools == (12, 8)


def test_a_shot_s_hits_leave_the_attack_dice_until_end_game():
    duel = armed(KNIFE, other=(KNIFE,), at=APART).ready((0, 1, 0), (0, 2, 0), dice="11 11")
    assert duel.then(KNIFE, KNIFE).pools == (10, 10)


def test_a_weapon_adds_no_block_dice_against_a_shot():
    sai = weapon(BONUS(Box.BLOCK, 1), name="Sai")
    duel = armed(KNIFE, other=(sai,), at=APART).ready((0, 1, 0), (0, 0, 1), dice="11 6")
    assert duel.then(KNIFE).pools == (12, 11)


def test_a_card_that_takes_attack_dice_takes_them_from_a_shot():
    smoke = action("block", BONUS(Box.ATTACK, -1, Who.OTHER))
    duel = Bench(at=APART, gear=((KNIFE,), ()), hands=((), (smoke,)))
    assert duel.ready((0, 1, 0), IDLE, lay=((), (smoke,)), dice="1").then(KNIFE).pools == (12, 11)


def test_a_shot_is_blocked_with_bonus_dice_from_gear_and_cards():
    parry = action("block", BONUS(Box.BLOCK, 1))
    duel = armed(KNIFE, other=(equipment(BONUS(Box.BLOCK, 1)),), at=APART, hands=([], [parry]))
    duel.ready((0, 1, 0), (0, 0, 1), dice="44 144", lay=([], [parry]))
    assert duel.then(KNIFE).pools == (12, 12)


def test_armour_saves_hits_after_blocking():
    duel = armed(other=(equipment(SAVE(2, 5)),))
    assert duel.ready((0, 4, 0), (0, 0, 1), dice="1666 1 45").pools == (12, 10)
    assert duel.ready((0, 1, 0), (0, 0, 1), dice="1 1").pools == (12, 10)
    assert duel.ready((0, 1, 0), IDLE, dice="1 6").pools == (12, 10)


def test_a_saved_hit_takes_no_attack_die_and_sets_off_nothing():
    duel = armed(equipment(on_hit(STING)), other=(equipment(SAVE(1, 5)),))
    assert duel.ready((0, 1, 0), (0, 1, 0), dice="1 5 1").pools == (11, 12)


def test_on_hit_happens_once_however_many_hits_land():
    assert armed(equipment(on_hit(STING))).ready((0, 3, 0), IDLE, dice="111").pools == (12, 8)


def test_on_block_needs_every_die_of_a_close_attack_blocked():
    thorns = (equipment(on_block(STING)),)
    assert armed(other=thorns).ready((0, 2, 0), (0, 0, 2), dice="33 33").pools == (11, 12)
    assert armed(other=thorns).ready((0, 2, 0), (0, 0, 2), dice="34 33").pools == (12, 11)
    duel = armed(KNIFE, other=thorns, at=APART).ready((0, 1, 0), (0, 0, 2), dice="33 33")
    assert duel.then(KNIFE).pools == (12, 12)


def test_gear_can_act_at_the_end_of_each_turn():
    duel = armed(equipment(at_end(HEAL(1))), pools=(5, 12))
    assert duel.ready(IDLE, (0, 3, 0), dice="111").pools == (3, 12)


def test_a_hex_acts_on_whoever_ends_the_turn_there_even_in_the_basic_game():
    lava = arena("A L . . . B", L=[at_end(INFLICT(Condition.BURN, Who.SELF))])
    duel = Bench(at=("a1", "a6"), arena=lava)
    assert duel.ready((2, 0, 0), IDLE).then("a3").pools == (12, 12)
    assert duel.ready((1, 0, 0), IDLE, dice="2").then("a2").pools == (11, 12)


def test_a_hex_gives_its_bonus_to_whoever_stands_there():
    hill = arena("A H . B", H=[BONUS(Box.ATTACK, 1), SAVE(1, 4)])
    duel = Bench(at=("a2", "a3"), arena=hill)
    assert duel.ready((0, 1, 0), (0, 3, 0), dice="11 1 4").pools == (12, 10)


def test_a_move_is_measured_by_the_hex_where_it_starts():
    bog = arena("A M . . . . B", M=[BONUS(Box.MOVE, -1)])
    assert Bench(at=("a2", "a7"), arena=bog).ready((2, 0, 0), IDLE).reach == {"a1", "a2", "a3"}
    assert Bench(at=("a1", "a7"), arena=bog).ready((2, 0, 0), IDLE).reach == {"a1", "a2", "a3"}


def test_an_arenas_own_rules_hold_for_both_fighters_everywhere():
    storm = arena(effects=[at_end(DAMAGE(2, Who.SELF))])
    assert Bench(at=("a1", "g4"), arena=storm).ready(IDLE, IDLE).pools == (10, 10)


def test_end_of_turn_effects_go_set_winner_first():
    storm = arena(effects=[at_end(DAMAGE(1, Who.SELF))])
    duel = Bench(arena=storm).ready(IDLE, IDLE, coin=1)
    assert [hurt.by for hurt in duel.told(ev.Damaged)] == [1, 0]
