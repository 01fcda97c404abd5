"""Invents Fight Dice cards at random, from all the parts of the card language."""

from random import Random

from matrixc.core.diagnostics import has_errors
from matrixc.fight.compile import CompiledCards
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.tables import Catalogue
from matrixc.project.load import load_cards
from matrixc.readers.read import read_text

TERRAIN = """\
TERRAIN Peel
  on enter: paralyze self, clear this hex
TERRAIN Embers
  at end of turn: if 1d6 is 4 or more: burn self
  -1 move
TERRAIN Wall
  blocked
  blocks shots
"""

DURATIONS = ("for 2 turns", "for 3 turns", "next turn", "for the duel")
MOMENTS = (
    *("on hit", "on block", "on attack", "on defence", "when hit", "on contact", "on enter"),
    *("at start of turn", "at end of turn", "when knocked out"),
)
CONDITIONS = (
    *("1d6 is 4 or more", "2d6 is 6 or less", "1d6 is odd", "energy is 6 or less"),
    *("other's energy is 5 or more", "distance is 1", "distance is 3 or more", "turn is 2 or more"),
    *("hand is 5 or more", "other's block dice is 2 or less", "hexes moved is 2 or more"),
    *("sixes is 1 or more", "hits is 2 or more", "Rage is 2 or more", "you are poisoned"),
    *("other is burned", "you are on Embers", "you won the Set", "not other is paralyzed"),
    *("turn is even or energy is 3 or less", "distance is 1 and 1d6 is 3 or more"),
)
AMOUNTS = (
    *("1", "1", "2", "2", "3", "1d3", "Rage", "hits", "sixes", "hexes moved", "distance"),
    *("turn", "2 x Rage", "4 - hand", "move dice", "other's sixes", "1d3 + 1"),
)
PRICES = ("use 1 Rage", "use 1 energy", "use 1 card", "use 2 cards")
STEPS = (
    *("add # to attack", "add # to block", "add # to move", "take # from other's attack"),
    *("take # from other's block", "take # from move", "add # to range", "add # to hits"),
    *("heal #", "heal other #", "damage other #", "damage self #", "push other #", "push self #"),
    *("pull other #", "draw #", "draw other #", "discard other #", "discard # of your choice"),
    *("take # cards", "reroll # attack", "reroll # block", "reroll # attack other", "shoot #"),
    *("save # hits on 5-6", "add # to Rage", "take # from Rage", "set Rage to #", "lose all Rage"),
    *(
        "poison other",
        "burn other",
        "burn self",
        "paralyze other",
        "cure poison",
        "cure burn other",
    ),
    *("immune to burn", "win the Set", "cancel other's card", "swap places", "discard this"),
    *("place Peel", "place Embers", "place Wall", "clear this hex", "count attack 1s as 6s"),
    *("count other's block 6s as 1s", "ignore Embers", "ignore Combat Zone", "survive"),
)
_COUNTER = "\n  Rage: 1 of 3"
_DRAWN = (*(f"ACTION {{}} ({t})" for t in ("set", "go", "move", "attack", "block")), "COMPANION {}")


def line(rng: Random) -> str:
    """Return a line, which may well make no sense."""

    def some(chance: float, choices: tuple[str, ...], form: str = "{}") -> list[str]:
        return [form.format(rng.choice(choices))] if rng.random() < chance else []

    lasts, moment = some(0.2, DURATIONS), some(0.6, MOMENTS)
    early = some(0.1 * len(moment), CONDITIONS, "if {}")
    gate = some(0.35, CONDITIONS, "if {}") + some(0.2, ("may",))
    count = rng.choice((1, 1, 2))
    steps = ", ".join(rng.choice(STEPS).replace("#", rng.choice(AMOUNTS)) for _ in range(count))
    then = some(0.15 * bool(moment), DURATIONS, "{}: ")
    body = ", ".join([*some(0.2, PRICES), "".join([*then, steps])])
    return ": ".join(filter(None, [*lasts, *early, *moment, ", ".join(gate), body]))


def card(rng: Random, heading: str, lines: int) -> str:
    """Return `heading` with as many lines below it that lint accepts there."""
    text = heading
    while lines:
        more = f"{text}\n  {line(rng)}"
        if rng.random() < 0.2:
            more += f"\n  otherwise: {rng.choice(STEPS).replace('#', '1')}"
        if "Rage" in more and _COUNTER not in more:
            more += _COUNTER
        if not has_errors(compiled(f"{more}\n{TERRAIN}").diagnostics):
            text, lines = more, lines - 1
    return f"{text}\n"


def duelist(rng: Random, name: str, energy: int = 12) -> str:
    """Return a duelist whose warrior, gear and ten kinds of card are all invented."""
    points = f"energy {energy}\n  weapon points 1\n  equipment points 1"
    reach = rng.choice(("", "\n  range 3"))
    drawn = [f"{name} {number}" for number in range(10)]
    kinds = [*_DRAWN, *rng.choices(_DRAWN, k=len(drawn) - len(_DRAWN))]
    return "".join(
        [
            card(rng, f"WARRIOR {name} Warrior\n  {points}", 1),
            card(rng, f"WEAPON {name} Weapon\n  costs 1\n  +1 attack{reach}", 1),
            card(rng, f"EQUIPMENT {name} Kit\n  costs 1", 1),
            *(
                card(rng, kind.format(each), rng.randint(1, 2))
                for kind, each in zip(kinds, drawn, strict=True)
            ),
            f"DECK {name} Deck\n" + "".join(f"  4 {each}\n" for each in drawn),
            f"DUELIST {name}\n  is {name} Warrior\n  carries {name} Weapon, {name} Kit\n",
            f"  plays {name} Deck\n",
        ]
    )


def compiled(text: str) -> CompiledCards:
    return load_cards([parse_cards(read_text(text, "invented.cards"))])


def invented(seed: int, *names: str) -> Catalogue:
    """Return a duelist of each name, with the starter set."""
    rng = Random(seed)
    return compiled("".join([*(duelist(rng, name) for name in names), TERRAIN])).catalogue
