import subprocess
import sys
from random import Random

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.editor import Editor, session
from tests.lsp.test_cards import CREW, GEAR
from tests.lsp.test_sheets import NOVA, RIVAL

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCRAPS = [*"\n\t|>#([,:0\f\0\u2028\u0301🐉ß\ud800", "//", "SET ", "Go to ", "hex ", "map\n", " "]


async def ask_everything(file):
    """The helpers check that each position lies within the text."""
    await file.completions()
    await file.hover()
    await file.references()
    await file.tokens()
    for found in file.diagnostics[:3]:
        file.text_in(found.range)
        await file.fixes(found.range)
    for top in await file.outline():
        for symbol in (top, *top.children):
            label, whole = symbol.selection_range, symbol.range
            assert symbol.name.strip() and file.text_in(label) in file.text_in(whole)
            assert whole.start <= label.start <= label.end <= whole.end
    for request in (file.rename("Q"), file.formatted()):
        try:
            await request
        except JsonRpcException as error:
            assert error.code == types.LSPErrorCodes.RequestFailed, error


def damaged(text, rng):
    for scrap in rng.choices(SCRAPS, k=3):
        at = rng.randrange(len(text))
        text = text[:at] + scrap + text[at + rng.choice([0, 1, 9]) :]
    at = rng.randrange(len(text))
    return text[:at] + "‸" + rng.choice([text[at:], text[at:], ""])


@pytest.mark.parametrize(
    ("name", "text"), [("x.sheet", NOVA + RIVAL), ("x.cards", GEAR + CREW)], ids=["sheet", "cards"]
)
async def test_damaged_files(editor, name, text):
    file, rng = await editor.open(name, ""), Random(1)
    await ask_everything(file)
    for _ in range(25):
        await file.type(damaged(text, rng))
        await ask_everything(file)


@pytest.mark.parametrize("name", ["x.sheet", "x.cards"])
async def test_files_past_the_limits(editor, name):
    file = await editor.open(name, "SET A\n" + "7 " * 20_000 + "‸")
    assert file.codes == ["too-large"]
    await ask_everything(file)
    await file.type("‸" + "x" * 11_000_000)
    assert file.codes == ["too-large"]
    assert await file.hover() is await file.formatted() is None


async def test_a_flood_of_faults_is_cut_short(editor):
    file = await editor.open("x.sheet", "SET A\n" + "2-12  Jab  YOU WIN\n" * 1006)
    assert len(file.diagnostics) == 1001
    assert file.diagnostics[-1].message.startswith("and 5 more problems")


async def test_places_and_files_that_do_not_exist(editor):
    file = await editor.open("x.sheet", NOVA)
    file.cursor = types.Position(5, 999)
    assert editor.shown(await file.definition()) == ("x.sheet", 11, "B")
    file.cursor = types.Position(999, 999)
    assert await file.hover() is None
    await editor.close(file)
    assert not await file.outline()


async def test_a_client_with_no_capabilities_gets_plain_text(tmp_path):
    async with session(capabilities=types.ClientCapabilities()) as client:
        file = await Editor(client, tmp_path).open("x.sheet", "SET A\n2-12 ‸Jab YOU WIN\n")
        found = await client.text_document_hover_async(types.HoverParams(file.id, file.cursor))
        assert found.contents.value == "Rolling 2-12 on 2 dice: 100.0% (36 of 36 throws)"
        assert client.registered == []
    assert client._server.returncode == 0


async def test_a_refusal_leaves_no_traceback_in_the_editors_log(tmp_path, capfd):
    async with session() as client:
        file = await Editor(client, tmp_path).open("x.sheet", "SET ‸A\n2-12 Jab YOU WIN\n")
        with pytest.raises(JsonRpcException, match="must keep its name"):
            await file.rename("B")
    assert "Traceback" not in capfd.readouterr().err


async def test_the_server_leaves_when_the_editor_vanishes():
    command = [sys.executable, "-m", "matrixc", "lsp"]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (1, b"", b"")
