"""Tables that give their odds, their rolls and their moves in other ways than the rulebook."""

import random
from fractions import Fraction

import pytest

from matrixc.matrix.compile import compile_sheet
from matrixc.matrix.format import format_sheet
from tests.matrix.sheets import character, compiled, only_fault, rows
from tests.readers.test_excel import saved, workbook

CELLS = ("Miss | [other turn]", "Duck | Go again", "Hit | YOU WIN")


def table(heading, title, *firsts):
    header = [f"{title} | Move | Then"] if title else []
    lines = (f"{first} | {rest}" for first, rest in zip(firsts, CELLS, strict=True))
    return "\n".join([f"SET A {heading}", *header, *lines])


def odds(fighter):
    (moves,) = fighter.sets
    found = {row.enemy.text: moves.dice.chance(row.rolls) for row in moves.rows}
    return [found[text] for text in ("Miss", "Duck", "Hit")]


def shares(*weights):
    return [Fraction(each, sum(weights)) for each in weights]


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        (table("(d6)", "Weight", 3, 2, 1), (3, 2, 1)),
        (table("", "Weight", 1, 2, 3), (1, 2, 3)),
        (table("(d12)", "weights", "x3", "x2", "x1"), (3, 2, 1)),
        (table("", "Frequency", 200, 400, 100), (2, 4, 1)),
        (table("(2 dice)", "Weight", 15, 6, 15), (15, 6, 15)),
        (table("(d100)", "Chance", "50%", "35 %", "15%"), (50, 35, 15)),
        (table("", "%", 51, 34, 15), (51, 34, 15)),
        (table("", "Chance (%)", 50, "33.3", "16,7"), (3, 2, 1)),
        (table("(1 die)", "Odds", "50%", "33%", "17%"), (3, 2, 1)),
        (table("", "Odds", "33%", "33%", "33%"), (1, 1, 1)),
        (table("", "Probability", "0.5", "0.375", "0.125"), (4, 3, 1)),
        (table("", "Odds", "1/2", "1 in 3", "1/6"), (3, 2, 1)),
        (table("", "", "50%", "25%", "25%"), (2, 1, 1)),
        (table("(d%)", "Roll", "50%", "25%", "25%"), (2, 1, 1)),
        (table("", "# | Weight", "1 | 3", "2 | 2", "3 | 1"), (3, 2, 1)),
        (table("(d6)", "Roll | Chance", "1-3 | 50%", "4-5 | 33%", "6 | 17%"), (3, 2, 1)),
        (table("(d100)", "%", "01-50", "51-85", "86-00"), (50, 35, 15)),
        (table("(d3)", "Chance", 1, 2, 3), (1, 1, 1)),
        (
            "SET A\nMove\tGo To\tWeight\nMiss\t[other turn]\t5\nDuck\tGo again\t4\nHit\tYOU WIN\t1",
            (5, 4, 1),
        ),
        ("SET A\nMiss x3 [other turn]\nDuck x2 Go again\nHit x1 YOU WIN", (3, 2, 1)),
        ("SET A\n50% Miss [other turn]\n30% Duck Go again\n20% Hit YOU WIN", (5, 3, 2)),
        ("SET A\nMiss [other turn] ^3\nDuck Go again ^2\nHit YOU WIN", (3, 2, 1)),
        ("SET A\n50% – Miss [other turn]\n25%: Duck Go again\nHit (25%) YOU WIN", (2, 1, 1)),
        (table("", "Wt.", 3, 2, 1) + "\n6\tTotal", (3, 2, 1)),
        ("SET A\n10+: Hit YOU WIN\n7-9: Duck Go again\n6-: Miss [other turn]", (15, 15, 6)),
        ("SET A (d3)\nMiss [other turn]\nDuck Go again\nHit YOU WIN", (1, 1, 1)),
        (table("(d10)", "", "1-5", "6-9", "0"), (5, 4, 1)),
        (table("", "d10", "1-5", "6-7", "8-0"), (5, 2, 3)),
        (table("(d10)", "", "2-6", "7-9", "1,0"), (5, 3, 2)),
        (table("", "", "6-", "7-9", "10+"), (15, 15, 6)),
        (table("(d20)", "Roll", "10+", "5-9", "4–"), (11, 5, 4)),
        (table("(d6)", "", "１～３", "4~5", "６："), (3, 2, 1)),
    ],
)
def test_the_odds_are_those_of_the_table_and_survive_formatting(text, weights):
    assert odds(character(text)) == shares(*weights)
    assert character(format_sheet(compiled(text).tree)) == character(text)


def test_any_weights_give_their_own_odds():
    draw = random.Random(5)
    for _ in range(60):
        weights = [draw.randint(1, 21) for _ in CELLS]
        assert odds(character(table("", "Weight", *weights))) == shares(*weights)


def test_a_spreadsheets_percentages():
    cells = [
        [share, *rest.split(" | ")]
        for share, rest in zip((1 / 2, 1 / 3, 1 / 6), CELLS, strict=True)
    ]
    book = workbook(Nova=[["SET A"], ["Roll", "Move", "Then"], *cells])
    for cell in book.active["A"][2:]:
        cell.number_format = "0%"
    assert odds(compile_sheet(saved(book)).entries[0].character) == shares(3, 2, 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (table("(d4)", "Weight", 3, 2, 1), "`(1 die)`"),
        (table("(2 dice)", "Chance", "50%", "35%", "15%"), "`(d20)`"),
        (table("", "Chance", "50%", "35%", "25%"), "add up to 110%"),
        (table("", "", "50%", "35%", "25%"), "add up to 110%"),
        (table("", "Weight", 90, 10, 1), "add up to 101"),
        (table("", "Weight", 3, 0, 1), "from 1 up"),
        (table("(d6)", "Size", 3, 2, 1), "`Weight`"),
        (table("(d10)", "", "0-4", "5-8", 9), "count from 0"),
    ],
)
def test_odds_that_cannot_be_played_get_one_error_with_the_cause(text, words):
    found = only_fault(text)
    assert words in f"{found.message} {found.hint}"
    assert only_fault(format_sheet(compiled(text).tree)).code == found.code


def test_a_dash_after_every_roll_opens_no_range():
    assert (
        only_fault("SET A (d4)\n2- Miss [other turn]\n3- Duck Go again\n4- Hit YOU WIN").code
        == "missing-roll"
    )


MOVES = "SET A\n2-11 {}\n12 Leap Go to B\nSET B\n2-12 Slam YOU WIN"


@pytest.mark.parametrize(
    ("cell", "text", "action"),
    [
        ("Grab Turn to B", "Grab", "Go to B"),
        ("Grab | roll on table B.", "Grab", "Go to B"),
        ("Grab – Roll on Set b", "Grab", "Go to B"),
        ("Grab  Go to table B", "Grab", "Go to B"),
        ("Grab  Turn to B, [other turn]", "Grab", "Go to B, [other turn]"),
        ("Grab  Go to B and end your turn", "Grab", "Go to B, [other turn]"),
        ("Grab | Turn to B, then end turn.", "Grab", "Go to B, [other turn]"),
        ("Grab | End your turn", "Grab", "[other turn]"),
        ("Grab – Roll again.", "Grab", "Go again"),
        ("Roll again | Go again", "Roll again", "Go again"),
        ("Turn to stone\n[other turn]", "Turn to stone", "[other turn]"),
        ("Roll on table tops | Go again", "Roll on table tops", "Go again"),
        ("Roll on table tops\nGo again", "Roll on table tops", "Go again"),
        ("Go to table Go again", "Go to table", "Go again"),
    ],
)
def test_other_words_for_a_move(cell, text, action):
    assert rows(MOVES.format(cell))[0] == ("2-11", text, action)
