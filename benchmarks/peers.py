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
from matrixc.matrix.effects import START, Then
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.positions import Move, Position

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


def _tables(character: Character) -> dict[Position, Counter[Move]]:
    """The throws that give each move, from each position."""
    tables = {}
    for position, moves in Chain(character, Mode.ENEMY).moves.items():
        move_set, tables[position] = character.set_named[position.coin], Counter()
        for row, move in zip(move_set.rows, moves, strict=True):
            tables[position][move._replace(paid=True)] += move_set.dice.count_throws(row.rolls)
    return tables


def _prism(pair: Pair) -> str:
    """`t` is 0 or 1 for the fighter to roll, then 2 or 3 for the winner.

    Each side has a coin `c`, counters `k` and lives `l`. While `s` is 1, a turn is to be lost.
    """
    variables, commands, turn_ends = ["t : [0..3] init 0;", "s : [0..1] init 0;"], [], []
    for side, fighter in enumerate(pair):
        variables.append(f"c{side} : [0..{len(fighter.sets)}] init 0;")
        variables.append(f"l{side} : [0..{fighter.lives}] init {fighter.lives};")
        for at, counter in enumerate(fighter.counters):
            variables.append(f"k{side}_{at} : [0..{counter.most}] init {counter.start};")
        for position, table in _tables(fighter).items():
            held = (f"{name}={value}" for name, value in _values(fighter, side, position).items())
            guard, throws = " & ".join([f"t={side}", *held]), table.total()
            updates = (f"{n}/{throws} : {_update(pair, side, move)}" for move, n in table.items())
            commands.append(f"[] {guard} -> {' + '.join(updates)};")
            ending = sum(n for move, n in table.items() if move.then is not Then.ROLL_AGAIN)
            turn_ends.append(f"{guard} : {ending}/{throws};")
    return "\n".join(
        [
            *("dtmc", "module duel", *variables, *commands, "[] t>1 -> true;", "endmodule"),
            *('rewards "turns"', *turn_ends, "endrewards"),
            *('rewards "rolls"', "t<2 : 1;", "endrewards"),
        ]
    )


def _values(fighter: Character, side: int, position: Position) -> dict[str, object]:
    amounts = {f"k{side}_{at}": amount for at, amount in enumerate(position.amounts)}
    return {f"c{side}": list(fighter.set_named).index(position.coin), **amounts}


def _update(pair: Pair, side: int, move: Move) -> str:
    values, (_, then, sends_back, stuns, _) = _values(pair[side], side, move.position), move
    if sends_back:
        values[f"c{1 - side}"] = 0
    if then in (Then.WIN, Then.LOSE):
        loser = side if then is Then.LOSE else 1 - side
        values |= {"c0": 0, "c1": 0, "s": 0, f"l{loser}": f"l{loser}-1"}
        values["t"] = f"(l{loser}>1 ? {loser} : {3 - loser})"
    elif then is Then.OTHER_TURN:
        values |= {"s": 0, "t": side if stuns else f"(s=1 ? {side} : {1 - side})"}
    elif stuns:
        values["s"] = 1
    return " & ".join(f"({name}'={value})" for name, value in values.items())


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
    """The chance to win alone, for plain characters."""

    def after(side: int, coins: tuple[str, str], move: Move) -> tuple[int, str, str]:
        coin, then = move.position.coin, move.then
        if then in (Then.WIN, Then.LOSE):
            return (2 + side if then is Then.WIN else 3 - side), home, home
        to_roll = side if then is Then.ROLL_AGAIN else 1 - side
        return (to_roll, coins[0], coin) if side else (to_roll, coin, coins[1])

    def roll(side: int, *coins: str) -> Any:
        if side > 1:
            return side, *coins
        table = tables[side][Position(coins[side])]
        return peer.Die([after(side, coins, move) for move in table], times=list(table.values()))

    tables, home = [_tables(character) for character in pair], START
    ends = peer.Die([(0, home, home)]).map(roll, star=True, repeat="inf")
    return [ends.probability((2, home, home))]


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
