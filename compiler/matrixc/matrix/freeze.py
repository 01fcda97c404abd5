"""Freezes the syntax of a character that has no errors as tables."""

from matrixc.matrix.syntax import CharacterSyntax, RowSyntax, SetSyntax
from matrixc.matrix.tables import Character, Mode, MoveSet, Outcome, Row


def frozen(syntax: CharacterSyntax) -> Character:
    """Build the tables of a character that has no errors."""
    description = " ".join(line.text for line in syntax.prose if line.text)
    sets = tuple(map(_move_set, syntax.ordered_sets))
    counters = tuple(each.counter for each in syntax.counters)
    byline = syntax.byline.text if syntax.byline else ""
    return Character(
        syntax.name.text,
        description,
        sets,
        syntax.lives,
        counters,
        byline,
        rules=syntax.special_rules,
        notes=tuple(syntax.rules_for_people),
    )


def _move_set(syntax: SetSyntax) -> MoveSet:
    dice = syntax.dice
    assert dice is not None and syntax.columns is not None

    def outcome(row: RowSyntax, mode: Mode) -> Outcome | None:
        cell = syntax.cell(row, mode)
        return cell.outcome if cell else None

    rows = [
        Row(row.totals(dice), outcome(row, Mode.FRIEND), outcome(row, Mode.ENEMY), row.origin)
        for row in syntax.rows
    ]
    rows.sort(key=lambda row: row.rolls[0])
    columns = tuple(mode for mode in Mode if mode in syntax.columns)
    return MoveSet(syntax.name, syntax.title, dice, tuple(rows), columns)
