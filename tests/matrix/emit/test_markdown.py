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
awkward_text = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=3).map(" ".join)


def read_back(character, names=ModeNames()):  # noqa: B008
    sheet = compile_sheet(read_text(markdown(character, names), "nova.md"))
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
