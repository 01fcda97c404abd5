"""A name keeps its marks, wherever it is written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matrixc.fight.format import format_cards
from matrixc.fight.parse.parser import parse_cards
from matrixc.readers.read import read_text
from tests.fight.compiling import compiled, tables

MARKED = [
    *("+1 Sword", "-1 Cursed Blade", ".45 Pistol", "...And Stay Down!", "#1 Fan", "*Sigh*"),
    *("!Bang!", "-Dash-", "Wait—", "Grade A-", "S.W.A.T.", "Sammy Jr.", "Hmm....", "... Or Else"),
    *("*** Star ***", "=Equal=", "|Bar|", ":smile:", ".hack", "•Dot•", "Nerf*", "-= Doom =-"),
    *("Mr. Dr.", '"Lucky"', "¡Olé!", "👩\u200d🚀"),
]


def formatted(text):
    return format_cards(read_text(text, "test.cards"))


@pytest.mark.parametrize("name", MARKED)
@pytest.mark.parametrize("card", ["ACTION {} (move)", "COMPANION {}"])
def test_a_name_keeps_its_marks_through_fmt(name, card):
    other = f"DECK {name}\n  40 {name}\n\nDUELIST {name}\n  is Knight\n  plays {name}  // all\n"
    text = f"{card.format(name)}\n  +1 move\n\n{other}"
    assert formatted(text) == text
    ((_, found),) = tables(text).duelists[name].deck.entries
    assert found.name == name


@pytest.mark.parametrize("name", MARKED)
def test_a_name_keeps_its_marks_in_a_list(name):
    duelist = f"DUELIST D\n  is Knight\n  carries {name}, {name}\n"
    text = f"WEAPON {name}\n  costs 1\n  +1 attack\n\n{duelist}"
    assert formatted(text) == text
    assert [card.name for card in tables(text).duelists["D"].weapons] == [name, name]


@pytest.mark.parametrize(
    "heading",
    [
        *("Deck: Sly.", "DECK:Sly", "DECK - Sly:", "DECK = Sly,", "- DECK Sly", "**DECK Sly**"),
        *("**Deck:** Sly", "| DECK | Sly |", "--- DECK Sly ---", "*** DECK Sly ***"),
    ],
)
def test_punctuation_around_a_name_is_left_off(heading):
    assert list(tables(f"{heading}\n40 Dash").decks) == ["Sly"]


def test_a_reference_may_differ_in_its_marks_unless_they_tell_two_cards_apart():
    names = ("*Sigh*", "Hop", "*Hop*", "Sammy Jr.")
    cards = "".join(f"COMPANION {name}\n+1 move\n" for name in names)
    deck = tables(f"{cards}DECK D\n8 Sigh\n8 Hop\n8 *Hop*\n8 Sammy Jr\n8 *Dash*").decks["D"]
    assert [card.name for _, card in deck.entries] == [*names, "Dash"]
    deck = tables("COMPANION *Dash*\n+1 move\nDECK D\n20 Dash\n20 *Dash*").decks["D"]
    assert [card.name for _, card in deck.entries] == ["Dash", "*Dash*"]


@pytest.mark.parametrize("typed", ["- 1 Up", "Acme Inc.", "— Fin."])
def test_fmt_keeps_the_punctuation_that_a_heading_may_mean(typed):
    text = f"ACTION {typed} (move)\n  +1 move\n"
    assert formatted(text) == text


def test_a_full_stop_does_not_make_another_card():
    (found,) = compiled("COMPANION Go Up.\n+1 move\nCOMPANION Go Up\n+1 move").diagnostics
    assert "duplicate" in found.code


MARKS = st.text("-.,:;=|*! ", max_size=4)


@given(MARKS, MARKS, MARKS)
def test_fmt_never_changes_what_a_name_is_read_as(opening, before, after):
    def name(text):
        return parse_cards(read_text(text, "test.cards")).definitions[0].name.text

    text = f"{opening}DECK{before or ' '}Sly{after}"
    assert name(formatted(text)) == name(text)
