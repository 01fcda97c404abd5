import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matrixc.project.load import load_project
from matrixc.readers.read import read_bytes, read_text
from matrixc.readers.text import decode
from tests.readers.reading import refusal, texts

ROWS = ["SET A – CAFÉ", "2-12 Piqué, señor! Ação YOU WIN"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_an_encoding_is_read_and_written_back(bom, encoding, newline):
    data = bom + newline.join(ROWS).encode(encoding)
    assert texts(read_bytes(data, "a.txt")) == ROWS
    text, form = decode(data)
    assert form.encode(text) == form.encode_lines("\n".join(ROWS)) == data


@pytest.mark.parametrize(
    ("encoding", "newline", "name"),
    [
        ("cp1252", "\r\n", "Windows-1252"),
        ("cp1252", "\n", "Windows-1252"),
        ("mac_roman", "\r", "Mac Roman"),
    ],
)
def test_an_old_encoding_is_named_and_written_back(encoding, newline, name):
    data = newline.join(ROWS).encode(encoding)
    document = read_bytes(data, "a.txt")
    assert texts(document) == ROWS
    assert document.guesses[0].startswith(f"read as {name}")
    assert decode(data)[1].encode_lines("\n".join(ROWS)) == data


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_text_in_unicode_is_read_and_written_back(text, encoding):
    read, form = decode(text.encode(encoding))
    assert (read, form.encode(read)) == (text, text.encode(encoding))


@pytest.mark.parametrize("ending", ["í", "í\n", "í\r\n", "À"])
def test_windows_1252_that_ends_like_the_start_of_a_utf_8_letter(ending):
    assert decode(f"SET A\n2 aqu{ending}".encode("cp1252"))[0] == f"SET A\n2 aqu{ending}"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_utf_32_and_utf_16_without_its_mark_are_refused(encoding):
    assert "UTF-8" in refusal(read_bytes("\n".join(ROWS).encode(encoding), "a.txt"))


def test_a_repair_that_may_be_wrong_is_told_of():
    (note,) = read_text("SET A\n2 IRMÃ—Go", "a.txt").guesses
    assert note == "taken for garbled text, and line 2 was read as `2 IRM×Go`"


def test_a_letter_that_the_old_encoding_lacks_is_kept():
    assert decode(b"SET A\n2 caf\xe9")[1].encode("猫").decode("utf-8-sig") == "猫"


@pytest.mark.parametrize(("text", "encoding"), [("Удар ногой", "cp1251"), ("飞踢对手", "gbk")])
def test_another_old_encoding_gets_a_warning_where_it_makes_noise(text, encoding):
    data = f"SET A\n2 {text}\n".encode(encoding)
    (found,) = read_bytes(data, "a.txt").diagnostics
    assert (found.code, found.line, found.column) == ("guessed-encoding", 2, 3)
    assert "UTF-8" in found.hint
    assert not read_bytes(data + b"// allow: guessed-encoding", "a.txt").diagnostics


@pytest.mark.parametrize(
    ("text", "encoding", "shown"),
    [
        ("Café", "cp1252", "`Café`"),
        ("Café", "mac_roman", "`CafŽ`"),
        ("Café", "cp850", "`Caf\u201a`"),
        ("głowę", "cp1250", "`g³owê`"),
    ],
)
def test_windows_1252_is_a_guess_that_a_note_shows(text, encoding, shown, tmp_path):
    path = tmp_path / "a.sheet"
    path.write_bytes(f"NOVA\nSET A\n2-12 {text} YOU WIN\n".encode(encoding))
    project = load_project([path])
    assert not project.diagnostics
    (note,) = project.notes
    assert f"was read as Windows-1252, which gives {shown};" in note


def test_bytes_that_windows_1252_lacks_are_not_taken_for_utf_16():
    data = "NOVA\nSET A\n2-12 über Größee YOU WIN\n".encode("cp850")
    assert refusal(read_bytes(data, "a.txt")).startswith("this file is not in UTF-8")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize(
    "words",
    ["ÅÄÖ ÆØÅ", "ÉÉ ÇA MAÇÃ", "ŠÁRKA ÖÄÜ", "é \x1b[0m", "a stray \0 in a line of text", "\x1b"],
)
def test_dense_capitals_and_an_escape_are_decoded(words, encoding):
    text = f"{words}\r\nSET A\r\n2\t{words}\tYOU WIN\r\n"
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize("words", ["“MAÇÃ”", "«MAÇÃ» e “IRMÃ”"])
def test_garbled_portuguese_is_mended_only_once(words):
    garbled = "".join(bytes([n]).decode("cp1252", "ignore") or chr(n) for n in words.encode())
    assert texts(read_text(garbled, "a.txt")) == [words.replace("“", '"').replace("”", '"')]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("words", ["SET A – PANS", "Café"])
def test_utf_8_mixed_with_windows_1252_is_refused(words, encoding):
    data = f"{words}\n".encode(encoding) + "2 Jab, piqué\n".encode("cp1252")
    assert "garbled" in refusal(read_bytes(data, "a.txt"))


def test_utf_8_mixed_with_utf_16_is_refused():
    data = "SET A – café\n".encode() + "2 Jab, piqué\n".encode("utf-16-le")
    assert "UTF-8" in refusal(read_bytes(data, "a.txt"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["Jab", "–", "José", "ZOË", "Ação", "Größe", "VÄÄRÄ", "€", "½"])
@pytest.mark.parametrize(
    "form", ["{0}\nSET A\n2-12 Jab YOU WIN", "SET A {0}\n2-7 {0} [other turn]\n8-12 {0} YOU WIN \n"]
)
def test_a_short_sheet_with_few_accents_is_decoded(form, word, encoding):
    text = form.format(word)
    assert decode(text.encode(encoding))[0] == text


def test_an_ascii_file_gains_new_letters_as_utf_8():
    assert decode(b"SET A\n")[1].encode("é") == "é".encode()


def test_a_form_feed_marks_the_next_text():
    lines = read_text("a\n\f\n\nb\nc\fd\ve", "a.txt").lines
    assert [line.text for line in lines if line.starts_page] == ["b", "d"]
    assert lines[-1].text == "e"
