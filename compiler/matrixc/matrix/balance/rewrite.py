"""Writes edits into the author's own file, in the author's own style.

Nothing else in the file changes. The result is compiled again, and is used only if it says what the
edits do and has no new fault.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import unified_diff
from functools import cache, cached_property
from itertools import product, takewhile

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.source import Span
from matrixc.matrix.balance.edits import Option, new_rolls
from matrixc.matrix.compile import Entry, compile_tree
from matrixc.matrix.format import format_character
from matrixc.matrix.parse.layout.tabs import with_tabs_read
from matrixc.matrix.parse.parser import parse_sheet
from matrixc.matrix.syntax import RowSyntax, SetSyntax, SheetSyntax
from matrixc.matrix.tables import Character, MoveSet
from matrixc.readers import formats
from matrixc.readers.read import read_text

_NewRolls = Mapping[tuple[int, ...], tuple[int, ...]]
"""Maps the rolls that each of a set's rows has to its new ones. With none, it is dropped."""
Block = tuple[slice, list[str]]
"""Some lines of a file, and the lines to put there instead."""

_AFTER_ROLL = re.compile(r"([:.*_]*)( *)(.*)", re.DOTALL)
# In a table of Markdown or CSV, a comment may follow the marks that open a cell.
_COMMENT_LINE = re.compile(r'[\s|,;"]*//')
_DASH = re.compile("[–—]")


class Rewriter:
    """Rewrites one character. If its file is not text, a formatted sheet is edited in its place."""

    def __init__(self, entry: Entry) -> None:
        self.path = entry.document.source.path
        if formats.is_document(self.path):
            block = format_character(entry.syntax)
            entry = entry.redraft(read_text(block, f"{entry.name}.sheet")).entries[0]
        assert entry.character is not None
        self.entry, self._character = entry, entry.character
        self.source = entry.document.source
        self._lines = list(self.source.lines)
        self._written = cache(self._write)

    def read_back(self, changes: Option) -> Character | None:
        """Return the character as it compiles with the changes, unless they cannot be made."""
        return self._written(changes)[1]

    def blocks(self, changes: Option) -> list[Block]:
        """Return the lines to replace, for changes that read back."""
        return self._written(changes)[0]

    def _write(self, changes: Option) -> tuple[list[Block], Character | None]:
        lines, numbered = list(self._lines), set()
        for span, number in sorted((n for c in changes for n in c.numbers), key=_from_the_end):
            line = lines[at := span.line - 1]
            rest = line[span.end_column - 1 :]
            lines[at] = line[: span.column - 1] + number + rest
            numbered.add(at)
        new = {
            each.name: new_rolls(each, moves)
            for each in self._character.sets
            if (moves := [c for c in changes if c.owners and c.edit.set == each.name])
        }
        sets = [(each, new[each.name]) for each in self.entry.filled.sets if each.name in new]
        # A row's own block comes later, and so replaces that of its number.
        common = [(slice(at, at + 1), [lines[at]]) for at in sorted(numbered)]
        notes = [block for each in sets for block in self._comments_of_dropped(*each)]
        numbers = tuple(each for each in changes if each.numbers)
        wanted = self.read_back(numbers) if new and numbers else self._character
        is_csv, named = formats.suffix(self.source.path) == ".csv", self._character.set_named
        for in_order, quoted in product((True, False), (True, False) if is_csv else (False,)):
            tables = (_TableEditor(lines, *each, named[each[0].name], quoted) for each in sets)
            blocks = [*common, *(b for table in tables for b in table.blocks(in_order)), *notes]
            found = self._compiled(self.text_with(blocks, self._own_lines))
            if found and wanted and (not new or _cells(found, {}) == _cells(wanted, new)):
                return blocks, found if _shape(found) == _shape(self._character) else None
        return [], None

    @cached_property
    def _own_lines(self) -> slice:
        """The lines to compile in a trial: in a long sheet, this character's if they suffice."""
        rows = [row for each in self.entry.syntax.sets for row in each.rows]
        end = max((_lines_of(row).stop for row in rows), default=0)
        own = slice(self.entry.syntax.name.span.line - 1, end)
        is_part = formats.suffix(self.source.path) == ".sheet" and 2 * (end - own.start) < len(
            self._lines
        )
        is_enough = is_part and self._compiled(self.text_with((), own)) == self._character
        return own if is_enough else slice(None)

    def _comments_of_dropped(self, move_set: SetSyntax, new: _NewRolls) -> Iterator[Block]:
        """Put dropped rows' comments at the end of the file, where they apply to no other row."""
        assert move_set.dice is not None
        end = slice(len(self._lines), len(self._lines))
        for row in move_set.rows:
            if row.comments.all and new.get(row.totals(move_set.dice)) == ():
                words = " / ".join(str(cell.outcome) for cell in row.cells)
                title = f"// Dropped from {self.entry.name}'s set {move_set.name}: {words}"
                yield end, ["", title, *row.comments.all]

    def text_with(self, blocks: Iterable[Block], part: slice = slice(None)) -> str:
        """Return the file with some lines replaced, which may be those of any character in it."""
        edited = [[line] for line in self._lines]
        for place, block in blocks:
            edited[place] = [block, *([] for _ in edited[place][1:])]
        return "".join(f"{line}\n" for block in edited[part] for line in block)

    def diff(self, text: str) -> str:
        """Return the unified diff from the original file to `text`."""
        edited = text.split("\n")[:-1]
        lines = unified_diff(self._lines, edited, self.path, self.path, n=1, lineterm="")
        return "\n".join(lines) + "\n"

    def _compiled(self, text: str) -> Character | None:
        """Return the character in another text of its file, unless it has a new fault there."""
        document = with_tabs_read(read_text(text, self.source.path))
        for syntax in parse_sheet(document, self.entry.syntax.modes).characters:
            if syntax.name.text == self.entry.name:
                (entry,) = compile_tree(document, SheetSyntax([syntax]), self.entry.find).entries
                return None if adds_faults(self.entry, entry.diagnostics) else entry.character
        return None


def _from_the_end(number: tuple[Span, str]) -> int:
    return -number[0].column


def _shape(character: Character) -> object:
    """Return what no edit may change."""
    counters = [each.name for each in character.counters]
    return list(character.set_named), counters, len(character.rules)


def adds_faults(before: Entry, diagnostics: Iterable[Diagnostic]) -> bool:
    """Return whether the diagnostics of a character's draft hold one that it did not have."""
    had = Counter(found.code for found in before.diagnostics)
    return bool(Counter(found.code for found in diagnostics) - had)


def _cells(character: Character, new: Mapping[str, _NewRolls]) -> dict[tuple[str, int], object]:
    """Return the outcomes of each roll of each set, once the rows have their `new` rolls."""
    return {
        (move_set.name, roll): (row.friend, row.enemy)
        for move_set in character.sets
        for row in move_set.rows
        for roll in new.get(move_set.name, {}).get(row.rolls, row.rolls)
    }


class _TableEditor:
    """Works out the new lines of one table. `quoted` puts lists of rolls in quotes, for CSV."""

    def __init__(
        self,
        lines: Sequence[str],
        syntax: SetSyntax,
        new: _NewRolls,
        move_set: MoveSet,
        quoted: bool,
    ) -> None:
        self._lines, self._new, self._quoted = lines, new, quoted
        self._set = move_set
        self._rows = {row.totals(move_set.dice): row for row in syntax.rows if not row.borrowed}

    def blocks(self, in_order: bool) -> Iterator[Block]:
        """Yield the lines that each row occupies, and the lines to put there instead.

        `in_order` keeps a table in roll order if it was.
        """
        plain = not any(row.comments.all for row in self._rows.values())
        if plain and all(len(rolls) == 1 for rolls in self._rows):
            return self._copied()
        return self._renumbered(in_order)

    def _copied(self) -> Iterator[Block]:
        """Keep a row for each roll, by copying a row to each roll that it now has."""
        for rolls in self._rows:
            for roll in self._new[rolls]:
                yield _lines_of(self._rows[roll,]), self._rewritten(rolls, (roll,))

    def _renumbered(self, in_order: bool) -> Iterator[Block]:
        """Change the rolls of each row, and take out a dropped row with its comments."""
        kept = [rolls for rolls in self._rows if self._new[rolls]]
        ordered = sorted(kept, key=self._new.__getitem__)
        moving = [self._rows[one] for one, other in zip(kept, ordered, strict=True) if one != other]
        was_ordered = list(self._rows) == sorted(self._rows)
        # A comment on the line above must not end up above another row.
        if not (in_order and was_ordered) or any(row.comments.above for row in moving):
            ordered = kept
        for place, rolls in zip(kept, ordered, strict=True):
            yield _lines_of(self._rows[place]), self._rewritten(rolls, self._new[rolls])
        for rolls, row in self._rows.items():
            if not self._new[rolls]:
                yield _lines_of(row), []
                yield from ((slice(at, at + 1), []) for at in self._comment_lines_above(row))

    def _comment_lines_above(self, row: RowSyntax) -> Iterator[int]:
        above = (at for at in reversed(range(_lines_of(row).start)) if self._lines[at].strip())
        return takewhile(lambda at: _COMMENT_LINE.match(self._lines[at]), above)

    def _rewritten(self, rolls: tuple[int, ...], new: tuple[int, ...]) -> list[str]:
        """Return the lines of the row that has `rolls`, with `new` written in their place."""
        row = self._rows[rolls]
        block = list(self._lines[_lines_of(row)])
        if new != rolls:
            span = row.rolls_span
            before, after = (
                block[0][: span.column - 1],
                block[0][span.column - 1 + len(span.text) :],
            )
            spelling = self._spell(new)
            if self._quoted and "," in spelling and not before.endswith('"'):
                spelling = f'"{spelling}"'
            block[0] = before + spelling + self._realigned(after, len(spelling) - len(span.text))
        return block

    def _spell(self, rolls: tuple[int, ...]) -> str:
        """Write rolls as the table already does, or else with the table's kind of dash."""
        if (row := self._rows.get(rolls)) and not any(roll.is_date for roll in row.rolls):
            return row.rolls_span.text
        dash = _DASH.search("".join(row.rolls_span.text for row in self._rows.values()))
        return ",".join(self._set.spell_runs(rolls)).replace("-", dash[0] if dash else "-")

    def _realigned(self, after: str, wider: int) -> str:
        """Return the text after a roll that has grown `wider`, kept in its column if it had one."""
        mark, gap, rest = _split(after)
        if not gap or not rest or (len(gap) == 1 and not self._is_aligned()):
            return after
        least = 1 if rest.startswith("|") else min(2, len(gap))
        return mark + " " * max(least, len(gap) - wider) + rest

    def _is_aligned(self) -> bool:
        """Return whether the rows' text starts in one column, after rolls of different widths."""
        spans = [row.rolls_span for row in self._rows.values()]
        columns = set()
        for span in spans:
            mark, gap, _ = _split(self._lines[span.line - 1][span.end_column - 1 :])
            columns.add(span.end_column + len(mark + gap))
        return len(columns) == 1 and len({len(span.text) for span in spans}) > 1


def _split(after: str) -> tuple[str, str, str]:
    """Split the text after a roll into punctuation, spaces and the rest."""
    match = _AFTER_ROLL.match(after)
    assert match is not None
    return match[1], match[2], match[3]


def _lines_of(row: RowSyntax) -> slice:
    return slice(row.rolls_span.line - 1, row.line.span().end_line)
