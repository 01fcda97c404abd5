import io
from html import unescape

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from matrixc.core.bundled import bundled
from matrixc.core.game import Game
from matrixc.fight.emit.products import products
from matrixc.output.raster import draw_svg
from matrixc.project.pictures import Artwork
from matrixc.project.settings import load_settings
from matrixc.readers.picture import read_picture
from tests.browser import chromium, visit  # noqa: F401
from tests.fight.compiling import EVERY_KIND, compiled
from tests.pictures import saved

# ruff: noqa: F811

PINK, CYAN = (255, 0, 255), (0, 255, 255)
PISTOL = "WEAPON Pistol\nart art/pistol.png\ncosts 1\n+1 attack"
ELEVEN = "".join(f"COMPANION Q{n}\nheal 1\n" for n in range(11))


def picture(width, height, ground=PINK):
    """A plain ground with a cyan square in its middle."""
    image = Image.new("RGBA", (width, height), ground)
    half = min(width, height) // 5
    image.paste(
        CYAN, (width // 2 - half, height // 2 - half, width // 2 + half, height // 2 + half)
    )
    return read_picture(saved(image), (825, 1125), draw_svg)


def build(text, paper="letter", **options):
    found = products(compiled(text), paper, ("pdf", "html"), **options)
    return {product.path.removeprefix("fight-dice/"): product for product in found}


def pixels(product):
    return np.asarray(Image.open(io.BytesIO(product.make())), dtype=int)


def pages(product, scale=1):
    document = pypdfium2.PdfDocument(product.make())
    return [np.asarray(page.render(scale=scale).to_pil().convert("RGB"), int) for page in document]


def coloured(image, colour):
    return (abs(image - colour) < 30).all(axis=2)


@pytest.mark.parametrize(("bleed", "size"), [(False, (750, 1050)), (True, (825, 1125))])
def test_each_card_and_the_back_is_an_opaque_png_at_300_dpi(bleed, size):
    files = build(f"{PISTOL}\nWARRIOR Back\nenergy 3\nCOMPANION ../con\nheal 1", bleed=bleed)
    images = {path: files[path] for path in files if path.endswith(".png")}
    stems = ("warrior-back", "weapon-pistol", "companion-con_", "back")
    assert list(images) == [f"png/{stem}.png" for stem in stems]
    for product in images.values():
        image = Image.open(io.BytesIO(product.make()))
        assert (image.size, image.mode) == (size, "RGB")
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)


def test_names_that_make_one_stem_keep_their_files_in_any_order():
    cards = [f"COMPANION {name}\nheal 1\n" for name in ("Rat!?", "Rat?", "Rat 2")]
    first, second = (
        {path: each.recipe() for path, each in build("".join(order)).items() if "png/c" in path}
        for order in (cards, cards[::-1])
    )
    assert len(first) == 3
    assert first == second


def test_the_frame_and_the_art_run_into_the_bleed():
    files = build(PISTOL, pictures={"weapon Pistol": picture(900, 600)}, bleed=True)
    image = pixels(files["png/weapon-pistol.png"])
    edge = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    assert edge.min(axis=1).max() < 128
    assert coloured(image, PINK)[500, [0, -1]].all()


@pytest.mark.parametrize("shape", [(900, 600), (600, 600), (300, 900), (1800, 200), (20, 20)])
@pytest.mark.parametrize("ground", [PINK, (0, 0, 0, 0)])
def test_art_of_any_shape_is_centred_and_not_stretched(shape, ground):
    files = build(PISTOL, pictures={"weapon Pistol": picture(*shape, ground)})
    down, across = coloured(pixels(files["png/weapon-pistol.png"]), CYAN).nonzero()
    assert np.ptp(down) == pytest.approx(np.ptp(across), abs=3)
    assert across.mean() == pytest.approx(375, abs=2)


def test_a_duelist_without_art_shows_the_warrior_s():
    files = build(EVERY_KIND, pictures={"warrior White Ninja": picture(900, 600)})
    assert coloured(pixels(files["png/duelist-kage.png"]), CYAN).any()


def test_a_page_holds_a_picture_once_and_a_new_picture_changes_the_recipes():
    first, second = (
        build(EVERY_KIND, pictures={"action Dash": picture(width, 600)}) for width in (900, 901)
    )
    page = first["deck-shadow.html"].make().decode()
    assert (page.count("data:image/png"), page.count('class="art meet"')) == (1, 10)
    assert "data:image/png" not in first["deck-shadow.html"].recipe()
    changed = {path for path in first if first[path].recipe() != second[path].recipe()}
    stems = ("deck-shadow", "cards")
    with_dash = {f"{stem}.{suffix}" for stem in stems for suffix in ("pdf", "html")}
    assert changed == {*with_dash, "print-and-play.pdf", "png/action-dash.png"}


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize(("bleed", "counts"), [(False, [9, 2]), (True, [4, 4, 3])])
def test_backs_lie_behind_their_cards_when_the_sheet_is_turned_over(paper, bleed, counts):
    files = build(ELEVEN, paper, game=Game(back=picture(750, 1050)), bleed=bleed)
    drawn = pages(files["cards.pdf"])
    for front, back, count in zip(drawn[::2], drawn[1::2], counts, strict=True):
        frames = coloured(front, (0x63, 0x3A, 0x86))
        backs = (coloured(back, PINK) | coloured(back, CYAN))[:, ::-1]
        assert backs.sum() == pytest.approx(count * (198 * 270 if bleed else 180 * 252), rel=0.03)
        assert (frames & backs).sum() > 0.95 * frames.sum()
        for edge in (np.min, np.max):
            assert edge(frames.nonzero(), 1) == pytest.approx(edge(backs.nonzero(), 1), abs=2)


def test_with_a_back_the_whole_kit_prints_on_both_sides():
    plain = len(pages(build(ELEVEN)["print-and-play.pdf"], 0.05))
    drawn = pages(build(ELEVEN, game=Game(back=picture(750, 1050)))["print-and-play.pdf"], 0.2)
    assert len(drawn) == 2 * plain - 1
    assert not any(coloured(page, PINK).any() for page in drawn[::2])
    assert all(coloured(page, PINK).any() or page.min() == 255 for page in drawn[1::2])


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_crop_marks_are_on_the_cuts_outside_the_bleed_and_where_any_printer_reaches(paper):
    page = pages(build(ELEVEN, paper, bleed=True)["cards.pdf"], 4)[0]
    black = page.max(axis=2) < 128
    height, width = np.array(black.shape) / 4
    left, top = width / 2 - 198, height / 2 - 270
    for line, start, cuts in (
        (black[int(4 * (top - 10))], left, (9, 189, 207, 387)),
        (black[:, int(4 * (left - 10))], top, (9, 261, 279, 531)),
    ):
        assert {round(at / 4 - start) for at in line.nonzero()[0]} == set(cuts)
    assert min(left, top) - 18 > 36


def test_text_stays_an_eighth_of_an_inch_inside_the_cut():
    page = pypdfium2.PdfDocument(build(EVERY_KIND, bleed=True)["cards.pdf"].make())[0]
    text = page.get_textpage()
    letters = [n for n in range(text.count_chars()) if text.get_text_range(n, 1).strip()]
    assert letters
    for x0, y0, x1, y1 in map(text.get_charbox, letters):
        across, up = (x0 - 108) % 198, (y0 - 126) % 270
        assert 18 < across < across + x1 - x0 < 180
        assert 18 < up < up + y1 - y0 < 252


def test_the_game_s_title_and_author_are_printed_as_text_with_credit_for_the_rules():
    game = Game("<script>#panic()", by="$A. Fan & *Co")
    files = build(EVERY_KIND, game=game)
    for stem in ("cards", "rules", "markers", "arena-volcano"):
        pdf = pypdfium2.PdfDocument(files[f"{stem}.pdf"].make())
        page = files[f"{stem}.html"].make().decode()
        assert "<script>" not in page
        for words in (pdf[0].get_textpage().get_text_range(), unescape(page)):
            assert all(each in words for each in (game.title, game.by, "Nick Davis"))
    assert (pixels(files["png/back.png"]) != pixels(build(PISTOL)["png/back.png"])).any()


def test_a_build_takes_its_art_and_its_back_from_the_game_s_folder(tmp_path, cli):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "pistol.png").write_bytes(picture(900, 600).data)
    (tmp_path / "gun.cards").write_text(PISTOL)
    (tmp_path / "matrixc.toml").write_text('back = "art/pistol.png"')
    cli("build", tmp_path, "-o", tmp_path / "out", "--to", "png", "--bleed")
    for stem in ("weapon-pistol", "back"):
        image = Image.open(tmp_path / "out" / "fight-dice" / "png" / f"{stem}.png")
        assert image.size == (825, 1125)
        assert coloured(np.asarray(image, int), CYAN).any()


def test_the_author_of_the_bundled_sheets_is_not_credited_with_cards():
    assert Artwork(load_settings(bundled("sheets")).game).card_game.by == ""
    assert Artwork(Game("Kitchen Wars", by="A. Fan")).card_game.by == "A. Fan"


def marked(width, height, *, is_icon):
    """A cyan square at the top and another at the bottom, on black or on a gradient."""
    image = Image.linear_gradient("L").resize((width, height)).convert("RGB")
    if is_icon:
        image.paste(0, (0, 0, width, height))
    for top in (height // 40, height - height // 40 - 60):
        image.paste(CYAN, (width // 2 - 30, top, width // 2 + 30, top + 60))
    return read_picture(saved(image), (825, 1125), draw_svg)


def heights_of_squares(image):
    """Return each cyan patch's height as a share of its width, from the top down."""
    cyan = coloured(image, CYAN)
    rows = cyan.any(axis=1).nonzero()[0]
    patches = np.split(rows, (np.diff(rows) > 1).nonzero()[0] + 1)
    return [len(patch) / cyan.any(axis=0).sum() for patch in patches]


@pytest.mark.parametrize("bleed", [False, True])
@pytest.mark.parametrize(
    ("shape", "is_icon", "whole"),
    [
        ((600, 600), True, 2),
        ((800, 600), True, 2),
        ((600, 600), False, 2),
        ((600, 900), False, 2),
        ((800, 640), False, 1),
    ],
)
def test_an_icon_is_whole_and_any_picture_keeps_its_top(visit, shape, is_icon, whole, bleed):
    files = build(PISTOL, pictures={"weapon Pistol": marked(*shape, is_icon=is_icon)}, bleed=bleed)
    page = visit("about:blank", device_scale_factor=3)
    page.set_content(files["cards.html"].make().decode())
    shot = Image.open(io.BytesIO(page.locator(".card").first.screenshot())).convert("RGB")
    printed = pixels(files["png/weapon-pistol.png"]), pages(files["cards.pdf"], 4)[0]
    for image in (np.asarray(shot, int), *printed):
        assert heights_of_squares(image) == pytest.approx([1] * whole, abs=0.08)
        assert np.argmax(coloured(image, CYAN).any(axis=1)) < len(image) / 3


def test_a_square_back_is_whole():
    files = build(PISTOL, game=Game(back=marked(600, 600, is_icon=True)))
    image = pixels(files["png/back.png"])
    assert coloured(image, CYAN).any(axis=0).sum() == pytest.approx(75, abs=2)
    assert image[0].max() == 0


@pytest.mark.parametrize(("is_icon", "whole"), [(True, 2), (False, 1)])
def test_the_booklets_cover_keeps_its_top_and_all_of_an_icon(cli, tmp_path, is_icon, whole):
    (tmp_path / "a.png").write_bytes(marked(800, 800, is_icon=is_icon).data)
    (tmp_path / "matrixc.toml").write_text('cover = "a.png"')
    (tmp_path / "nova.sheet").write_text("NOVA\n\nSET A\n2-12  Jab  YOU WIN\n")
    assert cli("build", ".", "--to", "pdf").code == 0
    cover = pypdfium2.PdfDocument((tmp_path / "generated/booklet.pdf").read_bytes())[0]
    image = np.asarray(cover.render(scale=2).to_pil().convert("RGB"), int)
    assert heights_of_squares(image) == pytest.approx([1] * whole, abs=0.08)
    assert np.argmax(coloured(image, CYAN).any(axis=1)) < len(image) / 10
