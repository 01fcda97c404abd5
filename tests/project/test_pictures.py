import io
import random
import re
import struct
import zlib
from contextlib import suppress

import pytest
from PIL import Image, ImageCms, ImageOps

from matrixc.core.source import Source
from matrixc.project.load import load_project
from matrixc.project.pictures import load_artwork, load_picture
from tests.pictures import RED_FILES, SVG, embedding, saved

RED, BLUE = (255, 0, 0), (0, 0, 255)
SQUARE = '<rect id="r0" width="10" height="10" fill="red"/>'
HTML_TEXT = '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Hi</p></foreignObject>'


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game/art").mkdir(parents=True)
    return tmp_path / "game"


def load(game, written, size=(100, 100)):
    return load_picture(written, Source("nova.sheet").start, size, game)


def loaded(game, content, name="a.png"):
    (game / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load(game, name)


def pixels(picture):
    image = Image.open(io.BytesIO(picture.data))
    assert image.size == (picture.width, picture.height)
    return image


def header_of(side):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    small = saved(Image.new("RGB", (1, 1)))
    return small[:12] + chunk + struct.pack(">I", zlib.crc32(chunk)) + small[33:]


def test_a_phones_photo_is_upright_small_and_says_nothing_of_its_owner(game):
    photo = Image.new("RGB", (1600, 800), BLUE)
    photo.paste(RED, (0, 0, 800, 800))
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Private Person"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    picture = loaded(game, saved(photo, "JPEG", exif=exif, comment="Private", icc_profile=profile))
    image = pixels(picture)
    assert image.size == (100, 200)
    assert image.getpixel((50, 20)) == pytest.approx(RED, abs=4)
    assert b"Private" not in picture.data and not image.info.get("icc_profile")


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "seen"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
        ("I;16", 0x8000, "PNG", (128, 128, 128)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("LA", (9, 99), "PNG", (9, 9, 9, 99)),
        ("P", BLUE, "PNG", BLUE),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(game, mode, colour, kind, seen):
    picture = loaded(game, saved(Image.new(mode, (8, 8), colour), kind))
    assert pixels(picture).getpixel((4, 4)) == pytest.approx(seen, abs=2)


@pytest.mark.parametrize(
    "written", ["art/Nova.png", "art\\Nova.png", "ART/nova.PNG", "./art/nova.png"]
)
def test_a_path_is_read_as_on_windows(game, written):
    Image.new("RGB", (4, 3)).save(game / "art/Nova.png")
    assert load(game, written).width == 4


def test_nothing_outside_the_games_folder_is_read(game):
    Image.new("RGB", (4, 3)).save(outside := game.parent / "mine.png")
    assert "outside" in load(game, "art/../../mine.png").message
    assert "full path" in load(game, str(outside)).message
    assert "full path" in load(game, "C:\\mine.png").message
    with suppress(OSError):
        (game / "link.png").symlink_to(outside)
    # Wine reports success without making one.
    if not (game / "link.png").is_symlink():
        pytest.skip("this account cannot make links")
    assert "outside" in load(game, "link.png").message


def test_a_missing_picture_is_named_with_a_guess(game):
    (game / "art/nova.jpg").touch()
    found = load(game, "art/nova.png")
    assert (found.severity, found.message) == ("warning", "the picture `art/nova.png` is missing")
    assert found.hint == "did you mean `art/nova.jpg`?"


def nested_uses(depth):
    uses = (f'<g id="r{n + 1}">' + f'<use href="#r{n}"/>' * 10 + "</g>" for n in range(depth))
    return SVG.format(SQUARE + "".join(uses))


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BAD = {
    "empty": (b"", "is empty"),
    "text": (b"hello", "not a PNG"),
    "tiff": (saved(Image.new("P", (4, 4)), "TIFF"), "not a PNG"),
    "cut jpeg": (saved(Image.effect_noise((64, 64), 50), "JPEG")[:-200], "damaged"),
    "cut webp": (saved(Image.effect_noise((64, 64), 50), "WEBP")[:900], "damaged"),
    "cut gif": (saved(Image.effect_noise((64, 64), 50), "GIF")[:1500], "damaged"),
    "colour": (SVG.format(SQUARE.replace("red", "rgb(from red r g b)")), "`rgb(from red r g b)`"),
    "cut": (saved(Image.effect_noise((64, 64), 50))[:900], "damaged"),
    "large": (header_of(9000), "million pixels"),
    "vast": (header_of(90000), "million pixels"),
    "unclosed": ("<svg><g>", "not a sound SVG"),
    "page": ("<html></html>", "cannot be drawn"),
    "link": (SVG.format('<image href="other.png"/>'), "links to another"),
    "html text": (SVG.format(SQUARE + HTML_TEXT), "text in a `foreignObject`"),
    "no other choice": (SVG.format(f"<switch>{HTML_TEXT}</switch>"), "text in a"),
    "flowed text": (SVG.format("<flowRoot><flowPara>Hi</flowPara></flowRoot>"), "text in a"),
    "entities": (f'<!DOCTYPE svg [<!ENTITY e0 "ha">{ENTITIES}]>' + SVG.format("&e9;"), "sound"),
    "file": ('<!DOCTYPE svg [<!ENTITY e SYSTEM "notes.txt">]>' + SVG.format("&e;"), "sound"),
    "deep": (SVG.format("<g>" * 50000 + "</g>" * 50000), "sound"),
    "copies": (nested_uses(9), "shapes"),
    "vast inside": (embedding(header_of(30000)), "million pixels"),
    "link inside": (embedding(SVG.format('<image href="o.png"/>').encode(), "svg+xml"), "links"),
}


@pytest.mark.parametrize(("content", "said"), BAD.values(), ids=BAD)
def test_a_bad_picture_is_refused_with_the_cause(game, content, said):
    assert said in loaded(game, content).message


@pytest.mark.parametrize(
    "svg",
    [
        SVG.format(SQUARE + "<script>alert(1)</script>"),
        SVG.format(SQUARE).encode("utf-16"),
        "\n" * 99 + SVG.format(SQUARE),
        '<!DOCTYPE svg [<!ENTITY c "red">]>' + SVG.format(SQUARE.replace("red", "&c;")),
        SVG.format(SQUARE).replace(' xmlns="http://www.w3.org/2000/svg"', ""),
        embedding(saved(Image.new("RGB", (4, 4), RED))),
        nested_uses(2),
        SVG.format(f"<switch>{HTML_TEXT}{SQUARE}</switch>"),
        SVG.format(SQUARE + "<flowRoot><flowPara/></flowRoot>"),
    ],
)
def test_only_the_look_of_an_svg_is_kept(game, svg):
    picture = loaded(game, svg, "a.svg")
    assert (picture.media_type, picture.width) == ("image/png", 100)
    assert pixels(picture).getpixel((50, 50))[:3] == RED


def test_a_changed_picture_is_read_again(game):
    first = loaded(game, saved(Image.new("RGB", (4, 4), RED)))
    assert load(game, "a.png") is first
    assert loaded(game, saved(Image.new("RGB", (40, 40), BLUE))).digest != first.digest


@pytest.mark.parametrize("shape", [(760, 420), (860, 420), (333, 777), (1000, 301)], ids=str)
@pytest.mark.parametrize("size", [(825, 1125), (900, 900)], ids=str)
def test_an_opaque_svg_stays_opaque_to_its_edges(game, shape, size):
    extent = 'width="{}" height="{}"'.format(*shape)
    (game / "a.svg").write_text(f'<svg {extent}><rect {extent} fill="red"/></svg>')
    assert not load(game, "a.svg", size).is_transparent


@pytest.mark.parametrize("name", RED_FILES)
def test_what_a_browser_shows_is_read(game, name):
    image = pixels(loaded(game, RED_FILES[name], name)).convert("RGB")
    assert image.getpixel((50, 50)) == pytest.approx(RED, abs=4)


def with_notes(*tags):
    """EXIF of these tags, each a number, a type, a count and four bytes."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


@pytest.mark.parametrize("turn", range(1, 9))
def test_a_photo_is_turned_whatever_its_other_tags_hold(game, turn):
    photo = Image.new("RGB", (64, 32), BLUE)
    photo.paste(RED, (0, 0, 16, 16))
    orientation, resolution_as_text = (0x112, 3, 1, bytes([turn])), (0x11A, 2, 3, b"72")
    sound = saved(photo, "JPEG", exif=with_notes(orientation))
    odd = saved(photo, "JPEG", exif=with_notes(orientation, resolution_as_text))
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(sound)))
    assert pixels(loaded(game, odd)).tobytes() == expected.tobytes()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_no_fault_in_a_cameras_notes_loses_the_photo(game, kind):
    rng = random.Random(1)
    for n in range(150):
        numbers = rng.sample([0x112, 0x11A, 0x11B, 0x128, 0x8769, 0x8825], 4)
        tags = [(each, rng.randrange(14), rng.randrange(4), rng.randbytes(1)) for each in numbers]
        notes = bytearray(with_notes(*tags))
        notes[rng.randrange(6, len(notes))] = rng.randrange(256)
        photo = saved(Image.new("RGB", (8, 8)), kind, exif=bytes(notes))
        assert loaded(game, photo, f"{n}.jpg").width == 8


def sheet(portrait):
    return f"NOVA\n{portrait}\n\nSET A\n2-12  Jab  YOU WIN\n"


@pytest.mark.parametrize("has_own", [True, False])
def test_a_copy_does_not_take_over_the_originals_picture(game, has_own):
    Image.new("RGB", (400, 400)).save(game / "own.png")
    Image.new("RGB", (500, 500)).save(game / "copy.png")
    for stem, picture in (("nova", "own.png" * has_own), ("nova - Copy", "copy.png")):
        (game / f"{stem}.sheet").write_text(sheet(picture and f"Portrait: {picture}"))
        art = picture and f"art {picture}"
        (game / f"{stem}.cards").write_text(f"WEAPON Pan\ncosts 1\n+1 attack\n{art}")
    artwork = load_artwork(load_project([game]))
    for found in (artwork.portraits, artwork.art):
        assert [picture.width for picture in found.values()] == [400] * has_own


USES = {
    "nova.sheet": (sheet("Portrait: a.png{}"), "  "),
    "pan.cards": ("WEAPON Pan\ncosts 1\n+1 attack\nart a.png{}", "  "),
    "matrixc.toml": ('cover = "a.png"{}', "  # "),
}


@pytest.mark.parametrize("name", USES)
def test_a_small_picture_is_used_with_a_warning_that_gives_a_size_which_will_do(game, name):
    def faults(size, comment=""):
        Image.new("RGB", size).save(game / "a.png")
        (game / name).write_text(USES[name][0].format(comment))
        artwork = load_artwork(load_project([game]))
        assert artwork.portraits or artwork.art or artwork.game.cover
        return artwork.diagnostics

    (found,) = faults((24, 16))
    assert (found.code, found.label) == ("small-picture", "24 by 16 pixels")
    width, height = (int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", found.hint))
    assert not faults((width, height))
    assert faults((width - 3, height - 3))
    assert not faults((24, 16), f"{USES[name][1]}// allow: small-picture")
