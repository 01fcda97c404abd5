import pytest

from tests.matrix.sheets import SET_A, codes, compiled


def test_a_set_that_only_one_mode_reaches_is_reachable():
    finish = "SET B\n# If Friend If Enemy\n2-12 Run – Go to C Fall – YOU WIN\n"
    assert codes(f"{SET_A}{finish}SET C\n2-12 Rest YOU WIN") == []


@pytest.mark.parametrize(
    ("sets", "expected"),
    [
        ("SET B 2-12: Go to C\nSET C 2-12: Go again", [("endless-turn", 5)]),
        ("SET B 2-12: Go to C, [other turn]\nSET C 2-12: Go again", [("endless-turn", 6)]),
        ("SET B 2-12: Go to C\nSET C 2-12: [other turn]", [("dead-end", 5)]),
        ("SET B 2-12: Go to B, [other turn]", [("dead-end", 5)]),
        (
            "SET B 2-4: Go to C\nSET B 5-7: Go to D\nSET B 8+: YOU WIN\n"
            "SET C 2-12: Go again\nSET D 2-12: Go again",
            [("endless-turn", 8), ("endless-turn", 9)],
        ),
        ("SET B 2-11: Go again", [("missing-roll", 5)]),
        ("SET B 2-12: YOU WIN\nSET C 2-12: Go again", [("unreachable-set", 6)]),
    ],
)
def test_each_trap_is_reported_once(sets, expected):
    assert [(found.code, found.line) for found in compiled(SET_A + sets).diagnostics] == expected


def test_a_dead_end_is_not_also_never_wins():
    assert codes("SET A 2-12: Wait [other turn]") == ["dead-end"]
