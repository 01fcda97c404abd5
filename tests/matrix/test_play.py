import subprocess
import sys

import pytest

from matrixc import UsageError, play
from tests.matrix.sheets import character

EXAMPLE = [4, 6, 12, 2, 10, 7, 12, 3, 3]


def test_the_rulebooks_example(roster):
    match = play(roster["VITANI_FYREWOLF"], roster["JAYMAN"], mode="friend", rolls=EXAMPLE)
    assert [(event.by, event.set) for event in match.events] == [
        *(("first", name) for name in ("A", "B")),
        *(("second", name) for name in ("A", "D", "DX", "D")),
        *(("first", name) for name in ("B", "D", "DX")),
    ]
    assert (match.winner, match.events[-1].text) == ("first", "Rubber knives hit")


def test_the_example_as_printed_draws_the_sword_and_jayman_wins(roster):
    printed = [4, 6, 11, *EXAMPLE[3:]]
    match = play(roster["VITANI_FYREWOLF"], roster["JAYMAN"], mode="friend", rolls=printed)
    assert (match.events[2].text, match.winner) == ("Reveal your sword", "second")


def test_the_mode_picks_the_column(roster):
    jayman = roster["JAYMAN"]
    assert play(jayman, jayman, mode="enemy", rolls=[2, 2, 9]).winner == "first"
    friendly = play(jayman, jayman, mode="friend", rolls=[2, 2, 9])
    assert (friendly.winner, friendly.coins) == (None, {"first": "B", "second": "A"})


def test_move_and_pass_and_losing():
    clumsy = character(
        "SET A 2-12: Drop it Go to E, [other turn]\nSET E 2-6: YOU LOSE\nSET E 7+: YOU WIN"
    )
    match = play(clumsy, clumsy, rolls=[2, 2, 2])
    assert [event.by for event in match.events] == ["first", "second", "first"]
    assert match.winner == "second"


def test_a_seed_replays(roster):
    def rolls(seed):
        return [event.roll for event in play(roster["AGENT"], roster["JAYMAN"], seed=seed).events]

    assert rolls(1) == rolls(1) != rolls(2)


def test_a_match_too_long_to_play_stops():
    slow = character("SET A (20d100)\n20 Fluke YOU WIN\n21+ Wait [other turn]")
    match = play(slow, slow, seed=0, max_rolls=50)
    assert (match.winner, len(match.events)) == (None, 50)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"mode": "friend"}, "no `If Friend` column"),
        ({"mode": "rival"}, "not a kind of match"),
        ({"rolls": [7, 13]}, "roll number 2 is 13"),
        ({"rolls": [7], "seed": 1}, "not both"),
    ],
)
def test_wrong_requests(roster, options, says):
    with pytest.raises(UsageError, match=says):
        play(roster["AGENT"], roster["JAYMAN"], **options)


def test_playing_from_tables_loads_no_compiler(repo):
    script = (
        "import sys, matrixc\n"
        "agent = matrixc.load_tables(sys.argv[1])\n"
        "assert matrixc.play(agent, agent, seed=1).winner\n"
        "print({'lark', 'jinja2', 'graphviz', 'numpy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, repo / "generated" / "agent.py"]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "set()\n"
