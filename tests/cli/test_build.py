import json
import os
import re
import shutil
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

from matrixc.core.errors import UsageError
from matrixc.output import charts
from matrixc.project.manifest import MANIFEST

SHEET = "{}\n\nSET A\n2-11  {}  [other turn]\n12  Haymaker  YOU WIN\n"
TEXT = "py,dot,svg,html"
BOOKS = ("booklet.pdf", "designer-notes.pdf")
OUT = Path("generated")


def write(name, maneuver="Jab", file=None):
    Path("sheets").mkdir(exist_ok=True)
    path = Path("sheets", file or f"{name.lower()}.sheet")
    path.write_text(SHEET.format(name, maneuver), encoding="utf-8")


def contents(folder=OUT):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def complaints(result):
    return {
        tuple(line.replace(f"generated{os.sep}", "").split())
        for line in result.out.splitlines()[:-1]
    }


@pytest.fixture
def build(cli):
    write("NOVA")
    write("REX")
    return lambda *arguments: cli("build", "sheets", *arguments)


def test_it_writes_every_format_and_the_same_bytes_each_time(build):
    assert build().code == 0
    charts.render_svgs.cache_clear()
    assert build("-o", "other/place").code == 0
    endings = (".py", ".dot", ".svg", ".html", ".pdf", "-chart.pdf")
    each = {name + ending for name in ("nova", "rex") for ending in endings}
    assert set(contents()) == {*each, "index.html", "play.html", *BOOKS, MANIFEST}
    # Only the manifest says where the sheets are, as seen from the output folder.
    assert contents() | {MANIFEST: b""} == contents(Path("other/place")) | {MANIFEST: b""}


def test_it_skips_what_is_up_to_date(build):
    build("--to", "py")
    write("REX", "Hook")
    assert build("--to", "py").out.startswith("Built 1 file in generated; 1 already up to date")


def test_nothing_is_written_if_there_are_errors(build):
    Path("sheets/bad.sheet").write_text("BAD\nSET A\n2 Jab YOU WIN\n", encoding="utf-8")
    result = build()
    assert (result.code, OUT.exists()) == (1, False)
    assert "missing-roll" in result.err


def test_nothing_is_written_if_a_chart_cannot_be_drawn(build, monkeypatch):
    def fail(dot):
        raise UsageError("no Graphviz")

    monkeypatch.setattr(charts, "render_svg", fail)
    assert (build("--to", "py,svg").code, OUT.exists()) == (2, False)


@pytest.mark.parametrize("formats", ["html", "html,svg", "html,py,pdf"])
def test_no_link_dangles(build, formats):
    build("--to", formats)
    pages = "".join(page.read_text(encoding="utf-8") for page in OUT.glob("*.html"))
    links = set(re.findall(r'<a [^>]*href="([\w./-]+)"', pages))
    assert links == set(contents()) - {MANIFEST}


def test_pages_link_to_an_earlier_format_only_while_it_is_whole(build):
    build("--to", "py")
    build("--to", "html")
    assert b"nova.py" in contents()["index.html"]
    write("ZED")
    build("--to", "html")
    assert b'.py"' not in contents()["index.html"]


def test_check_names_each_kind_of_difference_and_writes_nothing(build):
    write("ZED")
    build("--to", "py,dot")
    assert build("--check", "--to", "py,dot").code == 0
    write("NOVA", "Hook")
    Path("sheets/zed.sheet").unlink()
    (OUT / "rex.dot").unlink()
    (OUT / "rex.py").write_bytes(contents()["rex.py"].replace(b"Jab", b"Job"))
    before = contents()
    result = build("--check", "--to", "py,dot")
    assert (result.code, contents()) == (1, before)
    assert complaints(result) == {
        ("stale", "nova.py"),
        ("missing", "rex.dot"),
        ("edited", "rex.py"),
        ("leftover", "zed.py"),
        ("leftover", "zed.dot"),
    }
    build("--to", "py,dot")
    assert build("--check", "--to", "py,dot").code == 0


def test_check_passes_on_a_windows_clone_with_no_graphviz_or_fonts(build, monkeypatch):
    build()
    monkeypatch.setattr(charts, "draw", None)
    monkeypatch.setattr("typst.Compiler", None)
    monkeypatch.setattr("typst.Fonts", None)
    charts.render_svgs.cache_clear()
    assert build("--check").code == 0
    assert ("stale", "nova.pdf") in complaints(build("--check", "--paper", "a4"))
    for name, content in contents().items():
        if not name.endswith(".pdf"):
            (OUT / name).write_bytes(content.replace(b"\n", b"\r\n"))
        elif name not in BOOKS:
            (OUT / name).unlink()
    assert build("--check", "--to", TEXT).code == 0
    assert {state for state, _ in complaints(build("--check"))} == {"missing"}


def test_an_authors_own_file_is_not_replaced(build):
    Path("index.html").write_bytes(b"mine")
    result = build("-o", ".", "--to", "html")
    assert (result.code, Path("index.html").read_bytes()) == (2, b"mine")
    assert "index.html, which matrixc did not make" in result.err
    assert not Path("nova.html").exists()
    assert build("-o", ".", "--to", "html", "--force").code == 0
    assert Path("index.html.bak").read_bytes() == b"mine"


def test_each_edit_to_a_built_file_is_kept(build):
    build("--to", "py")
    for edit in (b"first", b"second"):
        (OUT / "nova.py").write_bytes(edit)
        assert ".bak" in build("--to", "py").err
    assert (contents()["nova.py.bak"], contents()["nova.py.2.bak"]) == (b"first", b"second")


def test_it_removes_only_its_own_untouched_leftovers(build):
    build("--to", "py,dot")
    shutil.copy(OUT / "rex.py", OUT / "rex_copy.py")
    (OUT / "rex.dot").write_bytes(b"edited")
    Path("sheets/rex.sheet").unlink()
    assert "rex.dot is no longer built" in build("--to", "py,dot").err
    assert set(contents()) == {"nova.py", "nova.dot", "rex_copy.py", "rex.dot", MANIFEST}


def test_building_one_sheet_leaves_the_others_files(build, cli):
    build("--to", "py")
    write("NOVA PRIME", file="nova.sheet")
    cli("build", "sheets/nova.sheet", "--to", "py")
    assert set(contents()) == {"nova_prime.py", "rex.py", MANIFEST}


def test_building_a_sheet_from_elsewhere_removes_nothing(build, cli):
    build("--to", "py")
    cli("build", "-", "--to", "py", stdin=SHEET.format("ZED", "Jab"))
    assert set(contents()) == {"nova.py", "rex.py", "zed.py", MANIFEST}


def test_a_deleted_sheet_is_noticed_when_the_rest_are_named(build, cli):
    build("--to", "py")
    Path("sheets/rex.sheet").unlink()
    result = cli("build", "sheets/nova.sheet", "--to", "py", "--check")
    assert complaints(result) == {("leftover", "rex.py")}


def test_a_folder_whose_manifest_is_lost_is_still_ours(build):
    build("--to", "py")
    (OUT / MANIFEST).unlink()
    write("NOVA", "Hook")
    assert build("--to", "py")[::2] == (0, "")


def test_any_name_gets_its_own_file_inside_the_folder(cli):
    for number, name in enumerate(["INDEX", "PLAY", "../../UP", "A-B", "A.B", "CLASS"]):
        write(name, file=f"{number}.sheet")
    cli("build", "sheets", "--to", "py")
    stems = ["index_2", "play_2", "up", "a_b", "a_b_2", "class_"]
    assert set(contents()) == {MANIFEST, *(f"{stem}.py" for stem in stems)}


def test_a_letter_that_no_font_has_gets_a_warning_every_time(cli):
    write("NOVA", "Jab \U0002ffe0")
    for _ in range(2):
        result = cli("build", "sheets", "--to", "pdf")
        assert result.code == 0
        assert re.search(r"no font .*U\+2FFE0.*nova\.pdf", result.err)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--to", "py,docx"], "no format called `docx`"),
        (["--to", ","], "names no format"),
        (["-o", "sheets/nova.sheet"], "nova.sheet is a file"),
        (["-o", "sheets/nova.sheet/below"], "nova.sheet is a file"),
    ],
)
def test_wrong_usage(build, arguments, message):
    result = build(*arguments)
    assert result.code == 2
    assert message in result.err


def test_a_folder_that_cannot_be_written(build, monkeypatch):
    # Permissions do not stop an administrator, and tests often run as one.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    result = build()
    assert result.code == 2
    assert "you may not write there" in result.err


def test_a_folder_in_a_files_place(build):
    (OUT / "nova.py").mkdir(parents=True)
    assert "a folder has that name" in build("--to", "py").err


def test_cards_build_into_their_own_folder_and_leave_with_it(build, repo):
    shutil.copy(repo / "sheets" / "fight-dice" / "arenas.cards", "sheets")
    assert build("--to", "html").code == 0
    assert b'href="fight-dice/index.html"' in contents()["index.html"]
    assert "fight-dice/index.html" in contents()
    Path("sheets/arenas.cards").unlink()
    build("--to", "html")
    assert not (OUT / "fight-dice").exists()


@pytest.mark.parametrize("second", ["more", "sheets/below", "elsewhere/sheets"])
def test_a_second_folder_leaves_the_first_folders_files(build, cli, repo, second):
    shutil.copy(repo / "tests/released/pirates.cards", "sheets")
    build("--to", "py")
    first = set(contents())
    Path(second).mkdir(parents=True)
    # A source may have the name of one in the first folder.
    Path(second, "nova.sheet").write_text(SHEET.format("ZED", "Jab"), encoding="utf-8")
    assert "Removed" not in cli("build", second, "--to", "py").out
    assert set(contents()) == {*first, "zed.py"}
    assert cli("build", second, "--to", "py", "--check").code == 0
    Path("sheets/rex.sheet").unlink()
    build("--to", "py")
    assert set(contents()) == {*first, "zed.py"} - {"rex.py"}


def test_a_project_that_has_moved_still_knows_its_leftovers(build, cli):
    build("--to", "py")
    Path("moved").mkdir()
    for folder in ("sheets", "generated"):
        shutil.move(folder, Path("moved", folder))
    Path("moved/sheets/rex.sheet").unlink()
    cli("build", "moved/sheets", "-o", "moved/generated", "--to", "py")
    assert set(contents(Path("moved/generated"))) == {"nova.py", MANIFEST}


def test_what_a_killed_build_left_is_cleared(build):
    build("--to", "py")
    for name in (".matrixc-0123456789ab.tmp", "mine.tmp"):
        (OUT / name).touch()
        os.utime(OUT / name, (1e9, 1e9))
    being_written = ".matrixc-ba9876543210.tmp"
    (OUT / being_written).touch()
    build("--to", "py")
    assert set(contents()) == {"nova.py", "rex.py", "mine.tmp", being_written, MANIFEST}


@pytest.mark.parametrize(("first", "second"), [("sheets", "b"), ("a", "b"), ("z", "sheets")])
def test_an_old_manifest_costs_no_other_folder_its_files(build, cli, repo, first, second):
    shutil.copy(repo / "tests/released/pirates.cards", "sheets")
    Path("sheets").rename(first)
    cli("build", first, "--to", "py")
    manifest = json.loads((OUT / MANIFEST).read_bytes())
    del manifest["folders"]
    (OUT / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    before = set(contents())
    Path(second).mkdir()
    Path(second, "nova.sheet").write_text(SHEET.format("ZED", "Jab"), encoding="utf-8")
    for _ in range(2):
        cli("build", second, "--to", "py")
        assert set(contents()) == {*before, "zed.py"}
    Path(first, "rex.sheet").unlink()
    cli("build", first, "--to", "py")
    assert set(contents()) == {*before, "zed.py"}


def test_it_says_who_has_left_the_index(build, cli):
    assert "no longer" not in build("--to", "html").err
    assert "no longer rex.sheet;" in cli("build", "sheets/nova.sheet", "--to", "html").err
    assert "no longer" not in build("--to", "html").err


def test_names_are_built_beside_paths(build, cli):
    assert cli("build", "sheets/nova.sheet", "jay", "rex", "NOVA", "no", "--to", "py").code == 0
    assert set(contents()) == {"nova.py", "jayman.py", "rex.py", MANIFEST}
    assert "did you mean JAYMAN?" in cli("build", "jaymen").err
    assert "did you mean `sheets`?" in cli("build", "shets").err


def test_a_lone_character_meets_the_bundled_ones_on_pages_only(cli):
    write("NOVA")
    assert cli("build", "--to", "html,pdf").code == 0
    pages = {name: text.decode() for name, text in contents().items() if name.endswith(".html")}
    assert set(pages) == {"index.html", "nova.html", "play.html"}
    assert "1 character<" in pages["index.html"]
    assert "JAYMAN" in pages["index.html"].partition("Ranking between")[2]
    assert "JAYMAN" not in pages["index.html"].partition("Ranking between")[0]
    assert re.search(r"bundled characters; ranks <b>\d</b> of 7", pages["nova.html"])
    assert re.findall(r'<option value="\d"[^>]*>(\w+)', pages["play.html"])[:2] == [
        "NOVA",
        "AGENTCOOPERSGIRL",
    ]
    with PdfDocument(OUT / "booklet.pdf") as booklet:
        printed = "".join(page.get_textpage().get_text_bounded() for page in booklet)
    assert ("NOVA" in printed, "ANDROMEDA" in printed) == (True, False)
    write("REX")
    cli("build", "--to", "html")
    assert b"ANDROMEDA" not in contents()["index.html"] + contents()["play.html"]
