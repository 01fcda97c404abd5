from matrixc.fight.drawing import draw_arena, legend, marks
from matrixc.fight.effects import Box
from matrixc.fight.narrate import as_json, names, narrate
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.setup import Setup
from matrixc.fight.verbs.standing import (
    BONUS,
)
from tests.fight.rules.bench import IDLE, PLAIN, Bench, action, arena, duelist


def story(duel, viewer=None):
    return [line.text for event in duel.events for line in narrate(duel.setup, event, viewer)]


def worked_turn():
    return Bench(at=("a2", "f2")).ready((4, 5, 3), (2, 6, 4), dice="63453 1345 2346 345").then("e3")


def test_the_worked_turn_in_words():
    assert story(worked_turn()) == [
        "Ann allocates 4 Move, 5 Attack, 3 Block",
        "Bob allocates 2 Move, 6 Attack, 4 Block",
        "Ann wins the flip, and goes first",
        "Ann moves from a2 to e3, into contact",
        "Bob lost the Set and is held in contact, so does not move",
        "Ann attacks: 3 3 4 5 6 against 1 3 4 5 – 2 hits",
        "Bob attacks: 2 3 4 6 against 3 4 5 – 1 hit",
        "Ann loses 1 die, and has 11 left",
        "Bob loses 2 dice, and has 10 left",
        "Turn 2: Ann with 11 dice, Bob with 10 dice",
    ]


def test_an_attack_as_json():
    assert as_json(worked_turn().setup, worked_turn().told(ev.Attacked)[1]) == {
        "type": "attack",
        "by": "second",
        "using": None,
        "ranged": False,
        "attack": [2, 3, 4, 6],
        "block": [3, 4, 5],
        "hits": 1,
        "disarmed": False,
    }


def test_only_its_owner_is_told_what_a_face_down_card_is():
    dash = action("move", BONUS(Box.MOVE, 2))
    duel = Bench(hands=([dash], [])).ready(IDLE, IDLE, lay=([dash], []))
    assert story(duel, 0)[0] == "Ann lays move card face down on Move"
    assert story(duel, 1)[0] == story(duel)[0] == "Ann lays a card face down on Move"


def test_a_mirror_match_numbers_its_fighters():
    setup = Setup((duelist(), duelist()), PLAIN)
    assert (names(setup), marks(setup)) == (("Ann 1", "Ann 2"), ("1", "2"))


def picture(ground, fighters, choices=()):
    lines = draw_arena(Setup((duelist(), duelist(name="Bob")), ground), fighters, choices)
    return ["".join(stroke.text for stroke in line).rstrip() for line in lines]


def test_the_arena_shows_fighters_terrain_and_the_hexes_on_offer():
    ground = arena(" A ~", ". # ~", " . B", **{"~": [BONUS(Box.MOVE, -1)]})
    assert picture(ground, [0, 6], {1, 2}) == [
        "      / \\ / \\",
        "a    |[A]|a2~|",
        "    / \\ / \\ / \\",
        "b  |b1 |###| ~ |",
        "    \\ / \\ / \\ /",
        "c    |   |[B]|",
        "      \\ / \\ /",
    ]
    assert legend(ground) == ["#  blocked", "~  -1 move"]


def test_a_large_arena_is_drawn_without_outlines():
    assert picture(arena("A" + " ." * 20 + " B"), [1, 21], {2}) == ["a   . A *" + " ." * 18 + " B"]
