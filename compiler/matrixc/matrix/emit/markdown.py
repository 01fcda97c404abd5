"""Writes a character as Markdown that pastes into Discord or a wiki, and reads back as a sheet.

Discord has no tables, so each set is a code block, whose columns line up everywhere. A blank line
parts the sets, for a character that is too long for one message.
"""

import re

from matrixc.core.game import ModeNames
from matrixc.core.text import escape_slashes, pad, width
from matrixc.matrix.format import name_line
from matrixc.matrix.tables import Character, Mode, MoveSet

_MARKUP = re.compile(r"[\\`*_~^<>\[\]{}|#&=]|(?<=-)-|-(?=-)|^[-+]|(?<=\d)[.)](?= )")
# A space of no width, which our reader drops, keeps these from ending a code block, hiding text,
# or calling everyone in a channel.
_ACTIVE = re.compile(r"`(?=`)|%(?=%)|<(?=!--|style|@)|@(?=everyone|here)")
_WIDEST_COLUMN = 60


def markdown(character: Character, names: ModeNames) -> str:
    blocks = [f"# {_text(name_line(character.name).removeprefix('# '))}"]
    fields = [f"By: {_cell(character.byline)}"] if character.byline else []
    fields += [f"Lives: {character.lives}"] if character.lives > 1 else []
    fields += map(str, character.counters)
    if fields:
        blocks.append("\n".join(f"- {_text(field)}" for field in fields))
    if character.description:
        blocks.append(f"> {_text(escape_slashes(character.description))}")
    for move_set in character.sets:
        heading = _text(escape_slashes(move_set.heading))
        blocks.append("\n".join([f"### {heading}", "```", *_table(move_set, names), "```"]))
    return "\n\n".join(blocks) + "\n"


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _inert(text))


def _title(mode: Mode, names: ModeNames) -> str:
    """Return a column's title, which can be read back even away from the game's settings."""
    return f"If {names.of(mode)} ({mode})" if names.is_renamed(mode) else mode.column


def _cell(text: str) -> str:
    return escape_slashes(text).replace("|", "\\|")


def _inert(text: str) -> str:
    return _ACTIVE.sub("\\g<0>\u200b", text)


def _table(move_set: MoveSet, names: ModeNames) -> list[str]:
    """Return a set's lines. Bars part the cells, as spaces cannot tell all text from actions."""
    titles = [title for mode in move_set.columns for title in (_title(mode, names), "")]
    lines = [["#", *(titles or ["Maneuver", "Go To"])]]
    for row in move_set.rows:
        outcomes = map(row.outcome, move_set.columns or [Mode.ENEMY])
        cells = [cell for each in outcomes for cell in (each.text, each.orders)]
        lines.append([move_set.dice.spell(row.rolls), *map(_cell, cells)])
    widths = [min(_WIDEST_COLUMN, max(map(width, column))) for column in zip(*lines, strict=True)]
    return [_inert(" | ".join(map(pad, line, widths)).rstrip(" |")) for line in lines]
