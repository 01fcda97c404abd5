"""The public names that need no compiler: tables, errors, and playing a Matrix match."""

from collections.abc import Iterable

from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.dice import Dice
from matrixc.core.errors import MatrixcError, SourceError, UsageError
from matrixc.fight.arena import Arena
from matrixc.fight.stored import load_card_tables
from matrixc.fight.tables import Catalogue, Duelist
from matrixc.matrix.effects import (
    Action,
    Bracket,
    Effect,
    Gain,
    Moment,
    SendBack,
    SpecialRule,
    Stun,
    Use,
)
from matrixc.matrix.odds.computer import Computer
from matrixc.matrix.play import MAX_ROLLS, Event, Match, run, scripted, seeded
from matrixc.matrix.replies import Reply, read_reply
from matrixc.matrix.stored import load_tables
from matrixc.matrix.tables import Character, Counter, Mode, MoveSet, Outcome, Row

__all__ = [
    "Action",
    "Arena",
    "Bracket",
    "Catalogue",
    "Character",
    "Counter",
    "Diagnostic",
    "Dice",
    "Duelist",
    "Effect",
    "Event",
    "Gain",
    "Match",
    "MatrixcError",
    "Mode",
    "Moment",
    "MoveSet",
    "Outcome",
    "Row",
    "SendBack",
    "Severity",
    "SourceError",
    "SpecialRule",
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
    rolls: Iterable[Reply | str] | None = None,
    max_rolls: int = MAX_ROLLS,
) -> Match:
    """Play a match, with `rolls` if they are given and otherwise with dice thrown from `seed`.

    `rolls` has totals, faces such as `(3, 4)` or `"3+4"`, and answers such as `True` or `"yes"`.
    The computer answers any other `may`. The match has no winner if it is `drawn` or `endless`,
    or if `rolls` runs out, or `max_rolls` are made, before it ends.
    """
    if rolls is not None and seed is not None:
        raise UsageError("give `seed` or `rolls`, not both")
    match = Match(first, second, Mode.named(mode))
    answer = Computer(match, plays_both=rolls is None)
    player = seeded(seed, answer) if rolls is None else scripted(map(read_reply, rolls), answer)
    for _ in run(match, player, max_rolls):
        pass
    return match
