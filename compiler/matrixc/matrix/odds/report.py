"""Reports on one character against a roster: its strength, its speed, and the rows behind them."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.grid import Grid, roster_grid
from matrixc.matrix.odds.influence import Influence, Opposition
from matrixc.matrix.odds.lengths import match_lengths
from matrixc.matrix.odds.markov import WON
from matrixc.matrix.odds.matchups import require_opponents
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.results import Ending, KeyRow, Report, Rival
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.odds.strength import Ranking
from matrixc.matrix.tables import Character, Mode


def report(
    character: Character,
    opponents: Sequence[Character],
    mode: Mode,
    game: Game = DEFAULT_GAME,
    grid: Grid | None = None,
) -> Report:
    """Return the report on a character, leaving out any opponent with whom it has no odds.

    `grid` is that of the character and then the opponents, if it has been solved already.
    """
    require_opponents(character, opponents, mode)
    roster = [character, *opponents]
    grid = grid or roster_grid(roster, mode)
    ranking = Ranking(grid, game)
    met = [at for at in range(len(roster)) if ranking.met[0, at]]
    counted = [at for at in met if ranking.counts[0, at]]
    if not met and (error := grid.gap(0, 1)):
        raise error
    rivals = [roster[at] for at in counted]
    chain = Chain(character, mode)
    found = Opposition(chain, [Chain(each, mode) for each in rivals]).influence(chain)
    rows = list(_rows(chain, mode, found))
    total = found.rolls.sum() or 1
    shares = {each.name: float(found.rolls[coin] / total) for each, coin in chain.tables}
    return Report(
        name=character.name,
        strength=float(ranking.strengths[0]),
        rank=ranking.ranks[0],
        rivals=tuple(
            Rival(
                roster[at].name,
                float(grid.scores[0, at]),
                float(1 - grid.scores[at, 0]),
                at in counted,
            )
            for at in met
        ),
        first_turn_win=fmean(_first_turn_win(chain, Chain(each, mode)) for each in rivals),
        turns=float((grid.turns[0, counted] + grid.turns[counted, 0]).mean() / 2),
        rolls=float((grid.rolls[0, counted] + grid.rolls[counted, 0]).mean() / 2),
        lengths=match_lengths([character, *rivals], mode, count=1)[0],
        endings=_endings(found),
        set_shares={each.name: shares[each.name] for each in character.sets if each.name in shares},
        key_rows=tuple(sorted(rows, key=lambda row: -round(row.times * abs(row.swing), 12))),
    )


def _rows(chain: Chain, mode: Mode, found: Influence) -> Iterator[KeyRow]:
    """Yield each row in play, with how often it is rolled and what it does to the odds."""
    for move_set, coin in chain.tables:
        rolls, gains = float(found.rolls[coin]), found.gains[coin].tolist()
        for row, times, gain in zip(move_set.rows, found.times[coin].tolist(), gains, strict=False):
            swing = gain / rolls if rolls else 0.0
            yield KeyRow(move_set.name, row.rolls, row.outcome(mode), times, swing)


def _first_turn_win(chain: Chain, other: Chain) -> float:
    if chain.moves and other.routine:
        return float(solve_resting(chain).chances[0, WON]) * (other.lives == 1)
    return Solver(chain, other).first_turn_win


def _endings(found: Influence) -> tuple[Ending, ...]:
    """Return the ways in which a match ends: wins first, and the likeliest first among those."""
    endings = (Ending(*way, min(float(p), 1.0)) for way, p in found.endings.items() if p)
    return tuple(sorted(endings, key=lambda ending: (not ending.won, -ending.chance)))
