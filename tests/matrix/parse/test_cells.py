import pytest

from matrixc import Action, Outcome
from tests.matrix.sheets import SET_E, character, codes, one_row, rows


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        ("Jab [ Other  Turn ]", Outcome("Jab", Action.PASS)),
        ("Jab[other turn]", Outcome("Jab", Action.PASS)),
        ("[other turn]", Outcome("", Action.PASS)),
        ("Jab – GO AGAIN", Outcome("Jab", Action.AGAIN)),
        ("Slam—you kill / win!", Outcome("Slam", Action.KILL)),
        ("Slip - YOU LOSE.", Outcome("Slip", Action.LOSE)),
        ("Slip back to e", Outcome("Slip", Action.GOTO, "E")),
        ("Drop it Go to E , [other turn]", Outcome("Drop it", Action.PASS, "E")),
        ("Go to ground [other turn]", Outcome("Go to ground", Action.PASS)),
        ("Go to a bar [other turn]", Outcome("Go to a bar", Action.PASS)),
        ("Back to back kicks Go again", Outcome("Back to back kicks", Action.AGAIN)),
        ("Nothing to go back to Go again", Outcome("Nothing to go back to", Action.AGAIN)),
        (
            "Speciality 1: kick 12 times Go to E",
            Outcome("Speciality 1: kick 12 times", Action.GOTO, "E"),
        ),
        ("| Go to E | [other turn] |", Outcome("Go to E", Action.PASS)),
        ("\tShout YOU WIN\tGo again", Outcome("Shout YOU WIN", Action.AGAIN)),
        ("\tLeft | right\tGo again", Outcome("Left | right", Action.AGAIN)),
        ("Left \\| right Go again", Outcome("Left | right", Action.AGAIN)),
        ("See http://a.b//c Go again // no", Outcome("See http://a.b//c", Action.AGAIN)),
        ("胜利YOU WIN", Outcome("胜利", Action.WIN)),
        ("    -1 ammo    Go again", Outcome("-1 ammo", Action.AGAIN)),
        ("    - 8 ammo    Go again", Outcome("- 8 ammo", Action.AGAIN)),
        ("Go to Z [other turn]", Outcome("Go to Z", Action.PASS)),
        ("From A to E [other turn]", Outcome("From A to E", Action.PASS)),
        ("飛び蹴り 🥋 Go again", Outcome("飛び蹴り 🥋", Action.AGAIN)),
    ],
)
def test_a_cell_ends_with_its_action(row, outcome):
    first = character(one_row(f"{row} // allow: rule-in-text")).sets[0].rows[0]
    assert first.friend == first.enemy == outcome


@pytest.mark.parametrize(
    "table",
    [
        "# If Friend If Enemy\n2-12 Back to back – Back to E Go to a bar – YOU WIN",
        "#\tIf Enemy\tIf Friend\n2-12\tGo to a bar – YOU WIN\tBack to back – Back to E",
        "| # | IF FRIEND | IF ENEMY |\n| 2-12 | Back to back | Back to E | Go to a bar | YOU WIN |",
        "#\nIf Friend\nIf Enemy\n2-12\nBack to back – Back to E\nGo to a bar – YOU WIN",
        "# If Friend If Enemy\nSET A 2-12: Back to back - back to e | Go to a bar - you win",
    ],
)
def test_two_columns(table):
    (row,) = character(f"SET A\n{table}{SET_E}").sets[0].rows
    assert row.friend == Outcome("Back to back", Action.GOTO, "E")
    assert row.enemy == Outcome("Go to a bar", Action.WIN)


@pytest.mark.parametrize(
    "row",
    [
        "Runs – Go to A, [other trun]   Dies – YOU KILL/WIN",
        "Runs – Go to A [other trun] Dies – YOU KILL/WIN",
        "You lose your grip – Bakc to A  Dies – YOU KILL/WIN",
        "Taps out – YOU WIN the bout    Dies – YOU KILL/WIN",
        "You win the crowd and strike YOU WIN",
        "Then you win the crowd – YOU WIN",
    ],
)
def test_an_action_in_the_text_does_not_divide_two_columns(row):
    assert codes(f"SET A\n# If Friend If Enemy\n2-6 {row}\n7-12 YOU WIN YOU WIN") == ["syntax"]


def test_a_comma_after_an_effect_in_the_actions_own_column_is_no_mistyped_move():
    (first, _) = rows(one_row("| Shove | [other back to A], [other turn]"))
    assert first == ("2-11", "Shove", "[other turn]")


@pytest.mark.parametrize("roll", ["2-11", "2-11:", "11 or less"])
def test_a_row_may_be_only_a_draw(roll):
    assert rows(f"SET A\n{roll} DRAW\n12 Slam YOU WIN")[0] == ("2-11", "", "DRAW")


def test_a_row_may_be_only_a_lost_turn():
    stunned = "SET A\n2-11 {}\n12 Slam YOU WIN".format
    assert character(stunned("Other loses a turn")) == character(stunned("[stun] [other turn]"))
