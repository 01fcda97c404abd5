from matrixc.fight.odds import simulate as module
from matrixc.fight.odds.simulate import Pairing, simulate
from matrixc.fight.play import Match, run_together
from matrixc.fight.players.computers import computer
from matrixc.fight.rules.choices import Phase
from matrixc.fight.rules.setup import Setup
from matrixc.project.lookup.duelists import CardLookup
from tests.fight.rules.bench import PLAIN, arena, duelist

SETUP = Setup((duelist(), duelist(name="Bob")), PLAIN, max_turns=6)
PLAYERS = ("berserker", "random")


def test_workers_change_nothing(monkeypatch):
    pairings = [Pairing(SETUP, PLAYERS, 150, 5), Pairing(SETUP, PLAYERS[::-1], 70, 6)]
    alone = simulate(pairings)
    monkeypatch.setattr(module, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(module, "_SECONDS_WORTH_SHARING", 0)
    monkeypatch.setattr(module, "_SECONDS_A_BATCH", 0.01)
    reports = []
    assert simulate(pairings, 2, lambda *report: reports.append(report)) == alone
    assert list(map(len, alone)) == [150, 70]
    assert reports[-1] == (220, 220)


def test_frequencies_match_a_duel_worked_out_by_hand():
    # With nobody blocking, two dice always outlast one, and the coin decides between equals.
    def winners(first, second):
        setup = Setup((duelist(energy=first), duelist(energy=second)), arena("A B"))
        return simulate([Pairing(setup, ("berserker", "berserker"), 2000, 1)])[0]

    assert winners(2, 1).count(0) == 2000
    assert 920 < winners(2, 2).count(0) < 1080


def test_a_match_waits_for_a_seat_without_a_player():
    match, bob = Match(SETUP, 3), computer("random", 1, 3)
    match.run([None, bob])
    assert match.view(0).phase is Phase.START and match.view(1).phase is None
    while not match.state.over:
        match.choose(match.view(0).options[-1])
        match.run([None, bob])
    assert match.state.turn > 1


def test_matches_that_are_played_together_go_as_they_would_alone():
    lookup = CardLookup()
    setup = Setup((lookup.duelist("Saran"), lookup.duelist("Tenzin")), lookup.arena(), True)
    together, alone = (
        [
            (Match(setup, 4, n), [computer("expert", seat, 4, n) for seat in (0, 1)])
            for n in range(6)
        ]
        for _ in range(2)
    )
    run_together(together)
    for match, players in alone:
        match.run(players)
    assert [match.events for match, _ in together] == [match.events for match, _ in alone]
