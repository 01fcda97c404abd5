"""`play.html` on sheets with rules and choices, against the interpreter and the reference odds."""

import io
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from matrixc import loads
from matrixc.core.game import DEFAULT_GAME, Picture
from matrixc.matrix import narrate
from matrixc.matrix.emit import play_programs
from matrixc.matrix.emit.play_page import play_page
from matrixc.matrix.odds.computer import Computer
from matrixc.matrix.play import Match, run, seeded
from matrixc.matrix.replies import spell_reply
from matrixc.matrix.tables import Mode
from tests.browser import PHONE, chromium, overflows, visit  # noqa: F401
from tests.matrix.emit.test_play_page import TYPE_ROLLS, choose, table  # noqa: F401
from tests.matrix.test_play_rules import PIG, SABLE, reference

ODDS = json.loads((Path(__file__).parents[2] / "reference" / "rules-odds.json").read_text("utf-8"))
LINES = """() => [...document.querySelectorAll("#story li")].reverse().flatMap((line) =>
  [...line.children].map((part) => part.matches(".row")
    ? [line.dataset.by, line.dataset.set, Number(line.dataset.roll)] : part.textContent))"""
CHOOSERS = """(who) => document.querySelectorAll(".chooser select").forEach((each) => {
  each.value = who;
})"""


def lines_of(match):
    lines = narrate.Narrator(match).news()
    return [[n.by, n.event.set, n.event.roll] if n.event else n.text for n in lines]


def replay(page, match, *, answers=True):
    given = (each.value for each in match.story if each.happening is None)
    page.dispatch_event("#restart", "click")
    typed = [spell_reply(each) for each in given if answers or not isinstance(each, bool)]
    page.evaluate(TYPE_ROLLS, typed)


def played(pair, seed, answer=None):
    match = Match(*pair, Mode.ENEMY)
    list(run(match, seeded(seed, answer or Computer(match))))
    return match


def test_the_page_and_the_interpreter_tell_the_same_match(table):  # noqa: F811
    fighters, rng, kinds = reference(), Random(0), set()
    page = table(fighters.values())
    page.evaluate(CHOOSERS, "person")
    for pairing in ODDS:
        pair = fighters[pairing["first"]], fighters[pairing["second"]]
        choose(page, pairing["first"], pairing["second"])
        expect(page.locator("#odds")).to_be_visible()
        shown = float(page.get_attribute("#odds", "aria-valuenow"))
        assert shown == pytest.approx(100 * pairing["score"], abs=0.0051)
        for seed in range(3):
            match = played(pair, rng.randrange(10**6) + seed, lambda: rng.random() < 0.5)
            replay(page, match)
            assert page.evaluate(LINES) == lines_of(match)
            assert page.text_content(".verdict").endswith(narrate.ending(match).split(", after")[1])
            for side, counters in match.counters.items():
                held = page.locator(f"#{side} .counter b").all_text_contents()
                assert list(map(int, held)) == list(counters.values())
                assert page.get_attribute(f"#{side} .has-coin", "data-set") == match.coins[side]
            kinds |= {line.kind for line in narrate.Narrator(match).news()}
    assert kinds >= {"rule", "answer", "amount", "fires", "thrown", "counter ends", "lost life"}


def test_the_pages_computer_answers_as_the_solver_does(table):  # noqa: F811
    pig = loads(PIG.replace("100", "20"))
    page = table([pig])
    page.evaluate(CHOOSERS, "computer")
    expect(page.locator("#odds")).to_be_visible()
    for seed in range(5):
        match = played((pig, pig), seed)
        replay(page, match, answers=False)
        assert page.evaluate(LINES) == lines_of(match)


def test_a_person_is_asked_and_sees_the_row_at_stake(table, roster):  # noqa: F811
    page = table([loads(SABLE), roster["JAYMAN"]], **PHONE)
    expect(page.locator(".chooser:visible")).to_have_count(1)
    page.evaluate(TYPE_ROLLS, ["8"])
    expect(page.locator("#refusal")).to_contain_text("type each die")
    page.evaluate(TYPE_ROLLS, ["3+4"])
    expect(page.locator("#question")).to_have_text("Use 1 Luck to reroll?")
    expect(page.locator("#first .rolled")).to_contain_text("Lash")
    expect(page.locator("#roll")).to_be_hidden()
    page.tap("#yes")
    expect(page.locator("#second .lent")).to_have_count(0)
    page.evaluate(TYPE_ROLLS, [9])
    expect(page.locator("#second .lent .has-coin")).to_contain_text("IN THE COILS")
    expect(page.locator("#second .lent")).not_to_contain_text("opponent")
    expect(page.locator("#second .held")).to_have_count(0)
    page.evaluate(TYPE_ROLLS, [6])
    expect(page.locator("#second .held")).to_have_attribute("title", "Health: 5 of 6")
    assert not overflows(page)
    page.tap("#skip")
    expect(page.locator(".verdict")).to_be_visible()


def test_past_its_limit_the_page_says_how_the_computer_plays(table):  # noqa: F811
    page = table([loads(PIG.replace("100", "999"))])
    expect(page.locator("#no-odds")).to_contain_text("always says yes", timeout=120_000)
    page.evaluate(TYPE_ROLLS, [1, 5])
    expect(page.locator("#story")).to_contain_text("PIG 2 says yes")


def test_a_pairs_states_take_no_room():
    small, large = (len(play_page([loads(PIG.replace("100", n))])) for n in ("100", "999"))
    assert large < 1.2 * small < 150_000


def test_a_pair_that_has_no_room_says_so(table, monkeypatch):  # noqa: F811
    monkeypatch.setattr(play_programs, "MOST_INSTRUCTIONS", 500)
    page = table([replace(loads(PIG.replace("100", "10")), name=f"P{n}") for n in range(9)])
    expect(page.locator("#roll")).to_be_visible()
    choose(page, "P8", "P7")
    expect(page.locator("#notice")).to_contain_text("no room for these two")


def test_portraits_are_in_the_page_and_are_small(visit, tmp_path, roster):  # noqa: F811
    noise = io.BytesIO()
    Image.frombytes("RGB", (900, 600), Random(0).randbytes(900 * 600 * 3)).save(noise, "PNG")
    portraits = {"AGENT": Picture(noise.getvalue(), "image/png", 900, 600, "noise")}
    html = play_page([roster["AGENT"], roster["JAYMAN"]], DEFAULT_GAME, portraits)
    assert len(html) < len(noise.getvalue()) / 4
    (tmp_path / "play.html").write_text(html, encoding="utf-8")
    page = visit((tmp_path / "play.html").as_uri(), offline=True, **PHONE)
    expect(page.locator("#first .portrait")).to_have_js_property("naturalWidth", 240)
    expect(page.locator("#second .portrait")).to_have_count(0)
    assert not overflows(page)


def test_a_coin_starts_on_its_set_without_sliding_over_the_special_rules(table):  # noqa: F811
    page = table([loads(SABLE)], reduced_motion="no-preference")
    moves = """() => {
      const menu = document.querySelector("[name=first]");
      menu.dispatchEvent(new Event("change", { bubbles: true }));
      const coin = document.querySelector("#first .token");
      const set = document.querySelector("#first .has-coin");
      return [set.offsetTop > 0, coin.getAnimations().length];
    }"""
    assert page.evaluate(moves) == [True, 0]
