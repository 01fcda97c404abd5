import re

import pytest

from matrixc.core.rule import Who
from matrixc.fight import effects as fx
from matrixc.fight.arena import Terrain
from matrixc.fight.effects import Moment
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.syntax import EffectLine
from matrixc.fight.tables import Action, Warrior, Weapon
from matrixc.fight.verbs.instants import INFLICT
from matrixc.fight.verbs.standing import (
    BLOCKED,
    BONUS,
    RANGE,
    SAVE,
)
from matrixc.project.load import load_cards
from matrixc.readers.read import read_bytes, read_text
from tests.fight.compiling import EVERY_KIND, codes, compiled, every_effect, tables

PIT = "ARENA P\nmap\n A L B\nhex L: "


def effect_of(line):
    file = parse_cards(read_text(f"WEAPON W\n{line}", "w.cards"))
    assert file.diagnostics == []
    return file.definitions[0].lines(EffectLine)[0].effect


def test_each_kind_compiles_to_its_table():
    own = tables(EVERY_KIND)
    poison = INFLICT(fx.Condition.POISON, Who.OTHER).at(Moment.HIT)
    knife = Weapon("Throwing Knife", 1, (BONUS(fx.Box.ATTACK, 2), RANGE(3), poison))
    assert own.weapons == {"Throwing Knife": knife}
    assert own.equipment["Light Armor"].effects == (SAVE(1, 5),)
    kage, volcano = own.duelists["Kage"], own.arenas["Volcano"]
    assert kage.warrior == Warrior("White Ninja", 12, 3, 2, "Hard to see in snow.")
    assert [card.name for card in kage.gear] == ["Sai", "Light Armor"]
    assert kage.deck.entries[0] == (10, Action("Dash", fx.Place.MOVE, (BONUS(fx.Box.MOVE, 2),)))
    assert (len(volcano.cells), volcano.rows[2]) == (37, " . . # . . .")
    assert volcano.terrain[0] == Terrain("#", (BLOCKED(),))


@pytest.mark.parametrize("number", [1, 60])
def test_every_effect_reads_back_from_its_own_phrase(number):
    effects = every_effect(number)
    assert [effect_of(effect) for effect in effects] == effects


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("−1 Block", "-1 block"),
        ("–2 ATTACK dice opponent.", "-2 attack other"),
        ("• + 2 move;", "+2 move"),
        ("- +2 move", "+2 move"),
        ("Save 2 hits on 4 — 6", "save 2 hits on 4-6"),
        ("save 1 hit on 5+", "save 1 hit on 5-6"),
        ("On-hit – Paralyse Other!", "on hit: paralyze other"),
        ("at the end of the turn, heal 1 die", "at end of turn: heal 1"),
        ("win set", "win the Set"),
        ("range = 3", "range 3"),
        ("cure POİSON", "cure poison"),
        ("Uses: 3", "3 uses"),
        ("3 charges per duel.", "3 uses"),
        ("Once per duel", "1 use"),
        ("Immunity to burning", "immune to burn"),
        ("Re-roll up to 2 Attack dice", "reroll 2 attack"),
        ("reroll block 1", "reroll 1 block"),
        ("On hit: knock back 2 hexes", "on hit: push other 2"),
        ("pull the opponent 1 hex closer", "pull other 1"),
        ("Draw a card.", "draw 1"),
        ("Your opponent discards 2 cards at random", "discard other 2"),
        ("When entered: burn self", "on enter: burn self"),
        ("Special rule: Shout - twice! // loud", "rule: Shout - twice!"),
        *(
            (typed, "if energy is 4 or less: +2 attack")
            for typed in (
                *("If your energy is 4 or fewer, +2 attack", "if energy <= 4 then +2 attack"),
                *("while energy is below 5: +2 attack", "+2 attack if energy is at most 4"),
                *("if energy =< 4: +2 attack", "when energy < 5: +2 attack"),
            )
        ),
        *(
            (typed, "if energy is 8 or more: on hit: heal 1")
            for typed in (
                *("if energy 8+: on hit: heal 1", "on hit: if energy is over 7, heal 1"),
                *("if energy ≥ 8: on hit: heal 1", "on hit: heal 1 if energy is more than 7"),
            )
        ),
    ],
)
def test_an_effect_may_be_spelt_loosely(typed, meant):
    assert str(effect_of(typed)) == meant


@pytest.mark.parametrize(
    "line", ["energy 1.5", "energy .5", "energy -3", "energy 1,000", "energy 1O"]
)
def test_a_number_is_never_read_in_part(line):
    assert codes(f"WARRIOR W\n{line}") == ["syntax"]


@pytest.mark.parametrize(
    "retype",
    [
        lambda line: line.strip(),
        lambda line: f"{line}\n",
        lambda line: f"\t{line}  ",
        lambda line: line.replace("-", "–").replace("  ", " \xa0"),
        lambda line: f"{line}." if any(map(str.islower, line)) and ">" not in line else line,
        lambda line: line.replace("costs", "Cost:").replace("WEAPON", "Weapon –"),
        lambda line: line.replace("10 Dash", "10x dash").replace("6 Fire", "6 × FIRE "),
    ],
    ids=["flush left", "double spaced", "tabbed", "word", "full stops", "colons", "counts"],
)
def test_layout_and_punctuation_change_nothing(retype):
    assert tables("\n".join(map(retype, EVERY_KIND.splitlines()))) == tables(EVERY_KIND)


@pytest.mark.parametrize("recase", [str.lower, str.upper])
def test_letter_case_changes_only_the_names(recase):
    original, recased = tables(EVERY_KIND), tables(recase(EVERY_KIND))
    assert repr(recased).lower() == repr(original).lower()
    assert recased.arenas[recase("Volcano")].rows == original.arenas["Volcano"].rows


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows(encoding):
    data = "WARRIOR Zoë\r\n  energy 9\r\n".encode(encoding)
    cards = load_cards([parse_cards(read_bytes(data, "z.cards"))])
    assert cards.own.warriors == {"Zoë": Warrior("Zoë", 9)}


@pytest.mark.parametrize(
    "name",
    [
        "火の鷹",
        "Жар-птица",
        "صقر",
        "🔥",
        "Move (Fast)",
        "Is",
        "2 Fast",
        "Wait...",
        'Dr. <b>"O\'X"</b>',
    ],
)
def test_a_name_is_any_text(name):
    own = tables(
        f"ACTION {name} (move)  // fast\n+1 move\nDECK {name}\n40 {name}\n"
        f"DUELIST {name}\nis Knight\nplays {name}"
    )
    assert own.duelists[name].deck.entries == ((40, own.actions[name]),)


def test_flavour_keeps_web_addresses_and_drops_comments():
    own = tables("WARRIOR W\n> See https://example.org/w\n>\n> today. // or not\nenergy 1")
    assert own.warriors["W"].flavour == "See https://example.org/w today."


def test_a_deck_adds_up_the_lines_of_one_card():
    deck = tables("DECK D\n30 Dash\n0 Parry\n10 dash").decks["D"]
    assert [(count, card.name) for count, card in deck.entries] == [(40, "Dash")]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("WARRIR W\nenergy 1", "WARRIOR W\nenergy 1"),
        ("WARRIOR W\n  enrgy 1  // low", "WARRIOR W\n  energy 1  // low"),
        ("WARRIOR W\nenergy12", "WARRIOR W\nenergy 12"),
        ("WARRIOR W\n12 energy", "WARRIOR W\nenergy 12"),
        ("WARRIOR W\nenergy 1\nweapon pionts 3", "WARRIOR W\nenergy 1\nweapon points 3"),
        ("ACTION A (mvoe)\n+1 move", "ACTION A (move)\n+1 move"),
        ("ACTION A (move)\n1 move", "ACTION A (move)\n+1 move"),
        ("ACTION A\nwin the Set", "ACTION A (set)\nwin the Set"),
        ("ACTION A (attack)\non hitt: posion othre", "ACTION A (attack)\non hit: poison other"),
        ("DECK D\nDash (40)", "DECK D\n40 Dash"),
        ("DECK D\nDash: 40", "DECK D\n40 Dash"),
        ("DECK D\nDash - 40", "DECK D\n40 Dash"),
        ("WARRIOR W\n12 energy dice", "WARRIOR W\nenergy 12"),
        ("WARRIOR W\nequipment: 2\nenergy 1", "WARRIOR W\nequipment points 2\nenergy 1"),
        ("WARRIOR W\nenergy 1\nweapons 3", "WARRIOR W\nenergy 1\nweapon points 3"),
        ("ACTION A [move]\n+1 move", "ACTION A (move)\n+1 move"),
        ("ACTION A – Move\n+1 move", "ACTION A (move)\n+1 move"),
        ("ACTION A (move\n+1 move", "ACTION A (move)\n+1 move"),
        ("ACTION (move) A\n+1 move", "ACTION A (move)\n+1 move"),
        ("ARMOUR The One\ncosts 1\n+1 block", "EQUIPMENT The One\ncosts 1\n+1 block"),
        ("DUELIST D\n warrior Knight\n plays Shadow", "DUELIST D\n is Knight\n plays Shadow"),
        ("DUELIST D\nis Knight\nDeck: Shadow", "DUELIST D\nis Knight\nplays Shadow"),
        ("DUELIST D\nweapon Sai\nis Knight", "DUELIST D\ncarries Sai\nis Knight"),
        ("DUELIST D\nis Knight\nwields Sai", "DUELIST D\nis Knight\ncarries Sai"),
        ("DECK D\n40 Dash (move)", "DECK D\n40 Dash"),
        ("DUELIST D\nis Knight\nplays the Shadow deck", "DUELIST D\nis Knight\nplays Shadow"),
        ("DUELIST D\nis Knight\ncarries a Sai", "DUELIST D\nis Knight\ncarries Sai"),
        ("DUELIST D\nis Viking\ncarries Sai x2", "DUELIST D\nis Viking\ncarries Sai, Sai"),
        ("DUELIST D\nis Viking\ncarries 2 Sais", "DUELIST D\nis Viking\ncarries Sai, Sai"),
        ("WEAPON W\ncosts 1\n+1 attack\n3 arrows", "WEAPON W\ncosts 1\n+1 attack\n3 uses"),
        ("WEAPON W\ncosts 1\n+1 attack\n3 usse", "WEAPON W\ncosts 1\n+1 attack\n3 uses"),
        ("WEAPON W\ncosts 1\n+1 attack\nAmmo: 3", "WEAPON W\ncosts 1\n+1 attack\n3 uses"),
        (f"{PIT}-1 move\n   on enter: burn self", f"{PIT}-1 move\n   hex L: on enter: burn self"),
        (
            "ACTION A (go)\nif energy is 4 or less: heal 1\n  draw 1",
            "ACTION A (go)\nif energy is 4 or less: heal 1\n  if energy is 4 or less: draw 1",
        ),
        ("DUELIST D\nis Knigth", "DUELIST D\nis Knight"),
        (
            "DUELIST D\nis White Ninja\ncarries Sai and Light Armor",
            "DUELIST D\nis White Ninja\ncarries Sai, Light Armor",
        ),
    ],
)
def test_the_fix_for_a_near_miss_mends_the_file(typed, meant):
    (found,) = compiled(typed).diagnostics
    span, lines = found.fix.span, typed.split("\n")
    line = lines[span.line - 1]
    lines[span.line - 1] = (
        line[: span.column - 1] + found.fix.replacement + line[span.end_column - 1 :]
    )
    assert "\n".join(lines) == meant
    assert codes(meant) == []


@pytest.mark.parametrize(
    ("heading", "typed", "meant"),
    [
        ("WARRIOR W", "energy (6)", "energy 6"),
        ("EQUIPMENT E", "save 1 hit on 3,5,6", None),
        ("WARRIOR W", "WARRIR The One", "WARRIOR The One"),
        ("WARRIOR W", "ACTION Take a Bow (mvoe)", "ACTION Take a Bow (move)"),
        ("ARENA A", "L: blocked", "hex L: blocked"),
        ("ARENA A", "hex '#': blocked", "hex #: blocked"),
        ("WARRIOR W", "One of the best", None),
        ("DECK D", "Two Step", None),
        ("DECK D", "Zap", None),
        ("ACTION A (go)", "- 1 block", None),
        ("ACTION A (go)", "2 block other", None),
        ("ACTION A (go)", "deal 2", None),
        ("ACTION A (go)", "drain 2", None),
        ("ACTION A (go)", "curse poison", None),
        ("ARENA A", "hex L: unblocked", None),
        ("WEAPON W", "3 uses per match", None),
        ("WEAPON W", "on miss: heal 1", None),
    ],
)
def test_other_words_get_a_suggestion_only_if_it_means_the_same(heading, typed, meant):
    (found,) = parse_cards(read_text(f"{heading}\n  {typed}", "w.cards")).diagnostics
    suggested = re.fullmatch(r"did you mean `(.*)`\?", found.hint)
    assert (suggested and suggested[1]) == meant


def test_a_heading_in_small_letters_is_one_if_it_has_lines_of_its_own():
    own = tables("duelist D\nis Knight\ndeck Z\n// all\n40 Dash\nweapon 45\ncosts 1\n+1 attack")
    assert (list(own.decks), list(own.weapons)) == (["Z"], ["45"])
    assert codes("ACTION Counter-attack\n+1 attack") == ["missing-stat"]


def test_every_reference_has_its_place_and_its_definition():
    cards = compiled("DUELIST 🔥\n  is\u200b  knight.\n  carries Sai ,Light Armor // x")
    found = [
        (use.name.span.text, cards.resolve(use).name.text) for use in cards.files[0].references
    ]
    assert found == [("knight", "Knight"), ("Sai", "Sai"), ("Light Armor", "Light Armor")]


def test_a_deck_may_hold_a_card_that_is_named_like_an_effect():
    own = tables("ACTION Charges (move)\n+1 move\nDECK D\n40 Charges")
    assert own.decks["D"].entries == ((40, own.actions["Charges"]),)


def test_terrain_takes_its_name_from_any_of_its_lines():
    arena = tables(f"{PIT}-1 move\nhex L ( Deep  water ): -1 block").arenas["P"]
    assert arena.terrain_names == ("", "Deep water", "")
    assert codes(f"{PIT}(Lava) -1 move\nhex L (Magma): -1 block") == ["duplicate-stat"]
