import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matrixc.matrix.compile import compile_sheet
from matrixc.readers.read import read_text
from tests.readers.reading import place, read

CELLS = st.lists(st.text('ab,;"|é', min_size=1), min_size=2, max_size=2)


@given(st.lists(CELLS, min_size=1), st.sampled_from(",;\t"), st.booleans())
def test_what_the_csv_module_writes_is_read(rows, delimiter, quote_all):
    rows = [["#", "Maneuver", "Go To"], *([str(n), *row] for n, row in enumerate(rows))]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=int(quote_all)).writerows(rows)
    assert read(file.getvalue(), "a.csv") == ["\t".join(row) for row in rows]


@pytest.mark.parametrize("path", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n2-5;Jab high;Go again",
        ",,2-5,Jab high,Go again,,",
        '="2-5",Jab high,Go again',
        "'2-5,Jab high,Go again",
        '2-5\t"Jab\nhigh"\tGo again',
    ],
)
def test_spreadsheet_habits(text, path):
    assert read(text, path) == ["2-5\tJab high\tGo again"]


@pytest.mark.parametrize("text", ["2,3  Jab, cross  Go again", '2\t"Hiyah!"\tGo again'])
def test_plain_text_is_not_taken_for_a_spreadsheet(text):
    assert read(text, "a.sheet") == [text]


def test_an_open_quote_swallows_nothing():
    assert read('2,"Jab,x\n3,Kick,y', "a.csv") == ['2\t"Jab\tx', "3\tKick\ty"]


def test_places_in_quoted_cells():
    document = read_text('2,"say ""hi""\r\nthen kick",Go again', "a.csv")
    assert place(document, "hi") == (1, 10, "hi")
    assert place(document, "Go") == (2, 12, "Go")


@pytest.mark.parametrize("gap", [",", ",,"])
def test_tables_side_by_side_stay_with_their_character(gap):
    tables = f"SET A,{gap}SET B\n2,a{gap}2,b\n3,c{gap}3,d\n"
    one = ["SET A", "2\ta", "3\tc", "SET B", "2\tb", "3\td"]
    assert read(f"NOVA\n{tables}\nREX\n{tables}", "a.csv") == ["NOVA", *one, "REX", *one]


def test_a_code_fence_around_the_rows_is_left_out():
    assert read("```csv\nSET A\n2,Jab,YOU WIN\n```", "a.csv") == ["SET A", "2\tJab\tYOU WIN"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Set A (d2)\nRoll,1,2\nMove,Jab,KO\nNext,Go again,You win", "rolls across the top"),
        ("Character,Set,Roll,Move,Next\nMira,,2-12,KO,You win", "has no set or no roll"),
        ("Set A (d2)\nRoll,Move,Next\n1,a,Go again\n2,KO,You win,on Tuesdays", "if a comma is"),
    ],
)
def test_a_layout_that_is_not_read_is_named(text, cause):
    (found,) = compile_sheet(read_text(text, "a.csv")).diagnostics
    assert cause in f"{found.message} {found.hint}"
