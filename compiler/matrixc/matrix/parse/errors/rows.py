"""Works out why a row's cells cannot be read, and what its author probably meant."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from matrixc.core.diagnostics import Diagnostic, Fix
from matrixc.core.prose import shortened
from matrixc.core.source import Line
from matrixc.matrix.effects import Action
from matrixc.matrix.parse.errors import messages, played_forms
from matrixc.matrix.parse.errors.advice import ACTION, CHOICE, advice_on
from matrixc.matrix.parse.errors.typos import OTHER_WORDING, NearMiss, clear_typo, near_miss
from matrixc.matrix.parse.errors.unplayed import qualifier
from matrixc.matrix.parse.errors.vocabulary import find_rule
from matrixc.matrix.parse.lines.grammar import ends_in_action, prose_of
from matrixc.matrix.parse.lines.phrases import ActionWords, Row
from matrixc.matrix.syntax import CounterNames, Extent
from matrixc.matrix.tables import Mode, Outcome

_AND = re.compile(r"[ ,;&+]*(?:(?:and|then) +)?")
_OTHERWISE = re.compile(r"\W*(?:otherwise|(?:or +)?else|if +(?:not?|you +can(?:'t|not)))\b", re.I)
_SHARED_BRACKET = re.compile(
    r"\[(?P<effects>[^\[\]]+?)(?:[,;]| and| then) (?P<action>[^\[\],;]+)\]$"
)
_PASS = Outcome("", Action.PASS).instruction
_USUAL_ENDS = [Outcome("", each).instruction for each in (Action.PASS, Action.AGAIN, Action.WIN)]
_REACH = 60


@dataclass(frozen=True, slots=True)
class RowErrors:
    """The errors that one row can have. `sets` are the names that a `Go to` could mean."""

    line: Line
    row: Row
    sets: Collection[str]
    counters: CounterNames
    name: str = ""

    def too_many_cells(self, surplus: Extent, *, has_two_outcomes: bool) -> Diagnostic:
        path = self.line.source.path.lower()
        cure = "take out the extra tab or `|`; for a `|` in the text, write `\\|`"
        if path.endswith((".csv", ".xlsx", ".docx")):
            cure = "move its words into the maneuver, or give its column the header `Notes`"
        if path.endswith(".csv"):
            cure += "\nif a comma is part of the text, put the whole cell in double quotes"
        message = messages.TWO_OUTCOMES if has_two_outcomes else messages.TOO_MANY_CELLS
        return message.at(surplus.span(self.line), cure=cure)

    def short_of_a_cell(self, columns: Sequence[Mode]) -> Diagnostic:
        typo = self.typo_between(self.row.text_start, self.row.rest.actions[-1].start)
        span, (first, second) = self.line.span(self.row.rolls[0].start), columns
        return typo or messages.SHORT_OF_A_CELL.at(span, first=first.column, second=second.column)

    def missing_comma(self, move: ActionWords, passing: ActionWords) -> Diagnostic:
        meant = Outcome("", Action.PASS, move.target.upper(), move.back).instruction
        return messages.MISSING_COMMA.at(self.line.span(move.start, passing.end), meant=meant)

    def words_after(self, action: Extent, end: int) -> Diagnostic:
        span = self.line.span(min(action.end + 1, end), end)
        return messages.WORDS_AFTER_ACTION.at(span, action=action.of(self.line.text))

    # A mistyped action

    def typo_between(self, start: int, stop: int) -> Diagnostic | None:
        """Find a mistyped action that was meant to end the first of two cells."""
        text = self.line.text
        for gap in re.finditer(r"(?<=[^ \t|])[ \t|]", text[start:stop]):
            if miss := clear_typo(text, start + gap.start(), self.sets, after=start):
                return self._mistyped(miss, start)
        return None

    def typo_before_pass(self, start: int, passing: ActionWords) -> Diagnostic | None:
        """Find `Got to E, [other turn]`, which would pass for a maneuver and `[other turn]`."""
        text = self.line.text
        before = text[start : passing.start].rstrip()
        if not (before.endswith(",") or before[-1:].isupper()):
            return None
        miss = near_miss(text, start + len(before), self.sets, after=start)
        if miss is None or miss.meant.target is None:
            return None
        is_meant = miss.typos <= 1 or before.endswith(",") or "set" in miss.of(text).lower()
        return self._mistyped(miss, start, then=",") if is_meant else None

    def _mistyped(self, miss: NearMiss, start: int, then: str = "") -> Diagnostic:
        """Suggest an action for the cell at `start`, unless the words before change its sense."""
        words = miss.of(self.line.text)
        if found := qualifier(self.line.text[start : miss.start], words):
            return self._not_an_action(start + found[0], miss.end, found[1])
        meant = miss.meant.instruction + then
        return messages.MISTYPED_ACTION.at(miss.span(self.line), words=words, meant=meant)

    def _not_an_action(self, start: int, end: int, advice: str) -> Diagnostic:
        span, words = self.line.span(start, end), shortened(self.line.text[start:end])
        has_advice = advice not in ("", ACTION)
        message = messages.RULE_FOR_ACTION if has_advice else messages.NOT_AN_ACTION
        return message.at(span, words=words, advice=advice)

    # A cell that does not end in an action

    def no_action(self, cell: Extent, *, is_alone: bool) -> Diagnostic:
        """With `is_alone`, `cell` is a column that was meant to hold only an action."""
        text, words = self.line.text, cell.of(self.line.text)
        if fault := self._action_in_bracket(cell) or self._ends_in_effect(cell):
            return fault
        # An action within a bracket is not the cell's.
        ends = (at.end for at in self.row.rest.brackets if cell.start < at.end < cell.end)
        last_bracket = max(ends, default=cell.start)
        if miss := self._likeliest_action(cell, is_alone):
            return self._mistyped(miss, cell.start)
        free = _without_effects(words)
        rule = find_rule(free, self.sets, self.counters)
        advice = advice_on(free, self.counters) if rule else ""
        if is_alone:
            return self._not_an_action(cell.start, cell.end, advice)
        if rule and (advice != ACTION or "twice" in free):
            return self._not_an_action(cell.start + rule.start, cell.start + rule.end, advice)
        for end in range(cell.end - 1, max(last_bracket, cell.end - _REACH), -1):
            miss = clear_typo(text, end, self.sets, after=cell.start) if text[end] == " " else None
            if miss and not miss.typos:
                return self.words_after(miss, cell.end)  # `YOU WIN the match`
        span = cell.span(self.line) if words else self.line.span()
        # Words in capitals may be an action of the author's own, which ours would overrule.
        if not words or words.split()[-1].isupper():
            return messages.NO_ACTION.at(span)
        after = span._replace(line=span.end_line, column=span.end_column)
        fixes = (Fix(f"End with `{each}`", after, f"  {each}") for each in _USUAL_ENDS)
        return messages.NO_ACTION.at(span).offering(fixes)

    def _likeliest_action(self, cell: Extent, is_alone: bool) -> NearMiss | None:
        text = self.line.text
        if is_alone and (name := cell.of(text).upper()) in self.sets:
            return NearMiss(cell.start, cell.end, Outcome("", Action.GOTO, name), OTHER_WORDING)
        miss = self._by_name(cell) or near_miss(text, cell.end, self.sets, after=cell.start)
        if miss is None or (miss.typos <= 1 and not is_alone):
            return miss
        # A looser likeness must hold for the whole clause: `goes to A` is not `to A`.
        before = text[cell.start : miss.start]
        is_whole = before.endswith("  ") or not before.rstrip()[-1:].isalnum()
        return miss if is_whole or not (is_alone or text[miss.start].islower()) else None

    def _by_name(self, cell: Extent) -> NearMiss | None:
        """Find `NOVA WINS` on Nova's own sheet."""
        words = "|".join(re.findall(r"\w+", self.name)[:20]) or "you"
        pattern = re.compile(rf"\b(?:(?:{words})[ -]+)+(?:(wins)|loses)[.!]*$", re.IGNORECASE)
        found = pattern.search(self.line.text, max(cell.start, cell.end - _REACH), cell.end)
        meant = Outcome("", Action.WIN if found and found[1] else Action.LOSE)
        return NearMiss(*found.span(), meant, 1) if found else None

    def _action_in_bracket(self, cell: Extent) -> Diagnostic | None:
        """Find `[use 1 Ammo, go again]`."""
        found = _SHARED_BRACKET.search(self.line.text, cell.start, cell.end)
        if found is None:
            return None
        action = _PASS if f"[{found['action'].lower()}]" == _PASS else found["action"]
        meant = f"[{found['effects']}] {action}"
        brackets = prose_of(meant).brackets
        if (
            not (brackets and brackets[0].rule and ends_in_action(meant))
            or brackets[0].places.guard
        ):
            return None
        return messages.ACTION_IN_BRACKET.at(self.line.span(*found.span()), meant=meant)

    def _ends_in_effect(self, cell: Extent) -> Diagnostic | None:
        line, text = self.line, self.line.text
        actions = [each for each in self.row.rest.actions if cell.start <= each.start < cell.end]
        if actions and self._has_otherwise(actions[0]):
            return messages.OTHERWISE.at(line.span(actions[0].end, cell.end))
        start, is_played = cell.end, True
        for bracket in reversed(self.row.rest.brackets):
            if cell.start <= bracket.start and _AND.fullmatch(text, bracket.end, start):
                start, is_played = (
                    bracket.start,
                    is_played and bool(bracket.places.guard or bracket.played(self.counters)),
                )
        effects = text[start : cell.end]
        if not effects:
            after = actions[-1].end if actions else cell.start
            clause = played_forms.last_clause(line, after, cell.end, self.sets, self.counters)
            if clause is None:
                return None
            start, effects = clause.start, clause.meant
        action = next((each for each in reversed(actions) if each.start < start), None)
        if action and _AND.fullmatch(text, action.end, start):
            span, words = line.span(action.start, cell.end), action.of(text)
            return messages.EFFECT_AFTER_ACTION.at(span, action=words, meant=f"{effects} {words}")
        if is_played and not action:
            span, words = line.span(start, cell.end), shortened(text[start : cell.end])
            return messages.EFFECT_ALONE.at(span, words=words, meant=f"{effects} {_PASS}")
        return None

    def _has_otherwise(self, action: ActionWords) -> bool:
        has_price = any(at.has_price for at in self.row.rest.brackets if at.end <= action.start)
        return has_price and bool(_OTHERWISE.match(self.line.text, action.end))

    # A cell that seems to have two actions

    def effect_between(
        self, start: int, first: ActionWords, last: ActionWords
    ) -> Diagnostic | None:
        """Find an effect that makes the cell at `start` seem to have two actions."""
        if self._has_otherwise(first):
            span = self.line.span(first.end, last.end)
            fix = Fix("Remove the words", span, "") if last.only_passes else None
            return replace(messages.OTHERWISE.at(span), fix=fix)
        end = first.end + self.line.text.startswith(")", first.end)
        clause = played_forms.last_clause(self.line, start, end, self.sets, self.counters)
        if clause is None or first.action is not Action.GOTO or clause.start >= first.start:
            return None
        return messages.UNBRACKETED_EFFECT.at(clause.span(self.line), meant=clause.meant)

    def two_readings(
        self, start: int, first: ActionWords, last: ActionWords, *, are_adjacent: bool = False
    ) -> Diagnostic:
        """Explain the cell at `start`, in which `first` may be an action or part of the text."""
        text = self.line.text
        early, late = first.of(text), last.of(text)
        if text[first.end : last.start].strip(" ,").lower() in ("or", "/"):
            return self._not_an_action(first.start, last.end, CHOICE)
        if found := qualifier(text[start : first.start], early):
            return self._not_an_action(start + found[0], first.end, found[1])
        cure = f"if `{early}` is the action, end the row there"
        cure += " (two outcomes need the header `#  If Friend  If Enemy`)"
        if are_adjacent and first.action is Action.GOTO and last.action is Action.PASS:
            cure = f"to move and then pass, write `{early.rstrip('.!')}, {late}`"
        span = self.line.span(first.start, last.end)
        maneuver = shortened(" ".join(text[start : last.start].split()), 70)
        return messages.TWO_READINGS.at(span, cure=cure, maneuver=maneuver, first=early, last=late)


def _without_effects(text: str) -> str:
    """Blank out the effects that other words follow, as those are written as they should be."""
    for bracket in prose_of(text).brackets:
        if bracket.end < len(text):
            text = text[: bracket.start].ljust(bracket.end) + text[bracket.end :]
    return text
