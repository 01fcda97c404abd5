import pytest

from matrixc.fight.emit.module import table_module
from matrixc.fight.format import format_cards
from matrixc.fight.show import cards_json, describe
from matrixc.fight.stored import load_card_tables
from matrixc.readers.read import read_text
from tests.fight.compiling import compiled, tables

CARDS = """\
WARRIOR Imp
  art imp.png
  energy 3
  weapon points 1

WEAPON Fork
  art art/a fork.svg  // Drawn by me.
  costs 1
  +1 attack

EQUIPMENT Lid
  art lid.jpg
  costs 1
  +1 block

ACTION Hop (move)
  art hop.png
  +1 move

COMPANION Rat
  art rat.png
  heal 1

DUELIST Pip
  art pip.png
  is Imp
"""


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("art art/pistol.png", "art/pistol.png"),
        ("  Art: My Pictures\\old pistol (2).JPG  // mine", "My Pictures\\old pistol (2).JPG"),
        ('art "art/a, b.svg"', "art/a, b.svg"),
        ("art ./art.png", "./art.png"),
        ("art ../-1.png", "../-1.png"),
        ("art Tam's.png", "Tam's.png"),
        ("art “Tam’s ﬁre….png”", "Tam’s ﬁre….png"),
        ("picture = 火.png", "火.png"),
    ],
)
def test_a_path_is_kept_as_written_with_its_place(line, path):
    cards = compiled(f"COMPANION Rat\n{line}\nheal 1")
    assert cards.diagnostics == []
    name = cards.art["companion Rat"]
    assert (name.text, name.span.text, name.span.line) == (path, path, 2)


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("COMPANION Rat\nheal 1\nart", "syntax", "path of a picture"),
        ('COMPANION Rat\nheal 1\nart ""', "syntax", "path of a picture"),
        ("COMPANION Rat\nheal 1\nart/rat.png", "syntax", "`art art/rat.png`"),
        ("COMPANION Rat\nheal 1\nart a.png\nart b.png", "duplicate-stat", "keep one"),
        ("COMPANION Rat\nheal 1\nicon wihp", "syntax", "`whip`"),
        ("COMPANION Rat\nheal 1\nicon gnu", "syntax", "choose from arrow"),
        ("COMPANION Rat\nheal 1\nicon Rat.png", "syntax", "`art Rat.png`"),
        ("COMPANION Rat\nheal 1\nicon", "syntax", "name of an icon"),
        ("COMPANION Rat\nheal 1\nhex P: icon pole", "misplaced-line", "ARENA"),
        ("ARENA Pit\nmap\n A P B\nhex P: icon ice\nhex P: icon ice", "duplicate-stat", "keep one"),
        ("ARENA Pit\nart a.png\nmap\n A . B", "misplaced-line", "WEAPON"),
    ],
)
def test_mistakes(text, code, said):
    (fault,) = compiled(text).diagnostics
    assert fault.code == code
    assert said in fault.hint


def test_art_is_formatted_shown_and_stored(tmp_path):
    assert format_cards(read_text(CARDS.replace("  art ", "ART: "), "x.cards")) == CARDS
    own = tables(CARDS)
    assert "  art art/a fork.svg" in describe(own.weapons["Fork"])
    assert cards_json(own)["duelists"][0]["art"] == "pip.png"
    (tmp_path / "cards.py").write_text(table_module(own), encoding="utf-8")
    assert load_card_tables(tmp_path / "cards.py") == own
    assert "FORMAT_VERSION = 2" in table_module(own)
    assert "FORMAT_VERSION = 1" in table_module(tables(CARDS.replace("  art ", "// ")))


LOOKS = """\
WEAPON Lash
  icon whip
  costs 1
  +1 attack

TERRAIN Peel
  art peel.png
  icon star
  -1 move

ARENA Ring
  map
    A P T B
  hex P (Pole): icon pole
  hex P: blocks shots
  hex T: art turf.png
"""


def test_cards_terrain_and_hexes_keep_their_looks(tmp_path):
    typed = LOOKS.replace("icon whip", "Icon: Whip.").replace("P (Pole): icon", "P is Pole: ICON")
    assert format_cards(read_text(typed, "x.cards")) == LOOKS
    assert compiled(typed).diagnostics == []
    own = tables(typed)
    looks = [(each.name, each.icon, each.art) for each in own.arenas["Ring"].terrain]
    assert looks == [("Pole", "pole", ""), ("", "", "turf.png")]
    assert (own.weapons["Lash"].icon, own.terrain["Peel"].icon) == ("whip", "star")
    assert [name.text for name in compiled(typed).art.values()] == ["peel.png", "turf.png"]
    (tmp_path / "cards.py").write_text(table_module(own), encoding="utf-8")
    assert load_card_tables(tmp_path / "cards.py") == own
