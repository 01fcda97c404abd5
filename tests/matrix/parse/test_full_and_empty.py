import pytest

from matrixc.matrix.compile import compile_sheet
from matrixc.readers.read import read_text

SHEET = """NOVA
Lives: 2
Heat: 0 of 3
Ammo: 4
No Mercy: 0 of 2
SET A (d6)
1-3  Stir  [gain 1 Heat, lose 1 Ammo, gain 1 No Mercy] [other turn]
4-5  Fry  [if {}: Go again] [other turn]
6  Serve  YOU WIN
"""


def compiled(condition):
    return compile_sheet(read_text(SHEET.format(condition), "a.sheet")).entries[0].character


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("Heat is full", "Heat is 3"),
        ("not Heat is full or Ammo is full", "not Heat is 3 or Ammo is 4"),
        ("Lives are full", "Lives is 2"),
        ("no Ammo", "Ammo is 0"),
        ("out of Ammo and Heat is 2", "Ammo is 0 and Heat is 2"),
        ("other's Ammo is empty", "other's Ammo is 0"),
        ("No Mercy is full", "No Mercy is 2"),
    ],
)
def test_a_counter_at_either_end(words, plain):
    assert compiled(words).sets == compiled(plain).sets


def test_the_others_most_is_not_known():
    assert compiled("other's Heat is full") is None
