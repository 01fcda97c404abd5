"""The playground's answers are the command line's."""

import json
import re
import zipfile
from functools import partial
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat

import matrixc
from tests.pictures import RED_FILES, saved
from tests.playground.hosting import REPO, link_to, zipped
from tests.web.serving import NOVA


def pages(pdf):
    return [page.render(0.5).to_pil().convert("RGB") for page in pypdfium2.PdfDocument(pdf)]


def words(pdf):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf)]


def unpack(files, folder):
    zipfile.ZipFile(BytesIO(zipped(files))).extractall(folder)


def test_the_bundled_characters_have_the_same_odds_suggestions_and_pdfs(arrive, cli, tmp_path):
    author = arrive()
    author.choose("Examples", "The Matrix Dice Game")
    files = author.files()
    assert files == {path.name: path.read_bytes() for path in REPO.glob("sheets/*.sheet")}
    unpack(files, tmp_path / "sheets")
    for name in files:
        author.press(name)
        author.sees(author.preview.locator(".masthead"), name)
        for panel in author.preview.locator("[data-mode]").all():
            said = cli("odds", f"sheets/{name}", f"--{panel.get_attribute('data-mode')}").out
            overall = dict(re.findall(r"(?m)^  (\S+) +[\d.]+% +[\d.]+% +([\d.]+%)", said))
            rows = [row.split()[:2] for row in panel.locator("tbody tr").all_inner_texts()]
            assert dict(rows) == overall and len(rows) > 3

    author.press("agent.sheet")
    author.sees(author.preview.locator("h1"), re.compile("^AGENT$"))
    apply = author.preview.locator("[data-apply]").first
    (offered,) = json.loads(apply.get_attribute("data-apply"))
    chart = author.preview.locator(".chart svg").get_attribute("width")
    (built,) = re.findall(r'<svg width="(\d+)pt', (REPO / "generated/agent.svg").read_text("utf-8"))
    assert int(chart.removesuffix("pt")) == pytest.approx(int(built), rel=0.02)
    assert cli("build", "sheets", "--to", "pdf").code == 0
    link = author.preview.get_by_role("link", name="PDF, Letter")
    for name, content in (
        author.download(link.click),
        author.download(lambda: author.choose("Download", "Booklet")),
    ):
        built = (tmp_path / "generated" / name).read_bytes()
        assert content == re.sub(rb"%matrixc-stamp .*\n", b"", built)
    name, notes = author.download(lambda: author.choose("Download", "Designer's notes"))
    assert words(notes)[0] == words(tmp_path / "generated" / name)[0]
    assert cli("balance", "agent", "--write").code == 0
    assert offered["text"] == (tmp_path / "sheets/agent.sheet").read_text(encoding="utf-8")


def test_a_game_with_pictures_prints_alike_and_its_zip_opens_again(arrive, cli, tmp_path):
    author = arrive()
    author.choose("Examples", "Kitchen Wars")
    files = author.files()
    unpack(files, tmp_path / "game")
    assert cli("build", "game", "--to", "pdf").code == 0

    def ask_and_leave(choice):
        author.page.locator("#games").select_option("Kitchen Wars")
        author.choose("Download", choice)
        author.page.locator("#games").select_option("First steps")

    for choice, path in (("Booklet", ""), ("Cards and arenas", "fight-dice")):
        name, ours = author.download(partial(ask_and_leave, choice))
        theirs = tmp_path / "generated" / path / name
        for one, other, text in zip(pages(ours), pages(theirs), words(theirs), strict=True):
            # Pictures are scaled by other code, and a chart is laid out by the machine's fonts.
            difference = max(ImageStat.Stat(ImageChops.difference(one, other)).mean)
            assert difference < 2 or "The turn" in text

    as_a_mac_zips = {f"Mine/{path}": content for path, content in files.items()}
    as_a_mac_zips |= {"__MACOSX/Mine/._pip.sheet": b"\0", "Mine/generated/a.svg": b""}
    as_a_mac_zips |= {"Mine/generated/.matrixc-build.json": b"{}"}
    as_a_mac_zips["Mine/pip.sheet"] = (
        files["pip.sheet"].decode().replace("\n", "\r\n").encode("utf-16")
    )
    visitor = arrive()
    visitor.open("Mine.zip", zipped(as_a_mac_zips))
    visitor.sees(visitor.page.locator("#games"), "Mine")
    assert visitor.files() == files


def test_documents_are_imported_as_the_command_imports_them(arrive, cli, tmp_path):
    author = arrive()
    for suffix in ("pdf", "docx", "xlsx", "csv", "md"):
        form = min((REPO / "tests/forms/same").glob(f"*.{suffix}"))
        assert cli("import", form, "-o", suffix).code == 0
        (written,) = (tmp_path / suffix).iterdir()
        author.open(form.name, form.read_bytes())
        author.sees(author.notices, f"Read 1 character from {form.name}")
        assert written.read_bytes() in author.files().values()


def test_a_spreadsheet_of_cards_becomes_the_file_that_the_command_writes(arrive, cli, tmp_path):
    table = b"Name,Type,Cost,Effect\nLadle,Weapon,1,+2 attack; on hit: burn other\n"
    (tmp_path / "pans.csv").write_bytes(table)
    assert cli("import", "pans.csv").code == 0
    author = arrive()
    author.open("pans.csv", table)
    author.sees(author.preview.locator("main"), "Ladle")
    assert author.files()["pans.cards"] == (tmp_path / "sheets/pans.cards").read_bytes()


def test_diagnostics_are_those_of_lint_and_a_phones_photo_stands_upright(arrive, tmp_path):
    sheet = NOVA.replace("NOVA\n", "NOVA\nPortrait: art/me.jpg\n")
    broken = sheet.replace("5-12", "6-13").replace("Back to A", "Back to Q")
    (tmp_path / "nova.sheet").write_text(broken, encoding="utf-8")
    expected = matrixc.lint(tmp_path)
    author = arrive(link_to({"nova.sheet": broken}))
    author.sees_status("errors")
    shown = author.page.locator("#problems b").all_text_contents()
    assert [each.lower().rstrip(".") for each in shown] == [
        each.message.lower().replace("`", "") for each in expected
    ]

    photo, notes = BytesIO(), Image.Exif()
    notes[0x0112] = 6
    Image.new("RGB", (3000, 1500), "teal").save(photo, "JPEG", exif=notes)
    author.write(sheet)
    author.open("me.jpg", photo.getvalue())
    portrait = author.preview.locator(".portrait")
    assert portrait.evaluate("(img) => [img.naturalWidth, img.naturalHeight]") == [900, 1800]
    author.open("me.jpg", b"\xff\xd8\xff and no more")
    author.sees(author.page.locator("#problems"), "is damaged")


def test_a_guessed_encoding_is_told_of_when_a_file_is_opened(arrive):
    author = arrive()
    sheet = "ZOË\n\nSET A\n2-12  Crème brûlée  YOU WIN\n"
    old = sheet.encode("cp1252")
    for name, content, told in [
        ("zoe.sheet", old, "zoe.sheet"),
        ("game.zip", zipped({"zipped.sheet": old}), "zipped.sheet"),
    ]:
        author.open(name, content)
        author.sees(author.notices, f"{told} was read as Windows-1252")
        assert author.files()[told] == sheet.encode()


def test_the_pictures_that_the_command_reads_are_read_and_a_half_copied_one_is_not(arrive):
    files = RED_FILES | {"half.jpg": saved(Image.effect_noise((400, 400), 50), "JPEG")[:20000]}
    cards = "".join(f"COMPANION Q{n}\nheal 1\nart art/{name}\n" for n, name in enumerate(files))
    author = arrive(link_to({"pets.cards": cards}), color_scheme="dark")
    author.sees_status("warnings")
    for name, content in files.items():
        author.open(name, content)
        author.sees(author.notices, f"art/{name}")
    author.sees(author.page.locator("#problems"), "half.jpg is damaged")
    author.sees_status("1 warning")
    author.notices.evaluate("(notices) => notices.remove()")
    # Each is an icon, so it is shown whole on a ground of its own colour.
    whole = author.preview.locator(".card .meet")
    whole.nth(len(RED_FILES) - 1).wait_for()
    for figure in whole.all():
        image = Image.open(BytesIO(figure.screenshot())).convert("RGB")
        for x in (image.width // 20, image.width // 2):
            assert image.getpixel((x, image.height // 2)) == pytest.approx((255, 0, 0), abs=40)


COUNT_SOLVED = """
window.solved = [];
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => solved.push(...(data.solved ?? [])));
  }
};"""


def test_no_worker_solves_what_another_has(arrive):
    sheet = NOVA.replace("> Rooftop", "Lives: 2\n> Rooftop")
    author = arrive(link_to({"nova.sheet": sheet}), script=COUNT_SOLVED)
    author.sees(author.preview.locator(".strength").last, "%")
    author.download(lambda: author.choose("Download", "Designer's notes"))
    names = author.page.evaluate("solved.map(([name]) => name)")
    assert len(names) == len(set(names)) >= 6
