"""The odds of sheets in the rule language, under best play."""

import json
from functools import cache
from random import Random

import pytest

from matrixc import Mode, SourceError, UsageError, load_all, loads, odds, play, report, simulate
from matrixc.matrix.odds import layers, policy
from matrixc.matrix.odds import simulate as simulator
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.solver import Solver
from tests.matrix.odds import referee
from tests.matrix.odds.random_rules import Author

PIG = """
PIG
Score: 0 of {0}
Pot: 0 of {0}
SET A (1 die)
1    Bust  [lose all Pot] [other turn]
2-6  Safe  [add the roll to Pot] [if Pot + Score is {0} or more: YOU WIN] \
[may: add Pot to Score, lose all Pot, other turn] Go again
"""
COIN = loads("COIN\nSET A (1 die)\n1 Hit YOU WIN\n2-6 Miss [other turn]")
LUCKY = loads(
    """
LUCKY
Luck: 2
After you roll: [may: use 1 Luck, reroll]
Rule: Smile at a 6.
SET A (1 die)
1    Fall   YOU LOSE
2    Tie    [may: YOU WIN] DRAW
3    Dare   [may: YOU LOSE] [other turn]
4    Idle   [may: other turn] [other turn]
5    Truce  DRAW
6    Hit    YOU WIN
"""
)


def solver(*pair, **options):
    return Solver(*(Chain(each, Mode.ENEMY) for each in pair), **options)


def score(solved):
    return solved.scores[solved.space.starts[0]]


def test_the_reference_pairings(repo):
    fighters = {each.name: each for each in load_all(repo / "tests/reference/rules.sheet")}
    wanted = json.loads((repo / "tests/reference/rules-odds.json").read_text())
    assert len(wanted) == 22
    for row in wanted:
        found = odds(fighters[row["first"]], fighters[row["second"]])
        assert found.first_wins + found.draws / 2 == pytest.approx(row["score"], abs=2e-9)


def pig_by_hand(goal):
    wins = {}

    def chance(mine, theirs, pot):
        return wins.get((mine, theirs, pot), 0.5)

    def after(mine, theirs, pot):
        hold = 1 - chance(theirs, mine + pot, 0)
        return 1 if mine + pot >= goal else max(hold, chance(mine, theirs, pot))

    for total in reversed(range(2 * goal - 1)):
        scores = [(a, total - a) for a in range(goal) if 0 <= total - a < goal]
        for _ in range(70):
            for a, b in scores:
                for pot in reversed(range(goal - a)):
                    safe = sum(after(a, b, pot + roll) for roll in range(2, 7))
                    wins[a, b, pot] = (1 - chance(b, a, 0) + safe) / 6
    return wins[0, 0, 0]


def test_pig():
    pig = loads(PIG.format(16))
    assert odds(pig, pig).first_wins == pytest.approx(pig_by_hand(16), abs=1e-9)


@cache
def random_case(seed):
    """Two sheets that compile, and their figures by the referee."""
    rng = Random(seed)
    while True:
        authors = [Author(rng, name, may=seed % 3 > 0) for name in ("ONE", "TWO")]
        try:
            pair = [loads(each.text) for each in authors]
        except SourceError:
            continue
        sheets = [each.sheet for each in authors]
        if wanted := referee.solve(sheets, most=8_000):
            return pair, sheets, wanted


SEEDS = range(60)


@pytest.mark.parametrize("way", ["usual", "iterated", "unguided"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_sheets_match_the_referee(monkeypatch, seed, way):
    pair, _, wanted = random_case(seed)
    if way == "iterated":
        monkeypatch.setattr(layers, "_SMALL_LAYER", 0)
    if way == "unguided":
        monkeypatch.setattr(policy, "_MOST_SWEEPS", 0)
    solved = solver(*pair)
    assert score(solved) == pytest.approx(wanted["score"], abs=1e-9)
    if "turns" in wanted:
        found = odds(*pair)
        assert (found.draws, found.turns) == pytest.approx((wanted["draws"], wanted["turns"]))
    elif "ends" in wanted:
        with pytest.raises(UsageError, match="never end"):
            odds(*pair)


def test_the_random_sheets_use_the_whole_language():
    cases = [random_case(seed) for seed in SEEDS]
    text = " ".join(
        str(each)
        for pair, *_ in cases
        for fighter in pair
        for each in (*fighter.rules, *fighter.outcomes, *fighter.counters)
    )
    for words in "other's set", "reroll", "survive", "(win at", "(lose at", "DRAW", "otherwise":
        assert words in text
    stalled = [solver(*pair) for pair, *_ in cases]
    assert any(each.has_choices and each.is_endless(0) for each in stalled)


@pytest.mark.parametrize("answer", [False, True])
@pytest.mark.parametrize("seed", [1, 2, 4, 5, 7, 8])
def test_one_answer_to_everything_matches_the_referee(seed, answer):
    pair, sheets, _ = random_case(seed)
    wanted = referee.solve(sheets, forced=answer)["score"]
    assert score(solver(*pair, forced={0: answer})) == pytest.approx(wanted, abs=1e-9)


@pytest.mark.parametrize("sweeps", [0, 2_000])
def test_a_fighter_who_is_behind_stalls_for_ever(monkeypatch, sweeps):
    monkeypatch.setattr(policy, "_MOST_SWEEPS", sweeps)
    staller = loads(
        "STALLER\nAt the start of your turn: [may: end the turn]\n"
        "At the start of the other's turn: [may: end the turn]\n"
        "SET A (d20)\n1 Hit YOU WIN\n2-5 Fall YOU LOSE\n6-20 Miss [other turn]"
    )
    assert score(solver(staller, COIN)) == pytest.approx(0.5)
    with pytest.raises(UsageError, match="never end"):
        odds(staller, COIN)


def test_a_tiny_gain_that_can_be_repeated_is_found():
    # One throw in ten billion wins, and a miss costs nothing.
    patient = loads("PATIENT\nSET A (5d100)\n5 Hit YOU WIN\n6+ Miss [may: Go again] [other turn]")
    assert odds(patient, COIN).first_wins == pytest.approx(1, abs=1e-7)


def test_fractions_have_draws_and_refuse_a_choice():
    truce = loads("TRUCE\nSET A (1 die)\n1 Hit YOU WIN\n2-3 Tie DRAW\n4-6 Miss [other turn]")
    for pair, wanted in ((truce, COIN), ("2/7", "4/7")), ((COIN, truce), ("2/7", "10/21")):
        found = odds(*pair, exact=True)
        assert (str(found.first_wins), str(found.draws)) == wanted
    with pytest.raises(UsageError, match="LUCKY has a `may`"):
        odds(COIN, LUCKY, exact=True)


def test_a_report_says_how_to_play_and_what_that_is_worth():
    found = report(LUCKY, [COIN])
    reroll, *rest = found.choices
    assert (reroll.where, reroll.best) == ("After you roll", "depends")
    assert reroll.advice.startswith("Say yes if the roll is 1")
    assert [(each.where, each.best) for each in rest[:2]] == [
        ("In set A, 2", "always"),
        ("In set A, 3", "never"),
    ]
    assert rest[2].best == "either"
    # Never saying yes, a turn wins 1/6, draws 2/6 and passes 2/6.
    first = (2 / 6) / (1 - 2 / 6 * 5 / 6)
    assert found.never_yes == pytest.approx((first + 5 / 6 * first) / 2)
    assert found.always_yes < found.strength
    assert sum(each.chance for each in found.endings) == pytest.approx(1)
    won = sum(each.chance for each in found.endings if each.won)
    assert found.strength == pytest.approx(won + found.draws / 2)
    assert found.left_out == ("LUCKY's rule “Smile at a 6.”",)


def test_a_report_solves_each_pair_once(monkeypatch):
    made, make = [], Solver.__init__

    def counting(self, *chains, **options):
        made.append(options.get("forced"))
        make(self, *chains, **options)

    monkeypatch.setattr(Solver, "__init__", counting)
    report(LUCKY, [COIN])
    assert made == [None, {0: True}, {0: False}]


def test_simulation_plays_best_or_else_says_yes(monkeypatch):
    def assert_plays(wanted, name):
        played = simulate(LUCKY, COIN, 40_000, seed=1)
        assert played.first_wins / 40_000 == pytest.approx(wanted.wins, abs=0.01)
        assert played.draws / 40_000 == pytest.approx(wanted.draws, abs=0.01)
        assert (played.policy, played.expected is None) == (name, name == "always")

    assert_plays(solver(LUCKY, COIN).figures(0), "best")
    monkeypatch.setattr(simulator, "Solver", lambda *pair, most: Solver(*pair, most=5))
    assert_plays(solver(LUCKY, COIN, forced={0: True}).figures(0), "always")


def test_a_few_matches_of_a_large_race_list_no_states(monkeypatch):
    hoarder = loads(
        "HOARDER\nAmmo: 0 of 23\nRage: 0 of 23\nSET A (1 die)\n1 Load [gain 1 Ammo] Go again\n"
        "2 Fume [gain 1 Rage] [other turn]\n3 Fire [use 1 Ammo] [use 1 Rage] YOU WIN\n"
        "4-6 Miss [other turn]"
    )
    monkeypatch.setattr(simulator, "Solver", None)
    played = simulate(hoarder, hoarder, 10_000, seed=1)
    assert played.first_wins / 10_000 == pytest.approx(played.expected.first_wins, abs=0.02)


def test_advice_holds_where_a_spare_answer_leads():
    """With Luck to spare, wasting one costs nothing. Always doing so runs it out."""
    nudger = (
        "NUDGER\nLuck: 3\nAfter you roll: [{}: use 1 Luck, -1 to the roll]\n"
        "SET A\n2-3 Hit YOU WIN\n4-6 Miss [other turn]\n7 Rest [gain 1 Luck] [other turn]\n"
        "8-12 Miss [other turn]"
    )
    free, advised = loads(nudger.format("may")), loads(nudger.format("if the roll is 4"))
    (choice,) = report(free, [COIN]).choices
    assert choice.advice == "Say yes if the roll is 4. Otherwise say no."
    assert odds(advised, COIN).first_wins == pytest.approx(odds(free, COIN).first_wins)


def test_the_computer_stops_a_match_that_it_would_stall_for_ever():
    staller = loads(
        "STALLER\nSET A (1 die)\n1-5 Stall [may: Go to B] YOU LOSE\n6 Hit YOU WIN\n"
        "SET B (1 die)\n1-6 Stall [may: Go again] YOU LOSE"
    )
    match = play(staller, COIN, seed=1)
    assert match.endless
    assert match.rolls < 10
    assert play(staller, COIN, rolls=[1, True, 1, True, 1, False]).winner == "second"
