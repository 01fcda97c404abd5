import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matrixc.core.diagnostics import Severity
from matrixc.output.python import module

TEXT = st.text(st.characters(), max_size=60)
PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(TEXT, inner),
    max_leaves=12,
)


@given(PLAIN)
def test_python_reads_back_what_was_written(value):
    assignment = ast.parse(module("Tables.", {"VALUE": value}).encode()).body[-1]
    assert ast.literal_eval(assignment.value) == value


def test_only_what_is_too_wide_is_broken():
    text = module("Tables.", {"ROWS": [{"text": "x" * 60}, {"text": "é" * 60}]})
    assert text.splitlines()[-2:] == [
        f"ROWS = [{{'text': '{'x' * 60}'}},",
        f"        {{'text': '{'é' * 60}'}}]",
    ]


def test_a_member_of_an_enum_is_written_as_its_value():
    text = module("Tables.", {"VALUE": {Severity.ERROR: [Severity.WARNING]}})
    assert text.endswith("VALUE = {'error': ['warning']}\n")


def test_an_object_is_refused():
    with pytest.raises(TypeError):
        module("Tables.", {"VALUE": object()})
