import importlib.util
import subprocess
import sys

import pytest

from matrixc.core.errors import UsageError
from matrixc.matrix.emit.module import table_module
from matrixc.matrix.play import Match, run, seeded
from matrixc.matrix.stored import load_tables
from matrixc.matrix.tables import Mode
from matrixc.project.load import load_project
from tests.matrix.emit.characters import HOSTILE, percentile, saying, sprawling


@pytest.fixture
def released(repo):
    return repo / "tests" / "released" / "nova_format_1.py"


def written(character, folder):
    path = folder / "tables.py"
    path.write_text(table_module(character), encoding="utf-8")
    return path


def imported(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def test_format_1_always_loads(released):
    (nova,) = load_project([released.with_name("nova.sheet")]).characters
    assert load_tables(released) == load_tables(str(released)) == nova
    assert load_tables(imported(released)) == nova
    assert load_tables(released).set_named["BX"].rows[1].friend.instruction == "Back to A"


def test_tables_read_back_by_path_and_by_import(roster, tmp_path):
    for character in [*roster.values(), sprawling(8), percentile(), saying(HOSTILE, HOSTILE)]:
        path = written(character, tmp_path)
        assert load_tables(path) == load_tables(imported(path)) == character


@pytest.mark.parametrize("mode", Mode)
def test_tables_play_the_same_match_as_their_source(roster, tmp_path, mode):
    sources = roster["VITANI_FYREWOLF"], roster["JAYMAN"]
    loaded = [load_tables(written(character, tmp_path)) for character in sources]
    for seed in range(20):
        matches = Match(*sources, mode), Match(*loaded, mode)
        expected, played = (list(run(match, seeded(seed))) for match in matches)
        assert played == expected
        assert matches[1].winner == matches[0].winner is not None


def test_a_module_needs_nothing_installed(roster, tmp_path):
    written(roster["AGENT"], tmp_path)
    script = "import tables; print(tables.FORMAT_VERSION, tables.MODES, list(tables.SETS))"
    printed = subprocess.check_output(
        [sys.executable, "-SB", "-c", script], cwd=tmp_path, text=True
    )
    assert printed == "1 ['enemy'] ['A', 'B', 'BX', 'D', 'DX']\n"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("FORMAT_VERSION = 1", "FORMAT_VERSION = 4", "format 4.*upgrade matrixc"),
        ("FORMAT_VERSION = 1", "", "does not hold a character's tables"),
        ("SETS = {", "SETS = {{", "does not hold a character's tables"),
        ('START = "A"', 'START = "E"', "does not start on a set A"),
        ('NAME = "NOVA"', "NAME = 7", "`NAME` is missing, or is not a str"),
        ("[4, 10]", "[4]", "in set A, the rows do not hold each result of 2d6"),
        ("[4, 10]", "[4, 10, 2]", "exactly once"),
        ("[4, 10]", '[4, "10"]', "not whole numbers"),
        ('"target": "BX"', '"target": "Q"', "`Q`, which is not a set"),
        ('"target": "BX"', '"target": None', "`target` is missing"),
        ('"again", "target": None', '"again", "target": "E"', "cannot have a target"),
        ('"again"', '"dance"', "`dance` is not an action"),
        ('"d66"', '"9999d9999"', "not dice"),
        ('"d66"', '"many"', "not dice"),
        ('"columns": ["friend", "enemy"]', '"columns": ["foe"]', "neither"),
    ],
)
def test_damage_is_named(released, tmp_path, old, new, complaint):
    path = tmp_path / "nova.py"
    path.write_text(released.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(UsageError, match=complaint):
        load_tables(path)


def test_a_path_is_never_run(released, tmp_path):
    path, witness = tmp_path / "nova.py", tmp_path / "ran"
    path.write_bytes(released.read_bytes() + f"open({str(witness)!r}, 'w')\n".encode())
    with pytest.raises(UsageError, match="does not hold"):
        load_tables(path)
    assert not witness.exists()


def test_what_is_no_table_module_is_refused(tmp_path):
    (tmp_path / "binary.py").write_bytes(bytes(range(256)))
    for wrong in (tmp_path / "absent.py", tmp_path, tmp_path / "binary.py", sys):
        with pytest.raises(UsageError):
            load_tables(wrong)
