import pytest

from matrixc import Mode
from tests.matrix.sheets import character, codes, only_fault


def test_a_lone_column_is_the_only_mode():
    fighter = character("SET A\n# If Enemy\n2-12 Falls – YOU WIN")
    assert fighter.modes == (Mode.ENEMY,)
    assert fighter.sets[0].rows[0].friend is None


def test_one_line_rows_mix_with_tables_in_any_order():
    fighter = character("""
        SET E 5 or more: Got it! Go to A
        SET A
        2-6 Drop it Go to E
        SET E 1-4: Scramble [other turn]
        7-12 Slam YOU WIN
        SET E – DISARMED (1 die)
    """)
    assert [(s.heading, len(s.rows)) for s in fighter.sets] == [
        ("SET A (2 dice)", 2),
        ("SET E – DISARMED (1 die)", 2),
    ]


@pytest.mark.parametrize("header", ["", "# If Friend\n"])
def test_a_missing_column_title_is_one_fault(header):
    table = "2-6 Taps – YOU WIN Falls – YOU WIN\n7-12 Runs – Go again Falls – YOU WIN"
    assert "two outcomes" in only_fault(f"SET A\n{header}{table}").message


@pytest.mark.parametrize("dice", ["21d6", "d101", "999999999d999999999"])
def test_dice_past_the_limit(dice):
    assert codes(f"SET A ({dice})\n30+ Slam YOU WIN") == ["too-large"]
