"""From a draft to the author's own text, with nothing else changed and no new fault."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from difflib import unified_diff
from itertools import product

from matrixc.core.diagnostics import Diagnostic
from matrixc.matrix.balance.drafts import Draft
from matrixc.matrix.balance.lines import NewRolls, edit_lines
from matrixc.matrix.checks import check_character
from matrixc.matrix.compile import Entry, compile_sheet
from matrixc.matrix.format import format_character
from matrixc.matrix.syntax import SetSyntax
from matrixc.matrix.tables import Character
from matrixc.readers import formats
from matrixc.readers.read import read_text


def is_text(path: str) -> bool:
    return formats.suffix(path) not in (*formats.PDF_SUFFIXES, *formats.OFFICE_SUFFIXES)


class Rewriter:
    def __init__(self, entry: Entry) -> None:
        self._path = entry.document.source.path
        if not is_text(self._path):
            block = format_character(entry.syntax)
            entry = compile_sheet(read_text(block, f"{entry.name}.sheet")).entries[0]
        assert entry.character is not None
        self._entry, self._character = entry, entry.character
        self._lines = list(entry.document.source.lines)

    def may_remove(self, draft: Draft) -> bool:
        """Whether the checks are as content without the draft's removed rows. Needs no parsing."""
        syntax = self._entry.syntax
        new = self._new_rolls(draft)
        sets = [_without_removed(each, new.get(each.name)) for each in syntax.sets]
        return not self._adds_faults(check_character(replace(syntax, sets=sets)))

    def rewrite(self, draft: Draft) -> str | None:
        """The edited file, or None if no way of writing it reads back as the draft."""
        new = self._new_rolls(draft)
        sets = [(each, new[each.name]) for each in self._entry.syntax.sets if each.name in new]
        is_csv = formats.suffix(self._entry.document.source.path) == ".csv"
        for in_order, quoted in product((True, False), (True, False) if is_csv else (False,)):
            text = _joined(edit_lines(self._lines, sets, in_order=in_order, quoted=quoted))
            if self._reads_back(text, new):
                return text
        return None

    def diff(self, text: str) -> str:
        before, after = _joined(self._lines).split("\n")[:-1], text.split("\n")[:-1]
        return (
            "\n".join(unified_diff(before, after, self._path, self._path, n=1, lineterm="")) + "\n"
        )

    def _new_rolls(self, draft: Draft) -> dict[str, NewRolls]:
        sets = draft.chain.sets
        return {
            sets[number].name: dict(
                zip((row.rolls for row in sets[number].rows), layout, strict=True)
            )
            for number, layout in draft.layouts.items()
        }

    def _reads_back(self, text: str, new: dict[str, NewRolls]) -> bool:
        sheet = compile_sheet(read_text(text, self._entry.document.source.path))
        wanted = _cells(self._character, new)
        for entry in sheet.entries:
            if entry.name == self._entry.name and entry.character:
                same = _cells(entry.character, {}) == wanted
                return same and not self._adds_faults(entry.diagnostics)
        return False

    def _adds_faults(self, diagnostics: Iterable[Diagnostic]) -> bool:
        had = Counter(found.code for found in self._entry.diagnostics)
        return bool(Counter(found.code for found in diagnostics) - had)


def _joined(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"


def _cells(character: Character, new: dict[str, NewRolls]) -> dict[tuple[str, int], object]:
    """What each roll of each set says, once the rows have their `new` rolls."""
    return {
        (move_set.name, roll): (row.friend, row.enemy)
        for move_set in character.sets
        for row in move_set.rows
        for roll in new.get(move_set.name, {}).get(row.rolls, row.rolls)
    }


def _without_removed(move_set: SetSyntax, new: NewRolls | None) -> SetSyntax:
    if new is None:
        return move_set
    assert move_set.dice is not None
    kept = [row for row in move_set.rows if new[row.results(move_set.dice)]]
    gone = [row for row in move_set.rows if not new[row.results(move_set.dice)]]
    # Which row has which roll is nothing to the checks, so long as every roll has a row.
    rolls = tuple(roll for row in (kept[0], *gone) for roll in row.rolls)
    return replace(move_set, body=[replace(kept[0], rolls=rolls), *kept[1:]])
