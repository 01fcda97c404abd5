import re

import pytest

from matrixc.core.dice import Dice
from matrixc.matrix.effects import Action
from matrixc.matrix.emit.standings import length_charts, standings
from matrixc.matrix.tables import Character, MoveSet
from tests.matrix.emit.characters import row


def gambler(chance):
    """Wins each turn with `chance` in 100."""
    rows = row(range(1, chance + 1), "", Action.WIN), row(range(chance + 1, 101), "", Action.PASS)
    return Character(f"G{chance}", "", (MoveSet("A", "", Dice(1, 100), rows),))


def test_tiles_are_the_rows_chance_with_a_toss_for_first():
    # Going first, 50% beats 25% four times in five; going second, three times in five.
    table, _ = standings([gambler(25), gambler(50)])
    strong, weak = table.places
    assert (strong.rank, strong.name, strong.strength) == (1, "G50", "70.0%")
    assert (strong.against[0], strong.against[1].chance) == (None, "70%")
    assert (weak.against[0].chance, weak.against[0].shade) == ("30%", table.shades[0])


def test_one_without_a_column_is_left_out_of_that_ranking(roster):
    enemies, friends = standings(list(roster.values()))
    assert (len(enemies.places), enemies.left_out) == (6, ())
    assert (len(friends.places), friends.left_out) == (5, ("AGENT",))
    assert [table.mode for table in standings([roster["AGENT"]])] == ["enemy"]
    assert list(length_charts(list(roster.values()))["AGENT"]) == ["enemy"]


@pytest.mark.parametrize(("count", "side"), [(15, 15), (150, 100)])
def test_a_large_roster_gets_a_picture_with_every_tile_filled(count, side):
    table, _ = standings([gambler(1 + number % 99) for number in range(count)])
    assert len(table.places) == count
    shaded = [
        d
        for fill, d in re.findall(r'fill="(.*?)" d="(.*?)"', table.picture)
        if fill in table.shades
    ]
    assert sum(map(int, re.findall(r"h(\d+)v1", "".join(shaded)))) == side * side
    assert re.search(rf'{table.shades[0]}" d="[^"]*M0 {side - 1}h', table.picture)


def test_match_lengths_halve_between_two_even_chances():
    chart = length_charts([gambler(50)])["G50"]["enemy"]
    assert [(bar.turns, bar.chance, bar.height) for bar in chart.bars[:3]] == [
        ("1", "50.0%", 100),
        ("2", "25.0%", 50),
        ("3", "12.5%", 25),
    ]
