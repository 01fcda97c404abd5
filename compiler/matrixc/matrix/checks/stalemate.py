"""Warns of a basic character who, against one like it, may send and be sent back for ever."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from matrixc.core.diagnostics import Check, Diagnostic, Severity
from matrixc.core.rule import Who
from matrixc.matrix.checks.flow import Sets, allows, by_mode
from matrixc.matrix.checks.outline import Outline
from matrixc.matrix.effects import COIN, LIVES_LEFT, LOST_TURN, START, SendBack
from matrixc.matrix.freeze import frozen
from matrixc.matrix.lower import lower_basic
from matrixc.matrix.positions import Position, explore
from matrixc.matrix.program import End, Routine, run

_SHOVER = """\
SET A
2-12  Shove  [other back to A] Go to B, [other turn]

SET B
2-12  Slam   YOU WIN
"""

ALWAYS_SENDS_BACK = Check(
    "always-sends-back",
    Severity.WARNING,
    finds="A character that never stops sending the other back, for as long as it is itself sent "
    "back before it can end the match.",
    why="Two such fighters would send each other back for ever.",
    bad=_SHOVER,
    good=_SHOVER.replace("2-12  Shove", "2-7   Jab    [other turn]\n8-12  Shove"),
)

CHECKS = (ALWAYS_SENDS_BACK,)


class _Stage(NamedTuple):
    """A fighter's position, and what it has done to the other since that one last rolled."""

    position: Position
    others_coin: int = 1
    others_lost_turn: int = 0


_Throw = list[tuple[_Stage, Who]] | None
"""Where each row leads and who rolls next, or None if one of them costs a life."""


def check(outline: Outline, sets: Sets) -> Iterator[Diagnostic]:
    syntax, start = outline.character, sets[START]
    if SendBack() not in outline.steps or allows(syntax, start, ALWAYS_SENDS_BACK):
        return
    fault = ALWAYS_SENDS_BACK.at(
        start.span,
        f"{syntax.name.text} is sure to keep sending the other back, so a match against "
        "a fighter who does the same may never end",
        hint=f"add a row to set {START} that is just `[other turn]`, or one that ends the match",
    )
    if (character := frozen(syntax)).is_basic:
        modes = character.modes
        yield from by_mode({at: [fault] * _can_be_held(lower_basic(character, at)) for at in modes})


def _can_be_held(routine: Routine) -> bool:
    """Return whether well-timed send-backs can stop a fighter ending, but not sending back.

    A match that never ends needs this of both fighters, since either would end it if left alone.
    """
    moves = explore(routine) or {}
    throw = cache(partial(_throw, routine))
    turns = {at: ends for at in moves if (ends := _turn_ends(throw, at))}
    held = set(moves)
    while True:
        # From these, the fighter stays among the held, and sends back within a set number of turns.
        sure: set[Position] = set()
        while more := {
            at
            for at in held - sure
            for ends in (turns.get(at), turns.get(at.sent_back))
            if ends and all(end in (held if sent else sure) for end, sent in ends)
        }:
            sure |= more
        if sure == held:
            return bool(held)
        held = sure


def _turn_ends(throw: Callable[[_Stage], _Throw], start: Position) -> set[tuple[Position, bool]]:
    """Return where the fighter can be when the other next rolls, and whether it has sent back.

    The result is empty if a life can be lost before then.
    """
    ends, waiting = set(), [_Stage(start)]
    seen = set(waiting)
    for stage in waiting:
        if (rows := throw(stage)) is None:
            return set()
        for after, roller in rows:
            if roller is Who.OTHER:
                ends.add((after.position, after.others_coin == 0))
            elif after not in seen:
                seen.add(after)
                waiting.append(after)
    return ends


def _throw(routine: Routine, stage: _Stage) -> _Throw:
    coin, rows = routine.sets.index(stage.position.coin), []
    for label in dict.fromkeys(routine.cells[coin]):
        own = dict(zip(routine.counters, stage.position.amounts, strict=True))
        own |= {COIN: coin, LIVES_LEFT: 1}
        other = {COIN: stage.others_coin, LIVES_LEFT: 1, LOST_TURN: stage.others_lost_turn}
        stop, _ = run(routine, label, own, other)
        if isinstance(stop, End):
            return None
        after = Position(routine.sets[own[COIN]], tuple(own[each] for each in routine.counters))
        rows.append((_Stage(after, other[COIN], other[LOST_TURN]), stop.who))
    return rows
