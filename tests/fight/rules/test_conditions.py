"""Poison, burn and paralysis; double knock-outs; and the best of three."""

import pytest

from matrixc.core.rule import Who
from matrixc.fight.effects import Box, Condition
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Allocate, Pass, Phase, Play
from matrixc.fight.rules.phases import MAX_REPLAYS
from matrixc.fight.rules.state import Fighter, Game
from matrixc.fight.rules.step import run_to_choice
from matrixc.fight.rules.view import view_of
from matrixc.fight.verbs.instants import CURE, DAMAGE, HEAL, INFLICT
from matrixc.fight.verbs.standing import (
    BONUS,
    SAVE,
    SHOOT,
    WIN_SET,
)
from tests.fight.rules.bench import (
    IDLE,
    Bench,
    action,
    arena,
    at_end,
    companion,
    equipment,
    on_hit,
)

POISON, BURN, PARALYSIS = Condition
JAB = (0, 1, 0)
NERVE = action("attack", on_hit(INFLICT(PARALYSIS, Who.OTHER)))


def inflicting(*conditions):
    return equipment(*(on_hit(INFLICT(condition, Who.OTHER)) for condition in conditions))


def conditions(duel):
    assert not duel.dice.throws
    return duel.state.fighters[1].conditions


@pytest.mark.parametrize("condition", [POISON, BURN])
@pytest.mark.parametrize("roll", range(1, 7))
def test_a_condition_is_rolled_for_in_the_turn_it_is_caught(condition, roll):
    duel = Bench(gear=((inflicting(condition),), ())).ready(JAB, IDLE, dice=f"1 {roll}")
    expected = ((), 11) if roll in (1, 3, 5) else ((condition,), 10)
    assert (conditions(duel), duel.pools[1]) == expected


def test_poison_and_burn_are_separate_and_do_not_stack():
    duel = Bench(gear=((inflicting(POISON, BURN),), ())).ready(JAB, IDLE, dice="1 2 4")
    assert duel.pools == (12, 9)
    duel.ready(JAB, IDLE, dice="1 1 6")
    assert conditions(duel) == (BURN,) and duel.pools == (12, 7)


def test_a_cure_lifts_only_its_own_condition():
    antidote = action("go", CURE(POISON))
    duel = Bench(hands=([], [antidote]))
    duel.state.fighters[1].conditions = (POISON, BURN)
    assert conditions(duel.ready(IDLE, IDLE, dice="2").then(antidote)) == (BURN,)


def test_a_knock_out_by_blows_comes_before_conditions():
    duel = Bench(pools=(1, 1))
    duel.state.fighters[0].conditions = (POISON,)
    assert duel.ready(JAB, IDLE, dice="1").state.winner == 0


def test_a_condition_can_knock_out():
    duel = Bench(pools=(1, 1))
    duel.state.fighters[0].conditions = (BURN,)
    assert duel.ready(IDLE, IDLE, dice="2").state.winner == 1


def test_a_double_knock_out_by_conditions_is_replayed():
    duel = Bench(pools=(1, 1))
    for fighter in duel.state.fighters:
        fighter.conditions = (POISON,)
    duel.ready(IDLE, IDLE, dice="2 4")
    assert duel.events[-2:] == [ev.DuelEnded(None, "double knock-out", True), ev.DuelBegan(1)]
    assert duel.state.results == () and duel.pools == (12, 12)


def test_a_double_knock_out_by_blows_is_replayed():
    hawk = companion(SHOOT(1))
    duel = Bench(hands=([hawk], [hawk]), pools=(1, 1)).ready(IDLE, IDLE, dice="1 1")
    assert duel.then(hawk, hawk).told(ev.DuelEnded)[0].replayed


def test_replays_run_out():
    duel = Bench(at=("a1", "a2"), arena=arena("A B", effects=[at_end(DAMAGE(12, Who.SELF))]))
    while not duel.state.over:
        duel.dice.coins = [0]
        duel.then(Allocate(), Allocate())
    assert [end.replayed for end in duel.told(ev.DuelEnded)] == [True] * MAX_REPLAYS + [False]
    assert duel.state.winner is None


def paralyzed(*hand, gear=()):
    """Bob, on the turn after the blow that paralyzed him."""
    duel = Bench(hands=([NERVE], []), gear=((), gear))
    duel.state.fighters[1].deck = hand
    saves = " 1" * any(effect.verb is SAVE for card in gear for effect in card.effects)
    return duel.ready(JAB, (0, 5, 0), dice="1" + saves, lay=([NERVE], []))


def test_paralysis_starts_at_once_and_is_not_rolled_for_in_its_first_turn():
    duel = paralyzed()
    assert conditions(duel) == (PARALYSIS,) and duel.pools == (12, 11)


@pytest.mark.parametrize("roll", range(1, 7))
def test_from_the_end_of_the_next_turn_all_but_a_1_recovers(roll):
    duel = paralyzed().ready(IDLE, None, dice=str(roll))
    assert conditions(duel) == ((PARALYSIS,) if roll == 1 else ())


def test_a_fighter_who_stays_down_rolls_again_every_turn():
    assert conditions(paralyzed().ready(IDLE, None, dice="1").ready(IDLE, None, dice="2")) == ()


def test_paralysis_is_not_renewed_by_another_blow():
    duel = Bench(gear=((inflicting(PARALYSIS),), ())).ready(JAB, IDLE, dice="1")
    assert conditions(duel.ready(JAB, None, dice="1 2")) == ()


def test_a_paralyzed_fighter_has_no_dice_and_no_gear():
    kit = equipment(BONUS(Box.BLOCK, 3), SAVE(1, 2), at_end(HEAL(1)))
    assert paralyzed(gear=(kit,)).ready((0, 2, 0), None, dice="11 1").pools == (12, 9)


def test_dice_that_were_allocated_before_the_paralysis_are_lost():
    spider, parry = companion(INFLICT(PARALYSIS, Who.OTHER)), action("block", SAVE(1, 1))
    duel = Bench(hands=([spider], [parry]))
    duel.ready(JAB, (4, 4, 4), coin=1, dice="1", lay=([], [parry])).then(spider)
    assert duel.pools == (12, 11) and duel.state.turn == 2
    assert [attack.by for attack in duel.told(ev.Attacked)] == [0]


def test_a_paralyzed_fighter_plays_companions_but_no_action_cards():
    hawk = companion(SHOOT(2))
    actions = (action("set", WIN_SET()), action("go", HEAL(1)), action("move", BONUS(Box.MOVE, 1)))
    duel = paralyzed(hawk)
    duel.state.fighters[1].hand += actions
    duel.ready(IDLE, None, dice="11 1")
    assert duel.asking == (Phase.GO, 1) and duel.state.options == (Pass(), Play(hawk))
    assert duel.then(hawk).pools == (10, 11)
    assert duel.asking == (Phase.ALLOCATE, 0)


def test_a_companion_can_cure_paralysis():
    healer = companion(CURE(PARALYSIS))
    assert conditions(paralyzed(healer).ready(IDLE, None).then(healer)) == ()


def test_a_paralyzed_fighter_keeps_its_combat_zone():
    assert paralyzed().ready((5, 0, 0), None, coin=1, dice="1").state.turn == 3


def ending(results, winner):
    duel = Bench(advanced=True, pools=(1, 1), max_turns=1)
    duel.state.results = results
    blows = [JAB if seat == winner else IDLE for seat in (0, 1)]
    return duel.ready(*blows, dice="" if winner is None else "1").state


@pytest.mark.parametrize(
    ("results", "winner", "over", "champion"),
    [
        ((), 0, False, None),
        ((0,), 0, True, 0),
        ((0,), 1, False, None),
        ((0, 1), 1, True, 1),
        ((0,), None, False, None),
        ((0, None), None, True, None),
        ((0, None), 0, True, 0),
        ((0, 1), None, True, None),
    ],
)
def test_the_advanced_game_is_the_best_of_three(results, winner, over, champion):
    state = ending(results, winner)
    assert (state.over, state.winner) == (over, champion)


def test_everything_is_reset_between_duels():
    duel = Bench(hands=([NERVE], []), pools=(3, 1))
    duel.ready(JAB, IDLE, dice="1", lay=([NERVE], []))
    assert duel.state.fighters == (Fighter(12), Fighter(12))
    duel.then("a1", "g1")
    assert duel.state.turn == 1 and len(duel.state.fighters[0].deck) == 32


def test_a_fighter_cured_of_paralysis_allocates_at_once_and_meets_the_next_attack():
    herbalist, hawk = companion(CURE(Condition.PARALYSIS)), companion(SHOOT(1))
    duel = Bench(hands=([herbalist], [hawk]))
    duel.state.fighters[0].conditions = (Condition.PARALYSIS,)
    duel.state.enter(Phase.ALLOCATE)
    run_to_choice(Game(duel.state, duel.dice, duel.events.append))
    duel.ready(IDLE, (0, 2, 0), dice="1 666 12 66").then(herbalist)
    assert duel.asking == (Phase.ALLOCATE, 0) and view_of(duel.state, 0).other.attack == 2
    duel.choose(Allocate(0, 0, 3))
    assert duel.then(hawk).pools == (12, 12)
    assert duel.told(ev.Allocated)[-1] == ev.Allocated(0, 0, 0, 3)
