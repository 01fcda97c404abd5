"""Warns of rows that can be played, but whose story does not fit what they do."""

import re
from collections.abc import Iterator, Mapping

from matrixc.core.diagnostics import Check, Diagnostic, Fix, Label, Severity
from matrixc.matrix.effects import Action
from matrixc.matrix.syntax import Cell, SetSyntax
from matrixc.matrix.tables import Mode

_FINISH = """\
SET A
#     If Friend          If Enemy
2-12  Tap out – YOU WIN  Knock out – YOU KILL/WIN
"""

KILLS_FRIEND = Check(
    "kills-friend",
    Severity.WARNING,
    finds="`YOU KILL/WIN` in an `If Friend` column.",
    why="Nobody dies in a match between friends, so the two columns may have been swapped.",
    bad=_FINISH.replace("YOU WIN", "YOU KILL/WIN"),
    good=_FINISH,
)

_WEAPONS = """\
SET A
2-9  Jab                [other turn]
10   Reveal your sword  Go to C
11   Reveal your sword  Go to C
12   Reveal your guns   Go to D

SET C – SWORD
2-12  Swing  YOU WIN

SET D – GUNS
2-12  Fire  YOU WIN
"""

SUSPICIOUS_TARGET = Check(
    "suspicious-target",
    Severity.WARNING,
    finds="A row that reveals one weapon but leads to the set of another.",
    why="It happens when rows are copied from a character whose sets are in another order.",
    bad=_WEAPONS.replace("Go to C", "Go to D", 1),
    good=_WEAPONS,
)

CHECKS = (KILLS_FRIEND, SUSPICIOUS_TARGET)

_REVEAL = re.compile(
    r"\b(?:reveal|draw|pull out|take out|bring out|whip out|unsheathe?|grab|pick up|switch to)"
    r"s? +(.+)",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")


def check(sets: Mapping[str, SetSyntax]) -> Iterator[Diagnostic]:
    titles = {name: _singulars(move_set.title) for name, move_set in sets.items()}
    for move_set in sets.values():
        has_friends = Mode.FRIEND in (move_set.columns or ())
        for row in (row for row in move_set.rows if not row.borrowed):
            friend = move_set.cell(row, Mode.FRIEND) if has_friends else None
            found = [_suspicious(cell, move_set, sets, titles) for cell in row.cells]
            for fault in filter(None, [friend and _kills(friend), *found]):
                if not row.comments.allow(fault.code):
                    yield fault


def _kills(cell: Cell) -> Diagnostic | None:
    if cell.outcome.action is not Action.KILL:
        return None
    return KILLS_FRIEND.at(
        cell.action_span,
        "this row kills a friend",
        label="in the `If Friend` column",
        hint=f"write `YOU WIN`; if it is meant so, add `// allow: {KILLS_FRIEND.code}` to the row",
        fix=Fix("Write `YOU WIN`", cell.action_span, "YOU WIN"),
    )


def _suspicious(
    cell: Cell, here: SetSyntax, sets: Mapping[str, SetSyntax], titles: Mapping[str, set[str]]
) -> Diagnostic | None:
    """Report a cell that reveals the weapon of one set but leads to another."""
    target, span = cell.outcome.target, cell.target_span
    revealed = _REVEAL.search(cell.outcome.text) if target else None
    if not (revealed and span and target and target in sets):
        return None
    words = _singulars(revealed[1])
    if not words.isdisjoint(titles[target]):
        return None
    for name, title in titles.items():
        # A weapon's own set may well lead on to its finish: "Draw the sword across", Go to CX.
        if title and title <= words and name != here.name and not target.startswith(name):
            actual = sets[target].title or f"set {target}"
            return SUSPICIOUS_TARGET.at(
                span,
                f'"{cell.outcome.text}" leads to {actual}, not to {sets[name].title}',
                label=f"did you mean {name}?",
                related=[Label(sets[name].span, f"{sets[name].title} is set {name}")],
                hint=f"write `Go to {name}`; if it is meant so, add "
                f"`// allow: {SUSPICIOUS_TARGET.code}` to the row",
                fix=Fix(f"Go to {name}", span, name),
            )
    return None


def _singulars(text: str) -> set[str]:
    """Return the words without plural endings, so that `gun(s)` equals GUNS and `knife` KNIVES."""
    words = _WORD.findall(text.casefold().replace("(s)", ""))
    return {re.sub(r"(ves|fe|ff)$", "f", word).rstrip("es") or word for word in words}
