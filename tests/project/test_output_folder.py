import json
import shutil

import pytest

from matrixc.project.manifest import MANIFEST, Manifest
from matrixc.project.stamps import Stamp, read_stamp, recipe_hash, stamped

RECIPE = recipe_hash("recipe")
FILES = {
    "a.py": b"# one\nA = 1\n",
    "a.dot": b"digraph {\nA\n}\n",
    "a.svg": b"<?xml?>\n<svg>A</svg>\n",
    "a.html": b"<!doctype html>\nA\n",
    "a.pdf": b"%PDF-1.7\nA\r\nstartxref\n9\n%%EOF",
}


@pytest.mark.parametrize(("path", "content"), FILES.items())
def test_a_stamp_shows_an_edit_or_a_new_name(path, content):
    built = stamped(path, content, RECIPE)
    assert read_stamp(path, content) is None
    assert read_stamp(path, built) == Stamp(RECIPE, intact=True)
    assert read_stamp(path, built.replace(b"A", b"B")) == Stamp(RECIPE, intact=False)
    assert read_stamp(f"my-{path}", built) == Stamp(RECIPE, intact=False)


def test_a_manifest_cannot_name_a_file_outside_its_folder(tmp_path):
    outside = ["../a.py", "/a.py", "C:a.py", "x\\..\\a.py", "x/../../a.py", "a.sheet"]
    files = dict.fromkeys([*outside, "fight-dice/a.py"], "")
    (tmp_path / MANIFEST).write_text(json.dumps({"files": files, "linked": []}), encoding="utf-8")
    assert list(Manifest.read(tmp_path).files) == ["fight-dice/a.py"]


@pytest.mark.parametrize("text", ["", "<<<<<<< HEAD", "[]", '{"files": 3, "linked": []}'])
def test_a_damaged_manifest_is_an_empty_one(tmp_path, text):
    (tmp_path / MANIFEST).write_text(text, encoding="utf-8")
    assert Manifest.read(tmp_path) == Manifest()


def test_a_released_builds_files_are_still_known(cli, repo, tmp_path):
    built = tmp_path / "generated"
    built.mkdir()
    for name in (".matrixc-build.json", "nova.dot"):
        shutil.copy(repo / "tests/released" / name, built)
    manifest = Manifest.read(built)
    origins = {path: each.origin for path, each in manifest.files.items()}
    assert origins == json.loads((built / ".matrixc-build.json").read_bytes())["files"]
    assert manifest.linked == {"py", "dot", "html"}

    cli("new", "Vega")
    assert cli("build", "sheets", "--to", "dot").code == 0
    # That list does not say which folder nova.sheet was in, so it may still be there.
    assert {path.name for path in built.glob("*.dot")} == {"nova.dot", "vega.dot"}
    assert Manifest.read(built)["nova.html"].origin == "nova.sheet"
