import re

import pytest
from hypothesis import given, settings

from matrixc.core.diagnostics import has_errors
from matrixc.core.errors import SourceError
from matrixc.core.report import render
from matrixc.fight.checks import CHECKS
from matrixc.fight.effects import TIMINGS, Place
from matrixc.fight.fit import places_for
from matrixc.fight.format import format_cards
from matrixc.fight.rules.setup import require_legal
from matrixc.fight.syntax import Kind
from matrixc.readers.read import read_text
from tests.fight.compiling import CASES, codes, compiled, damaged, every_effect, tables


@pytest.mark.parametrize("path", sorted(CASES.glob("*.cards")), ids=lambda path: path.stem)
def test_a_case_gets_exactly_what_it_expects(path):
    text = path.read_text(encoding="utf-8")
    expected = [
        (number, code)
        for number, line in enumerate(text.splitlines(), start=1)
        for code in re.findall(r"// expect: (\S+)", line)
    ]
    assert [(found.line, found.code) for found in compiled(text).diagnostics] == expected


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.code)
def test_the_examples_of_a_check_are_true(check):
    (found,) = compiled(check.bad).diagnostics
    assert (found.code, found.severity) == (check.code, check.severity)
    assert found.hint
    assert codes(check.good) == []


HOSTS = {
    **{timing: f"ACTION Test ({timing})\n" for timing in TIMINGS},
    Place.GO: "ACTION Test (go)\nshoot 1 die\n",
    Place.COMPANION: "COMPANION Test\nshoot 1 die\n",
    Place.WARRIOR: "WARRIOR Test\nenergy 9\n+1 move\n",
    Place.WEAPON: "WEAPON Test\ncosts 1\n+9 attack\n",
    Place.EQUIPMENT: "EQUIPMENT Test\ncosts 1\n+1 move\n",
    Place.ARENA: "ARENA Test\nmap\n A B\n",
    Place.HEX: "ARENA Test\nmap\n A B L\nhex L: ",
}


@pytest.mark.parametrize("place", Place)
def test_an_effect_is_an_error_wherever_the_engine_would_ignore_it(place):
    for effect in every_effect():
        expected = [] if place in places_for(effect) else ["wrong-timing"]
        assert codes(f"{HOSTS[place]}{effect}") == expected, effect


def test_a_message_shows_the_place_and_the_way_out():
    (found,) = compiled("WEAPON Torch\n  costs 1\n  burn other\n").diagnostics
    assert render(found).splitlines() == [
        "error[wrong-timing]: `burn other` would never happen on a weapon",
        " --> 0.cards:3:3",
        "  |",
        "3 |   burn other",
        "  |   ^^^^^^^^^^",
        "  |",
        "help: say when it happens: `on hit: burn other`, `on block: burn other` "
        "or `at end of turn: burn other`",
    ]


def test_a_name_is_a_duplicate_across_files_and_neither_is_played():
    cards = compiled("WARRIOR Yin-Yang\nenergy 3", "WARRIOR YIN–YANG\nenergy 4")
    (found,) = cards.diagnostics
    assert (found.code, found.path) == ("duplicate-name", "1.cards")
    assert found.related[0].span.source.path == "0.cards"
    assert cards.own.warriors == {}


@pytest.mark.parametrize("name", ["Sword, Rusty", "Sai; Old", "Old, Rusty, Bent"])
def test_gear_with_a_comma_in_its_name_is_told_why_it_cannot_be_carried(name):
    gear = f"WEAPON {name}\ncosts 0\n+1 attack\n"
    assert codes(gear) == []
    (found,) = compiled(f"{gear}DUELIST D\nis Knight\ncarries Light Armor, {name}").diagnostics
    assert (found.span.text, found.related[0].span.line) == (name, 1)
    assert "rename the card" in found.hint


@pytest.mark.parametrize(
    ("rule", "mended"),
    [
        ("poison other", "at end of turn: poison self"),
        ("at end of turn: damage other 2", "at end of turn: damage self 2"),
        ("-1 block other", "-1 block"),
        ("on enter: burn other", "on enter: burn self"),
        ("if energy is 4 or less: -1 move other", "if energy is 4 or less: -1 move"),
    ],
)
def test_ground_that_names_the_other_is_shown_how_to_name_its_occupant(rule, mended):
    (found,) = compiled(HOSTS[Place.HEX] + rule).diagnostics
    assert f"`hex L: {mended}`" in found.hint
    assert codes(HOSTS[Place.HEX] + mended) == []


def test_a_duelist_is_broken_by_a_card_in_its_deck():
    cards = compiled("ACTION Slip (block)\n+1 move\nDECK D\n40 Slip\nDUELIST Q\nis Knight\nplays D")
    with pytest.raises(SourceError) as raised:
        cards.table(cards.definitions[-1])
    assert [found.line for found in raised.value.diagnostics] == [2]


def test_a_name_that_only_an_unread_heading_defines_is_never_played():
    cards = compiled("HERO Zed\n  energy 3\n\nDUELIST Q\n  is Zed")
    assert [found.line for found in cards.errors(cards.definitions[0])] == [1]


@pytest.mark.parametrize(("hexes", "expected"), [(1000, []), (1001, ["too-large"])])
def test_the_limit_on_hexes(hexes, expected):
    assert codes(f"ARENA Long\nmap\n A {'. ' * (hexes - 2)}B") == expected


def test_tabs_are_crooked_only_where_their_width_matters():
    assert tables("ARENA T\nmap\n\tA A\n\t B").arenas["T"].rows == ("A A", " B")
    assert codes("ARENA T\nmap\n\tA A\n     B") == ["crooked-map"]


def test_a_file_of_another_sort_is_given_up_on():
    found = codes("???\n" * 5000)
    assert (len(found), found.count("too-large")) == (1001, 1)


@settings(max_examples=100)
@given(damaged())
def test_damage_is_reported_or_leaves_cards_that_the_engine_accepts(text):
    cards = compiled(text)
    assert all(render(found) and found.hint for found in cards.diagnostics)
    catalogue = cards.catalogue
    for arena in catalogue.arenas.values():
        require_legal(catalogue.duelists.values(), arena, advanced=False)
    if not has_errors(cards.diagnostics):
        assert sum(len(getattr(cards.own, kind.plural)) for kind in Kind) == cards.count


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("WARRIOR W\nenergy 9\nif energy is 10 or more: +1 move", ["bad-number"]),
        ("WARRIOR W\nenergy 9\nif energy is 9 or more: +1 move", []),
        ("ACTION A (go)\nif energy is 0 or less: heal 1", ["bad-number"]),
        ("WEAPON W\ncosts 1\n3 uses", ["no-effect"]),
        ("WEAPON W\ncosts 1\n+1 attack\n21 uses", ["too-large"]),
        ("WEAPON W\ncosts 1\n+1 attack\n2 uses\n3 uses", ["duplicate-stat"]),
        ("WEAPON Bow (3 uses)\ncosts 1\n+1 attack", ["effect-in-text"]),
        ("WARRIOR W\n> Gets +2 attack when angry\nenergy 9", ["effect-in-text"]),
        ("WARRIOR W\n> Huge. Immune to poison.\nenergy 9", ["effect-in-text"]),
        ("WARRIOR W\n> Huge. Immune to poison.\nenergy 9\nimmune to poison", []),
        ("ACTION Draw 2 (block)\n> Blocked! Push on, and win.\n+1 block", []),
        ("WEAPON W\ncosts 1\non hit: burn other\n  +1 attack", ["indented-effect"]),
        ("WEAPON W\ncosts 1\non hit: burn other\n  2 uses", []),
        ("ARENA P\nmap\n A B L\nhex L: blocked\nhex L: rule: It smells.", []),
    ],
)
def test_lines_that_do_not_do_what_they_seem_to(text, expected):
    assert codes(text) == expected


def test_formatting_keeps_the_indentation_that_lint_warns_of():
    text = HOSTS[Place.HEX] + "-1 move\n        at end of turn: burn self\n\t+1 attack\n"
    tidy = format_cards(read_text(text, "0.cards"))
    assert codes(text) == codes(tidy) == ["indented-effect"] * 2
    assert format_cards(read_text(tidy, "0.cards")) == tidy


def test_a_duration_that_would_count_other_turns_is_refused():
    for card, line in (
        ("TERRAIN T", "on enter: burn self"),
        ("COMPANION C\nshoot 2 dice", "on hit: heal 1"),
    ):
        assert codes(f"{card}\n{line}") == []
        assert codes(f"{card}\nfor 2 turns: {line}") == ["wrong-timing"]
