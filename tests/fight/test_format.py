import re

from hypothesis import example, given, settings

from matrixc.fight.format import format_cards
from matrixc.readers.read import read_text
from tests.fight.compiling import compiled, damaged


def formatted(text):
    return format_cards(read_text(text, "test.cards"))


def test_the_canonical_layout():
    messy = """

// About the file

// About Anne
duelist: Anne   // beside
    >   Quick.

Carries sai ,light armor.
// inside
IS White Ninja
      // last inside
// About the pit
arena Pit
MAP
a a
. l . // lava
b b
hex l -1 MOVE


// the end
"""
    assert formatted(messy) == (
        """\
// About the file

// About Anne
DUELIST Anne  // beside
> Quick.
  carries sai, light armor
  // inside
  is White Ninja
  // last inside

// About the pit
ARENA Pit
  map
     A A
    . L .  // lava
     B B
  hex l: -1 move

// the end
"""
    )


def test_a_file_with_a_syntax_error_is_not_formatted():
    assert formatted("WARRIOR W\nenrgy 12") is None


def test_an_empty_file_stays_empty():
    assert formatted("\n\n") == ""


@settings(max_examples=150)
@given(damaged())
@example("ACTION Jab (attack)-\n+1 attack")
@example("ARENA Pit\n7+\nA B")
def test_formatting_is_idempotent_and_keeps_meaning_and_comments(text):
    tidy = formatted(text)
    if tidy is None:
        return
    assert formatted(tidy) == tidy
    before, after = compiled(text), compiled(tidy)
    assert after.own == before.own
    assert sorted(d.code for d in after.diagnostics) == sorted(d.code for d in before.diagnostics)
    assert re.findall("//.*", tidy) == [found.rstrip() for found in re.findall("//.*", text)]
