import re
from dataclasses import replace
from itertools import combinations, product
from xml.etree import ElementTree

import pygraphviz
import pytest

from matrixc.core.game import Game, ModeNames
from matrixc.matrix.effects import Action, Use
from matrixc.matrix.emit.chart import chart_pages, flow_chart
from matrixc.matrix.sentences import cell_sentences
from matrixc.output.charts import render_svg, render_svgs
from tests.matrix.emit.characters import (
    HOSTILE,
    chain,
    gunslinger,
    hub,
    percentile,
    saying,
    sprawling,
)

# The room for a chart on Letter paper, and the size of its labels, in points.
WIDTH, HEIGHT, LABEL = 538, 675, 12

LARGE = [sprawling(16, seed=2), sprawling(30), chain(30), hub(15), hub(30)]
INVENTED = [*LARGE, gunslinger(), percentile(), hub(70)]


def lines_of(node):
    """The words of each row in a label that ends in a chance, cell by cell."""
    rows = ElementTree.fromstring(node.attr["label"]).iter("tr")
    cells = ([" ".join(" ".join(cell.itertext()).split()) for cell in row] for row in rows)
    return [row for row in cells if len(row) == 4 and row[3].endswith("%")]


def as_a_player_reads(dots):
    """For each set: the tag, rolls, words and chance of each line in its box or on its arrows."""
    found = {}
    for graph in (pygraphviz.AGraph(string=dot) for dot in dots):
        for box in (node for node in graph if node.startswith("set_")):
            name = next(ElementTree.fromstring(box.attr["label"]).itertext()).strip()
            assert name not in found
            found[name] = lines_of(box)
            for edge in graph.out_edges(box):
                if edge.attr["style"] != "invis":
                    (head,) = graph.successors(edge[1])
                    end = next(ElementTree.fromstring(head.attr["label"]).itertext()).strip()
                    implied = end if end == "YOU WIN" else f"go to {end}"
                    for tag, rolls, words, chance in lines_of(edge[1]):
                        assert implied in (words or implied)
                        found[name].append([tag, rolls, words or implied, chance])
    return found


def numbers(rolls):
    runs = ([int(end) for end in run.split("-")] for run in rolls.split(","))
    return [number for run in runs for number in range(run[0], run[-1] + 1)]


def as_the_sheet_says(outcome, here):
    move = f"go to {outcome.target}" if outcome.target not in (None, here) else ""
    action = {
        Action.GOTO: move or "go again",
        Action.AGAIN: "go again",
        Action.PASS: f"{move}, other turn".removeprefix(", "),
        Action.WIN: "YOU WIN",
        Action.KILL: "YOU WIN",
        Action.LOSE: "YOU LOSE",
    }[outcome.action]
    unpaid = ["can't pay? just other turn"] * any(isinstance(each, Use) for each in outcome.effects)
    return " ".join([*cell_sentences(outcome.effects), action, *unpaid])


def words_of(dot):
    texts = ElementTree.fromstring(render_svg(dot)).findall(".//{*}text")
    return " ".join(" ".join(text.text for text in texts).split())


@pytest.mark.parametrize("draw", [chart_pages, lambda each: [flow_chart(each)]])
def test_every_roll_can_be_read_from_the_chart_in_just_one_place(roster, draw):
    for character in [*roster.values(), *INVENTED]:
        read = as_a_player_reads(draw(character))
        assert read.keys() == character.set_named.keys()
        for move_set, mode in product(character.sets, character.modes):
            faces = [range(1, move_set.dice.sides + 1)] * move_set.dice.count
            throws = [sum(throw) for throw in product(*faces)]
            shown = []
            for tag, rolls, words, chance in read[move_set.name]:
                if tag in ("", mode.upper()):
                    said = re.sub(r" \(part \d+\)", "", words)
                    shown += [(roll, said) for roll in numbers(rolls)]
                    share = sum(throw in numbers(rolls) for throw in throws) / len(throws)
                    assert float(chance[:-1]) == pytest.approx(100 * share, abs=0.5)
            assert sorted(shown) == [
                (roll, as_the_sheet_says(move_set.row_for[roll].outcome(mode), move_set.name))
                for roll in sorted(set(throws))
            ]


def test_arrows_lead_on_and_the_rest_is_in_the_box(roster):
    graph = pygraphviz.AGraph(string=flow_chart(roster["JAYMAN"]))
    assert [line[1:] for line in lines_of(graph.get_node("set_D"))] == [
        ["4-5, 7-9", "other turn", "61%"],
        ["6", "go again", "14%"],
        ["10", "go to A", "8%"],
        ["11", "go to B", "6%"],
        ["12", "go to C", "3%"],
    ]
    assert graph.successors("set_A") == ["to_set_B", "to_set_C", "to_set_D"]


def test_arrows_point_down_and_never_cross(roster):
    for character in [*roster.values(), gunslinger(), *LARGE]:
        for svg in map(ElementTree.fromstring, render_svgs(tuple(chart_pages(character)))):
            ends = []
            for path in svg.findall(".//{*}g[@class='edge']/{*}path"):
                x, y, *_, to_x, to_y = map(float, re.findall(r"-?[\d.]+", path.get("d")))
                assert to_y > y
                ends.append((x, y, to_x, to_y))
            assert ends
            for (x, y, to_x, to_y), (u, v, to_u, to_v) in combinations(ends, 2):
                assert max(y, v) >= min(to_y, to_v) or (x - u) * (to_x - to_u) >= 0


def scales(character):
    for svg in map(ElementTree.fromstring, render_svgs(tuple(chart_pages(character)))):
        width, height = (float(svg.get(side).removesuffix("pt")) for side in ("width", "height"))
        yield min(WIDTH / width, HEIGHT / height)


def test_each_of_the_six_is_one_page_in_large_type(roster):
    for character in roster.values():
        (scale,) = scales(character)
        assert LABEL * scale >= 9


@pytest.mark.parametrize("character", LARGE, ids=lambda each: each.name)
def test_many_sets_print_at_a_size_that_can_be_read(character):
    assert LABEL * min(scales(character)) >= 6


def test_an_exit_to_another_page_names_its_part():
    pages = [as_a_player_reads([dot]) for dot in chart_pages(sprawling(30))]
    lines = [(page, line[2]) for page in pages for found in page.values() for line in found]
    moves = [(page, re.match(r"go to (\w+)(?: \(part (\d+)\))?", words)) for page, words in lines]
    assert any(move and move[2] for _, move in moves)
    for page, move in moves:
        assert not move or move[1] in (pages[int(move[2]) - 1] if move[2] else page)


def test_markup_stays_text():
    shown = words_of(flow_chart(saying(HOSTILE, "<b>&\\N"))).replace(" ", "")
    assert HOSTILE.replace(" ", "") in shown
    assert "Legend:<b>&\\N" in shown


def test_a_long_title_is_wrapped_and_cut():
    character = saying("Jab")
    long = replace(character, sets=(replace(character.sets[0], title="WORD " * 500),))
    assert min(scales(long)) > 1


def test_the_legend_explains_only_what_is_drawn():
    entries = ["Lives: 2; Ammo: 3; Rage: 0 of 2", "can't pay a use", "only between friends"]
    assert [each for each in entries if each in words_of(flow_chart(gunslinger()))] == entries
    assert [each for each in entries if each in words_of(flow_chart(saying("Jab")))] == []


def test_tags_have_the_games_own_names():
    (dot,) = chart_pages(gunslinger(), Game(modes=ModeNames("Sparring", "Grudge")))
    assert [line[0] for line in as_a_player_reads([dot])["DX"]] == ["SPARRING", "GRUDGE", ""]
    assert "only in Sparring mode" in words_of(dot)
    assert "friend" not in words_of(dot).lower()
