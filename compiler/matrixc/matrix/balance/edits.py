"""Lists the ways in which a set's rolls may be moved between its rows.

A row's text and action stay together, so the sheet still tells its story. No two edits of one
option touch the same roll. So each is described by the sheet as it is written, and can be refused
alone.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import combinations, compress, groupby, pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from matrixc.core.prose import shortened
from matrixc.core.source import Span
from matrixc.matrix.balance.limits import Limit
from matrixc.matrix.effects import (
    DOUBLES,
    ROLL,
    Action,
    Then,
    expressions_in,
    facts_in,
    names_in,
    steps_in,
)
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.results import Edit
from matrixc.matrix.tables import MoveSet, Outcome, Row

_T = TypeVar("_T")
Rolls = tuple[int, ...]

# A table of 20d100 has millions of edits; an even sample of them serves as well.
_SAMPLE, _BUILT_ON = 100, 30
_QUOTATION = re.compile(r'["“„]([^"“”„]*)["”“]')


@dataclass(frozen=True, eq=False)
class Change:
    """An edit, with what it takes to make it."""

    edit: Edit
    cost: float
    """How much it disturbs the design. Doubling one row's chance costs about a half."""
    owners: Mapping[int, Rolls] = field(default_factory=dict)
    """For each roll that moves, its new row, by the rolls with which that row is written."""
    numbers: tuple[tuple[Span, str], ...] = ()
    """Each number that is written anew."""
    is_kept: bool = False

    def favouring(self, kept: Collection[str]) -> "Change":
        """Return this edit, much cheaper if the author has seen it and let it stand."""
        return replace(self, cost=self.cost / 5, is_kept=True) if str(self.edit) in kept else self


Option = tuple[Change, ...]


class _Combination(NamedTuple):
    cost: float
    changes: Option
    claimed: frozenset[int]
    """The rolls that no further edit may move."""
    gained: Floats
    """What each of the limit's chances gains."""
    effect: int
    """The throws that each kind of row gains, as the digits of one number."""
    maneuvers: frozenset[int] = frozenset()
    """For a single edit, the two that it is between."""

    def favouring(self, kept: Collection[str]) -> "_Combination":
        change = self.changes[0].favouring(kept)
        return self._replace(cost=change.cost, changes=(change,))

    def joined(self, other: "_Combination") -> "_Combination":
        return _Combination(
            self.cost + other.cost,
            self.changes + other.changes,
            self.claimed | other.claimed,
            self.gained + other.gained,
            self.effect + other.effect,
        )


def new_rolls(move_set: MoveSet, changes: Iterable[Change]) -> dict[Rolls, Rolls]:
    """Map the rolls of each row to those that it has after the changes."""
    owners = {roll: row.rolls for row in move_set.rows for roll in row.rolls}
    for change in changes:
        owners |= change.owners
    found: dict[Rolls, Rolls] = {row.rolls: () for row in move_set.rows}
    for roll in sorted(owners):
        found[owners[roll]] += (roll,)
    return found


def chances(move_set: MoveSet, changes: Iterable[Change] = ()) -> Floats:
    """Return the chance of each row by the dice alone, after the changes."""
    dice = move_set.dice
    rows = new_rolls(move_set, changes).values()
    return np.array([dice.count_throws(rolls) / dice.throws for rolls in rows])


class Table:
    """The edits of one set, in its `free` rows. `where` says which set it is."""

    def __init__(
        self, move_set: MoveSet, free: Collection[int], where: str, limit: Limit, *, bold: bool
    ) -> None:
        self._set, self._dice, self._where, self._bold = move_set, move_set.dice, where, bold
        self._rolls = [row.rolls for row in move_set.rows]
        self._owner = {roll: at for at, rolls in enumerate(self._rolls) for roll in rolls}
        self._chances, self._limit = chances(move_set), limit
        kinds: dict[object, int] = {}
        cells = ([each and replace(each, text="") for each in _cells(row)] for row in move_set.rows)
        self._kinds = [kinds.setdefault(tuple(each), len(kinds)) for each in cells]
        copies: dict[object, int] = {}
        self._maneuvers = [copies.setdefault(_cells(row), len(copies)) for row in move_set.rows]
        """Rows that say the same are one maneuver."""
        self._shares = np.bincount(self._maneuvers, self._chances).astype(float)
        patterns = set() if bold else self._patterns()
        self._line = [roll for roll, at in sorted(self._owner.items()) if at not in patterns]
        """The rolls in order. A range that steps over a pattern is still a range."""
        self._place = {roll: at for at, roll in enumerate(self._line)}
        self._free = {at for at in free if self._chances[at]} - patterns
        if not bold:
            self._free = {at for at in self._free if len(self._runs(self._rolls[at])) == 1}
            self._free -= {at for at, row in enumerate(move_set.rows) if _reads_its_roll(row)}
        self._ends = {self._dice.lowest, self._dice.highest}
        self._jackpots = {at for at in self._ends if _decides(move_set.row_for[at])}

    def options(self, refused: Collection[str] = (), kept: Collection[str] = ()) -> list[Option]:
        """Return no edit, and then the least disturbing edits for each effect on the odds.

        To refuse an edit is to refuse every other between the same two maneuvers.
        """
        edits = [each for each in (*self._swaps(), *self._transfers()) if each]
        barred = {each.maneuvers for each in edits if str(each.changes[0].edit) in refused}
        edits = [each.favouring(kept) for each in edits if each.maneuvers not in barred]
        singles = self._best(edits)
        nothing = _Combination(0, (), frozenset(), self._limit.gained({}), 0)
        seen = {str(each.changes[0].edit): each for each in edits if each.changes[0].is_kept}
        latest = self._best([nothing, reduce(_Combination.joined, seen.values(), nothing)])
        found = {0: nothing} | {each.effect: each for each in latest if each.effect}
        for _ in range(min(max(len(self._free) // 4, 4), 10)):
            better: dict[int, _Combination] = {}
            for one in latest:
                for other in (each for each in singles if each.claimed.isdisjoint(one.claimed)):
                    effect = one.effect + other.effect
                    rival = better.get(effect) or found.get(effect)
                    if rival is None or one.cost + other.cost < rival.cost - 1e-9:
                        better[effect] = one.joined(other)
            latest = self._best(better.values())
            found |= {each.effect: each for each in latest}
            latest = _thinned(latest, _BUILT_ON // 2, _BUILT_ON // 2)
        return [each.changes for each in found.values()]

    def _best(self, found: Iterable[_Combination]) -> list[_Combination]:
        """Return the cheapest of those that are allowed, and a sample of the rest."""
        ranked = sorted(found, key=lambda each: round(each.cost, 9))
        if ranked and not self._bold:
            ranked = list(compress(ranked, self._limit.allows([each.gained for each in ranked])))
        return _thinned(ranked, _SAMPLE, _SAMPLE // 2)

    def _patterns(self) -> set[int]:
        """Return the rows whose rolls make a pattern, such as `2,12` or the doubles of a d66."""
        rows = enumerate(self._rolls)
        found = {at for at, rolls in rows if len(self._dice.runs(rolls)) == len(rolls) > 1}
        maneuvers = defaultdict(list)
        for roll, at in sorted(self._owner.items()):
            maneuvers[self._maneuvers[at]].append(roll)
        for rolls in maneuvers.values():
            steps = {high - low for low, high in pairwise(rolls)}
            is_doubles = self._dice.is_d66 and not any(roll % 11 for roll in rolls)
            if is_doubles or (len(rolls) > 2 and len(steps) == 1 and steps != {1}):
                found.update(self._owner[roll] for roll in rolls)
        return found

    def _runs(self, rolls: Iterable[int]) -> list[Rolls]:
        groups = groupby(enumerate(sorted(rolls)), lambda each: self._place[each[1]] - each[0])
        return [tuple(roll for _, roll in run) for _, run in groups]

    def _swaps(self) -> Iterator[_Combination | None]:
        for one, other in sample(list(combinations(sample(sorted(self._free)), 2)), 5 * _SAMPLE):
            if self._chances[one] < self._chances[other]:
                one, other = other, one
            ours, theirs = self._rolls[one], self._rolls[other]
            words = f"swap the rolls of {self._named(one)} and {self._named(other)}"
            edit = Edit("swap", self._set.name, ours, theirs, f"{self._where}, {words}.")
            owners = dict.fromkeys(ours, theirs) | dict.fromkeys(theirs, ours)
            yield self._single(edit, one, other, owners)

    def _transfers(self) -> Iterator[_Combination | None]:
        """Yield the edits that give the end of a range, or with `bold` any roll, to another row."""
        rows = sample(sorted(self._free))
        of_each_kind = list({self._kinds[at]: at for at in reversed(rows)}.values())
        for row in rows:
            rolls, most = self._rolls[row], max(5 * _SAMPLE // len(rows), 2)
            parts = []
            for run in self._runs(rolls):
                cuts = sample(range(1, len(run)), most)
                parts += [*(run[:cut] for cut in cuts), *(run[cut:] for cut in cuts), run]
            if self._bold:
                parts += [(roll,) for roll in sample(rolls, most)]
            for given in dict.fromkeys(parts):
                beside = self._neighbours(given)
                for other in beside | dict.fromkeys(of_each_kind) if self._bold else beside:
                    if other in self._free:
                        yield self._transfer(row, other, given, beside.get(other))

    def _neighbours(self, given: Rolls) -> dict[int, int | None]:
        """Return the rows that would take some rolls into a range, each with its adjoining roll."""
        near = self._place[given[0]] - 1, self._place[given[-1]] + 1
        adjoining = (self._line[at] for at in near if 0 <= at < len(self._line))
        return {self._owner[roll]: roll for roll in adjoining}

    def _transfer(self, row: int, other: int, given: Rolls, at: int | None) -> _Combination | None:
        ours, theirs = self._named(row), self._named(other)
        words = f"give the {self._dice.spell(given)} from {ours} to {theirs}"
        drops = given == self._rolls[row] and self._maneuvers.count(self._maneuvers[row]) == 1
        if drops:
            words = f"drop {ours} and give its roll to {theirs}"
        edit = Edit("give", self._set.name, given, self._rolls[other], f"{self._where}, {words}.")
        found = self._single(edit, row, other, dict.fromkeys(given, self._rolls[other]), drops)
        if found is None or at is None or self._bold:
            return found
        return found._replace(claimed=found.claimed | {at})

    def _single(
        self, edit: Edit, row: int, other: int, owners: dict[int, Rolls], drops: bool = False
    ) -> _Combination | None:
        """Return an edit that moves chance from `row` to `other`, unless it is idle or barred."""
        old = self._rolls[row], self._rolls[other]
        new = [
            [r for r in sum(old, ()) if owners.get(r, self._rolls[self._owner[r]]) == o]
            for o in old
        ]
        throws = self._dice.count_throws(old[0]) - self._dice.count_throws(new[0])
        # A total that only a bonus reaches has no chance by which to judge a change.
        is_barred = not all(roll in self._dice.ways for roll in owners)
        is_barred |= not (self._bold or self._jackpots.isdisjoint(owners))
        if is_barred or not throws or self._kinds[row] == self._kinds[other]:
            return None
        both, moved = [self._maneuvers[row], self._maneuvers[other]], throws / self._dice.throws
        ratios = np.maximum(1 + np.array([-moved, moved]) / self._shares[both], 0.1)
        cost = float((np.log(ratios) ** 2).sum() + abs(moved))
        if self._bold:
            splits = sum(
                len(self._runs(a)) - len(self._runs(b)) for a, b in zip(new, old, strict=True)
            )
            cost = 0.5 + cost / 30 + 0.3 * drops + 0.15 * max(splits, 0)
        else:
            cost += 0.25 + 0.3 * len(self._ends.intersection(owners))
            # A jackpot on a single roll is a feature of the design, so it is widened only at need.
            cost += 3 * (len(old[1]) == 1 and old[1][0] in self._jackpots)
        base = 4 * self._dice.throws
        effect = throws * (base ** self._kinds[other] - base ** self._kinds[row])
        change, gained = Change(edit, cost, owners), self._limit.gained(owners)
        return _Combination(cost, (change,), frozenset(owners), gained, effect, frozenset(both))

    def _named(self, row: int) -> str:
        return f"{quoted(self._set.rows[row])} ({self._dice.spell(self._rolls[row])})"


def _thinned(ranked: list[_Combination], first: int, more: int) -> list[_Combination]:
    """Return the first few, and some more that span the effects of the rest."""
    return ranked[:first] + sample(sorted(ranked[first:], key=lambda each: each.effect), more)


def _cells(row: Row) -> tuple[Outcome | None, Outcome | None]:
    return row.friend, row.enemy


def _decides(row: Row) -> bool:
    """Return whether a row can win or lose outright."""
    cells = [each for each in _cells(row) if each]
    verbs = [*(c.action for c in cells), *(s.verb for c in cells for s in steps_in(c.effects))]
    return any(isinstance(verb, Action) and verb.then in (Then.WIN, Then.LOSE) for verb in verbs)


def _reads_its_roll(row: Row) -> bool:
    """Return whether a row asks about doubles or the total, and so means less on other rolls."""
    effects = [effect for each in _cells(row) if each for effect in each.effects]
    names = [name for each in expressions_in(effects) for name in names_in(each)]
    return ROLL in names or any(each.name == DOUBLES for each in facts_in(effects))


def sample(items: Sequence[_T], most: int = _SAMPLE) -> list[_T]:
    """Return at most `most` items, evenly spaced."""
    count = min(len(items), most)
    return [items[at * (len(items) - 1) // max(count - 1, 1)] for at in range(count)]


def quoted(row: Row) -> str:
    """Return a row's maneuver in quotation marks."""
    outcome = row.enemy or row.friend
    assert outcome is not None
    spoken = _QUOTATION.fullmatch(outcome.text)
    text = spoken[1] if spoken else _QUOTATION.sub(r"'\1'", outcome.text)
    return f'"{shortened(text, 50) or outcome.orders}"'
