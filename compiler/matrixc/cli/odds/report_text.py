"""One character's report, for reading."""

from matrixc.cli import console, figures
from matrixc.core.prose import counted, percent, shortened
from matrixc.matrix.odds.results import Ending, Lengths, Report
from matrixc.matrix.tables import Action, Character, Mode, Outcome

_MOST_ROWS = 12
_MOST_BARS = 8
_KEY_ROWS = 6
_LEAST_SWING = 0.0005


def lines(report: Report, character: Character, mode: Mode) -> list[str]:
    others = counted(len(report.rivals), "opponent")
    found = [figures.heading(f"{report.name} against {others}, as {mode.plural}"), ""]
    found += _summary(report)
    for title, body in (
        ("Chance to beat each opponent", _rivals(report)),
        ("How long matches last", _lengths(report.lengths)),
        ("How matches end", _endings(report.endings)),
        ("Where the rolls are made", _sets(report, character)),
        ("The rows that matter most", _key_rows(report, character)),
    ):
        found += ["", figures.heading(title), *body]
    if abs(report.strength - 0.5) > 0.01:
        found += ["", figures.remark("`matrixc balance` finds the fewest edits that reach 50%.")]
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


def _rivals(report: Report) -> list[str]:
    rows = [
        [
            figures.name(rival.name),
            percent(rival.going_first, 1),
            percent(rival.going_second, 1),
            figures.win_chance(rival.wins, bold=True),
            figures.bar(rival.wins),
        ]
        for rival in sorted(report.rivals, key=lambda rival: -rival.wins)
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
            console.style(row.outcome.instruction),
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
