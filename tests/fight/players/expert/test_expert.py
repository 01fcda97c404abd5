from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from matrixc.core.rule import Who
from matrixc.fight import effects as fx
from matrixc.fight.arena import Arena, Terrain
from matrixc.fight.effects import Box, Condition, Moment, Place
from matrixc.fight.fit import places_for
from matrixc.fight.odds.contact import solve_contact
from matrixc.fight.players.distance import Spacing
from matrixc.fight.players.expert import allocation, forecast, win_chance
from matrixc.fight.players.expert.profile import profiles
from matrixc.fight.rules.choices import Pass, Phase, Play, Strike
from matrixc.fight.rules.combat import count_hits
from matrixc.fight.rules.events import Allocated, Attacked, Moved, Played
from matrixc.fight.rules.setup import Setup
from matrixc.fight.tables import Action, Companion, Equipment, Weapon
from matrixc.fight.verbs.instants import CURE, DAMAGE, HEAL, INFLICT
from matrixc.fight.verbs.standing import (
    BLOCKED,
    BONUS,
    RANGE,
    SAVE,
    SHOOT,
    WIN_SET,
)
from matrixc.project.lookup.duelists import CardLookup
from tests.fight.compiling import every_effect
from tests.fight.players.expert.staging import (
    PEN,
    choice,
    duelist,
    first_view,
    forget,
    play,
    played,
    winners,
)

STARTER = CardLookup()
COURTYARD = STARTER.arena()
BURN = INFLICT(Condition.BURN, Who.SELF).at(Moment.END_OF_TURN)


@pytest.mark.parametrize("pools", [(12, 10), (9, 11), (4, 1), (19, 17)])
@pytest.mark.parametrize("arena", [PEN, Arena("Bog", (". A B .",), (), (BONUS(Box.MOVE, -60),))])
def test_it_plays_the_solved_game_where_nobody_can_move(pools, arena):
    view = first_view(*(duelist(energy=pool) for pool in pools), arena)
    picks = [choice(view, seed) for seed in range(600)]
    assert all(pick.attack + pick.block == pools[0] for pick in picks)
    shares = np.bincount([pick.attack for pick in picks], minlength=pools[0] + 1) / len(picks)
    best = solve_contact(*pools).attack[pools]
    assert shares == pytest.approx(best, abs=0.06)
    assert not shares[best == 0].any()


def test_the_engine_bears_out_the_solved_value():
    setup = Setup((duelist(energy=12), duelist(energy=10)), PEN)
    assert winners(setup, matches=2000)[0] / 2000 == pytest.approx(0.776392, abs=0.037)


# Another machine may break ties another way, and so play other matches. Every count here is
# therefore large enough for the measured rate to clear its bound by nearly four deviations.
@pytest.mark.parametrize(
    ("name", "advanced", "matches", "target"),
    [
        ("Kage", False, 60, 0.5),
        ("Kage", True, 20, 0.55),
        ("Aldith", True, 20, 0.55),
        ("Tenzin", True, 120, 0.55),
        ("Ragna", True, 50, 0.55),
    ],
)
def test_it_beats_the_simple_players(name, advanced, matches, target):
    setup = Setup((STARTER.duelist(name),) * 2, COURTYARD, advanced)
    assert winners(setup, ("expert", "berserker"), matches)[0] >= target * matches
    assert winners(setup, ("expert", "random"), 20)[0] >= 0.85 * 20


def test_a_leader_hunts_the_trailer_down_through_a_maze():
    rows = ("A # . . . # B", " . # . # . # .", ". # . # . # .", " . . # # . . .")
    maze = Arena("Maze", rows, (Terrain("#", (BLOCKED(),)),))
    assert winners(Setup((duelist(), duelist(energy=5)), maze), matches=30) == {0: 30}


@pytest.mark.parametrize("arena", ["Courtyard", "Volcano", "Sunken Shrine"])
def test_equals_do_not_stand_apart_until_the_draw(arena):
    assert None not in winners(Setup((duelist(), duelist()), STARTER.arena(arena)), matches=40)


def test_it_stops_on_a_hazard_only_to_strike():
    rows = (" L L L L L L", "A L L L L L B", " . . . . . .")
    lava = Arena("Lava", rows, (Terrain("L", (BURN,)),))
    stops = Counter(
        (event.by, lava.cells[lava.hex_labelled[event.hex]].symbol)
        for match in played(Setup((duelist(), duelist()), lava), ("expert", "random"), 30)
        for event in match.events
        if isinstance(event, Moved) and event.contact in (None, "broken")
    )
    assert stops[0, "L"] * 5 < stops[0, "."]
    assert stops[1, "L"] > stops[1, "."]


def test_a_move_card_frees_dice_for_the_attack():
    dash = Action("Dash", Place.MOVE, (BONUS(Box.MOVE, 4),))
    armed = duelist(dash, Action("First", Place.SET, (WIN_SET(),)))
    (match,) = played(Setup((armed, duelist()), COURTYARD, advanced=True), ("expert", "berserker"))
    assert next(event for event in match.events if isinstance(event, Allocated)).move == 1
    assert Played(0, dash) in match.events


def test_it_shoots_across_a_gap_too_wide_to_charge():
    bow = Weapon("Bow", 1, (BONUS(Box.ATTACK, 6), RANGE(30)))
    lane = Arena("Lane", ("A " + ". " * 24 + "B",))
    (match,) = played(Setup((duelist(gear=[bow]), duelist()), lane, advanced=True))
    first = next(event for event in match.events if isinstance(event, Attacked))
    assert (first.by, first.ranged, match.state.winner) == (0, True, 0)


def test_it_picks_the_weapon_by_its_effects():
    stun = INFLICT(Condition.PARALYSIS, Who.OTHER).at(Moment.HIT)
    club, needle = Weapon("Best", 1, (BONUS(Box.ATTACK, 2),)), Weapon("Worst", 1, (stun,))
    view = first_view(duelist(gear=[club, needle]), duelist(), PEN, advanced=True)
    view = view._replace(phase=Phase.FIGHT, options=(Strike(), Strike(club), Strike(needle)))
    assert choice(view) == Strike(needle)
    stunned = view.other._replace(conditions=(Condition.PARALYSIS,))
    assert choice(view._replace(other=stunned)) == Strike(club)


@pytest.mark.parametrize(
    ("effect", "needed"),
    [
        (HEAL(3), {"pool": 6}),
        (CURE(Condition.POISON), {"conditions": (Condition.POISON,)}),
    ],
)
def test_it_keeps_a_remedy_until_it_is_needed(effect, needed):
    card = Action("Remedy", Place.GO, (effect,))
    view = first_view(duelist(card), duelist(), PEN, advanced=True)
    view = view._replace(phase=Phase.GO, set_winner=0, options=(Pass(), Play(card)))
    assert choice(view) == Pass()
    assert choice(view._replace(me=view.me._replace(**needed))) == Play(card)


@pytest.mark.parametrize(
    "card",
    [
        Action("A", Place.SET, (WIN_SET(),)),
        Action("A", Place.ATTACK, (BONUS(Box.ATTACK, 12), DAMAGE(1, Who.SELF))),
        Action("A", Place.BLOCK, (SAVE(6, 2),)),
        Action("A", Place.GO, (BONUS(Box.ATTACK, -2, Who.OTHER),)),
        Companion("A", (SHOOT(3),)),
    ],
    ids=lambda card: str(card.place),
)
def test_a_good_card_of_any_kind_wins_it_matches(card):
    setup = Setup((duelist(card), duelist()), COURTYARD, advanced=True)
    matches = list(played(setup, matches=40))
    assert sum(match.state.winner == 0 for match in matches) >= 28
    assert any(isinstance(event, Played) for event in matches[0].events)


def test_it_never_plays_a_card_that_only_does_it_harm():
    harm = (INFLICT(Condition.POISON, Who.SELF),)
    cards = [Action("Gift", place, harm) for place in fx.TIMINGS] + [Companion("Gift", harm)]
    for match in played(Setup((duelist(*cards),) * 2, COURTYARD, advanced=True), matches=5):
        assert not any(isinstance(event, Played) for event in match.events)


def test_names_mean_nothing_to_it():
    kage = STARTER.duelist("Kage")
    entries = tuple((n, replace(card, name=card.name[::-1])) for n, card in kage.deck.entries)
    renamed = replace(kage, name="Q", deck=replace(kage.deck, entries=entries))
    runs = [played(Setup((d, d), COURTYARD, advanced=True), matches=4) for d in (kage, renamed)]
    for one, other in zip(*runs, strict=True):
        assert [type(event) for event in one.events] == [type(event) for event in other.events]


def test_a_seed_replays_whatever_has_been_played_before():
    setup = Setup((STARTER.duelist("Kage"), STARTER.duelist("Ragna")), COURTYARD, advanced=True)
    in_a_row = [match.events for match in played(setup, matches=5)]
    for seed in reversed(range(5)):
        forget()
        assert play(setup, seed).events == in_a_row[seed]


def test_a_seed_replays_on_a_processor_that_rounds_otherwise(monkeypatch):
    setup = Setup((STARTER.duelist("Kage"), STARTER.duelist("Ragna")), COURTYARD, advanced=True)
    here = [match.events for match in played(setup, matches=20)]
    rng, strike = np.random.default_rng(6), win_chance._striking_first

    def otherwise(*arguments):
        chances = strike(*arguments)
        return chances * rng.normal(1, 2e-16, chances.shape)

    monkeypatch.setattr(win_chance, "_striking_first", otherwise)
    forget()
    there = [match.events for match in played(setup, matches=20)]
    forget()
    assert there == here


def test_its_model_of_an_exchange_matches_a_count_of_every_throw():
    sword = Weapon("Sword", 1, (BONUS(Box.ATTACK, 1),))
    mail = Equipment("Mail", 1, (SAVE(1, 5),))
    fighters = duelist(gear=[sword], energy=2), duelist(gear=[mail], energy=3)
    me, other = profiles(first_view(*fighters, PEN, advanced=True)._replace(phase=None), (), ())
    after = win_chance.win_chances(
        me.standing, other.standing, np.arange(3.0)[:, None], np.arange(4.0)
    )

    def hits(attack, block):
        throws = list(product(range(1, 7), repeat=attack + block))
        counts = Counter(count_hits(dice[:attack], dice[attack:]) for dice in throws)
        return [(number, count / len(throws)) for number, count in counts.items()]

    # One die and the sword against one block, then a reply of two, less hits, against one.
    expected = sum(
        chance * luck * reply * after[max(0, 2 - taken), 3 - dealt]
        for unblocked, chance in hits(2, 1)
        for dealt, luck in ((max(0, unblocked - 1), 1 / 3), (unblocked, 2 / 3))
        for taken, reply in hits(2 - dealt, 1)
    )
    splits = tuple(win_chance.Splits((0,), (attack,), (1,)) for attack in (1, 2))
    value = win_chance.Exchange((me, other), (me.blow, other.blow), splits, stall_cost=0)
    assert value[0].item() == pytest.approx(expected)


@pytest.mark.parametrize("distance", range(1, 8))
def test_its_short_cut_where_nobody_shoots_agrees_with_trying_every_move(distance):
    view = first_view(STARTER.duelist("Kage"), STARTER.duelist("Tenzin"), COURTYARD, advanced=True)
    fighters, spacing = profiles(view, (), ()), Spacing(distance, 0, distance % 3, 1)
    splits = tuple(allocation._candidate_splits(fighter, spacing) for fighter in fighters)
    turn = forecast.Turn(fighters, splits, spacing, impatience=0.02)
    for winner in (forecast.ME, forecast.THEM):
        ends = forecast._both_moves(turn._movers, spacing, winner)
        tried = forecast._minimax(winner, turn._after_moves(winner, ends))
        assert (turn.play(winner) == tried).all()


@pytest.mark.parametrize("seed", range(40))
def test_it_plays_any_legal_cards_to_the_end(seed):
    rng = Random(seed)

    def effects(place):
        pool = every_effect(rng.choice([1, 2, 3, 60])) if seed % 8 == 0 else every_effect(1)
        legal = [e for e in pool if place in places_for(e) and e != BLOCKED()]
        return tuple(rng.sample(legal, rng.randint(0, 3)))

    def fighter():
        cards = [Action("A", place, effects(place)) for place in fx.TIMINGS]
        weapon = Weapon("W", 1, (*effects(Place.WEAPON), RANGE(rng.randint(1, 5))))
        gear = [
            weapon,
            Weapon("V", 1, effects(Place.WEAPON)),
            Equipment("E", 1, effects(Place.EQUIPMENT)),
        ]
        energy = rng.choice([1, 2, 7, 12, 60 if seed % 8 == 0 else 15])
        return duelist(*cards, Companion("C", effects(Place.COMPANION)), gear=gear, energy=energy)

    rows = rng.choice([("A B",), ("A x B",), ("A # A . x . B", " # # x # . B")])
    terrain = (Terrain("x", effects(Place.HEX)), Terrain("#", (BLOCKED(),)))
    arena = Arena("Any", rows, terrain, effects(Place.ARENA)[:1])
    setup = Setup((fighter(), fighter()), arena, seed % 4 != 3, max_turns=10, discreet=seed % 2)
    (match,) = played(setup, ("expert", rng.choice(["expert", "random"])))
    assert match.state.over
