import json
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from matrixc import Mode, UsageError, odds, roster_odds
from matrixc.matrix.odds.exact import spell
from matrixc.matrix.odds.grid import roster_grid
from matrixc.matrix.odds.strength import Ranking
from tests.matrix.odds.oracle import HARD, plain_odds, plain_strength
from tests.matrix.sheets import character
from tests.matrix.strategies import random_character


def figures(matchup):
    return matchup.first_wins, matchup.turns, matchup.rolls


def close_to(exact):
    return pytest.approx([float(figure) for figure in exact], rel=1e-12, abs=1e-13)


def ladder(size, otherwise="[other turn]", dice=2):
    names = ["A", *(f"S{n}" for n in range(1, size))]
    onward = [*(f"Go to {name}" for name in names[1:]), "YOU WIN"]
    return character(
        "\n".join(
            f"SET {name} ({dice}d100)\n{dice}-{dice + 60} Up {up}\n{dice + 61}+ Stop {otherwise}"
            for name, up in zip(names, onward, strict=True)
        )
    )


def test_the_reference_values(repo, roster):
    rows = json.loads((repo / "tests/reference/matrix-odds.json").read_text())
    wanted = {
        (row["mode"], row["first"], row["second"]): tuple(
            Fraction(row[key]) for key in ("first_wins", "turns", "rolls")
        )
        for row in rows
    }
    exact, floats = (
        {
            (mode, each.first, each.second): figures(each)
            for mode in Mode
            for each in roster_odds(roster.values(), mode=mode, exact=is_exact)
        }
        for is_exact in (True, False)
    )
    assert len(wanted) == 61
    assert exact == wanted
    for key, values in wanted.items():
        assert floats[key] == close_to(values)


@pytest.mark.parametrize("seed", range(40))
def test_random_characters_match_the_plain_solve(seed):
    rng = Random(seed)
    first, second = random_character(rng), random_character(rng)
    for mode in set(first.modes) & set(second.modes):
        wanted = plain_odds(first, second, mode)
        assert figures(odds(first, second, mode=mode, exact=True)) == wanted
        assert figures(odds(first, second, mode=mode)) == close_to(wanted)


def test_slow_fighters_long_turns_and_traps_in_one_roster(roster):
    everyone = [*HARD, roster["AGENT"]]
    found = zip(roster_odds(everyone), roster_odds(everyone, exact=True), strict=True)
    for pair, (floats, exact) in zip(product(everyone, repeat=2), found, strict=True):
        wanted = plain_odds(*pair)
        assert figures(exact) == wanted
        assert figures(floats) == close_to(wanted), (floats.first, floats.second)


def test_strengths_and_ranks(roster):
    agent, jayman = roster["AGENT"], roster["JAYMAN"]
    ranked = Ranking(roster_grid([jayman, agent, jayman], Mode.ENEMY))
    assert ranked.strengths[0] == pytest.approx(plain_strength(jayman, [agent, jayman]), abs=1e-13)
    assert (ranked.ranks, ranked.order) == ([2, 1, 2], [1, 0, 2])
    assert Ranking(roster_grid([agent], Mode.ENEMY)).strengths.tolist() == [0.5]


def test_500_sets_have_floats_but_no_fractions():
    tall = ladder(500)
    quick = character("SET A (d100)\n1 Hit YOU WIN\n2-100 Miss [other turn]")
    # A roll climbs with chance 0.1891, and the other fighter must miss after each that does not.
    climb = 0.1891 / (1 - 0.8109 * 0.99)
    assert odds(tall, quick).first_wins == pytest.approx(climb**500, abs=1e-13)
    with pytest.raises(UsageError, match="leave out --exact"):
        odds(tall, tall, exact=True)


def test_a_huge_roster_has_no_fractions(roster):
    with pytest.raises(UsageError, match="leave out --exact"):
        roster_odds(list(roster.values()) * 200, exact=True)


def test_a_win_too_rare_for_floats_is_refused_and_not_guessed():
    hopeless = ladder(20, "Go to A, [other turn]", dice=20)
    with pytest.raises(UsageError, match="too many to count"):
        odds(hopeless, hopeless)
    assert 0 < odds(hopeless, hopeless, exact=True).first_wins - Fraction(1, 2) < 1e-300


def test_a_fraction_of_any_length_can_be_spelt():
    assert spell(Fraction(1, 10**5000)) == "1/1" + "0" * 5000
    assert spell(Fraction(1)) == "1/1"


def test_a_missing_mode_is_an_error(roster):
    with pytest.raises(UsageError, match="If Friend"):
        odds(roster["JAYMAN"], roster["AGENT"], mode="friend")
