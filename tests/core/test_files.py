import os
from pathlib import Path

import pytest

from matrixc import UsageError
from matrixc.core.files import distinct_stems, file_stem, write_whole


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("VITANI_FYREWOLF", "vitani_fyrewolf"),
        ("Mr. O'Neil", "mr_o_neil"),
        ("../../etc/passwd", "etc_passwd"),
        ("007", "_007"),
        ("Class", "class_"),
        ("CON", "con_"),
        ("Нова", "нова"),
        ("🥋", "unnamed"),
        ("x" * 300, "x" * 50),
    ],
)
def test_file_stem(name, stem):
    assert file_stem(name) == stem


def test_stems_are_distinct():
    stems = distinct_stems(["A B", "a-b", "a b 2", "Index"], reserved=["index"])
    assert stems == ["a_b", "a_b_2", "a_b_2_2", "index_2"]


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "nova.sheet"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UsageError, match=r"(?s)No space left.*free some space"):
        write_whole(path, b"new")
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {path: b"old"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither modes nor plain links")
def test_a_link_and_the_mode_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(Path("real"))
    write_whole(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )
