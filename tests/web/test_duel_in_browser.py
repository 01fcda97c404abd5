import time
from itertools import cycle, permutations

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, chromium, visit  # noqa: F401
from tests.web.dueling import answering, begin, seeded  # noqa: F401
from tests.web.serving import RIVALS, save

# ruff: noqa: F811

# The browser must close before the server does, or it complains of the lost connection.
pytestmark = pytest.mark.usefixtures("site")

SMALL = PHONE | {"viewport": {"width": 390, "height": 720}}
BOXES = ("move", "attack", "block")
SPLITS = [(move, attack, 12 - move - attack) for move in range(13) for attack in range(13 - move)]
ORDERS = list(permutations(range(3)))

OGRE = """\
WARRIOR Ogre
  energy 12
  weapon points 1
  +1 attack
WARRIOR Imp
  energy 1
WEAPON Club
  costs 1
  +3 attack
  1 use
ACTION Lead (set)
  win the Set
ACTION Nap (go)
  heal 1
DECK Leads
  40 Lead
DECK Naps
  40 Nap
DUELIST Grub
  is Ogre
  carries Club
  plays Leads
DUELIST Runt
  is Imp
  plays Naps
ARENA Sty
  map
    A B
  +1 attack
"""

# Notes each answer instead of sending it, and puts the question back as it was asked.
RECORD_SPLITS = """() => {
  const asked = document.querySelector(".split").cloneNode(true);
  window.sent = [];
  addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const form = new FormData(event.target);
    sent.push(["move", "attack", "block"].map((box) => Number(form.get(box))));
    document.querySelector(".split").replaceWith(asked.cloneNode(true));
    document.querySelector("#move").focus();
  }, true);
}"""


def at_the_split(site, visit, options=()):
    page = begin(site, visit, options)
    answering(page, page.locator(".board .hex").first.click)
    assert [page.input_value(f"#{box}") for box in BOXES] == ["4", "4", "4"]
    return page


def sent(page):
    return [tuple(split) for split in page.evaluate("sent")]


def test_every_split_is_sent_as_it_was_typed_in_every_order(site, visit):
    page = at_the_split(site, visit)
    page.evaluate(RECORD_SPLITS)
    # Typing from within the page spares thousands of round trips.
    page.evaluate(
        """([splits, orders]) => {
          for (const split of splits) for (const order of orders) {
            for (const at of order) {
              document.activeElement.blur();
              document.querySelectorAll(".share input")[at].focus();
              for (const digit of `${split[at]}`) document.execCommand("insertText", false, digit);
            }
            document.querySelector(".confirm").click();
          }
        }""",
        [SPLITS, ORDERS],
    )
    assert len(SPLITS) == 91 and sent(page) == [split for split in SPLITS for _ in ORDERS]


def test_three_numbers_and_enter_send_every_split(site, visit):
    page = at_the_split(site, visit)
    page.evaluate(RECORD_SPLITS)
    for split, between in zip(SPLITS, cycle([" ", ", ", "/", ""]), strict=False):
        page.keyboard.type((between or " " * (max(split) > 9)).join(map(str, split)) + "\n")
    assert sent(page) == SPLITS


@pytest.mark.parametrize("options", [{}, SMALL], ids=["mouse", "touch"])
def test_every_split_is_sent_as_its_dice_were_picked(site, visit, options):
    page = at_the_split(site, visit, options)
    page.evaluate(RECORD_SPLITS)
    *dice, ready = page.locator(".pips i, .confirm").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect()).map(r => [r.x + r.width / 2, r.y + 12])"
    )
    press = page.touchscreen.tap if options else page.mouse.click
    for split, order in zip(SPLITS, cycle(ORDERS), strict=False):
        for at in order:
            press(*dice[13 * at + split[at]])
        page.keyboard.press("Enter")
    press(*ready)
    assert sent(page) == [*SPLITS, (4, 4, 4)]


def test_too_many_dice_are_refused_and_too_few_are_held_back(site, visit):
    page = at_the_split(site, visit, SMALL)
    for key in ("4", "Tab", "6", "Tab", "3", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("output")).to_have_text("1 too many")
    expect(page.get_by_role("button", name="Ready")).to_be_disabled()
    page.tap('.share.attack [data-count="2"]')
    expect(page.locator("output")).to_have_text("3 held back")
    answering(page, page.get_by_role("button", name="Ready").tap)
    expect(page.locator(".log")).to_contain_text("Kage allocates 4 Move, 2 Attack, 3 Block")


@pytest.mark.parametrize(
    ("early", "late", "split"),
    [
        ("4", "53", "4 5 3"),
        ("45", "3", "4 5 3"),
        ("4 ", "5 3", "4 5 3"),
        ("2,", " 7, 3", "2 7 3"),
        ("0 1", "0 2", "0 10 2"),
        ("1\t4", "\t7", "1 4 7"),
        ("9\b1 2 9\n", "", "1 2 9"),
    ],
)
def test_digits_typed_before_the_split_appears_go_to_their_own_boxes(
    site, visit, early, late, split
):
    def type_in(text):
        for key in text:
            page.keyboard.press({"\t": "Tab", "\b": "Backspace"}.get(key, key))

    def type_while_the_answer_is_held_up():
        with page.expect_request(page.url):
            page.locator(".board .hex").first.press("Enter")
        type_in(early)
        held.pop().continue_()

    page, held = begin(site, visit), []
    page.route(page.url, lambda route: held.append(route), times=1)
    answering(page, type_while_the_answer_is_held_up)
    type_in(late)
    assert [page.input_value(f"#{box}") for box in BOXES] == split.split()
    assert page.get_attribute("#question", "data-key") == "1"


def test_a_double_tap_gives_one_answer_and_a_later_tap_gives_the_next(site, visit):
    page = at_the_split(site, visit, SMALL)
    page.keyboard.type("0 0 12")
    ready = page.get_by_role("button", name="Ready")
    box, touch = ready.bounding_box(), page.context.new_cdp_session(page)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    start = time.time()

    # Each is stamped with its time, and counted as a first, as Safari counts taps.
    def tap(seconds):
        for kind in ("mousePressed", "mouseReleased"):
            press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": start + seconds}
            touch.send("Input.dispatchMouseEvent", spot | press)

    answering(page, lambda: tap(0))
    expect(ready).to_be_visible()
    tap(0.3)
    assert page.locator('#question[data-key="2"]:not([aria-busy])').count() == 1
    answering(page, lambda: tap(1))
    expect(page.locator(".log li", has_text="Kage allocates")).to_have_count(2)


def test_bonuses_are_itemised_and_a_skipped_attack_is_explained(site, folder, visit):
    site.after(lambda: save(folder / "ogre.cards", OGRE))
    page = begin(site, visit, game="advanced", me="Grub", arena="Sty", rival="Runt")
    expect(page.locator(".first .gear")).to_contain_text("1 use left")
    expect(page.locator("#attack-bonuses")).to_have_text("+1 Ogre, +1 Sty, +3 with Club")
    answering(page, lambda: page.keyboard.type("0 10 2\n"))
    answering(page, page.get_by_role("button", name="Lead").first.click)
    answering(page, page.get_by_role("button", name="Club").click)
    log = page.locator(".log")
    expect(log).to_contain_text("Attack: 10 in the box + 3 Club + 1 Ogre + 1 Sty = 15")
    expect(log).to_contain_text("Grub uses Club: none left")
    expect(log).to_contain_text("Runt has had every Attack die knocked out by hits")


def test_the_rules_and_all_that_a_phone_leaves_out_are_one_tap_away(site, visit):
    page = begin(site, visit, SMALL, game="advanced")
    expect(page.locator(".tags")).not_to_contain_text(["Hand 0"])
    answering(page, page.locator(".board .hex").first.tap)
    for opener, words in [
        ("Rules", "The pale dice were blocked"),
        ("Kage’s gear", "Light Armor"),
        ("Your 8 cards", "Action"),
        ("Whole story", "Kage draws"),
    ]:
        page.get_by_role("button", name=opener).tap()
        expect(page.locator(":popover-open").get_by_text(words).first).to_be_visible()
        page.get_by_role("button", name="Close").tap()
    expect(page.locator(":popover-open")).to_have_count(0)


def test_after_back_the_open_duel_can_be_resumed(site, visit):
    page = visit(f"{site.address}fight-dice")
    page.get_by_role("button", name="Fight").click()
    expect(page.locator(".prompt")).to_be_focused()
    answering(page, page.locator(".board .hex").first.click)
    page.go_back()
    page.get_by_role("link", name="turn 1").click()
    expect(page.locator(".prompt")).to_contain_text("Split your 12 dice")


def test_a_basic_duel_against_the_expert_from_the_keyboard(site, visit):
    page = visit(f"{site.address}fight-dice")
    page.get_by_role("button", name="Fight").press("Enter")
    expect(page.locator(".prompt")).to_be_focused()
    for key in ("ArrowUp", "ArrowRight"):
        page.keyboard.press(key)
    answering(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".log")).to_contain_text("Kage starts on g2")
    page.keyboard.type("7 5 0")
    answering(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".log")).to_contain_text("Kage allocates 7 Move, 5 Attack, 0 Block")
    while phase := page.get_attribute("#question", "data-phase"):
        if phase == "move":
            page.keyboard.press("ArrowUp")
        answering(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".ending h2")).to_contain_text("win")
    assert page.locator(".log .die").count()
    page.click("text=Fight again")
    expect(page.locator(".prompt")).to_contain_text("Choose where to start")


def test_an_advanced_turn_by_hexes_and_cards(site, folder, visit):
    site.after(lambda: save(folder / "rivals.cards", RIVALS))
    page = visit(f"{site.address}fight-dice")
    page.check("[value=advanced]")
    page.get_by_role("button", name="Fight").click()
    answering(page, page.get_by_role("button", name="g3").click)
    expect(page.locator(".held")).to_have_count(8)
    answering(page, page.locator(".held button").last.click)
    attacks = page.locator("[data-box=attack]")
    attacks.nth(0).check()
    attacks.nth(1).check()
    expect(attacks.nth(0)).not_to_be_checked()
    laid = attacks.nth(1).get_attribute("aria-label").partition(" (")[0]
    answering(page, page.get_by_role("button", name="Lay 1 card").dblclick)
    expect(page.locator(".fighter.first .attack .face-down")).to_have_text(laid)
    expect(page.locator(".held")).to_have_count(6)
    answering(page, lambda: page.get_by_role("button", name="Ready").press("Enter"))
    expect(page.locator(".log li", has_text="Rose allocates")).to_have_count(1)
