import json
import re
import sys
import time
from pathlib import Path

import pytest

from matrixc.matrix.compile import compile_sheet

SOUND = "SET A\n2-12 Slam YOU WIN\n"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_a_clean_run_counts_what_it_read(cli):
    write("sheets/two.sheet", f"NOVA\n{SOUND}VEGA\n{SOUND}")
    assert cli("lint", "sheets") == (0, "Read 2 characters in 1 file: no problems.\n", "")


def test_json(cli):
    write("nova.sheet", "NOVA\nSET A\n2-11 Slam YOU WIN")
    code, out, _ = cli("lint", "nova.sheet", "--format", "json")
    assert code == 1
    assert json.loads(out)["diagnostics"] == [
        {
            "path": "nova.sheet",
            "line": 2,
            "column": 1,
            "code": "missing-roll",
            "severity": "error",
            "message": "set A has no row for 12",
            "label": "1 of 36 throws (3%) has nowhere to go",
            "hint": "add a row for 12, or widen a neighbour, as in `2-12`",
        }
    ]


def test_github(cli):
    write("a,b.sheet", "SET A\n2-12 100% YOU WON")
    assert cli("lint", "a,b.sheet", "--format", "github").out.splitlines()[0] == (
        "::error file=a%2Cb.sheet,line=2,col=11,title=syntax::"
        "`YOU WON` is not an action%0Aexpected an action here%0Ahelp: did you mean `YOU WIN`?"
    )


def test_warnings_fail_only_when_strict(cli):
    sheet = "SET A 2-12: Trip YOU LOSE"
    assert cli("lint", "-", stdin=sheet).code == 0
    assert cli("lint", "-", "--strict", stdin=sheet).code == 1


def test_what_a_folder_gives(cli):
    write("s/deep/er/nova.txt", f"NOVA\n{SOUND}")
    write("s/vega.SHEET", f"VEGA\n{SOUND}")
    write("s/vega-old.md", "VEGA\n\nSET A\n\n2 Broken YOU WIN")
    write("s/notes.txt", "Set up the table.\nSet aside 2 coins.")
    write("s/.hidden/broken.sheet", "nonsense")
    write("s/draft.docx", b"PK")
    code, out, _ = cli("lint", "s", "s/vega.SHEET")
    assert code == 0
    assert "Read 2 characters" in out
    assert "draft.docx" in out
    assert "passed over VEGA in" in out


def test_a_text_file_whose_only_heading_is_damaged_is_not_skipped(cli):
    write("vega.sheet", SOUND)
    write("nova.txt", "NOVA\nSET A (2 dise)\n2-12 Slam YOU WIN")
    assert "nova.txt:2:7" in cli("lint", ".").out


def test_two_characters_with_one_name(cli):
    write("a.sheet", f"NOVA\n{SOUND}")
    write("b.sheet", f"Nova\n{SOUND}")
    code, out, _ = cli("lint", ".")
    assert code == 1
    assert all(part in out for part in ("duplicate-character", "a.sheet:1:1", "b.sheet:1:1"))


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("empty.sheet", b"", "no-sheets"),
        ("empty.cards", b"", "no-sheets"),
        ("binary.sheet", bytes(range(256)) * 9, "unreadable"),
        ("long.sheet", b"x" * 10_001, "too-large"),
        ("notes.txt", b"Nothing here.", "no-sheets"),
    ],
)
def test_files_with_nothing_to_read(cli, name, content, code):
    write(f"folder/{name}", content)
    result = cli("lint", "folder")
    assert (result.code, result.out.partition(":")[0]) == (1, f"error[{code}]")


def test_a_missing_path_gets_a_suggestion(cli):
    write("nova.sheet.txt", SOUND)
    code, out, err = cli("lint", "nova.sheet")
    assert (code, out) == (2, "")
    assert "did you mean `nova.sheet.txt`?" in err


def test_it_says_what_a_reader_passed_over(cli):
    write("nova.md", f"<!-- a note -->\n\n{SOUND}")
    assert "note: in nova.md, passed over" in cli("lint", "nova.md").out


def test_cards_on_standard_input(cli):
    assert "1 Fight Dice definition" in cli("lint", "-", stdin="WARRIOR Ox\nenergy 9").out


def test_explain(cli):
    assert "unreachable-set" in cli("explain").out
    assert "Bad:" in cli("explain", "error[missing-roll]").out
    code, _, err = cli("explain", "mising-roll")
    assert (code, "did you mean missing-roll?" in err) == (2, True)


@pytest.mark.parametrize("command", [["lint"], ["show"], ["fmt"], ["build", "--to", "py"]])
def test_no_path_means_the_sheets_folder_or_else_this_one(cli, command):
    write("broken.sheet", "NOVA\nSET A\n2-12 Slam YOU WON\n")
    result = cli(*command)
    assert (result.code, "broken.sheet" in result.out + result.err) == (1, True)
    write("sheets/vega.sheet", f"VEGA\n{SOUND}")
    assert cli(*command).code == 0


@pytest.mark.parametrize(("args", "files"), [([], 2), (["--strict"], 2), (["sheets/"], 1)])
def test_the_git_hook_reads_the_repository_unless_it_is_given_a_path(cli, repo, args, files):
    hook = (repo / ".pre-commit-hooks.yaml").read_text(encoding="utf-8").partition("\n\n")[0]
    assert "args:" not in hook
    write("nova.sheet", f"NOVA\n{SOUND}")
    write("sheets/vega.sheet", f"VEGA\n{SOUND}")
    assert f"in {files} file" in cli(*re.search("entry: matrixc (.*)", hook)[1].split(), *args).out


@pytest.mark.parametrize("on_terminal", [True, False])
def test_a_long_run_counts_the_seconds_on_a_terminal(cli, monkeypatch, on_terminal):
    def slowly(*arguments):
        time.sleep(1)
        return compile_sheet(*arguments)

    monkeypatch.setattr("matrixc.project.file.compile_sheet", slowly)
    monkeypatch.setattr("matrixc.cli.console._SECONDS_BEFORE_PROGRESS", 0)
    monkeypatch.setattr("matrixc.cli.console._SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
    write("nova.sheet", SOUND)
    _, out, err = cli("lint")
    assert out.startswith("Read 1 character")
    assert re.search(r"Checking.*0:00:\d\d", err) if on_terminal else not err
