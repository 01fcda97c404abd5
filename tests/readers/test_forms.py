import pytest

from matrixc.matrix.compile import compile_sheet
from matrixc.readers.read import STDIN, read_bytes, read_file
from tests.readers.reading import FORMS, characters, trinket

SAME = sorted(path.name for path in (FORMS / "same").iterdir())
DOUBTFUL = sorted(path.name for path in (FORMS / "same-or-refused").iterdir())
COLUMNS_APART = [name for name in DOUBTFUL if "pdf" in name]


@pytest.mark.parametrize("name", SAME)
def test_each_form_gives_the_same_tables_with_or_without_its_suffix(name):
    path = FORMS / "same" / name
    for document in (read_file(path), read_bytes(path.read_bytes(), STDIN)):
        (character,) = characters(document)
        assert (character.name, character.sets) == ("TRINKET", trinket().sets)


@pytest.mark.parametrize("name", sorted(set(DOUBTFUL) - set(COLUMNS_APART)))
def test_pandoc_tables_and_garbled_text_are_read(name):
    assert characters(read_file(FORMS / "same-or-refused" / name)) == [trinket()]


@pytest.mark.parametrize("name", COLUMNS_APART)
def test_columns_that_came_apart_are_refused_with_the_way_out(name):
    (found,) = compile_sheet(read_file(FORMS / "same-or-refused" / name)).diagnostics
    assert "columns came apart" in found.message
    assert "PDF" in found.hint
