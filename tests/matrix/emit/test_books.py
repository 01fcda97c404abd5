import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations, groupby

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from matrixc import load_all
from matrixc.core.game import DEFAULT_GAME, Game, ModeNames, Picture
from matrixc.matrix.emit.pdf import NOTES, notes_data, sheet_pdf
from matrixc.matrix.emit.products import Roster
from matrixc.matrix.emit.standings import standings
from matrixc.matrix.emit.view import imprint
from matrixc.output.pdf import render_pdf
from matrixc.readers.pages import read_markdown
from tests.matrix.emit.characters import HOSTILE, chain, gunslinger, saying, sprawling
from tests.matrix.emit.test_pdf import pages, read_back, squeezed


def prose(text):
    return read_markdown(text, lambda *_: None)


MODES = ModeNames("Sparring", "Grudge")
KITCHEN = Game("Kitchen Wars", "1.0", "A. Fan", prose("Two cooks."), modes=MODES)


def book(characters, game=DEFAULT_GAME, name="booklet.pdf", **more):
    products = Roster(characters, (), game=game, **more).shared_products()
    return next(product for product in products if product.path == name).make()


def picture(width, height):
    saved = BytesIO()
    Image.new("RGB", (width, height), "red").save(saved, "PNG")
    return Picture(saved.getvalue(), "image/png", width, height, f"red{width}x{height}")


def red_area(pdf, page):
    """The width and height of what is pure red on a page, in points."""
    drawn = pypdfium2.PdfDocument(pdf)[page].render().to_pil().convert("RGB")
    red, green, _ = (band.point(lambda value: 255 * (value > 250)) for band in drawn.split())
    red.paste(0, mask=green)
    left, top, right, bottom = red.getbbox()
    return right - left, bottom - top


@pytest.fixture(scope="module")
def six(roster):
    return list(roster.values()), book(list(roster.values()))


def test_the_booklet_has_a_cover_contents_rules_and_sheets_but_no_odds(six):
    characters, pdf = six
    cover, contents, rules, *sheets = pages(pdf)
    assert "DiceDuels" in cover
    assert "RulesbyJayman" in cover
    assert "Howtoplay" in rules
    assert "Specialrules" not in rules
    for number, (character, sheet) in enumerate(zip(characters, sheets, strict=True), start=4):
        assert sheet.startswith(character.name)
        assert f"DiceDuels{number}RulesbyJayman" in sheet
        assert re.search(rf"{character.name}\D*{number}", contents)
    assert not re.search("%|MatrixDiceGame", "".join(pages(pdf)))


def test_the_booklet_reads_back(six, tmp_path):
    characters, pdf = six
    assert read_back(pdf, tmp_path) == characters


def test_links_and_bookmarks_lead_to_the_sheets(six):
    characters, pdf = six
    opened = PdfReader(BytesIO(pdf), strict=True)
    sheets = [page.indirect_reference for page in opened.pages[3:]]
    assert [link.get_object()["/Dest"][0] for link in opened.pages[1]["/Annots"]] == sheets
    marks = [mark for mark in pypdfium2.PdfDocument(pdf).get_toc() if mark.level == 0]
    assert [(mark.get_title(), mark.get_dest().get_index()) for mark in marks[-7:]] == [
        ("How to play", 2),
        *((each.name, page) for page, each in enumerate(characters, start=3)),
    ]


def tags_below(tag):
    """Every tag below one, each of which must name its parent."""
    for child in (each.get_object() for each in tag["/K"]):
        if isinstance(child, dict) and "/S" in child:
            assert child["/P"] is tag
            yield child
            yield from tags_below(child)


def test_a_bound_sheets_headers_head_their_columns_and_no_tag_refers_to_a_lost_name(six):
    tags = list(tags_below(PdfReader(BytesIO(six[1])).root_object["/StructTreeRoot"]))
    cells, headers = ([tag for tag in tags if tag["/S"] == s] for s in ("/TD", "/TH"))
    assert len(cells) > 800 and len(headers) > 80
    assert all(header["/A"][0]["/Scope"] == "/Column" for header in headers)
    assert not any("/A" in cell or "/ID" in cell for cell in cells)
    assert not any("/ID" in header for header in headers)


def test_a_book_is_a_sound_file_with_a_title_and_is_smaller_than_its_sheets(six):
    characters, pdf = six
    opened = pypdfium2.PdfDocument(pdf)
    assert pypdfium2.raw.FPDF_DocumentHasValidCrossReferenceTable(opened)
    assert opened.is_tagged()
    assert opened.get_metadata_value("Title") == "Dice Duels"
    assert len(pdf) < 0.8 * sum(len(sheet_pdf(each)) for each in characters)


def test_each_page_of_a_long_sheet_has_its_own_number():
    _, _, *long = pages(book([sprawling(60)]))
    assert len(long) > 3
    for number, page in enumerate(long, start=3):
        assert f"DiceDuels{number}SPRAWL,{number - 2}of{len(long)}" in page


@pytest.mark.parametrize("name", ["Zoë (the) \\ Bold", "Ωμέγα “Ж”", "þÿ"])
def test_a_bookmark_has_any_name(name):
    """In PDF's own encoding, the last would pass for a byte order mark."""
    *_, mark = pypdfium2.PdfDocument(book([saying("Jab", name)])).get_toc()
    assert mark.get_title() == name


def test_a_book_is_the_same_each_time():
    assert book([saying("Jab")]) == book([saying("Jab")])


def test_a_game_is_printed_in_its_own_words_and_reads_back_without_them(roster, tmp_path):
    characters = [sprawling(30), roster["JAYMAN"]]
    pdf = book(characters, KITCHEN, bundled=["JAYMAN"])
    cover, rules, *long, jayman = pages(pdf)
    assert all(words in cover for words in ("KitchenWars", "byA.Fan", "Version1.0"))
    assert "Rules,andthetablesofJAYMAN,byJayman" in cover
    assert "Rules,andthetablesofJAYMAN,byJayman" in jayman
    assert "thetablesof" not in "".join(long)
    assert "Twocooks." in rules
    assert "IfSparringIfGrudge" in jayman
    assert not re.search("IfFriend|IfEnemy|friends|enemies", "".join(pages(pdf)))
    assert read_back(pdf, tmp_path) == characters


@pytest.mark.parametrize("text", [HOSTILE, "SET A (2 dice)\n\n2-12 Jab YOU WIN\n\n" * 60], ids=len)
def test_a_games_words_are_neither_markup_nor_a_sheet(text, tmp_path):
    game = Game(HOSTILE, HOSTILE, HOSTILE, prose(text), pages=(prose(text),))
    pdf = book([saying("Jab")], game)
    assert squeezed(HOSTILE) in pages(pdf)[0]
    assert squeezed(text[:45]) in pages(pdf)[1]
    assert read_back(pdf, tmp_path) == [saying("Jab")]


@pytest.mark.parametrize("paper, size", [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_cover_of_either_papers_shape_fills_the_page(paper, size):
    pdf = book([saying("Jab")], replace(KITCHEN, cover=picture(1240, 1754), paper=paper))
    width, height = red_area(pdf, 0)
    assert width >= size[0] and height > 0.9 * size[1]
    assert "KitchenWars" in pages(pdf)[0]


@pytest.mark.parametrize("shape", [(300, 900), (900, 150)], ids=str)
def test_a_picture_of_any_other_shape_is_shown_whole(shape, tmp_path):
    shown = picture(*shape)
    pdf = book([saying("Jab")], replace(KITCHEN, cover=shown), pictures={"NOVA": shown})
    for page, least in ((0, 400), (2, 150)):
        width, height = red_area(pdf, page)
        assert width / height == pytest.approx(shape[0] / shape[1], rel=0.06)
        assert max(width, height) > least
    assert read_back(pdf, tmp_path) == [saying("Jab")]


def test_the_notes_have_the_rankings_and_then_the_charts(roster):
    ranking, *rest = pages(book(list(roster.values()), name="designer-notes.pdf"))
    # A row of the ranking goes on into the heat map.
    assert re.search(r"1AGENT68\.3%(\d\d%){5}2", ranking)
    for name, chart in zip(roster, rest[-6:], strict=True):
        assert chart.startswith(f"FLOWCHART{name}")


GUNSLINGER = """GUNSLINGER
By: A. Fan
Lives: 2
Ammo: 30
Rage: 0 of 2
> Quick on the draw.

SET A
2-6  Sand in the eyes, and more sand after that  [other loses a turn] Go again
7-10  Reload  [gain 3 Ammo] [gain 1 Rage] [other turn]
11-12  Fire  [use 1 Ammo] Go to AX

SET AX
#  If Friend  If Enemy
2-6  Yields – [use 2 Rage] YOU WIN  Falls – YOU KILL/WIN
7-12  Ducks – Back to A  Runs – [gain 1 Rage] Back to A
"""


def test_lives_counters_and_effects_are_explained_and_read_back(tmp_path):
    (tmp_path / "a.sheet").write_text(GUNSLINGER, encoding="utf-8")
    characters = load_all(tmp_path / "a.sheet")
    pdf = book(characters)
    _, rules, sheet = pages(pdf)
    assert all(rule in rules for rule in ("Lives", "Use1Ammo.", "Youropponentlosesaturn."))
    assert "Gain1Rage." in rules and "Gain1Ammo." not in rules
    assert "unlessyouropponenthasalifetospare" in rules
    assert "backtosetA" not in rules
    assert "Rage:0of2" in sheet
    (found,) = read_back(pdf, tmp_path)
    assert ([found], found.byline) == (characters, "A. Fan")


@pytest.mark.parametrize("count", [2, 12, 15, 100])
def test_no_name_in_a_heat_map_is_printed_over_another(count):
    names = [f"Her Most Serene Highness the Duchess {number}" for number in range(count)]
    table, _ = standings([saying("Jab", name) for name in names])
    data = notes_data([table], DEFAULT_GAME, imprint(DEFAULT_GAME), has_guests=False)
    found = 0
    for page in pypdfium2.PdfDocument(render_pdf(NOTES, data | {"parts": []})):
        text = page.get_textpage()
        matches = iter(text.search("Her Most").get_next, None)
        boxes = [text.get_rect(0) for match in matches if text.count_rects(*match)]
        found += len(boxes)
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    assert found == 2 * count + 4  # Two pairings are named under the map.


@pytest.mark.parametrize("shape", [None, (300, 900), (900, 150)], ids=str)
@pytest.mark.parametrize("description", ["Calm.", "Calm and cold. " * 150], ids=len)
def test_every_sheet_says_how_to_play_and_in_which_matches(roster, shape, description):
    agent = replace(roster["AGENT"], description=description)
    first, *_ = pages(sheet_pdf(agent, portrait=picture(*shape) if shape else None))
    assert "ONYOURTURNRollintheset" in first
    assert "Playsbetweenenemiesonly." in first


def test_tied_characters_columns_are_told_apart_by_name():
    ranking, *_ = pages(
        book([saying("Jab", name) for name in ("Ann", "Bob")], name="designer-notes.pdf")
    )
    assert "ChancetowinAnnBob1Ann50.0%50%1Bob" in ranking


def test_the_notes_name_the_targets(roster):
    game = Game(targets={"agent": 0.65})
    ranking, *_ = pages(book([roster["AGENT"], roster["JAYMAN"]], game, "designer-notes.pdf"))
    assert "lessthanhalf:AGENT,65%." in ranking


def longest_blank(page, left, right):
    """The tallest stretch of a page's height, as a share of it, with no ink between two shares."""
    drawn = page.render(0.5).to_pil().convert("L")
    strip = drawn.crop((int(left * drawn.width), 0, int(right * drawn.width), drawn.height))
    rows = (strip.crop((0, y, strip.width, y + 1)).getextrema()[0] for y in range(strip.height))
    runs = (len(list(run)) for is_blank, run in groupby(rows, lambda it: it > 245) if is_blank)
    return max(runs) / strip.height


@pytest.mark.parametrize("has_long", [False, True])
def test_the_sheets_of_a_book_share_one_layout_with_no_large_hole(roster, has_long):
    cast = [chain(2, "TWO"), chain(5, "FIVE"), gunslinger(), *[roster["JAYMAN"]] * has_long]
    pdf = book(cast, pictures={"TWO": picture(300, 300), "FIVE": picture(900, 300)})
    for page in list(pypdfium2.PdfDocument(pdf))[-len(cast) :]:
        text = page.get_textpage()
        found = iter(text.search("SET ", match_case=True).get_next, None)
        assert len({round(text.get_charbox(at)[0] / 20) for at, _ in found}) == 1 + has_long
        assert max(longest_blank(page, 0.05, 0.45), longest_blank(page, 0.55, 0.95)) < 0.2
