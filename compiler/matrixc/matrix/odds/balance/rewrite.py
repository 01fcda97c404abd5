"""From a draft to the author's own text, with nothing else changed and no new fault."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from difflib import unified_diff
from itertools import product

from matrixc.core.diagnostics import Diagnostic
from matrixc.matrix.checks import check_character
from matrixc.matrix.compile import Entry, compile_sheet
from matrixc.matrix.format import format_character
from matrixc.matrix.odds.balance.drafts import Draft
from matrixc.matrix.odds.balance.lines import NewRolls, edit_lines
from matrixc.matrix.syntax import SetSyntax
from matrixc.matrix.tables import Character, MoveSet
from matrixc.readers import formats
from matrixc.readers.read import read_text


def is_text(path: str) -> bool:
    return formats.suffix(path) not in (*formats.PDF_SUFFIXES, *formats.OFFICE_SUFFIXES)


class Rewriter:
    def __init__(self, entry: Entry) -> None:
        self._path = entry.document.source.path
        block = format_character(entry.syntax)
        if not is_text(self._path):
            entry = compile_sheet(read_text(block, f"{entry.name}.sheet")).entries[0]
        assert entry.character is not None
        self._entry, self._character = entry, entry.character
        self._lines = list(entry.document.source.lines)
        text = _joined(self._lines)
        self._formatted = block if text.count(block) == 1 else None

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
            if edited := self._read_back(text, new):
                return self._kept_formatted(text, edited, new)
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

    def _kept_formatted(self, text: str, edited: Entry, new: dict[str, NewRolls]) -> str | None:
        """A wider roll, or one row fewer, can move the columns of a formatted table."""
        if self._formatted is None:
            return text
        tidy = _joined(self._lines).replace(self._formatted, format_character(edited.syntax))
        return tidy if tidy == text or self._read_back(tidy, new) else None

    def _read_back(self, text: str, new: dict[str, NewRolls]) -> Entry | None:
        sheet = compile_sheet(read_text(text, self._entry.document.source.path))
        wanted = _tables(self._character, new)
        for entry in sheet.entries:
            if entry.name == self._entry.name and entry.character:
                same = entry.character.set_named == wanted
                return entry if same and not self._adds_faults(entry.diagnostics) else None
        return None

    def _adds_faults(self, diagnostics: Iterable[Diagnostic]) -> bool:
        had = Counter(found.code for found in self._entry.diagnostics)
        return bool(Counter(found.code for found in diagnostics) - had)


def _joined(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"


def _tables(character: Character, new: dict[str, NewRolls]) -> dict[str, MoveSet]:
    tables = dict(character.set_named)
    for name, rolls in new.items():
        rows = [
            replace(row, rolls=rolls[row.rolls]) for row in tables[name].rows if rolls[row.rolls]
        ]
        tables[name] = replace(tables[name], rows=tuple(sorted(rows, key=lambda row: row.rolls)))
    return tables


def _without_removed(move_set: SetSyntax, new: NewRolls | None) -> SetSyntax:
    if new is None:
        return move_set
    assert move_set.dice is not None
    kept = [row for row in move_set.rows if new[row.results(move_set.dice)]]
    gone = [row for row in move_set.rows if not new[row.results(move_set.dice)]]
    # Which row has which roll is nothing to the checks, so long as every roll has a row.
    rolls = tuple(roll for row in (kept[0], *gone) for roll in row.rolls)
    return replace(move_set, body=[replace(kept[0], rolls=rolls), *kept[1:]])
