import os

from matrixc.project.cache import Cache
from matrixc.project.find import FoundFile


def test_a_file_is_compiled_again_only_when_its_text_changes(tmp_path):
    found, cache = FoundFile(tmp_path / "nova.sheet", named=True), Cache()
    found.path.write_text("NOVA\nSET A\n2-12 Hit YOU WIN\n")
    first = cache.read(found).sheet
    os.utime(found.path, (1, 1))
    assert cache.read(found).sheet is first
    assert cache.read(found, touched=True).sheet is first
    found.path.write_text("VEGA\nSET A\n2-12 Hit YOU WIN\n")
    assert cache.read(found).sheet.entries[0].name == "VEGA"
