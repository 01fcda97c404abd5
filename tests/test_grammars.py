import pytest
from lark import UnexpectedInput

from matrixc.core import grammar
from tools.derive import GRAMMARS


@pytest.mark.parametrize("name", GRAMMARS)
def test_the_stored_tables_parse_as_the_strict_grammar_does(name, repo):
    assert grammar.stored_tables(name), "out of date: run `make derived`"
    stored = grammar.load_grammar(name, GRAMMARS[name])
    strict = grammar.load_grammar(name, GRAMMARS[name], strict=True)
    files = (repo / "sheets").rglob("*.sheet" if name == "matrix" else "*.cards")
    lines = {line for file in files for line in file.read_text(encoding="utf-8").splitlines()}
    assert len(lines) > 50
    for line in lines:
        assert parsed(stored, line) == parsed(strict, line)


def parsed(parser, line):
    try:
        return parser.parse(line, "line")
    except UnexpectedInput as error:
        return error.column


def test_tables_from_another_lark_are_not_used(monkeypatch):
    monkeypatch.setattr(grammar.lark, "__version__", "0")
    assert grammar.stored_tables("matrix") is None
    assert grammar.load_grammar("matrix", GRAMMARS["matrix"]).parse("SET A", "line").children[0]
