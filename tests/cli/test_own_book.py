"""A game's own pages, colour and fonts, from its folder to each output."""

import re
from html.parser import HTMLParser

import pypdfium2
import pytest
from PIL import Image, ImageStat
from pypdf import PdfReader

from matrixc import load_all
from matrixc.web.preview import Preview
from tests.fonts import font
from tests.matrix.emit.test_pdf import pages, squeezed
from tests.web.serving import serving

LORE = """# The Old War

It was *long* and **loud**. See [the site](https://example.org/war).

![A map](<art/old map.png>)

## Sides

1. North
   - and its friends
2. South

| Side | Dice |
|---|--:|
| North | 12 |

SET A (2 dice)

| # | Maneuver | Go To |
|---|---|---|
| 2-12 | Quoted | YOU WIN |
"""
INERT = [
    "<script>alert(1)</script>",
    "a <img src=x onerror=alert(1)> b",
    '#panic("x") $x$ @label',
    '#read("/etc/hosts")',
    "{{ 7*7 }} {% raw %}",
    "[click](javascript:alert(1))",
]


@pytest.fixture
def game(cli, tmp_path):
    cli("new", "Nova")
    folder = tmp_path / "sheets"
    (folder / "art").mkdir()
    Image.new("RGB", (600, 300), "red").save(folder / "art/old map.png")

    def write(settings, **files):
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            (folder / ".".join(name.rsplit("_", 1))).write_bytes(data)
        (folder / "matrixc.toml").write_text(settings, encoding="utf-8")
        return folder

    return write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "generated"


def tags(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def fonts_in(path):
    used = (each for page in PdfReader(path).pages for each in page["/Resources"]["/Font"].values())
    return {each["/BaseFont"].partition("+")[2].removesuffix("-Identity-H") for each in used}


def drawn(path, page):
    return pypdfium2.PdfDocument(path.read_bytes())[page].render(0.5).to_pil().convert("RGB")


def test_pages_and_the_introduction_are_markdown_and_never_sheets(cli, game, out):
    folder = game('pages = ["Lore.md"]\nintroduction = "## Hello\\nA **duel**."', lore_md=LORE)
    assert "Read 1 character in 1 file: no problems" in "".join(cli("lint", "--strict")[1:])
    assert cli("fmt").code == 0
    assert (folder / "lore.md").read_text() == LORE
    assert cli("build", "--to", "pdf,html").code == 0
    _, introduction, lore, rules, _ = pages(out / "booklet.pdf")
    assert "IntroductionHelloAduel." in introduction
    assert "TheOldWarItwaslongandloud.Seethesite.Sides1.North•anditsfriends2.South" in lore
    assert "SideDiceNorth12" in lore and "Howtoplay" in rules
    assert [each.image.size for each in PdfReader(out / "booklet.pdf").pages[2].images] == [
        (600, 300)
    ]
    assert load_all(out / "booklet.pdf") == load_all(folder / "nova.sheet")
    index = (out / "index.html").read_text(encoding="utf-8")
    assert {"strong", "em", "ol", "ul", "th", "img"} <= {tag for tag, _ in tags(index)}
    assert "The Old War" in index and "##" not in index


def test_markup_stays_text_in_the_book_the_index_and_the_preview(cli, game, out):
    links = "\n\n[a](file:///x) [b](data:text/html,x) [c](../x.pdf) <vbscript:x>"
    text = "\n\n".join(INERT) + links
    folder = game(f"pages = 'lore.md'\nintroduction = '''{text}'''", lore_md=text)
    assert cli("build", "--to", "pdf,html").code == 0
    for page in pages(out / "booklet.pdf")[1:3]:
        assert all(squeezed(each) in page for each in INERT)
    assert not any(page.get("/Annots") for page in PdfReader(out / "booklet.pdf").pages)
    with serving(folder) as site:
        previewed = site.http.get("/").text
    for page in (out / "index.html").read_text(encoding="utf-8"), previewed:
        parts = re.findall(r'(?s)class="prose.*?>(.*?)</(?:article|div)>', page)
        assert len(parts) == 2
        assert all("{{ 7*7 }}" in part for part in parts)
        assert {tag for part in parts for tag, _ in tags(part)} == {"p", "h2"}


@pytest.mark.parametrize(
    "settings, lore, said",
    [
        ('pages = ["lor.md"]', "x", "did you mean `lore.md`"),
        ('pages = ["../outside.md"]', "x", "outside the game's folder"),
        ('pages = ["https://example.org/a.md"]', "x", "on the web"),
        ('pages = ["nova.sheet"]', "x", "is not Markdown"),
        ("pages = [true]", "x", "a list of files"),
        ('pages = ["lore.md"]', " \n", "is empty"),
        ('pages = ["lore.md"]', "%PDF-1.7\n\0\0\1", "not plain text"),
        ('pages = ["lore.md"]', "word " * 50_000, "limit of 200 KB"),
        ('pages = ["lore.md"]', ">" * 500 + " deep", "inside each other"),
        ('pages = ["lore.md"]', "Hi\n\n![](../outside.png)", "lore.md:3:5"),
        ('pages = ["lore.md"]', "![](https://example.org/a.png)", "on the web"),
        ('introduction = "![](../outside.png)"', "x", "outside the game's folder"),
        ('[theme]\nfont = "../outside.ttf"', "x", "outside the game's folder"),
        ('[theme]\ntitle_font = "lore.md"', "x", "not a TrueType or OpenType font"),
        ('[theme]\ncolour = "red; } body { display: none"', "x", "no colour called"),
        ('[theme]\nink = "none"', "x", '`"full"` or `"low"`'),
        ('colour = "red"', "x", "belongs under `[theme]`"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_and_nothing_comes_from_outside(cli, game, tmp_path, settings, lore, said):
    (tmp_path / "outside.md").write_text("Secret")
    (tmp_path / "outside.ttf").write_bytes(font())
    Image.new("RGB", (9, 9)).save(tmp_path / "outside.png")
    game(settings, lore_md=lore)
    result = cli("lint", "--strict")
    assert result.code == 1
    assert said in " ".join((result.out + result.err).split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_page_may_be_as_notepad_saves_it(game, encoding):
    def loaded(data):
        return Preview(game("pages = ['lore.md']", lore_md=data)).snapshot.game.pages

    text = "# Café\n\nThe crème brûlée is “ready”, señor.\n\n- déjà vu\n"
    assert loaded(text.replace("\n", "\r\n").encode(encoding)) == loaded(text) != ()
    assert loaded(text.replace("# ", "#\xa0").replace("- ", "•\t").encode(encoding)) == loaded(text)


@pytest.mark.parametrize("written", ["#8B0000", "8b0000", "Dark Red", "rgb(139, 0, 0)"])
def test_a_colour_may_be_written_in_any_usual_way(game, written):
    assert Preview(game(f'[theme]\ncolor = "{written}"')).snapshot.game.theme.colour == "#8b0000"


def test_the_theme_reaches_every_book_and_page(cli, game, out):
    cli("new", "Vega")
    cli("new", "Lyra")
    settings = '[theme]\ncolour = "#8b0000"\nfont = "mira.ttf"\ntitle_font = "tira.ttf"'
    game(settings, mira_ttf=font(), mira_bold_ttf=font("Bold"), tira_ttf=font(name="Tira"))
    assert cli("build", "--to", "pdf,html").code == 0
    for name in "booklet", "nova", "game-night", "designer-notes":
        used = fonts_in(out / f"{name}.pdf")
        assert {"MiraSansCondensed-Bold", "TiraSansCondensed-Regular"} < used
    assert not any(name.startswith("Fira") for name in fonts_in(out / "booklet.pdf"))
    cover = drawn(out / "booklet.pdf", 0)
    assert cover.getpixel((3, cover.height - 3)) == (139, 0, 0)
    for name in "index", "nova", "play":
        page = (out / f"{name}.html").read_text(encoding="utf-8")
        assert page.count("src: url(data:font/") == 3
        assert re.findall("--accent: (#.{6})", page)[-2].startswith("#9")


def test_a_changed_page_picture_or_font_is_built_and_previewed_again(cli, game, out):
    settings = 'pages = ["lore.md"]\n[theme]\nfont = "own.ttf"'
    folder = game(settings, lore_md=LORE, own_ttf=font())
    preview = Preview(folder)

    def rebuilt():
        before = {each.name: each.read_bytes() for each in out.glob("[!.]*")}
        assert cli("build", "--to", "pdf,html").code == 0
        return {
            each.name for each in out.glob("[!.]*") if each.read_bytes() != before.get(each.name)
        }

    everything = rebuilt()
    assert not preview.refresh() and cli("build", "--to", "pdf,html", "--check").code == 0
    game(settings, lore_md=LORE + "\nThe end.")
    assert preview.refresh() and rebuilt() == {"booklet.pdf", "index.html"}
    Image.new("RGB", (600, 300), "blue").save(folder / "art/old map.png")
    assert preview.refresh() and rebuilt() == {"booklet.pdf", "index.html"}
    game(settings, own_ttf=font("Light"))
    assert preview.refresh() and rebuilt() == everything


def test_a_font_of_one_file_still_has_bold_on_a_sheet_which_reads_back(cli, game, out):
    folder = game('[theme]\nfont = "own.ttf"', own_ttf=font())
    assert cli("build", "--to", "pdf").code == 0
    page = pypdfium2.PdfDocument(out / "nova.pdf")[0]
    text = page.get_textpage()

    def darkness(words):
        left, bottom, right, top = text.get_charbox(text.search(words).get_next()[0])
        letter = page.render(8, crop=(left - 0.3, bottom, 612 - right - 0.3, 792 - top))
        return 255 - ImageStat.Stat(letter.to_pil().convert("L")).mean[0]

    assert darkness("Go to B") > 1.15 * darkness("Go again")
    assert list(load_all(out / "nova.pdf")) == list(load_all(folder))


def test_low_ink_prints_the_same_words_with_far_less(cli, game, out):
    def printed(ink):
        game(f'title = "Pans"\n[theme]\ncolour = "navy"\nink = "{ink}"')
        assert cli("build", "--to", "pdf").code == 0
        grey = ImageStat.Stat(drawn(out / "booklet.pdf", 0).convert("L")).mean[0]
        return 1 - grey / 255, pages(out / "booklet.pdf")

    (full, words), (low, same) = printed("full"), printed("low")
    assert low < 0.05 and full > 0.3
    assert (same[0], same[-1]) == (words[0], words[-1])


def test_the_booklet_mentions_the_card_game_only_if_there_is_one(cli, game, out):
    def is_mentioned():
        assert cli("build", "--to", "pdf").code == 0
        return "print-and-play.pdf" in "".join(pages(out / "booklet.pdf"))

    assert not is_mentioned()
    game("", pans_cards="weapon Pan\n  cost 1\n  +1 attack\n")
    assert is_mentioned() and (out / "fight-dice/print-and-play.pdf").exists()
