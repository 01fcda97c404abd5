"""What may be changed in a roster, as parts with options, and the fighters that a plan makes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from matrixc.core.prose import listed
from matrixc.matrix.balance.edits import Option, Table, chances, new_rolls
from matrixc.matrix.balance.fixed import Fixed, copies_of
from matrixc.matrix.balance.limits import Limit
from matrixc.matrix.balance.model import Plan
from matrixc.matrix.balance.numbers import number_changes
from matrixc.matrix.balance.rewrite import Rewriter
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.tables import Character, Mode, MoveSet

Edits = frozenset[tuple[str, str]]
"""Some edits, each by its character's name and its description."""


@dataclass(frozen=True, eq=False)
class Part:
    """A set or a number on one fighter's sheet. Its first option is to leave it as it is."""

    fighter: int
    options: list[Option]
    sets: tuple[tuple[int, MoveSet], ...] = ()
    """For a set, itself and its copies on its borrowers' sheets, each with its fighter."""

    @cached_property
    def costs(self) -> Floats:
        return np.array([sum(change.cost for change in option) for option in self.options])

    @property
    def kept(self) -> int:
        """The option that has the most kept edits, and no others."""
        sizes = [len(each) * all(change.is_kept for change in each) for each in self.options]
        return sizes.index(max(sizes))

    @cached_property
    def chances(self) -> list[Floats]:
        """For each of the `sets`, the chance of each row under each option."""
        return [np.array([chances(each, at) for at in self.options]) for _, each in self.sets]


class Drafts:
    """The `fighters` of a roster, of whom the first are the `entries`, and have sheets to edit."""

    def __init__(
        self,
        entries: Sequence[Entry],
        fighters: Sequence[Character],
        fixed: Sequence[Fixed],
        bundled: Collection[Entry],
    ) -> None:
        self.entries, self.fighters, self._fixed = entries, fighters, fixed
        self._bundled = bundled
        self.rewriters = list(map(Rewriter, entries))
        self.chain, self._drafted = cache(self._chain), cache(self._draft)

    def parts(self, refused: Edits, kept: Edits, *, bold: bool) -> Iterator[Part]:
        """Yield what can be changed. The `refused` edits are left out, and the `kept` are cheap."""
        for at, (entry, rewriter) in enumerate(zip(self.entries, self.rewriters, strict=True)):
            barred, seen = (
                {e for name, e in each if name == entry.name} for each in (refused, kept)
            )
            copies = defaultdict(list)
            for lent, _, borrower, move_set in copies_of(entry, self.fighters[: len(self.entries)]):
                copies[lent.name].append((borrower, move_set))
            fixed = self._fixed[at]
            for each in self.fighters[at].sets:
                free = [n for n, row in enumerate(each.rows) if (each.name, row.rolls) not in fixed]
                names = listed(dict.fromkeys(self.fighters[n].name for n, _ in copies[each.name]))
                where = f"In set {each.name}" + (names and f" (shared with {names})")
                sets = (at, each), *copies[each.name]
                limit = Limit((self.fighters[n], copy) for n, copy in sets)
                options = Table(each, free, where, limit, bold=bold).options(barred, seen)
                if len(options) > 1:
                    yield Part(at, options, sets)
                if names:
                    fixed = fixed | {(each.name, row.rolls): "" for row in each.rows}
            for changes in () if entry in self._bundled else number_changes(rewriter.entry, fixed):
                if changes and barred.isdisjoint(str(one.edit) for one in changes):
                    yield Part(at, [(), *((one.favouring(seen),) for one in changes)])

    def chains(self, parts: Sequence[Part], plan: Plan, mode: Mode) -> list[Chain | None]:
        """Return each fighter as a plan leaves it, or None if it cannot play this kind of match."""
        numbers: list[Option] = [() for _ in self.fighters]
        sets: list[tuple[tuple[str, Option], ...]] = [() for _ in self.fighters]
        for part, option in zip(parts, plan, strict=True):
            if option and not part.sets:
                numbers[part.fighter] += part.options[option]
            for at, each in part.sets if option else ():
                sets[at] += ((each.name, part.options[option]),)
        return [
            self.chain(at, mode, numbers[at], sets[at]) if mode in each.modes else None
            for at, each in enumerate(self.fighters)
        ]

    def _chain(
        self, at: int, mode: Mode, numbers: Option, sets: tuple[tuple[str, Option], ...]
    ) -> Chain:
        return Chain(self._drafted(at, numbers, sets), mode)

    def _draft(self, at: int, numbers: Option, sets: tuple[tuple[str, Option], ...]) -> Character:
        """Return an edited fighter. Its rows keep their order, and even a dropped one its place."""
        character = self.rewriters[at].read_back(numbers) if numbers else self.fighters[at]
        assert character is not None

        def edited(move_set: MoveSet) -> MoveSet:
            new = new_rolls(move_set, (c for name, o in sets if name == move_set.name for c in o))
            rows = (replace(row, rolls=new[row.rolls]) for row in move_set.rows)
            return replace(move_set, rows=tuple(rows))

        return replace(character, sets=tuple(map(edited, character.sets))) if sets else character


def changes_by_fighter(parts: Sequence[Part], plan: Plan) -> dict[int, Option]:
    """Return the changes that a plan makes on each sheet."""
    found: dict[int, Option] = defaultdict(tuple)
    for part, option in zip(parts, plan, strict=True):
        if option:
            found[part.fighter] += part.options[option]
    return dict(found)
