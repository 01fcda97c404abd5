"""Checks that every set can be reached, and that every turn and match can end."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar, assert_never

from matrixc.core.diagnostics import Check, Diagnostic, Severity
from matrixc.core.prose import listed
from matrixc.matrix.effects import START, Then
from matrixc.matrix.syntax import CharacterSyntax, SetSyntax
from matrixc.matrix.tables import Mode

_SOUND = """\
SET A
2-9    Jab            [other turn]
10-11  Start to spin  Go to B
12     Haymaker       YOU WIN

SET B
2-9    Spin           Go again
10-12  Fall over      Go to A
"""

UNREACHABLE_SET = Check(
    "unreachable-set",
    Severity.ERROR,
    finds="A set that the coin can never reach from set A, as friend or as enemy.",
    why="Nobody will ever roll on it, so a `Go to` is most likely missing or wrong. While a set "
    "is work in progress, put `// allow: unreachable-set` on its heading.",
    bad=_SOUND.replace("Go to B", "Go again"),
    good=_SOUND,
)

ENDLESS_TURN = Check(
    "endless-turn",
    Severity.ERROR,
    finds="Sets that the coin can enter, and in which the turn can never end.",
    why="The player would roll for ever, and the other would never get a turn.",
    bad=_SOUND.replace("Go to A", "Go again"),
    good=_SOUND,
)

DEAD_END = Check(
    "dead-end",
    Severity.ERROR,
    finds="Sets that the coin can enter, and from which the fighter can never win or lose, "
    "whether for want of a row or because a counter has run out.",
    why="If both fighters got stuck like this, the match would never end.",
    bad=_SOUND.replace("Go to A", "[other turn]"),
    good=_SOUND,
)

NEVER_WINS = Check(
    "never-wins",
    Severity.WARNING,
    finds="A character that can reach `YOU LOSE` but no `YOU WIN`.",
    why="It can win only when the other fighter rolls a `YOU LOSE`.",
    bad=_SOUND.replace("YOU WIN", "YOU LOSE"),
    good=_SOUND,
)

CHECKS = (UNREACHABLE_SET, ENDLESS_TURN, DEAD_END, NEVER_WINS)

_Node = TypeVar("_Node")


class _Trap(Enum):
    """A way in which a group of sets fails to lead to a win."""

    ENDLESS_TURN = auto()
    DEAD_END = auto()
    NEVER_WINS = auto()


@dataclass
class _Flow:
    """Where the coin can go in one kind of match."""

    moves: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    exits: dict[Then, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The sets that have a row of each kind."""
    unsure: set[str] = field(default_factory=set)
    """The sets with a reported fault. Once mended they may hold any action, so none is a trap."""
    lead_anywhere: set[str] = field(default_factory=set)


def check(
    character: CharacterSyntax, sets: Mapping[str, SetSyntax], guesses: Mapping[str, str]
) -> Iterator[Diagnostic]:
    """Report the sets that the coin cannot reach, and those in which it is trapped."""
    if START not in sets or character.strays:
        return
    tables = [move_set.columns for move_set in sets.values() if move_set.columns]
    modes = [mode for mode in Mode if not tables or any(mode in each for each in tables)]
    reached: set[str] = set()
    found: dict[tuple[_Trap, tuple[str, ...]], list[Mode]] = defaultdict(list)
    for mode in modes:
        flow = _flow(character, sets, guesses, mode)
        live = reachable([START], flow.moves)
        reached |= set(sets) if live & flow.lead_anywhere else live
        for trap in _traps(flow, [name for name in sets if name in live]):
            found[trap].append(mode)
    for (fault, names), where in found.items():
        if not (fault is _Trap.NEVER_WINS and allows_never_winning(character, sets[START])):
            between = f"between {where[0].plural}, " if len(where) < len(modes) else ""
            yield _trap_fault(fault, character, sets[names[0]], names, between)
    unreached = {name: sets[name].targets for name in sets if name not in reached}
    for name in unreached:
        if not sets[name].allows(UNREACHABLE_SET.code):
            callers = [other for other, targets in unreached.items() if name in targets]
            yield _unreachable(sets[name], [other for other in callers if other != name])


def _flow(
    character: CharacterSyntax,
    sets: Mapping[str, SetSyntax],
    guesses: Mapping[str, str],
    mode: Mode,
) -> _Flow:
    """Follow every row in one kind of match, taking a mistyped target as its guess."""
    flow = _Flow()
    for move_set in character.sets:
        name = move_set.name
        if move_set.lost_row or sets[name] is not move_set:
            flow.lead_anywhere.add(name)
        if name in flow.lead_anywhere or not _covers_its_dice(move_set):
            flow.unsure.add(name)
        for row in move_set.rows:
            cell = move_set.cell(row, mode)
            if cell is None:
                flow.unsure.add(name)
                if row.may_lead_to is not None:
                    flow.moves[name] |= row.may_lead_to
                elif not row.cells:
                    flow.lead_anywhere.add(name)
                continue
            coin, then = cell.outcome.target or name, cell.outcome.action.then
            if coin not in sets:
                flow.unsure.add(name)
                coin = guesses.get(coin, name)
            flow.moves[name].add(coin)
            flow.exits[then].add(name)
    return flow


def _covers_its_dice(move_set: SetSyntax) -> bool:
    dice = move_set.dice
    if dice is None:
        return False
    return len({result for row in move_set.rows for result in row.results(dice)}) == len(dice.ways)


def _traps(flow: _Flow, live: list[str]) -> Iterator[tuple[_Trap, tuple[str, ...]]]:
    """Yield each group of sets that has no way out, with the worst fault that it has."""
    comes_from: dict[str, set[str]] = defaultdict(set)
    for name in live:
        for target in flow.moves[name]:
            comes_from[target].add(name)
    wins = flow.exits[Then.WIN] | flow.unsure
    endings = wins | flow.exits[Then.LOSE]
    # A set that passes the turn is itself an exit, so following its moves here changes nothing.
    endless = set(live) - reachable(endings | flow.exits[Then.OTHER_TURN], comes_from)
    dead = set(live) - reachable(endings | endless, comes_from)
    for fault, stuck in ((_Trap.ENDLESS_TURN, endless), (_Trap.DEAD_END, dead)):
        touching = {name: (flow.moves[name] | comes_from[name]) & stuck for name in stuck}
        for name in live:
            if name in stuck:
                group = reachable([name], touching)
                stuck -= group
                yield fault, tuple(each for each in live if each in group)
                wins = wins | group
    if wins.isdisjoint(live):
        yield _Trap.NEVER_WINS, (START,)


def reachable(starts: Iterable[_Node], graph: Mapping[_Node, Iterable[_Node]]) -> set[_Node]:
    """Return `starts` and everything that can be reached from them."""
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        for name in graph.get(waiting.pop(), ()):
            if name not in seen:
                seen.add(name)
                waiting.append(name)
    return seen


def allows_never_winning(character: CharacterSyntax, start: SetSyntax) -> bool:
    return start.allows(NEVER_WINS.code) or character.name.comments.allow(NEVER_WINS.code)


def _trap_fault(
    fault: _Trap, character: CharacterSyntax, first: SetSyntax, names: tuple[str, ...], between: str
) -> Diagnostic:
    who = character.name.text
    group = f"set{'s' if len(names) > 1 else ''} {listed(names)}"
    match fault:
        case _Trap.ENDLESS_TURN:
            return ENDLESS_TURN.at(
                first.span,
                f"{between}a turn that reaches set {first.name} never ends",
                label=f"every row of {group} says to roll again",
                hint="give one of those rows `[other turn]`, `YOU WIN` or a `Go to` that leads out",
            )
        case _Trap.DEAD_END:
            return DEAD_END.at(
                first.span,
                f"{between}{who} can never end the match from set {first.name}",
                label=f"no row of {group} wins, loses or leads out",
                hint="give one of those rows `YOU WIN`, or a `Go to` a set that has one",
            )
        case _Trap.NEVER_WINS:
            return NEVER_WINS.at(
                first.span,
                f"{between}{who} can never reach a `YOU WIN`",
                label="every way from here ends in `YOU LOSE`",
                hint="add a winning row; if it is meant so, add "
                f"`// allow: {NEVER_WINS.code}` to this line",
            )
        case _:
            assert_never(fault)


def _unreachable(move_set: SetSyntax, callers: list[str]) -> Diagnostic:
    name = move_set.name
    label = f"no row says `Go to {name}`"
    if callers:
        verb = "leads here, and it is" if len(callers) == 1 else "lead here, and they are"
        label = f"only {listed(callers)} {verb} out of reach too"
    return UNREACHABLE_SET.at(
        move_set.span,
        f"the coin can never get from set {START} to set {name}",
        label=label,
        hint=f"end a row with `Go to {name}` in a set that is in play, or remove set {name}\n"
        f"if it is work in progress, add `// allow: {UNREACHABLE_SET.code}` to this line",
    )
