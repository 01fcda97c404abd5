import pytest

from matrixc import UsageError
from matrixc.project.edit import rewrite
from matrixc.readers.read import read_file


def test_a_file_saved_meanwhile_is_not_overwritten(tmp_path):
    path = tmp_path / "nova.sheet"
    path.write_text("NOVA\nSET A\n2-12 Hit YOU WIN\n")
    source = read_file(path).source
    path.write_text("newer")
    with pytest.raises(UsageError, match="changed in the meantime"):
        rewrite([(source, "NOVA\n")])
    assert path.read_text() == "newer"
