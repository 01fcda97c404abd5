"""Balancing one character, the published six, and generated rosters of 4, 10 and 30."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import sheets
from benchmarks.harness import MATRIXC, Comparison, agree, process
from matrixc import Mode, load_all
from matrixc.core.bundled import bundled
from matrixc.matrix.odds.strength import league

_NOTE = (
    "Each roster is balanced in both kinds of match, with nothing solved beforehand. The sheets"
    " that are written are then solved again, for the misses."
)


def run() -> list[Comparison]:
    agent = process([*MATRIXC, "balance", "agent", "--format", "json"], repeat=3)
    agree("Agent is on target", [json.loads(agent.output)["reached"]], [True])
    rows = [Comparison("`matrixc balance agent`", agent.seconds, under=2)]
    with tempfile.TemporaryDirectory() as temporary:
        six = Path(temporary, "six")
        six.mkdir()
        for path in bundled("sheets").glob("*.sheet"):
            shutil.copy(path, six)
        rows += _roster("the published six", six, within=1, under=10)
        for what, texts, under in (
            ("4 with lives, counters and stuns", sheets.ordinary(4), None),
            ("10 with lives, counters and stuns", sheets.ordinary(10), 60),
            ("30 like the published six", sheets.roster(30), None),
        ):
            path = Path(temporary, f"{len(texts)}.sheet")
            path.write_text("".join(texts), encoding="utf-8")
            rows += _roster(what, path, within=2, under=under)
    return rows


def _roster(what: str, path: Path, within: int, under: int | None) -> Iterator[Comparison]:
    options = "--within", within, "--write", "--nearest", "--format", "json"
    done = process([*MATRIXC, "balance", path, *options])
    promised = {each["name"]: each for each in json.loads(done.output)["characters"]}
    written, miss, worst = load_all(path), 0.0, 0.0
    for mode in Mode:
        ranking = league([each for each in written if mode in each.modes], mode).ranking
        agree(
            what, ranking.strengths, [promised[n]["after"][mode] for n in ranking.grid.names], 1e-8
        )
        miss = max(miss, abs(ranking.strengths - 0.5).max())
        worst = max(worst, ranking.grid.wins[ranking.met].max() - 0.5)
    edits = sum(len(each["edits"]) for each in promised.values())
    yield Comparison(f"`matrixc balance`, {what}", done.seconds, under=under, note=_NOTE)
    yield Comparison("The same, edits", edits, unit="edits")
    yield Comparison("The same, furthest from target", 100 * miss, under=within, unit="points")
    yield Comparison("The same, worst pairing from even", 100 * worst, under=10, unit="points")
