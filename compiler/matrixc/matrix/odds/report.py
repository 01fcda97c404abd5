"""Reports on one character against a roster: its strength, its speed, and the rows behind them."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from matrixc.core.errors import UsageError
from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.core.progress import Progress
from matrixc.matrix.odds.advice import Asked, Question, choices, questions
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.grid import solve_grid
from matrixc.matrix.odds.influence import Influence, Opposition, in_match
from matrixc.matrix.odds.lengths import Survival, lengths_among, survival_in
from matrixc.matrix.odds.markov import WON
from matrixc.matrix.odds.matchups import require_opponents
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.results import Ending, KeyRow, Report, Rival, rules_left_out
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.odds.strength import Ranking
from matrixc.matrix.tables import Character, Mode


class _Study(NamedTuple):
    """All that a report needs of one solved match, which is too large to keep."""

    influence: Influence
    survival: Survival
    first_turn_win: float
    questions: dict[Question, list[Asked]]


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
        self._studies: dict[int, _Study] = {}
        self.grid = solve_grid(self._chains, progress, mirrors, self._study)

    def _study(self, opponent: int, solver: Solver) -> None:
        chain, other = solver.chains
        self._studies[opponent] = _Study(
            in_match(solver),
            survival_in(solver),
            _first_turn_win(chain, other)
            if chain.moves and other.routine
            else solver.first_turn_win,
            questions(solver) if chain.chooses else {},
        )

    def report(self, game: Game = DEFAULT_GAME) -> Report:
        """Return the report, leaving out any opponent with whom the character has no odds."""
        grid, chain, ranking = self.grid, self._chains[0], Ranking(self.grid, game)
        met = [at for at in range(len(grid.names)) if ranking.met[0, at]]
        counted = [at for at in met if ranking.counts[0, at]]
        if not met and (error := grid.gap(0, 1)):
            raise error
        rivals, character = [self._chains[at] for at in counted], chain.written
        studies = {at: self._studies[at] for at in counted if at in self._studies}
        found = Opposition(chain, rivals).mean(chain, (each.influence for each in studies.values()))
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
            lengths=lengths_among(
                [chain, *rivals], lambda _, at: studies[counted[at - 1]].survival, count=1
            )[0],
            endings=_endings(found),
            set_shares={name: shares[name] for name in character.set_named if name in shares},
            key_rows=tuple(sorted(rows, key=lambda row: -round(row.times * abs(row.swing), 12))),
            draws=draws,
            choices=tuple(choices(character, [each.questions for each in studies.values()])),
            always_yes=_strength_answering(True, chain, rivals),
            never_yes=_strength_answering(False, chain, rivals),
            left_out=rules_left_out(self._chains[at].written for at in (0, *met)),
        )


def _strength_answering(answer: bool, chain: Chain, rivals: Sequence[Chain]) -> float | None:
    """Return a fighter's strength with one answer at every `may`. Play for ever is a draw."""
    if not chain.chooses:
        return None
    solvers = (Solver(chain, each, forced={0: answer}) for each in rivals)
    try:
        return fmean(each.scores[each.space.starts].mean() for each in solvers)
    except UsageError:  # Such play can make a match too long to measure.
        return None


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
