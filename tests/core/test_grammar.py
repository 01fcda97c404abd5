import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from lark import Lark, Token, Tree, UnexpectedInput

from matrixc.core import grammar
from matrixc.core.bundled import bundled
from matrixc.fight.parse.lines import STARTS as FIGHT_STARTS
from matrixc.matrix.parse.lines.grammar import STARTS as MATRIX_STARTS

STARTS = {"matrix": MATRIX_STARTS, "fight": FIGHT_STARTS}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MATRIXC_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def load(name="matrix"):
    return grammar.Grammar(name, STARTS[name])


def places(tree):
    tokens = tree.scan_values(lambda value: isinstance(value, Token))
    return tree, [(token.type, token.start_pos, token.end_pos) for token in tokens]


def parsed(parser, line, start):
    found = parser.parse(line, start)
    return places(found) if isinstance(found, Tree) else (found.offset, found.wanted)


def parsed_by_lark(parser, line, start):
    try:
        return places(parser.parse(line, start))
    except UnexpectedInput as error:
        has_ended = getattr(error, "token", None) == Token("$END", "")
        offset = len(line.rstrip()) if has_ended else error.pos_in_stream
        return offset, error.interactive_parser.accepts()


def sample_lines(repo, name):
    """The lines of the bundled files and the manual, and some with their words cut and mixed."""
    suffix, page = ("*.sheet", "sheets.md") if name == "matrix" else ("*.cards", "fight-cards.md")
    texts = [file.read_text(encoding="utf-8") for file in (repo / "sheets").rglob(suffix)]
    quoted = (repo / "docs" / page).read_text(encoding="utf-8").split("`")[1::2]
    lines = sorted({line for text in (*texts, *quoted) for line in text.splitlines()})
    pick = random.Random(1).choice
    mixed = (f"{line[: pick(range(1, 20))]}{pick(' #+()[]|')}{pick(lines)}" for line in lines[::2])
    return [*lines, *mixed]


def works(parser):
    return parser.parse("SET A", "line").children[0]


@pytest.mark.parametrize("name", STARTS)
def test_the_cached_tables_parse_as_the_strict_grammar_does(name, repo, cache):
    load(name)
    (file,) = cache.iterdir()
    os.utime(file, (0, 0))
    cached = load(name)
    assert file.stat().st_mtime == 0, "the cache was made again instead of being used"
    path = bundled("grammar") / f"{name}.lark"
    strict = Lark.open(str(path), parser="lalr", start=list(STARTS[name]), strict=True)
    lines = sample_lines(repo, name)
    assert len(lines) > 300
    for line in lines:
        for start in STARTS[name]:
            assert parsed(cached, line, start) == parsed_by_lark(strict, line, start)


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_truncated_cache_is_made_again(kept, cache):
    load()
    (file,) = cache.iterdir()
    size = int(file.stat().st_size * kept)
    os.truncate(file, size)
    assert works(load())
    assert file.stat().st_size > size


def test_a_cache_folder_that_cannot_be_made_is_done_without(cache):
    cache.touch()
    assert works(load())


def test_a_cache_file_that_cannot_be_written_is_done_without(cache, capsys):
    load()
    (file,) = cache.iterdir()
    file.unlink()
    file.mkdir()
    assert works(load())
    assert capsys.readouterr() == ("", "")


def test_with_no_home_nothing_is_cached_in_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MATRIXC_CACHE_DIR")
    monkeypatch.setattr(
        "matrixc.core.cache.user_cache_path", lambda *_, **__: Path("~/.cache/matrixc")
    )
    assert works(load())
    assert not list(tmp_path.iterdir())


def test_programs_that_start_at_once_share_an_empty_cache(cache, repo):
    command = [sys.executable, "-m", "matrixc", "lint", repo / "sheets" / "agent.sheet"]
    programs = [subprocess.Popen(command) for _ in range(2)]
    assert [program.wait() for program in programs] == [0, 0]
    assert works(load())
