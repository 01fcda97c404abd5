"""Random play with random cards, drawn from every effect in every place where it is allowed."""

import re
from collections import Counter
from random import Random

import pytest

from matrixc.fight import effects as fx
from matrixc.fight.effects import Place
from matrixc.fight.fit import places_for
from matrixc.fight.narrate import as_json, narrate
from matrixc.fight.play import Match
from matrixc.fight.players.computers import computer
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Phase
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import OFF_THE_BOARD, RandomChance
from matrixc.fight.rules.step import start, step
from matrixc.fight.rules.view import view_of
from matrixc.fight.tables import Action, Companion, Equipment, Weapon
from matrixc.fight.verbs.standing import (
    BLOCKED,
    RANGE,
    SAVE,
    SHOOT,
    USES,
    WIN_SET,
)
from tests.fight.compiling import every_effect
from tests.fight.rules.bench import arena, duelist
from tests.fight.rules.imagining import SIMULTANEOUS, imagine

EFFECTS = [*every_effect(), *[RANGE(1), RANGE(3), SAVE(2, 4), SHOOT(2), WIN_SET(), USES(1)] * 12]
EFFECTS.remove(BLOCKED())
FITTING = {place: [e for e in EFFECTS if place in places_for(e)] for place in Place}
SEEDS = range(60)


def random_setup(seed):
    rng = Random(seed)

    def effects(place, most=3):
        return tuple(rng.choices(FITTING[place], k=rng.randint(0, most)))

    def fighter(name):
        timings = enumerate(fx.TIMINGS * 2)
        cards = [Action(f"{name}#{n}", timing, effects(timing)) for n, timing in timings]
        cards[:2] = [Companion(f"{name}#{n}", effects(Place.COMPANION)) for n in (0, 1)]
        gear = [Weapon(f"Weapon {n}", 1, effects(Place.WEAPON)) for n in range(rng.randint(0, 2))]
        gear.append(Equipment("Kit", 1, effects(Place.EQUIPMENT)))
        return duelist(*gear, name=name, energy=rng.randint(1, 8), deck=[(4, c) for c in cards])

    rows = rng.choice([("A B",), (" A A X", ". # X .", " X B B"), ("A X . X B", " . # . X")])
    ground = arena(*rows, X=effects(Place.HEX), effects=effects(Place.ARENA, 1))
    turns = 45 if seed % 10 == 1 else 8
    return Setup((fighter("Ann"), fighter("Bob")), ground, seed % 4 > 0, turns, seed % 3 == 0)


def random_play(seed):
    rng = Random(seed)
    chance = RandomChance(rng)
    state, events = start(random_setup(seed), chance)
    yield state, events
    while not state.over:
        state, events = step(state, rng.choice(state.options), chance)
        yield state, events


@pytest.fixture(scope="module")
def history():
    return [moment for seed in SEEDS for moment in random_play(seed)]


@pytest.fixture(scope="module")
def states(history):
    return [state for state, _ in history]


def test_random_play_reaches_every_phase_and_every_kind_of_event(history):
    assert {state.phase for state, _ in history} == set(Phase) - {Phase.AIM, Phase.MAY}
    told = {type(event) for _, events in history for event in events}
    assert told >= set(ev.Event.__args__) - {ev.OutOfRange, ev.Shed, ev.Threw, ev.Counted, ev.Did}


def test_every_match_ends(states):
    assert sum(state.over for state in states) == len(SEEDS)
    assert all(state.turn <= state.setup.max_turns for state in states)


def test_no_state_is_illegal(states):
    for state in states:
        first, second = state.fighters
        assert first.hex != second.hex or first.hex == OFF_THE_BOARD
        assert state.over or len(state.options) > (0 if state.setup.discreet else 1)
        for fighter, who in zip(state.fighters, state.setup.duelists, strict=True):
            assert (not state.over) <= fighter.pool <= who.warrior.energy
            assert min(fighter.move, fighter.attack, fighter.block, fighter.hits) >= 0
            assert fighter.move + fighter.attack + fighter.block <= fighter.pool
            assert fighter.hex not in state.setup.arena.blocked
            assert len(set(fighter.conditions)) == len(fighter.conditions)
            assert len(fighter.hand) <= 7 or state.phase is not Phase.PREPARE
            assert len({card.timing for card in fighter.face_down}) == len(fighter.face_down)


def all_cards_are_there(state):
    return all(
        Counter(map(id, f.deck + f.hand + f.face_down + f.played + f.discarded))
        == Counter(map(id, deck))
        for f, deck in zip(state.fighters, state.setup.decks, strict=True)
    )


def test_no_card_is_lost_or_doubled(states):
    assert all(all_cards_are_there(state) for state in states if state.turn)


def test_a_view_is_the_same_whatever_is_hidden(states):
    rng = Random(0)
    for state in states[::3]:
        for seat in (0, 1):
            twin = state.copy()
            me, other = twin.fighters[seat], twin.fighters[1 - seat]
            me.deck = me.deck[::-1]
            hidden = list(other.deck + other.hand + other.discarded)
            rng.shuffle(hidden)
            undrawn, held = len(other.deck), len(other.deck) + len(other.hand)
            other.deck, other.hand = tuple(hidden[:undrawn]), tuple(hidden[undrawn:held])
            other.discarded = tuple(hidden[held:])
            other.face_down = tuple(Action("Other", card.timing) for card in other.face_down)
            if not twin.over and twin.to_choose != seat:
                twin.options = ()
            assert view_of(twin, seat) == view_of(state, seat)


def test_a_secret_choice_makes_no_difference_to_what_the_other_sees(states):
    compared = 0
    for state in states[::2]:
        if state.over or state.phase not in SIMULTANEOUS or len(state.queue) < 2:
            continue
        ends = state.options[0], state.options[-1]
        (one, told), (two, also_told) = (step(state, end, RandomChance(Random(0))) for end in ends)
        if not one.over and (one.phase, one.turn, one.queue) == (state.phase, state.turn, (1,)):
            compared += not told
            assert told or (view_of(one, 1), told) == (view_of(two, 1), also_told)
    assert compared > 100


def test_nobody_is_told_of_a_card_that_has_not_been_played():
    for seed in range(15):
        shown = set()
        for state, events in random_play(seed):
            for event in events:
                if isinstance(event, ev.Played):
                    shown.add(event.card.name)
                for viewer, others in ((0, "Bob"), (1, "Ann"), (None, "Ann|Bob")):
                    seen = as_json(state.setup, ev.seen_by(viewer, event))
                    told = seen, narrate(state.setup, event, viewer)
                    assert set(re.findall(rf"(?:{others})#\d", str(told))) <= shown


def test_an_imagined_state_looks_the_same_and_can_be_played_on(states):
    rng = Random(0)
    chance = RandomChance(rng)
    for state in states[::5]:
        if not state.over:
            view = view_of(state, state.to_choose)
            dream = imagine(view, chance)
            assert view_of(dream, view.seat) == view._replace(results=())
            assert view.phase in SIMULTANEOUS or dream.queue == state.queue
            dream, _ = step(dream, rng.choice(dream.options), chance)
            assert all_cards_are_there(dream) or not dream.turn


def test_a_step_leaves_the_old_state_as_it_was(states):
    for state in states[::29]:
        if not state.over:
            before = repr(state.fighters), state.queue, state.phase, state.results
            step(state, state.options[-1], RandomChance(Random(0)))
            assert (repr(state.fighters), state.queue, state.phase, state.results) == before


def test_a_copy_has_every_field(states):
    assert all(state.copy() == state for state in states)


def test_a_seed_replays_exactly():
    def events(setup, seed):
        match = Match(setup, seed)
        match.run([computer("random", seat, seed) for seat in (0, 1)])
        return match.events

    for seed in range(12):
        assert events(random_setup(seed), seed) == events(random_setup(seed), seed)
    assert events(random_setup(1), 1) != events(random_setup(1), 2)


def test_the_dice_the_coin_and_the_shuffle_are_fair():
    chance = RandomChance(Random(1))
    orders = Counter()
    for _ in range(6000):
        chance.shuffle(cards := [1, 2, 3])
        orders[tuple(cards)] += 1
    faces = Counter(chance.roll(6000))
    assert set(faces) == set(range(1, 7)) and len(orders) == 6
    assert all(900 < count < 1100 for count in [*faces.values(), *orders.values()])
    assert 900 < sum(chance.coin(2) for _ in range(2000)) < 1100
