"""The public names that need no compiler: tables, errors, and playing a Matrix match."""

from collections.abc import Iterable

from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.dice import Dice
from matrixc.core.errors import MatrixcError, SourceError, UsageError
from matrixc.fight.arena import Arena
from matrixc.fight.stored import load_card_tables
from matrixc.fight.tables import Catalogue, Duelist
from matrixc.matrix.effects import Action, Gain, SendBack, Stun, Use
from matrixc.matrix.odds.computer import Computer
from matrixc.matrix.play import MAX_ROLLS, Event, Match, Reply, run, scripted, seeded
from matrixc.matrix.stored import load_tables
from matrixc.matrix.tables import Character, Counter, Mode, MoveSet, Outcome, Row

__all__ = [
    "Action",
    "Arena",
    "Catalogue",
    "Character",
    "Counter",
    "Diagnostic",
    "Dice",
    "Duelist",
    "Event",
    "Gain",
    "Match",
    "MatrixcError",
    "Mode",
    "MoveSet",
    "Outcome",
    "Row",
    "SendBack",
    "Severity",
    "SourceError",
    "Stun",
    "UsageError",
    "Use",
    "load_card_tables",
    "load_tables",
    "play",
]


def play(
    first: Character,
    second: Character,
    *,
    mode: Mode | str = Mode.ENEMY,
    seed: int | None = None,
    rolls: Iterable[Reply] | None = None,
    max_rolls: int = MAX_ROLLS,
) -> Match:
    """Play a match, with `rolls` if they are given and otherwise with dice thrown from `seed`.

    The match has no winner if `rolls` runs out, or `max_rolls` are made, before it ends, or if
    it is found to be `endless`.
    """
    if rolls is not None and seed is not None:
        raise UsageError("give `seed` or `rolls`, not both")
    match = Match(first, second, Mode.named(mode))
    answer = Computer(match)
    for _ in run(
        match, seeded(seed, answer) if rolls is None else scripted(rolls, answer), max_rolls
    ):
        pass
    return match
