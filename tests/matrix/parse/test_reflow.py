import pytest

from tests.matrix.sheets import character, codes, compiled, only_fault, rows

REST = "8-12 Slam YOU WIN"


@pytest.mark.parametrize(
    ("wrapped", "text", "action"),
    [
        ("2-7 Run up\nthe wall\n[other turn]", "Run up the wall", "[other turn]"),
        ("2-7\nRun up the wall [other\nturn]", "Run up the wall", "[other turn]"),
        ("2-7 Run Go to\nA", "Run", "Go to A"),
        ("2-7\nRun\nGo to\nA", "Run", "Go to A"),
        ("2-7 Run Go to A,\n[other turn]", "Run", "Go to A, [other turn]"),
        ("2-7 Run YOU KILL/\nWIN", "Run", "YOU KILL/WIN"),
        ("2-7\nGo to ground\nGo again", "Go to ground", "Go again"),
        ("2-7 A double-\nfisted slam Go again", "A double-fisted slam", "Go again"),
        ("2-7 Make your\nnext move\nnow Go again", "Make your next move now", "Go again"),
        ("2-7 Dodge and\nroll Go to\nA, [other turn]", "Dodge and roll", "Go to A, [other turn]"),
        ("# Move Next\n2-7 Run\n#\nMove\nNext\nfast Go again", "Run fast", "Go again"),
        ("2-7 Miss by\n40 feet Go again", "Miss by 40 feet", "Go again"),
        ("2-7 Sneak in and\nset fire to\nit Go again", "Sneak in and set fire to it", "Go again"),
        ("2-7 Sneak in,\nset off 3 alarms Go again", "Sneak in, set off 3 alarms", "Go again"),
        ("2-7 Run up\n3\n\f# Maneuver Go To\nthe wall Go again", "Run up the wall", "Go again"),
        (
            "2-7 Run up\nPage 1 of 2\nMATRIX DICE GAME – Version 1.2\nit Go again",
            "Run up it",
            "Go again",
        ),
    ],
)
def test_a_wrapped_row_is_joined(wrapped, text, action):
    assert rows(f"SET A\n{wrapped}\n{REST}") == [("2-7", text, action), ("8-12", "Slam", "YOU WIN")]


@pytest.mark.parametrize(
    ("table", "text"),
    [
        ("2 Jab Go again\n3\n3 Kick Go again\n4+ YOU WIN", "Kick"),
        ("2 Jab Go again\n3\n\f3 Kick\nhigh Go again\n4+ YOU WIN", "Kick high"),
        ("2\nJab\nGo again\n3\n#\nManeuver\nGo To\n3\nKick\nGo again\n4+\nYOU WIN", "Kick"),
        ("2\nJab\nGo again\n3\n3 kicks\nGo again\n4+\nYOU WIN", "3 kicks"),
    ],
)
def test_a_page_number_that_is_also_the_next_roll(table, text):
    assert rows(f"SET A\n{table}")[1] == ("3", text, "Go again")


def test_a_range_broken_after_its_dash():
    assert rows("SET A\n2-7 Jab Go again\n8-\n12 Slam YOU WIN")[1] == ("8-12", "Slam", "YOU WIN")


@pytest.mark.parametrize("rest", ["\nMOVES (d20)", " MOVES\n(d20)", "\nMOVES (d20\n)"])
def test_a_wrapped_heading(rest):
    assert (
        character(f"SET A – BASIC{rest}\n1-20 YOU WIN").sets[0].heading
        == "SET A – BASIC MOVES (d20)"
    )


def test_a_number_that_a_later_row_takes_carries_on():
    table = "2-7 Kick\n12 times Go again\n8-11 Jab [other turn]\n12 Slam YOU WIN"
    assert rows(f"SET A\n{table}")[0] == ("2-7", "Kick 12 times", "Go again")


@pytest.mark.parametrize(
    "page_break",
    [
        "8",
        "12/25/26, 7:24 AM Nova\nfile:///nova.html 2/14",
        "1",
        "- 2 -",
        "Page 2\n# Maneuver Go To",
        "2\nSET A (continued)",
        "\fSET A (2 dice)",
        "2\nNOVA",
        "Page 1\nNOVA\nSET A",
    ],
)
def test_a_set_goes_on_after_a_page_break(page_break):
    assert len(rows(f"NOVA\nSET A\n2-7 Jab Go again\n{page_break}\n{REST}")) == 2


@pytest.mark.parametrize(
    "broken",
    [
        "2-7 Hesitate",
        "2-7 Hesitate for\na while",
        "2-7\nHesitate",
        "2-7 Jab\n[other trun]",
        "2-7 Slam YOU\nWON",
    ],
)
def test_joining_never_swallows_the_next_row(broken):
    assert codes(f"SET A\n{broken}\n{REST}") == ["syntax"]


@pytest.mark.parametrize(
    "pair",
    [
        "2-7 Jab [other trun]\nSneak attack Go again",
        "2-7 Leap Got to A\n3 Sneak attack Go again",
        "2-7\tHesitate\nSneak attack\tGo again",
        "2-7\tHesitate\n7\tSneak attack\tGo again",
    ],
)
def test_two_broken_rows_do_not_make_a_whole_one(pair):
    assert len(codes(f"SET A\n{pair}\n{REST}")) == 2


def test_an_unfinished_last_row_leaves_the_next_name_alone():
    sheet = compiled("NOVA\nSET A\n2-12 Hesitate\nVega\nA tall one.\nSET A\n2-12 Slam YOU WIN")
    assert [(e.name, len(e.diagnostics)) for e in sheet.entries] == [("NOVA", 1), ("Vega", 0)]


def test_columns_that_wrap_side_by_side_are_not_mixed_up():
    assert "syntax" in codes("""
        SET A
        #     If Friend            If Enemy
        2-12  Friend laughs and    Enemy falls – YOU WIN
              gives in – YOU WIN
    """)


def test_a_fault_in_a_wrapped_row_points_at_its_own_line():
    fault = only_fault(f"SET A\n2-7 Run up\nthe wall Go to Q\n{REST}")
    assert (fault.code, fault.line, fault.column) == ("unknown-set", 3, 16)
