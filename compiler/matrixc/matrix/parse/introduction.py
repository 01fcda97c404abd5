"""Divides the text above a character's tables into preface, name, byline and description.

The name is the line that stands out most, leaving aside those that say what they are, such as a
byline or the subheading `Moves`. Where two lines could be the name, the choice is reported.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.names import name_key
from matrixc.matrix.parse import guesses
from matrixc.matrix.parse.cells import free_text
from matrixc.matrix.parse.classify import Statement
from matrixc.matrix.parse.lines import (
    Caption,
    Description,
    Header,
    Prose,
    caption_of,
    field_of,
    parse_line,
)
from matrixc.matrix.syntax import Comments, Text

_TALLY = re.compile(r"[0-9]+ +[a-z].*|\w+ +[x×] ?[0-9]+")
_STOPS = (".", "!", "?")
_EPITHETS = ("the ", "a ", "an ", "aka ", "a.k.a", "or,", "(", '"')


@dataclass(slots=True)
class Introduction:
    preface: list[Statement] = field(default_factory=list)
    name: Statement | None = None
    byline: Text | None = None
    portrait: Text | None = None
    description: list[Statement] = field(default_factory=list)
    closing_comments: tuple[str, ...] = ()
    """The subheadings after the description, as comments for the first set."""
    has_subtitle: bool = False
    """Whether another line that might have been the name stands below it."""
    doubt: Diagnostic | None = None
    rival_comments: Comments = field(default_factory=Comments)

    def dismiss_rival_above(self) -> None:
        """Withdraw the doubt if the name's rival stands above it."""
        if not self.has_subtitle and self.name and "\t" not in self.name.line.text:
            self.doubt = None


def read_introduction(lines: list[Statement], stem: str, *, is_first: bool = True) -> Introduction:
    """Read the lines above a character's first set. `stem` is the name of the file."""
    lines = [_as_title(each) for each in lines]
    at = _find_name(lines)
    if at is None:
        nameless = Introduction()
        _describe(nameless, lines)
        return nameless
    rival = _rival(lines, at)
    doubt = None
    if rival is not None:
        upper, lower = (name_of(lines[each]) for each in (rival, at))
        is_prose = _is_sentence(lower) and (lower.endswith(_STOPS) or rival == at - 1)
        is_prose |= bool(_TALLY.fullmatch(lower))
        is_subtitle = is_prose or not is_first or name_key(upper) == name_key(stem)
        is_sure = is_subtitle or name_key(lower) == name_key(stem)
        if is_subtitle or (not is_sure and lower.lower().startswith(_EPITHETS) and rival == at - 1):
            at, rival = rival, at
        if not is_sure:
            doubt = guesses.guessed_name(_named(lines[at]), _named(lines[rival]))
    elif is_first and name_key(name_of(lines[at])) != name_key(stem):
        labelled = (n for n in range(at + 1, len(lines)) if _caption(lines[n]).kind == "NAME_LABEL")
        rival = next(labelled, None)
        if rival is not None:
            # Right under a name, `Name:` may give the fighter's real one.
            is_filed = name_key(name_of(lines[rival])) == name_key(stem)
            if is_filed or lines[rival].text.span.line > lines[at].text.span.line + 1:
                at, rival = rival, at
            if not is_filed:
                doubt = guesses.guessed_name(_named(lines[at]), _named(lines[rival]))
    name, *beside = _split_cells(lines[at])
    if doubt is None and "\t" in name.line.text and _caption(name).kind != "NAME_LABEL":
        doubt = guesses.name_of_cells(_named(name))
    introduction = Introduction(lines[:at], name, doubt=doubt)
    if rival is not None:
        introduction.has_subtitle = rival > at
        introduction.rival_comments = lines[rival].comments
    _describe(introduction, [*beside, *lines[at + 1 :]])
    return introduction


def name_of(statement: Statement) -> str:
    """Return the name that a line gives, without any `#` or `Name:`."""
    caption = _caption(statement)
    return free_text(caption.rest if caption.kind == "NAME_LABEL" else _unmarked(statement))


def may_be_name(statement: Statement) -> bool:
    if not isinstance(statement.phrase, Prose) or not name_of(statement):
        return False
    if statement.is_field or _caption(statement).kind == "PORTRAIT":
        return False
    return _is_title(statement) or not statement.ends_row


def is_subheading(statement: Statement) -> bool:
    """Return whether a line is marked as a heading, or names a section as `Backstory` does."""
    caption = _caption(statement).kind
    return caption == "SECTION" or (_is_title(statement) and caption != "NAME_LABEL")


def has_described_name(lines: list[Statement]) -> bool:
    """Return whether a line that may be a name stands right above a `>` line."""
    return bool(_before_description(lines, [at for at, x in enumerate(lines) if may_be_name(x)]))


def _as_title(statement: Statement) -> Statement:
    """Read `# Moves` as a title where it stands above every set, and so heads no table."""
    phrase = statement.phrase
    is_title = isinstance(phrase, Header) and phrase.titles <= 2 and not phrase.columns
    return statement.as_prose() if is_title and _is_title(statement) else statement


def _find_name(lines: list[Statement]) -> int | None:
    """Return the index of the line that is most likely the character's name, if any can be."""
    candidates = [at for at, each in enumerate(lines) if may_be_name(each)]
    kinds = {at: _caption(lines[at]).kind for at in candidates}
    plain = [at for at in candidates if kinds[at] in ("", "FILE_TITLE")]
    names = [at for at in plain if not kinds[at] and not _is_sentence(name_of(lines[at]))]
    labelled = [at for at in candidates if kinds[at] == "NAME_LABEL"]
    if labelled and not (names and names[0] < labelled[0]):
        return labelled[0]
    if names:
        # `Specimen: X` is a field below a name, but may itself be the name.
        candidates = sorted(
            {*plain, *(at for at in kinds if kinds[at] == "FIELD" and at < names[0])}
        )
    else:
        candidates = [
            at
            for at in candidates
            if at == candidates[0]
            or not (kinds[at] in ("BY", "SECTION") or field_of(lines[at].line.text))
        ]
    described = set(_before_description(lines, candidates))
    return max(candidates, key=lambda at: _rank(lines[at], at, at in described), default=None)


def _rank(statement: Statement, at: int, is_described: bool) -> tuple[bool, int, int]:
    """Return a key by which the likeliest name sorts last.

    Of lines with the same mark the last wins, since titles come first. Of unmarked ones, the first.
    """
    text = statement.line.text
    if is_described:
        mark = int(_is_title(statement) or text.isupper())
    else:
        # The last line of a wrapped description can be in capitals by chance: `P228.`
        is_unpunctuated = text.isupper() and not text.endswith((".", ","))
        marks = (statement.follows_banner, text.isupper(), is_unpunctuated, _is_title(statement))
        mark = max(strength * is_so for strength, is_so in enumerate(marks, 1))
    return is_described, mark, at if mark else -at


def _before_description(lines: list[Statement], candidates: list[int]) -> list[int]:
    """Return the candidates that are the last one above a `>` line, with only captions between."""
    found, latest, allowed = [], None, set(candidates)
    for at, statement in enumerate(lines):
        if isinstance(statement.phrase, Description) and latest is not None:
            found.append(latest)
        if at in allowed:
            latest = at
        elif not _is_caption(statement):
            latest = None
    return found


def _rival(lines: list[Statement], name: int) -> int | None:
    """Return the line above the likeliest name, on its page, of which that may be a subheading."""
    if _caption(lines[name]).kind == "NAME_LABEL":
        return None
    is_sentence = _is_sentence(name_of(lines[name]))
    for at in reversed(range(name)):
        statement = lines[at]
        if lines[at + 1].tops_page:
            break
        if not may_be_name(statement) or _caption(statement).kind:
            continue
        stands_out = _is_title(statement) or statement.line.text.isupper()
        is_first_line = at == 0 and (is_sentence or all(map(_is_caption, lines[1:name])))
        if (stands_out or is_first_line) and not _is_sentence(name_of(statement)):
            return at
    return None


def _split_cells(name: Statement) -> list[Statement]:
    """Split a spreadsheet's row that has the name, and beside it a description or a byline."""
    cut = name.line.text.find("\t")
    if cut < 0 or _caption(name).kind == "NAME_LABEL":
        return [name]
    line = replace(name.line.slice(cut).strip(), is_heading=False)
    rest = Statement(line, parse_line(line.text).phrase or name.phrase, Comments())
    if not isinstance(rest.phrase, Description):
        rest = rest.as_prose()
        if not (_is_sentence(line.text) or _caption(rest).kind):
            return [name]
    return [replace(name, line=name.line.slice(0, cut).strip()), rest]


def _describe(introduction: Introduction, lines: list[Statement]) -> None:
    """Share out the lines under the name. A subheading is kept as a comment on the next line."""
    waiting: list[str] = []
    for at, statement in enumerate(lines):
        caption = _caption(statement) if isinstance(statement.phrase, Prose) else Caption("")
        text = _unmarked(statement)
        if caption.kind == "SECTION" and text[0].isupper():
            waiting += (*statement.comments.all, f"// {text}")
            continue
        statement = replace(statement, comments=Comments(tuple(waiting)).then(statement.comments))
        waiting = []
        is_byline = caption.kind == "BY" and not _carries_on(lines, at)
        if is_byline and not introduction.byline:
            author = caption.rest.removesuffix(")") if text[0] == "(" else caption.rest
            introduction.byline = statement.text._replace(text=free_text(author))
        elif caption.kind == "PORTRAIT" and not introduction.portrait:
            path = statement.line.slice(len(statement.line.text) - len(caption.rest))
            introduction.portrait = Text(path.text.strip('"'), path.span(), statement.comments)
        else:
            introduction.description.append(statement)
    introduction.closing_comments = tuple(waiting)


def _carries_on(lines: list[Statement], at: int) -> bool:
    """Return whether a line such as `by Morpheus` is the rest of the sentence above it."""
    if at == 0 or not lines[at].line.text[0].islower():
        return False
    above = lines[at - 1]
    if _is_caption(above) or above.line.text.endswith(_STOPS):
        return False
    is_punctuated = lines[at].line.text.endswith((",", *_STOPS))
    goes_on = at + 1 < len(lines) and not _is_caption(lines[at + 1])
    return is_punctuated or goes_on or not isinstance(above.phrase, Description)


def _named(statement: Statement) -> Text:
    return statement.text._replace(text=name_of(statement))


def _caption(statement: Statement) -> Caption:
    caption = caption_of(_unmarked(statement))
    is_unread_field = not caption.kind and not _is_hash_title(statement.line.text)
    return Caption("FIELD") if is_unread_field and field_of(statement.line.text) else caption


def _is_caption(statement: Statement) -> bool:
    """Return whether a line says what it is, as a byline or a field does."""
    return isinstance(statement.phrase, Prose) and bool(_caption(statement).kind)


def _is_sentence(text: str) -> bool:
    """Return whether text reads as prose and not as a name: `A cook.`, `Queen of the night`."""
    words = text.split()
    if len(words) == 1:
        return text.endswith(".") and not text.isupper()
    return bool(words) and words[-1].islower() and (len(words) > 2 or text.endswith(_STOPS))


def _unmarked(statement: Statement) -> str:
    text = statement.line.text
    return text.lstrip("#").lstrip() if _is_hash_title(text) else text


def _is_title(statement: Statement) -> bool:
    """Return whether the document's own format, a `#` or `Name:` marks a line as a title."""
    is_marked = statement.line.is_heading or _is_hash_title(statement.line.text)
    return is_marked or _caption(statement).kind == "NAME_LABEL"


def _is_hash_title(text: str) -> bool:
    return text.startswith("#") and text.lstrip("#").startswith(" ")
