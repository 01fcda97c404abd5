from random import Random

import pytest

from matrixc.fight.effects import Box
from matrixc.fight.players.simple import Berserker, RandomPlayer
from matrixc.fight.rules.choices import Allocate, Pass, Play, Prepare, Strike
from matrixc.fight.rules.view import view_of
from matrixc.fight.verbs.instants import HEAL
from matrixc.fight.verbs.standing import (
    BONUS,
    SHOOT,
)
from tests.fight.rules.bench import IDLE, Bench, action, arena, companion, equipment, weapon


def berserk(duel):
    return Berserker(Random(0)).choose(view_of(duel.state, 0))


@pytest.mark.parametrize(
    ("duel", "expected"),
    [
        (Bench(), Allocate(0, 12, 0)),
        (Bench(at=("d1", "d7")), Allocate(5, 7, 0)),
        (Bench(at=("d1", "d7"), pools=(3, 3)), Allocate(3, 0, 0)),
        (Bench(at=("d1", "d7"), gear=([equipment(BONUS(Box.MOVE, 2))], [])), Allocate(3, 9, 0)),
        (Bench(at=("d1", "d3"), gear=([equipment(BONUS(Box.MOVE, 2))], [])), Allocate(1, 11, 0)),
        (Bench(at=("a1", "a3"), arena=arena("A # B", " . .")), Allocate(2, 10, 0)),
    ],
)
def test_it_moves_just_far_enough_and_puts_all_else_on_attack(duel, expected):
    assert berserk(duel) == expected


def test_it_moves_into_contact_and_stays_there():
    duel = Bench(at=("d1", "d7")).ready((5, 0, 0), IDLE)
    duel.choose(berserk(duel))
    assert duel.hexes == ("d6", "d7")
    duel.ready((5, 0, 0), IDLE).choose(berserk(duel))
    assert duel.hexes == ("d6", "d7")


def test_it_uses_its_attacking_cards_and_its_best_weapon():
    small, large = (action("attack", BONUS(Box.ATTACK, dice)) for dice in (1, 3))
    hawk, axe = companion(SHOOT(1)), weapon(BONUS(Box.ATTACK, 2), name="Axe")
    hand = [small, large, hawk, action("block", BONUS(Box.BLOCK, 1)), action("go", HEAL(1))]
    duel = Bench(hands=(hand, []), gear=([weapon(BONUS(Box.ATTACK, 1)), axe], []))
    assert berserk(duel) == Prepare((large,))
    assert berserk(duel.ready((0, 1, 0), IDLE, dice="1")) == Play(hawk)
    assert berserk(duel.then(hawk)) == Pass()
    assert berserk(duel.then(None)) == Strike(axe)


def test_the_random_player_makes_every_legal_choice():
    view, player = view_of(Bench(pools=(2, 2)).state, 0), RandomPlayer(Random(0))
    assert {player.choose(view) for _ in range(200)} == set(view.options)
