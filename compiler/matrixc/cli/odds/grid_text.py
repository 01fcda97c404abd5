"""The odds of a pair, or of a roster, for reading."""

from matrixc.cli import console, figures
from matrixc.core.prose import percent
from matrixc.matrix.odds.floats import Grid
from matrixc.matrix.tables import Mode

_HEAD = 6
_MOST_COLUMNS = 40


def pair(grid: Grid, mode: Mode) -> list[str]:
    """Two characters in both orders, or one against itself."""
    if len(grid.names) == 1:
        return _mirror(grid, mode)
    names = [figures.name(name) for name in grid.names]
    wins, turns, rolls = grid.first_wins, grid.turns, grid.rolls
    cases = [
        (names[0], wins[0, 1], turns[0, 1], rolls[0, 1]),
        (names[1], 1 - wins[1, 0], turns[1, 0], rolls[1, 0]),
        (
            "by a toss",
            grid.wins[0, 1],
            (turns[0, 1] + turns[1, 0]) / 2,
            (rolls[0, 1] + rolls[1, 0]) / 2,
        ),
    ]
    rows = [
        (who, figures.win_chance(won), figures.win_chance(1 - won), *map(figures.amount, lengths))
        for who, won, *lengths in cases
    ]
    heads = ["Goes first", f"{names[0]} wins", f"{names[1]} wins", "Turns", "Rolls"]
    mirrors = " and ".join(f"{percent(wins[at, at], 1)} for {names[at]}" for at in (0, 1))
    return [
        figures.heading(f"{grid.names[0]} against {grid.names[1]}, as {mode.plural}"),
        "",
        *figures.table("<>>>>", heads, rows),
        "",
        figures.remark("Turns and rolls are the average for a match."),
        figures.remark(f"In a mirror match, going first wins {mirrors}."),
    ]


def _mirror(grid: Grid, mode: Mode) -> list[str]:
    return [
        figures.heading(f"{grid.names[0]} in a mirror match, as {mode.plural}"),
        "",
        f"  Whoever goes first wins {percent(grid.first_wins[0, 0], 1)} of matches.",
        f"  On average a match takes {figures.amount(grid.turns[0, 0])} turns"
        f" and {figures.amount(grid.rolls[0, 0])} rolls.",
    ]


def ranking(grid: Grid, mode: Mode) -> list[str]:
    """With every pairing, if there is room."""
    lines = [figures.heading(f"{len(grid.names):,} characters, as {mode.plural}"), ""]
    full = _with_pairings(grid) if len(grid.names) <= _MOST_COLUMNS else []
    if full and max(map(figures.shown_width, full)) <= figures.screen_width():
        lines += [*full, "", figures.remark("The grid gives the row's chance to beat the column.")]
    else:
        rows = ([*_standing(grid, at), figures.bar(grid.strengths[at], 30)] for at in grid.ranking)
        lines += [*figures.table("><><", ["", "Character", "Strength", ""], rows), ""]
        lines.append(figures.remark("For every pairing, add --format csv."))
    meaning = "Strength is the average chance to win, when a toss decides who goes first."
    return [*lines, figures.remark(meaning)]


def _standing(grid: Grid, at: int) -> list[str]:
    strength = figures.win_chance(grid.strengths[at], bold=True)
    return [str(grid.ranks[at]), figures.name(grid.names[at]), strength]


def _with_pairings(grid: Grid) -> list[str]:
    order = grid.ranking
    heads = [grid.names[at][:_HEAD] for at in order]
    if len(set(heads)) < len(heads):
        heads = [f"v {grid.ranks[at]}" for at in order]
    rows = (
        _standing(grid, a)
        + [
            console.style("·", dim=True) if a == b else figures.win_chance(grid.wins[a, b])
            for b in order
        ]
        for a in order
    )
    return figures.table("><>" + ">" * len(order), ["", "Character", "Strength", *heads], rows)
