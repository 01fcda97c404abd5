"""Writes a character as Markdown that pastes into Discord or a wiki, and reads back as a sheet.

Discord has no tables, so each set is a code block, whose columns line up everywhere. Blank lines
part the text into blocks that each fit one message.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from matrixc.core.game import ModeNames
from matrixc.core.text import escape_slashes, table
from matrixc.matrix.format import name_line
from matrixc.matrix.tables import Character, Mode, MoveSet

_IN_ADDRESS = r'(?:(?!~~)[^\s<>()\[\]{}|\\`"\u200b])'
# An address takes its own brackets, and leaves the sentence's last mark.
_ADDRESS = rf"\bhttps?://(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*\))+(?<![.,:;!?'*])"
# A sign is escaped only where it could be markup, since some places show the backslash.
_ADDRESS_OR_MARKUP = re.compile(
    rf"""(?P<address>{_ADDRESS})
    | [\\`*~^<>\[\]{{}}] | ^[-+|] | (?<=\d)[.)](?=[ ])
    | (?<![^\W_])_ | _(?![^\W_]) | &(?=\#?\w+;) | (?<![^\s\#])\#
    | (?P<doubled>[-=|])(?=(?P=doubled)) | (?<=-)- | (?<==)= | (?<=\|)\|""",
    re.VERBOSE,
)
# A space of no width, which our reader drops, keeps these from ending a code block, hiding text,
# or calling everyone in a channel.
_ACTIVE = re.compile(r"`(?=`)|%(?=%)|<(?=!--|style|@)|@(?=everyone|here)")
_WIDEST_COLUMN = 60
# Discord takes 2,000 characters. The rest is room for a word or two from whoever posts it.
_LONGEST_BLOCK = 1900


def markdown(character: Character, names: ModeNames) -> str:
    name = name_line(character.name).removeprefix("# ").replace("\\|", "|")
    blocks = [f"# {_text(name)}"]
    fields = [f"By: {escape_slashes(character.byline)}"] if character.byline else []
    fields += map(escape_slashes, character.fields)
    blocks += _in_blocks(fields, lambda some, _: "\n".join(f"- {_text(each)}" for each in some))
    words = escape_slashes(character.description).split()
    blocks += _in_blocks(words, lambda some, _: f"> {_text(' '.join(some))}")
    for move_set in character.sets:
        blocks += _set(move_set, names)
    return "\n\n".join(blocks) + "\n"


def _set(move_set: MoveSet, names: ModeNames) -> Iterator[str]:
    header, *rows = _table(move_set, names)

    def block(some: list[str], is_first: bool) -> str:
        heading = move_set.heading if is_first else f"SET {move_set.name} (continued)"
        return "\n".join([f"### {_text(escape_slashes(heading))}", "```", header, *some, "```"])

    return _in_blocks(rows, block)


def _in_blocks(items: Iterable[str], block: Callable[[list[str], bool], str]) -> Iterator[str]:
    """Share items out among blocks that each fit a message, unless one item alone is too long."""
    some: list[str] = []
    is_first = True
    for item in items:
        # Discord counts an emoji as two characters.
        length = len(block([*some, item], is_first).encode("utf-16-le")) // 2
        if some and length > _LONGEST_BLOCK:
            yield block(some, is_first)
            some, is_first = [], False
        some.append(item)
    if some:
        yield block(some, is_first)


def _text(text: str) -> str:
    """Escape markup. A web address goes in angle brackets, which keep it whole and a link."""
    return _ADDRESS_OR_MARKUP.sub(
        lambda found: f"<{found[0]}>" if found["address"] else f"\\{found[0]}", _inert(text)
    )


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
        lines.append([",".join(move_set.spell_runs(row.rolls)), *map(_cell, cells)])
    return list(map(_inert, table(lines, " | ", fit=lambda each: min(_WIDEST_COLUMN, max(each)))))
