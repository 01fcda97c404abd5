"""Matrix odds beside Storm and icepool."""

import csv
import tempfile
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from random import Random

from benchmarks import peers, sheets
from benchmarks.harness import MATRIXC, Comparison, agree, process, timed
from matrixc import odds, roster_odds, simulate
from matrixc.matrix.odds.results import Matchup

# Storm's default solver stops at a relative change of 1e-6, and its error can be some way above.
_STORM_ERROR = 1e-4
_SAMPLE = 300
_STORM_LIMIT, _ICEPOOL_LIMIT = 30, 15
_MATCHES = 2_000_000


def run() -> list[Comparison]:
    import icepool  # noqa: F401
    import stormpy  # noqa: F401

    with tempfile.TemporaryDirectory() as folder:
        return [
            *_published(),
            *_rosters(Path(folder)),
            *_large_exact(),
            _large_floats(),
            _simulation(),
        ]


def _figures(matchups: Iterable[Matchup]) -> list:
    return [figure for each in matchups for figure in (each.first_wins, each.turns, each.rolls)]


def _published() -> Iterator[Comparison]:
    roster = sheets.published()
    pairs = list(product(roster, repeat=2))
    ours = timed(lambda: roster_odds(roster, exact=True), repeat=20)
    storm = min(peers.ask("storm_exact", pairs) for _ in range(2))
    icepool = peers.ask("icepool_exact", pairs)
    agree("Storm, 36 pairs", _figures(ours.answer), storm.answers)
    agree("icepool, 36 pairs", _figures(ours.answer)[::3], icepool.answers)
    work = "Exact odds, turns and rolls of the 36 published pairs"
    note = "36 pairs: all the fractions are equal. icepool is asked for the chance to win alone."
    yield Comparison(work, ours.seconds, peers.label("stormpy"), storm.seconds, faster=100)
    yield Comparison("The same", ours.seconds, peers.label("icepool"), icepool.seconds, note=note)


def _rosters(folder: Path) -> Iterator[Comparison]:
    small, large = folder / "100.sheet", folder / "1000.sheet"
    text = "".join(sheets.roster(100))
    small.write_text(text, encoding="utf-8")
    large.write_text("".join(sheets.roster(1000)), encoding="utf-8")

    ours = process([*MATRIXC, "odds", small, "--format", "csv"], repeat=3)
    found = {(row[0], row[1]): row[2:5] for row in csv.reader(ours.output.splitlines())}
    pairs = list(product(sheets.compiled(text), repeat=2))
    sample = Random(1).sample(pairs, _SAMPLE)
    storm = peers.ask("storm_floats", sample)
    sampled = [float(value) for a, b in sample for value in found[a.name, b.name]]
    agree("Storm, 100 characters", sampled, storm.answers, _STORM_ERROR)
    yield Comparison(
        "`matrixc odds --format csv`, 100 characters, 10,000 pairs",
        ours.seconds,
        peers.label("stormpy"),
        storm.seconds * len(pairs) / _SAMPLE,
        faster=50,
        note=f"100 characters: Storm's time is an estimate, scaled up from {_SAMPLE} random pairs."
        " Ours is a whole process, parsing and printing included.",
    )

    hundred = process([*MATRIXC, "odds", small], repeat=3)
    thousand = process([*MATRIXC, "odds", large])
    agree("characters ranked", [thousand.output.count("FIGHTER")], [1000])
    work = "`matrixc odds`, 1,000 characters"
    yield Comparison(work, thousand.seconds, "100 characters", hundred.seconds, within=15)
    yield Comparison("The same, peak memory", thousand.megabytes, under=1000, unit="MB")


def _tangles(size: int) -> peers.Pair:
    first, second = sheets.compiled(sheets.tangle("ONE", size) + sheets.tangle("TWO", size))
    return first, second


def _large_exact() -> Iterator[Comparison]:
    pair, small = _tangles(50), _tangles(5)
    ours = timed(lambda: odds(*pair, exact=True), repeat=3)
    floats = peers.ask("storm_floats", [pair]).answers
    agree("Storm's floats, 50 sets", _figures([ours.answer]), floats, _STORM_ERROR)
    note = (
        "50 sets: a peer marked “over” was stopped unfinished, so its ratio is a lower bound."
        " Our fractions are then checked against Storm's floats, and against both peers'"
        " fractions on characters of 5 sets."
    )
    for work, package, job, limit, target in (
        ("Exact, two characters of 50 sets", "stormpy", "storm_exact", _STORM_LIMIT, 50),
        ("The same", "icepool", "icepool_exact", _ICEPOOL_LIMIT, None),
    ):
        theirs = peers.ask(job, [pair], limit)
        checked = small if theirs.stopped else pair
        answers = theirs.answers or peers.ask(job, [small]).answers
        agree(job, _figures([odds(*checked, exact=True)])[: len(answers)], answers)
        peer = peers.label(package)
        yield Comparison(
            work, ours.seconds, peer, theirs.seconds, target, stopped=theirs.stopped, note=note
        )


def _large_floats() -> Comparison:
    pair = _tangles(200)
    ours = timed(lambda: odds(*pair))
    storm = peers.ask("storm_floats", [pair])
    agree("Storm, 200 sets", _figures([ours.answer]), storm.answers, _STORM_ERROR)
    work = "Floats, two characters of 200 sets"
    return Comparison(work, ours.seconds, peers.label("stormpy"), storm.seconds, faster=20)


def _simulation() -> Comparison:
    roster = {each.name: each for each in sheets.published()}
    pair = roster["AGENT"], roster["JAYMAN"]
    ours = timed(lambda: simulate(*pair, _MATCHES, seed=1), repeat=3)
    storm = peers.ask("storm_simulate", [pair])
    chance = odds(*pair).first_wins
    agree("our simulation", [ours.answer.first_wins / _MATCHES], [chance], 2 / _MATCHES**0.5)
    agree("Storm's simulation", storm.answers, [chance], 2 / peers.STORM_MATCHES**0.5)
    return Comparison(
        "A million simulated matches, Agent against Jayman",
        ours.seconds * 1e6 / _MATCHES,
        peers.label("stormpy"),
        storm.seconds * 1e6 / peers.STORM_MATCHES,
        faster=30,
        note=f"Simulation: scaled from {_MATCHES:,} matches of ours and {peers.STORM_MATCHES:,} of"
        " Storm's. Its engine is called from Python for each roll, and those calls are in its"
        " time. Both win rates are within four standard errors of the exact chance.",
    )
