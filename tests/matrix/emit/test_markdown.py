import random
import re
from dataclasses import replace
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from matrixc.core.game import ModeNames
from matrixc.matrix.compile import compile_sheet
from matrixc.matrix.effects import Action, Gain, SendBack, Stun, Use
from matrixc.matrix.emit.markdown import markdown
from matrixc.matrix.tables import Counter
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
        *("|", "a | b", "|-|", "a__b__c", "a_b_c", "a=b", "a&b", "&#35;", "C#", "##", "# a"),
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
    links = re.findall(r'<a href="(.*?)">', html)
    assert links == [text] * 3 * text.startswith("https://")
    tags = set(re.findall(r"<(\w+|!)", html)) - {"a"}
    assert tags == {"h1", "blockquote", "p", "h3", "pre", "code"}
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


def shown(character):
    return MarkdownIt().render(markdown(character, USUAL))


@pytest.mark.parametrize(
    "address",
    [
        "https://x.org/~me/my_page?a=1&b=2#top",
        "http://x.org/wiki/Nova_(fighter)",
        "https://x.org/a--b/*/c__d__",
    ],
)
@pytest.mark.parametrize("sentence", ["{}", "See {}.", "Art ({}), by me"])
def test_an_address_is_a_whole_link(address, sentence):
    text = sentence.format(address)
    character = replace(random_character(random.Random(1)), description=text, byline=f"Me {text}")
    assert markdown(character, USUAL).count(address) == 2
    assert list(map(unescape, re.findall(r'href="(.*?)"', shown(character)))) == [address] * 2
    assert read_back(character).entries[0].character.byline == character.byline


def test_ordinary_signs_get_no_backslash():
    text = "Ann | me_x@y.org | R&D | www.x.org/a_b?c=1#d"
    plain = random_character(random.Random(1))
    character = replace(plain, name="NOVA | STAR", description=text, byline=text)
    assert "\\" not in markdown(character, USUAL).partition("###")[0]
    assert read_back(character).entries[0].character.byline == text


@pytest.mark.parametrize("words", ["Swing the pan", "A long way round " * 8, "🍳" * 40])
@pytest.mark.parametrize("names", [USUAL, OWN])
def test_every_block_fits_a_discord_message_and_reads_back(words, names):
    rolls = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    text = "\n".join(
        [
            "NOVA",
            f"> {'A tale of - pans | and *pots*, 1. by one. ' * 150}",
            "SET A – PANS (d66)",
            *(f"{roll}  {words} no. {roll}  Go to AX" for roll in rolls),
            "SET AX (d66)",
            "# | If Friend | | If Enemy",
            *(f"{roll} | {words} | YOU WIN | {words} | YOU KILL/WIN" for roll in rolls),
        ]
    )
    character = compile_sheet(read_text(text, "nova.sheet")).entries[0].character
    for block in markdown(character, names).split("\n\n"):
        assert len(block.encode("utf-16-le")) // 2 <= 2000
        assert block.count("```") in (0, 2)
    assert not read_back(character, names).diagnostics
