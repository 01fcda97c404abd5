"""Finds a character's name among the lines above its tables.

The name is the line that stands out most, leaving aside those that say what they are, such as a
byline or the subheading `Moves`. Where two lines could be the name, the choice is reported.
"""

import re
from dataclasses import dataclass, replace

from matrixc.core.diagnostics import Diagnostic, Label
from matrixc.core.names import name_key
from matrixc.core.prose import shortened
from matrixc.matrix.parse.errors import messages
from matrixc.matrix.parse.lines.phrases import Description
from matrixc.matrix.parse.lines.statements import Statement, free_text

STOPS = (".", "!", "?")
_TALLY = re.compile(r"[0-9]+ +[a-z].*|\w+ +[x×] ?[0-9]+")
_EPITHETS = ("the ", "a ", "an ", "aka ", "a.k.a", "or,", "(", '"')


@dataclass(slots=True)
class Introduction:
    """The lines above a character's first set, divided at its name."""

    preface: list[Statement]
    name: Statement | None
    below: list[Statement]
    doubt: Diagnostic | None = None
    rival: Statement | None = None
    """Another line that might have been the name."""
    has_subtitle: bool = False
    """Whether that line stands below the name."""

    def dismiss_rival_above(self) -> None:
        if not self.has_subtitle and self.name and "\t" not in self.name.text:
            self.doubt = None


def read_introduction(lines: list[Statement], stem: str, *, is_first: bool = True) -> Introduction:
    """Read the lines above a character's first set. `stem` is the name of the file."""
    lines = [each.as_prose() if _is_title_like_header(each) else each for each in lines]
    at = _likeliest(lines)
    if at is None:
        return Introduction([], None, lines)
    at, rival, is_sure = _contest(lines, at, stem, is_first)
    name, *beside = _split_cells(lines[at])
    intro = Introduction(lines[:at], name, [*beside, *lines[at + 1 :]])
    if rival is not None:
        intro.rival, intro.has_subtitle = lines[rival], rival > at
    if intro.rival and not is_sure:
        found = messages.RIVAL_NAME.at(lines[at].line.span(), name=shortened(name_of(lines[at])))
        other = Label(intro.rival.line.span(), "but this could be the name too")
        intro.doubt = replace(found, related=(other,))
    elif "\t" in name.text and not _is_labelled(name):
        intro.doubt = messages.NAME_OF_CELLS.at(name.line.span(), name=shortened(name_of(name)))
    elif name.line.is_cells and name.caption.kind == "FILE_TITLE" and not _is_title(name):
        # A spreadsheet's top row is as often its title as a name.
        intro.doubt = messages.RIVAL_NAME.at(name.line.span(), name=shortened(name_of(name)))
    return intro


def name_of(line: Statement) -> str:
    """Return the name that a line gives, without any `#` or `Name:`."""
    return free_text(line.caption.rest if _is_labelled(line) else line.unmarked)


def may_be_name(line: Statement) -> bool:
    if not line.prose or not name_of(line) or line.is_field or line.caption.kind == "PORTRAIT":
        return False
    return _is_title(line) or not (line.ends_row or (line.rule and line.rule.moment))


def is_subheading(line: Statement) -> bool:
    """Return whether a line is marked as a heading, or names a section as `Backstory` does."""
    return line.caption.kind == "SECTION" or (_is_title(line) and not _is_labelled(line))


def has_described_name(lines: list[Statement]) -> bool:
    """Return whether a line that may be a name stands right above a `>` line."""
    return bool(_described(lines, {at for at, each in enumerate(lines) if may_be_name(each)}))


def _likeliest(lines: list[Statement]) -> int | None:
    """Return the index of the line that is most likely the character's name, if any can be."""
    kinds = {at: each.caption.kind for at, each in enumerate(lines) if may_be_name(each)}
    names = [at for at in kinds if not kinds[at] and not is_sentence(name_of(lines[at]))]
    # The first `Name:` settles it, unless a plain name comes before that.
    first = next((at for at in kinds if kinds[at] == "NAME_LABEL" or at in names[:1]), None)
    if first is None:
        unfit = {at for at in kinds if kinds[at] in ("BY", "SECTION") or lines[at].field}
        candidates = {at for n, at in enumerate(kinds) if n == 0 or at not in unfit}
    elif kinds[first]:
        return first
    else:
        # `Specimen: X` is a field below a name, but may itself be the name.
        candidates = {at for at in kinds if kinds[at] in ("", "FILE_TITLE")}
        candidates |= {at for at in kinds if kinds[at] == "FIELD" and at < first}
    described = _described(lines, candidates)
    return max(candidates, key=lambda at: _rank(lines[at], at, at in described), default=None)


def _rank(line: Statement, at: int, is_described: bool) -> tuple[bool, int, int]:
    """Return a key by which the likeliest name sorts last.

    Of lines with the same mark the last wins, since titles come first. Of unmarked ones, the first.
    """
    if is_described:
        mark = int(_stands_out(line))
    else:
        # The last line of a wrapped description can be in capitals by chance: `P228.`
        is_unpunctuated = line.text.isupper() and not line.text.endswith((".", ","))
        marks = (line.follows_banner, line.text.isupper(), is_unpunctuated, _is_title(line))
        mark = max(strength * is_so for strength, is_so in enumerate(marks, 1))
    return is_described, mark, at if mark else -at


def _described(lines: list[Statement], candidates: set[int]) -> set[int]:
    """Return the candidates that are the last one above a `>` line, with only captions between."""
    found, latest = set(), None
    for at, line in enumerate(lines):
        if line.is_description and latest is not None:
            found.add(latest)
        if at in candidates:
            latest = at
        elif not is_caption(line):
            latest = None
    return found


def _contest(
    lines: list[Statement], at: int, stem: str, is_first: bool
) -> tuple[int, int | None, bool]:
    """Weigh the likeliest name against any rival. Return winner, loser, and whether it is sure."""

    def names_file(index: int) -> bool:
        return name_key(name_of(lines[index])) == name_key(stem)

    if (above := _rival_above(lines, at)) is not None:
        lower, is_next = name_of(lines[at]), above == at - 1
        is_prose = is_sentence(lower) and (lower.endswith(STOPS) or is_next)
        if is_prose or _TALLY.fullmatch(lower) or not is_first or names_file(above):
            return above, at, True
        if is_next and lower.lower().startswith(_EPITHETS) and not names_file(at):
            return above, at, False
        return at, above, names_file(at)
    below = next((n for n in range(at + 1, len(lines)) if _is_labelled(lines[n])), None)
    if below is None or not is_first or names_file(at):
        return at, None, True
    # Right under a name, `Name:` may give the fighter's real one.
    if names_file(below) or lines[below].line.span().line > lines[at].line.span().line + 1:
        return below, at, names_file(below)
    return at, below, False


def _rival_above(lines: list[Statement], name: int) -> int | None:
    """Return the line above the likeliest name, on its page, of which that may be a subheading."""
    if _is_labelled(lines[name]):
        return None
    is_prose = is_sentence(name_of(lines[name]))
    for at in reversed(range(name)):
        line = lines[at]
        if lines[at + 1].tops_page:
            break
        if may_be_name(line) and not (line.caption.kind or is_sentence(name_of(line))):
            is_first_line = at == 0 and (is_prose or all(map(is_caption, lines[1:name])))
            if is_first_line or _stands_out(line):
                return at
    return None


def _split_cells(name: Statement) -> list[Statement]:
    """Split a spreadsheet's row that has the name, and beside it a description or a byline."""
    cut = name.text.find("\t")
    if cut < 0 or _is_labelled(name):
        return [name]
    line = replace(name.line.slice(cut).strip(), is_heading=False)
    rest = Statement(line, Description())
    rest = rest if line.text.lstrip("| \t").startswith(">") else rest.as_prose()
    if rest.is_description or is_sentence(line.text) or is_caption(rest):
        return [replace(name, line=name.line.slice(0, cut).strip()), rest]
    return [name]


def is_caption(line: Statement) -> bool:
    """Return whether a line says what it is, as a byline or a field does."""
    return bool(line.prose and line.caption.kind)


def _is_labelled(line: Statement) -> bool:
    return line.caption.kind == "NAME_LABEL"


def _is_title(line: Statement) -> bool:
    """Return whether the document's own format, a `#` or `Name:` marks a line as a title."""
    return line.line.is_heading or line.unmarked != line.text or _is_labelled(line)


def _stands_out(line: Statement) -> bool:
    return _is_title(line) or line.text.isupper()


def _is_title_like_header(line: Statement) -> bool:
    """Return whether a line is a title such as `# Moves`, which above every set heads no table."""
    header = line.header
    return header is not None and header.titles <= 2 and not header.columns and _is_title(line)


def is_sentence(text: str) -> bool:
    """Return whether text reads as prose and not as a name: `A cook.`, `Queen of the night`."""
    words = text.split()
    if len(words) == 1:
        return text.endswith(".") and not text.isupper()
    return bool(words) and words[-1].islower() and (len(words) > 2 or text.endswith(STOPS))
