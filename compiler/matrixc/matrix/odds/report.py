"""One character against a roster: how strong, how quick, and why."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.floats import roster_grid
from matrixc.matrix.odds.influence import Influence, influence
from matrixc.matrix.odds.lengths import match_lengths
from matrixc.matrix.odds.results import Ending, KeyRow, Report, Rival
from matrixc.matrix.odds.turn import WON, roll_chances, solve_resting
from matrixc.matrix.tables import Action, Character, Mode

_ENDING_ACTIONS = (Action.WIN, Action.KILL, Action.LOSE)


def report(
    character: Character,
    opponents: Sequence[Character],
    mode: Mode,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """There must be at least one opponent."""
    roster = [character, *opponents]
    grid = roster_grid(roster, mode, progress)
    chain = Chain(character, mode)
    found = influence(roll_chances(chain), [solve_resting(Chain(each, mode)) for each in opponents])
    rows = list(_rows(chain, mode, found))
    shares = dict(
        zip((each.name for each in chain.sets), found.rolls / found.rolls.sum(), strict=True)
    )
    return Report(
        name=character.name,
        strength=float(grid.strengths[0]),
        rank=grid.ranks[0],
        rivals=tuple(
            Rival(each.name, float(grid.first_wins[0, at]), float(1 - grid.first_wins[at, 0]))
            for at, each in enumerate(opponents, start=1)
        ),
        first_turn_win=float(solve_resting(chain).chances[0, WON]),
        turns=float((grid.turns[0, 1:] + grid.turns[1:, 0]).mean() / 2),
        rolls=float((grid.rolls[0, 1:] + grid.rolls[1:, 0]).mean() / 2),
        lengths=match_lengths(roster, mode)[0],
        endings=_endings(rows, found),
        set_shares={
            each.name: float(shares[each.name]) for each in character.sets if each.name in shares
        },
        key_rows=tuple(sorted(rows, key=lambda row: -round(row.times * abs(row.swing), 12))),
    )


def _rows(chain: Chain, mode: Mode, found: Influence) -> Iterator[KeyRow]:
    for number, move_set in enumerate(chain.sets):
        rolls = float(found.rolls[number])
        for row, place in zip(move_set.rows, chain.leads[number], strict=True):
            times = rolls * float(move_set.dice.chance(row.rolls))
            swing = float(found.gains[number, place]) / rolls if rolls else 0.0
            yield KeyRow(move_set.name, row.rolls, row.outcome(mode), times, swing)


def _endings(rows: list[KeyRow], found: Influence) -> tuple[Ending, ...]:
    chances: dict[tuple[str | None, Action], float] = defaultdict(float)
    for row in rows:
        if row.outcome.action in _ENDING_ACTIONS:
            chances[row.set, row.outcome.action] += row.times
    chances[None, Action.WIN], chances[None, Action.LOSE] = found.beaten, found.forfeited
    endings = (Ending(*way, min(chance, 1.0)) for way, chance in chances.items() if chance)
    return tuple(sorted(endings, key=lambda ending: (not ending.won, -ending.chance)))
