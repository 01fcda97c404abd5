"""Balances a whole roster: sets the search its targets, and writes and explains what it finds."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.game import Game
from matrixc.core.progress import Progress
from matrixc.core.prose import listed, percent
from matrixc.matrix.balance.edits import Draft, Original, moves
from matrixc.matrix.balance.fixed import Fixed, Reason, fixed_rows, left_alone
from matrixc.matrix.balance.lineups import Lineup, Lineups
from matrixc.matrix.balance.rewrite import Block, Rewriter
from matrixc.matrix.balance.roster_search import RosterSearch
from matrixc.matrix.balance.search import EVEN, Goal
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.floats import roster_grid
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.results import CharacterBalance, EditedFile, RosterBalance
from matrixc.matrix.tables import Character, Mode


class Roster:
    """Characters without errors, who are each other's opponents. The `bundled` are not edited."""

    def __init__(
        self,
        entries: Sequence[Entry],
        bundled: Collection[Entry],
        modes: Sequence[Mode],
        game: Game,
    ) -> None:
        self.entries, self.modes, self.game = entries, modes, game
        self._characters = [entry.character for entry in entries if entry.character]
        self._targets = [game.target_of(entry.name) for entry in entries]
        self._fixed = [
            _all_rows(character, Reason.BUNDLED)
            if entry in bundled
            else fixed_rows(entry, self._characters)
            for entry, character in zip(entries, self._characters, strict=True)
        ]
        self._originals = [
            Original(each, [mode for mode in modes if mode in each.modes], fixed)
            for each, fixed in zip(self._characters, self._fixed, strict=True)
        ]
        self._rewriters = list(map(Rewriter, entries))
        self.gaps: dict[str, UsageError] = {}
        """Why some pairs count for nothing, by the message."""

    def balance(self, within: float, progress: Progress | None = None) -> RosterBalance:
        """Return the edits that bring everyone `within` their targets, or else the nearest."""
        goals = [Goal.checked(EVEN if aim is None else aim, within) for aim in self._targets]
        wins = self._solve(self._characters, progress)
        before = self._strengths(wins)
        if not any(before):
            raise next(iter(self.gaps.values()), None) or UsageError(
                "no two of these characters can play the same kind of match",
                "give each finish table both `If` columns",
            )

        @cache
        def written(drafts: tuple[Draft, ...]) -> RosterBalance | None:
            files = self._files(drafts)
            if files is None:
                return None
            edited = list(map(_edited, self._characters, drafts))
            after = self._strengths(self._solve(edited, None)) if files else before
            return self._result(goals, drafts, before, after, files)

        def confirm(lineup: Lineup) -> bool:
            found = written(lineup.drafts)
            return found is not None and found.reached

        targets = np.array([goal.target for goal in goals])
        lineups = Lineups(self._originals, self.modes, wins, self._weights(wins), targets)
        search = RosterSearch(lineups, within, self._rewriters, confirm, progress)
        result = next(filter(None, (written(each.drafts) for each in search.run())))
        if result.reached:
            return result
        return replace(result, obstacles=(*self._obstacles(result, goals, search.was_cut_short),))

    def _solve(self, characters: Sequence[Character], progress: Progress | None) -> Floats:
        """Return the row's chance to beat the column in each kind of match, or NaN for none."""
        wins = np.full((len(self.modes), len(characters), len(characters)), np.nan)
        for table, mode in zip(wins, self.modes, strict=True):
            if able := [at for at, each in enumerate(characters) if mode in each.modes]:
                grid = roster_grid([characters[at] for at in able], mode, progress)
                table[np.ix_(able, able)] = grid.wins
                self.gaps |= {gap.message: gap for (a, b), gap in grid.gaps.items() if a != b}
            np.fill_diagonal(table, np.nan)
        return wins

    def _weights(self, wins: Floats) -> Floats:
        """Return the share of each column in each row's strength.

        Those with their own targets count only for each other, and only if nobody else can.
        """
        has_target = np.array([target is not None for target in self._targets])
        counts = ~np.isnan(wins) & ~has_target
        alone = ~counts.any(axis=2, keepdims=True) & has_target[:, None]
        counts |= ~np.isnan(wins) & alone
        return np.asarray(counts / np.maximum(counts.sum(axis=2, keepdims=True), 1))

    def _strengths(self, wins: Floats) -> list[dict[Mode, float]]:
        weights = self._weights(wins)
        means = np.nansum(wins * weights, axis=2)
        return [
            {mode: float(means[m, at]) for m, mode in enumerate(self.modes) if weights[m, at].any()}
            for at in range(len(self.entries))
        ]

    def _files(self, drafts: Sequence[Draft]) -> tuple[EditedFile, ...] | None:
        """Return each file that the drafts change, or None if one cannot be written."""
        by_file: dict[int, tuple[str, Rewriter, list[Block]]] = {}
        for entry, rewriter, draft in zip(self.entries, self._rewriters, drafts, strict=True):
            if draft.move:
                blocks = rewriter.blocks(draft)
                if blocks is None:
                    return None
                file = entry.document.source.path, rewriter, list[Block]()
                by_file.setdefault(id(rewriter.source), file)[2].extend(blocks)
        texts = ((path, each, each.text_with(blocks)) for path, each, blocks in by_file.values())
        return tuple(EditedFile(path, text, each.diff(text)) for path, each, text in texts)

    def _result(
        self,
        goals: Sequence[Goal],
        drafts: Sequence[Draft],
        before: Sequence[dict[Mode, float]],
        after: Sequence[dict[Mode, float]],
        files: tuple[EditedFile, ...],
    ) -> RosterBalance:
        characters = tuple(
            CharacterBalance(
                each.name,
                goals[at].target,
                before[at],
                after[at],
                drafts[at].edits,
                left_alone(each, self._fixed[at]),
            )
            for at, each in enumerate(self._characters)
        )
        pairs = zip(goals, after, strict=True)
        reached = all(goal.is_met(each) for goal, figures in pairs for each in figures.values())
        return RosterBalance(reached, characters, files, ())

    def _obstacles(
        self, result: RosterBalance, goals: Sequence[Goal], was_cut_short: bool
    ) -> Iterator[str]:
        """Yield what keeps each character from its target, and what keeps them all."""
        yield from self._impossible_sums(result, goals)
        for at, (each, goal) in enumerate(zip(result.characters, goals, strict=True)):
            if not all(map(goal.is_met, each.after.values())):
                figures = listed(
                    f"{percent(strength, 1)} {self.game.modes.phrase(mode, 'as')}"
                    for mode, strength in each.after.items()
                )
                cause = self._cause(at, each, goal, was_cut_short)
                yield f"{each.name} wins {figures}, for a target of {100 * goal.target:g}%{cause}."
        if was_cut_short:
            yield "The search reached its limit. Make these edits and run it again to go further."

    def _impossible_sums(self, result: RosterBalance, goals: Sequence[Goal]) -> Iterator[str]:
        """Say so if everyone meets everyone, and yet the targets do not average one half."""
        mean = sum(goal.target for goal in goals) / len(goals)
        if None not in self._targets and not Goal(EVEN, goals[0].within).is_met(mean):
            yield (
                f"The targets average {percent(mean, 1)}, but one character's win is another's"
                " loss, so they must average 50%. Change them, or leave someone without one."
            )

    def _cause(self, at: int, found: CharacterBalance, goal: Goal, was_cut_short: bool) -> str:
        original, causes = self._originals[at], list(found.left_alone)
        start = Draft(original)
        if not any(moves(original, n, start.layout(n)) for n in range(len(original.sets))):
            causes = causes or ["no edit of its rows changes its odds"]
        elif max(found.after.values()) - min(found.after.values()) > 2 * goal.within:
            causes.append("no edit found closes the gap between the two kinds of match")
        elif not was_cut_short:
            causes.append(
                "no way found of moving its rolls comes nearer, so it may need a new row or more"
                " sides to its dice"
            )
        return f": {listed(causes)}" if causes else ""


def _all_rows(character: Character, reason: Reason) -> Fixed:
    return {(each.name, row.rolls): reason for each in character.sets for row in each.rows}


def _edited(character: Character, draft: Draft) -> Character:
    """Return the tables of a draft."""
    sets = dict(character.set_named)
    for number, layout in draft.layouts.items():
        old = draft.original.sets[number]
        rows = (replace(row, rolls=rolls) for row, rolls in zip(old.rows, layout, strict=True))
        sets[old.name] = replace(old, rows=tuple(row for row in rows if row.rolls))
    return replace(character, sets=tuple(sets.values()))
