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


def test_other_errors_are_left_and_shown(cli):
    Path("nova.sheet").write_text("SET A (3W6)\n2-11  Jab  YOU WIN\n", encoding="utf-8")
    done = cli("upgrade", "nova.sheet")
    assert done.code == 1 and "missing-roll" in done.err and "left 1 error" in done.out
