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


def ordinary(count: int, seed: int = 0, *, large: bool = False) -> list[str]:
    """Fighters with lives, counters and stuns, whose sets each lead to a finish.

    A pair has up to 40,000 states or, if `large`, nearly 900,000.
    """
    return [_fighter(f"FIGHTER{n}", Random(f"{seed} {n}"), large) for n in range(count)]


def _fighter(name: str, rng: Random, large: bool) -> str:
    lives, ammo, rage = (3, 6, 5) if large else (rng.choice([2, 3]), 3, rng.choice([0, 2, 3]))
    counters, sets = ["Ammo", "Rage"][: 1 + bool(rage)], "BCD" if large else "BC"
    lines = [name, f"Lives: {lives}", f"Ammo: {ammo} of {ammo}"]
    lines += [f"Rage: 0 of {rage}"] * bool(rage) + ["> One of many."]
    stun, shove = "[other loses a turn] [other turn]", "[other back to A] [other turn]"

    def table(set_name: str, actions: list[str]) -> None:
        actions += ["Go again"] * rng.randint(0, 2)
        actions += ["[other turn]"] * (11 - len(actions))
        rng.shuffle(actions)
        lines.extend(["", f"SET {set_name} (2d6)"])
        lines.extend(f"{n}  Move {set_name}{n}  {action}" for n, action in enumerate(actions, 2))

    gains = [f"[gain 1 {counter}] [other turn]" for counter in counters]
    table("A", [stun, *gains, "Go to B", "Go to C"])
    for each in sets:
        finish, hits = f"Go to {each}X", rng.randint(5, 9)
        paid = [f"[use 1 {counter}] {finish}" for counter in counters]
        onward = ["Go to D"] * (large and each == "B")
        table(each, [finish, *paid, *onward, "Go to A", shove if each == "B" else stun])
        lines += ["", f"SET {each}X (2d6)", "#  If Friend  If Enemy"]
        lines.append(f"2-{hits}  A tap – YOU WIN  A blow – YOU WIN")
        last = rng.choice(["YOU WIN", f"Go to {each}"])
        lines.append(f"{hits + 1}-12  A miss – Go to {each}  A swing – {last}")
    return "\n".join(lines) + "\n\n"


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
