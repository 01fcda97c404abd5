import os
from random import Random

import pytest

from matrixc.core import cache
from matrixc.core.cache import Results, digest

KEY = digest("a question")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MATRIXC_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_unsaved", {})
    return tmp_path / "results"


def test_a_result_is_found_only_by_its_own_key(folder):
    Results().put(KEY, (1, 2.5))
    assert Results().get(KEY) == (1, 2.5)
    (folder / KEY).rename(folder / digest("another"))
    assert (Results().get(KEY), Results().get(digest("another"))) == (None, None)


def test_no_damage_or_half_written_file_gives_another_result(folder):
    result = [Random(1).random(), "words"]
    Results().put(KEY, result)
    whole = (folder / KEY).read_bytes()
    for at in range(len(whole)):
        (folder / KEY).write_bytes(whole[:at])
        assert Results().get(KEY) is None
        (folder / KEY).write_bytes(whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :])
        assert Results().get(KEY) in (None, result)
    Results().put(KEY, result)
    assert Results().get(KEY) == result


def test_what_cannot_be_written_lasts_for_the_run(folder):
    folder.write_text("in the way")
    Results().put(KEY, 7)
    assert Results().get(KEY) == 7
    assert folder.read_text() == "in the way"


def test_the_folder_stays_small_and_keeps_what_is_in_use(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 50 * 4200)
    results = Results()
    results.put(KEY, "in use")
    (folder / "notes.txt").write_text("not ours")
    os.utime(folder / "notes.txt", (0, 0))
    for number in range(300):
        results.put(digest(number), number)
        assert results.get(KEY) == "in use"
    assert 40 < len(list(folder.iterdir())) < 65
    assert (folder / "notes.txt").exists()
