import pytest

from matrixc.core.rule import Who
from matrixc.fight import effects as fx
from matrixc.fight.compile import CompiledCards
from matrixc.fight.format import format_cards
from matrixc.project.load import starter_set
from matrixc.project.lookup.duelists import CardLookup
from tests.fight.compiling import KINDS, kind_of


@pytest.fixture(scope="module")
def starter():
    return CompiledCards(starter_set())


def test_it_is_clean_formatted_and_labelled_as_ours(starter):
    assert starter.diagnostics == []
    for file in starter.files:
        lines = file.document.source.lines
        assert format_cards(file.document).splitlines() == "\n".join(lines).splitlines()
        assert "ours" in lines[0]


def test_kage_has_the_rulebook_s_points_and_costs(starter):
    kage = starter.own.duelists["Kage"]
    ninja = kage.warrior
    assert (ninja.name, ninja.energy) == ("White Ninja", 12)
    assert (ninja.weapon_points, ninja.equipment_points) == (3, 2)
    assert [(card.name, card.cost) for card in kage.gear] == [("Sai", 2), ("Light Armor", 1)]
    assert kage.deck.name == "Shadow"


def test_five_warriors_are_ready_each_with_a_deck_of_its_own(starter):
    duelists = starter.own.duelists.values()
    assert {each.warrior.name for each in duelists} == {
        "White Ninja",
        "Knight",
        "Warrior Monk",
        "Viking",
        "Steppe Archer",
    }
    assert len({frozenset(each.deck.cards) for each in duelists}) == 5


def test_it_uses_every_plain_effect_trigger_condition_and_timing(starter):
    rules = [item.statement for each in starter.definitions for item in each.items]
    effects = [rule.effect for rule in rules if hasattr(rule, "effect")]
    effects += [effect.at(None) for effect in effects if not effect.guard]
    assert set(map(kind_of, effects)) == set(KINDS) - {"rule"}
    values = {part for e in effects for part in (e.moment, e.step.subject, e.step.who)}
    assert values >= {*fx.FIRST_MOMENTS, *fx.Condition, *fx.Box, *Who}
    assert {card.timing for card in starter.own.actions.values()} == set(fx.TIMINGS)


def test_the_default_arena_is_a_plain_hexagon_and_four_others_have_rules(starter):
    plain = CardLookup().arena()
    assert [len(row.split()) for row in plain.rows] == [4, 5, 6, 7, 6, 5, 4]
    assert not any(plain.effects_at)
    assert sum(any(arena.effects_at) for arena in starter.own.arenas.values()) == 4
