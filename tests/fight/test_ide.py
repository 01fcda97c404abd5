from matrixc.core.ide import Cursor
from matrixc.fight.ide import CardsAnalysis
from matrixc.fight.syntax import EffectLine
from tests.fight.compiling import KINDS, compiled, kind_of


def test_every_kind_of_effect_is_offered_under_some_heading():
    offered = set()
    for heading, typed in [
        *((kind, "") for kind in ("WEAPON W", "EQUIPMENT E", "COMPANION C", "ACTION A (set)")),
        ("ARENA Pit", "hex x: "),
    ]:
        cards = compiled(heading)
        analysis = CardsAnalysis(cards.files[0], cards, is_bundled=lambda path: False)
        completions = analysis.complete(Cursor(2, len(typed) + 1, typed))
        offered |= {choice.text for choice in completions.choices if choice.kind == "effect"}
    (card,) = compiled("\n".join(["WEAPON W", *offered])).definitions
    assert {kind_of(rule.effect) for rule in card.lines(EffectLine)} >= set(KINDS)
