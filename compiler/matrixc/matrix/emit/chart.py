"""A character's flow chart, as DOT. Line and shape carry the meaning; colour only repeats it."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import starmap, zip_longest
from math import isqrt

import graphviz

from matrixc.core.prose import percent, shortened
from matrixc.matrix.emit.flow import Arrow, arrows, islands, parts
from matrixc.matrix.rules import Then
from matrixc.matrix.tables import START, Character, Mode, MoveSet
from matrixc.output.charts import FONT, label, markup, stacked

_GREEN, _RED, _GREY, _FAINT = "#0a6b47", "#a8321f", "#555d59", "#b9bdb8"

_LINES = {
    Then.ROLL_AGAIN: {"color": "black"},
    Then.OTHER_TURN: {"color": _GREY, "style": "dashed", "arrowhead": "empty"},
    Then.WIN: {"color": _GREEN, "penwidth": "2.6"},
    Then.LOSE: {"color": _RED, "style": "dotted", "penwidth": "2.2"},
}
_ENDINGS = {
    Then.OTHER_TURN: {"label": "other turn", "shape": "box", "style": "dashed"},
    Then.WIN: {"label": "<<b>YOU WIN</b>>", "peripheries": "2", "margin": "0.03"},
    Then.LOSE: {"label": "<<b>YOU LOSE</b>>", "shape": "octagon", "margin": "0.03"},
}
_TAGS = {
    Mode.FRIEND: '<td border="1" color="black" cellpadding="1">'
    '<font point-size="10"><b>FRIEND</b></font></td>',
    Mode.ENEMY: '<td bgcolor="black" cellpadding="2">'
    '<font point-size="10" color="white"><b>ENEMY</b></font></td>',
}
_KEY = {
    Then.ROLL_AGAIN: ('border="1" color="black"', "move, and roll again"),
    Then.OTHER_TURN: (f'border="1" style="dashed" color="{_GREY}"', "other turn"),
    Then.WIN: (f'border="3" color="{_GREEN}"', "you win"),
    Then.LOSE: (f'border="2" style="dotted" color="{_RED}"', "you lose"),
}
_RULE = f'<td sides="b" border="1" height="4" color="{_GREY}"></td>'

# Past this, one picture is a tangle, and Graphviz takes minutes to find that out.
_MOST_MOVES_UNBROKEN = 100
# More than this from one set are too wide for a page, and are drawn from left to right.
_MOST_ARROWS_ABREAST = 9


def flow_chart(character: Character) -> str:
    """The whole character as one graph. A large one is in pieces, joined by signposts."""
    graph = _graph(character.name, character.sets)
    if _is_tangled(character):
        pieces = [island for part in parts(character) for island in islands(part)]
        _draw_in_columns(graph, pieces, 3, {})
        # Hundreds of sets would otherwise be nudged about for minutes.
        graph.attr(nslimit="2")
    else:
        _draw(graph, character.sets, {})
    return str(graph.source)


def chart_picture(character: Character) -> str:
    """What to draw on a screen. Graphviz lays pages out far sooner apart than as one graph."""
    return stacked(chart_pages(character)) if _is_tangled(character) else flow_chart(character)


def chart_pages(character: Character) -> list[str]:
    """The same chart, in parts that each fit a page."""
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


def _is_tangled(character: Character) -> bool:
    moves = (arrow.step.coin != each.name for each in character.sets for arrow in arrows(each))
    return sum(moves) > _MOST_MOVES_UNBROKEN


def _graph(name: str, sets: Sequence[MoveSet], part: str = "") -> graphviz.Digraph:
    sideways = any(len(arrows(move_set)) > _MOST_ARROWS_ABREAST for move_set in sets)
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
    """Left alone, pieces that no arrow joins would stand in one long row."""
    for piece in pieces:
        _draw(graph, piece, places)
    # Graphviz's own `pack` would do this, but it loses the arrows' labels.
    for upper, lower in zip(pieces, pieces[columns:], strict=False):
        for move_set in upper:
            tail, head = _id(move_set.name), _id(lower[0].name)
            graph.edge(tail, head, style="invis", minlen="2", weight="0")


def _draw(graph: graphviz.Digraph, sets: Sequence[MoveSet], places: Mapping[str, str]) -> None:
    """An arrow to any other set ends at a signpost, which gives that set's place if it has one."""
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
            if coin == move_set.name and then is Then.ROLL_AGAIN:
                continue
            if coin == move_set.name:
                there = f"{here}_{then.value}"
                graph.node(there, color=_LINES[then]["color"], **_ENDINGS[then])
            elif coin in names:
                there = _id(coin)
            else:
                there = f"{here}_to_{_id(coin)}"
                lines = [*_wrapped(f"to {coin}"), *filter(None, [places.get(coin)])]
                sign = label(", ".join(lines)) if sideways else label(*lines)
                graph.node(there, sign, shape="note", color=_GREY)
            graph.edge(here, there, _caption(arrow, move_set, sideways), **_LINES[then])


def _id(name: str) -> str:
    """A set's name is letters and digits, so this is no port and no keyword."""
    return f"set_{name}"


def _wrapped(text: str, width: int = 18) -> list[str]:
    return textwrap.wrap(shortened(text, 4 * width), width)


def _box(move_set: MoveSet) -> str:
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
            cells += [_RULE, f"<td>{_rows([again], 1)}</td>"]
    return f"<{_rows(cells)}>"


def _caption(arrow: Arrow, move_set: MoveSet, sideways: bool) -> str:
    cells = [_TAGS[arrow.only], _gap(height=3)] if arrow.only else []
    cells += (f'<td align="left"><b>{line}</b></td>' for line in _rolls(arrow, move_set))
    cells.append(f'<td align="left">{_chance(arrow)}</td>')
    if sideways:
        return f"<{_rows([''.join(cells)], 2)}>"
    # A label stands to the right of its own line; the gaps keep that and the next away.
    beside = f"{_gap(width=9 if arrow.only else 5)}<td>{_rows(cells)}</td>{_gap(width=8)}"
    return f"<{_rows([beside], 1)}>"


def _rolls(arrow: Arrow, move_set: MoveSet) -> list[str]:
    rolls = ", ".join(move_set.dice.spell_runs(arrow.rolls))
    # However many there are, they make a block that is nearly square.
    return textwrap.wrap(rolls, max(12, 2 * isqrt(len(rolls))), break_on_hyphens=False)


def _chance(arrow: Arrow) -> str:
    return markup(percent(arrow.chance))


def _rows(cells: Sequence[str], padding: int = 0) -> str:
    rows = "".join(f"<tr>{cell}</tr>" for cell in cells)
    return f'<table border="0" cellspacing="0" cellpadding="{padding}">{rows}</table>'


def _legend(title: str, sets: Sequence[MoveSet], beside: str) -> str:
    """A framed key to the lines and tags that these sets have."""
    drawn = [arrow for move_set in sets for arrow in arrows(move_set)]
    thens, modes = {arrow.step.then for arrow in drawn}, {arrow.only for arrow in drawn}
    lines = [(_sample(look), meaning) for then, (look, meaning) in _KEY.items() if then in thens]
    tags = [(_rows([_TAGS[mode]]), f"only between {mode.plural}") for mode in Mode if mode in modes]
    columns = [column for column in (lines[:2], lines[2:], tags) if column]
    across = f'<td align="left" colspan="{2 * len(columns)}">'
    rows = [
        f"{across}<b>Legend: {markup(title)}</b></td>",
        *("".join(starmap(_entry, row)) for row in zip_longest(*columns, fillvalue=("", ""))),
        f'{across}<font color="{_GREY}">{beside} each arrow: its rolls and chance    </font></td>',
    ]
    frame = f'<td border="1" style="rounded" color="{_FAINT}" cellpadding="5">{_rows(rows, 2)}</td>'
    return f"<{_rows([_gap(height=14), frame])}>"


def _entry(sample: str, meaning: str) -> str:
    return f'<td>{sample}</td><td align="left">{meaning}   </td>'


def _gap(width: int = 0, height: int = 0) -> str:
    return f'<td width="{width}" height="{height}"></td>'


def _sample(look: str) -> str:
    """A stretch of line, drawn as the bottom edge of a cell."""
    return _rows([f'<td sides="b" width="28" height="7" {look}></td>', _gap(height=6)])
