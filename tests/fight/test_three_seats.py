"""The engine and all that shows it, set up directly with three fighters."""

from collections import Counter
from dataclasses import replace
from io import StringIO
from itertools import product
from random import Random

import pytest

from matrixc.cli.fight.human import Human
from matrixc.cli.fight.screen import Screen
from matrixc.core.errors import UsageError
from matrixc.fight.arena import Arena
from matrixc.fight.commentary import Commentary
from matrixc.fight.narrate import narrate
from matrixc.fight.odds.simulate import Pairing, tally
from matrixc.fight.play import Match
from matrixc.fight.players.computers import computer
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Allocate, Phase, Prepare
from matrixc.fight.rules.movement import Obstacles, legal_moves
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import OFF_THE_BOARD, RandomChance
from matrixc.fight.rules.step import start, step
from matrixc.fight.rules.view import view_of
from matrixc.fight.verbs.instants import PUSH
from tests.fight.rules.bench import Script, action, arena, duelist
from tests.fight.rules.test_properties import all_cards_are_there, random_setup

NAMES = "Ann", "Bob", "Cy"


class ThreeZones(Arena):
    @property
    def start_zones(self):
        return tuple(
            tuple(at for at, cell in enumerate(self.cells) if cell.symbol == zone) for zone in "ABC"
        )


def trio(*energies, **more):
    return tuple(duelist(name=n, energy=e, **more) for n, e in zip(NAMES, energies, strict=True))


def random_trio(seed):
    """Two against one for an odd seed, and each for itself for an even one."""
    pair, third = random_setup(seed), replace(random_setup(seed + 1).duelists[0], name="Cy")
    rows = "A A X . B", " . # X . .", "X . C . B"
    ground = (Arena if seed % 2 else ThreeZones)(
        "Pit", rows, pair.arena.terrain, pair.arena.effects
    )
    side_of = (0, 1, 0) if seed % 2 else ()
    return replace(pair, duelists=(*pair.duelists, third), arena=ground, side_of=side_of)


def test_random_matches_keep_the_rules():
    seen = Counter()

    def check(state, event):
        Commentary().hear(state, event)
        for line in narrate(state.setup, event):
            assert line.kind in ("duel", "turn", "result") or line.text.startswith(NAMES[event.by])
        fighters, side_of = state.fighters, state.setup.seats.side_of
        hexes = [each.hex for each in fighters if each.pool and each.hex != OFF_THE_BOARD]
        assert len(set(hexes)) == len(hexes)
        if hasattr(event, "by") and not isinstance(event, ev.PoolFell):
            assert fighters[event.by].pool, "the knocked out take no part"
        if isinstance(event, ev.Attacked):
            assert side_of[event.by] != side_of[event.target] and fighters[event.target].pool
            seen[event.by, event.target] += 1
        if isinstance(event, ev.TurnBegan):
            seen["plays on"] += 0 in event.pools
        if isinstance(event, ev.DuelEnded) and event.how == "knock-out":
            assert {side_of[s] for s, each in enumerate(fighters) if each.pool} == {event.winner}

    for seed in range(40):
        setup = random_trio(seed)
        match = Match(setup, seed, listener=check)
        match.run([computer(("random", "berserker")[seed % 3 > s], s, seed) for s in setup.seats])
        assert match.state.over and all_cards_are_there(match.state)
    assert len(+seen) == 7


@pytest.mark.parametrize(
    ("ground", "side_of", "energies", "wins"),
    [
        (ThreeZones("Pit", ("A B", " C")), (), (1, 1, 1), [2, 2, 2]),
        # The lone fighter knocks out one of the pair at most, and then falls to the other.
        (arena("A A", " B"), (0, 0, 1), (1, 1, 1), [6, 0]),
    ],
)
def test_berserkers_over_every_fall_of_the_coin(ground, side_of, energies, wins):
    setup, won = Setup(trio(*energies), ground, side_of=side_of), Counter()
    for flips in product(range(3), range(2)):
        dice = Script()
        dice.coins, dice.throws = list(flips), ["1"] * 3
        match = Match(setup, 0, chance=dice)
        match.run([computer("berserker", seat, 0) for seat in setup.seats])
        won[match.state.winner] += 1
    assert [won[side] for side in range(len(wins))] == wins


def test_an_attack_keeps_its_target_though_a_card_pushes_it_away():
    shove = action("attack", PUSH(2))
    lane = ThreeZones("Lane", ("C A B . .",))
    setup, chance = Setup(trio(5, 5, 5, deck=[(40, shove)]), lane, True), RandomChance(Random(0))
    state, events = start(setup, chance)
    while state.turn == 1:
        mine = int(state.to_choose == 0)
        choice = Prepare((shove,) * mine) if state.phase is Phase.PREPARE else Allocate(0, mine)
        state, told = step(state, choice, chance)
        events += told
    assert [e.target for e in events if isinstance(e, ev.Attacked)] == [1]
    assert [each.pool for each in state.fighters] == [5, 4, 5]


def test_every_other_allocation_is_secret_until_all_are_made():
    chance = RandomChance(Random(0))
    state, _ = start(Setup(trio(5, 5, 5), arena("A A . B"), side_of=(0, 1, 0)), chance)
    while state.phase is Phase.START:
        state, _ = step(state, state.options[0], chance)
    for _ in range(2):
        state, _ = step(state, Allocate(1, 2, 0), chance)
    attacks = [[each.attack for each in view_of(state, seat).fighters] for seat in range(3)]
    assert attacks == [[2, 0, 0], [0, 2, 0], [0, 0, 0]]


def test_an_ally_fills_a_hex_but_has_no_combat_zone():
    setup = Setup(trio(1, 1, 1)[:2], arena("A . . . B", " . # # #"))

    def reach(obstacles):
        return {move.hex for move in legal_moves(setup, 0, obstacles, 3)}

    assert reach(Obstacles(enemies=(), allies=(5,))) == {0, 1, 2, 3}
    assert reach(Obstacles(enemies=(5,))) == {0, 1}


@pytest.mark.parametrize("side_of", [(), (0, 0, 1)])
def test_every_fighter_needs_a_start_hex(side_of):
    with pytest.raises(UsageError, match="cannot hold"):
        Setup(trio(1, 1, 1), arena("A . B"), side_of=side_of)


TWO_ON_ONE = Setup(trio(1, 1, 1), arena("A A", " B"), side_of=(0, 1, 0))


def test_the_simulator_counts_wins_by_side():
    berserkers = ("berserker",) * 3
    assert tally(Pairing(TWO_ON_ONE, berserkers, 20, 1), 1, None) == [20, 0, 0]
    each_alone = Setup(trio(1, 1, 1), ThreeZones("Pit", ("A B", " C")))
    *wins, draws = tally(Pairing(each_alone, berserkers, 300, 1), 1, None)
    assert draws == 0 and len(wins) == 3 and 75 < min(wins) <= max(wins) < 125


def test_a_person_plays_at_the_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("?\n0 1 0\n" * 2))
    screen, match = Screen(TWO_ON_ONE, 2, err=False), Match(TWO_ON_ONE, 0)
    screen.introduce(("berserker", "berserker", "human"), 0)
    for event in match.unfold([computer("berserker", s, 0) for s in (0, 1)] + [Human(screen)]):
        screen.tell(event)
    shown = capsys.readouterr().out
    assert shown.startswith("Ann and Cy v Bob in Pit")
    assert all(f"[{name[0]}]" in shown and f"{name}: 1 die" in shown for name in NAMES)
    assert shown.endswith("Bob is knocked out. Ann and Cy win.\n")
