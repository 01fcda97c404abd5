import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from matrixc.core.game import ModeNames
from matrixc.matrix.compile import compile_sheet
from matrixc.matrix.emit.markdown import markdown
from matrixc.matrix.tables import Action, Counter, Gain, SendBack, Stun, Use
from matrixc.readers.read import read_text
from tests.matrix.strategies import random_character

AWKWARD = [
    *("*star*", "_x_", "`a`", "```", "~~no~~", "||shh||", "a|b", "[x](y)", "[[w]]", "![p](q)"),
    *("<!-- c -->", "%% c %%", "<style>", "<b>", "&amp;", "--", "---", "{{a b}}", "==h==", "#"),
    *(
        "a//b",
        "https://x.org/a_b_",
        "C:\\x",
        "@everyone",
        "<@12>",
        "^",
        "^abcd",
        "+",
        "1. a",
        "- a",
        "a;b",
    ),
]
USUAL, OWN = ModeNames(), ModeNames("Sparring", "Food Fight")
awkward_text = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=3).map(" ".join)


def read_back(character, written=USUAL, read=USUAL):
    sheet = compile_sheet(read_text(markdown(character, written), "nova.md"), read)
    assert [entry.character for entry in sheet.entries] == [character], sheet.diagnostics
    return sheet


def with_text(character, text):
    first, *others = character.sets
    row, *rows = first.rows
    cells = {
        mode: replace(cell, text=f"Hit {text} hard")
        for mode in ("friend", "enemy")
        if (cell := getattr(row, mode))
    }
    first = replace(first, title=f"MY {text} MOVES", rows=(replace(row, **cells), *rows))
    return replace(character, name=f"NOVA {text}", description=text, sets=(first, *others))


def test_the_published_characters_read_back_with_nothing_to_report(roster):
    for character in roster.values():
        sheet = read_back(character)
        assert not sheet.diagnostics
        assert not sheet.document.notes


@settings(max_examples=150)
@given(st.integers(0, 10**6))
def test_any_character_reads_back(seed):
    read_back(random_character(random.Random(seed)))


@settings(max_examples=150)
@given(st.integers(0, 100), awkward_text)
def test_text_that_looks_like_markup_reads_back(seed, text):
    read_back(with_text(random_character(random.Random(seed)), text))


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text_in_a_wiki_and_calls_nobody_in_a_chat(text):
    character = with_text(random_character(random.Random(1)), text)
    written = markdown(character, ModeNames())
    html = MarkdownIt().enable(["table", "strikethrough"]).render(written)
    assert set(re.findall(r"<(\w+|!)", html)) == {"h1", "blockquote", "p", "h3", "pre", "code"}
    assert written.count("```") == 2 * len(character.sets)
    assert "@everyone" not in written and "<@" not in written


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from([USUAL, OWN]))
def test_a_games_own_modes_read_back_inside_the_game_and_outside(seed, read):
    read_back(random_character(random.Random(seed)), OWN, read)


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.integers(1, 3), st.sampled_from(["Ammo", "Hot Sauce"]))
def test_lives_counters_effects_and_the_byline_read_back(seed, lives, counter):
    rng = random.Random(seed)
    effects = [Use(1, counter), Gain(2, counter), SendBack(), Stun()]

    def affected(cell):
        if cell is None or cell.action not in (Action.GOTO, Action.AGAIN, Action.PASS):
            return cell
        able = effects if cell.action is Action.PASS else effects[1:3]
        return replace(cell, effects=tuple(each for each in able if rng.random() < 0.4))

    def changed(row):
        enemy = affected(row.enemy)
        friend = enemy if row.friend is row.enemy else affected(row.friend)
        return replace(row, friend=friend, enemy=enemy)

    plain = random_character(rng)
    sets = tuple(replace(each, rows=tuple(map(changed, each.rows))) for each in plain.sets)
    character = replace(plain, sets=sets, lives=lives, byline="A. *Fan*")
    if character.effects & set(effects[:2]):
        character = replace(character, counters=(Counter(counter, rng.randint(1, 3), 3),))
    assert read_back(character).entries[0].character.byline == "A. *Fan*"
