"""Play, narration and stored tables of fighters with lives, counters and effects."""

import pytest

from matrixc import UsageError, load_tables, play
from matrixc.matrix import narrate
from matrixc.matrix.emit.module import table_module
from tests.matrix.fighters import GUNSLINGER, PLAIN, opening, random_fighter, successors


@pytest.mark.parametrize("seed", range(40))
def test_play_follows_the_rules_as_stated_by_hand(seed):
    pair = random_fighter(seed), random_fighter(seed + 100)
    match, state, turn = play(*pair, seed=seed), opening(pair), 1
    for event in match.events:
        assert (event.by, event.set) == (("first", "second")[state[0]], state[2 + state[0]][0])
        assert event.turn == turn
        _, _, state, ends_turn = list(successors(pair, state))[event.roll - 1]
        turn += ends_turn
    assert match.winner == ("first", "second")[state]


def test_every_consequence_is_told():
    match = play(GUNSLINGER, PLAIN, rolls=[1, 6, 2, 4, 5])
    assert [event.turn for event in match.events] == [1, 1, 2, 3, 4]
    assert [list(narrate.consequences(match, event)) for event in match.events] == [
        [],
        [
            "Not enough Rage (needs 2, has 0): nothing happens, and the turn ends.",
            "PLAIN loses a turn, so GUNSLINGER goes on.",
        ],
        ["PLAIN's coin goes back to A."],
        ["GUNSLINGER loses a life, and has 1 left. Both coins go back to A."],
        ["Now Ammo 1 of 2."],
    ]
    assert "set D (1 life, Ammo 1 of 2, Rage 0 of 2)" in narrate.ending(match)


def test_format_2_always_loads(repo):
    assert load_tables(repo / "tests/released/gunslinger_format_2.py") == GUNSLINGER


def test_only_a_character_who_needs_format_2_gets_it(tmp_path):
    assert "FORMAT_VERSION = 1" in table_module(PLAIN) and "effects" not in table_module(PLAIN)
    for character in map(random_fighter, range(20)):
        (tmp_path / "tables.py").write_text(table_module(character), encoding="utf-8")
        assert load_tables(tmp_path / "tables.py") == character


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("LIVES = 2", "LIVES = 0", "`LIVES` is out of range"),
        ("LIVES = 2", "", "`LIVES` is missing"),
        ("'start': 2", "'start': 3", "`start` is out of range"),
        ("'most': 2", "'most': 100", "format 2 cannot hold"),
        ("'amount': 1", "'amount': -1", "`amount` is out of range"),
        ("'counter': 'Ammo'", "'counter': 'Mana'", "`Mana`, which is not a counter"),
        ("'stun'", "'dance'", "`dance` is not an effect"),
        ("FORMAT_VERSION = 2", "FORMAT_VERSION = 1", "not a counter"),
    ],
)
def test_damage_is_named(tmp_path, old, new, message):
    (tmp_path / "tables.py").write_text(table_module(GUNSLINGER).replace(old, new), "utf-8")
    with pytest.raises(UsageError, match=message):
        load_tables(tmp_path / "tables.py")
