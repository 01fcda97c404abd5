import json

import pytest
from lsprotocol import types

from matrixc.project.checks import CHECKS_BY_TOPIC
from tests.lsp.editor import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

EXAMPLES = [
    pytest.param("x.cards" if "cards" in topic else "x.sheet", check.bad, id=check.code)
    for topic, checks in CHECKS_BY_TOPIC.items()
    for check in checks
    if check.bad and check.code != "no-sheets"
]
NOVA = "NOVA\nSET A\n2-7  Jab  [other turn]\n8-12  Kick  YOU WIN\n"
PIRATE = "WARRIOR Pirate\n  energy 12\n"
ANNE = "DUELIST Anne\n  is Pirate\n"


@pytest.mark.parametrize(("name", "text"), EXAMPLES)
async def test_the_editor_shows_what_lint_does(editor, cli, name, text):
    editor.write(name, text)
    linted = json.loads(cli("lint", "--format", "json", ".").out)["diagnostics"]
    file = await editor.open(name, text)
    assert linted
    for shown, found in zip(file.diagnostics, linted, strict=True):
        start = shown.range.start
        assert (start.line + 1, start.character + 1) == (found["line"], found["column"])
        assert (shown.code, shown.severity.name.lower()) == (found["code"], found["severity"])
        assert shown.message.startswith(found["message"])
        assert all(f"help: {hint}" in shown.message for hint in found["hint"].split("\n"))


async def test_diagnostics_follow_the_typing_and_go_with_the_file(editor):
    file = await editor.open("nova.sheet", NOVA)
    assert file.codes == []
    await file.type(NOVA.replace("8-12", "7-12"))
    (found,) = file.diagnostics
    assert file.text_in(found.range) == "7-12"
    (related,) = found.related_information
    assert editor.shown(related.location) == ("nova.sheet", 3, "2-7")
    await editor.close(file)
    assert file.codes == []


async def test_unsaved_text_wins_and_other_files_follow(editor):
    editor.write("deep/warriors.cards", PIRATE)
    anne = await editor.open("anne.cards", ANNE)
    assert anne.codes == []
    warriors = await editor.open("deep/warriors.cards", PIRATE)
    await warriors.type(PIRATE.replace("Pirate", "Corsair"))
    await eventually(lambda: anne.codes == ["unknown-name"])
    await editor.close(warriors)
    await eventually(lambda: anne.codes == [])


async def test_a_file_that_was_never_saved_counts(editor):
    anne = await editor.open("anne.cards", ANNE)
    assert anne.codes == ["unknown-name"]
    await editor.open("new/warriors.cards", PIRATE)
    await eventually(lambda: anne.codes == [])


async def test_files_that_come_and_go_on_disk(editor):
    def tell(change):
        events = [types.FileEvent(path.as_uri(), change)]
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(events))

    (watched,) = editor.client.registered
    assert {"globPattern": "**/*.cards"} in watched.register_options["watchers"]
    anne = await editor.open("anne.cards", ANNE)
    path = editor.write("warriors.cards", PIRATE)
    tell(types.FileChangeType.Created)
    await eventually(lambda: anne.codes == [])
    path.unlink()
    tell(types.FileChangeType.Deleted)
    await eventually(lambda: anne.codes == ["unknown-name"])


@pytest.mark.parametrize(
    ("suffix", "text", "code", "name"),
    [
        (".sheet", NOVA, "duplicate-character", "NOVA"),
        (".cards", PIRATE, "duplicate-name", "Pirate"),
    ],
)
async def test_a_namesake_in_another_file(editor, suffix, text, code, name):
    editor.write(f"z{suffix}", text)
    later = await editor.open(f"a/b{suffix}", text)
    assert later.codes == [code]
    first = later.diagnostics[0].related_information[0].location
    assert editor.shown(first) == (f"z{suffix}", 1, name)


async def test_a_folder_that_lint_passes_over_stays_apart(editor):
    editor.write(".old/warriors.cards", PIRATE)
    editor.write(".old/anne.cards", ANNE)
    hidden = await editor.open(".old/anne.cards", ANNE)
    await editor.open(".old/warriors.cards", PIRATE)
    anne = await editor.open("anne.cards", ANNE)
    assert (hidden.codes, anne.codes) == ([], ["unknown-name"])


async def test_a_lone_file_is_read_with_those_beside_it(editor, tmp_path_factory):
    editor.folder = tmp_path_factory.mktemp("elsewhere")
    editor.write("warriors.cards", PIRATE)
    editor.write("below/anne.cards", ANNE)
    assert (await editor.open("anne.cards", ANNE)).codes == []


async def test_an_untitled_buffer_sees_the_project_and_does_not_disturb_it(editor):
    editor.write("warriors.cards", PIRATE)
    draft = await editor.open("untitled:Untitled-1", ANNE, "matrixc-cards")
    saved = await editor.open("anne.cards", ANNE)
    assert saved.codes == []
    await eventually(lambda: draft.codes == ["duplicate-name"])


@pytest.mark.parametrize(("text", "code"), [(ANNE, "unknown-name"), (NOVA[:-20], "missing-roll")])
async def test_with_no_suffix_or_language_the_content_decides(editor, text, code):
    assert (await editor.open("untitled:Untitled-2", text, "plaintext")).codes == [code]


FINISH = "SET A\n2-12  Wind up  Go to BX\nSET BX\n#  If Friend  If Enemy\n"
FIXES = [
    ("x.sheet", FINISH.replace("to BX", "to BZ") + "2-12  Tap – YOU WIN  Fall – YOU WIN"),
    ("x.sheet", FINISH + "2-5  Tap – YOU WIN  Fall – YOU WIN"),
    ("x.sheet", FINISH + "2-12  Tap – YOU KILL/WIN  Fall – YOU WIN"),
    ("x.sheet", "SET A\n3-6  Jab  Go again\n8-11  Kick  YOU WIN  // last\n"),
    ("x.sheet", "SET A\r\n3-6\tJab\tGo again\r\n8-11\tKick\tYOU WIN\r\n"),
    ("x.sheet", "SET A 2-6: Jab YOU WIN\n"),
    ("x.sheet", "SET A\n12-2  Jab  YOU WIN\n"),
    ("x.sheet", "SET A\n12-Feb  Jab  YOU WIN\n"),
    ("x.sheet", "SET A\n2-12  Jab  YOU WON\n"),
    ("x.sheet", NOVA.replace("turn]", "trun]")),
    ("x.sheet", "SET A\n| # | Maneuver | Go To |\n|---|---|---|\n| 2-9 | Jab | YOU WIN |\n"),
    ("x.cards", "DUELIST Rin\n  is White Nijna\n"),
    ("x.cards", "DUELIST Rin\n  is White Ninja\u0301\n"),
    ("x.cards", "DUELIST Rin\n  is White Ninja\n  carries Sai and Light Armor\n"),
    ("x.cards", "WARRIOR Pirate\n  enrgy 12\n"),
    ("x.cards", "WARIOR Pirate\n  energy 12\n"),
    ("x.cards", "ACTION Leap\n  win the Set\n"),
]


@pytest.mark.parametrize(("name", "text"), FIXES)
async def test_a_quick_fix_leaves_the_file_clean(editor, name, text):
    file = await editor.open(name, text)
    (found,) = file.diagnostics
    fixes = await file.fixes(found.range)
    assert fixes
    for title, fixed in fixes.items():
        await file.type(fixed)
        # With a set BZ of its own, nothing leads to the BX that was more likely meant.
        left = ["unreachable-set"] if title == "Add set BZ" else []
        assert [each.code for each in file.diagnostics] == left
        assert fixed.count("\r") == (fixed.count("\n") if "\r" in text else 0)


async def test_a_fix_is_offered_only_on_its_own_line(editor):
    text = NOVA.replace("8-12", "9-12")
    assert await (await editor.open("a.sheet", text.replace("Jab", "J‸ab"))).fixes() == {}
    fixes = await (await editor.open("b.sheet", text.replace("SET A", "SET A‸"))).fixes()
    assert next(iter(fixes)) == "Add a row for 8"


async def test_a_row_can_be_added_to_a_set_with_no_fault(editor):
    file = await editor.open("a.sheet", "SET A\n2-7   J‸ab  Go again\n8-12  Kick  YOU WIN\n")
    assert await file.fixes(kind="refactor") == {
        "Add a row to set A, taking 7 from `Jab`": "SET A\n2-6   Jab  Go again\n"
        "7     Nothing happens  [other turn]\n8-12  Kick  YOU WIN\n"
    }


async def test_the_settings_are_checked_on_disk_and_as_they_are_typed(editor):
    uri = editor.write("matrixc.toml", 'cover = "gone.png"\ntitel = "x"').as_uri()
    await editor.open("cooks/nova.sheet", "NOVA\nSET A\n2-12 Jab YOU WIN\n")
    found = {each.code: each.range.start.line for each in editor.client.diagnostics[uri]}
    assert found == {"bad-picture": 0, "bad-setting": 1}
    settings = await editor.open("matrixc.toml", "[targets]\nNoav = 60", "toml")
    assert settings.codes == ["unused-target"]
    await settings.type("[targets]\nNova = 60")
    assert settings.codes == []


async def test_a_page_is_no_sheet_but_its_pictures_are_checked(editor):
    text = "# Lore\n\n12 kings fought.\n\n![](gone.png)\n"
    assert (await editor.open("draft.md", text, "markdown")).codes == []
    editor.write("matrixc.toml", 'pages = ["lore.md"]')
    editor.write("lore.md", text)
    assert (await editor.open("lore.md", text, "markdown")).codes == ["bad-picture"]
