"""Suggested edits, for reading."""

from textwrap import wrap

from matrixc.cli import console, figures
from matrixc.core.prose import counted, percent
from matrixc.matrix.balance.search import MOST_EDITS
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.results import Balance, Suggestion
from matrixc.matrix.tables import Mode

_COLOURS = {"+": "green", "-": "red"}


def opening(
    found: Balance, name: str, opponents: int, mode: Mode, target: float, within: float
) -> list[str]:
    others = counted(opponents, "opponent")
    goal = f"{100 * target:g}%, give or take {100 * within:g}"
    if found.reached and not found.suggestions:
        verdict = f"That is already on target ({goal}). Nothing needs to change."
    elif found.reached:
        edits = counted(len(found.suggestions[0].edits), "edit")
        verdict = f"The target is {goal}. It takes {edits}."
    else:
        nearest = (
            f"This is the nearest found in up to {MOST_EDITS} edits."
            if found.suggestions
            else "No edit comes closer."
        )
        verdict = f"The target ({goal}) is out of reach. {nearest}"
    strength = f"{name} wins {percent(found.before, 1)} against {others}, as {mode.plural}."
    return [figures.heading(strength), verdict]


def suggestions(found: Balance) -> list[str]:
    lines = []
    # Near misses are long, and much alike.
    shown = found.suggestions if found.reached else found.suggestions[:1]
    for number, each in enumerate(shown, start=1):
        lines += _suggestion(f"Suggestion {number}", found.before, each)
    if lines:
        lines += ["", figures.remark("Add --write to make suggestion 1 in the sheet.")]
    return lines


def written(found: Balance, entry: Entry) -> list[str]:
    lines = _suggestion("Changed", found.before, found.suggestions[0])
    return [*lines, "", console.style(f"Saved {entry.document.source.path}.")]


def _suggestion(title: str, before: float, suggestion: Suggestion) -> list[str]:
    change = f"{percent(before, 1)} to {percent(suggestion.after, 1)}"
    return [
        "",
        figures.heading(f"{title}: from {change}"),
        *(console.style(line) for edit in suggestion.edits for line in _bulleted(str(edit))),
        "",
        *(_diff_line(line) for line in suggestion.diff.split("\n")[2:] if line.strip()),
    ]


def _bulleted(sentence: str) -> list[str]:
    columns = max(40, min(figures.screen_width(), 100) - 1)
    return wrap(sentence, columns, initial_indent="  * ", subsequent_indent="    ")


def _diff_line(line: str) -> str:
    if line.startswith("@@"):
        first_line = line.split()[1].lstrip("-").partition(",")[0]
        return figures.remark(f"    from line {first_line}:")
    return console.style(f"  {line[0]} {line[1:]}".rstrip(), fg=_COLOURS.get(line[0]))
