"""Warns of text that seems to say more than the engine will play."""

import re
from collections.abc import Iterator

from matrixc.core.diagnostics import Check, Diagnostic, Fix, Label, Severity
from matrixc.core.prose import shortened
from matrixc.core.source import Span
from matrixc.fight.effects import Effect
from matrixc.fight.parse.lines import try_line
from matrixc.fight.parse.remedies import governed_by
from matrixc.fight.syntax import Definition, EffectLine, Flavour, Item

_PIT = "ARENA Pit\n  map\n    A L B\n  hex L: -1 move\n"

INDENTED_EFFECT = Check(
    "indented-effect",
    Severity.WARNING,
    finds="An effect that is indented under a `hex` line, an `if` or a trigger.",
    why="Each line stands alone, however it is indented. So the effect holds in the whole arena, "
    "or whatever the energy, or without waiting for the trigger.",
    bad=_PIT + "    at end of turn: burn self\n",
    good=_PIT + "  hex L: at end of turn: burn self\n",
)

EFFECT_IN_TEXT = Check(
    "effect-in-text",
    Severity.WARNING,
    finds="A name or flavour text that reads like an effect which the card does not have.",
    why="Such text is printed, and never played.",
    bad="WEAPON Bow\n> 3 uses.\n  costs 1\n  +2 attack\n",
    good="WEAPON Bow\n  costs 1\n  +2 attack\n  3 uses\n",
)

_BETWEEN_CLAUSES = re.compile(r"[.,;!()\[\]]")
_BONUS = re.compile(r"(?<!\w)[-+−–][0-9]{1,2} (move|attack|block)\b", re.IGNORECASE)


def check_unplayed(definition: Definition) -> Iterator[Diagnostic]:
    yield from (_indented(rule, above) for rule, above in definition.indented.items())
    if definition.place is None or not definition.is_whole:
        return
    played = {step for rule in definition.lines(EffectLine) for step in rule.effect.steps}
    texts = [(line.text, line.span) for line in definition.lines(Flavour)]
    # A name may well be an effect's own words, as in `ACTION Draw 2`, but not in brackets.
    texts.append((definition.name.text.partition("(")[2], definition.name.span))
    for text, span in texts:
        unplayed = (e for e in _effects_in(text) if e.step not in played)
        if effect := next(unplayed, None):
            yield _in_text(effect, span)


def _indented(rule: EffectLine, above: EffectLine) -> Diagnostic:
    """Return a warning that offers the effect with the hex, `if` and trigger of the line above."""
    meant = str(governed_by(above, rule))
    hint, fix = "if it is right as it is, indent it like the other lines", None
    if meant != str(rule.effect):
        hint = f"write `{shortened(meant, 70)}`; or, {hint}"
        fix = Fix(f"Change to `{shortened(meant)}`", rule.span, meant)
    holds = "holds in the whole arena" if above.hex else "stands by itself"
    return INDENTED_EFFECT.at(
        rule.span,
        f"`{shortened(str(rule.effect))}` {holds}, although it is indented",
        hint=hint,
        fix=fix,
        related=[Label(above.span, "it does not belong to this line")],
    )


def _effects_in(text: str) -> Iterator[Effect]:
    """Yield the effects that clauses of `text` spell, and any bonus in the midst of one."""
    clauses = [*_BETWEEN_CLAUSES.split(text), *(bonus[0] for bonus in _BONUS.finditer(text))]
    for clause in clauses:
        # One word, such as `Blocked!`, is only an exclamation.
        item = try_line(clause) if " " in clause.strip() else None
        if isinstance(item, Item) and isinstance(item.statement, EffectLine):
            yield item.statement.effect


def _in_text(effect: Effect, span: Span) -> Diagnostic:
    return EFFECT_IN_TEXT.at(
        span,
        f"`{shortened(str(effect))}` is only text here, and is not played",
        hint="give the effect a line of its own, with no `>`; "
        "or, for a rule that only people can play, start the line with `rule:`",
    )
