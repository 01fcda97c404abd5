from itertools import combinations_with_replacement, permutations

import pytest

from matrixc.fight.effects import Box
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import (
    Allocate,
    Allocations,
    IllegalChoiceError,
    MoveTo,
    Pass,
    Phase,
)
from matrixc.fight.rules.combat import count_hits
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.step import start, step
from matrixc.fight.rules.view import view_of
from matrixc.fight.verbs.standing import (
    BONUS,
)
from tests.fight.rules.bench import IDLE, PLAIN, Bench, Script, arena, duelist, weapon


def test_the_rulebooks_worked_turn():
    duel = Bench(at=("a2", "f2")).ready((4, 5, 3), (2, 6, 4), dice="33456 1345 2346 345")
    duel.then("e3")
    assert [(hit.by, len(hit.attack), hit.hits) for hit in duel.told(ev.Attacked)] == [
        (0, 5, 2),
        (1, 4, 1),
    ]
    assert duel.hexes == ("e3", "f2")
    assert duel.pools == (11, 10)


def test_each_fighter_chooses_a_hex_of_its_own_start_zone():
    dice = Script()
    state, _ = start(Setup((duelist(), duelist()), PLAIN), dice)
    assert [PLAIN.labels[choice.hex] for choice in state.options] == ["a1", "a2", "a3", "a4"]
    state, _ = step(state, state.options[0], dice)
    assert [PLAIN.labels[choice.hex] for choice in state.options] == ["g1", "g2", "g3", "g4"]


def test_start_zones_that_touch_start_the_duel_in_contact():
    state, _ = start(Setup((duelist(), duelist()), arena("A B")), Script())
    assert state.phase is Phase.ALLOCATE and state.in_contact


def test_an_allocation_is_secret_until_both_are_made_and_is_shown_before_the_coin():
    duel = Bench()
    duel.choose(Allocate(4, 5, 3))
    assert duel.events == []
    seen = view_of(duel.state, 1).other
    assert (seen.move, seen.attack, seen.block) == IDLE
    duel.dice.coins = [0]
    duel.choose(Allocate(0, 0, 1))
    assert duel.events == [ev.Allocated(0, 4, 5, 3), ev.Allocated(1, 0, 0, 1), ev.SetWon(0, "coin")]
    assert view_of(duel.state, 1).other.attack == 5


def test_dice_may_stay_unallocated_and_the_coin_is_flipped_every_turn():
    duel = Bench().ready(IDLE, IDLE, coin=1).ready(IDLE, IDLE, coin=0)
    assert [won.by for won in duel.told(ev.SetWon)] == [1, 0]
    assert duel.pools == (12, 12)


@pytest.mark.parametrize(
    "choice",
    [Allocate(5, 5, 3), Allocate(-1, 6, 6), Allocate(0.5, 1, 1), Allocate(True), Pass(), MoveTo(3)],
)
def test_an_illegal_choice_is_refused_and_changes_nothing(choice):
    duel = Bench()
    before = duel.state.copy()
    with pytest.raises(IllegalChoiceError):
        duel.choose(choice)
    assert duel.state == before


@pytest.mark.parametrize("pool", [1, 2, 7])
def test_allocations_are_every_split_of_at_most_the_pool(pool):
    dice = range(pool + 1)
    splits = [Allocate(m, a, b) for m in dice for a in dice for b in dice if m + a + b <= pool]
    options = Allocations(pool)
    assert list(options) == [options[index] for index in range(len(options))] == splits


def test_a_move_die_is_one_hex_and_is_not_rolled():
    duel = Bench(at=("a1", "g4")).ready((2, 0, 0), IDLE)
    assert duel.reach == {"a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"}


def test_move_dice_need_not_be_used():
    duel = Bench(at=("a1", "g4")).ready((5, 0, 0), IDLE).then("a1")
    assert duel.hexes == ("a1", "g4") and duel.state.turn == 2


def test_the_set_winner_moves_first():
    duel = Bench(at=("a1", "g4")).ready((1, 0, 0), (1, 0, 0), coin=1)
    assert duel.asking == (Phase.MOVE, 1)
    assert duel.then("g3").asking == (Phase.MOVE, 0)


def test_a_move_goes_around_obstacles():
    pit = arena("A # . . . B", " . . # # #")
    assert Bench(at=("a1", "a6"), arena=pit).ready((2, 0, 0), IDLE).reach == {"a1", "b1", "b2"}
    assert "a3" in Bench(at=("a1", "a6"), arena=pit).ready((3, 0, 0), IDLE).reach


def test_nobody_moves_through_a_combat_zone_or_an_opponent():
    lane = arena("A . . . . B", " . . . . .")
    duel = Bench(at=("a1", "a4"), arena=lane).ready((12, 0, 0), IDLE)
    assert duel.reach == {"a1", "a2", "a3", "b1", "b2", "b3"}


def test_entering_the_combat_zone_ends_all_movement():
    duel = Bench(at=("d1", "d4")).ready((5, 0, 0), (5, 0, 0)).then("d3")
    assert duel.hexes == ("d3", "d4") and duel.state.turn == 2


def test_in_contact_nobody_moves_if_the_set_winner_stays():
    assert Bench().ready((3, 0, 0), (3, 0, 0)).then("d3").state.turn == 2
    assert Bench().ready(IDLE, (3, 0, 0)).state.turn == 2


def test_the_set_winner_may_break_off_and_the_other_may_chase():
    duel = Bench().ready((2, 0, 0), (2, 1, 0), dice="4").then("d1", "d2")
    assert [move.contact for move in duel.told(ev.Moved)] == ["broken", "made"]
    assert duel.pools == (11, 12)


def test_stepping_round_the_opponent_keeps_contact_and_holds_both():
    duel = Bench().ready((1, 0, 0), (3, 0, 0)).then("c3")
    assert duel.told(ev.Moved)[0].contact == "kept" and duel.state.turn == 2


def test_nobody_fights_out_of_contact():
    assert Bench(at=("d2", "d4")).ready((0, 6, 0), (0, 6, 0)).pools == (12, 12)


def test_block_dice_are_paired_to_cancel_the_most():
    assert count_hits([3, 3, 4, 5, 6], [1, 3, 4, 5]) == 2


def test_blocking_agrees_with_trying_every_pairing():
    for attack in combinations_with_replacement(range(1, 7), 3):
        for size in range(4):
            for block in combinations_with_replacement(range(1, 7), size):
                best = max(
                    sum(a <= b for a, b in zip(order, block, strict=False))
                    for order in permutations(attack)
                )
                assert count_hits(attack, block) == 3 - best


def test_the_set_winner_strikes_first_and_hits_weaken_the_reply():
    duel = Bench().ready((0, 3, 0), (0, 2, 0), coin=1, dice="11 1")
    assert [hit.by for hit in duel.told(ev.Attacked)] == [1, 0]
    assert duel.pools == (10, 11)


def test_hits_beyond_the_attack_allocation_still_cost_the_pool():
    assert Bench().ready((0, 5, 0), (0, 2, 0), dice="11111").pools == (12, 7)


def test_hits_take_attack_dice_at_once_but_not_block_dice_and_the_pool_waits():
    sword = weapon()
    duel = Bench(gear=((), (sword,))).ready((0, 3, 0), (0, 4, 2), dice="666 11")
    bob = duel.state.fighters[1]
    assert (bob.attack, bob.block, bob.pool) == (1, 2, 12)


def test_the_one_left_standing_wins():
    duel = Bench(pools=(12, 2)).ready((0, 3, 0), (0, 2, 0), dice="111")
    assert duel.pools == (12, 0)
    assert duel.state.over and duel.state.winner == 0
    with pytest.raises(IllegalChoiceError, match="over"):
        duel.choose(Allocate())


def test_a_duel_that_reaches_the_turn_limit_is_a_draw():
    duel = Bench(max_turns=2).ready(IDLE, IDLE)
    assert not duel.state.over
    duel.ready(IDLE, IDLE)
    assert duel.state.over and duel.state.winner is None


def test_a_knock_out_on_the_last_turn_still_wins():
    assert Bench(pools=(1, 1), max_turns=1).ready(IDLE, (0, 1, 0), dice="1").state.winner == 1


def test_the_basic_game_uses_no_gear_and_no_deck():
    sword = weapon(BONUS(Box.ATTACK, 3), BONUS(Box.BLOCK, 3))
    duel = Bench(gear=((sword,), (sword,)), advanced=False)
    assert duel.ready((0, 1, 0), (0, 0, 1), dice="6 1").pools == (12, 11)
    _, events = start(Setup((duelist(), duelist()), arena("A B")), Script())
    assert not any(isinstance(event, ev.Drew) for event in events)
