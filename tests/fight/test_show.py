import json

from matrixc.fight.fit import places_for
from matrixc.fight.sentences import sentence
from matrixc.fight.show import cards_json, cards_text
from tests.fight.compiling import EVERY_KIND, every_effect, tables


def test_json_names_other_cards_and_spells_effects():
    shown = json.loads(json.dumps(cards_json(tables(EVERY_KIND))))
    assert shown["duelists"] == [
        {
            "name": "Kage",
            "flavour": "",
            "warrior": "White Ninja",
            "weapons": ["Sai"],
            "equipment": ["Light Armor"],
            "deck": "Shadow",
        }
    ]
    assert shown["weapons"][0]["effects"] == ["+2 attack", "range 3", "on hit: poison other"]
    assert shown["arenas"][0]["hexes"] == {"#": ["blocked"], "L": ["at end of turn: burn self"]}


def test_text_says_what_each_line_means():
    lines = cards_text(tables(EVERY_KIND))
    assert "  on hit: poison other   If it hits, your opponent is poisoned." in lines
    assert "  37 hexes; the start zones are 6 steps apart" in lines
    assert "  carries Sai (2 of 3 weapon points)" in lines


def test_no_two_effects_are_worded_alike_in_one_place():
    effects = {*every_effect(1), *every_effect(2)}
    worded = [
        (place, sentence(effect, place)) for effect in effects for place in places_for(effect)
    ]
    assert len(set(worded)) == len(worded)


def test_cards_and_arenas_with_a_rule_are_named():
    text = "WARRIOR Imp\nenergy 3\nrule: Giggle.\nARENA Pit\nmap\n A B L\nhex L (Tar): rule: Sigh."
    lines = cards_text(tables(text))
    assert "  hex L (Tar): rule   Printed, and not played: Sigh." in lines
    assert lines[-1] == "The computer plays Imp and Pit without the `rule:` text."
