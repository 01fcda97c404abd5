"""Odds for reading: one character's report, a pair, a ranking, and exact fractions."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from matrixc.cli import console, figures
from matrixc.core.prose import counted, listed, percent, shortened
from matrixc.matrix.effects import Action
from matrixc.matrix.odds.exact import spell
from matrixc.matrix.odds.grid import Grid
from matrixc.matrix.odds.results import Ending, Lengths, Matchup, Report, Rival
from matrixc.matrix.odds.strength import Ranking
from matrixc.matrix.tables import Character, Outcome

_MOST_COLUMNS = 40
_HEAD = 6
_MOST_ROWS = 12
_MOST_BARS = 8
_KEY_ROWS = 6
_LEAST_SWING = 0.0005


def report_lines(report: Report, character: Character, kind: str, target: float) -> list[str]:
    rivals = [each for each in report.rivals if each.counts]
    bosses = [each for each in report.rivals if not each.counts]
    others = counted(len(rivals), "opponent")
    found = [figures.heading(f"{report.name} against {others}, {kind}"), ""]
    found += _summary(report)
    for title, body in (
        ("Chance to beat each opponent", _rivals(rivals)),
        ("Bosses, who count in no other figure", _rivals(bosses) if bosses else []),
        ("How long matches last", _lengths(report.lengths)),
        ("How matches end", _endings(report.endings)),
        ("Where the rolls are made", _sets(report, character)),
        ("The rows that matter most", _key_rows(report, character)),
    ):
        found += ["", figures.heading(title), *body] if body else []
    if abs(report.strength - target) > 0.01:
        hint = f"`matrixc balance` finds the fewest edits that reach {100 * target:g}%."
        found += ["", figures.remark(hint)]
    return found


def _summary(report: Report) -> list[str]:
    turns, rolls = figures.amount(report.turns), figures.amount(report.rolls)
    strength = figures.win_chance(report.strength, bold=True)
    rows = [
        ("Strength", f"wins {strength} of matches, where 50% is even"),
        ("Rank", f"{report.rank:,} of {len(report.rivals) + 1:,}"),
        ("First turn", f"wins at once {percent(report.first_turn_win, 1)} of the time"),
        ("Average match", f"{turns} turns, {rolls} rolls"),
    ]
    return figures.table("<<", [], rows)


def _rivals(rivals: list[Rival]) -> list[str]:
    rows = [
        [
            figures.name(rival.name),
            percent(rival.going_first, 1),
            percent(rival.going_second, 1),
            figures.win_chance(rival.wins, bold=True),
            figures.bar(rival.wins),
        ]
        for rival in sorted(rivals, key=lambda rival: -rival.wins)
    ]
    if len(rows) > _MOST_ROWS:
        half = _MOST_ROWS // 2 - 1
        rows[half:-half] = [[figures.remark(f"({len(rows) - 2 * half:,} more)"), "", "", "", ""]]
    return figures.table("<>>><", ["", "Going first", "Going second", "Overall", ""], rows)


def _lengths(lengths: Lengths) -> list[str]:
    merged = -(-len(lengths.bars) // _MOST_BARS)
    chances = {}
    shown = len(lengths.bars) // merged * merged
    for at in range(0, shown, merged):
        bars = lengths.bars[at : at + merged]
        low, high = at * lengths.width + 1, (at + len(bars)) * lengths.width
        span = "" if low == high else f"{figures.whole(low)} to "
        chances[f"{span}{figures.whole(high)} {'turn' if high == 1 else 'turns'}"] = sum(bars)
    if (longer := sum(lengths.bars[shown:]) + lengths.longer) > 1e-9:
        chances["longer"] = longer
    top = max(chances.values())
    rows = [(span, percent(each, 1), figures.bar(each / top)) for span, each in chances.items()]
    half, most = figures.whole(lengths.median), figures.whole(lengths.nine_in_ten)
    summary = f"  Half are over by turn {half}, and nine in ten by turn {most}."
    return [*figures.table(">><", [], rows), figures.remark(summary)]


def _endings(endings: tuple[Ending, ...]) -> list[str]:
    shown = sorted(endings, key=lambda ending: -ending.chance)[:_MOST_ROWS]
    rows = [
        (
            "Won" if each.won else "Lost",
            console.style(_way(each)),
            percent(each.chance, 1),
            figures.bar(each.chance, 40, "green" if each.won else "red"),
        )
        for each in endings
        if each in shown
    ]
    return figures.table("<<><", [], rows) + _more(len(endings), "rarer ending")


def _way(ending: Ending) -> str:
    if ending.set is None:
        return (
            "the opponent rolls a win"
            if ending.action is Action.WIN
            else "the opponent rolls YOU LOSE"
        )
    return f"{Outcome('', ending.action).instruction} in set {ending.set}"


def _sets(report: Report, character: Character) -> list[str]:
    shares = report.set_shares
    shown = sorted(shares, key=lambda name: -shares[name])[:_MOST_ROWS]
    rows = [
        (
            figures.name(name),
            figures.name(character.set_named[name].title),
            percent(share, 1),
            figures.bar(share, 40),
        )
        for name, share in shares.items()
        if name in shown
    ]
    return figures.table("<<><", [], rows) + _more(len(shares), "quieter set")


def _more(count: int, noun: str) -> list[str]:
    left = count - _MOST_ROWS
    return [figures.remark(f"  and {counted(left, noun)}")] if left > 0 else []


def _key_rows(report: Report, character: Character) -> list[str]:
    telling = [row for row in report.key_rows if abs(row.swing) >= _LEAST_SWING]
    if not telling:
        return ["  No row moves the chance of winning by as much as a tenth of a point."]
    rows = [
        (
            figures.name(row.set),
            shortened(character.set_named[row.set].dice.spell(row.rolls), 12),
            console.style(shortened(row.outcome.text, 30)),
            console.style(row.outcome.orders),
            figures.amount(row.times),
            console.style(f"{100 * row.swing:+.1f}", fg="green" if row.swing > 0 else "red"),
        )
        for row in telling[:_KEY_ROWS]
    ]
    return [
        *figures.table("<<<<>>", ["Set", "Roll", "Maneuver", "Go To", "Times", "Swing"], rows),
        figures.remark("  Times: how often the row comes up in a match."),
        figures.remark("  Swing: the points that it adds to the chance of winning, each time."),
    ]


def pair(grid: Grid, kind: str) -> list[str]:
    """Describe two characters in both orders, or one against itself."""
    if len(grid.names) == 1:
        return _mirror(grid, kind)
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
    mirrors = [
        f"{percent(wins[at, at], 1)} for {names[at]}" for at in (0, 1) if not grid.gap(at, at)
    ]
    remarks = ["Turns and rolls are the average for a match."]
    if mirrors:
        remarks.append(f"In a mirror match, going first wins {' and '.join(mirrors)}.")
    return [
        figures.heading(f"{grid.names[0]} against {grid.names[1]}, {kind}"),
        "",
        *figures.table("<>>>>", heads, rows),
        "",
        *map(figures.remark, remarks),
    ]


def _mirror(grid: Grid, kind: str) -> list[str]:
    return [
        figures.heading(f"{grid.names[0]} in a mirror match, {kind}"),
        "",
        f"  Whoever goes first wins {percent(grid.first_wins[0, 0], 1)} of matches.",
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
    if bosses := ranked.bosses:
        lines.append(figures.remark(f"It leaves out matches against a boss: {listed(bosses)}."))
    if drafts := ranked.drafts:
        lines.append(figures.remark(f"Outside the cast, and nobody's opponent: {listed(drafts)}."))
    return lines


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
            ("Average turns", _rounded(each.turns), spell(each.turns)),
            ("Average rolls", _rounded(each.rolls), spell(each.rolls)),
        ]
        yield from figures.table("<><", [], rows)


def _rounded(number: Fraction) -> str:
    # It may be too large for a float.
    value = Decimal(number.numerator) / number.denominator
    return f"{value:,.2f}" if value < 10**9 else f"{value:.2e}"
