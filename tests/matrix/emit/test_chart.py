import re
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import pygraphviz
import pytest

from matrixc.matrix.emit.chart import arrows, chart_pages, chart_picture, flow_chart, islands, parts
from matrixc.output.charts import render_svg, render_svgs
from tests.matrix.emit.characters import HOSTILE, chain, hub, saying, sprawling

# The room for a chart on Letter paper, and the size of its labels, in points.
WIDTH, HEIGHT, LABEL = 538, 675, 12


def edges(dot, tail):
    """Where each edge leads, its line, and its label's words, as Graphviz reads them."""
    graph = pygraphviz.AGraph(string=dot)
    return sorted(
        (
            edge[1],
            edge.attr["style"] or "solid",
            " ".join(re.findall(r">([^<]+)<", edge.attr["label"])),
        )
        for edge in graph.out_edges(tail)
    )


def unlabelled(svg):
    drawn = svg.findall(".//{*}g[@class='edge']")
    assert drawn
    return [edge for edge in drawn if "%" not in "".join(edge.itertext())]


def test_parallel_rows_are_one_edge_with_their_rolls_and_chance(roster):
    dot = flow_chart(roster["JAYMAN"])
    assert edges(dot, "set_A") == [
        ("set_A_pass", "dashed", "4, 6-8, 10 61%"),
        ("set_B", "solid", "2-3 8%"),
        ("set_C", "solid", "11 6%"),
        ("set_D", "solid", "12 3%"),
    ]
    graph = pygraphviz.AGraph(string=dot)
    assert "again on 5, 9 (22%)" in graph.get_node("set_A").attr["label"]


def test_friend_and_enemy_edges_are_told_apart_only_where_they_differ():
    assert edges(flow_chart(sprawling(4)), "set_AX") == [
        ("set_A", "solid", "FRIEND 9-12 28%"),
        ("set_AX_lose", "dotted", "ENEMY 9-12 28%"),
        ("set_AX_win", "solid", "2-8 72%"),
    ]


def test_the_arrows_of_a_set_account_for_every_throw(roster):
    for character in [*roster.values(), sprawling(30)]:
        for move_set in character.sets:
            for mode in character.modes:
                shown = [arrow for arrow in arrows(move_set) if arrow.only in (None, mode)]
                assert sum(arrow.chance for arrow in shown) == Fraction(1)
                assert max(Counter(arrow.step for arrow in shown).values()) == 1


def test_each_of_the_six_is_one_part(roster):
    assert [len(parts(character)) for character in roster.values()] == [1] * 6


@pytest.mark.parametrize("character", [sprawling(30), chain(30), hub(30)], ids=lambda c: c.name)
def test_thirty_sets_print_at_a_size_that_can_be_read(character):
    assert [each for part in parts(character) for each in part] == list(character.sets)
    for dot in chart_pages(character):
        svg = ElementTree.fromstring(render_svg(dot))
        width, height = (float(svg.get(side).removesuffix("pt")) for side in ("width", "height"))
        assert LABEL * min(WIDTH / width, HEIGHT / height) >= 6
        assert unlabelled(svg) == []


def test_islands_are_joined_through_a_later_set():
    start, *spokes = hub(4).sets
    assert islands(spokes) == [[spoke] for spoke in spokes]
    assert islands([*spokes, start]) == [[*spokes, start]]


def test_a_signpost_names_the_part_that_holds_its_set():
    first, second, *_ = (pygraphviz.AGraph(string=dot) for dot in chart_pages(chain(30)))
    sign = first.get_node("set_S8_to_set_S9")
    assert sign.attr["label"] == r"to S9\npart 2"
    assert second.has_node("set_S9")


@pytest.mark.parametrize("chart", [flow_chart, chart_picture])
def test_a_character_too_tangled_for_one_picture_is_all_drawn(chart):
    character = sprawling(60)
    svg = ElementTree.fromstring(render_svg(chart(character)))
    titles = {title.text for title in svg.findall(".//{*}title")}
    assert {f"set_{move_set.name}" for move_set in character.sets} <= titles
    assert unlabelled(svg) == []


def test_a_tangled_picture_is_its_pages_one_below_the_other():
    character = sprawling(60)
    svg = ElementTree.fromstring(render_svg(chart_picture(character)))
    tops = [int(part.get("transform").split()[1][:-1]) for part in svg.findall("{*}g")]
    pages = map(ElementTree.fromstring, render_svgs(tuple(chart_pages(character))))
    bottoms = [*tops[1:], int(svg.get("height")[:-2])]
    for top, bottom, page in zip(tops, bottoms, pages, strict=True):
        assert bottom - top >= int(page.get("height")[:-2])
    ids = [each.get("id") for each in svg.iter() if each.get("id")]
    assert len(ids) == len(set(ids))
    assert "Legend: SPRAWL, part 2" in svg.itertext()


def test_markup_stays_text():
    svg = ElementTree.fromstring(render_svg(flow_chart(saying(HOSTILE, "<b>&\\N"))))
    shown = "".join(text.text for text in svg.findall(".//{*}text")).replace(" ", "")
    assert HOSTILE.replace(" ", "") in shown
    assert "Legend:<b>&\\N" in shown


def test_the_legend_explains_only_what_is_drawn():
    def legend(character):
        svg = ElementTree.fromstring(render_svg(flow_chart(character)))
        return " ".join(text.text for text in svg.find("{*}g").findall("{*}text"))

    entries = ["roll again", "other turn", "you win", "you lose", "FRIEND", "ENEMY"]
    assert [each for each in entries if each in legend(sprawling(4))] == entries
    assert [each for each in entries if each in legend(saying("Jab"))] == entries[1:3]
