"""What mypy cannot check of a new effect: its grammar, its drawing and its stored form."""

import re
from dataclasses import fields
from typing import get_args

import pytest

from matrixc.fight import effects as fx
from matrixc.fight.emit.icons import ICONS, icon_of
from matrixc.fight.emit.module import table_module
from matrixc.fight.parse.guesses import phrases_for
from matrixc.fight.parse.lines import parser
from matrixc.fight.stored import load_card_tables
from tests.fight.compiling import compiled, every_effect

EFFECTS = get_args(fx.Effect)

# A place that each effect can be tried in, and where its effects are in the tables.
HOSTS = {
    **{timing: (f"ACTION Host ({timing})\n{{}}", "actions") for timing in fx.TIMINGS},
    fx.Place.COMPANION: ("COMPANION Host\n{}\nshoot 1", "companions"),
    fx.Place.WARRIOR: ("WARRIOR Host\nenergy 9\n{}\n+1 move", "warriors"),
    fx.Place.WEAPON: ("WEAPON Host\ncosts 1\n{}\n+9 attack", "weapons"),
    fx.Place.EQUIPMENT: ("EQUIPMENT Host\ncosts 1\n{}\n+1 move", "equipment"),
    fx.Place.HEX: ("ARENA Host\nmap\n  A B X\nhex X: {}", "arenas"),
    fx.Place.ARENA: ("ARENA Host\nmap\n  A B\n{}", "arenas"),
}


def first_effect(catalogue, place):
    host = getattr(catalogue, HOSTS[place][1])["Host"]
    return (host.terrain[0] if place is fx.Place.HEX else host).effects[0]


@pytest.mark.parametrize("kind", EFFECTS)
def test_an_effect_survives_text_to_tables_to_stored_to_text(kind, tmp_path):
    uses = [
        (effect, place)
        for effect in every_effect()
        if type(effect) is kind
        for place in sorted(fx.places_for(effect))
    ]
    assert uses, f"add a {kind.__name__} to `every_effect`"
    for effect, place in uses:
        cards = compiled(HOSTS[place][0].format(effect))
        assert list(map(str, cards.diagnostics)) == []
        assert first_effect(cards.own, place) == effect
        path = tmp_path / "cards.py"
        path.write_text(table_module(cards.own), encoding="utf-8")
        stored = first_effect(load_card_tables(path), place)
        assert (stored, str(stored)) == (effect, str(effect))
        assert icon_of(stored) in ICONS


def test_the_grammar_has_one_rule_for_each_effect():
    kinds = ("deed", "uses", "note", "blocked", "trigger", "threshold")
    rules = [rule for rule in parser().lark.rules if rule.origin.name in kinds]
    assert len({rule.alias or rule.origin.name for rule in rules}) == len(EFFECTS)


def test_a_misspelling_of_any_word_that_fmt_writes_can_be_corrected():
    known = " ".join(phrases_for(frozenset(parser().terminals))).split()
    written = " ".join(str(e) for e in every_effect() if not isinstance(e, fx.Note))
    assert set(re.findall("[a-z]+", written.lower())) <= set(known)


def test_generated_tables_explain_every_effect():
    module = table_module(compiled("ACTION Study (go)\ndraw 1").own)
    explained = [line.split()[0] for line in module.splitlines() if line.strip()]
    assert {effect.word for effect in get_args(fx.Untriggered)} <= set(explained)


def test_the_words_and_keys_of_format_1_never_change():
    stored = {
        effect.word: [field.name for field in fields(effect)] for effect in get_args(fx.Untriggered)
    }
    format_1 = {
        "bonus": ["box", "dice", "target"],
        "range": ["hexes"],
        "save": ["hits", "lowest"],
        "shoot": ["dice"],
        "win_set": [],
        "blocked": [],
        "heal": ["dice"],
        "cure": ["condition"],
        "inflict": ["condition", "target"],
        "damage": ["dice", "target"],
    }
    assert {word: stored.get(word) for word in format_1} == format_1
    assert len(stored) == len(get_args(fx.Untriggered)), "two effects have the same word"
