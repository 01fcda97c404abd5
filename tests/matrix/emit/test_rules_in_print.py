from dataclasses import replace
from pathlib import Path

import pytest

from matrixc import load, load_all, loads
from matrixc.core.game import DEFAULT_GAME
from matrixc.matrix.emit.chart import flow_chart
from matrixc.matrix.emit.markdown import markdown
from matrixc.matrix.emit.pdf import sheet_pdf
from matrixc.matrix.emit.view import sheet_view, track
from matrixc.matrix.tables import Counter
from tests.matrix.emit.characters import HOSTILE
from tests.matrix.emit.test_books import book
from tests.matrix.emit.test_chart import words_of
from tests.matrix.emit.test_pdf import pages, read_back, squeezed

TESTS = Path(__file__).parents[2]
HERON = load(TESTS / "released/heron.sheet")
PIG = loads("""PIG
Score: 0 of 100
Pot: 0 of 100

SET A (1 die)
1    Bust  [lose all Pot] [other turn]
2-6  Safe  [add the roll to Pot] [if Pot + Score is 100 or more: YOU WIN] \
[may: add Pot to Score, lose all Pot, other turn] Go again
""")
CHATTY = replace(
    HERON, name="CHATTY", notes=(HOSTILE, "Hum and/or sing. " * 20 + "Stop.", "a // b")
)
CAST = [HERON, PIG, CHATTY, *load_all(TESTS / "reference/rules.sheet")]


def test_every_sheet_in_a_booklet_reads_back(tmp_path):
    (tmp_path / "booklet.pdf").write_bytes(book(CAST))
    assert load_all(tmp_path / "booklet.pdf") == CAST


@pytest.mark.parametrize("character", CAST, ids=lambda each: each.name)
def test_markdown_reads_back(character, tmp_path):
    (tmp_path / "a.md").write_text(markdown(character, DEFAULT_GAME.modes), encoding="utf-8")
    assert load(tmp_path / "a.md") == character


def test_a_rule_that_runs_on_to_the_next_page_is_read_once(tmp_path):
    character = replace(PIG, notes=tuple(f"{n} " + "Hum. " * 190 + "Stop." for n in range(12)))
    pdf = sheet_pdf(character)
    assert len(pages(pdf)) > 1
    assert read_back(pdf, tmp_path) == [character]


def test_a_sheet_shows_english_and_no_bracket_but_the_turn():
    page = "".join(pages(sheet_pdf(HERON)))
    assert "[" not in page.replace("[otherturn]", "")
    for words in (
        "Glare Your opponent loses a turn. So you go next",
        "Gain 1 Knife.",
        "NOT COUNTED IN THE ODDS Stand on one leg while you roll.",
        "For your opponent's turn, while their coin is here.",
        "Roll a die, then add your Knives.",
        "4+ Pull free",
    ):
        assert squeezed(words) in page


def test_an_opponent_gets_tracks_only_for_what_is_put_on_them():
    assert [each.label for each in sheet_view(HERON).lent_tracks] == [
        "Health: 40 (lose at 0)",
        "Knives: 2 of 3",
    ]
    assert sheet_view(PIG).lent_tracks == ()


@pytest.mark.parametrize("most", [21, 30, 31, 100, 199, 200, 999])
def test_a_large_track_can_show_every_amount(most):
    scales = track(Counter("Gold", most - 3, most)).scales
    totals = {0}
    for scale in scales:
        assert scale.start in scale.numbers
        totals = {total + number for total in totals for number in scale.numbers}
    assert totals >= set(range(most + 1))
    assert sum(scale.start for scale in scales) == most - 3


def test_the_booklet_explains_just_what_the_game_uses():
    heron, pig = ("".join(pages(book([each]))[1:-1]) for each in (HERON, PIG))
    for words in "DRAW", "count 1-2 as 1", "keep highest", "doubles", "reroll", "lets them out":
        assert squeezed(words) in heron
        assert squeezed(words) not in pig
    assert "Youchoose" in pig and "Numberedtracks" in pig


def test_a_chart_has_guards_draws_and_lent_sets():
    words = words_of(flow_chart(HERON))
    for said in "DRAW", "roll on other's set", "for your opponent's turn", "11-12 maybe", "one leg":
        assert said in words


@pytest.mark.parametrize(
    "bite",
    [
        "[other gains 1 Venom] [other turn]",
        "[other goes to B] [other turn]\n\nSET B (1 die)\n1-6  Ow  [gain 1 Venom] Go to A",
    ],
)
def test_a_counter_that_only_opponents_gain_has_one_track(bite, tmp_path):
    asp = loads(
        f"ASP\nVenom: 0 of 3 (lose at 3)\n\nSET A (1 die)\n1  Hiss  YOU WIN\n2-6  Bite  {bite}\n"
    )
    pdf = sheet_pdf(asp)
    (page,) = pages(pdf)
    assert page.count("Venom:0of3") == 1 and "sVenom:0of3" in page
    assert read_back(pdf, tmp_path) == [asp]
