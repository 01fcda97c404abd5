"""Compiling card text in tests, and random cards to compile."""

from pathlib import Path

from hypothesis import strategies as st

from matrixc.fight import effects as fx
from matrixc.fight.parse.parser import parse_cards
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


def every_effect(number=2):
    instants = [
        fx.Heal(number),
        *(fx.Cure(condition) for condition in fx.Condition),
        *(fx.Inflict(condition, target) for condition in fx.Condition for target in fx.Target),
        *(kind(number, target) for kind in (fx.Damage, fx.Discard) for target in fx.Target),
        *(fx.Push(number), fx.Pull(number), fx.Draw(number)),
    ]
    plain = [
        *(
            fx.Bonus(box, n, target)
            for box in fx.Box
            for n in (number, -number)
            for target in fx.Target
        ),
        *(fx.Save(number, lowest) for lowest in range(1, 7)),
        *(fx.Range(number), fx.Shoot(number), fx.WinSet()),
        *map(fx.Immune, fx.Condition),
        *(fx.Reroll(box, number) for box in (fx.Box.ATTACK, fx.Box.BLOCK)),
        *instants,
        *(fx.Triggered(trigger, instant) for trigger in fx.Trigger for instant in instants),
    ]
    conditional = [fx.Conditional(4, at % 2 == 0, effect) for at, effect in enumerate(plain)]
    return [*plain, fx.Blocked(), fx.Uses(number), fx.Note("No biting."), *conditional]


@st.composite
def damaged(draw, text=EVERY_KIND):
    """`text` after a few careless edits."""
    pieces = st.sampled_from([*"\n\t .,:()/>#-+x0é火", "//", "map\n", "\nDECK ", "\n\n", "  "])
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(pieces | st.just("")) + text[at + draw(st.integers(0, 6)) :]
    return text
