import re

import pytest

from matrixc.fight.effects import Moment
from matrixc.fight.odds.simulate import Pairing, tally
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.rules.setup import Setup
from matrixc.fight.syntax import EffectLine
from matrixc.fight.verbs.table import VERBS
from matrixc.readers.read import read_text
from tests.fight.compiling import compiled, tables
from tests.fight.rules.bench import IDLE, Bench


@pytest.fixture
def page(repo):
    return (repo / "docs" / "fight-cards.md").read_text(encoding="utf-8")


@pytest.fixture
def own(page):
    return tables(*re.findall(r"```cards\n(.*?)```", page, re.DOTALL))


def test_the_examples_are_clean(own):
    assert (list(own.duelists), list(own.arenas)) == (
        ["Anne", "Bjorn", "Wren", "Ymir"],
        ["Lava Pit"],
    )


def test_the_tables_show_every_effect_and_trigger_as_it_is_written(page):
    section = page.partition("## Effects")[2].partition("### Other wordings")[0]
    phrases = re.findall(r"`(.*?)`", "".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)))
    phrases.insert(phrases.index("Luck: 2") + 1, "gain 1 Luck")
    phrases += re.findall(r"```text\n.*\n(.*)\n```", section)
    file = parse_cards(read_text("\n".join(["WEAPON W", *phrases]), "manual.cards"))
    effects = [rule.effect for rule in file.definitions[0].lines(EffectLine)]
    assert list(map(str, effects)) == phrases
    assert {step.verb for effect in effects for step in effect.steps} == set(VERBS.values())
    assert {effect.moment for effect in effects} == {None, *Moment}


def test_the_trap_springs_once(own):
    snare = own.actions["Set Snare"]
    bench = Bench(("d1", "d4"), hands=([snare], [])).ready(IDLE, (2, 0, 0)).then(snare)
    at = bench.setup.arena.hex_labelled["d2"]
    bench.then(next(each for each in bench.state.options if each.hex == at), "d2")
    assert (bench.pools, bench.state.setup.arena.terrain_names[at]) == ((12, 10), "")


def test_the_companion_stays_for_three_turns(own):
    hound = own.companions["War Hound"]
    bench = Bench(hands=([hound], [])).ready(IDLE, (0, 0, 1), dice="46 5").then(hound)
    pools = [bench.pools, *(bench.ready(IDLE, IDLE, dice=d).pools for d in ("11", "11", ""))]
    assert pools == [(12, 11), (12, 9), (12, 7), (12, 7)]


def test_the_weapon_charges_up(own):
    hammer = own.weapons["Storm Hammer"]
    bench = Bench(gear=((hammer,), ()))
    for _ in range(4):
        bench.ready(IDLE, IDLE)
    assert bench.ready((0, 1, 0), IDLE, dice="1 111").then(hammer).pools == (12, 8)
    assert bench.ready((0, 1, 0), IDLE, dice="1 1").then(hammer).pools == (12, 6)


def test_the_second_wind_comes_once(own):
    bench = Bench(gear=((own.equipment["Phoenix Feather"],), ()), pools=(2, 12))
    assert bench.ready(IDLE, (0, 4, 0), dice="1111").pools == (3, 12)
    assert bench.ready(IDLE, (0, 3, 0), dice="111").state.results == (1,)


def test_two_heroes_are_a_match_for_the_giant(own):
    starter = compiled().catalogue
    three = starter.duelists["Kage"], starter.duelists["Aldith"], own.duelists["Ymir"]
    setup = Setup(three, starter.arenas["Courtyard"], side_of=(0, 0, 1))
    assert min(tally(Pairing(setup, ("berserker",) * 3, 60, 1), 1, None).wins) >= 6


def test_the_other_wordings_mean_what_the_page_says(page):
    table = page.partition("### Other wordings")[2].partition("###")[0]
    rows = re.findall(r"^\| (`.*`) \| `([^`]*)` \|$", table, re.MULTILINE)
    assert rows
    for written, meant in rows:
        for line in re.findall(r"`(.*?)`", written):
            file = parse_cards(read_text(f"ARENA A\n{line}", "manual.cards"))
            assert list(map(str, file.definitions[0].lines(EffectLine))) == [meant]
