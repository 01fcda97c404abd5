from pathlib import Path

import pytest

from matrixc import load_all, load_tables


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_released_sheet_plays_as_it_did(cli, repo, encoding, newline):
    released, path = repo / "tests" / "released", Path("brawlers.sheet")
    old = (released / path).read_text(encoding="utf-8")
    path.write_text(old, encoding=encoding, newline=newline)
    assert cli("lint", path).code == 1
    assert cli("upgrade", path).code == 0
    assert list(load_all(path)) == [
        load_tables(*released.glob(f"{name}_format_*.py")) for name in ("old_pete", "bess")
    ]
    new = path.read_bytes()
    lines = new.decode(encoding).split(newline)
    assert all(now.startswith(was) for was, now in zip(old.split("\n"), lines, strict=True))
    assert "Added 0 comments." in cli("upgrade", path).out and path.read_bytes() == new


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "nova.csv",
            'NOVA,,\nSET A (3W6),,\n2-11,"Jab, hard","If tired, YOU WIN"\n12,Hit,YOU WIN\n',
        ),
        (
            "nova.md",
            "# NOVA\n\nLives: 500\n\n## SET A (3W6)\n\n"
            "| # | Move | Go To |\n|-|-|-|\n| 2-12 | Jab | If tired, YOU WIN |\n",
        ),
    ],
)
def test_other_text_files_are_upgraded_too(cli, name, text):
    Path(name).write_text(text, encoding="utf-8")
    assert cli("upgrade", name).code == 0
    assert cli("lint", "--strict", name).code == 0


@pytest.mark.parametrize("name", ["nova.txt", "nova.tsv"])
def test_a_short_sheet_in_a_folder_is_not_taken_for_notes(cli, name):
    Path(name).write_text("NOVA\nSET A\n2-12\tJab [x2]\tYOU WIN\n", encoding="utf-8")
    assert "rule-in-text" in cli("lint", ".").out
    assert "Added 1 comment." in cli("upgrade", ".").out
    assert [each.name for each in load_all(".")] == ["NOVA"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("nova.md", "# NOVA\n\n## SET A\n\n- 2-12: Jab [x2] – YOU WIN <!-- too\nweak? -->\n"),
        ("nova.csv", 'NOVA,,\nSET A,,\n2-12,"Jab\nhard [x2]",YOU WIN\n'),
    ],
)
def test_a_comment_is_never_put_where_it_would_be_text(cli, name, text):
    Path(name).write_text(text, encoding="utf-8")
    done = cli("upgrade", name)
    assert done.code == 1 and "`matrixc import` it" in done.err
    assert Path(name).read_text(encoding="utf-8") == text


def test_other_errors_are_left_and_shown(cli):
    Path("nova.sheet").write_text("SET A (3W6)\n2-11  Jab  YOU WIN\n", encoding="utf-8")
    done = cli("upgrade", "nova.sheet")
    assert done.code == 1 and "missing-roll" in done.err and "left 1 error" in done.out
