from dataclasses import replace
from io import BytesIO
from itertools import chain, combinations

import pytest
from pypdf import PdfReader

from matrixc.matrix.emit.game_night import bracket, groups, rounds
from matrixc.matrix.emit.products import Roster
from matrixc.matrix.tables import Mode
from tests.matrix.emit.characters import HOSTILE, saying
from tests.matrix.emit.test_books import book, picture
from tests.matrix.emit.test_pdf import pages, squeezed


def leaves(node, depth=0):
    if isinstance(node, int):
        return [(node, depth)]
    return [leaf for side in node for leaf in leaves(side, depth + 1)]


def test_everyone_enters_a_bracket_once_with_at_most_one_bye():
    for count in range(2, 40):
        players, depths = zip(*leaves(bracket(range(count))), strict=True)
        assert players == tuple(range(count))
        assert max(depths) - min(depths) <= 1


def test_in_a_league_each_pair_meets_once_and_nobody_plays_twice_in_a_round():
    for count in range(3, 22):
        drawn = list(rounds(count))
        assert sorted(chain(*drawn)) == list(combinations(range(count), 2))
        assert all(len(set(chain(*matches))) == 2 * len(matches) for matches in drawn)


@pytest.mark.parametrize("count, sizes", [(20, [20]), (21, [10, 11]), (41, [10, 10, 10, 11])])
def test_a_large_roster_plays_in_even_groups(count, sizes):
    assert list(map(len, groups(range(count)))) == sizes


def test_it_takes_three():
    def paths(count):
        cast = [saying("Jab", f"P{n}") for n in range(count)]
        return [each.path for each in Roster(cast, ()).shared_products()]

    assert "game-night.pdf" in paths(3)
    assert "game-night.pdf" not in paths(2)


@pytest.mark.parametrize("count", [3, 5, 8, 13, 20])
def test_both_pages_have_every_name_and_portrait_and_no_odds(count):
    names = [f"Fighter{n:02}" for n in range(count)]
    portraits = {name: picture(40 + n, 40) for n, name in enumerate(names)}
    pdf = book([saying("Jab", name) for name in names], name="game-night.pdf", pictures=portraits)
    knock_out, league = pages(pdf)
    assert all(knock_out.count(name) == 1 and name in league for name in names)
    assert knock_out.count("bye") == 2 ** (count - 1).bit_length() - count
    assert "%" not in knock_out + league
    assert [len(page.images) for page in PdfReader(BytesIO(pdf)).pages] == [count, count]


def test_groups_have_finals_and_names_stay_text():
    cast = [saying("Jab", HOSTILE), *(saying("Jab", f"P{n}") for n in range(21))]
    first, _, finals, *leagues = pages(book(cast, name="game-night.pdf"))
    assert squeezed(HOSTILE[:30]) in first
    assert "thefinals" in finals and len(leagues) == 2


def test_two_who_share_no_kind_of_match_have_no_fixture(roster):
    agent = roster["AGENT"]
    sets = (replace(each, columns=(Mode.FRIEND,) * len(each.columns)) for each in agent.sets)
    cast = [agent, replace(agent, name="PAL", sets=tuple(sets)), roster["JAYMAN"]]
    _, league = pages(book(cast, name="game-night.pdf"))
    assert [league.count(each.name) for each in cast] == [2, 2, 3]
