"""The numbers and facts of a duel that a card can name, and how they are spelled."""

from typing import NamedTuple

from matrixc.core.dice import Dice
from matrixc.core.rule import Amount, Fact, Variable, Who, evaluate, rewritten
from matrixc.core.spelling import Spelling

ENERGY, HAND, MOVED, SIXES = "energy", "hand", "hexes moved", "sixes"
DISTANCE, TURN, HITS = "distance", "turn", "hits"
ALLOTTED = ("move dice", "attack dice", "block dice")
CARDS = "cards"
"""What a price can be paid in, besides energy and a counter."""
COMBAT_ZONE = "Combat Zone"

FACTS = SUFFERS, STANDS_ON, WON_SET = "suffers", "stands on", "won the Set"


class Quantity(NamedTuple):
    """In the words, `{you}` and `{your}` stand for the fighter whose quantity it is."""

    usual: int
    """Its value in an ordinary fight."""
    words: str
    unit: str = ""
    """What follows `for each`."""
    tally: tuple[str, ...] = ()
    """A clause that says it is `#`: with a plural, and with a singular."""

    @property
    def is_a_fighters(self) -> bool:
        return "{" in self.words


def _allotted(usual: int, box: str) -> Quantity:
    tally = (f"{{you}} put # dice in {box}", f"{{you}} put # die in {box}")
    words = f"the number of dice {{you}} put in {box}"
    return Quantity(usual, words, f"die {{you}} put in {box}", tally)


def _both(tally: str, plural: str = "s") -> tuple[str, str]:
    return tally.replace("~", plural), tally.replace("~", "")


QUANTITIES = {
    ENERGY: Quantity(8, "{your} energy"),
    HAND: Quantity(
        4,
        "the number of cards in {your} hand",
        "card in {your} hand",
        _both("{you} hold{s} # card~"),
    ),
    ALLOTTED[0]: _allotted(1, "Move"),
    ALLOTTED[1]: _allotted(4, "Attack"),
    ALLOTTED[2]: _allotted(3, "Block"),
    MOVED: Quantity(
        1, "the number of hexes {you} moved", "hex {you} moved", _both("{you} moved # hex~", "es")
    ),
    SIXES: Quantity(
        1, "the number of 6s {you} rolled", "6 {you} rolled", _both("{you} rolled # six~", "es")
    ),
    DISTANCE: Quantity(
        2,
        "the distance to your opponent",
        "hex of distance to your opponent",
        _both("your opponent is # hex~ away", "es"),
    ),
    TURN: Quantity(3, "the turn's number"),
    HITS: Quantity(2, "the number of hits", "hit", ("# hits land", "# hit lands")),
}
"""Any other name is a counter of the card."""

_USUAL_COUNTER = 2


def usual(amount: Amount) -> int:
    """Return what an amount comes to in an ordinary fight."""

    def read(variable: Variable) -> int:
        known = QUANTITIES.get(variable.name)
        return known.usual if known else _USUAL_COUNTER

    return evaluate(on_average(amount), read)


def on_average(amount: Amount) -> Amount:
    """Return an amount with each throw at the middle of its range."""
    return rewritten(amount, lambda t: (t.lowest + t.highest) // 2 if isinstance(t, Dice) else t)


def _fact(fact: Fact) -> str:
    is_own = fact.who is Who.SELF
    if fact.name == WON_SET:
        return f"{'you' if is_own else 'other'} {WON_SET}"
    return f"{'you are' if is_own else 'other is'} {'on ' * (fact.name == STANDS_ON)}{fact.subject}"


SPELLING = Spelling(str, _fact)
