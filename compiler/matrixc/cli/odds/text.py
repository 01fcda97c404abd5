"""Odds for reading: a pair, a ranking, and exact fractions."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

import numpy as np

from matrixc.cli import console, figures
from matrixc.core.prose import listed, percent
from matrixc.matrix.odds.estimate import Strength
from matrixc.matrix.odds.exact import spell
from matrixc.matrix.odds.grid import Grid
from matrixc.matrix.odds.results import Matchup
from matrixc.matrix.odds.strength import Ranking

_MOST_COLUMNS = 40
_HEAD = 6


def pair(grid: Grid, kind: str) -> list[str]:
    """Describe two characters in both orders, or one against itself."""
    if len(grid.names) == 1:
        return _mirror(grid, kind)
    names = [figures.name(name) for name in grid.names]
    wins, draws = grid.first_wins, grid.draws
    first, second = (
        np.array([wins[at], 1 - wins[at] - draws[at], draws[at], grid.turns[at], grid.rolls[at]])
        for at in ((0, 1), (1, 0))
    )
    second[:2] = second[1], second[0]
    cases = (names[0], first), (names[1], second), ("by a toss", (first + second) / 2)
    can_draw = bool(first[2] or second[2])
    rows = [
        (
            who,
            figures.win_chance(won),
            figures.win_chance(max(lost, 0)),
            *[percent(drawn, 1)] * can_draw,
            *map(figures.amount, lengths),
        )
        for who, (won, lost, drawn, *lengths) in cases
    ]
    heads = ["Goes first", f"{names[0]} wins", f"{names[1]} wins", *["Draws"] * can_draw]
    heads += ["Turns", "Rolls"]
    mirrors = [
        f"{percent(wins[at, at], 1)} for {names[at]}" for at in (0, 1) if not np.isnan(wins[at, at])
    ]
    remarks = ["Turns and rolls are the average for a match."]
    if mirrors:
        remarks.append(f"In a mirror match, going first wins {' and '.join(mirrors)}.")
    return [
        figures.heading(f"{grid.names[0]} against {grid.names[1]}, {kind}"),
        "",
        *figures.table("<" + ">" * (len(heads) - 1), heads, rows),
        "",
        *map(figures.remark, remarks),
    ]


def _mirror(grid: Grid, kind: str) -> list[str]:
    drawn = f", and {percent(grid.draws[0, 0], 2)} are drawn" if grid.draws[0, 0] else ""
    return [
        figures.heading(f"{grid.names[0]} in a mirror match, {kind}"),
        "",
        f"  Whoever goes first wins {percent(grid.first_wins[0, 0], 2)} of matches{drawn}.",
        f"  On average a match takes {figures.amount(grid.turns[0, 0])} turns"
        f" and {figures.amount(grid.rolls[0, 0])} rolls.",
    ]


def ranking(ranked: Ranking, kind: str) -> list[str]:
    """Rank the characters, with every pairing if there is room."""
    grid = ranked.grid
    lines = [figures.heading(f"{len(grid.names):,} characters, {kind}"), ""]
    full = _with_pairings(ranked) if len(grid.names) <= _MOST_COLUMNS else []
    if full and max(map(figures.shown_width, full)) <= figures.screen_width():
        lines += [*full, "", figures.remark("The grid gives the row's chance to beat the column.")]
    else:
        rows = (
            [*_standing(ranked, at), figures.bar(ranked.strengths[at], 30)] for at in ranked.order
        )
        lines += [*figures.table("><><", ["", "Character", "Strength", ""], rows), ""]
        lines.append(figures.remark("For every pairing, add --format csv."))
    meaning = "Strength is the average chance to win, when a toss decides who goes first."
    lines.append(figures.remark(meaning))
    if np.nansum(grid.draws):
        lines.append(figures.remark("A draw counts as half a win."))
    if bosses := ranked.bosses:
        lines.append(figures.remark(f"It leaves out matches against a boss: {listed(bosses)}."))
    if drafts := ranked.drafts:
        lines.append(figures.remark(f"Outside the cast, and nobody's opponent: {listed(drafts)}."))
    return lines


def simulated(strengths: Sequence[Strength], caveats: Sequence[str]) -> list[str]:
    """Rank the characters as far as can be told while their odds are being solved."""
    if not caveats:
        return []
    rows = (
        (
            figures.name(each.name),
            percent(each.wins),
            f"{percent(each.low)} to {percent(each.high)}",
        )
        for each in strengths
    )
    return [
        figures.heading("Simulated, until the exact figures replace them"),
        *map(figures.remark, caveats),
        "",
        *figures.table("<>>", ["Character", "Strength", "95% interval"], rows),
        "",
    ]


def _standing(ranked: Ranking, at: int) -> list[str]:
    name = figures.name(ranked.grid.names[at])
    if not ranked.opposed[at]:
        return ["", name, "no odds"]
    strength = figures.win_chance(ranked.strengths[at], bold=True)
    return [str(ranked.ranks[at]), name, strength]


def _with_pairings(ranked: Ranking) -> list[str]:
    grid, order = ranked.grid, ranked.order
    heads = [grid.names[at][:_HEAD] for at in order]
    if len(set(heads)) < len(heads):
        heads = [f"v {ranked.ranks[at]}" for at in order]
    rows = (
        _standing(ranked, a)
        + [
            console.style("·", dim=True)
            if a == b or grid.gap(a, b)
            else figures.win_chance(grid.wins[a, b])
            for b in order
        ]
        for a in order
    )
    return figures.table("><>" + ">" * len(order), ["", "Character", "Strength", *heads], rows)


def exact_lines(matchups: Iterable[Matchup[Fraction]], kind: str) -> Iterator[str]:
    yield figures.heading(f"Exact odds, {kind}")
    for each in matchups:
        yield ""
        yield figures.heading(f"{each.first} goes first against {each.second}")
        rows = [
            ("Chance to win", percent(each.first_wins, 2), spell(each.first_wins)),
            *[("Chance to draw", percent(each.draws, 2), spell(each.draws))] * bool(each.draws),
            ("Average turns", _rounded(each.turns), spell(each.turns)),
            ("Average rolls", _rounded(each.rolls), spell(each.rolls)),
        ]
        yield from figures.table("<><", [], rows)


def _rounded(number: Fraction) -> str:
    # It may be too large for a float.
    value = Decimal(number.numerator) / number.denominator
    return f"{value:,.2f}" if value < 10**9 else f"{value:.2e}"
