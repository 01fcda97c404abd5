"""The editor, given counters and borrowed sets."""

import pytest
from pygls.exceptions import JsonRpcException

from tests.lsp.editor import eventually
from tests.matrix.borrowers import BROKEN_SMITH, NOVA, SMITH

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_borrower_follows_its_lender_as_it_is_typed(editor):
    editor.write("smith.sheet", SMITH)
    nova, smith = await editor.open("nova.sheet", NOVA), await editor.open("smith.sheet", SMITH)
    assert nova.codes == []
    await smith.type(BROKEN_SMITH)
    await eventually(lambda: nova.codes == ["bad-lender"])
    await smith.type(SMITH.replace("SET CX", "SET E").replace("to CX", "to E"))
    await eventually(lambda: "unknown-set" in nova.codes)
    assert {nova.text_in(each.range) for each in nova.diagnostics} == {"same as Smith's C"}
    await smith.type(SMITH)
    await eventually(lambda: nova.codes == [])


async def test_same_as_leads_to_the_lender_and_hovers_with_its_rows(editor):
    editor.write("smith.sheet", SMITH)
    nova = await editor.open("nova.sheet", NOVA.replace("Smith", "Smi‸th"))
    assert editor.shown(await nova.definition()) == ("smith.sheet", 6, "SET C")
    heading = await nova.hover()
    assert heading[:2] == ["SET D – GUNS (2 dice)", "  50.0%  [use 1 Ammo] Go to D"]
    await nova.type(NOVA.replace("Go to D", "Go to ‸D"))
    assert (await nova.hover())[2:] == heading


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("smith.sheet", SMITH.replace("SET C –", "SET ‸C –")),
        ("smith.sheet", SMITH.replace("SET CX", "SET ‸CX")),
        ("nova.sheet", NOVA.replace("SET D", "SET ‸D")),
        ("nova.sheet", NOVA.replace("Ammo", "Am‸mo")),
        ("smith.sheet", SMITH.replace("Ammo:", "Am‸mo:")),
    ],
)
async def test_what_a_loan_depends_on_is_not_renamed(editor, name, text):
    editor.write("smith.sheet", SMITH)
    editor.write("nova.sheet", NOVA)
    file = await editor.open(name, text)
    with pytest.raises(JsonRpcException, match="borrowed"):
        await file.rename("Q")


async def test_a_counter_is_explained_and_offered(editor):
    file = await editor.open("smith.sheet", SMITH.replace("use 1 Ammo", "use 1 Am‸mo"))
    assert await file.hover() == ["Ammo: starts at 2, and holds at most 2"]
    await file.type(SMITH.replace("[use 1 Ammo] Go to C", "[us‸"))
    assert (await file.completions())["[use 1 Ammo]"] == "7-10   Fire    [use 1 Ammo]"
    await file.type(SMITH.replace("[use 1 Ammo] Go to C", "[other l‸"))
    assert (await file.completions())["[other loses a turn]"].endswith("  [other loses a turn]")


async def test_a_borrowed_finish_set_is_offered_as_a_target(editor):
    editor.write("smith.sheet", SMITH)
    nova = await editor.open("nova.sheet", NOVA.replace("Holster  Go to A", "Holster  Go to ‸A"))
    assert list(await nova.completions()) == ["A", "D", "DX"]
