"""What `balance --write` must not change: a borrower, or any file when it fails or is stopped."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from matrixc import balance, balance_roster
from matrixc.project.load import load_project

START = "SET A (1 die)\n1-3 Wait  [other turn]\n4-6 Draw  Go to B\n"
GUNS = "SET B\n2-4 Jam  Go to A, [other turn]\n5 Miss  [other turn]\n6-8 Hit  YOU WIN\n"
ANN = f"ANN\n{START}{GUNS}9-12 Graze  [other turn]\n"
BOSS = f"BOSS\n{START}SET B: same as Ann\n"
RIVAL = "RIVAL // keep\nSET A\n2-3 Hit  YOU WIN\n4-12 Miss  [other turn]\n"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def held():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def boss():
    return next(each for each in load_project(["game"]).characters if each.name == "BOSS")


@pytest.fixture(autouse=True)
def game(cli):
    write({"game/cast/ann.sheet": ANN, "game/cast/rival.sheet": RIVAL})


@pytest.mark.parametrize(
    "files",
    [
        {"game/cast/boss.sheet": BOSS},
        {"game/cast/boss.txt": BOSS},
        {"game/cast/big/boss.sheet": BOSS},
        {"game/cast/ann.sheet": f"{ANN}\n{BOSS}".replace("\nSET A", "\n> One.\nSET A")},
        {"game/cast/boss.sheet": BOSS, "game/matrixc.toml": "[targets]\nBoss = 80\n"},
        {"game/big/boss.sheet": BOSS, "game/matrixc.toml": 'title = "Duel"\n'},
        {"game/big/boss.md": BOSS, "game/matrixc.toml": 'title = "Duel"\n'},
    ],
    ids=["beside", "loose", "below", "same-file", "with-a-target", "elsewhere-in-the-game", "md"],
)
def test_a_borrower_who_is_no_opponent_stays_as_it_is(cli, files):
    write(files)
    before, old = boss(), held()
    options = "--against", "game/cast/rival.sheet", "--sheets", "game/cast"
    result = cli("balance", "ann", *options, "--write", "--nearest")
    assert "lent to BOSS (set B)" in result.out
    assert (boss(), held() != old) == (before, True)


@pytest.mark.parametrize("who", ["game/cast/ann.sheet", "game/cast"])
@pytest.mark.parametrize("toad", [BOSS.replace("1-3", "1-2"), "TOAD\n\0"])
def test_nothing_is_written_while_an_opponent_has_errors(cli, who, toad):
    write({"game/toad.sheet": toad, "game/matrixc.toml": 'title = "Duel"\n'})
    before, result = held(), cli("balance", who, "--write", "--nearest")
    assert (result.code, held()) == (1, before)
    assert "toad.sheet out of the opponents" in result.err
    built = cli("build", who, "--to", "html")
    assert built.code == 0 and "toad.sheet, for errors" in built.err


def test_a_borrower_with_an_error_still_counts_in_the_api():
    write({"game/cast/boss.sheet": BOSS.replace("1-3", "1-2")})
    found = balance("game/cast/ann.sheet", "game/cast/rival.sheet")
    assert {edit.set for each in found.suggestions for edit in each.edits} == {"A"}
    assert "lent to BOSS" in found.left_alone[0]


def test_a_roster_leaves_what_an_outsider_borrows(cli):
    write({"game/boss.sheet": BOSS, "game/matrixc.toml": 'title = "Duel"\n'})
    before = boss()
    assert "lent to BOSS" in cli("balance", "game/cast", "--write", "--nearest").out
    assert boss() == before
    assert not any("lent" in str(each.left_alone) for each in balance_roster("game").characters)


def test_a_borrower_who_sits_out_this_kind_of_match_is_not_being_balanced():
    finish = "SET C\n#  If Enemy\n2-12 Crush  YOU KILL/WIN\n"
    write({"game/cast/boss.sheet": BOSS.replace("[other turn]", "Go to C") + finish})
    found = balance_roster("game", mode="friend")
    assert "lent to BOSS" in found.characters[0].left_alone[0]


@pytest.mark.parametrize("who", [["game/cast/ann.sheet", "--target", 50], ["game"]])
def test_a_search_that_fails_is_written_only_with_nearest(cli, who):
    write({"game/cast/rival.sheet": RIVAL.replace("2-3", "2,4").replace("4-12", "3,5-12")})
    write({"game/cast/ann.sheet": "ANN\nSET A (d4)\n1-3 Hit  YOU WIN\n4 Miss  [other turn]\n"})
    command, before = ["balance", *who, "--within", 0.01], held()
    assert "Add --write --nearest" in cli(*command).out
    result = cli(*command, "--write")
    assert (result.code, "add --nearest" in result.err) == (1, True)
    result = cli(*command, "--write", "--format", "json")
    assert (result.code, json.loads(result.out)["written"]) == (1, False)
    assert (cli(*command, "--nearest").code, held()) == (2, before)
    assert cli(*command, "--write", "--nearest").code == 0
    assert held() != before
    result = cli(*command, "--write", "--nearest")
    assert (result.code, "--nearest" in result.err) == (1, False)


STOPPED = """
import os, pathlib, signal, sys
from matrixc.core.files import replace_together

stop, step = getattr(signal, sys.argv[1]), sys.argv[2]
signal.signal(stop, signal.default_int_handler if stop == signal.SIGINT else signal.SIG_DFL)
owner = os if step == "fsync" else pathlib.Path
real = getattr(owner, step)
setattr(owner, step, lambda *given: (real(*given), signal.raise_signal(stop)))
replace_together((pathlib.Path("two", name), b"old", b"new") for name in "ab")
print("went on")
"""


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize(
    "stop", [name for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
)
def test_a_stop_waits_until_every_file_is_written(stop, step):
    write({"two/a": "old", "two/b": "old"})
    ran = subprocess.run([sys.executable, "-c", STOPPED, stop, step], capture_output=True)
    assert (ran.returncode != 0, ran.stdout) == (True, b"")
    assert {path.name: path.read_text() for path in Path("two").iterdir()} == {
        "a": "new",
        "b": "new",
    }


def test_what_a_killed_write_left_is_cleared(cli):
    litter = Path("game/cast/.matrixc-0123456789ab.tmp")
    litter.touch()
    os.utime(litter, (1e9, 1e9))
    assert cli("balance", "game", "--write", "--nearest").code == 0
    assert not litter.exists()
