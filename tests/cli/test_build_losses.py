"""A build loses nothing: not a sheet's last copy, its own files, or a file behind a link."""

import json
import os
from itertools import count
from pathlib import Path

import pytest

from matrixc import load
from matrixc.project.manifest import MANIFEST
from tests.cli.test_build import OUT, contents, write

needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows has no plain links")


@pytest.fixture
def build(cli):
    write("NOVA")
    write("REX")
    return lambda *arguments: cli("build", "sheets", *arguments)


def test_a_vanished_sheet_can_be_imported_from_what_is_set_aside(build, cli):
    rex = load("sheets/rex.sheet")
    build("--to", "pdf,md,py")
    Path("sheets/rex.sheet").unlink()
    said = build("--to", "pdf,md,py").out
    assert {name for name in contents() if "rex" in name} == {
        "set-aside/rex.md",
        "set-aside/rex.pdf",
    }
    assert build("--to", "pdf,md,py", "--check").code == 0
    assert "REX" not in cli("show", ".").out
    assert "NOVA" in cli("show", ".").out
    for copy in (OUT / "set-aside").iterdir():
        assert f"Set aside {copy}" in said
        assert cli("import", copy, "--force").code == 0
        assert load("sheets/rex.sheet") == rex


def test_a_file_is_set_aside_even_if_its_path_is_wanted_again(build):
    Path("matrixc.toml").write_text('include = ["Jayman"]\n')
    for maneuver in ("Jab", "Hook"):
        write("JAYMAN", maneuver)
        assert "Set aside" not in build("--to", "md").out
    own = contents()["jayman.md"]
    Path("sheets/jayman.sheet").unlink()
    assert "Set aside" in build("--to", "md").out
    assert contents()["set-aside/jayman.md"] == own != contents()["jayman.md"]


def test_a_manifest_that_does_not_say_what_is_readable_loses_nothing(build):
    build("--to", "md")
    stored = json.loads((OUT / MANIFEST).read_text())
    del stored["readable"]
    (OUT / MANIFEST).write_text(json.dumps(stored))
    Path("sheets/rex.sheet").unlink()
    build("--to", "md")
    assert "set-aside/rex.md" in contents()


def test_what_is_set_aside_is_never_replaced(build):
    for maneuver in ("Jab", "Hook"):
        write("REX", maneuver)
        build("--to", "md")
        Path("sheets/rex.sheet").unlink()
        build("--to", "md")
    assert b"Jab" in contents()["set-aside/rex.md"]
    assert b"Hook" in contents()["set-aside/rex.2.md"]


@pytest.mark.parametrize("is_first_build", [True, False])
@pytest.mark.parametrize("files_written", range(5))
def test_the_build_after_an_interrupted_one_knows_its_files(
    build, monkeypatch, is_first_build, files_written
):
    if not is_first_build:
        build("--to", "md,json")
    real = Path.replace
    for maneuver in ("Hook", "Kick"):
        for name in ("NOVA", "REX"):
            write(name, maneuver)
        calls = count()

        def stopping(*arguments, calls=calls):
            if next(calls) == files_written:
                raise KeyboardInterrupt
            return real(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", stopping)
            assert build("--to", "md,json").code == 130
    write("NOVA", "Slap")
    write("REX", "Slap")
    assert build("--to", "md,json")[::2] == (0, "")
    build("--to", "md,json", "-o", "clean")
    assert contents() == contents(Path("clean"))


@needs_links
@pytest.mark.parametrize("target", ["foreign", "missing", "built", "folder"])
def test_force_replaces_a_link_and_not_what_it_leads_to(build, target):
    build("--to", "py", "-o", "outside")
    Path("outside/foreign").write_bytes(b"mine")
    Path("outside/nova.py").rename("outside/built")
    Path("outside/folder").mkdir()
    before = contents(Path("outside"))
    write("NOVA", "Hook")
    OUT.mkdir()
    (OUT / "nova.py").symlink_to(f"../outside/{target}")
    (OUT / MANIFEST).symlink_to(f"../outside/{MANIFEST}")
    assert build("--to", "py").code == 2
    assert build("--to", "py", "--force").code == 0
    assert contents(Path("outside")) == before
    assert b"Hook" in (OUT / "nova.py").read_bytes()
    assert (OUT / "nova.py.bak").is_symlink()


@needs_links
@pytest.mark.parametrize("inner", ["fight-dice", "set-aside"])
def test_a_linked_subfolder_is_refused_but_the_folder_may_be_a_link(build, repo, inner):
    for folder in ("real", "outside"):
        Path(folder).mkdir()
    OUT.symlink_to("real")
    assert build("--to", "py,md").code == 0
    Path("sheets/rex.sheet").unlink()
    Path("sheets/a.cards").write_bytes((repo / "tests/released/pirates.cards").read_bytes())
    (OUT / inner).symlink_to(Path("outside").absolute())
    result = build("--to", "py,md", "--force")
    assert (result.code, "is a link" in result.err) == (2, True)
    assert not contents(Path("outside"))
