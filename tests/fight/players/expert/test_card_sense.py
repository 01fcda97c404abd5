"""Each effect is staged in a small position, where the expert's choice shows that it knows it."""

from dataclasses import replace

import pytest

from matrixc.core.rule import Who
from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.effects import Box, Condition, Moment, Place
from matrixc.fight.players.expert import hidden_cards
from matrixc.fight.rules.choices import Discard, Pass, Phase, Play, Strike
from matrixc.fight.rules.events import Damaged
from matrixc.fight.rules.movement import Obstacles, legal_moves
from matrixc.fight.rules.setup import Setup
from matrixc.fight.tables import Action, Equipment, Weapon
from matrixc.fight.verbs.instants import DAMAGE, DISCARD, DRAW, HEAL, INFLICT, PULL, PUSH
from matrixc.fight.verbs.standing import (
    BONUS,
    IMMUNE,
    RANGE,
    REROLL,
    USES,
    WIN_SET,
)
from tests.fight.players.expert.staging import (
    BLANK,
    PEN,
    choice,
    duelist,
    first_view,
    played,
    winners,
)

PLUS_1, PLUS_2, PLUS_4 = (BONUS(Box.ATTACK, dice) for dice in (1, 2, 4))
STUN = INFLICT(Condition.PARALYSIS, Who.OTHER).at(Moment.HIT)
SPIKES = Terrain("x", (DAMAGE(3, Who.SELF).at(Moment.ENTER),))
SWORD, NEEDLE = Weapon("Sword", 1, (PLUS_2,)), Weapon("Needle", 1, (STUN,))


def arena(*rows, terrain=SPIKES):
    return Arena("Stage", rows, (terrain,))


def gifted(*abilities, **more):
    plain = duelist(**more)
    return replace(plain, warrior=replace(plain.warrior, effects=abilities))


def staged(one, other=None, ground=PEN, me=(), them=(), **facts):
    """The first fighter's view in the advanced game, with some facts changed."""
    view = first_view(one, other or duelist(), ground, advanced=True)
    mine, theirs = view.me._replace(**dict(me)), view.other._replace(**dict(them))
    return view._replace(fighters=(mine, theirs), me=mine, other=theirs, **facts)


def plays(effect, *stage, winner=0, **facts):
    card = Action("Card", Place.GO, (effect,))
    go = {"phase": Phase.GO, "set_winner": winner, "options": (Pass(), Play(card))}
    return choice(staged(duelist(card), *stage, **go, **facts)) == Play(card)


def weapon_used(*weapons, **facts):
    view = staged(duelist(gear=weapons), phase=Phase.FIGHT, set_winner=0, **facts)
    instead = Strike() if view.in_contact else Pass()
    return getattr(choice(view._replace(options=(instead, *map(Strike, weapons)))), "weapon", None)


def laid(*cards, **facts):
    return choice(staged(duelist(*cards), hand=cards, phase=Phase.PREPARE, **facts)).cards


def destination(one, other, ground, steps, **facts):
    dice = {"move": steps, "attack": 12 - steps}
    view = staged(one, other, ground, dice, {"attack": 12}, phase=Phase.MOVE, set_winner=0, **facts)
    options = legal_moves(view.setup, view.me.hex, Obstacles((view.other.hex,)), steps)
    return ground.labels[choice(view._replace(options=options)).hex]


def test_it_counts_a_warrior_s_ability_when_it_allocates():
    lane = arena("A . . . . B")

    def move_dice(fighter):
        view = staged(fighter, duelist(energy=4), lane, phase=Phase.ALLOCATE)
        return choice(view).move

    assert (move_dice(duelist()), move_dice(gifted(BONUS(Box.MOVE, 4)))) == (4, 1)


def test_it_wastes_no_condition_on_the_immune():
    assert weapon_used(SWORD, NEEDLE) == NEEDLE
    assert weapon_used(SWORD, NEEDLE, other=gifted(IMMUNE(Condition.PARALYSIS))) == SWORD


def test_it_makes_itself_immune_only_to_what_is_coming():
    ward, fight = IMMUNE(Condition.PARALYSIS), {"me": {"block": 12}, "them": {"attack": 12}}
    assert plays(ward, duelist(gear=[NEEDLE]), **fight)
    assert not plays(ward, duelist(gear=[SWORD]), **fight)


def test_it_stands_in_fire_for_a_bonus_only_if_it_is_immune():
    burn = INFLICT(Condition.BURN, Who.SELF).at(Moment.END_OF_TURN)
    forge = arena("A . B", " . x .", terrain=Terrain("x", (burn, REROLL(Box.ATTACK, 1))))
    assert destination(duelist(), duelist(), forge, 2) != "b2"
    assert destination(gifted(IMMUNE(Condition.BURN)), duelist(), forge, 2) == "b2"


def test_it_pushes_an_attacker_out_of_contact_but_not_its_own_victim():
    lane, push = arena("A B . ."), PUSH(2)
    assert plays(push, None, lane, winner=1, me={"attack": 12}, them={"attack": 12})
    assert not plays(push, None, lane, me={"attack": 12}, them={"attack": 12})


def test_it_pulls_an_open_guard_into_contact_but_not_an_attacker():
    lane, pull = arena("A . . B"), PULL(2)
    assert plays(pull, None, lane, me={"attack": 12}, them={"attack": 12})
    assert not plays(pull, None, lane, winner=1, me={"attack": 12}, them={"attack": 12})


@pytest.mark.parametrize(("shove", "row"), [(PUSH(1), "A . B x"), (PULL(1), "A . x B")])
def test_it_shoves_the_opponent_into_a_hazard(shove, row):
    assert plays(shove, None, arena(row))
    assert not plays(shove, None, arena(row.replace("x", ".")))


def test_it_pushes_the_opponent_off_good_ground_and_not_off_bad():
    def ground(effect):
        return arena("A . B .", terrain=Terrain("B", (effect,)))

    assert plays(PUSH(1), None, ground(PLUS_2))
    assert not plays(PUSH(1), None, ground(BONUS(Box.ATTACK, -2)))


@pytest.mark.parametrize(
    ("rows", "side"),
    [((" . . . .", "A . . B .", " . . . x"), "a3"), ((" . . . x", "A . . B .", " . . . ."), "c3")],
)
def test_it_attacks_from_the_side_that_lines_up_a_push(rows, side):
    ram = Weapon("Ram", 1, (PUSH(1).at(Moment.HIT),))
    assert destination(duelist(gear=[ram]), duelist(), arena(*rows), 3) == side


def test_it_prefers_a_blow_that_pushes_if_there_is_room():
    kick = Action("Kick", Place.ATTACK, (PLUS_1, PUSH(1).at(Moment.HIT)))
    cut = Action("Cut", Place.ATTACK, (PLUS_1, REROLL(Box.ATTACK, 1)))
    assert laid(cut, kick, ground=arena("A B .")) == (kick,)
    assert laid(cut, kick) == (cut,)


def test_it_draws_and_forces_discards_while_there_are_cards():
    assert plays(DRAW(2))
    assert not plays(DRAW(2), me={"deck_size": 0})
    assert plays(DISCARD(1, Who.OTHER))
    assert not plays(DISCARD(1, Who.OTHER), them={"hand_size": 0})
    assert not plays(DISCARD(1, Who.SELF))


def test_it_rerolls_only_dice_that_will_be_thrown():
    assert weapon_used(SWORD, Weapon("Keen", 1, (PLUS_2, REROLL(Box.ATTACK, 1)))).name == "Keen"
    assert plays(REROLL(Box.BLOCK, 2), me={"block": 12}, them={"attack": 12})
    assert not plays(REROLL(Box.BLOCK, 2), me={"block": 12}, them={"block": 12})
    assert not plays(REROLL(Box.BLOCK, 2), me={"attack": 12}, them={"attack": 12})


def test_it_keeps_few_arrows_for_an_open_guard():
    endless = Weapon("Bow", 1, (PLUS_2, RANGE(5)))
    bow = replace(endless, effects=(*endless.effects, USES(2)))
    far = {"ground": arena("A . . B"), "me": {"attack": 1}}
    assert weapon_used(bow, them={"block": 1}, **far) == bow
    assert weapon_used(bow, them={"block": 10}, **far) is None
    assert weapon_used(endless, them={"block": 10}, **far) == endless


def test_it_spends_no_use_where_a_plain_weapon_kills():
    bomb = Weapon("Bomb", 1, (PLUS_4, USES(1)))
    assert weapon_used(SWORD, bomb, me={"attack": 4}) == bomb
    assert weapon_used(SWORD, bomb, me={"attack": 4}, them={"pool": 5}) == SWORD


def test_it_stops_counting_on_gear_that_is_used_up():
    boots = Equipment("Boots", 1, (BONUS(Box.MOVE, 4), USES(1)))
    stage = duelist(gear=[boots]), duelist(energy=4), arena("A . . . . B")
    assert choice(staged(*stage, phase=Phase.ALLOCATE)).move == 1
    assert choice(staged(*stage, me={"used": ("Boots",)}, phase=Phase.ALLOCATE)).move == 4


def test_it_judges_an_if_on_its_pool():
    rage, hurt = PLUS_4.if_energy(4, False), {"pool": 4, "ready_pool": 4}
    fang, frenzy = Weapon("Fang", 1, (rage,)), Action("Frenzy", Place.ATTACK, (rage,))
    assert (weapon_used(SWORD, fang), weapon_used(SWORD, fang, me=hurt)) == (SWORD, fang)
    assert (laid(frenzy), laid(frenzy, me=hurt)) == ((), (frenzy,))


def test_it_keeps_a_card_whose_if_may_yet_hold():
    frenzy = Action("Frenzy", Place.ATTACK, (PLUS_4.if_energy(4, False),))
    jab = Action("Jab", Place.ATTACK, (PLUS_1,))
    options = Discard(frenzy), Discard(jab)
    view = staged(duelist(frenzy, jab), hand=(frenzy, jab), phase=Phase.DISCARD, options=options)
    assert choice(view) == Discard(jab)


def test_it_walks_around_a_hazard():
    setup = Setup((duelist(), duelist()), arena("A . x x x . B", " . . x x . . .", "  . . . . . ."))
    matches = list(played(setup, matches=10))
    assert None not in [match.state.winner for match in matches]
    assert not any(isinstance(event, Damaged) for match in matches for event in match.events)


def test_it_crosses_a_hazard_if_there_is_no_other_way():
    setup = Setup((duelist(), duelist(energy=4)), arena("A . x . B"))
    assert winners(setup, matches=10) == {0: 10}


def test_it_steps_on_to_ground_that_heals_when_it_is_hurt():
    spring = Terrain("x", (HEAL(3).at(Moment.ENTER),))
    lane = arena("x A . . . . . . . . . B", terrain=spring)

    def step(pool):
        dice = {"pool": pool, "move": 1}
        view = staged(duelist(), None, lane, dice, phase=Phase.MOVE, set_winner=0)
        options = legal_moves(view.setup, view.me.hex, Obstacles((view.other.hex,)), 1)
        return lane.labels[choice(view._replace(options=options)).hex]

    assert (step(12), step(8)) == ("a3", "a1")


def test_cured_of_paralysis_it_answers_the_dice_that_it_sees():
    def allocation(winner, **theirs):
        return choice(staged(duelist(), them=theirs, phase=Phase.ALLOCATE, set_winner=winner))

    assert allocation(0, attack=12).attack == 12
    assert allocation(1, attack=12).block > 6


def test_a_full_hand_is_guessed_at_its_true_size():
    # Four cards of 40 are in 55% of the hands of seven, but in only 49% of the hands of six.
    guard = Action("Guard", Place.BLOCK, (BONUS(Box.BLOCK, 3),))
    first = Action("First", Place.SET, (WIN_SET(),))
    view = staged(duelist(), duelist(guard, first, *[BLANK] * 8), them={"hand_size": 7})
    assert hidden_cards.likely_boxes(view) == (Place.BLOCK,)
    assert hidden_cards.set_chance(view) == round((1 - 0.55) / 2, 1)
