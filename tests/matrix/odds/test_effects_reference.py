import json

import pytest

from matrixc import load_all, roster_odds


@pytest.mark.parametrize("exact", [False, True])
def test_the_reference_pairings(repo, exact):
    fighters = load_all(repo / "tests/reference/effects.sheet")
    found = {(each.first, each.second): each for each in roster_odds(fighters, exact=exact)}
    wanted = json.loads((repo / "tests/reference/effects-odds.json").read_text())
    assert len(wanted) == len(found) == 25
    for row in wanted:
        for key in "first_wins", "turns", "rolls":
            figure = getattr(found[row["first"], row["second"]], key)
            assert float(figure) == pytest.approx(row[key], abs=5.1e-9)
