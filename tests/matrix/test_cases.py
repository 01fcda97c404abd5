"""Each sheet in cases/ gets the diagnostics that its comments expect, and no others."""

import re
from pathlib import Path

import pytest

from matrixc.matrix.compile import compile_sheet
from matrixc.readers.read import read_file

CASES = sorted((Path(__file__).parent.parent / "cases" / "matrix").glob("*.sheet"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    expected = [
        (number, code)
        for number, line in enumerate(lines, 1)
        for code in re.findall(r"// expect: ([a-z-]+)", line)
    ]
    found = compile_sheet(read_file(path)).diagnostics
    assert [(each.line, each.code) for each in found] == expected
    assert all(each.hint for each in found)
