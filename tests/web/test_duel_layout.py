"""The table fits every screen. One page is resized, which costs far less than loading many."""

import pytest

from matrixc.fight.rules.choices import Phase
from tests.browser import chromium, visit  # noqa: F401
from tests.web.dueling import answering, begin, seeded  # noqa: F401
from tests.web.serving import RIVALS, save, serving

# ruff: noqa: F811

UPRIGHT = [(360, 640), (390, 720), (768, 950)]
SIDEWAYS = [(667, 331), (844, 390), (960, 576), (1024, 700), (1280, 575)]
LAPTOPS = [(1216, 576), (1280, 800), (1366, 650), (1920, 950)]

GIANT = """
WARRIOR Mountain Giant
  energy 14
  weapon points 3
  equipment points 2
  +1 move
  +1 attack
  +1 block
DUELIST Ymir
  is Mountain Giant
  carries Quarterstaff, Straw Sandals, Prayer Beads
  plays Still Water
WARRIOR Clown
  energy 12
  may: use 1 card, +2 attack, -1 block other
DUELIST Bobo
  is Clown
  plays Storm
"""

FAULTS = """() => {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const name = (each) => each.outerHTML.slice(0, 90);
  const faults = [];
  for (const each of shown(".duel :is(button, input, a, .pips i), .prompt h2, .bar .button")) {
    const { x, y, width, height } = each.getBoundingClientRect();
    // These five points are all inside a hexagon.
    const points = [[0.5, 0.5], [0.5, 0.12], [0.5, 0.88], [0.15, 0.5], [0.85, 0.5]];
    const over = points.map(([a, b]) => document.elementFromPoint(x + a * width, y + b * height));
    if (!over.every((top) => each.contains(top))) faults.push(`out of reach: ${name(each)}`);
    if (Math.min(width, height) < 17) faults.push(`too small: ${name(each)}`);
  }
  for (const each of shown(".share small")) {
    if (each.offsetHeight > 45) faults.push(`runs down the page: ${name(each)}`);
  }
  const [frame] = shown(".window");
  if (frame.clientHeight < 120) faults.push("the arena is too small");
  if (frame.scrollHeight > frame.clientHeight) faults.push("the arena is cut");
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    save(folder / "rivals.cards", RIVALS + GIANT)
    with serving(folder) as served:
        yield served


def faults_until(page, wanted):
    """Play until each of the `wanted` questions has been asked, and try those at every size."""
    faults, left = {}, set(wanted)
    for _ in range(60):
        if (phase := page.get_attribute("#question", "data-phase")) in left:
            left.remove(phase)
            for width, height in UPRIGHT + SIDEWAYS + LAPTOPS:
                page.set_viewport_size({"width": width, "height": height})
                if found := page.evaluate(FAULTS):
                    faults[phase, width, height] = found
        if not left:
            return faults
        contact = page.locator(".board .contact")
        choices = contact if contact.count() else page.locator(".board .hex, .ask .button")
        choice = (page.locator(".held button") if phase == "discard" else choices).last
        answering(page, lambda choice=choice: choice.press("Enter"))
    pytest.fail(f"never asked: {left}")


@pytest.mark.parametrize("me", ["Kage", "Aldith", "Tenzin", "Ragna", "Saran", "Ymir"])
def test_each_duelists_cards_and_split_fit_every_screen(site, visit, me):
    page = begin(site, visit, game="advanced", me=me, rival="Iris")
    assert faults_until(page, [Phase.DISCARD, Phase.ALLOCATE]) == {}


def test_the_basic_game_fits_every_screen(site, visit):
    page = begin(site, visit, me="Ymir")
    assert faults_until(page, [Phase.ALLOCATE, Phase.MOVE]) == {}


@pytest.mark.parametrize(
    ("sides", "game", "arena"),
    [("C", "basic", "Courtyard"), ("AB", "advanced", "Volcano"), ("CDEF", "advanced", "Six Gates")],
)
def test_more_fighters_fit_every_screen(site, visit, sides, game, arena):
    more = {"more": ["Ragna", "Saran", "Tenzin", "Iris"], "player": ["random"] * 4}
    page = begin(site, visit, game=game, arena=arena, opponent="random", side=list(sides), **more)
    assert page.locator(".fighter").count() == 2 + len(sides)
    wanted = [Phase.ALLOCATE, Phase.MOVE, *[Phase.DISCARD, Phase.AIM] * (game == "advanced")]
    assert faults_until(page, wanted) == {}


def test_every_question_fits_every_screen(site, visit):
    choices = {"me": "Rose", "rival": "Iris", "arena": "Sunken Shrine", "opponent": "random"}
    page = begin(site, visit, game="advanced", **choices)
    assert faults_until(page, set(Phase) - {Phase.AIM, Phase.MAY}) == {}


def test_a_cards_question_fits_every_screen(site, visit):
    page = begin(site, visit, game="advanced", me="Bobo", rival="Iris")
    assert faults_until(page, [Phase.MAY]) == {}
