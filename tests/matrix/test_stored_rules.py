import copy
import json
import random
from pathlib import Path
from types import ModuleType

import pytest

from matrixc import UsageError, load, load_all, load_tables, loads, play
from matrixc.matrix.emit.module import table_module
from matrixc.matrix.show import json_text
from tests.matrix.test_stored import imported, written

RELEASED = Path(__file__).parents[1] / "released"
FROZEN = RELEASED / "heron_format_3.py"
SMALL = "NOVA\n{}\n\nSET A (1 die)\n1-5  Jab  [gain 1 Heat] [other turn]\n6  Kick  YOU WIN\n"


def test_format_3_always_loads():
    assert load_tables(FROZEN) == load_tables(imported(FROZEN)) == load(RELEASED / "heron.sheet")


def test_the_reference_fighters_read_back(repo, tmp_path):
    for character in load_all(repo / "tests/reference/rules.sheet"):
        assert load_tables(written(character, tmp_path)) == character


def test_an_old_sheet_builds_its_old_format():
    frozen = RELEASED / "gunslinger_format_2.py"
    built = ModuleType("built")
    exec(table_module(load_tables(frozen)), vars(built))
    assert built.__doc__ == imported(frozen).__doc__
    assert (built.FORMAT_VERSION, built.SETS) == (2, imported(frozen).SETS)
    shown = json.loads(json_text(load_tables(frozen)))
    assert "rules" not in shown and list(shown["counters"][0]) == ["name", "start", "most"]


@pytest.mark.parametrize(
    ("fields", "format"),
    [
        ("Heat: 99", 2),
        ("Heat: 100", 3),
        ("Heat: 0 of 3 (lose at 3)", 3),
        ("Heat: 1\nRule: Hum.", 3),
    ],
)
def test_the_format_is_the_oldest_that_will_do(fields, format, tmp_path):
    assert format == imported(written(loads(SMALL.format(fields)), tmp_path)).FORMAT_VERSION


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("'others_start'", "'noon'", "in rule 1, `noon` is not a moment"),
        ("'others_start'", "'defeat'", "in rule 1, `pass` cannot happen there"),
        ("'your_roll'", "'your_end'", "in rule 2, .* nothing has been rolled"),
        ("'set': 'MUD'", "'set': 'BOG'", "`BOG`, which is not a set"),
        ("'wins_at': 250", "'wins_at': 9", "neither 0 nor"),
        ("'sides': 3", "'sides': 0", "in set A, .* dice that matrixc cannot roll"),
        ("'1d8 + Knives'", "'2d8'", "`dice` is `2d8`, but"),
        ("'others_set'", "'reroll'", "`reroll` cannot happen there"),
    ],
)
def test_damage_is_named(tmp_path, old, new, complaint):
    (tmp_path / "heron.py").write_text(FROZEN.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(UsageError, match=complaint):
        load_tables(tmp_path / "heron.py")


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_any_damage_is_refused_or_still_plays():
    whole = {name: value for name, value in vars(imported(FROZEN)).items() if name.isupper()}
    rng, refused = random.Random(1), 0
    for _ in range(400):
        constants = copy.deepcopy(whole)
        every = list(places(constants))
        (holder, key), (donor, its_key) = rng.sample(every, 2)
        holder[key] = copy.deepcopy(rng.choice([donor[its_key], None, [], {}, -1, "other"]))
        module = ModuleType("damaged")
        vars(module).update(constants)
        try:
            character = load_tables(module)
        except UsageError:
            refused += 1
        else:
            play(character, character, mode=character.modes[0], rolls=[])
    assert 200 < refused < 400
