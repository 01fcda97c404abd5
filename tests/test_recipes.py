"""Each recipe of the manual is sound, and plays as it says."""

import pytest

import matrixc
from tests.matrix.sheets import character
from tests.test_manual import blocks

RECIPES = {block.split()[0]: block for _, block in blocks("docs/recipes.md")}

# The dummy passes unless it rolls a 6. The rolls include the dice of amounts.
DUMMY = "DUMMY\nSET A (1 die)\n1-5 Wait [other turn]\n6 Hit YOU WIN"
MATCHES = {
    "BOXER": ([4, 1, 6, 5], "first"),
    "VIPER": ([5, 1, 2, 5, 1, 2], "first"),
    "OCTOPUS": ([5, 2, 1, 1], "first"),
    "WRESTLER": ([4, 6, 1], "second"),
    "DRAGON": ([3, 1, 3, 1, 3, 1, 3], "second"),
    "GAMBLER": ([1, True, 6], "first"),
    "WEREWOLF": ([1, 6, 4], "first"),
    "CINDERELLA": ([1] * 9, "second"),
    "MINER": ([3, False, 3, True, 1, 3, False, 3, False, 3], "first"),
}


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_ends_the_match_in_its_own_way(name):
    rolls, winner = MATCHES[name]
    fighters = character(RECIPES[name]), character(DUMMY)
    assert matrixc.play(*fighters, rolls=rolls).winner == winner
    assert matrixc.play(*fighters, rolls=rolls[:-1]).winner is None


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (
            "VIPER",
            "[if 1d6 is other's Venom or less: YOU WIN]",
            "[take other's Venom from other's Health]\nHealth: 6 (lose at 0)",
        ),
        (
            "WEREWOLF",
            "[survive]",
            "[survive]\nAt the start of your turn: [if Moon is 0: go to WOLF]",
        ),
        (
            "CINDERELLA",
            " (lose at 0)\nAt the end of your turn: [lose 1 Clock]",
            "\nAt the end of your turn: [lose 1 Clock] [if Clock is 0: DRAW]",
        ),
    ],
)
def test_the_variations_are_sound(name, old, new):
    assert character(RECIPES[name].replace(old, new)) != character(RECIPES[name])
