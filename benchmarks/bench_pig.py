"""Best play in Pig to 100, beside Storm with PAYNT."""

import json
import sys

from benchmarks import peers
from benchmarks.harness import MATRIXC, ROOT, Comparison, agree, process

_SHEET = ROOT / "benchmarks" / "pig.sheet"
_PUBLISHED = 0.5306
_STORM_ERROR = 1e-4


def run() -> list[Comparison]:
    import payntbind  # noqa: F401

    ours = process([*MATRIXC, "odds", _SHEET, _SHEET, "--format", "json"], repeat=2)
    report = process([*MATRIXC, "odds", _SHEET], repeat=2)
    storm = process([sys.executable, "-m", "benchmarks.storm_pig"], repeat=2)
    wins = json.loads(ours.output)["matchups"][0]["first_wins"]
    theirs = float(storm.output.split()[-1])
    agree("the published figure", [round(wins, 4)], [_PUBLISHED])
    agree("Storm, Pig", [wins], [theirs], _STORM_ERROR)
    peer = f"{peers.label('stormpy')} with {peers.label('paynt')}"
    note = f"Pig: the first player wins {wins:.7f} by matrixc, and {theirs:.7f} by Storm."
    work = "`matrixc odds pig.sheet pig.sheet`"
    return [
        Comparison(work, ours.seconds, peer, storm.seconds, faster=2, note=note),
        Comparison(
            "The same, peak memory", ours.megabytes, peer, storm.megabytes, within=1, unit="MB"
        ),
        Comparison("`matrixc odds pig.sheet`: a report against six, with advice", report.seconds),
    ]
