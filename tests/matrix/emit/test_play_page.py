import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from matrixc import loads
from matrixc.core.dice import Dice
from matrixc.core.game import DEFAULT_GAME, Game, ModeNames
from matrixc.matrix import narrate
from matrixc.matrix.effects import Action
from matrixc.matrix.emit.play_page import play_page
from matrixc.matrix.play import Match, run, scripted, seeded
from matrixc.matrix.tables import Character, Mode, MoveSet, Outcome, Row
from tests.browser import PHONE, chromium, overflows, visit  # noqa: F401
from tests.matrix import fighters
from tests.matrix.emit.characters import HOSTILE, chain, finish, row, saying

TYPE_ROLLS = """rolls => rolls.map((roll) => {
  document.querySelector("#typed").value = roll;
  document.querySelector("#own").requestSubmit();
  return Number(document.querySelector("#odds").getAttribute("aria-valuenow")) / 100;
})"""
STORY = """() => [...document.querySelectorAll("#story li")].reverse().map((line) =>
  [line.dataset.by, line.dataset.set, Number(line.dataset.roll),
   line.querySelector(".words").textContent, line.querySelector(".action").textContent])"""


def odd_dice():
    """d66, d100, one die and 20d100, with a move that passes and a way to lose."""
    tables = {
        "A": (Dice(1, 66), 30, "B"),
        "B": (Dice(1, 100), 40, "C"),
        "C": (Dice(1, 6), 2, "D"),
        "D": (Dice(20, 100), 950, "DX"),
    }
    sets = [
        MoveSet(
            name,
            "",
            dice,
            (
                row([n for n in dice.ways if n <= split], f"Slip in {name}", Action.PASS, "A"),
                row([n for n in dice.ways if n > split], f"On from {name}", Action.GOTO, onward),
            ),
        )
        for name, (dice, split, onward) in tables.items()
    ]
    return Character("ODD", "", (*sets, finish("DX", "B")))


def friends_only():
    rows = (Row(tuple(range(2, 13)), Outcome("A hug", Action.WIN), None),)
    return Character("PAL", "", (MoveSet("A", "", Dice(), rows, (Mode.FRIEND,)),))


@pytest.fixture
def table(visit, tmp_path):  # noqa: F811
    def lay(characters, game=DEFAULT_GAME, **options):
        (tmp_path / "play.html").write_text(play_page(list(characters), game), encoding="utf-8")
        return visit((tmp_path / "play.html").as_uri(), offline=True, **options)

    return lay


def choose(page, first, second, mode=None):
    page.select_option("[name=first]", label=first)
    page.select_option("[name=second]", label=second)
    if mode:
        page.check(f"[value={mode}]")


def story_of(match):
    return [[e.by, e.set, e.roll, e.text, e.outcome.instruction] for e in match.events]


def true_chances(first, second, mode):
    """The first fighter's chance from each (coin, coin, roller), by a plain linear solve."""
    import numpy as np

    pair = (first, second)
    states = [(a.name, b.name, side) for a in first.sets for b in second.sets for side in (0, 1)]
    number = {state: at for at, state in enumerate(states)}
    system, wins = np.eye(len(states)), np.zeros(len(states))
    for (*coins, side), at in number.items():
        move_set = pair[side].set_named[coins[side]]
        for each in move_set.rows:
            outcome, chance = each.outcome(mode), float(move_set.dice.chance(each.rolls))
            if outcome.action in (Action.WIN, Action.KILL, Action.LOSE):
                wins[at] += chance * ((outcome.action is Action.LOSE) == side)
            else:
                after = [*coins, side ^ (outcome.action is Action.PASS)]
                after[side] = outcome.target or coins[side]
                system[at, number[tuple(after)]] -= chance
    return dict(zip(states, np.linalg.solve(system, wins), strict=True))


def test_the_page_and_the_interpreter_tell_the_same_match(table, roster):
    everyone = roster | {"ODD": odd_dice()}
    page = table(everyone.values())
    pairings = [
        ("VITANI_FYREWOLF", "JAYMAN", Mode.FRIEND),
        ("AGENT", "ANDROMEDA", Mode.ENEMY),
        ("SEPTEMBER", "SEPTEMBER", Mode.FRIEND),
        ("ODD", "AGENTCOOPERSGIRL", Mode.ENEMY),
        ("ODD", "ODD", Mode.ENEMY),
    ]
    endings = set()
    for first, second, mode in pairings:
        choose(page, first, second, mode)
        truth = true_chances(everyone[first], everyone[second], mode)
        for seed in range(3):
            match = Match(everyone[first], everyone[second], mode)
            chances = [
                float(match.winner == "first")
                if match.winner
                else truth[*match.coins.values(), match.to_roll == "second"]
                for _ in run(match, seeded(seed))
            ]
            page.dispatch_event("#restart", "click")
            shown = page.evaluate(TYPE_ROLLS, [event.roll for event in match.events])
            assert page.evaluate(STORY) == story_of(match)
            assert shown == pytest.approx(chances, abs=2e-4)
            verdict = page.text_content(".verdict")
            assert verdict.startswith(f"{narrate.fighter(match, match.winner)} wins")
            assert verdict.endswith(narrate.ending(match).rpartition(", after")[2])
            for side, coin in match.coins.items():
                assert page.get_attribute(f"#{side} .has-coin", "data-set") == coin
            endings.add(match.events[-1].action)
    assert endings == {Action.WIN, Action.KILL, Action.LOSE}


def test_the_page_follows_lives_counters_and_effects(table):
    boss, plain, archer = fighters.GUNSLINGER, fighters.PLAIN, fighters.ARCHER
    page = table([plain, boss, archer])
    for pair in (boss, plain), (archer, boss), (archer, plain):
        choose(page, *(each.name for each in pair))
        truth = fighters.solve(*pair)
        for seed in range(3):
            match, state, chances = Match(*pair, Mode.ENEMY), fighters.opening(pair), []
            for event in run(match, seeded(seed)):
                state = list(fighters.successors(pair, state))[event.roll - 1][2]
                chances.append(float(truth[state][0]) if state in truth else 1 - state)
            page.dispatch_event("#restart", "click")
            shown = page.evaluate(TYPE_ROLLS, [event.roll for event in match.events])
            assert page.evaluate(STORY) == story_of(match)
            assert shown == pytest.approx(chances, abs=2e-4)
            assert page.text_content(".verdict").endswith(
                narrate.ending(match).rpartition(", after")[2]
            )
            for side, counters in match.counters.items():
                lives = [match.lives[side]] if match.fighters[side].lives > 1 else []
                held = page.locator(f"#{side} .held b").all_text_contents()
                assert list(map(int, held)) == [*lives, *counters.values()]


def test_a_match_that_may_never_end_says_so(table):
    page = table([fighters.shover("ONE"), fighters.shover("TWO")])
    expect(page.locator("#odds")).to_be_hidden()
    expect(page.locator("#no-odds")).to_contain_text("may never end")


def test_one_tap_too_many_keeps_the_result(table, roster):
    page = table(roster.values(), **PHONE)
    page.tap("#skip")
    story = page.evaluate(STORY)
    page.tap("#roll", force=True)
    for key in "r", "Enter":
        page.press("#roll", key)
    expect(page.locator(".verdict")).to_be_visible()
    assert page.evaluate(STORY) == story
    page.get_by_text("Play again").tap()
    expect(page.locator("#story li")).to_have_count(0)


def test_the_rulebooks_example_from_the_keyboard(table, roster):
    page = table(roster.values())
    choose(page, "VITANI_FYREWOLF", "JAYMAN", Mode.FRIEND)
    page.focus("#typed")
    page.keyboard.type("4\n6\n12\n2\n10\n7\n12\n3\n3\n")
    expect(page.locator(".verdict")).to_contain_text("VITANI_FYREWOLF wins")
    expect(page.locator("#roll")).to_be_focused()
    page.keyboard.press("n")
    expect(page.locator("#story li")).to_have_count(0)
    page.keyboard.press("r")
    page.keyboard.press("Enter")
    expect(page.locator("#story li")).to_have_count(2)
    page.keyboard.press("e")
    expect(page.locator(".verdict")).to_be_visible()


def test_a_roll_that_the_dice_cannot_show_is_refused(table):
    page = table([odd_dice()])
    for typed in ("17", "7", "", "3 4", "4.1e1", "0x1F", "constructor"):
        page.evaluate(TYPE_ROLLS, [typed])
        expect(page.locator("#refusal")).to_contain_text("both digits from 1 to 6")
    page.evaluate(TYPE_ROLLS, ["66", "00"])
    assert [roll for _, _, roll, *_ in page.evaluate(STORY)] == [66, 100]


def test_the_pages_own_dice_are_fair(table):
    page = table([odd_dice()])
    # Every face in turn, in place of luck.
    throws = []
    for tens in range(6):
        for units in range(6):
            throws += [(tens + 0.5) / 6, (units + 0.5) / 6]
    rolled = page.evaluate(
        """(luck) => {
          Math.random = () => luck.shift();
          return Array.from({ length: 36 }, () => {
            for (const button of ["#restart", "#roll"]) document.querySelector(button).click();
            return Number(document.querySelector("#story li").dataset.roll);
          });
        }""",
        throws,
    )
    assert Counter(rolled) == dict(Dice(1, 66).ways)


def test_letting_it_run_on_a_phone_plays_by_the_rules(table, roster):
    page = table([odd_dice(), roster["JAYMAN"]], **PHONE)
    page.clock.install()
    page.tap("#run")
    page.clock.run_for(1300)
    assert page.locator("#story li").count() >= 2
    while not page.locator(".verdict").count():
        page.clock.run_for(20_000)
    story = page.evaluate(STORY)
    match = Match(odd_dice(), roster["JAYMAN"], Mode.ENEMY)
    list(run(match, scripted(roll for _, _, roll, *_ in story)))
    assert match.winner and story == story_of(match)
    assert page.locator(".pane:visible").count() == 1
    assert not overflows(page)


@pytest.mark.parametrize("height", [560, 740])
def test_a_phone_shows_the_odds_the_sheet_and_the_buttons_at_once(table, roster, height):
    page = table(roster.values(), **PHONE | {"viewport": {"width": 360, "height": height}})
    page.tap("#roll")
    expect(page.locator("#odds")).to_be_in_viewport(ratio=0.99)
    pane, buttons = (page.locator(part).bounding_box() for part in (".pane:visible", "#controls"))
    assert pane["y"] + pane["height"] <= buttons["y"] <= height - buttons["height"] + 1


@pytest.mark.parametrize("width", [360, 800, 1100])
def test_every_call_of_a_match_fits_its_box(table, roster, width):
    pair = (roster["AGENTCOOPERSGIRL"], roster["VITANI_FYREWOLF"])
    page, match = table(pair, viewport={"width": width, "height": 700}), Match(*pair, Mode.ENEMY)
    list(run(match, seeded(1)))
    hidden = page.evaluate(
        """(rolls) => rolls.map((roll) => {
          document.querySelector("#typed").value = roll;
          document.querySelector("#own").requestSubmit();
          const box = document.querySelector("#call");
          return box.scrollHeight - box.clientHeight;
        })""",
        [event.roll for event in match.events],
    )
    assert max(hidden) == 0 and not overflows(page)


def test_only_matches_that_both_sheets_allow_are_offered(table, roster):
    page = table([roster["JAYMAN"], friends_only(), roster["AGENT"]])
    expect(page.locator("[value=friend]")).to_be_checked()
    expect(page.locator("[value=enemy]")).to_be_disabled()
    expect(page.locator("#notice")).to_contain_text("PAL has no “If Enemy” column")
    choose(page, "AGENT", "PAL")
    expect(page.locator("#notice")).to_contain_text("cannot meet")
    expect(page.locator("#roll")).to_be_hidden()
    choose(page, "AGENT", "JAYMAN")
    page.click("#roll")
    expect(page.locator("#story li")).to_have_count(1)


def test_markup_stays_text(table):
    text = f"</template></option><!--<script> {HOSTILE} <img src=x onerror=alert(2)>" + "W" * 300
    page = table([saying(text, name=text)], **PHONE)
    page.evaluate(TYPE_ROLLS, [7])
    assert page.text_content("#first h2") == f"{text} 1"
    assert page.text_content("#story .words") == page.text_content("#first .rolled td") == text
    assert page.locator("script").count() == 2
    assert not overflows(page)


def test_a_match_that_will_not_end_today_stops_and_says_so(table):
    stuck = Dice(20, 100)
    rows = (row(range(20, 2000), "Wait", Action.PASS), row([2000], "At last", Action.WIN))
    page = table([Character("SLOW", "", (MoveSet("A", "", stuck, rows),))])
    page.click("#skip")
    expect(page.locator("#said")).to_contain_text("No winner after 100,000 rolls")


def test_a_fighter_who_hardly_ever_wins_has_odds_only_against_others(table, roster):
    slow = chain(30)
    back = row(range(2, 12), "Fall", Action.PASS, "A")
    sets = [replace(s, rows=(back, replace(s.rows[1], rolls=(12,)))) for s in slow.sets]
    page = table([roster["AGENT"], replace(slow, sets=tuple(sets)), roster["JAYMAN"]])
    expect(page.locator("#odds")).to_have_attribute("aria-valuenow", "100.00")
    choose(page, slow.name, slow.name)
    expect(page.locator("#no-odds")).to_contain_text("too long to measure")
    choose(page, "AGENT", "JAYMAN")
    expect(page.locator("#odds")).to_be_visible()
    truth = true_chances(roster["AGENT"], roster["JAYMAN"], Mode.ENEMY)["A", "A", 0]
    shown = float(page.get_attribute("#odds", "aria-valuenow")) / 100
    assert shown == pytest.approx(truth, abs=2e-4)


def test_the_page_grows_in_line_with_the_roster(roster):
    def size(count):
        return len(play_page([replace(roster["JAYMAN"], name=f"J{n}") for n in range(count)]))

    assert size(24) - size(16) < 1.05 * (size(16) - size(8))


def test_the_page_is_the_same_every_time_and_names_no_address(roster):
    html = play_page(list(roster.values()))
    assert html == play_page(list(roster.values()))
    assert not re.search(r"https?:|\bsrc=", html)
    assert json.loads(re.search(r'application/json">(.*)</script>', html)[1])["start"] == "A"


def test_a_games_long_names_for_its_modes_are_used_and_fit_a_phone(table, roster):
    game = Game(modes=ModeNames("W" * 30, "Blood Feud"))
    page = table([roster["JAYMAN"], roster["AGENT"]], game, **PHONE)
    expect(page.locator("#notice")).to_contain_text("this match is in Blood Feud mode.")
    assert not overflows(page)


def test_a_turn_that_is_to_be_lost_is_shown_until_it_is(table):
    rows = "2-4 Trip [other loses a turn]  Go again\n5-11 Miss  [other turn]\n12 Hit  YOU WIN"
    page = table([loads(f"{name}\nSET A\n{rows}") for name in ("ANN", "BOB")], **PHONE)
    badge = page.locator(".stunned")
    expect(badge).to_have_count(0)
    page.evaluate(TYPE_ROLLS, [2])
    expect(page.locator("#second .stunned")).to_be_visible()
    expect(badge).to_have_text(["Loses next turn"])
    page.evaluate(TYPE_ROLLS, [5])
    expect(badge).to_have_count(0)
    page.evaluate(TYPE_ROLLS, [5, 2])
    expect(page.locator("#first .stunned")).to_be_visible()
    page.evaluate(TYPE_ROLLS, [12])
    expect(badge).to_have_count(0)
