import runpy
from types import ModuleType

import pytest

from matrixc.core.errors import UsageError
from matrixc.fight.emit.module import table_module
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.stored import load_card_tables
from matrixc.fight.tables import Catalogue, Companion
from matrixc.project.load import load_cards
from matrixc.readers.read import read_file
from tests.fight.compiling import EVERY_KIND, compiled, every_effect


@pytest.fixture
def stored(tmp_path):
    def write(text):
        path = tmp_path / "cards.py"
        path.write_text(text, encoding="utf-8")
        return path

    return write


def test_tables_read_back_as_a_path_and_as_a_module(stored):
    catalogue = compiled(EVERY_KIND).catalogue
    path = stored(table_module(catalogue))
    module = ModuleType("cards")
    vars(module).update(runpy.run_path(str(path)))
    assert load_card_tables(path) == load_card_tables(module) == catalogue
    assert "import" not in path.read_text(encoding="utf-8")


def test_every_effect_and_any_name_reads_back(stored):
    name = '"""\\ \'火\' {x}'
    catalogue = Catalogue(companions={name: Companion(name, tuple(every_effect()), name)})
    assert load_card_tables(stored(table_module(catalogue))) == catalogue


@pytest.mark.parametrize(("name", "version"), [("swamp", 2), ("circus", 3)])
def test_later_formats_still_mean_the_same(repo, name, version):
    released = repo / "tests" / "released"
    cards = load_cards([parse_cards(read_file(released / f"{name}.cards"))])
    assert cards.diagnostics == []
    assert load_card_tables(released / f"{name}_format_{version}.py") == cards.own
    assert f"FORMAT_VERSION = {version}" in table_module(cards.own)


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ("WARRIOR W\nenergy 1\nARENA A\nmap\n A B L\nhex L: at end of turn: burn self", 1),
        ("WARRIOR W\nenergy 1\n+1 move", 2),
        ("ACTION A (go)\nif energy is 2 or less: heal 1", 2),
        ("ACTION A (attack)\non hit: draw 1", 2),
        ("ARENA A\nmap\n A B L\nhex L (Lava): -1 move", 2),
        ("ARENA A\nmap\n A B L\nhex L: on enter: burn self", 2),
        ("ACTION A (attack)\non hit: if energy is 2 or less: heal 1", 2),
        ("ACTION A (block)\nwhen hit: heal 1", 3),
        ("ACTION A (go)\nheal 1d3", 3),
    ],
    ids=range(9),
)
def test_tables_are_in_the_oldest_format_that_holds_them(stored, text, version):
    own = compiled(text).own
    assert f"FORMAT_VERSION = {version}" in table_module(own)
    assert load_card_tables(stored(table_module(own))) == own


def test_released_cards_and_their_tables_still_mean_the_same(repo):
    released = repo / "tests" / "released"
    cards = load_cards([parse_cards(read_file(released / "pirates.cards"))])
    assert cards.diagnostics == []
    assert load_card_tables(released / "pirates_format_1.py") == cards.own
    assert len(cards.own.duelists["Anne"].deck.cards) == 40


@pytest.mark.parametrize(
    ("sound", "damaged", "told"),
    [
        ("FORMAT_VERSION = 2", "FORMAT_VERSION = 4", "upgrade"),
        ("DUELISTS", "SETS", "does not hold Fight Dice cards"),
        ("'energy': 12", "'energy': '12'", "in White Ninja, `energy`"),
        ("'effect': 'range'", "'effect': 'teleport'", "`teleport` is unknown"),
        ("'effect': 'range'", "'when': 'on hit', 'effect': 'range'", "cannot have a `when`"),
        ("'box': 'move'", "'box': 'fly'", "`fly` is unknown"),
        ("'deck': 'Shadow'", "'deck': 'Shade'", "in Kage, `Shade` is unknown"),
        ("['Sai']", "[[]]", "not a str"),
    ],
)
def test_damaged_tables_are_refused(stored, sound, damaged, told):
    text = table_module(compiled(EVERY_KIND).catalogue)
    with pytest.raises(UsageError, match=told):
        load_card_tables(stored(text.replace(sound, damaged)))
