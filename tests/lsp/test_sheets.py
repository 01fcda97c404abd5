import pytest
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOVA = """\
NOVA
> Her plan B is to Go to B. // allow: rule-in-text

SET A – BASIC MOVES (2 dice)
#     Maneuver      Go To
2-3   Run up        Go to B
4,10  Go to ground  Go again  // or Go to B
5-9   Miss          [other turn]
11+   Drop it       go to b, [other turn]

SET B – FINISH (1 die)
#    If Friend            If Enemy
1-4  Taps out – YOU WIN   Falls – YOU KILL/WIN
SET B (continued)
5    Slips – Back to A    Runs – Back to B
SET B 6: Trips – YOU LOSE   Trips – YOU LOSE
"""
RIVAL = "\nREX\n> A rival.\nSET A 2-12: Roar Go to B\nSET B 2-12: Bite YOU WIN\n"
AT_B = NOVA.replace("up        Go to B", "up        Go to ‸B")


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("7  Jab  ‸", "Go again", "7  Jab  Go again"),
        ("7  Jab  ‸", "Go to B, [other turn]", "7  Jab  Go to B, [other turn]"),
        ("7  Jab  go t‸", "Go to B", "7  Jab  Go to B"),
        ("7  Jab  Go to ‸", "B", "7  Jab  Go to B"),
        ("7  Jab – back to b‸  Hit – YOU WIN", "B", "7  Jab – back to B  Hit – YOU WIN"),
        ("7\tJab\tyou k‸", "YOU KILL/WIN", "7\tJab\tYOU KILL/WIN"),
        ("7  Jab  [ot‸]", "[other turn]", "7  Jab  [other turn]"),
        ("7  Jab  Go to B, [‸", "Go to B, [other turn]", "7  Jab  Go to B, [other turn]"),
        ("7  Jab  win‸", "YOU WIN", "7  Jab  YOU WIN"),
        ("SET A 7: Jab Go to ‸", "A", "SET A 7: Jab Go to A"),
        ("se‸", "SET", "SET"),
        ("SET ‸", "B", "SET B"),
        ("SET C – SWORD (d2‸)", "(d20)", "SET C – SWORD (d20)"),
        ("#  If Friend  If e‸", "If Enemy", "#  If Friend  If Enemy"),
        ("7 Jab YOU WIN // allow: kills-‸", "kills-friend", "7 Jab YOU WIN // allow: kills-friend"),
    ],
)
async def test_completion(editor, typed, label, result):
    file = await editor.open("nova.sheet", NOVA.replace("5-9", f"{typed}\n5-9"))
    assert (await file.completions())[label] == result


async def test_completion_offers_only_this_characters_sets(editor):
    file = await editor.open("two.sheet", NOVA + RIVAL + "SET C 2-12: Lunge Go to ‸\n")
    assert list(await file.completions(" ")) == ["A", "B", "C"]
    await file.type(NOVA.replace("[other turn]\n11", "Go to ‸\n11") + RIVAL + "SET C 7: x Go to A")
    assert list(await file.completions(" ")) == ["A", "B"]


async def test_a_new_heading_is_offered_the_set_that_is_missing(editor):
    file = await editor.open("x.sheet", "SET A\n2-12  Jab  Go to Q\n\nSET ‸")
    assert list(await file.completions()) == ["Q", "A"]


@pytest.mark.parametrize(
    ("line", "trigger"), [("> Go to ‸", None), ("// Go to ‸", None), ("7  Kick the ‸", " ")]
)
async def test_free_text_is_left_in_peace(editor, line, trigger):
    file = await editor.open("nova.sheet", NOVA + line)
    assert await file.completions(trigger) == {}


@pytest.mark.parametrize(
    ("word", "note"),
    [
        ("ground", "Rolling 4,10 on 2 dice: 16.7% (6 of 36 throws)"),
        ("Drop", "Rolling 11-12 on 2 dice: 8.3% (3 of 36 throws)"),
        ("Falls", "Rolling 1-4 on 1 die: 66.7% (4 of 6 throws)"),
    ],
)
async def test_hover_gives_a_rows_chance(editor, word, note):
    file = await editor.open("nova.sheet", NOVA.replace(word, f"‸{word}"))
    assert await file.hover() == [note]


async def test_hover_sums_up_a_set(editor):
    file = await editor.open("nova.sheet", AT_B)
    assert await file.hover() == [
        "Rolling 2-3 on 2 dice: 8.3% (3 of 36 throws)",
        "",
        "SET B – FINISH (1 die)",
        *("If Friend", "  66.7%  YOU WIN", "  16.7%  Back to A", "  16.7%  YOU LOSE"),
        *("If Enemy", "  66.7%  YOU KILL/WIN", "  16.7%  Back to B", "  16.7%  YOU LOSE"),
    ]
    await file.type(NOVA.replace("BASIC", "BA‸SIC"))
    assert (await file.hover())[:2] == ["SET A – BASIC MOVES (2 dice)", "  66.7%  [other turn]"]
    await file.type(NOVA.replace("plan", "pl‸an"))
    assert await file.hover() is None


async def test_definition_and_references_stay_within_the_character(editor):
    file = await editor.open("two.sheet", AT_B + RIVAL)
    assert file.codes == []
    assert editor.shown(await file.definition()) == ("two.sheet", 11, "B")
    uses = [(6, "B"), (9, "b"), (14, "B"), (15, "B"), (16, "B")]
    assert [editor.shown(at)[1:] for at in await file.references(declaration=False)] == uses
    assert [editor.shown(at)[1:] for at in await file.references()] == [(11, "B"), *uses]
    await file.type(NOVA + RIVAL.replace("to B", "to B‸"))
    assert editor.shown(await file.definition()) == ("two.sheet", 21, "B")


async def test_rename_changes_names_and_no_other_text(editor):
    file = await editor.open("two.sheet", AT_B + RIVAL)
    assert await file.prepare_rename() == "B"
    expected = NOVA.replace("SET B", "SET END").replace("to b,", "to END,")
    expected = expected.replace("  Go to B\n", "  Go to END\n").replace("Back to B", "Back to END")
    assert editor.changed(await file.rename(" end ")) == {"two.sheet": expected + RIVAL}


@pytest.mark.parametrize(
    "text",
    [
        "SET A\n2-12 Jab Go to ‸{0}\nSET {0}\n2-12 Hit YOU WIN\n\n// more\nSET {0} (continued)\n",
        "SET A\n2-12 A long jab Go to\n  ‸{0}\nSET {0}\n2-12 Hit YOU WIN\n",
        "SET A\n| 2-12 | Jab | Go to ‸{0} |\n## SET {0}\n| 2-12 | Hit | YOU WIN |\n",
    ],
    ids=["heading with no rows yet", "wrapped row", "pasted table"],
)
async def test_rename_finds_the_name_in_any_layout(editor, text):
    file = await editor.open("x.sheet", text.format("B"))
    assert editor.changed(await file.rename("Z")) == {"x.sheet": text.format("Z").replace("‸", "")}


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        *(
            (AT_B, name, "cannot be a set's name")
            for name in ("", "B X", "B-2", "B//", "X\nY", "🎲")
        ),
        (AT_B, "a", "already has a set A"),
        (AT_B, "ground", "change what line 7 means"),
        (AT_B.replace("Back to A", "Back to Z"), "Z", "change what line 15 means"),
        (AT_B.replace("[other turn]\n11", "Goto B\n11"), "C", "line 8 cannot be read"),
        (AT_B + "SET B\n2-12  Again  YOU WIN\n", "C", "two sets called B"),
        (NOVA.replace("SET A", "SET ‸A"), "C", "every fighter starts there"),
    ],
)
async def test_rename_is_refused(editor, text, name, reason):
    file = await editor.open("nova.sheet", text)
    with pytest.raises(JsonRpcException, match=reason):
        await file.rename(name)


async def test_a_maneuver_is_no_name(editor):
    file = await editor.open("nova.sheet", NOVA.replace("ground", "gro‸und"))
    assert await file.prepare_rename() is await file.definition() is await file.rename("X") is None


async def test_outline(editor):
    file = await editor.open("two.sheet", NOVA + RIVAL)
    nova, rex = await file.outline()
    assert [(each.name, each.detail) for each in (nova, *nova.children, rex)] == [
        ("NOVA", "2 sets"),
        ("SET A", "BASIC MOVES (2 dice)"),
        ("SET B", "FINISH (1 die)"),
        ("REX", "2 sets"),
    ]
    assert file.text_in(nova.range) == NOVA.strip()
    assert file.text_in(nova.children[1].range) == NOVA[NOVA.index("SET B") :].strip()


async def test_formatting_is_what_fmt_writes(editor, cli):
    path = editor.write("nova.sheet", NOVA)
    file = await editor.open("nova.sheet", NOVA)
    assert cli("fmt", path).code == 0
    assert await file.formatted() == path.read_text(encoding="utf-8") != NOVA


@pytest.mark.parametrize(("name", "text"), [("x.sheet", NOVA + "7  Jab  Goto B"), ("x.md", NOVA)])
async def test_formatting_leaves_alone_a_broken_sheet_and_other_forms(editor, name, text):
    assert await (await editor.open(name, text)).formatted() is None
