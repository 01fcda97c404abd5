import pytest
import pytest_asyncio

from tests.lsp.editor import session

pytestmark = pytest.mark.asyncio(loop_scope="session")

AWKWARD = "Café cafe\u0301 🐉👩\u200d🚀 ﬁn… 竜"
SHEET = f"""\
SET A
2-7   {AWKWARD}  Go to E\u0301‸
8-12  {AWKWARD}  Go to ÉZ
\f
SET É (1 die)
1-6   {AWKWARD}  YOU WIN
"""
CARDS = f"""\
WEAPON {AWKWARD}
  costs 1
  +1 attack
DUELIST Jo
  is White Ninja
  carries {AWKWARD}‸, Light Armr
"""
FORMS = [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")]


@pytest_asyncio.fixture(scope="module", loop_scope="session", params=["utf-8", "utf-16", "utf-32"])
async def client(request):
    async with session(request.param) as started:
        yield started


@pytest.mark.parametrize(("bom", "end"), FORMS)
async def test_a_sheet(editor, bom, end):
    file = await editor.open("x.sheet", bom + SHEET.replace("\n", end))
    (found,) = file.diagnostics
    assert file.text_in(found.range) == "ÉZ"
    fixes = await file.fixes(found.range)
    assert list(fixes) == ["Go to É", "Add set ÉZ"]
    assert fixes["Go to É"] == file.text.replace("ÉZ", "É")
    assert editor.shown(await file.definition()) == ("x.sheet", 5, "É")
    renamed = file.text.replace("E\u0301", "B").replace("SET É", "SET B")
    assert editor.changed(await file.rename("B")) == {"x.sheet": renamed}
    assert (await file.completions())["A"] == f"2-7   {AWKWARD}  Go to A"
    assert file.text_in((await file.outline())[0].children[0].selection_range) == "SET A"


@pytest.mark.parametrize(("bom", "end"), FORMS)
async def test_cards(editor, bom, end):
    file = await editor.open("x.cards", bom + CARDS.replace("\n", end))
    assert [file.text_in(found.range) for found in file.diagnostics] == ["Light Armr"]
    assert editor.shown(await file.definition()) == ("x.cards", 1, AWKWARD)
    assert editor.changed(await file.rename("Z")) == {"x.cards": file.text.replace(AWKWARD, "Z")}
    await file.type(file.text.replace("Armr", "A‸"))
    assert (await file.completions())["Light Armor"] == f"  carries {AWKWARD}, Light Armor"


@pytest.mark.parametrize(("bom", "end"), FORMS)
async def test_formatting_keeps_the_line_ends_and_the_bom(editor, bom, end):
    file = await editor.open("x.cards", f"{bom}warrior 🐉{end}energy 9 // 🐉")
    tidy = f"{bom}WARRIOR 🐉{end}  energy 9  // 🐉{end}"
    assert await file.formatted() == tidy
    await file.type(f"{tidy}{end}")
    assert await file.formatted() == tidy


async def test_a_closed_file_with_a_bom_and_an_awkward_name(editor):
    editor.write("my cärds #1/100%25.cards", "\ufeffWARRIOR 🐉 Jo\r\n  energy 9\r\n")
    file = await editor.open("x.cards", "DUELIST X\n  is 🐉 ‸Jo\n")
    assert editor.shown(await file.definition()) == ("100%25.cards", 1, "🐉 Jo")


async def test_windows_addresses_come_back_as_the_editor_spelt_them(editor):
    warrior = await editor.open("file:///c%3A/My%20G%C3%A4me/a.cards", "WARRIOR Jo\n  energy 9\n")
    duelist = await editor.open("file:///C:/My%20Gäme/b.cards", "DUELIST X\n  is ‸Jo\n")
    assert duelist.codes == []
    assert set((await duelist.rename("Al")).changes) == {warrior.uri, duelist.uri}


async def test_an_untitled_buffer(editor):
    file = await editor.open("untitled:Untitled-1", SHEET, "matrixc-sheet")
    assert (await file.definition()).uri == "untitled:Untitled-1"
    assert (await file.outline())[0].name.lower() == "untitled-1"


@pytest.mark.parametrize(("bom", "end"), FORMS)
async def test_tokens(editor, bom, end):
    sheet = await editor.open("x.sheet", bom + SHEET.replace("\n", end))
    assert [text for text, _ in await sheet.tokens()] == [
        *("SET A", "2-7", "Go to", "E\u0301", "8-12", "Go to"),
        *("SET É", "(1 die)", "1-6", "YOU WIN"),
    ]
    cards = await editor.open("x.cards", bom + CARDS.replace("\n", end).replace("mr", "mor"))
    assert [text for text, _ in await cards.tokens()] == [
        *("WEAPON", AWKWARD, "costs", "1", "+1 attack"),
        *("DUELIST", "Jo", "is", "White Ninja", "carries", AWKWARD, "Light Armor"),
    ]
