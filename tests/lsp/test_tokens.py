"""Each expectation is the file itself, with `«type:text»` around each token."""

import re
from random import Random

import pytest
from lsprotocol import types

from tests.lsp.editor import eventually, session
from tests.lsp.test_robustness import SCRAPS

pytestmark = pytest.mark.asyncio(loop_scope="session")

TOKEN = re.compile("«([a-z]+):(.*?)»")

SHEET = """\
«comment:// A sheet with everything.»
«class:NOVA 🐉»  «comment:// the name»
«property:By:» «string:A. Fan»
«property:Portrait:» «string:art/nova.svg»
«property:Lives:» «number:2»
«property:Ammo:» «number:1 of 3»
«string:Height: 6»
«string:> Go to B, she said. See https://example.com/nova» «comment:// not printed»

«namespace:SET A – BASIC 🐉 MOVES» «number:(2 dice)»
«keyword:#»  «keyword:Maneuver»  «keyword:Go To»
«number:2», «number:3»   Go to ground 🐉       «keyword:Go to» «type:B»
«number:4-5»    Shoot  «function:[use 1 Ammo]»  «keyword:Go again»  «comment:// keep»
«number:6»      Taunt [gain the upper hand]   «keyword:[other turn]»
«number:7»      Reload «function:[gain 2 Ammo, other loses a turn]» «keyword:Go again»
«number:8»      Shove «function:[other back to A]»  «keyword:Go to» «type:C»«keyword:, [other turn]»
«number:9»      Trip                  «macro:YOU LOSE»
«number:10 or more»  Hide             «keyword:Go to» «type:D»

«namespace:SET B – D20 TRICKS»
«number:2-7»   Feint     «keyword:Back to» «type:A»
«namespace:SET B (continued)»
«number:8-12»  Leap high
      over the wall  «keyword:Go to» «type:BX»

«namespace:SET BX – FINISH»
«number:d6» | «keyword:If Friend» | «keyword:If Enemy»
«number:1-3» | Pin – «macro:YOU WIN» | Crush – «macro:YOU KILL/WIN»
«number:4+» | Slip – «keyword:Go to» «type:A» | Chase – «macro:YOU WIN»

«namespace:SET C – GUNS,» «keyword:same as» «type:Andromeda's C»

«namespace:SET D» «number:2-7»: Wait «keyword:[other turn]»
«namespace:SET D» «number:8-12»: Pounce «keyword:Go to» «type:A»

«property:Name:» «class:Rival»
«string:> Short-lived.»
«property:Heat:» «number:0 of 3»
«property:After you roll:» «function:[»«keyword:if doubles:» «function:gain 1 Heat]»
«string:Rule: Hiss.»
«namespace:SET A» «number:(2d6 + Heat)»
«number:2-11»  Jab  «function:[»«keyword:may:» «macro:DRAW»«function:]» «macro:YOU WIN»
«number:12+»  Dither  «keyword:Go to» «type:A» «macro:or DRAW»
"""

CARDS = """\
«comment:// Cards with everything.»
«namespace:WARRIOR» «class:Chef 🐉»  «comment:// the name»
«string:> Hot 🐉, see https://example.com/chef» «comment:// not printed»
  «property:art» «string:art/nova.svg»
  «property:energy» «number:12»
  «property:weapon points» «number:three»
  «keyword:if energy is» «number:4» «keyword:or less»: «function:+1 attack»
  «function:immune to poison»

«namespace:WEAPON» «class:Frying Pan»
  «property:costs» «number:3»
  «function:+2 attack» and «function:reroll 1 attack»
  «keyword:on hit»: «function:push other 1»
  «function:heal 1» «keyword:when you hit»
  «function:3 uses»
  «keyword:rule:» «string:Shout on hit.»

«namespace:ACTION» «class:Draw 2» «keyword:(go)»
  «function:draw 2»

«namespace:action» «class:Scurry»
  «keyword:play when moving»  «comment:// the timing»
  «function:+2 move» «keyword:if you have at least» «number:3» «keyword:energy»

«namespace:COMPANION» «class:Cat»
  «keyword:Ability:» «function:shoot 2 dice»

«namespace:ARENA» «class:Stove»
  «keyword:map»
     «keyword:A» .
    . «type:🔥» «type:#»  «comment:// hot»
     . «keyword:B»
  «keyword:hex» «class:🔥 (Ring)»: «keyword:at end of turn»: «function:burn self»
  «keyword:hex» «class:#»: «function:blocked»

«namespace:DECK» «class:Menu»
  «number:20» «type:Draw 2»
  «number:20x» «type:Dash»

«namespace:DUELIST» «class:Cook»
  «keyword:is» «type:Chef 🐉»
  «keyword:carries» «type:Frying Pan»
  «keyword:plays» «type:Menu»
"""

TOP = "«class:NOVA»\n«namespace:SET A»\n«number:2-11» Jab «macro:YOU WIN»\n"
SHEET_CASES = {
    "no set yet": "NOVA\n«string:> Quick.» «comment:// so far»\n",
    "half an action": TOP + "«number:12» Slam Go t «comment:// soon»\n",
    "an unknown set": TOP + "«number:12» Slam «keyword:Go to» Q\n",
    "an unknown counter": TOP + "«number:12» Slam [use 1 Mana] «macro:YOU WIN»\n",
    "an unused counter": "«class:NOVA»\n«string:Ammo: 3»\n«namespace:SET A»\n",
    "an unknown lender": TOP + "«namespace:SET B –» «keyword:same as» Nobody's B\n",
    "the lender last": TOP + "«namespace:SET B –» «keyword:the same as» «type:set A of Nova»\n",
    "lives in words": "«class:NOVA»\n«number:2» «property:lives»\n«namespace:SET A»\n",
    "half the dice": TOP + "«namespace:SET B» – GUNS (2 di\n",
    "a stray line": TOP + "Then Go to A\n",
    "an action round a page's end": TOP
    + "«number:12» Slam «keyword:Go» «comment:// on»\nPage 1\n«keyword:again»\n",
    "notes": "«namespace:SET A»\n"
    "«keyword:Notes» | «keyword:Roll» | «keyword:Move» | «keyword:Next»\n"
    "was Go to A | «number:2-12» | Jab | «macro:YOU WIN»\n",
}
PAN = "«namespace:WEAPON» «class:Pan»\n  «property:costs» «number:1»\n"
CARD_CASES = {
    "no heading": "+2 attack «comment:// early»\n",
    "half an effect": PAN + "  on hit: pu «comment:// soon»\n  «function:+1 attack»\n",
    "the wrong heading": PAN + "  energy 12\n  is White Ninja\n  map\n  A . B\n",
    "the wrong timing": PAN + "  on enter: heal 1\n",
    "twice": PAN + "  costs 2\n",
    "nothing": PAN + "  +0 attack\n",
    "an effect as flavour": PAN + "«string:> +2 attack»\n",
    "half a heading": PAN + "\n«namespace:WARRIOR»\n  energy 12 «comment:// lost»\n",
    "a misread heading": "«namespace:ACTION» Dash [move]\n  «function:+2 move»\n",
    "an unknown card": "«namespace:DUELIST» «class:Jo»\n  «keyword:carries» Sia, «type:Sai»\n",
    "an unknown hex": "«namespace:ARENA» «class:Pit»\n«keyword:map»\n«keyword:A» ? «keyword:B»\n",
}


def plain(marked):
    return TOKEN.sub(r"\2", marked)


def expected(marked):
    return [(text, kind) for kind, text in TOKEN.findall(marked)]


@pytest.mark.parametrize(
    ("name", "marked"), [("x.sheet", SHEET), ("x.cards", CARDS)], ids=["sheet", "cards"]
)
async def test_all_of_the_syntax(editor, name, marked):
    editor.write("art/nova.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    file = await editor.open(name, plain(marked))
    assert [at.message for at in file.diagnostics if at.severity == 1] == []
    assert await file.tokens() == expected(marked)


@pytest.mark.parametrize("case", SHEET_CASES)
async def test_only_what_a_sheet_plays_is_coloured(editor, case):
    file = await editor.open("x.sheet", plain(SHEET_CASES[case]))
    assert await file.tokens() == expected(SHEET_CASES[case])


@pytest.mark.parametrize("case", CARD_CASES)
async def test_only_what_a_card_plays_is_coloured(editor, case):
    file = await editor.open("x.cards", plain(CARD_CASES[case]))
    assert await file.tokens() == expected(CARD_CASES[case])


async def test_a_games_own_names_for_the_columns(editor):
    editor.write("matrixc.toml", '[modes]\nfriend = "Sparring"\nenemy = "Foe"\n')
    marked = (
        "«namespace:SET A»\n«keyword:#»  «keyword:If Sparring»  «keyword:If Foe» «comment:// x»"
    )
    file = await editor.open("x.sheet", plain(marked))
    assert await file.tokens() == expected(marked)


async def test_the_editor_is_told_when_another_file_changes_the_colours(editor):
    duelist = await editor.open("a.cards", "DUELIST X\n  is Jo\n")
    assert ("Jo", "type") not in await duelist.tokens()
    editor.client.refreshes.clear()
    await duelist.type("DUELIST Y\n  is Jo\n")
    await duelist.tokens()
    assert editor.client.refreshes == []
    await editor.open("b.cards", "WARRIOR Jo\n  energy 9\n")
    await eventually(lambda: editor.client.refreshes)
    assert ("Jo", "type") in await duelist.tokens()


async def test_the_legend_has_only_standard_types():
    async with session(capabilities=types.ClientCapabilities()) as client:
        used = {kind for _, kind in expected(SHEET + CARDS)}
        assert set(client.legend.token_types) == used <= set(types.SemanticTokenTypes)


def mutated(text, rng):
    for _ in range(rng.randint(1, 6)):
        at, other = rng.randrange(len(text)), rng.randrange(len(text))
        scrap = rng.choice([rng.choice(SCRAPS), text[other : other + rng.randrange(60)], "\r", ""])
        text = text[:at] + scrap + text[at + rng.choice([0, 1, 9]) :]
    return text[: rng.choice([None, rng.randrange(len(text))])]


@pytest.mark.parametrize("suffix", [".sheet", ".cards"])
async def test_mutated_files_have_tokens_in_range_and_in_order(editor, repo, suffix):
    paths = sorted((repo / "sheets").rglob(f"*{suffix}"))
    texts = [path.read_text(encoding="utf-8") for path in paths]
    texts.append(plain(SHEET if suffix == ".sheet" else CARDS))
    file, rng, kinds = await editor.open(f"x{suffix}", ""), Random(16), set()
    for text in texts * 10:
        await file.type(mutated(text, rng))
        for words, kind in await file.tokens():
            assert words == words.strip()
            kinds.add(kind)
    assert kinds == {kind for _, kind in expected(SHEET if suffix == ".sheet" else CARDS)}
