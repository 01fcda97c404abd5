"""Draws a character's flow chart in DOT. Words carry the meaning; colour repeats it.

The arrows make a tree, down from set A to the wins, so none crosses another. Every other outcome
is a line in its set's box.
"""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import isqrt
from typing import NamedTuple, assert_never

import graphviz

from matrixc.core.game import DEFAULT_GAME, Game, ModeNames
from matrixc.core.prose import percent, shortened
from matrixc.core.rule import Who
from matrixc.matrix.effects import START, Action, Effects, Then, Verb, price, steps_in
from matrixc.matrix.emit.lending import destination, rollers, targets
from matrixc.matrix.emit.view import families, rule_views
from matrixc.matrix.sentences import cell_sentences, ends_in_choice, gives_another_turn
from matrixc.matrix.tables import Character, Mode, MoveSet
from matrixc.output.charts import FONT, markup

# A page holds this many boxes across and lines of text down, with its smallest text easy to read.
_COLUMNS = 4
_LINES_TO_A_PAGE = 48
# A box's heading and the arrow to it are about as high as this many lines.
_LINES_AROUND_A_BOX = 6
# A box with more exits than this lists them side by side.
_MOST_EXITS_DOWN = 30
_SENTENCE_WIDTH = 32

_GREEN, _RED, _BLUE, _GREY = "#0a6b47", "#a8321f", "#1d4e89", "#555d59"
_FAINT, _TINT = "#b9bdb8", "#e9efeb"


def flow_chart(character: Character, game: Game = DEFAULT_GAME) -> str:
    """Return the whole character as one graph."""
    return _Drawing(character, game.modes, {}).dot(character.sets)


def chart_pages(character: Character, game: Game = DEFAULT_GAME) -> list[str]:
    """Return the chart in parts that each fit a page."""
    groups = parts(character)
    part_of = {each.name: number for number, sets in enumerate(groups, start=1) for each in sets}
    return [_Drawing(character, game.modes, part_of).dot(sets) for sets in groups]


# What is drawn


class Result(NamedTuple):
    """All that a row does. `target` is None if the coin stays in its set."""

    target: str | None
    then: Then
    effects: Effects
    has_cost: bool
    words: str = ""
    """What the player does next, where `then` does not tell it."""


@dataclass(frozen=True, slots=True)
class Exit:
    """All the rows of a set that have the same result."""

    result: Result
    rolls: tuple[int, ...]
    chance: Fraction
    only: Mode | None
    """The kind of match that it belongs to, or None if it is the same in both."""


def exits(move_set: MoveSet) -> list[Exit]:
    """Merge the rows of a set into exits."""
    modes: dict[tuple[Result, tuple[int, ...]], list[Mode]] = {}
    for mode in move_set.columns or tuple(Mode):
        rolls_to: dict[Result, list[int]] = {}
        for row in move_set.rows:
            outcome = row.outcome(mode)
            target = None if outcome.target == move_set.name else outcome.target
            words = "roll on other's set" if outcome.action is Action.OTHERS_SET else ""
            words = "take another turn" if gives_another_turn(outcome) else words
            effects = outcome.effects
            result = Result(target, outcome.action.then, effects, bool(price(effects)), words)
            rolls_to.setdefault(result, []).extend(row.rolls)
        for result, rolls in rolls_to.items():
            modes.setdefault((result, tuple(sorted(rolls))), []).append(mode)
    return [
        Exit(result, rolls, move_set.dice.chance(rolls), found[0] if len(found) == 1 else None)
        for (result, rolls), found in modes.items()
    ]


# Where it is drawn


class Layout(NamedTuple):
    """The sets in rows, from the top, and the set from which each one's arrow comes."""

    rows: list[list[str]]
    parent: dict[str, str]


def layout(sets: Sequence[MoveSet]) -> Layout:
    """Arrange sets as trees, side by side while there is room and then one below another."""
    names = {move_set.name for move_set in sets}
    leads_to = {each.name: [to for to in targets(each) if to in names] for each in sets}
    # A finish hangs from its own set, even if another reaches it sooner.
    finishes = {name: [f"{name}X"] for name, to in leads_to.items() if f"{name}X" in to}
    free = names - {finish for (finish,) in finishes.values()}
    found, top, used = Layout([], {}), 0, 0
    for root in leads_to:
        if root not in free:
            continue
        free.remove(root)
        depth, queue, width = {root: 0}, [root], 1
        for name in queue:
            children = [*finishes.get(name, []), *(to for to in leads_to[name] if to in free)]
            # The first child stands below its parent, and each of the others takes a column.
            children = children[: 1 + _COLUMNS - width]
            width += len(children[1:])
            for child in children:
                free.discard(child)
                found.parent[child], depth[child] = name, depth[name] + 1
            queue += sorted(children)
        if used + width > _COLUMNS:
            top, used = len(found.rows), 0
        used += width
        for name in queue:
            if top + depth[name] == len(found.rows):
                found.rows.append([])
            found.rows[top + depth[name]].append(name)
    return found


def parts(character: Character) -> list[list[MoveSet]]:
    """Divide the sets into pages of chart. A set stays with its finish where both fit."""
    height = {
        move_set.name: _LINES_AROUND_A_BOX + sum(map(_height, exits(move_set)))
        for move_set in character.sets
    }

    def fits(sets: Sequence[MoveSet]) -> bool:
        tallest = (max(height[name] for name in row) for row in layout(sets).rows)
        return sum(tallest) <= _LINES_TO_A_PAGE

    found: list[list[MoveSet]] = [[]]
    for family in families(character):
        for group in [family] if fits(family) else [[move_set] for move_set in family]:
            if found[-1] and not fits([*found[-1], *group]):
                found.append([])
            found[-1] += group
    return found


def _height(exit: Exit) -> int:
    sentences = cell_sentences(exit.result.effects)
    lines = sum(len(textwrap.wrap(each, _SENTENCE_WIDTH)) for each in sentences)
    return 1 + lines + exit.result.has_cost


def _side_ways(exit: Exit) -> Iterator[tuple[str | None, str]]:
    """Yield each set, or None for a win, that an exit's brackets lead to, and a word on how."""
    for step in steps_in(exit.result.effects):
        if isinstance(step.verb, Action) and step.verb.then is Then.WIN:
            yield None, "maybe"
        elif to := destination(step):
            is_sure = step.verb is Verb.MOVE and step in exit.result.effects
            who = "your opponent" if step.who is Who.OTHER else "you"
            yield to, who if is_sure else "maybe" if step.who is Who.SELF else f"{who}, maybe"


# How it is drawn


@dataclass(frozen=True, slots=True)
class _Drawing:
    """Draws some of a character's sets. `part_of` has each set's page, if there are pages."""

    character: Character
    modes: ModeNames
    part_of: Mapping[str, int]

    def dot(self, sets: Sequence[MoveSet]) -> str:
        exits_of = {move_set.name: exits(move_set) for move_set in sets}
        rows, parent = layout(sets)
        who = rollers(self.character)
        graph = graphviz.Digraph(
            "flow",
            graph_attr={
                "label": self._legend([each for found in exits_of.values() for each in found]),
                "fontname": FONT,
                "fontsize": "11",
                "nodesep": "0.25",
                "ranksep": "0.25",
                "pad": "0.1",
            },
            node_attr={"fontname": FONT, "fontsize": "12", "shape": "plain"},
            edge_attr={"penwidth": "1.6", "arrowsize": "0.9", "tailport": "s", "headport": "n"},
        )
        for name in (name for row in rows for name in row):
            move_set, listed = self.character.set_named[name], []
            arrows: dict[str, list[Exit]] = {}
            asides: dict[str, dict[tuple[Mode | None, str], list[int]]] = {}
            for each in exits_of[name]:
                for to, how in _side_ways(each):
                    if to is None or parent.get(to) == name:
                        ways = asides.setdefault(_id(to) if to else f"win_{name}", {})
                        ways.setdefault((each.only, how), []).extend(each.rolls)
                target, then, *_ = each.result
                if then is Then.WIN:
                    arrows.setdefault(f"win_{name}", []).append(each)
                elif target and parent.get(target) == name:
                    arrows.setdefault(_id(target), []).append(each)
                else:
                    listed.append(each)
            graph.node(_id(name), self._box(move_set, listed, who[name]))
            heads = sorted({*arrows, *asides})
            for head in heads:
                sure = self._arrow_lines(arrows.get(head, []), move_set)
                maybe = [
                    self._tag(only)
                    + _rolls(set(rolls), move_set)
                    + _cell(_text(how, _BLUE))
                    + "<td></td>"
                    for (only, how), rolls in asides.get(head, {}).items()
                ]
                _draw_arrow(graph, name, head, sure, maybe, is_only=len(heads) == 1)
        # Without these, Graphviz would put every tree at the top, in one long row.
        for upper, lower in pairwise(rows):
            for column, name in enumerate(lower):
                if name not in parent:
                    above = upper[column % len(upper)]
                    graph.edge(_id(above), _id(name), style="invis", minlen="3")
        return str(graph.source)

    def _arrow_lines(self, along: Sequence[Exit], move_set: MoveSet) -> list[str]:
        # The rolls alone will do where the arrow says all that happens.
        worded = any(each.result.effects or each.result.then is Then.OTHER_TURN for each in along)
        return [self._line(each, move_set, worded=worded) for each in along]

    def _box(self, move_set: MoveSet, listed: Sequence[Exit], who: set[Who]) -> str:
        """Return the label of a set's node: its heading, and the exits that have no arrow."""
        is_start = move_set.name == START
        name = _text(move_set.name, "white", bold=True, size=18)
        title = [_cell(_text(move_set.title, bold=True))] if move_set.title.strip() else []
        dice = f"start here, {move_set.dice.label}" if is_start else move_set.dice.label
        whose = "either player's turn" if Who.SELF in who else "your opponent's turn"
        lent = [_cell(_text(f"for {whose}", _RED, size=11, width=30))] if Who.OTHER in who else []
        about = _table([*title, _cell(_text(dice, _GREY, size=11, width=30)), *lent], padding=0)
        # Spare width is shared among columns, so the title spans many to get most of it.
        heading = f'<td bgcolor="black">{name}</td><td colspan="9" bgcolor="{_TINT}">{about}</td>'
        lines = [self._line(each, move_set, worded=True) for each in listed]
        columns = "".join(
            _cell(_list(lines[at : at + _MOST_EXITS_DOWN]))
            for at in range(0, len(lines), _MOST_EXITS_DOWN)
        )
        body = [f'<td colspan="10">{_table([columns], padding=0)}</td>'] if listed else []
        return f"""<{_table([heading, *body], f'border="{3 if is_start else 1}"', 4)}>"""

    def _line(self, exit: Exit, move_set: MoveSet, *, worded: bool) -> str:
        """Return an exit as a row of a table: its rolls, what they do, and their chance."""
        result = exit.result
        sentences = cell_sentences(result.effects)
        said = [_text(each, _BLUE, width=_SENTENCE_WIDTH, most=400) for each in sentences]
        if worded:
            said.append(self._words(result, move_set))
        if result.has_cost:
            said.append(_text("can't pay? just other turn", _RED, size=11, width=26))
        return (
            self._tag(exit.only)
            + _rolls(exit.rolls, move_set)
            + _cell("<br/>".join(said))
            + _cell(_text(percent(exit.chance), _GREY, size=11), "right")
        )

    def _words(self, result: Result, move_set: MoveSet) -> str:
        """Return what a player does next."""
        move = f"go to {result.target}" if result.target else ""
        if result.target and self.part_of.get(result.target) != self.part_of.get(move_set.name):
            move += f" (part {self.part_of[result.target]})"
        lead = "otherwise " if ends_in_choice(result.effects) else ""
        width = _SENTENCE_WIDTH if result.effects else 20
        match result.then:
            case Then.ROLL_AGAIN:
                return _text(lead + (result.words or move or "go again"), width=width)
            case Then.OTHER_TURN:
                ending = result.words or "other turn"
                return _text(lead + (f"{move}, {ending}" if move else ending), width=width)
            case Then.WIN:
                return _text(f"{lead}YOU WIN", _GREEN, bold=True)
            case Then.LOSE:
                return _text(f"{lead}YOU LOSE", _RED, bold=True)
            case Then.DRAW:
                return _text(f"{lead}DRAW", bold=True)
            case _:
                assert_never(result.then)

    def _tag(self, mode: Mode | None) -> str:
        """Return the cell that names a kind of match."""
        if mode is None:
            return '<td cellpadding="0"></td>'
        ink, paper = ("black", "white") if mode is Mode.FRIEND else ("white", _GREY)
        name = _text(f" {self.modes.of(mode).upper()}", ink, bold=True, size=9, width=12)
        frame = f'border="1" color="{_GREY}" bgcolor="{paper}"'
        return f"<td>{_table([f'<td>{name}</td>'], frame, 1)}</td>"

    def _legend(self, drawn: Sequence[Exit]) -> str:
        """Return a framed key that explains only what is drawn."""
        lives = [f"Lives: {self.character.lives}"] if self.character.lives > 1 else []
        fields = "; ".join([*lives, *map(str, self.character.counters)])
        lines = ["Find your roll in your set's box, or on an arrow that leaves it."]
        if fields:
            lines.append(fields)
        lines += (f"{each.lead} {each.said}" for each in rule_views(self.character))
        if any(each.modifiers for each in self.character.sets):
            lines.append("Chances are with every counter at 0. A higher total takes the last row.")
        if any(how == "maybe" for each in drawn for _, how in _side_ways(each)):
            lines.append("For an arrow marked maybe, read that roll's blue words.")
        if any(each.result.has_cost for each in drawn):
            lines.append("If you can't pay a use, the roll does nothing but end your turn.")
        said = [f"Legend: {shortened(self.character.name)}", *lines]
        rows = [
            f'<td colspan="10" align="left" balign="left">'
            f"{_text(line, bold=not at, size=11, width=70, most=400)}</td>"
            for at, line in enumerate(said)
        ]
        rows += (
            f'{self._tag(mode)}<td colspan="9" align="left">'
            f"{_text(f'only {self.modes.phrase(mode)}', size=11, width=70)}</td>"
            for mode in Mode
            if any(each.only is mode for each in drawn)
        )
        key = _table([_cell(_table(rows))], f'border="1" style="rounded" color="{_FAINT}"', 4)
        return f"""<{_table(['<td height="14"></td>', _cell(key)])}>"""


def _draw_arrow(
    graph: graphviz.Digraph, name: str, head: str, sure: list[str], maybe: list[str], is_only: bool
) -> None:
    """Draw an arrow through its label. As a node, the label cannot be taken for another's."""
    wins = head == f"win_{name}"
    look = {"color": _GREEN if wins else "black"} | ({} if sure else {"style": "dashed"})
    if wins:
        won = {"shape": "oval", "peripheries": "2", "margin": "0.04", "height": "0.3"}
        graph.node(head, f"<{_text('YOU WIN', _GREEN, bold=True)}>", color=_GREEN, **won)
    frame = f'border="1" style="rounded" color="{_GREEN if wins else _FAINT}"'
    graph.node(f"to_{head}", f"<{_table([_cell(_list([*sure, *maybe]))], frame, 2)}>")
    # A heavy edge is kept straight, as a set's only arrow can be.
    graph.edge(_id(name), f"to_{head}", arrowhead="none", weight="8" if is_only else "1", **look)
    graph.edge(f"to_{head}", head, weight="8", **look)


def _rolls(rolls: Iterable[int], move_set: MoveSet) -> str:
    said = ", ".join(move_set.spell_runs(rolls))
    # However many there are, they make a block that is nearly square.
    return _cell(_text(said, bold=True, width=max(12, 2 * isqrt(len(said))), most=len(said)))


def _id(name: str) -> str:
    """Return a set's node name. Its name is letters and digits, so this is no port or keyword."""
    return f"set_{name}"


def _text(
    text: str,
    colour: str = "black",
    *,
    bold: bool = False,
    size: int = 12,
    width: int = 20,
    most: int = 80,
) -> str:
    """Return text for a label, cut to `most` letters and wrapped at `width`."""
    wrapped = textwrap.wrap(shortened(text, most), width, break_on_hyphens=False)
    # A PDF's font runs a little wider than the one that Graphviz measures.
    lines = "<br/>".join(markup(line) + " " * (len(line) // 5) for line in wrapped)
    styled = f"<b>{lines}</b>" if bold else lines
    return f'<font color="{colour}" point-size="{size}">{styled}</font>'


def _cell(content: str, align: str = "left") -> str:
    return f'<td align="{align}" balign="left" valign="top">{content}</td>'


def _list(rows: Iterable[str]) -> str:
    """Return a table with a faint rule between its rows."""
    return _table(rows, f'border="0" rows="*" color="{_FAINT}"', 3)


def _table(rows: Iterable[str], frame: str = 'border="0"', padding: int = 2) -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table {frame} cellborder="0" cellspacing="0" cellpadding="{padding}">{body}</table>'
