"""One character's report, for reading."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from matrixc.cli import console, figures
from matrixc.core.prose import counted, percent, shortened
from matrixc.matrix.effects import Action
from matrixc.matrix.odds.results import Ending, Lengths, Report, Rival
from matrixc.matrix.tables import Character, Outcome

_MOST_ROWS = 12
_MOST_BARS = 8
_KEY_ROWS = 6
_LEAST_SWING = 0.0005


def lines(report: Report, roster: Sequence[Character], kind: str, target: float) -> list[str]:
    """Describe the first of `roster`."""
    character, are_basic = roster[0], all(each.is_basic for each in roster)
    rivals = [each for each in report.rivals if each.counts]
    bosses = [each for each in report.rivals if not each.counts]
    others = counted(len(rivals), "opponent")
    found = [figures.heading(f"{report.name} against {others}, {kind}"), ""]
    found += _summary(report)
    for title, body in (
        ("Chance to beat each opponent", _rivals(rivals)),
        ("Bosses, who count in no other figure", _rivals(bosses) if bosses else []),
        ("Best play", list(_choices(report))),
        ("How long matches last", _lengths(report.lengths)),
        ("How matches end", _endings(report.endings, are_basic)),
        ("Where the rolls are made", _sets(report, character)),
        ("The rows that matter most", _key_rows(report, character)),
    ):
        found += ["", figures.heading(title), *body] if body else []
    if abs(report.strength - target) > 0.01:
        hint = f"`matrixc balance` finds gentle edits that reach {100 * target:g}%."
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
    if report.draws:
        rows.insert(
            1, ("Draws", f"{percent(report.draws, 1)} of matches, each counted as half a win")
        )
    return figures.table("<<", [], rows)


def _choices(report: Report) -> Iterator[str]:
    def wrapped(text: str, indent: str) -> list[str]:
        columns = max(40, min(figures.screen_width(), 100) - 1)
        return wrap(text, columns, initial_indent=indent, subsequent_indent=indent)

    for each in report.choices:
        yield from map(console.style, wrapped(f"{each.where}: {each.bracket}", "  "))
        yield from map(console.style, wrapped(each.advice, "    "))
        if each.loss >= _LEAST_SWING:
            yield figures.remark(
                f"    Perfect answers gain about {100 * each.loss:.1f} points more."
            )
    answers = ("Always", report.always_yes), ("Never", report.never_yes)
    for word, strength in ((word, each) for word, each in answers if each is not None):
        cost = f"{100 * abs(report.strength - strength):.1f} points less"
        verdict = "as much as best play" if cost.startswith("0.0") else cost
        yield f"  {word} saying yes wins {percent(strength, 1)}, which is {verdict}."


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


def _endings(endings: tuple[Ending, ...], are_basic: bool) -> list[str]:
    shown = sorted(endings, key=lambda ending: -ending.chance)[:_MOST_ROWS]
    rows = [
        (
            "Won" if each.won else "Drawn" if each.action is Action.DRAW else "Lost",
            console.style(_way(each, are_basic)),
            percent(each.chance, 1),
            figures.bar(
                each.chance,
                40,
                "green" if each.won else "yellow" if each.action is Action.DRAW else "red",
            ),
        )
        for each in endings
        if each in shown
    ]
    return figures.table("<<><", [], rows) + _more(len(endings), "rarer ending")


def _way(ending: Ending, are_basic: bool) -> str:
    if ending.action is Action.DRAW:
        return "in anyone's turn"
    if not are_basic:  # A counter or a special rule may have ended it, and no row.
        return f"in its own turn, in set {ending.set}" if ending.set else "in the opponent's turn"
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
