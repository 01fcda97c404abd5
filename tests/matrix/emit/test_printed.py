from dataclasses import replace

import pypdfium2
import pytest

from matrixc.matrix.emit import printed
from matrixc.matrix.emit.standings import standings
from matrixc.output.pdf import render_pdf
from matrixc.project.load import load_project
from tests.matrix.emit.characters import HOSTILE, chain, percentile, saying, sprawling

SIZES = {"letter": (612, 792), "a4": (595, 842)}
STRANGE = {
    "thirty sets": sprawling(30),
    "lone sets": chain(5, "Link by link"),
    "d100": percentile(),
    "markup": saying(HOSTILE, "<b>#NOVA</b> & *co*"),
    "long words": saying("W" * 300, "N" * 100),
    "a long word among short": saying(f"Jab, then {'Donaudampfschiff' * 4} and a kick"),
    "long text": saying(" ".join(["well-worn and/or new words"] * 300)),
    "description like a row": replace(saying("Jab"), description="2 swords. Go again | 42"),
    "other scripts": saying("Удар ногой, Ωμέγα, Tiếng Việt", "Жук"),
}


def squeezed(text):
    """Without what the breaking of lines adds or takes away."""
    return "".join(text.replace("\ufffe", "-").replace("\u200b", "").split())


def pages(pdf):
    """The text that lies within each page."""
    texts = (page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf))
    return [squeezed(text.replace("\x02", "-")) for text in texts]


def rows_of(move_set):
    for row in move_set.rows:
        cells = [str(row.outcome(mode)) for mode in move_set.columns]
        cells = cells or [row.enemy.text, row.enemy.instruction]
        yield squeezed(move_set.dice.spell(row.rolls) + "".join(cells))


def booklet(characters):
    return render_pdf(
        printed.BOOKLET, printed.booklet_data(characters, standings(characters), "a4")
    )


def read_back(pdf, folder):
    (folder / "printed.pdf").write_bytes(pdf)
    project = load_project([folder / "printed.pdf"])
    assert project.diagnostics == []
    return project.characters


@pytest.mark.parametrize("paper", SIZES)
def test_each_of_the_six_is_one_page_with_every_row(roster, paper):
    for character in roster.values():
        pdf = printed.sheet_pdf(character, paper)
        (page,) = pages(pdf)
        assert tuple(map(round, pypdfium2.PdfDocument(pdf)[0].get_size())) == SIZES[paper]
        assert squeezed(character.description) in page
        assert [row for each in character.sets for row in rows_of(each) if row not in page] == []


def test_a_finish_stands_beside_its_move_set(roster):
    text = pypdfium2.PdfDocument(printed.sheet_pdf(roster["JAYMAN"], "a4"))[0].get_textpage()
    for name in "BCD":
        moves, finish = (
            text.get_charbox(text.search(f"SET {each} ").get_next()[0])
            for each in (name, f"{name}X")
        )
        assert finish[0] > moves[0] + 200
        assert finish[1] == pytest.approx(moves[1], abs=1)


def test_a_long_character_flows_on_with_no_table_split():
    character = sprawling(30)
    printed_pages = pages(printed.sheet_pdf(character, "letter"))
    assert len(printed_pages) > 1
    for move_set in character.sets:
        heading = squeezed(f"SET {move_set.name} – {move_set.title} (2 dice)")
        (page,) = (page for page in printed_pages if heading in page)
        assert "".join(rows_of(move_set)) in page.partition(heading)[2]


def test_a_table_longer_than_a_page_repeats_its_header():
    character = percentile()
    first, second = pages(printed.sheet_pdf(character, "letter"))
    assert "#ManeuverGoTo" in second
    assert all(row in first + second for row in rows_of(character.sets[0]))


def test_a_very_long_word_stays_on_the_paper():
    assert "".join(pages(printed.sheet_pdf(saying("Q" * 400), "a4"))).count("Q") == 3 * 400


@pytest.mark.parametrize("character", STRANGE.values(), ids=STRANGE)
def test_a_sheet_reads_back(character, tmp_path):
    assert read_back(printed.sheet_pdf(character, "letter"), tmp_path) == [character]


def test_the_booklet_has_the_rules_then_each_sheet_and_chart_and_reads_back(roster, tmp_path):
    characters = list(roster.values())
    pdf = booklet(characters)
    rules, ranking, *rest = pages(pdf)
    assert "Howtoplay" in rules
    assert "1AGENT68.3%" in ranking
    for character, sheet, chart in zip(characters, rest[::2], rest[1::2], strict=True):
        assert sheet.startswith(character.name)
        assert f"Legend:{character.name}" in chart
    assert read_back(pdf, tmp_path) == characters


def test_a_booklet_of_one_has_no_ranking(tmp_path):
    pdf = booklet([saying("Jab")])
    assert len(pages(pdf)) == 3
    assert read_back(pdf, tmp_path) == [saying("Jab")]
