from typing import get_args

from matrixc.core.ide import Cursor
from matrixc.fight import effects as fx
from matrixc.fight.ide import CardsAnalysis
from tests.fight.compiling import compiled, every_effect


def test_every_kind_of_effect_is_offered_under_some_heading():
    offered = set()
    for heading, typed in [
        *((kind, "") for kind in ("WEAPON W", "EQUIPMENT E", "COMPANION C", "ACTION A (set)")),
        ("ARENA Pit", "hex x: "),
    ]:
        cards = compiled(heading)
        analysis = CardsAnalysis(cards.files[0], cards, is_bundled=lambda path: False)
        completions = analysis.complete(Cursor(2, len(typed) + 1, typed))
        offered |= {choice.text for choice in completions.choices}
    known = [*every_effect(1), *every_effect(2)]
    assert {type(effect) for effect in known if str(effect) in offered} == set(get_args(fx.Effect))
