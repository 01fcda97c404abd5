"""Checks that every set can be reached, and that every price be paid, and every match end."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from matrixc.core.diagnostics import Check, Diagnostic, Severity
from matrixc.core.prose import listed
from matrixc.matrix.checks.counters import GUNNER
from matrixc.matrix.checks.outline import Outline, reachable
from matrixc.matrix.checks.ranges import TooManyValuesError
from matrixc.matrix.checks.walk import Graph, Position, Walk
from matrixc.matrix.effects import START, Action, Then, Use, facts_in
from matrixc.matrix.syntax import Cell, CharacterSyntax, SetSyntax
from matrixc.matrix.tables import Mode, Outcome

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
    finds="A set that the fighter can never reach from set A, as friend or as enemy, and to which "
    "the other is never sent.",
    why="Nobody will ever roll on it, so a `Go to` is most likely missing or wrong. If a set "
    "is work in progress, or only an opponent sends you there, put "
    "`// allow: unreachable-set` on its heading.",
    bad=_SOUND.replace("Go to B", "Go again"),
    good=_SOUND,
)

ENDLESS_TURN = Check(
    "endless-turn",
    Severity.ERROR,
    finds="Sets that the fighter can enter, and in which the turn can never end.",
    why="The player would roll for ever, and the other would never get a turn.",
    bad=_SOUND.replace("Go to A", "Go again"),
    good=_SOUND,
)

DEAD_END = Check(
    "dead-end",
    Severity.ERROR,
    finds="Sets that the fighter can enter, and from which they can never win or lose, "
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

NEVER_PAID = Check(
    "never-paid",
    Severity.WARNING,
    finds="A row that uses more of a counter than the fighter can ever have in that set.",
    why="The row always does nothing, and passes the turn.",
    bad=GUNNER.replace("Miss    ", "Volley  [use 4 Ammo] "),
    good=GUNNER.replace("Miss    ", "Volley  [use 3 Ammo] "),
)

CHECKS = (UNREACHABLE_SET, ENDLESS_TURN, DEAD_END, NEVER_WINS, NEVER_PAID)

Sets = Mapping[str, SetSyntax]


def check(outline: Outline, sets: Sets, guesses: Mapping[str, str]) -> Iterator[Diagnostic]:
    """Report the sets that nothing leads to, and those that nothing leads out of."""
    character = outline.character
    # Once mended, a stray row or a bracket with an error may lead anywhere.
    is_broken = bool(character.faults) and any(each.fault for each, _ in character.brackets)
    if START not in sets or character.strays or is_broken:
        return
    # A set that the sheet asks about is one to which it expects an opponent to send it.
    reached = {START, *(each.subject for each in facts_in(outline.effects))}
    found: dict[Mode, list[Diagnostic]] = {}
    for mode in _modes(sets):
        tables = _tables(character, sets, mode)
        walk = Walk(outline, tables, ignores_guards=True, guesses=guesses)
        reached |= {each.coin for each in walk.positions}
        found[mode] = list(_trapped_sets(character, sets, walk))
    yield from by_mode(found)
    unreached = {name: sets[name].targets for name in sets if name not in reached}
    if any(_leads_anywhere(each, sets) for each in character.sets if each.name in reached):
        return
    for name in unreached:
        if not sets[name].allows(UNREACHABLE_SET.code):
            callers = [other for other, targets in unreached.items() if name in targets]
            yield _unreachable(sets[name], [other for other in callers if other != name])


def check_counted(outline: Outline, sets: Sets) -> Iterator[Diagnostic]:
    """Report what the counters and conditions of a sound character put out of its reach."""
    if not outline.effects:
        return
    found: dict[Mode, list[Diagnostic]] = {}
    is_paid: dict[tuple[str, Outcome], bool] = defaultdict(bool)
    for mode in _modes(sets):
        tables = _tables(outline.character, sets, mode)
        try:
            walk = Walk(outline, tables, outline.private)
        except TooManyValuesError:
            walk = Walk(outline, tables)
        found[mode] = list(_trapped_position(outline.character, sets, walk))
        for cell, paid in walk.is_paid.items():
            is_paid[cell] |= paid
    yield from by_mode(found)
    yield from _never_paid(sets, is_paid)


def _modes(sets: Sets) -> list[Mode]:
    tables = [move_set.columns for move_set in sets.values() if move_set.columns]
    return [mode for mode in Mode if not tables or any(mode in each for each in tables)]


def by_mode(found: Mapping[Mode, list[Diagnostic]]) -> Iterator[Diagnostic]:
    """Yield each fault once, naming the kind of match if it is not in all of them."""
    for fault in dict.fromkeys(each for faults in found.values() for each in faults):
        where = [mode for mode in found if fault in found[mode]]
        between = f"between {where[0].plural}, " if len(where) < len(found) else ""
        yield replace(fault, message=between + fault.message)


def _tables(character: CharacterSyntax, sets: Sets, mode: Mode) -> dict[str, list[Outcome]]:
    """Return each set's cells. A set with a reported fault may yet hold anything, so it wins."""
    tables: dict[str, list[Outcome]] = {name: [] for name in sets}
    for move_set in character.sets:
        table = tables[move_set.name]
        is_sound = _covers_its_dice(move_set) and not _leads_anywhere(move_set, sets)
        for row in move_set.rows:
            if cell := move_set.cell(row, mode):
                table.append(_bare(cell))
            else:
                table += (Outcome("", Action.GOTO, at) for at in sorted(row.may_lead_to or ()))
            is_sound &= cell is not None and (cell.outcome.target or START) in sets
        if not is_sound:
            table.append(Outcome("", Action.WIN))
    return {name: list(dict.fromkeys(table)) for name, table in tables.items()}


def _bare(cell: Cell) -> Outcome:
    return replace(cell.outcome, text="")


def _leads_anywhere(move_set: SetSyntax, sets: Sets) -> bool:
    is_lost = move_set.lost_row or sets[move_set.name] is not move_set
    return is_lost or any(not row.cells and row.may_lead_to is None for row in move_set.rows)


def _covers_its_dice(move_set: SetSyntax) -> bool:
    dice = move_set.dice
    if dice is None:
        return False
    return {result for row in move_set.rows for result in row.results(dice)} >= dice.ways.keys()


def allows(character: CharacterSyntax, start: SetSyntax, check: Check) -> bool:
    """Return whether a fault of the whole character is allowed, at its name or in its first set."""
    return start.allows(check.code) or character.name.comments.allow(check.code)


def _groups(walk: Walk, stuck: set[Position], sets: Sets) -> Iterator[list[str]]:
    """Yield the sets of each group of stuck positions that lead to one another."""
    touching: Graph = defaultdict(set)
    for position in stuck:
        for after in walk.moves[position] & stuck:
            touching[position].add(after)
            touching[after].add(position)
    while stuck:
        group = reachable([next(at for at in walk.positions if at in stuck)], touching)
        stuck = stuck - group
        coins = {at.coin for at in group if at.moment is None} or {at.coin for at in group}
        yield [name for name in sets if name in coins]


def _trapped_sets(character: CharacterSyntax, sets: Sets, walk: Walk) -> Iterator[Diagnostic]:
    who, (endless, dead) = character.name.text, walk.traps()

    has_rules = bool(character.special_rules)

    def spelt(names: list[str]) -> str:
        return f"set{'s' if len(names) > 1 else ''} {listed(names)}"

    for names in _groups(walk, endless, sets):
        yield ENDLESS_TURN.at(
            sets[names[0]].span,
            f"a turn that reaches set {names[0]} never ends",
            label=f"every row of {spelt(names)} says to roll again",
            hint="give one of those rows `[other turn]`, `YOU WIN` or a `Go to` that leads out",
        )
    for names in _groups(walk, dead, sets):
        yield DEAD_END.at(
            sets[names[0]].span,
            f"{who} can never end the match from set {names[0]}",
            label=f"no row of {spelt(names)}{' that its rules let it roll' * has_rules} wins,"
            " loses or leads out",
            hint="give one of those rows `YOU WIN`, or a `Go to` a set that has one",
        )
    if not (endless or dead or walk.can_win or allows(character, sets[START], NEVER_WINS)):
        yield NEVER_WINS.at(
            sets[START].span,
            f"{who} can never reach a `YOU WIN`",
            label="every way from here ends in `YOU LOSE`"
            + " or `DRAW`" * bool(walk.exits[Then.DRAW]),
            hint="add a winning row; if it is meant so, add "
            f"`// allow: {NEVER_WINS.code}` to this line",
        )


def _trapped_position(character: CharacterSyntax, sets: Sets, walk: Walk) -> Iterator[Diagnostic]:
    who, (endless, dead) = character.name.text, walk.traps()
    at = next((each for each in walk.positions if each in (endless or dead)), None)
    if at is None:
        if not (walk.can_win or allows(character, sets[START], NEVER_WINS)):
            hint = "add a way to win that can be paid for"
            yield NEVER_WINS.at(sets[START].span, f"{who} can never reach a `YOU WIN`", hint=hint)
        return
    held = [f"{count} {name}" for count, name in zip(at.amounts, walk.listed, strict=True)]
    place = f"set {at.coin} with {listed(held)}" if held else f"set {at.coin}"
    if endless:
        hint = "add a row with `[other turn]`, or a `Go to` that leads out"
        yield ENDLESS_TURN.at(
            sets[at.coin].span, f"a turn that reaches {place} never ends", hint=hint
        )
        return
    hint = "add a row that gains what is lacking, or a way to win that uses nothing"
    if at.coin == START:
        hint += f"\nthe other fighter, or a lost life, may send you back to set {START}"
    message = f"{who} can never end the match from {place}"
    yield DEAD_END.at(sets[at.coin].span, message, label="no way left to win", hint=hint)


def _never_paid(sets: Sets, is_paid: Mapping[tuple[str, Outcome], bool]) -> Iterator[Diagnostic]:
    for name, move_set in sets.items():
        for row in move_set.rows:
            unpaid = (at for at in row.cells if not is_paid.get((name, _bare(at)), True))
            if (cell := next(unpaid, None)) and not row.comments.allow(NEVER_PAID.code):
                uses = " ".join(str(each) for each in cell.outcome.effects if isinstance(each, Use))
                yield NEVER_PAID.at(
                    row.line.span(cell.brackets[0].start) if cell.brackets else cell.action_span,
                    f"`{uses}` can never be paid in set {name}, so its row only passes the turn",
                    hint="use less, raise the counter's most, or add a row that gains it",
                )


def _unreachable(move_set: SetSyntax, callers: list[str]) -> Diagnostic:
    name = move_set.name
    label = f"no row says `Go to {name}`"
    if callers:
        verb = "leads here, and it is" if len(callers) == 1 else "lead here, and they are"
        label = f"only {listed(callers)} {verb} out of reach too"
    return UNREACHABLE_SET.at(
        move_set.span,
        f"nothing leads from set {START} to set {name}",
        label=label,
        hint=f"end a row with `Go to {name}` in a set that is in play, or remove set {name}\n"
        f"if it is work in progress, add `// allow: {UNREACHABLE_SET.code}` to this line",
    )
