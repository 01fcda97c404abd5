import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")

SABLE = """\
SABLE
Venom: 0 of 3 (lose at 3)
After you roll: [if doubles and other is in HELD: other gains 1 Venom]
Rule: Hiss.

SET A
2-6   Coil    [other goes to HELD] [other turn]
7-12  Strike  [if other's venom is 2: YOU WIN] Go to HELD or Go again

SET HELD (1 die + Venom)
1-3  Break free  Go to A
4+   Struggle    [other turn]
"""


def at(words):
    return SABLE.replace(words, f"{words[:-1]}‸{words[-1]}", 1)


@pytest.mark.parametrize(
    ("words", "old", "new"), [("in HELD", "HELD", "PINNED"), ("+ Venom", "Venom", "Bad Blood")]
)
async def test_renaming_reaches_rules_brackets_and_headings(editor, words, old, new):
    file = await editor.open("sable.sheet", at(words))
    assert file.codes == []
    assert len(await file.references()) == 4
    renamed = editor.changed(await file.rename(new))["sable.sheet"]
    assert renamed == SABLE.replace(old, new).replace(old.lower(), new)


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("Venom", "loses when it reaches 3"),
        ("doubles", "After you roll, if"),
        ("other's", "opponent"),
        ("Break", "with each counter at 0"),
    ],
)
async def test_hover(editor, words, note):
    file = await editor.open("sable.sheet", at(words))
    assert note in str(await file.hover())


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("Aft‸", "After you roll:", "[reroll]"),
        ("After you roll: [‸", "[reroll]", "[survive]"),
        ("When you would lose: [may: ‸", "survive", "reroll"),
        ("At the end of your turn: [if ‸", "other's Venom is", "doubles"),
        ("7  Jab  [if ‸", "doubles", "YOU WIN"),
        ("7  Jab  [if Venom is 2 ‸", "or more", "doubles"),
        ("7  Jab  [if doubles: ‸", "YOU WIN", "reroll"),
        ("7  Jab  [other loses 2 ‸", "Venom", "HELD"),
        ("7  Jab  [other goes to ‸", "HELD", "Venom"),
    ],
)
async def test_completion(editor, typed, offered, withheld):
    above = "7-12" if typed[0] == "7" else "Rule"
    file = await editor.open("sable.sheet", SABLE.replace(above, f"{typed}\n{above}"))
    choices = await file.completions()
    assert offered in choices and withheld not in choices
