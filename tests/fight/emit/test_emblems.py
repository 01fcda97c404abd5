import re
from dataclasses import astuple
from pathlib import Path

import pytest

from matrixc.fight.effects import Place
from matrixc.fight.emit.emblems import card_emblem
from matrixc.fight.emit.faces import faces_of
from matrixc.fight.emit.kit import every_card
from matrixc.fight.emit.mats import mat_of
from matrixc.fight.icons import DRAWINGS, ICONS
from tests.fight.compiling import every_effect, tables

WEAPON, EQUIPMENT, GO = "WEAPON X\ncosts 1", "EQUIPMENT X\ncosts 1", "ACTION X (go)"


@pytest.mark.parametrize(
    ("heading", "lines", "expected"),
    [
        (WEAPON, ["range 2", "+2 attack", "on hit: pull other 1"], "range +2 attack ranged"),
        (WEAPON, ["icon whip", "range 2", "+2 attack"], "whip +2 attack ranged"),
        (WEAPON, ["-1 block", "+3 attack"], "attack +3 attack"),
        (WEAPON, ["+1 attack", "on hit: paralyze other"], "paralysis paralysis on hit"),
        (WEAPON, ["Rage: 0", "on hit: gain 9 Rage", "add Rage to attack"], "attack attack"),
        (EQUIPMENT, ["-1 move"], "save"),
        ("ACTION X (move)", ["damage self 3", "+2 move"], "move +2 move"),
        ("ACTION X (attack)", ["may: use 2 cards, +4 attack"], "attack +4 attack at a price"),
        (
            "ACTION X (attack)",
            ["+1 attack", "if energy is 3 or less: +4 attack"],
            "attack +1 attack",
        ),
        (GO, ["discard self 2", "heal 1d3"], "heal 1d3 heal"),
        (GO, ["heal other 4", "draw 1"], "draw 1 draw"),
        (GO, ["-2 block other", "draw 1"], "block −2 enemy block"),
        (GO, ["+2 attack", "for 3 turns: +2 block"], "block +2 block for 3 turns"),
        (EQUIPMENT, ["-1 move", "immune to burn"], "immune immune to burn"),
        ("COMPANION X", ["if distance is 1: shoot 3 dice"], "shoot 3 shoot sometimes"),
    ],
)
def test_a_card_headlines_what_it_does_best_in_any_order(heading, lines, expected):
    for order in (lines, lines[::-1]):
        (card,) = every_card(tables("\n".join([heading, *order])))
        assert " ".join(filter(None, astuple(faces_of(card)[0].emblem))) == expected


def test_no_headline_is_a_loss_to_its_owner():
    emblems = {str(each): card_emblem([each], Place.GO) for each in every_effect()}
    losses = r"-\d+ \w+|\+\d+ \w+ other|(damage|discard|poison|burn|paralyze) self.*|discard this"
    lost = [emblem for line, emblem in emblems.items() if re.fullmatch(losses, line)]
    assert len(lost) > 8 and not any(lost)
    assert {emblem.icon for emblem in emblems.values() if emblem} <= set(ICONS)


def test_a_hex_shows_what_matters_most_there_unless_it_names_an_icon():
    hexes = (
        "hex P: blocks shots\nhex P: blocked\nhex Q: blocked\nhex Q: icon pole\n"
        "hex L: +1 move\nhex L: on enter: damage self 3\nhex T: icon tree"
    )
    mat = mat_of(tables(f"ARENA X\nmap\n A L T B P Q\n{hexes}").arenas["X"])
    assert [(spot.icon, spot.look) for spot in mat.drawing.spots if spot.icon] == [
        ("damage", "special"),
        ("tree", "plain"),
        ("blocked", "blocked"),
        ("pole", "blocked"),
    ]


def test_the_manual_names_every_icon():
    manual = (Path(__file__).parents[3] / "docs/fight-printing.md").read_text(encoding="utf-8")
    assert [name for name in DRAWINGS if f"`{name}`" not in manual] == []
