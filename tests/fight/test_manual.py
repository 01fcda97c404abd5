import re

import pytest

from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.syntax import EffectLine
from matrixc.readers.read import read_text
from tests.fight.compiling import KINDS, kind_of, tables


@pytest.fixture
def page(repo):
    return (repo / "docs" / "fight-cards.md").read_text(encoding="utf-8")


def test_the_examples_are_clean(page):
    own = tables(*re.findall(r"```cards\n(.*?)```", page, re.DOTALL))
    assert (list(own.duelists), list(own.arenas)) == (
        ["Anne", "Bjorn", "Wren", "Ymir"],
        ["Lava Pit"],
    )


def test_the_tables_show_every_effect_as_it_is_written(page):
    section = page.partition("## Effects")[2].partition("### Other wordings")[0]
    phrases = re.findall(r"`(.*?)`", "".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)))
    file = parse_cards(read_text("\n".join(["WEAPON W", *phrases]), "manual.cards"))
    effects = [rule.effect for rule in file.definitions[0].lines(EffectLine)]
    assert list(map(str, effects)) == phrases
    assert set(map(kind_of, effects)) == set(KINDS)


def test_the_other_wordings_mean_what_the_page_says(page):
    table = page.partition("### Other wordings")[2].partition("###")[0]
    rows = re.findall(r"^\| (`.*`) \| `([^`]*)` \|$", table, re.MULTILINE)
    assert rows
    for written, meant in rows:
        for line in re.findall(r"`(.*?)`", written):
            file = parse_cards(read_text(f"ARENA A\n{line}", "manual.cards"))
            assert list(map(str, file.definitions[0].lines(EffectLine))) == [meant]
