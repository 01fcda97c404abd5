"""Abilities, `if`, uses, pushes, `on enter`, rerolls, immunity, and drawing and discarding."""

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from matrixc.core.rule import Who
from matrixc.fight.effects import Box, Condition, Moment
from matrixc.fight.narrate import narrate
from matrixc.fight.players.simple import Berserker
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.choices import Discard, Pass, Phase
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import Game
from matrixc.fight.rules.step import advance, start
from matrixc.fight.rules.view import view_of
from matrixc.fight.verbs.instants import DAMAGE, DISCARD, DRAW, HEAL, INFLICT, PULL, PUSH
from matrixc.fight.verbs.standing import (
    BONUS,
    IMMUNE,
    RANGE,
    REROLL,
    SAVE,
    SHOOT,
    USES,
    WIN_SET,
)
from tests.fight.compiling import tables
from tests.fight.rules.bench import (
    FILLER,
    IDLE,
    PLAIN,
    Bench,
    action,
    arena,
    at_end,
    companion,
    equipment,
    on_hit,
    weapon,
)

BERSERKERS = """
WARRIOR Big
  energy 3
WARRIOR Small
  energy 2
  {}
ACTION Nothing (block)  // allow: no-effect
DECK Blank
  40 Nothing
DUELIST Ann
  is Big
  plays Blank
DUELIST Bob
  is Small
  plays Blank
ARENA Ring
  map
    A B
"""


def by_hand(rage):
    """The first fighter's chance of the match. Nobody blocks, so only the coin matters."""

    @cache
    def duel(ann, bob):
        if min(ann, bob) <= 0:
            return Fraction(ann > 0)
        extra = rage if bob <= 2 else 0
        bob_replies, ann_replies = bob > ann and bob - ann + extra, max(0, ann - bob - extra)
        return (duel(ann - bob_replies, bob - ann) + duel(ann - bob - extra, bob - ann_replies)) / 2

    return duel(3, 2) ** 2 * (3 - 2 * duel(3, 2))


class Coins:
    def __init__(self, flips):
        self.flips = iter(flips)

    def coin(self, contenders):
        return next(self.flips)

    def roll(self, dice):
        return (1,) * dice

    def shuffle(self, cards):
        pass


@pytest.mark.parametrize(
    ("ability", "rage", "chance"), [("", 0, 0.84375), ("if energy is 2 or less: +1 attack", 1, 0.5)]
)
def test_two_berserkers_over_every_fall_of_the_coin(ability, rage, chance):
    cards = tables(BERSERKERS.format(ability))
    setup = Setup(tuple(cards.duelists.values()), cards.arenas["Ring"], advanced=True)
    wins, player = 0, Berserker(Random(0))
    for flips in product((0, 1), repeat=6):
        coins = Coins(flips)
        state, events = start(setup, coins)
        while not state.over:
            advance(
                Game(state, coins, events.append), player.choose(view_of(state, state.to_choose))
            )
        wins += state.winner == 0
    assert wins / 2**6 == by_hand(rage) == chance


def test_abilities_are_not_in_the_basic_game():
    cards = tables(BERSERKERS.format("+1 attack"))
    assert Setup(tuple(cards.duelists.values()), cards.arenas["Ring"]).gear == ((), ())


def story(duel):
    return [line.text for event in duel.events for line in narrate(duel.setup, event)]


def test_an_if_is_judged_at_ready_and_stands_for_the_turn():
    rage = equipment(BONUS(Box.ATTACK, 2).if_energy(4, False))
    duel = Bench(gear=((rage,), ()), pools=(5, 12)).ready((0, 2, 0), (0, 1, 0), coin=1, dice="1 1")
    assert duel.pools == (4, 11)
    assert "Ann has 4 energy at Ready, so Armor (+2 attack) holds" in story(duel)
    assert [source for source, _ in view_of(duel.state, 1).ifs_holding(0)] == ["Armor"]
    salve = duel.state.fighters[0].hand = (action("go", HEAL(5)),)
    assert duel.ready((0, 1, 0), IDLE, dice="111").then(*salve).pools == (9, 8)


BOW = weapon(BONUS(Box.ATTACK, 1), RANGE(5), BONUS(Box.BLOCK, -1), USES(2), name="Bow")


@pytest.mark.parametrize("copies", [1, 2])
def test_a_weapon_runs_out_and_takes_its_penalty_with_it(copies):
    duel = Bench(at=("d1", "d4"), gear=((BOW,) * copies, ()))
    duel.ready((0, 1, 0), IDLE).then(None)
    for left in reversed(range(2 * copies)):
        duel.ready((0, 1, 0), IDLE, dice="1").then(BOW)
        assert view_of(duel.state, 1).uses_left(0) == {"Bow": left}
    assert view_of(duel.state, 0).bonuses[Box.BLOCK] == 0
    assert duel.ready((0, 1, 0), IDLE).asking == (Phase.ALLOCATE, 0)


def test_uses_come_back_for_the_next_duel():
    duel = Bench(at=("d1", "d4"), gear=((BOW,), ()), pools=(12, 1))
    duel.ready((0, 1, 0), IDLE, dice="1").then(BOW)
    assert duel.state.results == (0,) and view_of(duel.state, 0).uses_left(0) == {"Bow": 2}


def test_equipment_spends_one_use_for_a_turn_in_which_it_helps():
    shield = equipment(BONUS(Box.BLOCK, 1), SAVE(1, 6), USES(1))
    duel = Bench(gear=((shield,), ())).ready((0, 0, 1), IDLE)
    assert not duel.told(ev.Used)
    assert duel.ready((0, 0, 1), (0, 1, 0), dice="6 11 6").pools == (12, 12)
    assert duel.ready((0, 0, 1), (0, 1, 0), dice="6 1").pools == (11, 12)
    assert duel.told(ev.Used) == [ev.Used(0, "Armor", 0)]


def test_a_use_is_kept_if_it_is_not_needed():
    kit = equipment(BONUS(Box.MOVE, 2), at_end(HEAL(1)), USES(1))
    duel = Bench(at=("d1", "d7"), gear=((kit,), ())).ready((1, 0, 0), IDLE).then("d2")
    assert not duel.told(ev.Used)
    assert duel.ready((1, 0, 0), IDLE).then("d4").told(ev.Used)


@pytest.mark.parametrize(
    ("at", "effect", "end", "contact"),
    [
        (("d3", "d4"), PUSH(2), "d6", "broken"),
        (("d3", "d4"), PUSH(9), "d7", "broken"),
        (("d4", "c3"), PUSH(2), "a1", "broken"),
        (("d6", "d7"), PUSH(1), "d7", None),
        (("d1", "d5"), PULL(9), "d2", "made"),
        (("a2", "e3"), PULL(2), "c3", None),
    ],
)
def test_a_push_or_a_pull_goes_straight_while_there_is_room(at, effect, end, contact):
    card = action("go", effect)
    duel = Bench(at=at, hands=([card], [])).ready(IDLE, IDLE).then(card)
    assert duel.hexes == (at[0], end) and duel.told(ev.Shoved)[0].contact == contact


def test_each_step_of_a_shove_is_one_hex_further_or_nearer():
    hexes = range(len(PLAIN.cells))
    for by, at in ((by, at) for by in hexes for at in hexes if by != at):
        apart = PLAIN.distance(by, at)
        pulled, pushed = ([PLAIN.distance(by, h) for h in PLAIN.shove(by, at, n)] for n in (-9, 9))
        assert pulled == list(range(apart - 1, 0, -1))
        assert pushed == list(range(apart + 1, apart + 1 + len(pushed)))


def test_an_obstacle_stops_a_push():
    ground = arena("A B . # .")
    assert ground.shove(0, 1, 3) == [2]


def test_a_fighter_who_is_pushed_out_of_contact_cannot_strike_back():
    maul = weapon(on_hit(PUSH(1)))
    duel = Bench(gear=((maul,), ())).ready((0, 1, 0), (0, 5, 0), dice="1").then(maul)
    assert duel.pools == (12, 11)


LAVA = [DAMAGE(1, Who.SELF).at(Moment.ENTER)]


def test_a_push_springs_every_hex_that_it_crosses():
    shove = action("go", PUSH(3))
    duel = Bench(("a1", "a2"), ([shove], []), arena=arena("A B L L .", L=LAVA))
    assert duel.ready(IDLE, IDLE).then(shove).pools == (12, 10) and duel.hexes[1] == "a5"


@pytest.mark.parametrize(("steps", "pool"), [(2, 11), (3, 12)])
def test_a_move_goes_round_a_hazard_if_it_can(steps, pool):
    duel = Bench(("a1", "a6"), arena=arena("A L . . . B", " . .", L=LAVA))
    assert duel.ready((steps, 0, 0), IDLE).then("a3").pools == (pool, 12)


def test_standing_still_springs_nothing_and_paralysis_ends_a_move():
    trap = [INFLICT(Condition.PARALYSIS, Who.SELF).at(Moment.ENTER)]
    duel = Bench(("a1", "a6"), arena=arena("A L . . . B", L=trap, B=LAVA))
    duel.dice.coins = [0]
    duel.ready((3, 0, 0), IDLE).then("a4")
    assert duel.hexes == ("a2", "a6") and duel.pools == (12, 12)


def test_the_log_names_terrain():
    text = "ARENA Pit\nmap\n A L . B\nhex L (Lava): on enter: damage self 1"
    duel = Bench(("a1", "a4"), arena=tables(text).arenas["Pit"]).ready((1, 0, 0), IDLE).then("a2")
    assert story(duel)[3:5] == ["Ann moves from a1 to a2 (Lava)", "Ann takes 1 hit from Lava"]


@pytest.mark.parametrize(
    ("box", "dice", "before", "hits"),
    [
        (Box.ATTACK, "12 33 6 5", (1, 2), 2),
        (Box.ATTACK, "56 11", None, 2),
        (Box.ATTACK, "12 66", None, 0),
        (Box.ATTACK, "44 25", None, 1),
        (Box.BLOCK, "55 46 5", (4,), 0),
        (Box.BLOCK, "11 11", None, 0),
    ],
)
def test_dice_are_rerolled_only_where_that_is_likely_to_help(box, dice, before, hits):
    luck = (equipment(REROLL(box, 2)),)
    duel = Bench(gear=(luck, luck)).ready((0, 2, 0), (0, 0, 2), dice=dice)
    assert [event.before for event in duel.told(ev.Rerolled)] == ([before] if before else [])
    assert duel.pools == (12, 12 - hits)


def test_gear_s_immunity_lapses_while_paralyzed_and_a_card_s_lasts_to_the_end_of_the_turn():
    ward = action("go", IMMUNE(Condition.BURN))
    embers = arena(effects=[at_end(INFLICT(Condition.BURN, Who.SELF))])
    numb = action("go", INFLICT(Condition.PARALYSIS, Who.OTHER))
    cloak = equipment(IMMUNE(Condition.BURN))
    duel = Bench(hands=([ward, numb], []), gear=((), (cloak,)), arena=embers)
    duel.ready(IDLE, IDLE, dice="2").then(ward, numb)
    assert [event.by for event in duel.told(ev.Resisted)] == [0]
    assert duel.pools == (12, 11)


def test_a_companion_and_its_owner_keep_their_rerolls_apart():
    reroll = REROLL(Box.ATTACK, 1)
    hawk = companion(SHOOT(1), reroll)
    duel = Bench(hands=([hawk], []))
    duel.ready((0, 1, 0), (0, 0, 2), dice="1 33 1 1 3").then(hawk)
    assert len(duel.told(ev.Attacked)) == 2
    assert [event.source for event in duel.told(ev.Rerolled)] == ["Hawk"]

    hawk = companion(SHOOT(1))
    duel = Bench(hands=([hawk], []), gear=((equipment(reroll),), ()))
    duel.ready(IDLE, (0, 0, 1), dice="1 3").then(hawk)
    assert (len(duel.told(ev.Attacked)), duel.told(ev.Rerolled)) == (1, [])


def test_a_weapon_pays_for_no_attack_that_it_does_not_help():
    guard = weapon(BONUS(Box.BLOCK, 1), USES(3))
    duel = Bench(gear=((guard,), ())).ready((0, 1, 0), IDLE, dice="4").then(guard)
    assert (duel.pools, duel.told(ev.Used)) == ((12, 11), [])


def test_ground_that_is_named_like_gear_spends_none_of_its_uses():
    net = weapon(BONUS(Box.MOVE, 1), USES(3), name="Pit")
    duel = Bench(gear=((), (net,)), arena=arena(effects=[BONUS(Box.BLOCK, 1)]))
    duel.ready((0, 1, 0), (0, 0, 1), dice="1 33")
    assert (duel.pools, duel.told(ev.Used)) == ((12, 12), [])


def test_the_log_says_that_a_card_s_price_took_the_last_attack_die():
    price = action("attack", DAMAGE(1, Who.SELF), BONUS(Box.ATTACK, 2))
    duel = Bench(hands=([price], [])).ready((0, 1, 0), IDLE, lay=([price], []))
    (line,) = narrate(duel.setup, duel.told(ev.Attacked)[0])
    assert line.text == "Ann attacks, but has no dice to roll: that hit took the last Attack die"


def test_extra_cards_are_discarded_down_to_seven_at_the_next_ready():
    study, other = action("go", DRAW(4)), action("go")
    duel = Bench(hands=([study, *[FILLER] * 5], []))
    duel.state.fighters[0].deck = (other,) * 9
    duel.ready(IDLE, IDLE).then(study, Pass())
    for held in (10, 9, 8):
        assert (duel.asking, len(duel.state.fighters[0].hand)) == ((Phase.DISCARD, 0), held)
        duel.choose(Discard(other))
    assert duel.asking == (Phase.PREPARE, 0)


def test_a_set_card_cannot_be_discarded_by_the_other_s():
    thief, first = action("set", DISCARD(1, Who.OTHER)), action("set", WIN_SET())
    duel = Bench(hands=([thief], [first])).ready(IDLE, IDLE).then(thief, first)
    assert duel.told(ev.SetWon) == [ev.SetWon(1, "card")]
    assert "Bob has no card to discard for set card" in story(duel)
