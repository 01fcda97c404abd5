"""Shows a compiled character as JSON data or as lines for a terminal."""

import json
from collections.abc import Iterator
from textwrap import wrap

from matrixc.core.game import ModeNames
from matrixc.core.prose import listed, percent
from matrixc.core.text import table
from matrixc.matrix import records
from matrixc.matrix.effects import START, spell_amount
from matrixc.matrix.tables import Character, Mode, MoveSet, Outcome, Row


def character_json(character: Character) -> dict[str, object]:
    format = records.format_of(character)
    rules = {"rules": records.rule_records(character), "notes": list(character.notes)}
    return {
        "name": character.name,
        "description": character.description,
        "modes": [mode.value for mode in character.modes],
        "start": START,
        "lives": character.lives,
        "counters": [
            {"name": each.name, **records.counter_record(each, format)}
            for each in character.counters
        ],
        **(rules if format >= records.RULES_FORMAT else {}),
        "sets": [
            {
                "name": move_set.name,
                "title": move_set.title,
                **records.dice_record(move_set, format),
                "rows": [_row_json(row) for row in move_set.rows],
            }
            for move_set in character.sets
        ],
    }


def json_text(character: Character) -> str:
    return json.dumps(character_json(character), indent=2, ensure_ascii=False) + "\n"


def outcome_json(outcome: Outcome) -> dict[str, object]:
    return {
        "text": outcome.text,
        "action": outcome.action.value,
        "target": outcome.target,
        "effects": list(map(records.effect_record, outcome.effects)),
    }


def _row_json(row: Row) -> dict[str, object]:
    return {
        "rolls": list(row.rolls),
        "friend": row.friend and outcome_json(row.friend),
        "enemy": row.enemy and outcome_json(row.enemy),
        "borrowed": row.borrowed,
    }


def introduction(character: Character, columns: int, names: ModeNames) -> Iterator[str]:
    """Yield the fields, the description wrapped to `columns`, and the kinds of match."""
    yield from character.fields
    for part in character.description.split(" | "):
        yield from wrap(part, columns)
    if any(map(names.is_renamed, Mode)):
        kinds = f"in {listed(map(names.of, character.modes))} mode"
    else:
        kinds = listed(map(names.plural, character.modes))
    yield f"Fights {kinds}{' only' if len(character.modes) < len(Mode) else ''}."


def set_lines(move_set: MoveSet, names: ModeNames) -> list[str]:
    """Return the header and rows of a set, lined up, with the chance of each row."""
    titles = [f"If {names.of(mode)}" for mode in move_set.columns] or ["Maneuver", "Go To"]
    lines = [["#   ", "Chance", *titles]]
    for row in move_set.rows:
        cells = [str(row.outcome(mode)) for mode in move_set.columns]
        if not cells:
            cells = [row.outcome(Mode.ENEMY).text, row.outcome(Mode.ENEMY).orders]
        chance = percent(move_set.dice.chance(row.rolls), 1)
        lines.append([",".join(move_set.spell_runs(row.rolls)), chance, *cells])
    names_held = listed(map(spell_amount, move_set.modifiers))
    note = [f"The chances are with {names_held} at 0."] if names_held else []
    return [*table(lines, aligns="<>"), *note]
