"""Composed lines, written as an author would and played with scripted dice."""

from fractions import Fraction

import pytest

from matrixc.fight.commentary import offer
from matrixc.fight.odds.simulate import Pairing, tally
from matrixc.fight.players.computers import computer
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Discard, Phase
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.step import start, step
from matrixc.fight.rules.view import view_of
from tests.fight.compiling import compiled, tables
from tests.fight.rules.bench import IDLE, ROWS, Bench


def card(heading, *lines):
    kind, _, timing = heading.partition(" ")
    cost = "costs 1" * (kind in ("WEAPON", "EQUIPMENT"))
    own = tables("\n".join([f"{kind} Host {timing}", cost, *lines]))
    return {**own.weapons, **own.equipment, **own.actions, **own.companions}["Host"]


def wearing(*lines, **terms):
    return Bench(gear=((card("EQUIPMENT", *lines),), ()), **terms)


def yes(bench, option=0):
    assert bench.state.phase is Phase.MAY
    return bench.then(bench.state.options[option])


def berserkers(*lines):
    """Fighters of 3 and 2 energy in contact, of whom the second has these lines."""
    text = "WARRIOR Three\nenergy 3\nWARRIOR Two\nenergy 2\n" + "\n".join(lines)
    text += "\nACTION Idle (block)\n+1 block\nDECK Idle Deck\n40 Idle\nARENA Cell\nmap\n A B\n"
    text += "DUELIST Big\nis Three\nplays Idle Deck\nDUELIST Small\nis Two\nplays Idle Deck"
    own = tables(text)
    return Setup(tuple(own.duelists.values()), own.arenas["Cell"], advanced=True)


class OutOfLuckError(Exception):
    pass


class Flips:
    """Luck that follows a list of heads and tails. A lone die shows 1 or 6, and more show 1s."""

    def __init__(self, flips):
        self.flips = list(flips)

    def coin(self, contenders):
        if not self.flips:
            raise OutOfLuckError
        return self.flips.pop(0)

    def roll(self, dice):
        return (1 + 5 * self.coin(2),) if dice == 1 else (1,) * dice

    def shuffle(self, cards):
        pass


def chance_of_a_duel(setup, flips=()):
    """The first fighter's exact chance, by following every run of luck through the engine."""
    luck, berserker = Flips(flips), computer("berserker", 0, 0)
    try:
        state, _ = start(setup, luck)
        while not state.results:
            state, _ = step(state, berserker.choose(view_of(state, state.to_choose)), luck)
    except OutOfLuckError:
        return sum(chance_of_a_duel(setup, (*flips, flip)) for flip in (0, 1)) / 2
    return Fraction(state.results[0] == 0)


@pytest.mark.parametrize(
    ("lines", "by_hand"),
    [
        ([], 0.84375),
        (["if 1d6 is 4 or more: +1 attack"], 0.68359),
        (["Luck: 1", "when knocked out: use 1 Luck, survive"], 0.68359),
        (["add other's energy to attack"], 0.5),
    ],
)
def test_odds_that_are_known_by_hand(lines, by_hand):
    setup = berserkers(*lines)
    duel = chance_of_a_duel(setup)
    assert round(float(duel**2 * (3 - 2 * duel)), 5) == by_hand
    wins = tally(Pairing(setup, ("berserker",) * 2, 250, 1), 1, None).wins
    assert wins[0] / 250 == pytest.approx(by_hand, abs=0.08)


def test_a_duration_after_a_moment_starts_then():
    bench = wearing("on hit: next turn: add hits to attack").ready((0, 2, 0), IDLE, dice="11")
    bench.ready((0, 1, 0), (0, 0, 3), dice="111 666").ready((0, 1, 0), IDLE, dice="1")
    assert bench.pools == (12, 9)


def test_a_counter_stops_at_its_most():
    bench = wearing("Blood: 0 of 3", "add Blood to attack", "on hit: gain 2 Blood")
    for dice in ("1", "111", "1111"):
        bench.ready((0, 1, 0), IDLE, dice=dice)
    assert [event.value for event in bench.told(ev.Counted)] == [2, 3]


def test_dice_that_are_added_on_attack_are_thrown_and_fire_nothing():
    bench = wearing("on attack: add sixes to attack").ready((0, 3, 0), IDLE, dice="166 66")
    assert bench.pools == (12, 7)


def test_hits_are_what_is_left_after_saves():
    bench = wearing("save 1 hit on 5-6", "when hit: damage other hits")
    assert bench.ready(IDLE, (0, 3, 0), dice="111 6").pools == (10, 10)


def test_a_question_shows_the_dice_and_no_is_an_answer():
    lines = "Luck: 1", "on attack: may: use 1 Luck, reroll 1 attack", "otherwise: heal 1"
    bench = wearing(*lines, pools=(5, 12)).ready((0, 2, 0), (0, 0, 1), dice="62 3")
    assert offer(view_of(bench.state, 0), bench.state.options[0]) == (
        "the attack is 2 6 against 3, and you may spend 1 Luck to reroll 1 Attack die"
    )
    assert bench.then(None).pools == (6, 11)
    assert yes(bench.ready((0, 2, 0), (0, 0, 1), dice="62 3 5")).pools == (6, 9)
    assert bench.ready((0, 2, 0), (0, 0, 1), dice="62 3").pools == (7, 8)


@pytest.mark.parametrize(("dice", "is_spent"), [("2 3", False), ("4 3", True)])
def test_the_expert_pays_for_a_reroll_only_if_there_is_a_hit_to_stop(dice, is_spent):
    bench = wearing("Luck: 1", "on defence: may: use 1 Luck, reroll 1 block")
    view = view_of(bench.ready((0, 0, 1), (0, 1, 0), dice=dice).state, 0)
    assert (computer("expert", 0, 0).choose(view) == view.options[0]) == is_spent


def test_the_last_die_cannot_be_paid():
    pact = card("ACTION (go)", "use 2 energy, damage other 3")
    bench = Bench(hands=([pact, pact], []), pools=(4, 12)).ready(IDLE, IDLE).then(pact, pact)
    assert bench.pools == (2, 9)


def test_a_price_in_cards_is_chosen_by_the_payer():
    pact, one, two = (card("ACTION (go)", f"use 1 card, heal {n}") for n in (1, 2, 3))
    bench = Bench(hands=([pact, one, two], []), pools=(4, 12)).ready(IDLE, IDLE)
    fighter = bench.then(pact, Discard(two)).state.fighters[0]
    assert (fighter.pool, fighter.hand, fighter.discarded) == (5, (one,), (two,))


def test_a_cancelled_card_is_never_played():
    feint, flurry = (
        card("ACTION (block)", "cancel other's card"),
        card("ACTION (attack)", "+3 attack"),
    )
    bench = Bench(hands=([flurry], [feint]))
    assert bench.ready((0, 1, 0), IDLE, dice="1", lay=([flurry], [feint])).pools == (12, 11)
    assert [event.card for event in bench.told(ev.Played)] == [feint]


def test_faces_count_as_others_after_forced_rerolls():
    bench = wearing("count attack 1s as 6s", "reroll 1 block other", "+1 hit")
    bench.ready((0, 2, 0), (0, 0, 2), dice="12 26 5")
    (blow,) = bench.told(ev.Attacked)
    assert (sorted(blow.attack), sorted(blow.block), bench.pools) == ([2, 6], [2, 5], (12, 10))


def test_gear_that_discards_itself_is_gone_for_the_duel():
    bench = wearing("+2 attack", "when hit: discard this").ready(
        (0, 1, 0), (0, 5, 0), dice="111 11"
    )
    assert bench.ready((0, 1, 0), IDLE, dice="1").pools == (10, 8)


def test_contact_fires_for_both_and_places_can_be_swapped():
    spikes = card("EQUIPMENT", "on contact: damage other 1")
    trick = card("ACTION (move)", "on contact: swap places")
    bench = Bench(("d1", "d4"), hands=([trick], []), gear=((), (spikes,)))
    bench.ready((2, 0, 0), IDLE, lay=([trick], [])).then("d3")
    assert (bench.hexes, bench.pools) == (("d4", "d3"), (11, 12))


@pytest.mark.parametrize(("ground", "shots"), [("blocked", 1), ("blocks shots", 0)])
def test_only_ground_that_says_so_blocks_shots(ground, shots):
    rows = "\n".join([*ROWS[:3], ". . W . . . .", *ROWS[4:]])
    walled = tables(f"ARENA Yard\nmap\n{rows}\nhex W: {ground}").arenas["Yard"]
    hawk = card("COMPANION", "shoot 1 die", "draw 1")
    bench = Bench(("d1", "d5"), hands=([hawk], []), arena=walled)
    assert bench.ready(IDLE, IDLE, dice="1" * shots).then(hawk).pools == (12, 12 - shots)


def test_an_arenas_counters_and_throws_are_shared():
    lines = "Heat: 0", "at end of turn: if 1d6 is 4 or more: gain 1 Heat, damage self Heat"
    oven = tables("\n".join(["ARENA Oven", "map", *ROWS, *lines])).arenas["Oven"]
    bench = Bench(arena=oven)
    assert [bench.ready(IDLE, IDLE, dice=d).pools for d in "435"] == [(11, 11), (11, 11), (9, 9)]


@pytest.mark.parametrize(
    ("heading", "lines", "why"),
    [
        ("WEAPON", "on hit: +1 attack", "the hits are counted by then"),
        ("EQUIPMENT", "at end of turn: +1 move", "put `next turn:` before `+1 move`"),
        ("EQUIPMENT", "heal hits", "say when it happens"),
        ("EQUIPMENT", "on block: heal hits", "`hits` is known only after"),
        ("EQUIPMENT", "when knocked out: heal 3", "put `survive,` before it"),
        ("EQUIPMENT", "when knocked out: use 1 energy, survive", "no energy to pay with"),
        ("EQUIPMENT", "on hit: gain 1 Rage", "a line like `Rage: 0 of 3`"),
        ("EQUIPMENT", "if block dice is 4 or more: +1 block", "put `on defence:` first"),
        ("EQUIPMENT", "on hit: poison other for each hit", "one effect with a plain number"),
        ("COMPANION", "at start of turn: heal 1", "start the line with `for 3 turns:`"),
        (
            "EQUIPMENT",
            "on hit: draw 1\nif energy is 4 or less: on hit: heal 2\notherwise: heal 1",
            "above the card's other `on hit:` lines",
        ),
    ],
)
def test_a_line_that_could_not_work_says_why(heading, lines, why):
    cost = "costs 1" * (heading != "COMPANION")
    (fault,) = compiled(f"{heading} Host\n{cost}\n{lines}").diagnostics
    assert why in fault.hint
