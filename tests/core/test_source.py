import re
from random import Random

import pytest

from matrixc.core.checks import SYNTAX
from matrixc.core.report import render
from matrixc.core.source import Line, Source
from matrixc.readers.read import read_text


def test_cutting_and_joining_keep_every_place():
    source = Source("x", ["abcdefgh", "ijklmnop", "qrstuvwx"])
    for seed in range(200):
        rng = Random(seed)
        pieces = [Line.of(source, n).slice(rng.randint(0, 3), rng.randint(4, 8)) for n in (3, 1, 2)]
        line = pieces[0].join(pieces[1:], rng.choice(["", " "])).slice(rng.randint(0, 2))
        line = line.sub(re.compile("[cu]"), lambda match: "")
        for at, char in enumerate(line.text):
            assert char == " " or line.span(at, at + 1).text == char


def test_a_replacement_stands_where_the_original_stood():
    line = Line.of(Source("x", ["oﬃce hours"]), 1).sub(re.compile("ﬃ"), lambda match: "ffi")
    assert (line.span(0, 6).text, line.span(7).text) == ("oﬃce", "hours")


@pytest.mark.parametrize("written", ["Cafe\u0301", "e\u0323\u0302", "\u1112\u1161\u11ab"])
def test_a_span_takes_in_the_loose_accents_of_its_last_letter(written):
    (line,) = read_text(written, "x").lines
    assert (len(line.text) < len(written), line.span().text) == (True, written)


def test_marks_line_up_under_wide_text_and_control_codes_are_shown():
    line = Line.of(Source("x", ["飛\t\x1b[2J here"]), 1)
    shown = render(SYNTAX.at(line.span(7), "no", hint="yes")).splitlines()
    assert shown[3:5] == ["1 | 飛    ␛[2J here", "  | " + " " * 11 + "^^^^"]


def test_a_long_line_is_cut_around_the_fault():
    line = Line.of(Source("x", ["a" * 500 + "HERE" + "b" * 500]), 1)
    quoted, marks = render(SYNTAX.at(line.span(500, 504), "no", hint="yes")).splitlines()[3:5]
    assert len(quoted) < 100
    assert quoted.index("HERE") == marks.index("^^^^")
