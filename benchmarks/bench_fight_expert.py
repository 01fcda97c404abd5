"""How long the expert keeps people waiting."""

import sys
import time
from dataclasses import replace

from benchmarks.harness import MATRIXC, Comparison, process

_NOTE = (
    "Commands are timed as whole processes, in CPU time summed over all cores. The slowest answer "
    "is the longest of any in ten matches, from a cold start: loading numpy is included."
)


def run() -> list[Comparison]:
    duels = process([*MATRIXC, "fight", "simulate", "kage", "ragna", "-n", 1000, "--seed", 1])
    odds = process([*MATRIXC, "fight", "odds", "-n", 100, "--seed", 1, "--workers", 1])
    return [
        Comparison("1,000 basic duels between experts", duels.seconds, under=10, note=_NOTE),
        Comparison("`fight odds -n 100`: 1,000 advanced matches", odds.seconds),
        _answer(12, "advanced"),
        _answer(32, "basic"),  # the largest pools for which the expert solves the contact game
        _answer(60, "advanced"),
        _answer(12, "advanced", "random cards"),
    ]


def _answer(energy: int, game: str, *cards: str) -> Comparison:
    seconds = float(process([sys.executable, "-m", __name__, energy, game, *cards]).output)
    work = ["The expert's slowest answer", f"{game} game", f"{energy} energy", *cards]
    return Comparison(", ".join(work), seconds, under=1)


def _slowest_answer(energy: int, advanced: bool, is_invented: bool) -> float:
    from benchmarks.cards import invented
    from matrixc.fight.play import Match
    from matrixc.fight.players.computers import computer
    from matrixc.fight.rules.setup import Setup
    from matrixc.project.lookup.duelists import CardLookup

    lookup = CardLookup()
    slowest = 0.0
    for seed in range(10):
        own = invented(seed, "Anon").duelists["Anon"] if is_invented else lookup.duelist("Kage")
        duelist = replace(own, warrior=replace(own.warrior, energy=energy))
        setup = Setup((duelist, duelist), lookup.arena(), advanced)
        match, asked = Match(setup, seed), time.process_time()
        experts = [computer("expert", seat, seed) for seat in (0, 1)]
        while not match.state.over:
            seat = match.state.to_choose
            match.choose(experts[seat].choose(match.view(seat)))
            # Everything up to the second turn counts as one answer, so no warming up is hidden.
            slowest = max(slowest, time.process_time() - asked)
            asked = time.process_time() if match.state.turn > 1 else asked
    return slowest


if __name__ == "__main__":
    print(_slowest_answer(int(sys.argv[1]), sys.argv[2] == "advanced", len(sys.argv) > 3))
