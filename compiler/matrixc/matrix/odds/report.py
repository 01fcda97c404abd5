"""Reports on one character against a roster: its strength, its speed, and the rows behind them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.grid import Grid, roster_grid
from matrixc.matrix.odds.influence import Influence, Opposition
from matrixc.matrix.odds.lengths import match_lengths
from matrixc.matrix.odds.markov import LOST, WON
from matrixc.matrix.odds.matchups import require_opponents
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.results import Ending, KeyRow, Report, Rival
from matrixc.matrix.odds.strength import Ranking
from matrixc.matrix.tables import Action, Character, Mode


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
    shares = dict(zip(chain.routine.sets, (found.rolls / found.rolls.sum()).tolist(), strict=True))
    mortal = sum(each.lives == 1 for each in rivals) / len(rivals)
    return Report(
        name=character.name,
        strength=float(ranking.strengths[0]),
        rank=ranking.ranks[0],
        rivals=tuple(
            Rival(
                roster[at].name,
                float(grid.first_wins[0, at]),
                float(1 - grid.first_wins[at, 0]),
                at in counted,
            )
            for at in met
        ),
        first_turn_win=float(solve_resting(chain).chances[0, WON]) * mortal,
        turns=float((grid.turns[0, counted] + grid.turns[counted, 0]).mean() / 2),
        rolls=float((grid.rolls[0, counted] + grid.rolls[counted, 0]).mean() / 2),
        lengths=match_lengths([character, *rivals], mode, count=1)[0],
        endings=_endings(chain, mode, found),
        set_shares={name: share for name, share in shares.items() if name in chain.positions_in},
        key_rows=tuple(sorted(rows, key=lambda row: -round(row.times * abs(row.swing), 12))),
    )


def _rows(chain: Chain, mode: Mode, found: Influence) -> Iterator[KeyRow]:
    """Yield each row in play, with how often it is rolled and what it does to the odds."""
    for move_set, coin in chain.tables:
        rolls, gains = float(found.rolls[coin]), found.gains[coin].tolist()
        for row, gain in zip(move_set.rows, gains, strict=False):
            times = rolls * float(move_set.dice.chance(row.rolls))
            swing = gain / rolls if rolls else 0.0
            yield KeyRow(move_set.name, row.rolls, row.outcome(mode), times, swing)


def _endings(chain: Chain, mode: Mode, found: Influence) -> tuple[Ending, ...]:
    """Return the ways in which a match ends: wins first, and the likeliest first among those."""
    chances: dict[tuple[str | None, Action], float] = defaultdict(float)
    for move_set, coin in chain.tables:
        for row, rolls in zip(move_set.rows, found.deciding[coin].tolist(), strict=False):
            times = rolls * float(move_set.dice.chance(row.rolls))
            chances[move_set.name, row.outcome(mode).action] += times
    chances[None, Action.WIN] = float(found.endings[WON])
    chances[None, Action.LOSE] = float(found.endings[LOST])
    endings = (Ending(*way, min(chance, 1.0)) for way, chance in chances.items() if chance)
    return tuple(sorted(endings, key=lambda ending: (not ending.won, -ending.chance)))
