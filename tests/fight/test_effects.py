"""What mypy cannot check of a new verb: its grammar, its drawing and its stored form."""

import pickle
import re

import pytest

from matrixc.fight import effects as fx
from matrixc.fight.emit.emblems import icon_of
from matrixc.fight.emit.module import table_module
from matrixc.fight.fit import places_for
from matrixc.fight.icons import ICONS
from matrixc.fight.parse.clauses import clause_parser
from matrixc.fight.parse.corrections import phrases_for
from matrixc.fight.parse.lines import parser
from matrixc.fight.stored import load_card_tables
from matrixc.fight.tables import Catalogue, Companion
from matrixc.fight.verbs.counters import COUNTERS
from matrixc.fight.verbs.instants import INSTANTS
from matrixc.fight.verbs.modifiers import MODIFIERS
from matrixc.fight.verbs.pieces import PIECES
from matrixc.fight.verbs.standing import (
    RULE,
    STANDING,
)
from matrixc.fight.verbs.table import VERBS
from matrixc.fight.verbs.verb import Duration, Verb
from tests.fight.compiling import KINDS, PLAIN_VERBS, compiled, every_effect, kind_of

# A place that each effect can be tried in, and where its effects are in the tables.
HOSTS = {
    **{timing: (f"ACTION Host ({timing})\n{{}}", "actions") for timing in fx.TIMINGS},
    fx.Place.GO: ("ACTION Host (go)\n{}\nshoot 1", "actions"),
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


@pytest.mark.parametrize("kind", KINDS)
def test_an_effect_survives_text_to_tables_to_stored_to_text(kind, tmp_path):
    uses = [
        (effect, place)
        for effect in every_effect()
        if kind_of(effect) == kind
        for place in sorted(places_for(effect))
    ]
    assert uses, f"{kind} works nowhere"
    for effect, place in uses:
        cards = compiled(HOSTS[place][0].format(effect))
        assert list(map(str, cards.diagnostics)) == []
        assert first_effect(cards.own, place) == effect
        path = tmp_path / "cards.py"
        path.write_text(table_module(cards.own), encoding="utf-8")
        stored = first_effect(load_card_tables(path), place)
        assert (stored, str(stored)) == (effect, str(effect))
        assert icon_of(stored) in ICONS


def test_the_grammar_has_one_rule_for_each_verb():
    rules = parser().lark.rules
    named = {rule.alias for rule in rules if rule.origin.name == "step"}
    named |= {rule.origin.name for rule in rules} & {"uses", "rule", "blocked"}
    assert named == set(PLAIN_VERBS)
    named |= {rule.alias for rule in clause_parser().lark.rules if rule.origin.name == "step"}
    # Two share a rule with their opposites, and two are lines of their own.
    assert set(VERBS) - named == {"lose", "force_reroll", "counter", "text"}


@pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
def test_a_verb_does_not_leave_its_play_or_its_value_to_a_default(verb):
    needed = {Duration.INSTANT: ["apply", "impact"], Duration.IN_FORCE: ["value"]}
    for member in needed.get(verb.duration, []):
        assert getattr(verb, member) is not getattr(Verb, member), member


def test_an_effect_is_the_same_in_a_worker_process():
    assert pickle.loads(pickle.dumps(every_effect())) == every_effect()


def test_a_misspelling_of_any_word_that_fmt_writes_can_be_corrected():
    known = " ".join(phrases_for(frozenset(parser().terminals))).split()
    written = " ".join(str(e) for e in every_effect() if e.verb is not RULE)
    assert set(re.findall("[a-z]+", written.lower())) <= set(known)


def test_generated_tables_explain_every_effect():
    module = table_module(Catalogue(companions={"All": Companion("All", (VERBS["swap"](),))}))
    explained = [line.split()[0] for line in module.splitlines() if line.strip()]
    assert set(VERBS) <= set(explained)


def test_the_words_and_keys_of_format_1_never_change():
    stored = {verb.name: list(verb.parts) for verb in VERBS.values() if verb.legend.format == 1}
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
    assert stored == format_1
    assert len(VERBS) == len(STANDING + INSTANTS + MODIFIERS + COUNTERS + PIECES), (
        "two verbs have the same name"
    )
