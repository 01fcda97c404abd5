"""Balances a whole roster: sets the search its targets, and writes and explains what it finds."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.game import Game
from matrixc.core.progress import Progress
from matrixc.core.prose import listed, percent
from matrixc.matrix.balance.edits import Draft, Original, moves
from matrixc.matrix.balance.fixed import BorrowedRow, Fixed, copies_of, fixed_in_roster, left_alone
from matrixc.matrix.balance.lineups import Lineup, Lineups
from matrixc.matrix.balance.rewrite import Block, Rewriter, adds_faults
from matrixc.matrix.balance.roster_search import RosterSearch
from matrixc.matrix.balance.search import EVEN, Goal
from matrixc.matrix.compile import Entry, compile_tree
from matrixc.matrix.odds.grid import roster_grid
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.results import CharacterBalance, EditedFile, RosterBalance, rules_left_out
from matrixc.matrix.odds.strength import who_counts
from matrixc.matrix.syntax import CharacterSyntax, SheetSyntax
from matrixc.matrix.tables import Character, Mode
from matrixc.readers.read import read_text


class Roster:
    """Characters without errors, who are each other's opponents.

    The `bundled` are not edited, and nor are the rows `borrowed` by those who are not balanced.
    The last of the entries may be `bystanders`, who are opponents and nothing more.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        bundled: Collection[Entry],
        modes: Sequence[Mode],
        game: Game,
        borrowed: Sequence[BorrowedRow] = (),
        bystanders: Collection[Entry] = (),
    ) -> None:
        self._balanced = len(entries) - len(bystanders)
        self.entries, self.modes, self.game = entries, modes, game
        self._characters = [entry.character for entry in entries if entry.character]
        self._targets = [game.target_of(entry.name) for entry in entries]
        self._fixed = [
            _all_rows(character, "part of matrixc" if entry in bundled else "not being balanced")
            if entry in bundled or entry in bystanders
            else fixed
            for entry, character, fixed in zip(
                entries, self._characters, fixed_in_roster(entries, borrowed), strict=True
            )
        ]
        self._originals = [
            Original(each, [mode for mode in modes if mode in each.modes], fixed)
            for each, fixed in zip(self._characters, self._fixed, strict=True)
        ]
        for entry, original in zip(entries, self._originals, strict=True):
            for lent, _, borrower, move_set in copies_of(entry, self._characters):
                original.lend(lent.name, self._originals[borrower], move_set.name)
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
            texts = self._texts(drafts)
            edited = None if texts is None else self._compiled(texts)
            if texts is None or edited is None:
                return None
            files = tuple(dict.fromkeys(texts.values()))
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

        One who meets only bosses has none, since its strength follows from their targets.
        """
        has_target = np.array([target is not None for target in self._targets])
        counts = who_counts(~np.isnan(wins), [each.name for each in self.entries], self.game)
        counts &= ~has_target | has_target[:, None]
        counts[:, self._balanced :] = False
        return np.asarray(counts / np.maximum(counts.sum(axis=2, keepdims=True), 1))

    def _strengths(self, wins: Floats) -> list[dict[Mode, float]]:
        weights = self._weights(wins)
        means = np.nansum(wins * weights, axis=2)
        return [
            {mode: float(means[m, at]) for m, mode in enumerate(self.modes) if weights[m, at].any()}
            for at in range(len(self.entries))
        ]

    def _texts(self, drafts: Sequence[Draft]) -> dict[int, EditedFile] | None:
        """Return the new file of each edited character, or None if one cannot be written."""
        by_file: dict[int, dict[int, list[Block]]] = {}
        for at, (rewriter, draft) in enumerate(zip(self._rewriters, drafts, strict=True)):
            if draft.edits:
                blocks = rewriter.blocks(draft)
                if blocks is None:
                    return None
                by_file.setdefault(id(rewriter.source), {})[at] = blocks
        texts: dict[int, EditedFile] = {}
        for edited in by_file.values():
            rewriter, entry = self._rewriters[min(edited)], self.entries[min(edited)]
            text = rewriter.text_with(chain(*edited.values()))
            file = EditedFile(entry.document.source.path, text, rewriter.diff(text))
            texts |= dict.fromkeys(edited, file)
        return texts

    def _compiled(self, texts: dict[int, EditedFile]) -> list[Character] | None:
        """Return the roster as it compiles from the new texts, or None if it has a new fault."""
        entries = list(self.entries)
        for at, file in texts.items():
            document = read_text(file.sheet, self._rewriters[at].source.path)
            redrafted = entries[at].redraft(document).entries
            entries[at] = next(each for each in redrafted if each.name == entries[at].name)
        new = {self.entries[at].syntax.origin(): entries[at].syntax for at in texts}

        def lender(borrower: Entry, name: str) -> CharacterSyntax:
            old = borrower.find(name)
            return new.get(old.origin(), old)

        for at, entry in enumerate(entries):
            if texts and entry.syntax.borrows:
                tree, find = SheetSyntax([entry.syntax]), partial(lender, self.entries[at])
                entries[at] = compile_tree(entry.document, tree, find).entries[0]
                if adds_faults(entry, entries[at].diagnostics) or not entries[at].character:
                    return None
        return [entry.character for entry in entries if entry.character]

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
        left_out = rules_left_out(self._characters)
        return RosterBalance(reached, characters[: self._balanced], files, (), left_out)

    def _obstacles(
        self, result: RosterBalance, goals: Sequence[Goal], was_cut_short: bool
    ) -> Iterator[str]:
        """Yield what keeps each character from its target, and what keeps them all."""
        yield from self._impossible_sums(result, goals)
        for at, (each, goal) in enumerate(zip(result.characters, goals, strict=False)):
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
        is_closed = None not in self._targets and self._balanced == len(goals)
        if is_closed and not Goal(EVEN, goals[0].within).is_met(mean):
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
        if any(row.borrowed for each in original.sets for row in each.rows):
            return f": {listed(causes)}. To edit a borrowed set for it alone, write the set out"
        return f": {listed(causes)}" if causes else ""


def _all_rows(character: Character, reason: str) -> Fixed:
    return {(each.name, row.rolls): reason for each in character.sets for row in each.rows}
