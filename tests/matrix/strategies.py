"""Random sound characters, and a writer of them that shares no code with the formatter."""

import csv
import io
import textwrap

from matrixc import Action, Character, Dice, Mode, MoveSet, Outcome, Row
from matrixc.matrix.parse.errors.vocabulary import find_rule

WORDS = [
    *(
        "kick",
        "Leap",
        "other's",
        "yo-yo(s)",
        "Guns:",
        "café",
        "удар",
        "飛び",
        "🥋",
        '"ha"',
        "a",
        "the",
    ),
    *(
        "ground,",
        "Go to ground",
        "back to back",
        "win",
        "turn",
        "<b>",
        "&",
        "100%",
        "set",
        "x2",
        "next move",
        "move",
        "roll",
    ),
]
DICE = [Dice(2, 6), Dice(2, 6), Dice(1, 6), Dice(1, 20), Dice(3, 4), Dice(1, 66), Dice(1, 100)]


def random_character(rng, name="NOVA"):
    names = ["A", *rng.sample(["B", "C", "W1", "E"], rng.randint(0, 3))]
    modes = rng.choice([(Mode.FRIEND, Mode.ENEMY), (Mode.FRIEND, Mode.ENEMY), (Mode.ENEMY,)])
    sets = tuple(_random_set(rng, names, at, rng.choice([(), modes])) for at in range(len(names)))
    return Character(name, rng.choice(["", "Tall, thin. | Quick."]), sets)


def _random_set(rng, names, at, columns):
    dice = rng.choice(DICE)
    results = list(dice.ways)
    cuts = [0, *sorted(rng.sample(range(1, len(results)), rng.randint(1, 5))), len(results)]
    # One row that wins and one that leads on to the next set make any character sound.
    musts = [(Action.WIN, None), (Action.GOTO, names[(at + 1) % len(names)])]
    musts += [None] * (len(cuts) - 3)
    rng.shuffle(musts)
    rows = []
    for must, start, end in zip(musts, cuts, cuts[1:], strict=False):
        cells = {mode: _random_outcome(rng, names, must, mode) for mode in columns}
        cells = cells or dict.fromkeys(Mode, _random_outcome(rng, names, must, Mode.ENEMY))
        rows.append(Row(tuple(results[start:end]), cells.get(Mode.FRIEND), cells[Mode.ENEMY]))
    return MoveSet(names[at], rng.choice(["", "BASIC MOVES", "YO-YOS"]), dice, tuple(rows), columns)


def _random_outcome(rng, names, must, mode):
    target = rng.choice(names)
    choices = [(Action.GOTO, target), (Action.PASS, target), (Action.PASS, None)]
    choices += [(Action.AGAIN, None), (Action.LOSE, None)]
    choices += [(Action.KILL, None)] if mode is Mode.ENEMY else []
    # The game's words try the parser, but several together are rightly warned of.
    words = [rng.choice(WORDS) for _ in range(rng.randint(1, 7))]
    while find_rule(text := " ".join(words), names, least=2) and words[1:]:
        words.pop()
    return Outcome(text, *(must or rng.choice(choices)), back=rng.random() < 0.3)


def cell_lines(fighter):
    """The sheet as a list of lines, each a list of cells."""
    lines = [[fighter.name], *([[f"> {fighter.description}"]] if fighter.description else [])]
    for move_set in fighter.sets:
        title = f" – {move_set.title}" if move_set.title else ""
        lines.append([f"SET {move_set.name}{title} ({move_set.dice})"])
        lines.append(["#", *([mode.column for mode in move_set.columns] or ["Maneuver", "Go To"])])
        for row in move_set.rows:
            low, high = row.rolls[0], row.rolls[-1]
            outcomes = [row.outcome(mode) for mode in move_set.columns]
            cells = [f"{each.text} – {each.instruction}" for each in outcomes]
            rolls = str(low) if low == high else f"{low}-{high}"
            lines.append([rolls, *(cells or [row.enemy.text, row.enemy.instruction])])
    return lines


def _joined(between):
    return lambda lines, rng: "\n".join(between.join(cells) for cells in lines)


def _wrapped(lines, rng):
    width = rng.randint(20, 50)
    return "\n".join(
        textwrap.fill(
            " ".join(cells),
            width if len(cells) > 1 and cells[0] != "#" else 999,
            break_on_hyphens=False,
        )
        for cells in lines
    )


def _one_line(lines, rng):
    written, name = [], None
    for cells in lines:
        name = cells[0].split()[1] if cells[0].startswith("SET ") else name
        is_row = cells[0][0].isdigit()
        written.append(
            f"SET {name} {cells[0]}: {' '.join(cells[1:])}" if is_row else " ".join(cells)
        )
    return "\n".join(written)


def _csv(lines, rng):
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;")).writerows([*c, "", ""][:3] for c in lines)
    return text.getvalue()


def _markdown(lines, rng):
    written = []
    for cells in lines:
        escaped = [cell.replace("<", "\\<").replace("[", "\\[") for cell in cells]
        written.append(f"| {' | '.join(escaped)} |" if len(cells) > 1 else f"\n{cells[0]}\n")
        written += ["|---" * len(cells) + "|"] if cells[0] == "#" else []
    return "\n".join(written)


FORMS = {
    "tabs.sheet": _joined("\t"),
    "spaces.sheet": _joined(" "),
    "wide.sheet": _joined("    "),
    "pipes.sheet": _joined(" | "),
    "cell-per-line.txt": _joined("\n"),
    "wrapped.txt": _wrapped,
    "one-line.sheet": _one_line,
    "table.csv": _csv,
    "table.md": _markdown,
}
