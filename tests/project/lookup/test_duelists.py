from pathlib import Path

import pytest

from matrixc.core.errors import SourceError, UsageError
from matrixc.fight.compile import CompiledCards
from matrixc.project.load import starter_set
from matrixc.project.lookup.duelists import CardLookup
from tests.fight.compiling import compiled


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(path, text):
        Path(path).parent.mkdir(exist_ok=True)
        Path(path).write_text(text, encoding="utf-8")

    return write


def duelist(who, sheets=None):
    return CardLookup(sheets).duelist(who)


def test_files_that_need_no_other_cards_are_compiled_without_reading_any():
    def beneath():
        raise AssertionError("read the starter set")

    assert "Kage" in CompiledCards(starter_set(), beneath).own.duelists


def test_an_author_s_card_replaces_the_bundled_one_everywhere():
    cards = compiled("WEAPON sai\ncosts 1\n+5 attack")
    assert cards.diagnostics == []
    assert cards.catalogue.duelists["Kage"].weapons == (cards.own.weapons["sai"],)
    assert "Sai" not in cards.catalogue.weapons


def test_a_card_of_another_sort_does_not_displace_a_bundled_one():
    catalogue = compiled("COMPANION Knight\nheal 1").catalogue
    assert catalogue.duelists["Aldith"].warrior.name == "Knight"


def test_a_replacement_that_breaks_a_bundled_duelist_stops_only_that_duelist(write):
    write("sheets/mine.cards", "WARRIOR White Ninja\nenergy 9")
    assert [found.code for found in CardLookup().cards.diagnostics] == ["breaks-starter"]
    assert duelist("viking").name == "Ragna"
    with pytest.raises(SourceError, match="over-budget"):
        duelist("kage")


@pytest.mark.parametrize(
    ("who", "name"),
    [
        ("KAGE", "Kage"),
        ("ten", "Tenzin"),
        ("viking", "Ragna"),
        ("white_ninja", "Kage"),
        ("kn", "Aldith"),
    ],
)
def test_a_duelist_by_name_prefix_or_warrior(write, who, name):
    assert duelist(who).name == name


def test_an_exact_name_wins_and_then_the_author_s(write):
    write("sheets/a.cards", "DUELIST Kagemusha\nis Knight\nDUELIST Viking\nis Knight")
    assert [duelist(who).name for who in ("kage", "kag", "viking")] == [
        "Kage",
        "Kagemusha",
        "Viking",
    ]
    with pytest.raises(UsageError, match="Kagemusha, Viking or Aldith"):
        duelist("knight")


def test_the_sheets_option_takes_the_place_of_the_sheets_folder(write):
    write("sheets/a.cards", "DUELIST Anne\nis Knight")
    write("other/b.cards", "DUELIST Bree\nis Knight")
    assert duelist("bree", Path("other")).name == "Bree"
    with pytest.raises(UsageError, match="no duelist"):
        duelist("anne", Path("other"))


def test_the_sheets_option_may_name_any_text_file(write):
    write("mine.txt", "DUELIST Anne\nis Knight")
    assert duelist("anne", Path("mine.txt")).name == "Anne"


def test_a_file_may_use_the_cards_in_sheets(write):
    write("sheets/a.cards", "WARRIOR Pirate\nenergy 7")
    write("anne.cards", "DUELIST Anne\nis Pirate\nARENA Plank\nmap\n A . B")
    assert duelist("anne.cards").warrior.energy == 7
    assert CardLookup().arena("anne.cards").name == "Plank"


def test_someone_else_s_broken_cards_do_not_stop_a_good_duelist(write):
    write("sheets/a.cards", "DUELIST Anne\n  is Knight\n\nHERO Zed\n\nDUELIST Bad\n  is Nobody\n")
    write("sheets/b.cards", "\0\0\0")
    assert duelist("anne").name == "Anne"
    assert [each.name for each in CardLookup().roster()][:2] == ["Anne", "Kage"]
    for broken in ("bad", "zed"):
        with pytest.raises(SourceError):
            duelist(broken)


@pytest.mark.parametrize(
    ("who", "told"),
    [
        ("kgae", "did you mean Kage"),
        ("", "no duelist"),
        ("pirate", "warrior that no duelist uses"),
        ("missing.cards", "no file"),
        ("two.cards", "Anne or Bree"),
        ("sheets/a.cards", "holds no duelist"),
        ("x" * 5000, "no duelist"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_name_says_what_to_do(write, who, told):
    write("sheets/a.cards", "WARRIOR Pirate\nenergy 7")
    write("two.cards", "DUELIST Anne\nis Knight\nDUELIST Bree\nis Knight")
    with pytest.raises(UsageError, match=told):
        duelist(who)
