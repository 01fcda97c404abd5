"""Draws a character's flow chart in DOT. Line and shape carry the meaning; colour repeats it."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import starmap, zip_longest
from math import isqrt
from typing import NamedTuple, assert_never

import graphviz

from matrixc.core.prose import percent, shortened
from matrixc.matrix.emit.view import families, targets
from matrixc.matrix.rules import THEN, Then
from matrixc.matrix.tables import START, Character, Mode, MoveSet
from matrixc.output.charts import FONT, label, markup, stacked

_GREEN, _RED, _GREY, _FAINT = "#0a6b47", "#a8321f", "#555d59", "#b9bdb8"

_TAGS = {
    Mode.FRIEND: '<td border="1" color="black" cellpadding="1">'
    '<font point-size="10"><b>FRIEND</b></font></td>',
    Mode.ENEMY: '<td bgcolor="black" cellpadding="2">'
    '<font point-size="10" color="white"><b>ENEMY</b></font></td>',
}
_RULE = f'<td sides="b" border="1" height="4" color="{_GREY}"></td>'

# Past this, one picture is a tangle, and Graphviz takes minutes to find that out.
_MOST_MOVES_UNBROKEN = 100
# More arrows than this from one set are too wide for a page, and are drawn left to right.
_MOST_ARROWS_ACROSS = 9

# A page holds this much with its smallest text still easy to read.
_SETS_TO_A_PART = 8
_ARROWS_TO_A_PART = 38


def flow_chart(character: Character) -> str:
    """Return the whole character as one graph. A large one is in pieces, joined by signposts."""
    graph = _graph(character.name, character.sets)
    if _is_too_large(character):
        pieces = [island for part in parts(character) for island in islands(part)]
        _draw_in_columns(graph, pieces, 3, {})
        # Hundreds of sets would otherwise be nudged about for minutes.
        graph.attr(nslimit="2")
    else:
        _draw(graph, character.sets, {})
    return str(graph.source)


def chart_picture(character: Character) -> str:
    """Return the DOT to draw on a screen.

    A large character is drawn as stacked pages, which Graphviz lays out far sooner than one graph.
    """
    return stacked(chart_pages(character)) if _is_too_large(character) else flow_chart(character)


def chart_pages(character: Character) -> list[str]:
    """Return the chart in parts that each fit a page."""
    groups = {f"part {number}": group for number, group in enumerate(parts(character), start=1)}
    if len(groups) == 1:
        return [flow_chart(character)]
    places = {each.name: part for part, group in groups.items() for each in group}
    pages = []
    for part, group in groups.items():
        graph, pieces = _graph(character.name, group, part), islands(group)
        _draw_in_columns(graph, pieces, 2 if len(pieces) > 2 else 1, places)
        pages.append(graph.source)
    return pages


def _is_too_large(character: Character) -> bool:
    moves = (arrow.step.coin != each.name for each in character.sets for arrow in arrows(each))
    return sum(moves) > _MOST_MOVES_UNBROKEN


# What is drawn


class Step(NamedTuple):
    """The set on which a row leaves the coin, and what follows."""

    coin: str
    then: Then


@dataclass(frozen=True, slots=True)
class Arrow:
    """All the rows of a set that lead to the same place in the same way."""

    step: Step
    rolls: tuple[int, ...]
    chance: Fraction
    only: Mode | None
    """The kind of match that it belongs to, or None if it is the same in both."""


def arrows(move_set: MoveSet) -> list[Arrow]:
    """Merge the rows of a set into arrows."""
    modes: dict[tuple[Step, tuple[int, ...]], list[Mode]] = {}
    for mode in move_set.columns or tuple(Mode):
        rolls_to: dict[Step, list[int]] = {}
        for row in move_set.rows:
            outcome = row.outcome(mode)
            step = Step(outcome.target or move_set.name, THEN[outcome.action])
            rolls_to.setdefault(step, []).extend(row.rolls)
        for step, rolls in rolls_to.items():
            modes.setdefault((step, tuple(sorted(rolls))), []).append(mode)
    return [
        Arrow(step, rolls, move_set.dice.chance(rolls), found[0] if len(found) == 1 else None)
        for (step, rolls), found in modes.items()
    ]


def parts(character: Character) -> list[Sequence[MoveSet]]:
    """Divide the sets into pages of chart. A set stays with its finish where both fit."""
    found: list[list[MoveSet]] = [[]]
    for family in families(character):
        for group in [family] if _fits(family) else [[move_set] for move_set in family]:
            if found[-1] and not _fits([*found[-1], *group]):
                found.append([])
            found[-1] += group
    return list(found)


def islands(sets: Sequence[MoveSet]) -> list[Sequence[MoveSet]]:
    """Divide the sets into groups that no arrow joins to one another."""
    island_of = {move_set.name: move_set.name for move_set in sets}
    for move_set in sets:
        joined = {island_of.get(name) for name in (move_set.name, *targets(move_set))}
        island_of |= {name: move_set.name for name, at in island_of.items() if at in joined}
    found: dict[str, list[MoveSet]] = {}
    for move_set in sets:
        found.setdefault(island_of[move_set.name], []).append(move_set)
    return list(found.values())


def _fits(sets: Sequence[MoveSet]) -> bool:
    names = {move_set.name for move_set in sets}
    # An arrow to another page needs a signpost as well as its label.
    room = (1 if arrow.step.coin in names else 3 for each in sets for arrow in arrows(each))
    return len(sets) <= _SETS_TO_A_PART and sum(room) <= _ARROWS_TO_A_PART


# How it is drawn


class _Style(NamedTuple):
    """How an arrow is drawn, and how the legend shows it."""

    line: dict[str, str]
    end: dict[str, str]
    """The node at which the arrow ends if the coin stays in its set."""
    sample: str
    meaning: str


def _style(then: Then) -> _Style:
    match then:
        case Then.ROLL_AGAIN:
            return _Style(
                {"color": "black"}, {}, 'border="1" color="black"', "move, and roll again"
            )
        case Then.OTHER_TURN:
            return _Style(
                {"color": _GREY, "style": "dashed", "arrowhead": "empty"},
                {"label": "other turn", "shape": "box", "style": "dashed"},
                f'border="1" style="dashed" color="{_GREY}"',
                "other turn",
            )
        case Then.WIN:
            return _Style(
                {"color": _GREEN, "penwidth": "2.6"},
                {"label": "<<b>YOU WIN</b>>", "peripheries": "2", "margin": "0.03"},
                f'border="3" color="{_GREEN}"',
                "you win",
            )
        case Then.LOSE:
            return _Style(
                {"color": _RED, "style": "dotted", "penwidth": "2.2"},
                {"label": "<<b>YOU LOSE</b>>", "shape": "octagon", "margin": "0.03"},
                f'border="2" style="dotted" color="{_RED}"',
                "you lose",
            )
        case _:
            assert_never(then)


def _graph(name: str, sets: Sequence[MoveSet], part: str = "") -> graphviz.Digraph:
    """Return an empty graph with the legend and the direction that these sets need."""
    sideways = any(len(arrows(move_set)) > _MOST_ARROWS_ACROSS for move_set in sets)
    title = f"{shortened(name)}, {part}" if part else shortened(name)
    return graphviz.Digraph(
        "flow",
        graph_attr={
            "label": _legend(title, sets, "Above" if sideways else "To the right of"),
            "rankdir": "LR" if sideways else "TB",
            "fontname": FONT,
            "fontsize": "11",
            "nodesep": "0.22",
            "ranksep": "0.35",
            "pad": "0.1",
        },
        node_attr={"fontname": FONT, "fontsize": "12", "margin": "0.1,0.06", "height": "0.3"},
        edge_attr={"fontname": FONT, "fontsize": "12", "arrowsize": "0.8"},
    )


def _draw_in_columns(
    graph: graphviz.Digraph,
    pieces: Sequence[Sequence[MoveSet]],
    columns: int,
    places: Mapping[str, str],
) -> None:
    """Draw unconnected pieces in columns. Graphviz would put them in one long row."""
    for piece in pieces:
        _draw(graph, piece, places)
    # Graphviz's own `pack` would do this, but it loses the arrows' labels.
    for upper, lower in zip(pieces, pieces[columns:], strict=False):
        for move_set in upper:
            tail, head = _id(move_set.name), _id(lower[0].name)
            graph.edge(tail, head, style="invis", minlen="2", weight="0")


def _draw(graph: graphviz.Digraph, sets: Sequence[MoveSet], places: Mapping[str, str]) -> None:
    """Draw sets and their arrows.

    An arrow to a set outside `sets` ends at a signpost, which names that set's page from `places`.
    """
    names = {move_set.name for move_set in sets}
    sideways = graph.graph_attr["rankdir"] == "LR"
    # The start goes in first, which puts it at the top.
    ordered = sorted(sets, key=lambda move_set: move_set.name != START)
    for move_set in ordered:
        pen = "2.6" if move_set.name == START else "1.3"
        graph.node(_id(move_set.name), _box(move_set), shape="box", style="rounded", penwidth=pen)
    for move_set in ordered:
        here = _id(move_set.name)
        for arrow in arrows(move_set):
            coin, then = arrow.step
            style = _style(then)
            if coin == move_set.name and then is Then.ROLL_AGAIN:
                continue
            if coin == move_set.name:
                there = f"{here}_{then.value}"
                graph.node(there, color=style.line["color"], **style.end)
            elif coin in names:
                there = _id(coin)
            else:
                there = f"{here}_to_{_id(coin)}"
                lines = [*_wrapped(f"to {coin}"), *filter(None, [places.get(coin)])]
                sign = label(", ".join(lines)) if sideways else label(*lines)
                graph.node(there, sign, shape="note", color=_GREY)
            graph.edge(here, there, _caption(arrow, move_set, sideways), **style.line)


def _id(name: str) -> str:
    """Return a set's node name. Its name is letters and digits, so this is no port or keyword."""
    return f"set_{name}"


def _wrapped(text: str, width: int = 18) -> list[str]:
    return textwrap.wrap(shortened(text, 4 * width), width)


def _box(move_set: MoveSet) -> str:
    """Return the label of a set's node."""
    names = map(markup, _wrapped(move_set.name))
    lines = [f'<font point-size="19"><b>{name}</b></font>' for name in names]
    lines += map(markup, _wrapped(move_set.title))
    note = f"start, {move_set.dice.label}" if move_set.name == START else move_set.dice.label
    lines.append(f'<font color="{_GREY}">{note}</font>')
    cells = [f"<td>{line}</td>" for line in lines]
    # Graphviz routes other arrows through the label of a loop, so `Go again` goes in the box.
    for arrow in arrows(move_set):
        if arrow.step == (move_set.name, Then.ROLL_AGAIN):
            tag = _TAGS[arrow.only] if arrow.only else ""
            rolls = "<br/>".join(_rolls(arrow, move_set))
            again = f"{tag}<td>again on {rolls} ({_chance(arrow)})</td>"
            cells += [_RULE, f"<td>{_table([again], 1)}</td>"]
    return f"<{_table(cells)}>"


def _caption(arrow: Arrow, move_set: MoveSet, sideways: bool) -> str:
    """Return the label of an arrow: its rolls and their chance."""
    cells = [_TAGS[arrow.only], _gap(height=3)] if arrow.only else []
    cells += (f'<td align="left"><b>{line}</b></td>' for line in _rolls(arrow, move_set))
    cells.append(f'<td align="left">{_chance(arrow)}</td>')
    if sideways:
        return f"<{_table([''.join(cells)], 2)}>"
    # A label stands to the right of its own line; the gaps keep that and the next away.
    beside = f"{_gap(width=9 if arrow.only else 5)}<td>{_table(cells)}</td>{_gap(width=8)}"
    return f"<{_table([beside], 1)}>"


def _rolls(arrow: Arrow, move_set: MoveSet) -> list[str]:
    rolls = ", ".join(move_set.dice.spell_runs(arrow.rolls))
    # However many there are, they make a block that is nearly square.
    return textwrap.wrap(rolls, max(12, 2 * isqrt(len(rolls))), break_on_hyphens=False)


def _chance(arrow: Arrow) -> str:
    return markup(percent(arrow.chance))


def _table(cells: Sequence[str], padding: int = 0) -> str:
    rows = "".join(f"<tr>{cell}</tr>" for cell in cells)
    return f'<table border="0" cellspacing="0" cellpadding="{padding}">{rows}</table>'


def _legend(title: str, sets: Sequence[MoveSet], beside: str) -> str:
    """Return a framed key to the lines and tags that these sets have."""
    drawn = [arrow for move_set in sets for arrow in arrows(move_set)]
    thens, modes = {arrow.step.then for arrow in drawn}, {arrow.only for arrow in drawn}
    styles = [_style(then) for then in Then if then in thens]
    lines = [(_sample(style.sample), style.meaning) for style in styles]
    tags = [
        (_table([_TAGS[mode]]), f"only between {mode.plural}") for mode in Mode if mode in modes
    ]
    columns = [column for column in (lines[:2], lines[2:], tags) if column]
    across = f'<td align="left" colspan="{2 * len(columns)}">'
    rows = [
        f"{across}<b>Legend: {markup(title)}</b></td>",
        *("".join(starmap(_key_entry, row)) for row in zip_longest(*columns, fillvalue=("", ""))),
        f'{across}<font color="{_GREY}">{beside} each arrow: its rolls and chance    </font></td>',
    ]
    key = _table(rows, 2)
    frame = f'<td border="1" style="rounded" color="{_FAINT}" cellpadding="5">{key}</td>'
    return f"<{_table([_gap(height=14), frame])}>"


def _key_entry(sample: str, meaning: str) -> str:
    return f'<td>{sample}</td><td align="left">{meaning}   </td>'


def _gap(width: int = 0, height: int = 0) -> str:
    return f'<td width="{width}" height="{height}"></td>'


def _sample(look: str) -> str:
    """Return a short line for the legend, drawn as the bottom edge of a cell."""
    return _table([f'<td sides="b" width="28" height="7" {look}></td>', _gap(height=6)])
