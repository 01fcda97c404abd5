"""Writes a draft's edits into the author's own file, in the author's own style.

Nothing else in the file changes. The result is compiled again, and is used only if it says what the
draft does and has no new fault.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import unified_diff
from itertools import product, takewhile

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.dice import Dice
from matrixc.matrix.balance.edits import Draft, has_a_row_for_each_roll
from matrixc.matrix.balance.fixed import Place
from matrixc.matrix.checks import check_character
from matrixc.matrix.compile import Entry
from matrixc.matrix.format import format_character
from matrixc.matrix.syntax import RowSyntax, SetSyntax
from matrixc.matrix.tables import Character
from matrixc.readers import formats
from matrixc.readers.read import read_text

_NewRolls = Mapping[tuple[int, ...], tuple[int, ...]]
"""Maps the rolls that each of a set's free rows has to its new ones. With none, it is dropped."""
Block = tuple[slice, list[str]]
"""Some lines of a file, and the lines to put there instead."""

_AFTER_ROLL = re.compile(r"([:.*_]*)( *)(.*)", re.DOTALL)
# In a table of Markdown or CSV, a comment may follow the marks that open a cell.
_COMMENT_LINE = re.compile(r'[\s|,;"]*//')
_DASH = re.compile("[–—]")


class Rewriter:
    """Rewrites one character. If its file is not text, a formatted sheet is edited in its place."""

    def __init__(self, entry: Entry) -> None:
        self._path = entry.document.source.path
        if formats.is_document(self._path):
            block = format_character(entry.syntax)
            entry = entry.redraft(read_text(block, f"{entry.name}.sheet")).entries[0]
        assert entry.character is not None
        self._entry, self._character = entry, entry.character
        self.source = entry.document.source
        self._lines = list(self.source.lines)
        self._sound: dict[frozenset[tuple[int, int]], bool] = {}

    def is_sound(self, draft: Draft) -> bool:
        """Return whether a draft adds no fault.

        Only losing a maneuver can change where the coin can go, and so what the checks say.
        """
        lost, _ = draft.penalty
        if not lost:
            return True
        if draft.removed not in self._sound:
            syntax = self._entry.filled
            gone = {
                (draft.original.sets[number].name, draft.original.sets[number].rows[row].rolls)
                for number, row in draft.removed
            }
            sets = [_without(each, gone) for each in syntax.sets]
            faults = check_character(replace(syntax, sets=sets))
            self._sound[draft.removed] = not adds_faults(self._entry, faults)
        return self._sound[draft.removed]

    def rewrite(self, draft: Draft) -> str | None:
        """Return the edited file, or None if no way of writing it reads back as the draft."""
        blocks = self.blocks(draft)
        return None if blocks is None else self.text_with(blocks)

    def blocks(self, draft: Draft) -> list[Block] | None:
        """Return the lines to replace, or None if no way of writing them reads back."""
        new = self._new_rolls(draft)
        sets = [(each, new[each.name]) for each in self._entry.filled.sets if each.name in new]
        notes = [block for each in sets for block in self._comments_of_dropped(*each)]
        is_csv = formats.suffix(self._entry.document.source.path) == ".csv"
        for in_order, quoted in product((True, False), (True, False) if is_csv else (False,)):
            tables = (_TableEditor(self._lines, *each, quoted) for each in sets)
            blocks = [block for table in tables for block in table.blocks(in_order)]
            if self._reads_back(self.text_with([*blocks, *notes]), new):
                return [*blocks, *notes]
        return None

    def _comments_of_dropped(self, move_set: SetSyntax, new: _NewRolls) -> Iterator[Block]:
        """Put dropped rows' comments at the end of the file, where they apply to no other row."""
        assert move_set.dice is not None
        end = slice(len(self._lines), len(self._lines))
        for row in move_set.rows:
            if row.comments.all and new.get(row.results(move_set.dice)) == ():
                words = " / ".join(str(cell.outcome) for cell in row.cells)
                title = f"// Dropped from {self._entry.name}'s set {move_set.name}: {words}"
                yield end, ["", title, *row.comments.all]

    def text_with(self, blocks: Iterable[Block]) -> str:
        """Return the file with some lines replaced, which may be those of any character in it."""
        edited = [[line] for line in self._lines]
        for place, block in blocks:
            edited[place] = [block, *([] for _ in edited[place][1:])]
        return "".join(f"{line}\n" for block in edited for line in block)

    def diff(self, text: str) -> str:
        """Return the unified diff from the original file to `text`."""
        edited = text.split("\n")[:-1]
        lines = unified_diff(self._lines, edited, self._path, self._path, n=1, lineterm="")
        return "\n".join(lines) + "\n"

    def _new_rolls(self, draft: Draft) -> dict[str, _NewRolls]:
        new: dict[str, _NewRolls] = {}
        for number, layout in draft.layouts.items():
            move_set, free = draft.original.sets[number], sorted(draft.original.free[number])
            new[move_set.name] = {move_set.rows[at].rolls: layout[at] for at in free}
        return new

    def _reads_back(self, text: str, new: dict[str, _NewRolls]) -> bool:
        sheet = self._entry.redraft(read_text(text, self._entry.document.source.path))
        wanted = _cells(self._character, new)
        for entry in sheet.entries:
            if entry.name == self._entry.name and entry.character:
                same = _cells(entry.character, {}) == wanted
                return same and not adds_faults(self._entry, entry.diagnostics)
        return False


def adds_faults(before: Entry, diagnostics: Iterable[Diagnostic]) -> bool:
    """Return whether the diagnostics of a character's draft hold one that it did not have."""
    had = Counter(found.code for found in before.diagnostics)
    return bool(Counter(found.code for found in diagnostics) - had)


def _cells(character: Character, new: dict[str, _NewRolls]) -> dict[tuple[str, int], object]:
    """Return the outcomes of each roll of each set, once the rows have their `new` rolls."""
    return {
        (move_set.name, roll): (row.friend, row.enemy)
        for move_set in character.sets
        for row in move_set.rows
        for roll in new.get(move_set.name, {}).get(row.rolls, row.rolls)
    }


def _without(move_set: SetSyntax, places: Collection[Place]) -> SetSyntax:
    """Return a set's syntax without the rows at these places."""
    assert move_set.dice is not None
    gone = [row for row in move_set.rows if (move_set.name, row.results(move_set.dice)) in places]
    if not gone:
        return move_set
    kept = [row for row in move_set.rows if row not in gone]
    # The checks do not care which row has which roll, so long as every roll has a row.
    rolls = tuple(roll for row in (kept[0], *gone) for roll in row.rolls)
    return replace(move_set, body=[replace(kept[0], rolls=rolls), *kept[1:]])


class _TableEditor:
    """Works out the new lines of one table. `quoted` puts lists of rolls in quotes, for CSV."""

    def __init__(
        self, lines: Sequence[str], syntax: SetSyntax, new: _NewRolls, quoted: bool
    ) -> None:
        assert syntax.dice is not None
        self._lines, self._new, self._quoted = lines, new, quoted
        self._dice: Dice = syntax.dice
        rows = {row.results(syntax.dice): row for row in syntax.rows}
        self._rows = {rolls: row for rolls, row in rows.items() if rolls in new}

    def blocks(self, in_order: bool) -> Iterator[Block]:
        """Yield the lines that each row occupies, and the lines to put there instead.

        `in_order` keeps a table in roll order if it was.
        """
        plain = not any(row.comments.all for row in self._rows.values())
        if plain and has_a_row_for_each_roll(self._rows):
            return self._copied()
        return self._renumbered(in_order)

    def _copied(self) -> Iterator[Block]:
        """Keep a row for each roll, by copying a row to each roll that it now has."""
        for rolls, new in self._new.items():
            for roll in new:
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
        return self._dice.spell(rolls).replace("-", dash[0] if dash else "-")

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
