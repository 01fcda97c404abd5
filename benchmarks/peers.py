"""Storm and icepool on Matrix matches, each in a process of its own so that it can be stopped.

Both are given the chain of pairs, with rows of like effect merged: the usual way to put a duel
to a general tool. Their time runs from compiled tables to answers, and leaves out imports.
"""

import pickle
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.harness import process
from matrixc import Character, Mode
from matrixc.matrix.rules import Then, sets_in_play, steps

Pair = tuple[Character, Character]

_QUESTIONS = 'P=? [F t=2]; R{"turns"}=? [F t>1]; R{"rolls"}=? [F t>1]'


class Answer(NamedTuple):
    seconds: float
    answers: list[Any]
    stopped: bool = False


def label(package: str) -> str:
    return f"{'Storm' if package == 'stormpy' else package} {version(package)}"


def ask(job: str, pairs: Sequence[Pair], limit: int | None = None) -> Answer:
    """Run one of this module's `JOBS` on each pair."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "work")
        file.write_bytes(pickle.dumps(list(pairs)))
        done = process([sys.executable, "-m", "benchmarks.peers", job, file], limit=limit)
        if done.stopped:
            return Answer(done.seconds - float(done.output.split()[0]), [], stopped=True)
        return Answer(*pickle.loads(file.read_bytes()))


def _tables(character: Character) -> list[Counter[tuple[int, Then]]]:
    sets = sets_in_play(character, Mode.ENEMY)
    number = {move_set.name: at for at, move_set in enumerate(sets)}
    tables = [Counter() for _ in sets]
    for table, move_set in zip(tables, sets, strict=True):
        for row, step in steps(move_set, Mode.ENEMY):
            table[number[step.coin], step.then] += move_set.dice.count_throws(row.rolls)
    return tables


def _prism(pair: Pair) -> str:
    """`t` is 0 or 1 for the fighter to roll, then 2 or 3 for the winner."""
    variables, commands, turn_ends = ["t : [0..3] init 0;"], [], []
    for side, tables in enumerate(map(_tables, pair)):
        variables.append(f"c{side} : [0..{len(tables)}] init 0;")
        for at, table in enumerate(tables):
            guard, throws = f"t={side} & c{side}={at}", table.total()
            updates = (f"{n}/{throws} : {_update(side, *step)}" for step, n in table.items())
            commands.append(f"[] {guard} -> {' + '.join(updates)};")
            ending = sum(n for (_, then), n in table.items() if then is not Then.ROLL_AGAIN)
            turn_ends.append(f"{guard} : {ending}/{throws};")
    return "\n".join(
        [
            *("dtmc", "module duel", *variables, *commands, "[] t>1 -> true;", "endmodule"),
            *('rewards "turns"', *turn_ends, "endrewards"),
            *('rewards "rolls"', "t<2 : 1;", "endrewards"),
        ]
    )


def _update(side: int, coin: int, then: Then) -> str:
    if then in (Then.WIN, Then.LOSE):
        return f"(t'={2 + side if then is Then.WIN else 3 - side}) & (c0'=0) & (c1'=0)"
    return f"(c{side}'={coin}) & (t'={side if then is Then.ROLL_AGAIN else 1 - side})"


def _storm_model(pair: Pair, number: type, questions: str) -> tuple[Any, list[Any]]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "duel.prism")
        file.write_text(_prism(pair), encoding="ascii")
        program = peer.parse_prism_program(file)
    properties = peer.parse_properties(questions, program)
    return peer.build_model[number](program, properties), properties


def _storm(pair: Pair, number: type) -> list[Any]:
    model, properties = _storm_model(pair, number, _QUESTIONS)
    results = (peer.model_checking(model, each, only_initial_states=True) for each in properties)
    return [result.get_value(model.initial_states[0]) for result in results]


def storm_exact(pair: Pair) -> list[Fraction]:
    # An exact result prints as its value and then its bounds.
    return [Fraction(str(value).split()[0]) for value in _storm(pair, peer.Rational)]


def storm_floats(pair: Pair) -> list[float]:
    return [float(value) for value in _storm(pair, float)]


STORM_MATCHES = 200_000


def storm_simulate(pair: Pair) -> list[float]:
    """Straight on Storm's engine, which is much quicker than its Python simulator."""
    model, _ = _storm_model(pair, float, "P=? [F t=2]")
    engine = peer.developer.DiscreteTimeSparseModelSimulator(model)
    engine.set_seed(1)
    over = [model.is_sink_state(state) for state in range(model.nr_states)]
    (won,) = model.labeling.get_states("(t = 2)")
    step, state_now, wins = engine.random_step, engine.get_current_state, 0
    for _ in range(STORM_MATCHES):
        engine.reset_to_initial()
        step()
        while not over[state := state_now()]:
            step()
        wins += state == won
    return [wins / STORM_MATCHES]


def icepool_exact(pair: Pair) -> list[Fraction]:
    """The chance to win alone."""

    def after(side: int, coins: tuple[int, int], coin: int, then: Then) -> tuple[int, int, int]:
        if then in (Then.WIN, Then.LOSE):
            return (2 + side if then is Then.WIN else 3 - side), 0, 0
        to_roll = side if then is Then.ROLL_AGAIN else 1 - side
        return (to_roll, coins[0], coin) if side else (to_roll, coin, coins[1])

    def roll(side: int, *coins: int) -> Any:
        if side > 1:
            return side, *coins
        table = tables[side][coins[side]]
        return peer.Die([after(side, coins, *step) for step in table], times=list(table.values()))

    tables = [_tables(character) for character in pair]
    ends = peer.Die([(0, 0, 0)]).map(roll, star=True, repeat="inf")
    return [ends.probability((2, 0, 0))]


JOBS = {job.__name__: job for job in (storm_exact, storm_floats, storm_simulate, icepool_exact)}

if __name__ == "__main__":
    name, work = sys.argv[1], Path(sys.argv[2])
    if name.startswith("storm"):
        import stormpy as peer
    else:
        import icepool as peer
    given = pickle.loads(work.read_bytes())
    print(started := time.process_time(), flush=True)
    found = [value for each in given for value in JOBS[name](each)]
    work.write_bytes(pickle.dumps((time.process_time() - started, found)))
