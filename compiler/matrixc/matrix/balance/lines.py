"""Giving rows new rolls in the lines of a file, in whatever style the author wrote them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from matrixc.core.dice import Dice
from matrixc.matrix.balance.moves import has_a_row_for_each_roll
from matrixc.matrix.syntax import RowSyntax, SetSyntax

NewRolls = Mapping[tuple[int, ...], tuple[int, ...]]
"""For the rolls that each row of a set has, those that it is to have; none to drop the row."""

_AFTER_ROLL = re.compile(r"([:.*_]*)( *)(.*)", re.DOTALL)
_DASH = re.compile("[–—]")


def edit_lines(
    lines: Sequence[str],
    sets: Iterable[tuple[SetSyntax, NewRolls]],
    *,
    in_order: bool,
    quoted: bool,
) -> list[str]:
    """`in_order` keeps a table in roll order if it was; `quoted` guards commas, for CSV."""
    edited = [[line] for line in lines]
    for move_set, new in sets:
        for place, block in _Table(lines, move_set, new, quoted).blocks(in_order):
            edited[place] = [block, *([] for _ in edited[place][1:])]
    return [line for block in edited for line in block]


class _Table:
    def __init__(
        self, lines: Sequence[str], syntax: SetSyntax, new: NewRolls, quoted: bool
    ) -> None:
        assert syntax.dice is not None
        self._lines, self._new, self._quoted = lines, new, quoted
        self._dice: Dice = syntax.dice
        self._rows = {row.results(syntax.dice): row for row in syntax.rows}

    def blocks(self, in_order: bool) -> Iterator[tuple[slice, list[str]]]:
        """The lines of each row, and what is to stand there instead."""
        plain = not any(row.comments.all for row in self._rows.values())
        if plain and has_a_row_for_each_roll(self._rows):
            return self._copied()
        return self._renumbered(in_order)

    def _copied(self) -> Iterator[tuple[slice, list[str]]]:
        for rolls, new in self._new.items():
            for roll in new:
                yield _place(self._rows[roll,]), self._rewritten(rolls, (roll,))

    def _renumbered(self, in_order: bool) -> Iterator[tuple[slice, list[str]]]:
        kept = [rolls for rolls in self._rows if self._new[rolls]]
        ordered = sorted(kept, key=self._new.__getitem__)
        moving = [self._rows[one] for one, other in zip(kept, ordered, strict=True) if one != other]
        was_ordered = list(self._rows) == sorted(self._rows)
        # A comment on the line above must not end up above another row.
        if not (in_order and was_ordered) or any(row.comments.above for row in moving):
            ordered = kept
        for place, rolls in zip(kept, ordered, strict=True):
            yield _place(self._rows[place]), self._rewritten(rolls, self._new[rolls])
        for rolls, row in self._rows.items():
            if not self._new[rolls]:
                own = "\n".join(self._lines[_place(row)])
                yield _place(row), [comment for comment in row.comments.all if comment in own]

    def _rewritten(self, rolls: tuple[int, ...], new: tuple[int, ...]) -> list[str]:
        row = self._rows[rolls]
        block = list(self._lines[_place(row)])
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
        if (row := self._rows.get(rolls)) and not any(roll.is_date for roll in row.rolls):
            return row.rolls_span.text
        dash = _DASH.search("".join(row.rolls_span.text for row in self._rows.values()))
        return self._dice.spell(rolls).replace("-", dash[0] if dash else "-")

    def _realigned(self, after: str, wider: int) -> str:
        """What follows a roll that has grown `wider`, kept in its column if it had one."""
        mark, gap, rest = _split(after)
        if not gap or not rest or (len(gap) == 1 and not self._is_aligned()):
            return after
        least = 1 if rest.startswith("|") else min(2, len(gap))
        return mark + " " * max(least, len(gap) - wider) + rest

    def _is_aligned(self) -> bool:
        spans = [row.rolls_span for row in self._rows.values()]
        columns = set()
        for span in spans:
            mark, gap, _ = _split(self._lines[span.line - 1][span.end_column - 1 :])
            columns.add(span.end_column + len(mark + gap))
        return len(columns) == 1 and len({len(span.text) for span in spans}) > 1


def _split(after: str) -> tuple[str, str, str]:
    """What closes a roll, the spaces after that, and the rest of the line."""
    match = _AFTER_ROLL.match(after)
    assert match is not None
    return match[1], match[2], match[3]


def _place(row: RowSyntax) -> slice:
    return slice(row.rolls_span.line - 1, row.line.span().end_line)
