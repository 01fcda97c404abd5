import pytest

from matrixc import loads
from matrixc.core.prose import singular
from matrixc.matrix.sentences import cell_sentences, say_rule

SHEET = """NOVA
Knives: 2 of 9
Health: 6 of 9
{rule}

SET A (2 dice)
2-9  Jab  {cell} [other turn]
10  Tidy  [gain 1 Knife, gain 1 Health] [other turn]
11  Step  Go to B
12  Kick  YOU WIN

SET B (1 die)
1-6  Rest  Go to A
"""
CELLS = {
    "[gain 1 Knives] [use 1 Knives]": "Use 1 Knife. Gain 1 Knife.",
    "[other loses 2 Knives]": "Your opponent loses 2 Knives.",
    "[other loses all Health]": "Your opponent loses all their Health.",
    "[lose 1d3 Knives]": "Roll a d3 and lose that many Knives.",
    "[other loses 2d6 Health]": "Roll 2 dice and make your opponent lose that much Health.",
    "[take the roll from other's Health]": "Lower your opponent's Health by the number rolled.",
    "[add 1 + 2 x Knives to Health]": "Add 1 plus (2 times your Knives) to your Health.",
    "[other -1 to next roll]": "Take 1 off your opponent's next roll.",
    "[other goes to B]": "Move your opponent's coin to set B.",
    "[if Knives is 0: gain 1 Life]": "If you have no Knives, gain 1 Life.",
    "[if not Health is 2 or more: YOU LOSE]": "If you have less than 2 Health, YOU LOSE.",
    "[if 1d6 is 5 or more: YOU WIN]": "Roll a die: if it is 5 or more, YOU WIN.",
    "[if not the roll is odd: lose a turn]": "If the number rolled is even, lose your next turn.",
    "[if doubles: use 2 Knives, Go to B]": (
        "If the dice show doubles and you have 2 Knives, use them to go to set B and roll there."
    ),
    "[may: other loses 1 Health, lose 1 Knife]": (
        "You may make your opponent lose 1 Health and lose 1 Knife yourself."
    ),
    "[may: Go again] [gain 1 Health]": "You may go again. Otherwise, gain 1 Health.",
    # The last bracket also follows the first, so it is no `otherwise`.
    "[if doubles: lose 1 Knife] [otherwise, may: Go again] [gain 1 Health]": (
        "If the dice show doubles, lose 1 Knife. Otherwise, you may go again. Gain 1 Health."
    ),
}
RULES = {
    "After the other rolls: [may: use 1 Knife, reroll]": (
        "After your opponent rolls, you may use 1 Knife to make them reroll."
    ),
    "At the start of the other's turn: [if other is in B: end the turn]": (
        "At the start of your opponent's turn, if your opponent's coin is on set B, end their turn."
    ),
    "When you would lose: [use 1 Knife, survive]": (
        "When you would lose, use 1 Knife (if you can't, skip this rule). Stay in the fight."
    ),
}


@pytest.mark.parametrize(("cell", "said"), CELLS.items())
def test_a_cell_in_english(cell, said):
    effects = loads(SHEET.format(rule="", cell=cell)).sets[0].rows[0].enemy.effects
    assert " ".join(cell_sentences(effects)) == said


@pytest.mark.parametrize(("rule", "said"), RULES.items())
def test_a_special_rule_in_english(rule, said):
    assert say_rule(*loads(SHEET.format(rule=rule, cell="")).rules) == said


def test_one_of_a_thing():
    pairs = (
        "Knives Knife, Fuses Fuse, Crackers Cracker, Health Health, Wolves Wolf, Valves Valve,"
        " Berries Berry, Pies Pie, Torches Torch, Axes Axe, Boxes Box, Focus Focus, Stress Stress,"
        " Dice Die, KNIVES KNIFE, Teeth Tooth, HP HP"
    )
    expected = dict(map(str.split, pairs.split(","))) | {"Bags of Beans": "Bag of Beans"}
    assert {many: singular(many) for many in expected} == expected
