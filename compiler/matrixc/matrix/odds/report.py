"""Reports on one character against a roster: its strength, its speed, and the rows behind them."""

from collections.abc import Iterator, Sequence
from math import isnan, nan
from statistics import fmean
from typing import NamedTuple

from matrixc.core.errors import UsageError
from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.core.progress import Progress, watched
from matrixc.matrix.odds.advice import Asked, Question, choices, questions
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.grid import solve_grid
from matrixc.matrix.odds.influence import Influence, in_match, mean_influence
from matrixc.matrix.odds.lengths import lengths_among
from matrixc.matrix.odds.markov import WON
from matrixc.matrix.odds.matchups import require_opponents
from matrixc.matrix.odds.pairings import Solved, once
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.results import Ending, KeyRow, Report, Rival, rules_left_out
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.odds.strength import Ranking
from matrixc.matrix.odds.survival import Survival, survival_in
from matrixc.matrix.tables import Character, Mode


class _Study(NamedTuple):
    """All that a report needs of one solved match, which is too large to keep."""

    influence: Influence
    survival: Survival
    first_turn_win: float
    questions: dict[Question, list[Asked]]


def _study(chain: Chain, other: Chain) -> tuple[Solved, _Study | None]:
    try:
        solved = Solved.by(solver := Solver(chain, other, tag_rows=True))
        if not all(solved.figures):
            return solved, None
        is_basic = chain.moves and other.routine
        return solved, _Study(
            in_match(solver),
            survival_in(solver),
            _first_turn_win(chain, other) if is_basic else solver.first_turn_win,
            questions(solver) if chain.chooses else {},
        )
    except UsageError as error:
        return Solved.refused(error), None


class Reporter:
    """Solves the `grid` of a character and then its opponents, each pair once."""

    def __init__(
        self,
        character: Character,
        opponents: Sequence[Character],
        mode: Mode,
        progress: Progress | None = None,
        mirrors: int = 0,
    ) -> None:
        require_opponents(character, opponents)
        self._chains = [Chain(each, mode) for each in (character, *opponents)]
        own, chains = self._chains[0], self._chains
        touched = [at for at in range(1, len(chains)) if own.meets(chains[at])]
        with watched(progress):
            found = dict(
                zip(touched, once(_study, [(own, chains[at]) for at in touched]), strict=True)
            )
        self._studies = {at: study for at, (_, study) in found.items() if study}
        given = {(0, at): solved for at, (solved, _) in found.items()}
        self.grid = solve_grid(chains, progress, mirrors, given)

    def report(self, game: Game = DEFAULT_GAME) -> Report:
        """Return the report, leaving out any opponent with whom the character has no odds."""
        grid, chain, ranking = self.grid, self._chains[0], Ranking(self.grid, game)
        met = [at for at in range(len(grid.names)) if ranking.met[0, at]]
        counted = [at for at in met if ranking.counts[0, at]]
        if not met and (error := grid.gap(0, 1)):
            raise error
        rivals, character = [self._chains[at] for at in counted], chain.character
        studies = {at: self._studies[at] for at in counted if at in self._studies}
        found = mean_influence(chain, rivals, (each.influence for each in studies.values()))
        survivals = {
            (0, n): studies[at].survival for n, at in enumerate(counted, 1) if at in studies
        }
        rows = list(_rows(chain, chain.mode, found))
        total = found.rolls.sum() or 1
        shares = {each.name: float(found.rolls[coin] / total) for each, coin in chain.tables}
        turns, rolls, draws = (
            float((each[0, counted] + each[counted, 0]).mean() / 2)
            for each in (grid.turns, grid.rolls, grid.draws)
        )
        return Report(
            name=character.name,
            strength=float(ranking.strengths[0]),
            rank=ranking.ranks[0],
            rivals=tuple(
                Rival(
                    grid.names[at],
                    float(grid.scores[0, at]),
                    float(1 - grid.scores[at, 0]),
                    at in counted,
                )
                for at in met
            ),
            first_turn_win=fmean(
                studies[at].first_turn_win if at in studies else _first_turn_win(chain, other)
                for at, other in zip(counted, rivals, strict=True)
            ),
            turns=turns,
            rolls=rolls,
            lengths=lengths_among([chain, *rivals], survivals, count=1)[0],
            endings=_endings(found),
            set_shares={name: shares[name] for name in character.set_named if name in shares},
            key_rows=tuple(sorted(rows, key=lambda row: -round(row.times * abs(row.swing), 12))),
            draws=draws,
            choices=tuple(choices(character, [each.questions for each in studies.values()])),
            always_yes=_strength_answering(True, chain, rivals),
            never_yes=_strength_answering(False, chain, rivals),
            left_out=rules_left_out(self._chains[at].character for at in (0, *met)),
        )


def _strength_answering(answer: bool, chain: Chain, rivals: Sequence[Chain]) -> float | None:
    """Return a fighter's strength with one answer at every `may`. Play for ever is a draw."""
    if not chain.chooses:
        return None
    strength = fmean(once(_score_answering, [(chain, each) for each in rivals], answer))
    return None if isnan(strength) else strength


def _score_answering(chain: Chain, other: Chain, answer: bool) -> float:
    try:
        solver = Solver(chain, other, forced={0: answer})
        return float(solver.scores[solver.space.starts].mean())
    except UsageError:  # Such play can make a match too long to measure.
        return nan


def _rows(chain: Chain, mode: Mode, found: Influence) -> Iterator[KeyRow]:
    """Yield each row in play, with how often it is rolled and what it does to the odds."""
    for move_set, coin in chain.tables:
        rolls, gains = float(found.rolls[coin]), found.gains[coin].tolist()
        for row, times, gain in zip(move_set.rows, found.times[coin].tolist(), gains, strict=False):
            swing = gain / rolls if rolls else 0.0
            yield KeyRow(move_set.name, row.rolls, row.outcome(mode), times, swing)


def _first_turn_win(chain: Chain, other: Chain) -> float:
    """Return the chance to win in the first turn, between basic fighters."""
    return float(solve_resting(chain).chances[0, WON]) * (other.lives == 1)


def _endings(found: Influence) -> tuple[Ending, ...]:
    """Return the ways in which a match ends: wins first, and the likeliest first among those."""
    endings = (Ending(*way, min(float(p), 1.0)) for way, p in found.endings.items() if p)
    return tuple(sorted(endings, key=lambda ending: (not ending.won, -ending.chance)))
