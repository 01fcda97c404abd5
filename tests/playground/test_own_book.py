"""Pages and fonts are files of a game."""

from io import BytesIO

from tests.cli.test_own_book import fonts_in
from tests.fonts import font
from tests.matrix.emit.test_pdf import pages


def test_a_page_and_a_font_reach_the_preview_and_the_books(arrive):
    author = arrive()
    author.choose("Examples", "Kitchen Wars")
    author.page.get_by_role("button", name="matrixc.toml", exact=True).wait_for()
    author.choose("New", "Page")
    author.answer("Old War")
    author.sees(author.notices, 'pages = ["old_war.md"]')
    author.sees_status("No problems")
    author.open("lore.md", b"# Lore\n\nIt *was* <script>alert(1)</script>.\n")
    author.sees(author.notices, 'pages = ["lore.md"]')
    author.open("mira.ttf", font())
    author.sees(author.notices, 'font = "fonts/mira.ttf"')
    settings = author.text("matrixc.toml").replace('"golden-ladle.md"', '"lore.md", "old_war.md"')
    author.press("matrixc.toml")
    author.write(settings.replace("[theme]", '[theme]\nfont = "fonts/mira.ttf"'))
    author.press("lore.md")
    author.add(" The end.")
    author.sees(author.preview.locator("#page-1"), "<script>alert(1)</script>. The end.")
    author.sees_status("No problems")
    loaded = "() => document.fonts.load('1em \"Game text\"').then((faces) => faces.length)"
    assert author.preview.locator("body").evaluate(loaded) == 1
    _, booklet = author.download(lambda: author.choose("Download", "Booklet"))
    assert "Theend." in pages(booklet)[2] and "OldWar" in pages(booklet)[3]
    _, night = author.download(lambda: author.choose("Download", "Game night"))
    assert "MiraSansCondensed-Regular" in fonts_in(BytesIO(night))


def test_the_first_page_of_a_game_without_settings_is_printed_at_once(arrive):
    author = arrive()
    author.choose("New", "Page")
    author.answer("Old War")
    author.sees(author.preview.locator("#page-1"), "Write here")
    assert '\npages = ["old_war.md"]\n' in author.text("matrixc.toml")
