import codecs
import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matrixc.readers import limits
from matrixc.readers.read import read_bytes, read_file, read_stream, read_text
from matrixc.readers.text import decode
from tests.readers.reading import place, read, refusal, texts

ROWS = ["SET A – CAFÉ", "2-12 Piqué, señor! Ação YOU WIN"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        *((b"", name) for name in ("utf-8", "cp1252", "utf-16-le", "utf-16-be")),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_an_encoding_is_read_and_written_back(bom, encoding, newline):
    data = bom + newline.join(ROWS).encode(encoding)
    assert texts(read_bytes(data, "a.txt")) == ROWS
    text, form = decode(data)
    assert form.encode(text) == form.encode_lines("\n".join(ROWS)) == data


def test_a_letter_that_the_old_encoding_lacks_is_kept():
    assert decode(b"caf\xe9")[1].encode("猫").decode("utf-8-sig") == "猫"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Удар ногой", "cp1251"),
        ("Κλωτσιά", "cp1253"),
        ("とびげり", "shift_jis"),
        ("飞踢对手", "gbk"),
        ("Piqué turn", "mac_roman"),
        ("Piqué turn", "cp850"),
        ("Cios w głowę", "cp1250"),
    ],
)
def test_other_old_encodings_are_refused_at_their_line(text, encoding):
    document = read_bytes(f"SET A\n2 {text}\n".encode(encoding), "a.txt")
    assert "UTF-8" in refusal(document)
    assert document.diagnostics[0].line == 2


@pytest.mark.parametrize("second", ["cp1252", "utf-16-le"])
def test_mixed_encodings_are_refused(second):
    data = "SET A – café\n".encode() + "2 Jab, piqué\n".encode(second)
    assert "mixes two encodings" in refusal(read_bytes(data, "a.txt"))


@pytest.mark.parametrize("text", ["Piqué – it's déjà vu", "Удар ногой", "Jab 😀"])
@pytest.mark.parametrize("rounds", [1, 2])
def test_garbled_text_is_repaired(text, rounds):
    garbled = text
    for _ in range(rounds):
        garbled = garbled.encode().decode("latin-1")
    assert read(garbled, "a.txt") == [text]


@pytest.mark.parametrize("garbled", ["â€œJabâ€? â€“ Go", "Jab ‚Äì Go"])
def test_garbled_text_that_cannot_be_repaired_is_refused(garbled):
    assert "garbled" in refusal(read_text(garbled, "a.txt"))


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        ("“it’s” ﬁne…", '"it\'s" fine...'),
        ("a\xa0b\u2003c\u200bd\xade\ufeff", "a b cde"),
        ("yo\u2011yo two\ufffefisted – —", "yo-yo two-fisted – —"),
        ("👩\u200d🚀 می\u200cرود Go\u200d", "👩\u200d🚀 می\u200cرود Go"),
        ("\x1b[31m  red", "␛[31m  red"),
        ("IRMÃ…", "IRMÃ..."),
    ],
)
def test_text_is_normalised(typed, normal):
    assert read(typed, "a.sheet") == [normal]


def test_places_survive_normalising():
    document = read_text("x\n\n\n\ufeffPique\u0301 oﬃce… Go", "a.sheet")
    assert place(document, "Go") == (4, 15, "Go")
    assert place(document, "office") == (4, 9, "oﬃce")


def test_a_form_feed_marks_the_next_text():
    lines = read_text("a\n\f\n\nb\nc\fd\ve", "a.txt").lines
    assert [line.text for line in lines if line.starts_page] == ["b", "d"]
    assert lines[-1].text == "e"


@pytest.mark.parametrize(
    ("data", "path", "cause"),
    [
        (bytes(range(256)) * 4, "a.sheet", "binary"),
        (b"\0" * 100, "a.txt", "binary"),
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
