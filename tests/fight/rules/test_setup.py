from dataclasses import replace

import pytest

from matrixc.core.errors import UsageError
from matrixc.fight.effects import Box, Place
from matrixc.fight.rules.setup import Setup
from matrixc.fight.tables import Action, Duelist, Equipment, Warrior, Weapon
from matrixc.fight.verbs.instants import HEAL
from matrixc.fight.verbs.standing import (
    BONUS,
    RANGE,
    SAVE,
    WIN_SET,
)
from tests.fight.rules.bench import FILLER, PLAIN, action, arena, duelist, equipment, weapon


def test_points_may_be_left_spare():
    ninja = Warrior("White Ninja", 12, weapon_points=3, equipment_points=2)
    sai = Weapon("Sai", 2)
    kage = Duelist("Kage", ninja, (sai,), (Equipment("Light Armor", 1),), duelist().deck)
    assert Setup((kage, kage), PLAIN, advanced=True).weapons == ((sai,), (sai,))


@pytest.mark.parametrize("advanced", [False, True])
@pytest.mark.parametrize(
    ("illegal", "message"),
    [
        (duelist(Weapon("Maul", 4)), "4 weapon points"),
        (duelist(Equipment("Plate", 2), Equipment("Helm", 2)), "4 equipment points"),
        (duelist(Weapon("Maul", 4), Weapon("Refund", -1)), "not a legal weapon"),
        (replace(duelist(), equipment=(weapon(),)), "not a legal equipment"),
        (duelist(energy=0), "energy is 0"),
        (duelist(energy=61), "energy is 61"),
        (duelist(deck=[(39, FILLER)]), "has 39"),
        (duelist(deck=[(41, FILLER), (-1, FILLER)]), "has 41"),
        (duelist(deck=[(40, weapon())]), "cannot be in a deck"),
        (duelist(deck=[(40, Action("Odd", Place.HEX))]), "cannot be in a deck"),
        (duelist(deck=[(40, action("move", WIN_SET()))]), "cannot have `win the Set`"),
        (duelist(deck=[(40, action("go", HEAL(-1)))]), "cannot have `heal -1`"),
        (duelist(weapon(BONUS(Box.ATTACK, 61))), "cannot have `.61 attack`"),
        (duelist(equipment(SAVE(1, 7))), "cannot have `save"),
    ],
)
def test_an_illegal_duelist_never_reaches_the_arena(illegal, message, advanced):
    with pytest.raises(UsageError, match=message):
        Setup((duelist(), illegal), PLAIN, advanced)


def test_only_the_advanced_game_needs_a_deck():
    pair = duelist(), replace(duelist(), deck=None)
    assert Setup(pair, PLAIN).decks == ((), ())
    with pytest.raises(UsageError, match="Ann has no deck"):
        Setup(pair, PLAIN, advanced=True)


@pytest.mark.parametrize(
    ("ground", "message"),
    [
        (arena("A . ."), "both start zones"),
        (arena("A # B"), "cut off"),
        (arena("A . B", ". . ."), "crooked"),
        (arena("A B" + " ." * 999), "more than 1,000"),
        (arena(effects=[RANGE(2)]), "cannot have"),
    ],
)
def test_an_illegal_arena_is_refused(ground, message):
    with pytest.raises(UsageError, match=message):
        Setup((duelist(), duelist()), ground)
