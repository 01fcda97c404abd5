import re
from collections import Counter
from html.parser import HTMLParser

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matrixc.fight.emit.emblems import icon_of
from matrixc.fight.emit.faces import faces_of
from matrixc.fight.emit.fitting import HEIGHT, height
from matrixc.fight.emit.mats import mat_of
from matrixc.fight.emit.products import products
from matrixc.fight.fit import places_for
from matrixc.fight.icons import ICONS
from matrixc.fight.odds.advice import advice_table, card_grids
from matrixc.fight.tables import Companion
from matrixc.output.formats import FORMATS
from tests.fight.compiling import EVERY_KIND, compiled, every_effect, tables

PAGE_SIZES = {"letter": (612, 792), "a4": (595, 842)}
CARD_WIDTH, CARD_HEIGHT = 180, 252


def build(text, paper="letter", formats=FORMATS):
    found = products(compiled(text), paper, formats)
    return {product.path.removeprefix("fight-dice/"): product.make for product in found}


def texts_of(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def cards_in(pdf):
    """The text inside the frame of each of a page's nine places. None may be anywhere else."""
    cards = []
    for page in pypdfium2.PdfDocument(pdf):
        left = (page.get_width() - 3 * CARD_WIDTH) / 2
        top = (page.get_height() + 3 * CARD_HEIGHT) / 2
        text, places = page.get_textpage(), [""] * 9
        for index in range(text.count_chars()):
            letter = text.get_text_range(index, 1)
            if not letter.strip("\r\n \u200b"):
                continue
            x0, y0, x1, y1 = text.get_charbox(index)
            column, across = divmod(x0 - left, CARD_WIDTH)
            row, down = divmod(top - y1, CARD_HEIGHT)
            assert 9 < across < across + x1 - x0 < CARD_WIDTH - 9, letter
            assert 9 < down < down + y1 - y0 < CARD_HEIGHT - 9, letter
            places[int(3 * row + column)] += letter
        cards += filter(None, places)
    return cards


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.links, self.words = Counter(), [], ""
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links += [value for key, value in attributes if (tag, key) == ("a", "href")]

    def handle_data(self, data):
        self.words += data


@pytest.mark.parametrize("paper", PAGE_SIZES)
def test_a_deck_is_forty_poker_cards_and_then_its_duelist_s(paper):
    pdf = build(EVERY_KIND, paper)["deck-shadow.pdf"]()
    assert [tuple(map(round, page.get_size())) for page in pypdfium2.PdfDocument(pdf)] == 5 * [
        PAGE_SIZES[paper]
    ]
    cards = cards_in(pdf)
    names = {"Dash": 10, "FirstStrike": 8, "SecondWind": 8, "NerveStrike": 8, "FireHawk": 6}
    assert {name: sum(name in card for card in cards[:40]) for name in names} == names
    on_the_table = ("Kage", "WhiteNinja", "Sai", "LightArmor")
    assert all(name in card for name, card in zip(on_the_table, cards[40:], strict=True))


def test_the_page_of_a_deck_has_the_same_cards():
    page = Page(build(EVERY_KIND)["deck-shadow.html"]())
    assert (page.tags["article"], page.tags["section"], page.words.count("Dash")) == (44, 5, 10)


@pytest.mark.parametrize("length", [30, 150, 400, 1200, 6000])
def test_no_text_is_lost_or_leaves_its_card(length):
    # Digits and Q appear in nothing that we add to these cards, but for `1 of 2`.
    flavours = [("Q" * length), ("QQQQQQQQQ " * length)[:length], ("Q q " * length)[:length]]
    text = "".join(f"COMPANION C{n}\n> {each}\ncure burn\n" for n, each in enumerate(flavours))
    files = build(f"{text}COMPANION Long {'Ж' * 30}{'Ю' * length}\ncure burn")
    printed = "".join(cards_in(files["cards.pdf"]()))
    for words in (printed, Page(files["cards.html"]()).words):
        assert (words.count("Q"), words.count("Ю")) == (text.count("Q"), length)


@settings(max_examples=60)
@given(st.text("Wi 火é", min_size=1, max_size=40), st.integers(1, 120), st.integers(0, 40))
def test_faces_hold_all_the_text_within_their_height(phrase, repeats, effects):
    card = Companion("Name", tuple(every_effect()[:effects]), (phrase * repeats).strip())
    faces = faces_of(card)
    assert all(height(face.texts, face.size) <= HEIGHT for face in faces)
    flavour = "".join(
        text.words for face in faces for text in face.texts if text.style == "flavour"
    )
    assert flavour.replace(" ", "") == card.flavour.replace(" ", "")


def test_every_effect_has_an_icon():
    assert {icon_of(effect) for effect in every_effect() if places_for(effect)} <= set(ICONS)


def test_users_text_stays_text():
    name = '<script>x</script> #panic("$") & *y'
    files = build(f"COMPANION {name}\n> {name}\nheal 1\nARENA {name}\nmap\n A < B\nhex <: +1 move")
    for path in (path for path in files if path.endswith(".html")):
        assert "script" not in Page(files[path]()).tags
    assert name in Page(files["cards.html"]()).words
    assert cards_in(files["cards.pdf"]())[0].count(name.replace(" ", "")) == 2
    assert all(re.fullmatch(r"(png/)?[\w-]+\.\w+", path) for path in files)


@pytest.mark.parametrize("paper", PAGE_SIZES)
def test_rules_markers_and_mats(paper):
    files = build(EVERY_KIND, paper)
    (rules,), (markers,) = texts_of(files["rules.pdf"]()), texts_of(files["markers.pdf"]())
    assert all(words in rules for words in ("Ready.", "Paralysis.", "Nick Davis"))
    assert all(word in markers for word in ("Poisoned", "Burned", "Paralyzed"))
    mat, boxes = texts_of(files["arena-volcano.pdf"]())
    assert set(re.findall(r"[a-g]\d", mat)) == set(tables(EVERY_KIND).arenas["Volcano"].labels)
    assert "you are burned" in mat
    assert (mat.count("dice"), boxes.count("’s card")) == (6, 6)


def test_hexes_touch_on_the_mat_exactly_where_they_do_in_play():
    arena = tables("ARENA Ring\nmap\n  A . .\n .     .\n  . . B").arenas["Ring"]
    points = [complex(spot.x, spot.y) for spot in mat_of(arena).drawing.spots]
    touching = [{n for n, b in enumerate(points) if abs(abs(a - b) - 1) < 0.01} for a in points]
    assert touching == list(map(set, arena.neighbours))


def test_a_large_arena_also_comes_in_pieces_with_each_hex_once():
    rows = "\n".join(f" {' ' * (row % 2)}A{' .' * 18} B" for row in range(15))
    arena = tables(f"ARENA Field\nmap\n{rows}").arenas["Field"]
    tiles = mat_of(arena).tiles
    assert sorted(spot.label for tile in tiles for spot in tile.spots) == sorted(arena.labels)
    assert all(tile.width * 0.86 <= 7.5 and tile.height * 0.86 <= 9.5 for tile in tiles)


@pytest.mark.parametrize("rules", ["", "at end of turn: heal 1"])
@pytest.mark.parametrize(("words", "pages"), [(1, 2), (14, 2), (90, 3)])
def test_an_arenas_whole_name_is_printed_by_its_map_if_there_is_room(words, pages, rules):
    name = " ".join(["Marsh"] * words)
    files = build(f"ARENA {name}\nmap\n  A . B\n{rules}")
    [stem] = {path.partition(".")[0] for path in files if path.startswith("arena-")}
    texts = [" ".join(text.split()) for text in texts_of(files[f"{stem}.pdf"]())]
    html = files[f"{stem}.html"]().decode()
    assert len(texts) == html.count('<section class="sheet') == pages
    assert name in texts[-2] and f"{name}</h2>" in html


def test_the_crib_card_prints_the_solver_s_table():
    first, second = cards_in(build(EVERY_KIND)["crib.pdf"]())
    rows = "".join(f"{pool}{''.join(map(str, row))}" for pool, row in enumerate(advice_table(), 1))
    assert rows in first
    assert first == second


def test_a_lone_duelist_gets_all_that_it_takes_to_play():
    files = build("DUELIST Rin\nis White Ninja\ncarries Sai\nplays Shadow")
    assert {"deck-shadow.pdf", "arena-courtyard.pdf", "rules.pdf"} <= set(files)
    assert "Knight" not in files["cards.py"]().decode()
    assert build("// nothing yet") == {}


@pytest.mark.parametrize("formats", [FORMATS, ("html",)])
def test_pages_link_only_to_what_is_built(formats):
    files = build(EVERY_KIND, formats=formats)
    built = {path for path in files if path.rpartition(".")[2] in set(formats) - {"png"}}
    links = {link for path in built if path.endswith(".html") for link in Page(files[path]()).links}
    assert links - {"../index.html"} == built


def test_cards_that_touch_are_parted_by_a_line_to_cut_along():
    page = pypdfium2.PdfDocument(build(EVERY_KIND)["deck-shadow.pdf"]())[0]
    grey = page.render(scale=8, grayscale=True).to_numpy().squeeze()
    width, height = PAGE_SIZES["letter"]
    left, top = (width - 3 * CARD_WIDTH) // 2, (height - 3 * CARD_HEIGHT) // 2
    for n in (1, 2):
        x, y = 8 * (left + n * CARD_WIDTH), 8 * (top + n * CARD_HEIGHT)
        assert min(grey[y, x + 80], grey[y + 80, x]) > 240
        assert max(grey[y + 16, x + 80], grey[y + 80, x + 16], grey[y - 16, x - 16]) < 128


def test_a_duelist_s_card_lists_what_to_fetch():
    (face,) = faces_of(tables(EVERY_KIND).duelists["Kage"])
    assert face.number == ("12", "energy")
    assert [text.words for text in face.texts if text.style == "rule"] == [
        "Warrior: White Ninja",
        "Weapon: Sai",
        "Equipment: Light Armor",
        "Deck: Shadow",
    ]


def test_each_kind_of_hex_has_a_name_of_its_own_on_the_map_and_in_the_legend():
    hexes = "hex ~ (Deep water): -1 move\nhex #: blocked\nhex R: +1 move\n"
    hexes += "hex T: +1 block\nhex W: +2 block"
    mat = mat_of(tables(f"ARENA Reef\nmap\n A ~ R T W B #\n{hexes}").arenas["Reef"])
    names = ["Deep water", "Obstacle", "Open road", "T Cover", "W Cover"]
    assert [note.where for note in mat.notes] == names
    assert sorted(spot.name for spot in mat.drawing.spots) == ["A", "B", *names]


def test_a_card_has_its_abilities_its_rule_and_a_box_for_each_use():
    own = tables("WARRIOR Imp\nenergy 3\n3 uses\nimmune to burn\nrule: <b>giggle</b>")
    (face,) = faces_of(own.warriors["Imp"])
    assert [(text.style, text.icon, text.words) for text in face.texts[-4:]] == [
        ("rule", "immune", "You cannot become burned."),
        ("rule", "rule", "<b>giggle</b>"),
        ("rule", "uses", "3 uses in each duel."),
        ("boxes", "uses", "☐☐☐"),
    ]


def test_the_crib_cards_cover_the_strongest_warrior():
    cards = cards_in(build("WARRIOR Ogre\nenergy 20")["crib.pdf"]())
    assert len(cards) == 2 * len(card_grids(20)) > 2
