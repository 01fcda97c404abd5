import pytest

from matrixc import lint
from matrixc.core import checks as shared
from matrixc.matrix.checks import CHECKS
from tests.matrix.sheets import codes

WITH_EXAMPLES = [check for check in (*shared.CHECKS, *CHECKS) if check.bad]


@pytest.mark.parametrize("check", WITH_EXAMPLES, ids=lambda check: check.code)
def test_the_examples_are_true(check, tmp_path):
    (tmp_path / "bad.sheet").write_text(check.bad, encoding="utf-8")
    (tmp_path / "good.sheet").write_text(check.good, encoding="utf-8")
    assert [found.code for found in lint(tmp_path / "bad.sheet")] == [check.code]
    assert lint(tmp_path / "good.sheet") == []


def test_the_published_characters_get_no_diagnostic(repo):
    assert lint(repo / "sheets") == []


def test_independent_faults_are_all_reported():
    assert codes("""
        SET A
        2-5 Jab [other trun]
        6-9 Leap Go to Roof
        11-12 Slam YOU WIN
        SET B
        2-12 Lost YOU WIN
    """) == ["missing-roll", "syntax", "unknown-set", "unreachable-set"]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("never-wins", "SET A {}\n2-12 Trip YOU LOSE"),
        ("unreachable-set", "SET A 2-12: YOU WIN\nSET B {}\n2-12 Spin Go again"),
        ("unreachable-set", "SET A 2-12: YOU WIN\nSET B 2-12: Spin Go again {}"),
        ("kills-friend", "SET A\n# If Friend\n2-12 Oops – YOU KILL/WIN {}"),
        ("date-as-range", "SET A\n12-Feb Slam YOU WIN {}"),
    ],
)
def test_allow(code, text):
    assert codes(text.format("// allow: something-else")) == [code]
    assert codes(text.format(f"// Allow: other, {code}")) == []


def test_allow_does_not_silence_an_error():
    assert codes("SET A // allow: missing-roll\n2-11 Slam YOU WIN") == ["missing-roll"]
