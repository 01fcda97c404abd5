import pytest
from lark import Lark, Transformer

from matrixc.core.amounts import can_be_thrown, with_amounts
from matrixc.core.bundled import bundled
from matrixc.core.dice import Dice
from matrixc.core.rule import AnyOf, Condition, Fact, Not, Variable, evaluate

GAME = """
%import .common (amount, condition, variable, fact)
%override variable: /[A-Z][a-z]+/
%override fact: /raining/
%ignore " "
"""


class Game(Transformer):
    def variable(self, words):
        return Variable(str(words[0]))

    def fact(self, words):
        return Fact(str(words[0]))


@pytest.fixture(scope="module")
def parse():
    path = str(bundled("grammar") / "game.lark")
    starts = ["amount", "condition"]
    return Lark(
        GAME, parser="lalr", start=starts, source_path=path, transformer=with_amounts(Game())
    ).parse


def holds(test, heat):
    match test:
        case Condition():
            return evaluate(test, lambda _: heat)
        case Not():
            return not holds(test.test, heat)
        case AnyOf():
            return any(all(holds(each, heat) for each in option) for option in test.options)


@pytest.mark.parametrize(
    ("words", "python"),
    [
        ("Heat is 2", "h == 2"),
        ("Heat is 2 or more", "h >= 2"),
        ("Heat is 2+", "h >= 2"),
        ("Heat is at most two", "h <= 2"),
        ("Heat > 2", "h > 2"),
        ("Heat < 0", "h < 0"),
        ("Heat is less than 6 - Heat", "h < 6 - h"),
        ("Heat is not 3 or less", "h > 3"),
        ("1 + 2 x Heat - 1 - 1 is 5", "2 * h - 1 == 5"),
        ("not Heat is odd and Heat is 2 or more or Heat is 1", "h % 2 == 0 and h >= 2 or h == 1"),
    ],
)
def test_conditions_mean_what_python_does(parse, words, python):
    guard = parse(words, "condition")
    for h in range(7):
        assert all(holds(test, h) for test in guard) == eval(python)


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("d8", Dice(1, 8)),
        ("a d20", Dice(1, 20)),
        ("2 dice", Dice(2, 6)),
        ("3d6 keep highest 2", Dice(3, 6, 2)),
        ("two dice, keep the lowest", Dice(2, 6, -1)),
        ("4d6kh3", Dice(4, 6, 3)),
    ],
)
def test_dice(parse, words, dice):
    assert parse(words, "amount") == dice


def test_dice_are_limited_together(parse):
    assert can_be_thrown(parse("d20 + d100", "amount"), 2000)
    assert not can_be_thrown(parse("d20 + d100 + d4", "amount"), 2000)
    assert not can_be_thrown(parse("0d6", "amount"), 2000)
