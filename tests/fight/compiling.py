"""Compiling card text in tests, and random cards to compile."""

from pathlib import Path

from hypothesis import strategies as st

from matrixc.core.rule import Who
from matrixc.fight import effects as fx
from matrixc.fight.parse.parser import parse_cards
from matrixc.fight.verbs.standing import (
    BLOCKED,
    BONUS,
    RANGE,
    RULE,
    SAVE,
    USES,
)
from matrixc.fight.verbs.table import VERBS
from matrixc.project.load import load_cards
from matrixc.readers.read import read_text

CASES = Path(__file__).parents[1] / "cases" / "fight"
EVERY_KIND = (CASES / "every-kind.cards").read_text(encoding="utf-8")


def compiled(*texts):
    return load_cards(parse_cards(read_text(text, f"{n}.cards")) for n, text in enumerate(texts))


def codes(*texts):
    return [found.code for found in compiled(*texts).diagnostics]


def tables(*texts):
    cards = compiled(*texts)
    assert list(map(str, cards.diagnostics)) == []
    return cards.own


def kind_of(effect):
    """The outermost part of an effect: its `if`, or else its trigger, or else its verb."""
    return "if" if effect.guard else "trigger" if effect.moment else effect.verb.name


PLAIN_VERBS = {name: verb for name, verb in VERBS.items() if verb.legend.format < 3}
KINDS = [*PLAIN_VERBS, "trigger", "if"]


def every_effect(number=2):
    """Every plain line: one fixed step, with at most a trigger and an `if` on energy."""
    samples = [effect for verb in PLAIN_VERBS.values() for effect in verb.samples(number)]
    instants = [effect for effect in samples if effect.verb.is_instant]
    # An editor offers only some forms of these.
    standing = [
        *(BONUS(box, n, who) for box in fx.Box for n in (number, -number) for who in Who),
        *(SAVE(number, lowest) for lowest in range(1, 7)),
        RANGE(number),
    ]
    listed = {effect.verb for effect in (*standing, *instants)}
    standing += [e for e in samples if e.verb.takes_guard and e.verb not in listed]
    plain = [
        *standing,
        *instants,
        *(each.at(moment) for moment in fx.FIRST_MOMENTS for each in instants),
    ]
    conditional = [effect.if_energy(4, at % 2 == 0) for at, effect in enumerate(plain)]
    return [*plain, BLOCKED(), USES(number), RULE("No biting."), *conditional]


@st.composite
def damaged(draw, text=EVERY_KIND):
    """`text` after a few careless edits."""
    pieces = st.sampled_from([*"\n\t .,:()/>#-+x0é火", "//", "map\n", "\nDECK ", "\n\n", "  "])
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(pieces | st.just("")) + text[at + draw(st.integers(0, 6)) :]
    return text
