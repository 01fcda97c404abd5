"""Cards composed at random from the whole language are written, stored and played faithfully."""

from itertools import product
from random import Random

import pytest

from benchmarks.cards import MOMENTS, STEPS, TERRAIN, invented
from matrixc.fight.effects import Place
from matrixc.fight.emit.module import table_module
from matrixc.fight.fit import misfit, places_for
from matrixc.fight.narrate import as_json, narrate
from matrixc.fight.odds.simulate import Pairing, tally
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.play import Match
from matrixc.fight.players.computers import computer
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.setup import Setup
from matrixc.fight.sentences import sentence
from matrixc.fight.stored import load_card_tables
from matrixc.fight.syntax import EffectLine
from matrixc.readers.read import read_text


@pytest.fixture(scope="module", params=range(4))
def cards(request):
    return invented(request.param, "Ann", "Bob")


def read(lines):
    text = "\n".join(["WEAPON W", "Rage: 1 of 3", "gain 1 Rage", *lines, TERRAIN])
    file = parse_cards(read_text(text, "random.cards"))
    assert file.diagnostics == []
    return [line.effect for line in file.definitions[0].lines(EffectLine)][2:]


def test_every_effect_fits_every_moment_somewhere_or_is_told_why_not():
    lines = [f"{moment}: {step.replace('#', '2')}" for moment, step in product(MOMENTS, STEPS)]
    fitting = 0
    for effect in read(lines):
        places = places_for(effect)
        assert all(misfit(effect, place) for place in set(Place) - places), str(effect)
        assert all(sentence(effect, place) for place in places)
        fitting += bool(places)
    assert fitting > 0.7 * len(lines)


def test_lines_read_back_as_they_are_spelled_and_stored(cards, tmp_path):
    for _, card in cards.decks["Ann Deck"].entries:
        lines = [str(effect) for effect in card.effects if effect.verb.name != "counter"]
        assert list(map(str, read(lines))) == lines
    path = tmp_path / "cards.py"
    path.write_text(table_module(cards), encoding="utf-8")
    assert load_card_tables(path) == cards


def follow(event, hexes, pools):
    """Bring an onlooker's note of the fighters up to date, and check it at each Ready."""
    match event:
        case ev.TurnBegan(turn) if turn > 1:
            assert (event.hexes, event.pools) == (tuple(hexes), tuple(pools))
        case ev.TurnBegan():
            hexes[:], pools[:] = event.hexes, event.pools
        case ev.Moved() | ev.Shoved():
            hexes[event.by] = event.hex
        case ev.Healed(by, _, dice):
            pools[by] += dice
        case ev.PoolFell(by, lost):
            pools[by] -= lost
        case ev.Did(by, _, effect, where) if str(effect) == "swap places":
            other = next(seat for seat, at in enumerate(hexes) if at == where and seat != by)
            hexes[other], hexes[by] = hexes[by], where
        case ev.Did(by, _, effect):
            pools[by] += {"survive": 1, "use 1 energy": -1}.get(str(effect), 0)


def test_the_log_accounts_for_every_hex_and_die(cards):
    pair, rng = (cards.duelists["Ann"], cards.duelists["Bob"]), Random(0)
    for seed in range(4):
        setup = Setup(pair, rng.choice(list(cards.arenas.values())), True, 8)
        match, hexes, pools = Match(setup, seed), [], []
        match.run([computer(name, 0, seed) for name in ("random", "berserker")])
        for event in match.events:
            follow(event, hexes, pools)
            assert all(line.text for line in narrate(setup, event)) and as_json(setup, event)


def test_teams_can_play_them(cards):
    setup = Setup(
        (cards.duelists["Ann"],) * 4, cards.arenas["Volcano"], True, 6, True, (0, 0, 1, 1)
    )
    match = Match(setup, 1)
    players = [computer(name, 0, 1) for name in ("expert", "random", "berserker", "random")]
    for event in match.unfold(players):
        if isinstance(event, ev.TurnBegan):
            standing = [at for at, pool in zip(event.hexes, event.pools, strict=True) if pool]
            assert len(set(standing)) == len(standing)
    assert match.state.over


def test_the_expert_wins_with_cards_that_it_has_never_seen():
    wins = 0
    for seed in range(4):
        cards = invented(seed, "Ann")
        setup = Setup((cards.duelists["Ann"],) * 2, cards.arenas["Courtyard"], True)
        wins += tally(Pairing(setup, ("expert", "berserker"), 6, seed), 1, None).wins[0]
    assert wins >= 16
