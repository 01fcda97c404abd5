from dataclasses import replace

import pypdfium2
import pytest
from pypdfium2.raw import FPDF_PAGEOBJ_PATH

from matrixc.core.game import Game
from matrixc.matrix.emit import pdf as printed
from matrixc.matrix.tables import Counter
from matrixc.project.load import load_project
from tests.matrix.emit.characters import HOSTILE, chain, percentile, saying, sprawling

SIZES = {"letter": (612, 792), "a4": (595, 842)}
ABOUT_WORDING = ("rule-in-text", "unknown-markup")
STRANGE = {
    "thirty sets": sprawling(30),
    "lone sets": chain(5, "Link by link"),
    "brackets beside Hebrew": replace(saying("{{ 7 }}"), description="Tall | שלום | Quick"),
    "d100": percentile(),
    "markup": saying(HOSTILE, "<b>#NOVA</b> & *co*"),
    "long words": saying("W" * 300, "N" * 100),
    "a long word among short": saying(f"Jab, then {'Donaudampfschiff' * 4} and a kick"),
    "long text": saying(" ".join(["well-worn and/or new words"] * 300)),
    "description like a row": replace(saying("Jab"), description="2 swords. Go again | 42"),
    "description in parts": replace(
        saying("Jab"),
        description=f"Tall | {'SET B and/or 2 well-worn words ' * 5}too | > 3 | SET A",
    ),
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


def sheet_pdf(character, paper):
    return printed.sheet_pdf(character, Game(paper=paper))


def read_back(pdf, folder):
    (folder / "printed.pdf").write_bytes(pdf)
    project = load_project([folder / "printed.pdf"])
    assert [each for each in project.diagnostics if each.code not in ABOUT_WORDING] == []
    return project.characters


@pytest.mark.parametrize("paper", SIZES)
def test_each_of_the_six_is_one_page_with_every_row(roster, paper):
    for character in roster.values():
        pdf = sheet_pdf(character, paper)
        (page,) = pages(pdf)
        assert tuple(map(round, pypdfium2.PdfDocument(pdf)[0].get_size())) == SIZES[paper]
        assert all(squeezed(part) in page for part in character.description.split(" | "))
        assert [row for each in character.sets for row in rows_of(each) if row not in page] == []


def test_each_part_of_a_description_has_a_line_and_its_markup_leaves_no_ink():
    pdf = sheet_pdf(replace(saying("Jab"), description="Tall | Quick"), "a4")
    page = pypdfium2.PdfDocument(pdf)[0]
    text = page.get_textpage()
    tall, quick, *marks = (
        text.get_charbox(text.search(each).get_next()[0]) for each in ("Tall", "Quick", ">", "|")
    )
    assert quick[0] == pytest.approx(tall[0], abs=1)
    assert quick[3] < tall[1]
    assert all(top - bottom < 1 for _, bottom, _, top in marks)


def test_a_short_sheet_has_larger_text(roster):
    def size(character):
        text = pypdfium2.PdfDocument(sheet_pdf(character, "a4"))[0].get_textpage()
        _, bottom, _, top = text.get_charbox(text.search("Maneuver").get_next()[0])
        return top - bottom

    assert size(saying("Jab")) > 1.05 * size(roster["JAYMAN"])


def boxes_of(page, words):
    text = page.get_textpage()
    return [text.get_charbox(at) for at, _ in iter(text.search(words).get_next, None)]


def test_a_match_record_takes_under_a_third_of_the_page():
    page = pypdfium2.PdfDocument(sheet_pdf(saying("Jab"), "a4"))[0]
    ((*_, top),) = boxes_of(page, "Opponent")
    lowest = min(each.get_bounds()[1] for each in page.get_objects([FPDF_PAGEOBJ_PATH]))
    assert 100 < top - lowest < page.get_height() / 3


def test_a_long_row_of_boxes_stays_on_the_paper():
    counter = Counter("Extraordinarily Wide Winding Mainspring Of Much Power", 20, 20)
    page = pypdfium2.PdfDocument(sheet_pdf(replace(saying("Jab"), counters=(counter,)), "a4"))[0]
    rightmost = max(each.get_bounds()[2] for each in page.get_objects([FPDF_PAGEOBJ_PATH]))
    assert rightmost < page.get_width() - 35


def test_a_finish_stands_under_its_move_set(roster):
    text = pypdfium2.PdfDocument(sheet_pdf(roster["JAYMAN"], "a4"))[0].get_textpage()
    for name in "BCD":
        moves, finish = (
            text.get_charbox(text.search(f"SET {each} ").get_next()[0])
            for each in (name, f"{name}X")
        )
        assert finish[0] == pytest.approx(moves[0], abs=1)
        assert finish[1] < moves[1]


def test_a_long_character_flows_on_with_no_table_split():
    character = sprawling(30)
    printed_pages = pages(sheet_pdf(character, "letter"))
    assert len(printed_pages) > 1
    for move_set in character.sets:
        heading = squeezed(f"SET {move_set.name} – {move_set.title} (2 dice)")
        (page,) = (page for page in printed_pages if heading in page)
        assert "".join(rows_of(move_set)) in page.partition(heading)[2]


def test_a_table_longer_than_a_column_repeats_its_header():
    character = percentile()
    printed = "".join(pages(sheet_pdf(character, "letter")))
    assert printed.count("#ManeuverGoTo") == 2
    assert all(row in printed for row in rows_of(character.sets[0]))


def test_a_very_long_word_stays_on_the_paper():
    assert "".join(pages(sheet_pdf(saying("Q" * 400), "a4"))).count("Q") == 3 * 400


@pytest.mark.parametrize("character", STRANGE.values(), ids=STRANGE)
def test_a_sheet_reads_back(character, tmp_path):
    assert read_back(sheet_pdf(character, "letter"), tmp_path) == [character]


@pytest.mark.parametrize("sentences", [0, 40, 80, 160])
def test_a_sheet_shrinks_or_takes_two_columns_before_it_takes_two_pages(sentences):
    # The first guess at a layout takes no account of the description.
    character = replace(chain(6), description="Link by link it goes. " * sentences)
    assert len(pages(sheet_pdf(character, "letter"))) == 1


def test_a_short_sheet_is_one_wide_column():
    text = pypdfium2.PdfDocument(sheet_pdf(chain(3), "a4"))[0].get_textpage()
    found = iter(text.search("Go To", match_case=True).get_next, None)
    assert [text.get_charbox(at)[0] > 400 for at, _ in found] == [True] * 3
