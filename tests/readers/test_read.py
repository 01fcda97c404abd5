import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matrixc.readers import limits
from matrixc.readers.read import read_bytes, read_file, read_stream, read_text
from tests.readers.reading import read, refusal


@pytest.mark.parametrize(
    ("data", "path", "cause"),
    [
        (bytes(range(256)) * 4, "a.sheet", "binary"),
        (b"\x89PNG\r\n\x1a\n", "a.txt", "picture"),
        (b"{\\rtf1 SET A}", "a.doc", ".rtf"),
        (b"<!DOCTYPE html>", "a.html", "web page"),
        (b"", "a.pdf", "damaged"),
        (bytes(range(256)), "a.docx", "damaged"),
    ],
)
def test_what_is_not_text_is_named(data, path, cause):
    assert cause in refusal(read_bytes(data, path))


def test_a_missing_file_is_a_diagnostic(tmp_path):
    assert "cannot open" in refusal(read_file(tmp_path / "gone.sheet"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no FIFOs")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.sheet")
    assert "pipe" in refusal(read_file(tmp_path / "a.sheet"))


def test_a_stream_is_read_only_as_far_as_the_limit():
    stream = io.BytesIO(b"y\n" * limits.TEXT_BYTES)
    assert "10 MB" in refusal(read_stream(stream), "too-large")
    assert stream.tell() < 11 * limits.MEGABYTE


def test_the_limit_on_a_line():
    assert read("x" * 10_000, "a.txt") == ["x" * 10_000]
    document = read_text("a\n" + "x" * 10_001, "a.txt")
    assert "10,001" in refusal(document, "too-large")
    assert document.diagnostics[0].line == 2


PIECES = [*'ab2 \t\n\n,;"|*_`\\#[]()>\fé…', "---", "+--+", "-- ---", "```", "<!--", "-->", "Ã©"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["a.txt", "a.md", "a.csv"]))
def test_every_letter_points_at_itself(text, path):
    for line in read_text(text, path).lines:
        for at, char in enumerate(line.text):
            assert char not in "ab2" or line.span(at, at + 1).text == char
