"""More than two fighters: our rulings, in the engine and in all that shows it."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from io import StringIO
from itertools import combinations, permutations, product, starmap
from math import prod
from random import Random

import pytest

from matrixc.cli.fight.human import Human
from matrixc.cli.fight.screen import Screen
from matrixc.core.errors import UsageError
from matrixc.core.rule import Who
from matrixc.fight.arena import Arena
from matrixc.fight.commentary import Commentary
from matrixc.fight.effects import Box
from matrixc.fight.narrate import narrate
from matrixc.fight.odds.simulate import Pairing, tally
from matrixc.fight.play import Match
from matrixc.fight.players.computers import computer
from matrixc.fight.players.simple import Berserker
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Aim, Allocate, Pass, Phase, Play, Prepare, Strike
from matrixc.fight.rules.movement import Obstacles, legal_moves
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import OFF_THE_BOARD, RandomChance
from matrixc.fight.rules.step import start, step
from matrixc.fight.rules.view import view_of
from matrixc.fight.verbs.instants import DAMAGE, PUSH
from matrixc.fight.verbs.standing import BONUS, RANGE, WIN_SET
from matrixc.project.lookup.duelists import CardLookup
from tests.fight.rules.bench import (
    IDLE,
    PLAIN,
    Script,
    action,
    arena,
    at_end,
    duelist,
    equipment,
    weapon,
)
from tests.fight.rules.test_properties import all_cards_are_there, random_setup

NAMES = "Ann", "Bob", "Cy"


def trio(*energies, **more):
    return tuple(duelist(name=n, energy=e, **more) for n, e in zip(NAMES, energies, strict=True))


def random_trio(seed):
    """Two against one for an odd seed, and each for itself for an even one."""
    pair, third = random_setup(seed), replace(random_setup(seed + 1).duelists[0], name="Cy")
    rows = "A A X . B", " . # X . .", "X . C . B"
    ground = Arena("Pit", rows, pair.arena.terrain, pair.arena.effects)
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


class Forks:
    """Luck that takes every path in turn, as both the coin and the berserkers' generator."""

    def __init__(self):
        self.path, self.at = [], 0

    def coin(self, contenders):
        if self.at == len(self.path):
            self.path.append([0, contenders])
        self.at += 1
        return self.path[self.at - 1][0]

    def random(self):
        return self.coin(2) / 2

    def roll(self, dice):
        return (1,) * dice

    def shuffle(self, cards):
        """Only the start zones are shuffled, and they all touch."""

    def chances(self, play):
        found = Counter()
        while True:
            self.at = 0
            result = play()
            found[result] += Fraction(1, prod(ways for _, ways in self.path))
            while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
                self.path.pop()
            if not self.path:
                return found
            self.path[-1][0] += 1


@pytest.mark.parametrize(
    ("ground", "side_of", "energies", "chances"),
    [
        (arena("A B", " C"), (), (1, 1, 1), ["1/3", "1/3", "1/3"]),
        (arena("A A", " B"), (0, 0, 1), (1, 1, 2), ["3/4", "1/4"]),
        # The lone fighter knocks out one of the pair at most, and then falls to the other.
        (arena("A A", " B"), (0, 0, 1), (1, 1, 1), ["1"]),
    ],
)
def test_berserkers_in_contact_win_as_worked_out_by_hand(ground, side_of, energies, chances):
    setup, luck = Setup(trio(*energies), ground, side_of=side_of), Forks()

    def play():
        match = Match(setup, 0, chance=luck)
        match.run([Berserker(luck)] * 3)
        return match.state.winner

    assert luck.chances(play) == dict(enumerate(map(Fraction, chances)))


class Table:
    """Turn 1 for three fighters, with scripted luck."""

    def __init__(self, ground, *, decks=(), gear=(), side_of=()):
        fighters = list(trio(5, 5, 5))
        for seat, card in enumerate(decks):
            fighters[seat] = duelist(name=NAMES[seat], energy=5, deck=[(40, card)])
        if gear:
            fighters[0] = duelist(*gear, energy=5)
        self.dice = Script()
        setup = Setup(tuple(fighters), ground, bool(decks or gear), side_of=side_of)
        self.match = Match(setup, 0, chance=self.dice)
        self.state = self.match.state

    def ready(self, *splits, coins=(0, 0), dice=""):
        self.dice.coins, self.dice.throws = list(coins), dice.split()
        while self.state.phase in (Phase.START, Phase.DISCARD, Phase.PREPARE):
            self.then(self.state.options[0])
        return self.then(*(Allocate(*split) for split in splits))

    def then(self, *choices):
        for choice in choices:
            self.match.choose(choice)
        return self

    def told(self, kind):
        return [event for event in self.match.events if isinstance(event, kind)]

    @property
    def pools(self):
        return [fighter.pool for fighter in self.state.fighters]


HUDDLE = arena("A B", " C")


def test_the_set_makes_every_order_as_likely_as_any_other():
    flips = product(range(3), range(2))
    sets = [Table(HUDDLE).ready(IDLE, IDLE, IDLE, coins=each).told(ev.SetWon) for each in flips]
    assert sorted((won.by, *won.then) for (won,) in sets) == list(permutations(range(3)))


def test_cards_that_win_the_set_go_ahead():
    quick = action("set", WIN_SET())
    table = Table(HUDDLE, decks=[quick] * 3).ready(IDLE, IDLE, IDLE, coins=[1])
    table.then(Pass(), Play(quick), Play(quick))
    assert table.told(ev.SetWon) == [ev.SetWon(2, "cards cancel", (1, 0))]


@pytest.mark.parametrize(("coins", "is_held"), [((2, 1), False), ((2, 0), True)])
def test_only_an_enemy_in_contact_who_is_ahead_holds_a_fighter(coins, is_held):
    table = Table(arena("A B . . C")).ready(IDLE, (1, 0, 0), IDLE, coins=coins)
    assert (ev.Stayed(1, "held") in table.match.events) == is_held
    assert (table.state.phase is Phase.MOVE) != is_held


def test_an_attack_is_on_one_enemy_in_contact_of_the_player_s_choice():
    table = Table(arena("B A C")).ready((0, 2, 0), (0, 1, 0), IDLE, dice="11 1")
    assert set(table.state.options) == {Aim(1), Aim(2)}
    assert table.then(Aim(2)).pools == [4, 5, 3]


def test_a_shot_is_at_an_enemy_in_the_weapon_s_range():
    bow, sling = (weapon(BONUS(Box.ATTACK, 1), RANGE(far), name=f"R{far}") for far in (3, 2))
    lane = arena("B . A . . C")
    table = Table(lane, gear=(bow, sling)).ready((0, 1, 0), IDLE, IDLE, dice="1")
    assert table.then(Strike(sling)).pools == [5, 4, 5]
    assert table.ready((0, 1, 0), IDLE, IDLE, dice="1").then(Strike(bow), Aim(2)).pools == [5, 4, 4]


def test_block_dice_that_have_stopped_a_die_are_spent():
    table = Table(arena("A B C")).ready((0, 1, 0), (0, 0, 2), (0, 2, 0), dice="1 66 11 6")
    assert [blow.block for blow in table.told(ev.Attacked)] == [(6, 6), (6,)]
    assert table.pools == [5, 4, 5]


def test_a_card_falls_on_the_enemy_who_is_picked():
    bolt = action("go", DAMAGE(2, Who.OTHER))
    table = Table(arena("A B . C"), decks=[bolt]).ready(IDLE, IDLE, IDLE)
    assert table.then(Play(bolt), Aim(2), Play(bolt), Aim(1), Pass()).pools == [5, 3, 3]


def test_gear_that_acts_unasked_has_its_enemy_picked_in_secret_at_ready():
    curse = equipment(at_end(DAMAGE(1, Who.OTHER)))
    table = Table(arena("A B . C"), gear=[curse]).ready((0, 0, 3))
    assert table.match.view(1).aiming is None and table.match.view(1).fighters[0].block == 0
    assert table.then(Aim(2), Allocate(), Allocate()).pools == [5, 5, 4]


def test_three_sides_play_on_until_one_has_two_wins():
    setup = Setup(trio(1, 1, 1), HUDDLE, advanced=True)
    lengths = set()
    for seed in range(40):
        match = Match(setup, seed)
        match.run([computer("berserker", seat, seed) for seat in setup.seats])
        assert match.state.wins[match.state.winner] == 2
        lengths.add(len(match.state.results))
    assert lengths == {2, 3, 4}


def test_an_attack_keeps_its_target_though_a_card_pushes_it_away():
    shove = action("attack", PUSH(2))
    lane = Arena("Lane", ("C A B . .",))
    setup, chance = Setup(trio(5, 5, 5, deck=[(40, shove)]), lane, True), RandomChance(Random(0))
    state, events = start(setup, chance)
    while state.turn == 1:
        mine = int(state.to_choose == 0)
        choice = Prepare((shove,) * mine) if state.phase is Phase.PREPARE else Allocate(0, mine)
        state, told = step(state, Aim(1) if state.pending else choice, chance)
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


def starts(ground, *sizes, seed=0):
    side_of = tuple(side for side, size in enumerate(sizes) for _ in range(size))
    match = Match(Setup((duelist(),) * len(side_of), ground, side_of=side_of), seed)
    while match.state.phase is Phase.START:
        match.choose(match.state.options[0])
    return [fighter.hex for fighter in match.state.fighters]


def test_each_side_has_a_start_zone_and_a_letter_with_a_rule_stays_terrain():
    assert sorted(starts(arena("D C . B B A"), 1, 2, 1, 1)) == [0, 1, 3, 4, 5]
    assert sorted(starts(arena("D C . B A", C=[at_end(DAMAGE(1))]), 1, 1, 1)) == [0, 3, 4]


def test_more_than_two_sides_draw_lots_for_the_zones_that_hold_them():
    def drawn(row, *sizes):
        return {tuple(starts(arena(row), *sizes, seed=n)) for n in range(40)}

    assert drawn("A . B . C . D", 1, 1) == {(0, 2)}
    assert drawn("A . B . C . D", 1, 1, 1) == set(permutations((0, 2, 4)))
    assert drawn("A A . B . C", 2, 1, 1) == {(0, 1, 3, 5), (0, 1, 5, 3)}


@pytest.mark.parametrize(("sides", "nearest"), [(3, 6), (4, 4), (5, 3), (6, 3)])
def test_too_many_sides_are_spread_round_the_edge(sides, nearest):
    hexes = starts(PLAIN, *[1] * sides)
    assert all(len(PLAIN.neighbours[at]) < 6 for at in hexes)
    assert min(starmap(PLAIN.distance, combinations(hexes, 2))) == nearest


def test_spread_sides_draw_lots_for_their_places():
    lane = arena("A . . . B")
    assert {tuple(starts(lane, 1, 1, 1, seed=n)) for n in range(40)} == set(permutations((0, 2, 4)))


def test_a_spread_team_starts_together_and_off_special_ground():
    ground = arena("A . L . . L . B", " . . . . . . .", L=[at_end(DAMAGE(1))])
    hexes = starts(ground, 3, 3)
    assert len(set(hexes)) == 6 and not {2, 5} & set(hexes)
    for team in hexes[:3], hexes[3:]:
        assert max(starmap(ground.distance, combinations(team, 2))) == 1


@pytest.mark.parametrize(
    ("sizes", "message"), [((1, 2), "2 open hexes"), ((3, 4), "6 fighters"), ((2,), "two sides")]
)
def test_a_duel_that_cannot_be_held_is_refused(sizes, message):
    with pytest.raises(UsageError, match=message):
        starts(arena("A B"), *sizes)


TWO_ON_ONE = Setup(trio(1, 1, 1), arena("A A", " B"), side_of=(0, 1, 0))


def test_the_simulator_counts_wins_by_side():
    berserkers = ("berserker",) * 3
    assert tally(Pairing(TWO_ON_ONE, berserkers, 20, 1), 1, None).wins == (20, 0)
    each_alone = Setup(trio(1, 1, 1), Arena("Pit", ("A B", " C")))
    wins = tally(Pairing(each_alone, berserkers, 300, 1), 1, None).wins
    assert sum(wins) == 300 and len(wins) == 3 and 75 < min(wins) <= max(wins) < 125


def test_a_person_plays_at_the_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("?\n0 1 0\nnobody\ncy\n" * 2))
    screen, match = Screen(TWO_ON_ONE, 2, err=False), Match(TWO_ON_ONE, 0)
    screen.introduce(("berserker", "berserker", "human"), 0)
    for event in match.unfold([computer("berserker", s, 0) for s in (0, 1)] + [Human(screen)]):
        screen.tell(event)
    shown = capsys.readouterr().out
    assert shown.startswith("Ann and Cy v Bob in Pit")
    assert all(f"[{name[0]}]" in shown and f"{name}: 1 die" in shown for name in NAMES)
    assert shown.endswith("Bob is knocked out. Ann and Cy win.\n")


@pytest.mark.parametrize("rival", ["berserker", "random"])
@pytest.mark.parametrize(
    ("sides", "experts", "advanced", "least"),
    [(["kage"] * 3, 1, False, 0.55), (["kage+aldith"] * 2, 2, True, 0.75)],
)
def test_the_expert_clearly_beats_the_simple_players(sides, experts, advanced, least, rival):
    setup = CardLookup().setup(sides, None, advanced)
    players = ("expert",) * experts + (rival, rival)
    assert tally(Pairing(setup, players, 30, 1), 1, None).wins[0] >= 30 * least


@pytest.mark.parametrize("sides", [4, 5, 6])
def test_no_seat_of_the_arena_for_six_is_favoured(sides):
    setup = CardLookup().setup(["kage"] * sides, "Six Gates", False)
    wins = tally(Pairing(setup, ("berserker",) * sides, 70 * sides, 1), 1, None).wins
    assert setup.fits_start_zones(setup.seats.sides) and 45 < min(wins) <= max(wins) < 95
