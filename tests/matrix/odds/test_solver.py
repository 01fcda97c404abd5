"""The odds of fighters with lives, counters and effects."""

from collections import defaultdict
from dataclasses import replace
from itertools import product

import pytest

from matrixc import (
    Counter,
    Dice,
    Gain,
    Mode,
    MoveSet,
    Row,
    SendBack,
    Stun,
    UsageError,
    Use,
    loads,
    odds,
    play,
    report,
    roster_odds,
    simulate,
)
from matrixc.matrix.emit.standings import length_charts, standings
from matrixc.matrix.odds import layers, lengths, pairings, survival
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.exact import ExactRoster
from matrixc.matrix.odds.grid import roster_grid
from matrixc.matrix.odds.machine import Machine
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.odds.states import StateSpace
from matrixc.matrix.odds.strength import league
from tests.matrix.fighters import (
    ARCHER,
    GOTO,
    GUNSLINGER,
    PASS,
    PLAIN,
    WIN,
    cell,
    fighter,
    opening,
    random_fighter,
    shover,
    solve,
    successors,
    table,
    true_odds,
    true_strength,
)

PARTS = "times", "swing"


def figures(matchup):
    return matchup.first_wins, matchup.turns, matchup.rolls


def close_to(exact):
    return pytest.approx([float(figure) for figure in exact], rel=1e-10, abs=1e-11)


@pytest.mark.parametrize("seed", range(25))
def test_random_pairs_match_the_oracle(seed):
    pair = random_fighter(2 * seed), random_fighter(2 * seed + 1)
    wanted = true_odds(*pair)
    assert figures(odds(*pair, exact=True)) == wanted
    _, found, back, _ = roster_odds(pair)
    assert figures(found) == close_to(wanted)
    assert figures(back) == close_to(figures(odds(*pair[::-1], exact=True)))


@pytest.mark.parametrize("seed", range(8))
def test_iteration_gives_what_inversion_does(monkeypatch, seed):
    pair = random_fighter(2 * seed + 1), GUNSLINGER
    inverted = report(pair[0], pair[1:])
    monkeypatch.setattr(layers, "_SMALL_LAYER", 0)
    monkeypatch.setattr(layers, "_LARGEST_INVERTED", 0)
    monkeypatch.setattr(pairings, "_VERSION", "iterating")
    assert figures(odds(*pair)) == close_to(true_odds(*pair))
    rows = (
        {(row.set, row.rolls, part): getattr(row, part) for row in each.key_rows for part in PARTS}
        for each in (report(pair[0], pair[1:]), inverted)
    )
    assert next(rows) == pytest.approx(next(rows), abs=1e-9)


def test_counters_too_wide_for_one_word():
    counters = [Counter(name, 0, 99) for name in "STUVWXYZ"]
    fill, spend = ([kind(99, each.name) for each in counters] for kind in (Gain, Use))
    rows = cell(PASS, None, *fill), cell(WIN, None, *spend), cell(PASS, None, Stun())
    wide = fighter("WIDE", table("A", *rows), lives=2, counters=counters)
    assert odds(wide, wide, exact=True).first_wins == true_odds(wide, wide)[0]
    assert figures(odds(wide, wide)) == close_to(true_odds(wide, wide))


@pytest.mark.parametrize(
    ("counters", "damage", "limit"), [("", "1d100", "200,000"), ("XYZ", "1d6", "20,000")]
)
def test_too_many_states_are_noticed_after_few_more(monkeypatch, counters, damage, limit):
    monkeypatch.setattr("matrixc.matrix.odds.states._MOST_WIDE_STATES", 20_000)
    fields = "".join(f"{each}: 0 of 999\n" for each in counters)
    gains = "".join(f"[gain 1d4 {each}] " for each in counters)
    rows = f"1-3 Hit [other loses {damage} HP] [other turn]\n4-6 Rest {gains}[other turn]"
    ogre = Chain(loads(f"OGRE\nHP: 999 (lose at 0)\n{fields}SET A (1 die)\n{rows}"), Mode.ENEMY)
    sizes, run = [], Machine.run
    monkeypatch.setattr(Machine, "run", lambda *given: sizes.append(len(given[2])) or run(*given))
    with pytest.raises(UsageError, match=f"over {limit} states"):
        Solver(ogre, ogre, most=200_000)
    assert max(sizes) < 60_000 and sum(sizes) < 2_000_000


def test_fractions_list_each_pair_once(monkeypatch):
    listed, search = [], StateSpace._search
    monkeypatch.setattr(StateSpace, "_search", lambda *given: listed.append(1) or search(*given))
    sheet = "{}\nLives: 2\nSET A (1 die)\n1-2 Hit YOU WIN\n3-6 Miss [other turn]"
    roster = ExactRoster([Chain(loads(sheet.format(name)), Mode.ENEMY) for name in ("ANN", "BOB")])
    assert (len(roster.odds(roster.affordable_pairs(2)[0], {})), len(listed)) == (4, 3)


def slow(name, dice, *effects, lives=1):
    """A fighter who must roll the least of some d100 twice, and most often does `effects`."""
    dice = Dice(dice, 100)
    least, *rest = dice.ways

    def stage(stage, onward):
        cells = [
            ((least,), onward),
            (rest[:60], cell(PASS, None, *effects)),
            (rest[60:], cell(PASS)),
        ]
        return MoveSet(stage, "", dice, tuple(Row(tuple(rolls), c, c) for rolls, c in cells))

    return fighter(name, stage("A", cell(PASS, "B")), stage("B", cell(WIN)), lives=lives)


@pytest.mark.parametrize("dice", [1, 2, 3, 6])
@pytest.mark.parametrize("effects", [(), (Stun(),), (SendBack(),), (SendBack(), Stun())])
@pytest.mark.parametrize("small", [0, 200])
def test_slow_fighters_keep_their_digits(monkeypatch, dice, effects, small):
    monkeypatch.setattr(layers, "_SMALL_LAYER", small)
    pair = slow("ONE", dice, *effects, lives=2), slow("TWO", dice, *effects[:1])
    assert figures(odds(*pair)) == close_to(true_odds(*pair))


def test_a_pair_too_slow_and_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(layers, "_LARGEST_INVERTED", 3)
    with pytest.raises(UsageError, match="too long to measure"):
        odds(slow("ONE", 2, SendBack()), slow("TWO", 2, SendBack()))


def test_counters_alone_keep_a_match_a_race():
    assert not Chain(ARCHER, Mode.ENEMY).touches
    assert figures(odds(ARCHER, PLAIN, exact=True)) == true_odds(ARCHER, PLAIN)
    assert figures(odds(ARCHER, PLAIN)) == close_to(true_odds(ARCHER, PLAIN))


def hoarder(most, lives=1):
    gains = [cell(PASS, None, Gain(1, name), SendBack()) for name in "XY"]
    counters = [Counter(name, 0, most) for name in "XY"]
    return fighter("H", table("A", *gains, cell(WIN)), lives=lives, counters=counters)


def test_fractions_are_offered_for_fifteen_positions_and_two_lives():
    rows = (
        cell(PASS, None, Gain(1, "X")),
        cell(PASS, None, SendBack()),
        cell(WIN, None, Use(1, "X")),
    )
    gunner = fighter("G", table("A", *rows), lives=2, counters=[Counter("X", 14, 14)])
    pairs, _ = ExactRoster([Chain(gunner, Mode.ENEMY)]).affordable_pairs(1)
    assert pairs == [(0, 0)]


def test_too_many_fractions_are_refused():
    with pytest.raises(UsageError, match="would take too long"):
        odds(hoarder(99), hoarder(99), exact=True)


@pytest.mark.parametrize(
    "pair", [(GUNSLINGER, PLAIN), (ARCHER, PLAIN), (random_fighter(5), GUNSLINGER)]
)
def test_simulation_agrees(pair):
    found, wanted = simulate(*pair, 50_000, seed=1), odds(*pair)
    assert found.first_wins / 50_000 == pytest.approx(wanted.first_wins, abs=0.008)
    assert found.mean_rolls == pytest.approx(wanted.rolls, rel=0.02)


def walk(pair, side):
    """Follow every match roll by roll: each row's times and gain, the endings and the lengths."""
    values = {state: float(wins) for state, (wins, _, _) in solve(*pair).items()} | {0: 1, 1: 0}
    rows = {
        state: [(row, float(p), *rest) for row, p, *rest in successors(pair, state)]
        for state in values
        if state not in (0, 1)
    }
    times, gains, endings, ended = (defaultdict(float) for _ in range(4))
    now = {(opening(pair), 1): 1.0}
    while now:
        later = defaultdict(float)
        for (state, turn), share in now.items():
            coin = state[2 + side][0] if state[0] == side else None
            for row, chance, after, ends_turn in rows[state]:
                chance = share * chance
                times[coin, row.rolls] += chance
                gains[coin, row.rolls] += chance * (values[after] - values[state]) * (1 - 2 * side)
                if after in (0, 1):
                    endings[coin, row.enemy.action] += chance
                    ended[turn] += chance
                else:
                    later[after, turn + ends_turn] += chance
        now = {key: share for key, share in later.items() if share > 1e-11}
    return times, gains, endings, ended


@pytest.mark.parametrize(
    ("character", "opponents"),
    [(GUNSLINGER, [PLAIN]), (ARCHER, [PLAIN, replace(shover("BOSS"), lives=2)])],
)
def test_a_report_matches_a_walk_through_every_match(character, opponents):
    found = report(character, opponents)
    walks = [
        walk(*each)
        for other in opponents
        for each in (((character, other), 0), ((other, character), 1))
    ]

    def mean(part, key):
        return pytest.approx(sum(each[part][key] for each in walks) / len(walks), abs=3e-6)

    assert found.strength == pytest.approx(true_strength(character, opponents), abs=1e-11)
    for row in found.key_rows:
        assert row.times == mean(0, (row.set, row.rolls))
        assert row.times * row.swing == mean(1, (row.set, row.rolls))
    assert sum(ending.chance for ending in found.endings) == pytest.approx(1)
    for ending in found.endings:
        assert ending.chance == mean(2, (ending.set, ending.action))
    width = found.lengths.width
    for at, bar in enumerate(found.lengths.bars):
        turns = range(at * width + 1, (at + 1) * width + 1)
        assert bar == pytest.approx(sum(mean(3, turn).expected for turn in turns), abs=3e-6)


@pytest.mark.parametrize(("rolls", "within"), [(5000, 0.05), (0, 0.3)])
def test_estimated_lengths_are_near_the_true_ones(monkeypatch, rolls, within):
    pair = [slow("ONE", 1, Stun(), lives=2), slow("TWO", 1)]
    wanted, _ = lengths.match_lengths(pair, Mode.ENEMY)
    monkeypatch.setattr(survival, "_MOST_WORK", 0)
    monkeypatch.setattr(survival, "_MOST_SAMPLED_ROLLS", rolls)
    monkeypatch.setattr(pairings, "_VERSION", "estimating")
    found, _ = lengths.match_lengths(pair, Mode.ENEMY)
    assert found != wanted
    assert found.median == pytest.approx(wanted.median, rel=within)


# Matches that may never end

ONE, TWO = shover("ONE"), shover("TWO")


def test_an_endless_pair_is_refused_and_its_match_is_stopped():
    for ask in odds, simulate, lambda *pair: odds(*pair, exact=True), lambda a, b: report(a, [b]):
        with pytest.raises(UsageError, match="ONE and TWO may never end"):
            ask(ONE, TWO)
    match = play(ONE, TWO, seed=1)
    assert match.endless and match.winner is None and len(match.events) < 100


def test_a_trap_that_is_only_entered_after_a_lost_life():
    # The lucky blow is the only way to end the match.
    shove = cell(PASS, "B", SendBack())
    lucky = fighter(
        "LUCKY",
        table("A", cell(GOTO, "C", SendBack()), shove),
        table("C", cell(WIN, None, Use(1, "Luck")), shove),
        ONE.sets[1],
        counters=[Counter("Luck", 1, 1)],
    )
    assert figures(odds(lucky, ONE)) == close_to(true_odds(lucky, ONE))
    assert figures(odds(lucky, ONE, exact=True)) == true_odds(lucky, ONE)
    with pytest.raises(UsageError, match="may never end"):
        odds(lucky, replace(ONE, lives=2))


def test_a_roster_ranks_the_rest():
    everyone = [ONE, TWO, PLAIN, ARCHER]
    for exact in False, True:
        found = {(each.first, each.second) for each in roster_odds(everyone, exact=exact)}
        assert len(found) == 12 and found.isdisjoint(product(["ONE", "TWO"], repeat=2))
    ranking, _ = standings(everyone)
    strength = true_strength(ONE, [PLAIN, ARCHER])
    assert {place.name: place.strength for place in ranking.places}["ONE"] == f"{strength:.1%}"
    assert "ONE and TWO may never end" in ranking.gaps[0]
    assert all(length_charts(everyone).values())
    found = report(ONE, everyone[1:])
    assert [rival.name for rival in found.rivals] == ["PLAIN", "ARCHER"]
    assert found.strength == pytest.approx(strength)
    assert [place.strength for place in standings([ONE, TWO])[0].places] == ["–", "–"]
    assert length_charts([ONE, TWO]) == {"ONE": {}, "TWO": {}}


def test_a_league_says_who_has_no_opponent():
    found = league([shover("ONE"), shover("TWO")], Mode.ENEMY).left_out
    assert found["TWO"].message.startswith("TWO has no odds, because")
    assert league([shover("ONE"), shover("TWO"), PLAIN], Mode.ENEMY).left_out == {}


def test_progress_is_shown_while_one_pair_is_solved():
    calls = []
    roster_grid([GUNSLINGER, GUNSLINGER], Mode.ENEMY, lambda *done: calls.append(done))
    assert calls.count((0, 1)) > 4
