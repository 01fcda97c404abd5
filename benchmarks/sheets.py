"""Sheets to measure on, the same in every run."""

from random import Random

from benchmarks.harness import ROOT
from matrixc import Character, Mode, load_all
from matrixc.matrix.compile import compile_sheet
from matrixc.readers.read import read_text


def published() -> list[Character]:
    return load_all(*sorted((ROOT / "sheets").glob("*.sheet")))


def compiled(text: str) -> list[Character]:
    return [entry.character for entry in compile_sheet(read_text(text, "roster.sheet")).entries]


def roster(count: int) -> list[str]:
    """The published characters in turn, each with its rolls dealt out to its rows afresh.

    Every maneuver is made different, so that no line can be answered from a cache.
    """
    rng, models = Random(count), published()
    sheets = []
    for number in range(count):
        lines = [f"FIGHTER{number}", "> One of many."]
        for move_set in models[number % len(models)].sets:
            heads = [mode.column for mode in move_set.columns] or ["Maneuver", "Go To"]
            lines += ["", move_set.heading, "    ".join(["#", *heads])]
            dealt = rng.sample(move_set.rows, len(move_set.rows))
            for row, story in zip(move_set.rows, dealt, strict=True):
                outcomes = [story.outcome(mode) for mode in move_set.columns or [Mode.ENEMY]]
                cells = [f"F{number}: {outcome}" for outcome in outcomes]
                lines.append("    ".join([move_set.dice.spell(row.rolls), *cells]))
        sheets.append("\n".join(lines) + "\n\n")
    return sheets


def tangle(name: str, size: int) -> str:
    """A character whose sets lead to each other at random. A turn can begin in any of them."""
    rng, names = Random(name), _set_names(size)
    lines = [name, "> A tangle."]
    for at, set_name in enumerate(names):
        actions = [f"Go to {names[(at + 1) % size]}", "Go again", *["[other turn]"] * 5]
        actions += [f"Go to {rng.choice(names)}" for _ in range(3)]
        actions.append("YOU WIN" if at % 2 == 0 else "[other turn]")
        rng.shuffle(actions)
        lines += ["", f"SET {set_name}"]
        lines += [f"{roll}  Move {at}.{roll}  {action}" for roll, action in enumerate(actions, 2)]
    return "\n".join(lines) + "\n\n"


def veteran(name: str) -> str:
    """A tangle of seven sets, with lives, counters and effects on half of its passes."""
    rng = Random(name)
    effects = ["gain 1 Ammo", "use 1 Ammo", "gain 1 Rage", "use 2 Rage"]
    effects += ["other back to A", "other loses a turn"]
    first, *rest = tangle(name, 7).split("[other turn]")
    text = first + "".join(
        f"{f'[{rng.choice(effects)}] ' if rng.random() < 0.5 else ''}[other turn]{part}"
        for part in rest
    )
    return text.replace("> A tangle.", "Lives: 3\nAmmo: 5\nRage: 0 of 4\n> A veteran.")


def chain(size: int) -> str:
    """A character whose sets lead one to the next, and who wins only from the last."""
    names = _set_names(size)
    lines = ["CHAIN", "> One long road."]
    for at, name in enumerate(names):
        onward = f"Go to {names[at + 1]}" if at + 1 < size else "YOU WIN"
        actions = [onward] * 5 + ["Go again"] + ["[other turn]"] * 5
        lines += ["", f"SET {name}"]
        lines += [f"{roll}  Step {at}.{roll}  {action}" for roll, action in enumerate(actions, 2)]
    return "\n".join(lines) + "\n"


def _set_names(size: int) -> list[str]:
    return ["A", *(f"S{number}" for number in range(1, size))]
