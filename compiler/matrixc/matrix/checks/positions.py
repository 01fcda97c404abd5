"""Checks a sound character's positions: each set, with each value that the counters can have."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from matrixc.core.diagnostics import Check, Diagnostic, Severity
from matrixc.core.dice import Dice
from matrixc.core.prose import listed
from matrixc.matrix.checks.counters import GUNNER
from matrixc.matrix.checks.flow import (
    DEAD_END,
    ENDLESS_TURN,
    NEVER_WINS,
    allows_never_winning,
    reachable,
)
from matrixc.matrix.effects import COIN, START, Then, Use
from matrixc.matrix.lower import lower_basic
from matrixc.matrix.positions import Moves, Position, explore
from matrixc.matrix.syntax import CharacterSyntax, SetSyntax
from matrixc.matrix.tables import Character, Counter, Mode, MoveSet, Outcome, Row

NEVER_PAID = Check(
    "never-paid",
    Severity.WARNING,
    finds="A row that uses more of a counter than the fighter can ever have in that set.",
    why="The row always does nothing, and passes the turn.",
    bad=GUNNER.replace("Miss    ", "Volley  [use 4 Ammo] "),
    good=GUNNER.replace("Miss    ", "Volley  [use 3 Ammo] "),
)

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

CHECKS = (NEVER_PAID, ALWAYS_SENDS_BACK)

_ENDINGS = (Then.WIN, Then.LOSE)


def check(character: CharacterSyntax, sets: Mapping[str, SetSyntax]) -> Iterator[Diagnostic]:
    counters = [each.counter for each in character.counters]
    cells = (cell for each in sets.values() for row in each.rows for cell in row.cells)
    moves_a_coin = any(each.subject == COIN for cell in cells for each in cell.outcome.effects)
    if not (counters or moves_a_coin or character.lives > 1):
        return
    tables = [move_set.columns for move_set in sets.values() if move_set.columns]
    modes = [mode for mode in Mode if all(mode in columns for columns in tables)]
    found: dict[Diagnostic, list[Mode]] = defaultdict(list)
    is_paid: dict[tuple[str, Outcome], bool] = defaultdict(bool)
    for mode in modes:
        outcomes = {name: _outcomes(move_set, mode) for name, move_set in sets.items()}
        sound = _basic(character, outcomes, counters)
        moves = explore(lower_basic(sound, mode)) if sound.is_basic else None
        if moves is None:
            return
        for position, made in moves.items():
            for outcome, each in zip(outcomes[position.coin], made, strict=True):
                is_paid[position.coin, outcome] |= each.paid
        for fault in _trap(character, sets, counters, moves), _stalemate(character, sets, moves):
            if fault:
                found[fault].append(mode)
    for fault, where in found.items():
        between = f"between {where[0].plural}, " if len(where) < len(modes) else ""
        yield replace(fault, message=between + fault.message)
    yield from _never_paid(sets, is_paid)


def _basic(
    character: CharacterSyntax, outcomes: Mapping[str, list[Outcome]], counters: list[Counter]
) -> Character:
    """Return a character with these cells, each as likely as another."""
    sets = (
        MoveSet(
            name, "", Dice(1, len(cells)), tuple(Row((n,), c, c) for n, c in enumerate(cells, 1))
        )
        for name, cells in sorted(outcomes.items(), key=lambda each: each[0] != START)
    )
    return Character("", "", tuple(sets), character.lives, tuple(counters))


def _bare(outcome: Outcome) -> Outcome:
    return replace(outcome, text="")


def _outcomes(move_set: SetSyntax, mode: Mode) -> list[Outcome]:
    cells = (move_set.cell(row, mode) for row in move_set.rows)
    return list(dict.fromkeys(_bare(cell.outcome) for cell in cells if cell))


def _trap(
    character: CharacterSyntax,
    sets: Mapping[str, SetSyntax],
    counters: list[Counter],
    moves: Moves,
) -> Diagnostic | None:
    """Return the worst way in which the counters can leave a fighter with no way out."""
    comes_from: dict[Position, set[Position]] = defaultdict(set)
    exits: dict[Then, set[Position]] = defaultdict(set)
    for position, made in moves.items():
        for each in made:
            exits[each.then].add(position)
            comes_from[each.position].add(position)

    def stuck(ways_out: Iterable[Then]) -> Position | None:
        free = reachable((at for then in ways_out for at in exits[then]), comes_from)
        return next((position for position in moves if position not in free), None)

    def place(at: Position) -> str:
        held = (f"{count} {each.name}" for count, each in zip(at.amounts, counters, strict=True))
        return f"set {at.coin} with {listed(held)}"

    who = character.name.text
    if at := stuck([*_ENDINGS, Then.OTHER_TURN]):
        message = f"a turn that reaches {place(at)} never ends"
        hint = "add a row with `[other turn]`, or a `Go to` that leads out"
        return ENDLESS_TURN.at(sets[at.coin].span, message, hint=hint)
    if at := stuck(_ENDINGS):
        hint = "add a row that gains what is lacking, or a way to win that uses nothing"
        if at.coin == START:
            hint += f"\nthe other fighter, or a lost life, may send the coin back to {START}"
        message = f"{who} can never end the match from {place(at)}"
        return DEAD_END.at(sets[at.coin].span, message, label="no way left to win", hint=hint)
    if counters and not exits[Then.WIN] and not allows_never_winning(character, sets[START]):
        hint = "add a way to win that can be paid for"
        return NEVER_WINS.at(sets[START].span, f"{who} can never reach a `YOU WIN`", hint=hint)
    return None


def _stalemate(
    character: CharacterSyntax, sets: Mapping[str, SetSyntax], moves: Moves
) -> Diagnostic | None:
    code = ALWAYS_SENDS_BACK.code
    is_allowed = sets[START].allows(code) or character.name.comments.allow(code)
    if is_allowed or not _can_be_held(moves):
        return None
    return ALWAYS_SENDS_BACK.at(
        sets[START].span,
        f"{character.name.text} is sure to keep sending the other back, so a match against "
        "a fighter who does the same may never end",
        hint=f"add a row to set {START} that is just `[other turn]`, or one that ends the match",
    )


def _can_be_held(moves: Moves) -> bool:
    """Return whether well-timed send-backs can stop a fighter ending, but not sending back.

    A match that never ends needs this of both fighters, since either would end it if left alone.
    """
    if not any(each.sends_back for made in moves.values() for each in made):
        return False
    turns = {at: ends for at in moves if (ends := _turn_ends(moves, at))}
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


def _turn_ends(moves: Moves, start: Position) -> set[tuple[Position, bool]]:
    """Return where the fighter can be when the other next rolls, and whether it has sent back.

    The result is empty if a life can be lost before then.
    """
    ends, waiting = set(), [(start, False, False)]
    seen = set(waiting)
    for position, was_sent, was_stunned in waiting:
        for after, then, sends_back, stuns, _ in moves[position]:
            sent, stunned = was_sent or sends_back, was_stunned or stuns
            if then in _ENDINGS:
                return set()
            if then is Then.OTHER_TURN and not stunned:
                ends.add((after, sent))
            elif (stage := (after, sent, stunned and then is Then.ROLL_AGAIN)) not in seen:
                seen.add(stage)
                waiting.append(stage)
    return ends


def _never_paid(
    sets: Mapping[str, SetSyntax], is_paid: Mapping[tuple[str, Outcome], bool]
) -> Iterator[Diagnostic]:
    for name, move_set in sets.items():
        for row in move_set.rows:
            unpaid = (at for at in row.cells if not is_paid.get((name, _bare(at.outcome)), True))
            if (cell := next(unpaid, None)) and not row.comments.allow(NEVER_PAID.code):
                uses = " ".join(str(each) for each in cell.outcome.effects if isinstance(each, Use))
                yield NEVER_PAID.at(
                    row.line.span(cell.brackets[0].start) if cell.brackets else cell.action_span,
                    f"`{uses}` can never be paid in set {name}, so its row only passes the turn",
                    hint="use less, raise the counter's most, or add a row that gains it",
                )
