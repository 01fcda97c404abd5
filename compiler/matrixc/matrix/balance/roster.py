"""Sets the search its goal, for one character or many, and turns what it finds into results."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.game import Game
from matrixc.core.progress import Progress, watched
from matrixc.core.source import Source
from matrixc.matrix.balance import reasons
from matrixc.matrix.balance.drafts import Drafts, Edits, changes_by_fighter
from matrixc.matrix.balance.fixed import BorrowedRow, fixed_rows, left_alone
from matrixc.matrix.balance.measure import Measurer
from matrixc.matrix.balance.model import Goal
from matrixc.matrix.balance.panel import Meeting
from matrixc.matrix.balance.rewrite import Block
from matrixc.matrix.balance.search import Search, Trial
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.extremes import PAIRS, Pairings
from matrixc.matrix.odds.influence import Gradient
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.results import CharacterBalance, EditedFile, RosterBalance, rules_left_out
from matrixc.matrix.odds.strength import who_counts
from matrixc.matrix.tables import Character, Mode


@dataclass(frozen=True)
class Terms:
    """What the author asks of a search."""

    within: float = 0.01
    pairs: float | None = PAIRS
    """How far from even a pairing may be. With None, pairings are only reported."""
    bold: bool = False
    refused: Edits = frozenset()
    kept: Edits = frozenset()
    """The edits of an earlier search, from which this one starts."""
    target: float | None = None
    """For one character, a target in place of the game's."""

    def __post_init__(self) -> None:
        if not all(0 <= each <= 1 for each in (self.within, self.pairs or 0, self.target or 0)):
            raise UsageError("the target and its margins must be chances, from 0% to 100%")


class Roster:
    """The `entries` to bring to their targets, against each other and some more `opponents`.

    None may have errors. The `bundled` entries are not edited, and nor are the rows `borrowed` by
    anyone who is not an entry.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        opponents: Sequence[Character],
        modes: Sequence[Mode],
        game: Game,
        borrowed: Sequence[BorrowedRow] = (),
        bundled: Collection[Entry] = (),
    ) -> None:
        self.entries, self.modes, self.game = entries, modes, game
        self.fighters = [*(each.character for each in entries if each.character), *opponents]
        self._fixed = fixed_rows(entries, opponents, borrowed)
        for at in (at for at, entry in enumerate(entries) if entry in bundled):
            rows = ((each.name, row.rolls) for each in self.fighters[at].sets for row in each.rows)
            self._fixed[at] = dict.fromkeys(rows, "part of matrixc")
        self.drafts = Drafts(entries, self.fighters, self._fixed, bundled)
        self.measurer = Measurer()
        self.bosses = [each.name for each in self.fighters if game.target_of(each.name) is not None]
        self.gaps: dict[str, UsageError] = {}
        """Why some pairs count for nothing, by the message."""
        self.met: list[Character] = []
        """Those with whom the first entry has odds, once it has been measured."""

    def balance(self, terms: Terms, progress: Progress | None = None) -> RosterBalance:
        """Return the gentlest edits found that meet the terms, or else those that come nearest."""
        search = None

        def tell(_done: int, _total: int) -> None:
            # How many rounds it will take is unknown, so each stands for a share of what is left.
            if progress:
                progress(round(100 * (1 - 0.8 ** (search.rounds if search else 0))), 100)

        with watched(tell):
            meetings, goal = self._goal(terms)
            aimed = {at for _, at in goal.aims}
            parts = [
                part
                for part in self.drafts.parts(terms.refused, terms.kept, bold=terms.bold)
                if aimed & {part.fighter, *(at for at, _ in part.sets)}
            ]
            search = Search(self.drafts, parts, meetings, goal, self.measurer)
            return self._result(search, search.run(), terms)

    def _result(self, search: Search, best: Trial, terms: Terms) -> RosterBalance:
        goal = search.goal
        before, after = (self._strengths(goal, each.scores) for each in (search.start, best))
        edits = reasons.explained(search, best, self.game)
        pairings = self._pairings(search, best, terms)
        characters = tuple(
            CharacterBalance(
                each.name,
                self._target(each, terms),
                before[at],
                after[at],
                tuple(edits[at]),
                left_alone(self.entries[at], self._fixed[at]),
            )
            for at, each in enumerate(self.fighters[: len(self.entries)])
        )
        found = RosterBalance(
            goal.is_met(best.scores),
            characters,
            tuple(self._files(search, best)),
            (),
            rules_left_out(self.fighters),
            pairings.worst,
            pairings.longest,
        )
        if found.reached:
            return found
        causes = reasons.obstacles(search, best, characters, pairings, self.game, bold=terms.bold)
        return replace(found, obstacles=tuple(causes))

    def rewritten(self, found: RosterBalance) -> list[tuple[Source, str]]:
        """Return each file that a result changes, as it was read, and its new text."""
        sources = {each.document.source.path: each.document.source for each in self.entries}
        return [(sources[each.path], each.sheet) for each in found.files]

    def strengths(self) -> list[dict[Mode, float]]:
        """Return each entry's strengths as it is written."""
        meetings, goal = self._goal(Terms())
        start = Search(self.drafts, (), meetings, goal, self.measurer).start
        return self._strengths(goal, start.scores)

    def _target(self, fighter: Character, terms: Terms) -> float:
        aims = terms.target, self.game.target_of(fighter.name), 0.5
        return next(each for each in aims if each is not None)

    def _goal(self, terms: Terms) -> tuple[list[Meeting], Goal]:
        """Solve the roster as it is written. Return the pairings that count, and their goal."""
        count, aimed, names = len(self.fighters), len(self.entries), [f.name for f in self.fighters]
        chains = {mode: self.drafts.chains((), (), mode) for mode in self.modes}
        possible = {
            (mode, a, b): (one, other)
            for mode in self.modes
            for a, b in combinations(range(count), 2)
            if a < aimed and (one := chains[mode][a]) and (other := chains[mode][b])
        }
        met = {mode: np.zeros((count, count), bool) for mode in self.modes}
        solved = self.measurer.solve(list(possible.values()))
        for (mode, a, b), each in zip(possible, solved, strict=True):
            met[mode][a, b] = met[mode][b, a] = isinstance(each, Gradient)
            self.gaps |= {each.message: each} if isinstance(each, UsageError) else {}
        self.met = [f for at, f in enumerate(self.fighters) if any(m[0, at] for m in met.values())]
        is_boss = np.array([name in self.bosses for name in names])
        counts = {mode: who_counts(each, names, self.game) for mode, each in met.items()}
        for mask in counts.values():
            # In a roster, the strength of one who meets only bosses follows from their targets.
            mask &= ~is_boss | is_boss[:, None] | (aimed == 1)
            mask[aimed:] = False
        meetings = [(m, a, b) for m, a, b in possible if counts[m][a, b] or counts[m][b, a]]
        aims = [(mode, at) for at in range(aimed) for mode in self.modes if counts[mode][at].any()]
        if not aims:
            raise next(iter(self.gaps.values()), None) or UsageError(
                "no two of these characters can play the same kind of match",
                "give each finish table both `If` columns",
            )
        weights, columns = np.zeros((len(meetings), len(aims))), {a: n for n, a in enumerate(aims)}
        for row, (mode, a, b) in enumerate(meetings):
            for own, rival, sign in (a, b, 1), (b, a, -1):
                if counts[mode][own, rival]:
                    weights[row, columns[mode, own]] = sign / counts[mode][own].sum()
        targets = np.array([self._target(self.fighters[at], terms) for _, at in aims])
        even = np.array(
            [terms.pairs is not None and not is_boss[[a, b]].any() for _, a, b in meetings]
        )
        return meetings, Goal(aims, weights, targets, terms.within, even, terms.pairs or 0)

    def _strengths(self, goal: Goal, scores: Floats) -> list[dict[Mode, float]]:
        found: list[dict[Mode, float]] = [{} for _ in self.entries]
        for (mode, at), strength in zip(goal.aims, goal.strengths(scores).tolist(), strict=True):
            found[at][mode] = min(max(strength, 0), 1)
        return found

    def _pairings(self, search: Search, trial: Trial, terms: Terms) -> Pairings:
        size, limit = len(self.fighters), PAIRS if terms.pairs is None else terms.pairs
        odds: dict[Mode, Floats] = defaultdict(lambda: np.full((2, size, size), np.nan))
        solved = dict(zip(search.meetings, trial.solved, strict=True))
        if np.abs(trial.scores - 0.5).max() > limit:
            # Whether the design is at fault shows in how the opponents fare against the others.
            for mode in dict.fromkeys(mode for mode, _, _ in search.meetings):
                chains = self.drafts.chains((), (), mode)
                rest = {
                    (mode, a, b): (one, other)
                    for a, b in combinations(range(len(self.entries), size), 2)
                    if (one := chains[a]) and (other := chains[b])
                }
                found = zip(rest, self.measurer.solve(list(rest.values())), strict=True)
                solved |= {at: each for at, each in found if isinstance(each, Gradient)}
        for (mode, a, b), (score, turns, *_) in solved.items():
            odds[mode][:, a, b], odds[mode][:, b, a] = (score, turns), (1 - score, turns)
        tables = {mode: (wins, turns) for mode, (wins, turns) in odds.items()}
        return Pairings(self.fighters, tables, self.game, limit, len(self.entries))

    def _files(self, search: Search, trial: Trial) -> Iterator[EditedFile]:
        rewriters, blocks = {}, defaultdict[int, list[Block]](list)
        for at, changes in sorted(changes_by_fighter(search.parts, trial.plan).items()):
            rewriter = rewriters[id(self.drafts.rewriters[at].source)] = self.drafts.rewriters[at]
            blocks[id(rewriter.source)] += rewriter.blocks(changes)
        for source, rewriter in rewriters.items():
            text = rewriter.text_with(blocks[source])
            yield EditedFile(rewriter.path, text, rewriter.diff(text))
