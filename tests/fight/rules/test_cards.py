"""The deck, the hand, face-down cards, the Set, companions and healing."""

import pytest

from matrixc.core.rule import Who
from matrixc.fight.effects import Box, Condition
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Discard, IllegalChoiceError, Phase, Play, Prepare
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.step import start, step
from matrixc.fight.rules.view import view_of
from matrixc.fight.tables import Equipment
from matrixc.fight.verbs.instants import DAMAGE, HEAL, INFLICT
from matrixc.fight.verbs.standing import (
    BONUS,
    RANGE,
    REROLL,
    SAVE,
    SHOOT,
    USES,
    WIN_SET,
)
from tests.fight.rules.bench import (
    IDLE,
    Bench,
    Script,
    action,
    arena,
    companion,
    duelist,
    equipment,
    on_hit,
    weapon,
)

DASH = action("move", BONUS(Box.MOVE, 2))
FLURRY = action("attack", BONUS(Box.ATTACK, 2))
PARRY = action("block", BONUS(Box.BLOCK, 2))
FIRST = action("set", WIN_SET())
SALVE = action("go", HEAL(2))
HAWK = companion(SHOOT(2))
STING = DAMAGE(1, Who.OTHER)


def holding(*cards, other=(), **rest):
    return Bench(hands=(cards, other), **rest)


def test_a_shuffled_deck_deals_seven_then_one_and_the_hand_is_cut_to_seven():
    dice, ann = Script(), duelist(deck=[(4, DASH), (36, FLURRY)])
    state, events = start(Setup((ann, ann), arena("A B"), advanced=True), dice)
    assert dice.shuffles == 2
    assert [event.count for event in events if isinstance(event, ev.Drew)] == [7, 7, 1, 1]
    assert state.options == (Discard(DASH), Discard(FLURRY))
    state, _ = step(state, Discard(DASH), dice)
    assert (len(state.fighters[0].hand), len(state.fighters[0].deck)) == (7, 32)


def test_a_short_hand_draws_only_one_card_and_an_empty_deck_none():
    duel = holding()
    duel.state.fighters[0].deck = (DASH, FLURRY)
    duel.ready(IDLE, IDLE)
    assert duel.told(ev.Drew) == [ev.Drew(0, 1, (DASH,))]


def test_up_to_three_actions_go_face_down_one_in_each_box_before_allocating():
    feint = action("attack", BONUS(Box.BLOCK, -1, Who.OTHER))
    duel = holding(DASH, FLURRY, feint, PARRY, FIRST, SALVE, HAWK)
    assert duel.asking == (Phase.PREPARE, 0)
    assert len(duel.state.options) == 2 * 3 * 2
    for wrong in [(FLURRY, feint), (DASH, DASH), (FIRST,), (SALVE,), (HAWK,)]:
        with pytest.raises(IllegalChoiceError):
            duel.choose(Prepare(wrong))
    duel.choose(Prepare((DASH, FLURRY, PARRY)))
    assert duel.asking == (Phase.ALLOCATE, 0)


def test_the_opponent_sees_which_boxes_hold_cards_only_after_both_have_laid_them():
    duel = holding(DASH, other=[PARRY])
    duel.choose(Prepare((DASH,)))
    seen = view_of(duel.state, 1).other
    assert (seen.boxes, seen.hand_size) == ((), 1)
    duel.choose(Prepare())
    seen = view_of(duel.state, 1).other
    assert (seen.boxes, seen.hand_size) == (("move",), 0)


def test_a_move_card_is_turned_over_when_its_fighter_moves():
    duel = holding(DASH, at=("a1", "g4")).ready((1, 0, 0), IDLE, lay=([DASH], []))
    assert duel.told(ev.Played) == [ev.Played(0, DASH)] and "a4" in duel.reach


def test_the_attack_card_is_turned_over_and_then_the_block_card():
    duel = holding(FLURRY, other=[PARRY])
    duel.ready((0, 1, 0), (0, 0, 1), dice="226 222", lay=([FLURRY], [PARRY]))
    assert duel.told(ev.Played) == [ev.Played(0, FLURRY), ev.Played(1, PARRY)]
    assert duel.pools == (12, 11)


def test_a_card_lasts_only_for_its_turn():
    duel = holding(FLURRY).ready((0, 1, 0), IDLE, dice="111", lay=([FLURRY], []))
    assert duel.ready((0, 1, 0), IDLE, dice="1").pools == (12, 8)


def test_cards_that_are_not_turned_over_are_discarded_unseen():
    cards = (DASH, FLURRY, PARRY)
    duel = holding(*cards).ready(IDLE, IDLE, lay=(cards, []))
    ann = duel.state.fighters[0]
    assert (ann.hand, ann.face_down, ann.played, ann.discarded) == ((), (), (), cards)
    assert ev.seen_by(1, duel.told(ev.Discarded)[0]).cards == ()


def test_cards_can_take_the_opponents_dice():
    feint = action("attack", BONUS(Box.BLOCK, -2, Who.OTHER))
    smoke = action("block", BONUS(Box.ATTACK, -1, Who.OTHER))
    duel = holding(feint, other=[smoke])
    assert duel.ready((0, 3, 0), (0, 0, 3), dice="11 6", lay=([feint], [smoke])).pools == (12, 11)


def test_a_block_card_can_save_without_block_dice():
    brace = action("block", SAVE(1, 2))
    duel = holding(other=[brace]).ready((0, 2, 0), IDLE, dice="11 2", lay=([], [brace]))
    assert duel.pools == (12, 11)


def test_a_cards_price_is_paid_before_the_dice_are_counted():
    rage = action("attack", BONUS(Box.ATTACK, 2), DAMAGE(1, Who.SELF))
    assert holding(rage).ready((0, 2, 0), IDLE, dice="111", lay=([rage], [])).pools == (11, 9)


def test_a_card_wins_the_set_without_the_coin():
    duel = holding(other=[FIRST]).ready(IDLE, IDLE, coin=None).then(FIRST)
    assert duel.told(ev.SetWon) == [ev.SetWon(1, "card")]
    assert duel.state.fighters[1].hand == ()


def test_rival_set_cards_cancel_and_neither_is_shown_first():
    duel = holding(FIRST, other=[FIRST]).ready(IDLE, IDLE, coin=1).then(FIRST)
    assert not duel.told(ev.Played) and view_of(duel.state, 1).other.hand_size == 1
    assert duel.then(FIRST).told(ev.SetWon) == [ev.SetWon(1, "cards cancel")]
    assert [fighter.played for fighter in duel.state.fighters] == [(FIRST,), (FIRST,)]


def test_a_set_card_may_be_kept():
    duel = holding(FIRST).ready(IDLE, IDLE, coin=1).then(None)
    assert duel.told(ev.SetWon) == [ev.SetWon(1, "coin")]
    assert duel.state.fighters[0].hand == (FIRST,)


def test_companions_and_healing_come_before_movement_set_winner_first():
    duel = holding(SALVE, other=[SALVE, HAWK, HAWK], at=("a1", "g4"))
    duel.ready((1, 0, 0), IDLE, coin=1, dice="11")
    assert duel.asking == (Phase.GO, 1)
    assert duel.then(SALVE, HAWK).asking == (Phase.GO, 1)
    assert duel.then(None).asking == (Phase.GO, 0)
    assert duel.then(None).asking == (Phase.MOVE, 0)


def test_healing_stops_at_the_starting_pool_and_allocates_nothing():
    duel = holding(SALVE, SALVE, pools=(9, 12)).ready((0, 9, 0), IDLE, dice="1" * 9)
    assert duel.then(SALVE, SALVE).pools == (12, 3)
    assert [healed.dice for healed in duel.told(ev.Healed)] == [2, 1]


def test_healing_does_not_undo_hits_that_have_yet_to_leave_the_pool():
    duel = holding(HAWK, other=[SALVE]).ready(IDLE, IDLE, dice="11")
    assert duel.then(HAWK, SALVE).pools == (12, 10)


def test_a_companion_shoots_at_any_distance_with_no_attack_die():
    duel = holding(HAWK, at=("a1", "g4")).ready(IDLE, IDLE, dice="11")
    assert duel.then(HAWK).pools == (12, 10)


def test_a_companion_with_a_range_cannot_shoot_beyond_it():
    wolf = companion(SHOOT(1), RANGE(2))
    kept = holding(wolf, at=("d1", "d4")).ready(IDLE, IDLE).state
    assert (kept.turn, kept.fighters[0].hand) == (2, (wolf,))
    nurse = companion(SHOOT(1), RANGE(2), HEAL(1))
    duel = holding(nurse, at=("d1", "d4"), pools=(5, 5)).ready(IDLE, IDLE).then(nurse)
    assert duel.pools == (6, 5) and duel.told(ev.OutOfRange)
    assert holding(wolf, at=("d2", "d4")).ready(IDLE, IDLE, dice="1").then(wolf).pools == (12, 11)


def test_block_dice_that_stopped_a_shot_are_spent_for_the_turn():
    duel = holding(HAWK).ready((0, 3, 0), (0, 0, 3), dice="26 133 111 66").then(HAWK)
    assert duel.pools == (12, 10)
    assert duel.ready((0, 1, 0), (0, 0, 3), dice="1 111").pools == (12, 10)


def test_bonus_block_dice_are_spent_before_pool_dice():
    duel = holding(HAWK, gear=((), (equipment(BONUS(Box.BLOCK, 2)),)))
    assert duel.ready((0, 1, 0), (0, 0, 1), dice="11 666 1 6").then(HAWK).pools == (12, 12)


def test_no_bonus_die_is_rolled_once_a_shot_has_spent_the_last_pool_die_in_block():
    sai = weapon(BONUS(Box.BLOCK, 1))
    duel = holding(HAWK, gear=((), (sai,))).ready((0, 1, 0), (0, 0, 1), dice="16 1 1")
    assert duel.then(HAWK).pools == (12, 10)
    duel = holding(HAWK, gear=((), (sai,))).ready((0, 1, 0), (0, 0, 2), dice="16 11 1 11")
    assert duel.then(HAWK).pools == (12, 11)
    guard = action("go", BONUS(Box.BLOCK, 2))
    duel = Bench(hands=((HAWK,), (guard,))).ready((0, 1, 0), (0, 0, 1), dice="16 1 1")
    assert duel.then(HAWK, guard).pools == (12, 10)


@pytest.mark.parametrize(
    ("besides", "is_offered"),
    [
        (REROLL(Box.ATTACK, 1), False),
        (HEAL(1).if_energy(4, False), False),
        (REROLL(Box.BLOCK, 1), True),
        (BONUS(Box.ATTACK, 1), True),
    ],
)
def test_out_of_range_a_companion_is_offered_only_if_it_would_do_something(besides, is_offered):
    wolf = companion(SHOOT(1), RANGE(2), besides)
    assert (
        Play(wolf) in holding(wolf, at=("d1", "d4")).ready(IDLE, IDLE).state.options
    ) == is_offered


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("effect", "splits", "dice"),
    [
        (REROLL(Box.ATTACK, 1), ((0, 1, 0), (0, 0, 1)), "1 3 6"),
        (REROLL(Box.BLOCK, 1), ((0, 0, 1), (0, 1, 0)), "3 1 6"),
        (SAVE(1, 4), (IDLE, (0, 1, 0)), "3 6"),
        (on_hit(INFLICT(Condition.BURN, Who.OTHER)), ((0, 1, 0), IDLE), "3 1"),
    ],
)
def test_a_use_is_not_spent_on_what_another_card_gives_free(effect, splits, dice, order):
    gear = (Equipment("Charm", 1, (effect, USES(1))), equipment(effect))[::order]
    duel = Bench(gear=(gear, ())).ready(*splits, dice=dice)
    assert not duel.dice.throws and not duel.told(ev.Used)


def test_a_companion_and_its_fighter_do_not_share_on_hit_effects():
    wasp = companion(SHOOT(1), on_hit(STING))
    assert holding(wasp).ready((0, 1, 0), IDLE, dice="1 1").then(wasp).pools == (12, 9)
    duel = holding(HAWK, gear=((equipment(on_hit(STING)),), ()))
    assert duel.ready(IDLE, IDLE, dice="11").then(HAWK).pools == (12, 10)


def test_damage_is_neither_blocked_nor_saved_and_takes_attack_dice():
    curse = action("go", DAMAGE(2, Who.OTHER))
    duel = holding(curse, gear=((), (equipment(SAVE(2, 1)),)))
    assert duel.ready(IDLE, (0, 3, 9), dice="1").then(curse).pools == (11, 10)


def test_a_card_that_is_not_in_hand_cannot_be_played():
    duel = holding(SALVE).ready(IDLE, IDLE)
    with pytest.raises(IllegalChoiceError):
        duel.choose(Play(HAWK))


def test_at_a_shared_keyboard_being_asked_does_not_show_what_is_in_hand():
    asked = []
    for hand, deck in [((FIRST,), (SALVE,)), ((SALVE,), (FIRST,))]:
        duel = holding(*hand, discreet=True)
        duel.state.fighters[0].deck = deck
        duel.ready(IDLE, IDLE)
        asked.append([duel.asking, duel.then(None).asking])
    assert asked == [[(Phase.SET, 0), (Phase.GO, 0)]] * 2


def test_a_block_card_is_turned_over_by_a_shot_and_lasts_for_the_turn():
    duel = holding(HAWK, other=[PARRY])
    duel.ready((0, 2, 0), (0, 0, 1), dice="26 112 11 11", lay=([], [PARRY])).then(HAWK)
    assert [len(attack.block) for attack in duel.told(ev.Attacked)] == [3, 2]
