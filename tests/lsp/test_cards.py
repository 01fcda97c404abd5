import os
import shutil
from pathlib import Path

import pytest
from pygls.exceptions import JsonRpcException

import matrixc
from matrixc.core.bundled import bundled
from tests.lsp.editor import Editor, session

pytestmark = pytest.mark.asyncio(loop_scope="session")

GEAR = """\
WARRIOR Pirate
> Fond of her Boat Hook.
  energy 12
  weapon points 3

WEAPON Boat Hook  // Boat Hook
  costs 3
  +1 attack
  on hit: burn other

ACTION Swing (move)
  +2 move
"""
CREW = """\
DUELIST Anne
  is Pirate
  carries boat  hook
  plays Swing

DECK Swing
  40 Swing
"""
AT_HOOK = CREW.replace("boat", "bo‸at")


@pytest.fixture(autouse=True)
def gear(editor):
    editor.write("gear.cards", GEAR)


@pytest.mark.parametrize(
    ("typed", "label", "result", "unfit"),
    [
        ("wea‸", "WEAPON", "WEAPON", "DECK"),
        ("ACTION Leap (m‸)", "(move)", "ACTION Leap (move)", "(go)"),
        ("WARRIOR X\n  ‸", "energy", "  energy", "costs"),
        ("WARRIOR X\n  weapon p‸", "weapon points", "  weapon points", "energy"),
        ("WARRIOR X\n  weapon ‸", "weapon points", "  weapon points", "energy"),
        ("WEAPON X\n  ‸", "costs", "  costs", "heal 1"),
        ("WEAPON X\n  +3 at‸", "+3 attack", "  +3 attack", "+3 move"),
        ("WEAPON X\n  on hit: p‸", "on hit: poison other", "  on hit: poison other", "costs"),
        ("ACTION X (set)\n  ‸", "win the Set", "  win the Set", "blocked"),
        ("ARENA X\n  hex #: b‸", "blocked", "  hex #: blocked", "map"),
        ("DUELIST X\n  ‸", "carries", "  carries", "energy"),
        ("DUELIST X\n  is ‸", "Pirate", "  is Pirate", "Sai"),
        ("DUELIST X\n  is white n‸", "White Ninja", "  is White Ninja", "Sai"),
        ("DUELIST X\n  carries Sai, Bo‸", "Boat Hook", "  carries Sai, Boat Hook", "Pirate"),
        ("DECK X\n  10 ‸", "Swing", "  10 Swing", "Sai"),
    ],
)
async def test_completion(editor, typed, label, result, unfit):
    offered = await (await editor.open("new.cards", typed)).completions()
    assert offered[label] == result
    assert unfit not in offered


@pytest.mark.parametrize("line", ["> is ‸", "// is ‸", "WARRIOR Sea ‸"])
async def test_free_text_is_left_in_peace(editor, line):
    assert await (await editor.open("crew.cards", CREW + line)).completions() == {}


async def test_hover(editor):
    file = await editor.open("crew.cards", AT_HOOK)
    assert (await file.hover())[:2] == ["WEAPON Boat Hook", "  costs 3"]
    gear = await editor.open("gear.cards", GEAR.replace("burn", "bu‸rn").replace("costs 3", ""))
    assert await gear.hover() == ["If it hits, your opponent is burned."]
    assert (await file.hover())[1] == "  error: Boat Hook has no cost"


async def test_definition_and_references_cross_files(editor):
    file = await editor.open("crew.cards", AT_HOOK)
    assert editor.shown(await file.definition()) == ("gear.cards", 6, "Boat Hook")
    assert list(map(editor.shown, await file.references())) == [
        ("gear.cards", 6, "Boat Hook"),
        ("crew.cards", 3, "boat  hook"),
    ]


async def test_rename_crosses_files(editor):
    file = await editor.open("crew.cards", AT_HOOK)
    assert await file.prepare_rename() == "boat  hook"
    assert editor.changed(await file.rename("Épée 🗡")) == {
        "gear.cards": GEAR.replace("WEAPON Boat Hook", "WEAPON Épée 🗡"),
        "crew.cards": CREW.replace("boat  hook", "Épée 🗡"),
    }


async def test_a_deck_is_not_the_card_of_the_same_name(editor):
    file = await editor.open("crew.cards", CREW.replace("plays S", "plays ‸S"))
    expected = CREW.replace("plays Swing", "plays Dash").replace("DECK Swing", "DECK Dash")
    assert editor.changed(await file.rename("Dash")) == {"crew.cards": expected}


async def test_rename_can_change_only_the_letter_case(editor):
    file = await editor.open("crew.cards", AT_HOOK)
    assert "carries BOAT HOOK" in editor.changed(await file.rename("BOAT HOOK"))["crew.cards"]


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        *(
            (AT_HOOK, name, "as one name")
            for name in ("Hook, Line", "Hook // x", "Hook.", "points 3")
        ),
        (AT_HOOK, " ", "empty"),
        (AT_HOOK, "pirate", "already a warrior called Pirate"),
        (AT_HOOK, "Sai", "already a weapon called Sai"),
        (AT_HOOK + "DUELIST Jo\n  carries Gaff\n", "Gaff", "what Jo means by `Gaff`"),
        (AT_HOOK + "DUELIST Jo\n  caries Boat Hook\n", "Gaff", "line 9 of .* cannot be read"),
        ("WEAPON S‸ai\n  costs 1\n  +1 attack\n", "Fork", "Kage, of the starter set, means"),
        ("DUELIST Jo\n  is White ‸Ninja\n", "Ghost", "belongs to the starter set"),
    ],
)
async def test_rename_is_refused(editor, text, name, reason):
    file = await editor.open("crew.cards", text)
    with pytest.raises(JsonRpcException, match=reason):
        await file.rename(name)


async def test_an_installed_starter_set_can_be_visited_but_never_edited(tmp_path):
    package = tmp_path / "installed" / "matrixc"
    shutil.copytree(Path(matrixc.__file__).parent, package)
    for folder in ("grammar", "sheets"):
        shutil.copytree(bundled(folder), package / folder, dirs_exist_ok=True)
    env = os.environ | {"PYTHONPATH": str(package.parent)}
    async with session(env=env, root_uri=(package / "sheets").as_uri()) as client:
        editor = Editor(client, tmp_path)
        place = await (await editor.open("jo.cards", "DUELIST Jo\n  carries S‸ai\n")).definition()
        assert place.uri.startswith(package.as_uri()) and editor.shown(place)[2] == "Sai"
        text = editor.seen(place.uri).text.replace("WEAPON Sai", "weapon   ‸Sai")
        starter = await editor.open(place.uri, text)
        assert await starter.formatted() is None
        with pytest.raises(JsonRpcException, match="part of matrixc"):
            await starter.rename("Fork")


async def test_outline(editor):
    file = await editor.open("gear.cards", GEAR)
    symbols = await file.outline()
    assert [(each.name, each.detail) for each in symbols] == [
        ("Pirate", "warrior"),
        ("Boat Hook", "weapon"),
        ("Swing", "action (move)"),
    ]
    assert file.text_in(symbols[2].range) == "ACTION Swing (move)\n  +2 move"


async def test_formatting(editor):
    file = await editor.open("x.cards", "warrior  Jo\nENERGY: 9 // low")
    assert await file.formatted() == "WARRIOR Jo\n  energy 9  // low\n"
    await file.type("warrior  Jo\nenrgy 9")
    assert await file.formatted() is None
