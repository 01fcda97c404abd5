import base64
import io
import struct
import zlib
from contextlib import suppress

import pytest
from PIL import Image, ImageCms

from matrixc.core.source import Source
from matrixc.project.pictures import load_picture

RED, BLUE = (255, 0, 0), (0, 0, 255)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'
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


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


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


def embedding(content, kind="png"):
    uri = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    return SVG.format(f'<image width="10" height="10" href="{uri}"/>')


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BAD = {
    "empty": (b"", "is empty"),
    "text": (b"hello", "not a PNG"),
    "gif": (saved(Image.new("P", (4, 4)), "GIF"), "not a PNG"),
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
