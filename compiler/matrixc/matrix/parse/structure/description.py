"""Shares out the lines around a name among preface, byline, portrait, fields and description."""

import re

from matrixc.core.prose import shortened
from matrixc.core.text import unescape_slashes
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.errors.rules import BracketReader, read_rule
from matrixc.matrix.parse.errors.strays import is_of_a_table, stray_line
from matrixc.matrix.parse.errors.vocabulary import IN_PROSE, find_rule
from matrixc.matrix.parse.lines.statements import Statement, free_text
from matrixc.matrix.parse.structure.names import STOPS, Introduction, is_caption, is_sentence
from matrixc.matrix.parse.structure.paragraphs import is_rule, paragraphs
from matrixc.matrix.syntax import CharacterSyntax, Comments, CounterNames, Field, Text
from matrixc.matrix.tables import Counter

_LIVES = re.compile(r"(?:[-*•] ?)*(?:lives\W*[:=]|\d+ lives\b(?! \w))", re.IGNORECASE)


def describe(character: CharacterSyntax, intro: Introduction) -> list[str]:
    """Fill in the character. Subheadings become comments; return those that no line follows."""
    # Earlier pages, such as the rulebook's, are about the game and not about this character.
    lines = [*intro.preface, *filter(None, [intro.name])]
    page = max((at for at, each in enumerate(lines) if each.tops_page), default=0)
    for at, each in enumerate(intro.preface):
        if not _is_stray(character, each):
            character.preface.append(each.as_text())
            if _belongs_under_name(each, at >= page):
                found = messages.FIELD_ABOVE_NAME.at(each.line.span(), words=shortened(each.text))
                character.report(found, each.comments)
    if intro.doubt:
        rivals = intro.rival.comments if intro.rival else Comments()
        character.report(intro.doubt, character.name.comments.then(rivals))
    character.notes += (
        note for x in (*intro.preface, intro.name) if x and not x.row for note in x.notes
    )
    waiting: list[str] = []
    for at, each in enumerate(intro.below):
        (kind, rest), text = each.caption if each.prose else ("", ""), each.unmarked
        if kind == "SECTION" and text[0].isupper():
            waiting += (*each.comments.all, f"// {text}")
            continue
        each.add_comments_above(waiting)
        waiting = []
        if kind == "BY" and not character.byline and not _carries_on(intro.below, at):
            character.byline = each.as_text(
                free_text(rest.removesuffix(")") if text[0] == "(" else rest)
            )
        elif kind == "PORTRAIT" and not character.portrait:
            span = each.line.span(len(each.text) - len(rest))
            character.portrait = Text(rest.strip('"'), span, each.comments)
        else:
            each.hand_over(character)
            if not _is_stray(character, each):
                _add_description(character, each)
    return waiting


def read_special_rules(character: CharacterSyntax, intro: Introduction) -> None:
    """Fill in the character's rules, now that its fields and sets are known."""
    sets, counters = character.set_names, CounterNames(character.fields)
    texts = {each.span: each for each in character.description}
    below = [each for each in intro.below if each.line.span() in texts]
    for paragraph in paragraphs(below):
        first, lines = paragraph[0], tuple(texts[each.line.span()] for each in paragraph)
        if (rule := first.rule) and rule.moment:
            reader = BracketReader(
                first.line, sets, counters, rule.moment, first.comments.keep_as_text
            )
            character.rules.append(read_rule(reader, rule, lines[0]))
        elif rule:
            words = free_text(" ".join(each.text for each in paragraph)[rule.rest :])
            character.table_rules.append(lines[0]._replace(text=words))
            character.description = [at for at in character.description if at not in lines[1:]]
        elif _LIVES.match(first.text) and not first.field:
            fault = messages.UNREAD_LIVES.at(lines[0].span, words=shortened(first.text))
            character.report(fault, first.comments)
        elif is_rule(paragraph, sets, counters):
            character.paragraphs.append(lines)


def _belongs_under_name(line: Statement, may_be_rule: bool) -> bool:
    if line.is_field or line.is_lives_in_words or (line.rule and line.rule.moment):
        return True
    is_judged = may_be_rule and is_sentence(line.text) and not line.is_description
    return is_judged and bool(line.rule or find_rule(line.text, (), least=IN_PROSE))


def _is_stray(character: CharacterSyntax, statement: Statement) -> bool:
    """Set aside a row or a header. One missing heading is one fault, however many rows it had."""
    if statement.rule or not is_of_a_table(statement):
        return False
    if not character.strays:
        character.faults.append(stray_line(statement))
    character.strays.append(statement.as_text())
    return True


def _add_description(character: CharacterSyntax, statement: Statement) -> None:
    words = statement.text.partition(">")[2] if statement.is_description else statement.text
    line = statement.as_text(" ".join(unescape_slashes(words).split()))
    character.description.append(line)
    if statement.prose and (field := statement.field):
        counter = Counter(free_text(field.name.of(statement.text)), *field[1:])
        character.fields.append(Field(counter, field.name.span(statement.line), line))


def _carries_on(lines: list[Statement], at: int) -> bool:
    """Return whether a line such as `by Morpheus` is the rest of the sentence above it."""
    above, text = lines[at - 1], lines[at].text
    if at == 0 or not text[0].islower() or is_caption(above) or above.text.endswith(STOPS):
        return False
    goes_on = at + 1 < len(lines) and not is_caption(lines[at + 1])
    return text.endswith((",", *STOPS)) or goes_on or not above.is_description
