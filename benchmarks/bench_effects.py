"""The odds of Matrix characters with lives, counters and effects, beside Storm."""

import csv
from itertools import product

from benchmarks import peers, sheets
from benchmarks.harness import MATRIXC, ROOT, Comparison, agree, process, timed
from matrixc import load_all, odds, roster_odds

_ROSTER = ROOT / "benchmarks" / "effects-roster.sheet"
_STORM_ERROR = 1e-4


def run() -> list[Comparison]:
    import stormpy  # noqa: F401

    roster = load_all(_ROSTER)
    ours = timed(lambda: roster_odds(roster), repeat=3)
    command = process([*MATRIXC, "odds", _ROSTER, "--format", "csv"], repeat=3)
    storm = peers.ask("storm_floats", list(product(roster, repeat=2)))
    found = [figure for each in ours.answer for figure in (each.first_wins, each.turns, each.rolls)]
    _, *rows = csv.reader(command.output.splitlines())
    agree("Storm, 144 pairs", found, storm.answers, _STORM_ERROR)
    agree("the command", [float(value) for row in rows for value in row[2:5]], found, 1e-10)
    peer = peers.label("stormpy")
    work = "Odds, turns and rolls of 144 pairs with lives, counters and effects"
    note = "144 pairs: Storm works in floats, and its time leaves out imports and reading sheets."
    return [
        Comparison(work, ours.seconds, peer, storm.seconds, note=note),
        Comparison("The same, as a whole command", command.seconds, peer, storm.seconds, faster=2),
        _large_pair(),
    ]


def _large_pair() -> Comparison:
    first, second = sheets.compiled(sheets.veteran("ONE") + sheets.veteran("TWO"))
    ours = timed(lambda: odds(first, second), repeat=2)
    storm = peers.ask("storm_floats", [(first, second)])
    found = [ours.answer.first_wins, ours.answer.turns, ours.answer.rolls]
    agree("Storm, a large pair", found, storm.answers, _STORM_ERROR)
    work = "Two fighters with three lives, seven sets and two counters each"
    return Comparison(work, ours.seconds, peers.label("stormpy"), storm.seconds, faster=2)
