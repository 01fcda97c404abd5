"""`matrixc.toml`: finding the one that applies to a file, and checking what it says."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from pathlib import Path

from matrixc.core.diagnostics import Check, Diagnostic, Severity
from matrixc.core.game import DEFAULT_GAME, PAPERS, Game, ModeNames, Theme
from matrixc.core.names import name_key, nearest
from matrixc.core.prose import listed, shortened
from matrixc.core.source import Source, Span
from matrixc.matrix.parse.lines.grammar import titles_of
from matrixc.readers.errors import TooLargeError, UnreadableError
from matrixc.readers.toml import MOST_BYTES, Key, Toml, read_toml

SETTINGS = "matrixc.toml"
# Notepad adds `.txt`, and Windows then hides it.
_SAVED_AS = (SETTINGS, f"{SETTINGS}.txt")

_LONGEST = {"title": 200, "version": 40, "by": 200, "introduction": 20_000}
_PICTURES = ("cover", "back")
_KEYS = (*_LONGEST, *_PICTURES, "pages", "paper", "ink", "include", "theme", "modes", "targets")
_FONTS = ("font", "title_font")
_THEME = ("colour", "color", *_FONTS, "ink")
_INKS = ("full", "low")
_OTHER_WORDS = {
    **dict.fromkeys(("name", "game"), "title"),
    **dict.fromkeys(("author", "authors", "designer", "creator"), "by"),
    **dict.fromkeys(("intro", "description", "about"), "introduction"),
}
_MODES = ("friend", "enemy")
_SECTION_OF = dict.fromkeys(_MODES, "modes") | dict.fromkeys(("colour", "color", *_FONTS), "theme")
_MODE_NAME = re.compile(r"[^\W\d_]\w*(?:[ '’-]\w+)*")
_LONGEST_MODE_NAME = 30

BAD_SETTING = Check(
    "bad-setting",
    Severity.ERROR,
    finds=f"A line of `{SETTINGS}` that cannot be read, a key that matrixc does not know, "
    "a value that does not suit its key, or a page or font that is missing or damaged.",
    why="The game would be printed without it. `matrixc new --game TITLE` writes a file that "
    "shows every setting.",
)

UNUSED_TARGET = Check(
    "unused-target",
    Severity.WARNING,
    finds=f"A name under `[targets]` in `{SETTINGS}` that no character of the game has.",
    why="The character that was meant would be balanced to 50%.",
)


@dataclass(frozen=True, slots=True, eq=False)
class Settings:
    """One version of a `matrixc.toml`. A wrong setting is reported, and keeps its default."""

    path: Path | None = None
    game: Game = DEFAULT_GAME
    """The settings without pictures, Markdown or fonts, which load to be checked or printed."""
    diagnostics: tuple[Diagnostic, ...] = ()
    pictures: Mapping[str, tuple[str, Span]] = field(default_factory=dict)
    """The paths of `cover` and `back` as they are written, each with its place."""
    targets: Mapping[str, Span] = field(default_factory=dict)
    included: Mapping[str, Span] = field(default_factory=dict)
    introduction: tuple[str, Span] | None = None
    pages: tuple[tuple[str, Span], ...] = ()
    fonts: Mapping[str, tuple[str, Span]] = field(default_factory=dict)


NO_SETTINGS = Settings()


def is_settings(path: Path) -> bool:
    return os.path.normcase(path.name) in _SAVED_AS


def settings_in(folder: Path) -> Path | None:
    return next(filter(os.path.isfile, (folder / name for name in _SAVED_AS)), None)


def find_settings(folder: Path) -> Path | None:
    """Return the `matrixc.toml` in a folder, or else in the nearest folder above it."""
    levels = len(Path(os.path.abspath(folder)).parts)  # noqa: PTH100
    above = (os.path.normpath(folder.joinpath(*[os.pardir] * up)) for up in range(levels))
    return next(filter(None, (settings_in(Path(each)) for each in above)), None)


def load_settings(folder: Path) -> Settings:
    """Return the settings of a folder's game. It is the same object until the file changes."""
    path = find_settings(folder)
    if path is None:
        return NO_SETTINGS
    try:
        with path.open("rb") as file:
            return read_settings(file.read(MOST_BYTES + 1), path)
    except OSError as error:
        message = f"cannot open this file: {error.strerror}"
        hint = "allow reading it, and close it in other programs"
        fault = BAD_SETTING.at(Source(str(path)).start, message, hint=hint)
        return Settings(path, diagnostics=(fault,))


@lru_cache(maxsize=64)
def read_settings(data: bytes, path: Path) -> Settings:
    try:
        toml = read_toml(data, str(path))
        settings, error = _Checker(toml).settings(path), toml.fault
    except UnreadableError as refusal:
        settings, error = Settings(path), refusal
    if error is None:
        return settings
    check = error.check if isinstance(error, TooLargeError) else BAD_SETTING
    fault = check.at(error.span or Source(str(path)).start, error.message, hint=error.hint)
    return replace(settings, diagnostics=(fault,))


def unknown_includes(settings: Settings, bundled: Collection[str]) -> Iterator[Diagnostic]:
    for name, span, hint in _unknown(settings.included, bundled):
        yield BAD_SETTING.at(span, f"there is no bundled character called `{name}`", hint=hint)


def unused_targets(settings: Settings, characters: Collection[str]) -> Iterator[Diagnostic]:
    for name, span, hint in _unknown(settings.targets, characters):
        yield UNUSED_TARGET.at(span, f"this game has no character called `{name}`", hint=hint)


def _unknown(named: Mapping[str, Span], known: Collection[str]) -> Iterator[tuple[str, Span, str]]:
    """Yield each name that is not among `known`, with its place and a hint."""
    by_key = {name_key(each): each for each in known}
    known = by_key.values()
    for name, span in named.items():
        if name_key(name) not in by_key:
            holding = (each for each in known if name_key(name) in name_key(each))
            guess = nearest(name, known) or next(holding, None)
            choices = f"choose from {listed(known, 'or')}" if known else "write its sheet first"
            yield name, span, f"did you mean `{guess}`?" if guess else choices


class _Checker:
    """Takes the valid values from a file, and keeps a diagnostic for each of the others."""

    def __init__(self, toml: Toml) -> None:
        self._toml = toml
        self._faults: list[Diagnostic] = []

    def settings(self, path: Path) -> Settings:
        values, place = self._toml.values, self._toml.place
        self._refuse_other_keys((), values, _KEYS)
        title, version, by, introduction = map(self._prose, _LONGEST)
        paper = self._choice(("paper",), values.get("paper", ""), PAPERS)
        include = self._list("include", "names", '["Jayman", "Agent"]')
        pages = self._list("pages", "files", '["lore.md", "credits.md"]')
        look = self._section("theme", 'colour = "#8a1c2b"')
        game = Game(title, version, by, paper=paper, include=include, theme=self._theme(look))
        game = replace(game, modes=self._modes(), targets=dict(self._targets()))
        pictures, fonts = self._paths((), values, _PICTURES), self._paths(("theme",), look, _FONTS)
        return Settings(
            path,
            game,
            tuple(self._faults),
            pictures,
            {name: place("targets", name).key for name in game.targets},
            dict.fromkeys(game.include, place("include").value),
            (introduction, place("introduction").value) if introduction else None,
            tuple((written, place("pages").value) for written in pages),
            fonts,
        )

    def _paths(
        self, table: Key, given: Mapping[str, object], names: Key
    ) -> dict[str, tuple[str, Span]]:
        return {
            name: (written, self._toml.place(*table, name).value)
            for name in names
            if (written := self._text((*table, name), given.get(name, "")))
        }

    def _wrong_value(self, key: Key, message: str, hint: str) -> None:
        self._faults.append(BAD_SETTING.at(self._toml.place(*key).value, message, hint=hint))

    def _wrong_key(self, key: Key, message: str, hint: str) -> None:
        span = self._toml.place(*key).key
        self._faults.append(BAD_SETTING.at(span, message, hint=hint))

    def _refuse_other_keys(self, table: Key, given: Collection[str], known: Key) -> None:
        for name in (name for name in given if name not in known):
            key = (*table, name)
            message = f"there is no setting called `{shortened(name)}`"
            if name in _SECTION_OF:
                self._belongs_in_section(key)
            elif table and name in _KEYS:
                self._misplaced(key)
            elif not table and name not in _KEYS and self._is_section_of_settings(name):
                self._wrong_key(key, f"there is no section `[{name}]`", "delete this line")
            elif guess := nearest(name, known) or (not table and _OTHER_WORDS.get(name.lower())):
                self._wrong_key(key, message, f"did you mean `{guess}`?")
            else:
                self._wrong_key(key, message, f"choose from {listed(known, 'or', len(known))}")

    def _is_section_of_settings(self, name: str) -> bool:
        section = self._toml.values[name]
        return isinstance(section, dict) and not section.keys().isdisjoint(_KEYS)

    def _belongs_in_section(self, key: Key) -> None:
        message = f"`{key[-1]}` belongs under `[{_SECTION_OF[key[-1]]}]`"
        self._wrong_key(key, message, "put that line above it")

    def _misplaced(self, key: Key) -> None:
        message = f"`{key[-1]}` is below `[{key[0]}]`, so it is read as a part of that section"
        self._wrong_key(key, message, "move this line to the top of the file")

    def _text(self, key: Key, value: object) -> str:
        """Return a value as text, which a number such as `version = 1.0` is too."""
        if isinstance(value, str | int | Decimal) and not isinstance(value, bool):
            return str(value).strip()
        self._wrong_value(key, f"`{key[-1]}` must be one text", f'write `{key[-1]} = "..."`')
        return ""

    def _prose(self, key: str) -> str:
        text = self._text((key,), self._toml.values.get(key, ""))
        if len(text) > _LONGEST[key]:
            message = f"`{key}` has {len(text):,} characters, and the limit is {_LONGEST[key]:,}"
            self._wrong_value((key,), message, "shorten it")
            return ""
        return text if key == "introduction" else " ".join(text.split())

    def _choice(self, key: Key, value: object, choices: Key) -> str:
        """Return the choice that a value names, or else the first."""
        chosen = self._text(key, value) or choices[0]
        if chosen.lower() in choices:
            return chosen.lower()
        message = f"there is no {key[-1]} called `{shortened(chosen)}`"
        self._wrong_value(key, message, "write " + listed((f'`"{it}"`' for it in choices), "or"))
        return choices[0]

    def _list(self, key: str, of: str, example: str) -> tuple[str, ...]:
        given = self._toml.values.get(key, [])
        items = given if isinstance(given, list) else [given]
        if all(isinstance(item, str) for item in items):
            return tuple(dict.fromkeys(filter(None, (str(item).strip() for item in items))))
        self._wrong_value(
            (key,), f"`{key}` must be a list of {of}", f"write it as `{key} = {example}`"
        )
        return ()

    def _theme(self, section: Mapping[str, object]) -> Theme:
        self._refuse_other_keys(("theme",), section, _THEME)
        key, holder = (
            (("theme", "ink"), section) if "ink" in section else (("ink",), self._toml.values)
        )
        ink = self._choice(key, holder.get("ink", ""), _INKS)
        name = "color" if "color" in section else "colour"
        written = self._text(("theme", name), section.get(name, ""))
        if not (colour := written and _hex(written)) and written:
            hint = 'write a code such as `"#8a1c2b"`, or a name such as `"teal"` or `"dark red"`'
            message = f"there is no colour called `{shortened(written)}`"
            self._wrong_value(("theme", name), message, hint)
        return Theme(colour, is_low_ink=ink == "low")

    def _section(self, name: str, example: str) -> dict[str, object]:
        section = self._toml.values.get(name, {})
        if isinstance(section, dict):
            return section
        hint = f"write `[{name}]` on a line of its own, and `{example}` below it"
        self._wrong_value((name,), f"`{name}` must be a section", hint)
        return {}

    def _modes(self) -> ModeNames:
        section = self._section("modes", 'friend = "Sparring"')
        self._refuse_other_keys(("modes",), section, _MODES)
        names = {mode: DEFAULT_GAME.modes.of(mode) for mode in _MODES}
        for mode, other in (_MODES, _MODES[::-1]):
            if mode in section:
                name = " ".join(self._text(("modes", mode), section[mode]).split())
                if not isinstance(section[mode], str) and not name:
                    continue
                if fault := _unfit_for_a_mode(name, mode, names[other]):
                    hint = "choose a word or two of your own, such as `Sparring` or `Grudge`"
                    self._wrong_value(("modes", mode), fault, hint)
                else:
                    names[mode] = name
        return ModeNames(**names)

    def _targets(self) -> Iterator[tuple[str, float]]:
        seen = set()
        for name, value in self._section("targets", '"The Head Chef" = 65').items():
            key, percent = ("targets", name), _number(value)
            if name in _KEYS and percent is None:
                self._misplaced(key)
            elif name in _SECTION_OF and percent is None:
                self._belongs_in_section(key)
            elif isinstance(value, dict):
                hint = 'give each name one number, and quotes if it has a dot: `"Dr. Pan" = 65`'
                self._wrong_key(key, f"the target of `{name}` is not a number", hint)
            elif percent is None or not 1 <= percent <= 99:
                example = f"{100 * percent:g}" if percent and 0.01 <= percent < 1 else 65
                message = "a target is a percentage from 1 to 99"
                self._wrong_value(key, message, f'write it as `"{name}" = {example}`')
            elif name_key(name) in seen:
                self._wrong_key(key, f"`{name}` is given twice", "keep one of the two")
            else:
                seen.add(name_key(name))
                yield name, percent / 100


def _hex(written: str) -> str:
    """Return a colour of CSS as `#rrggbb`, or nothing if it is none."""
    from coloraide import Color  # It is slow to load, and most games do without.

    for spelling in (written, f"#{written}", written.replace(" ", "")):
        if (found := Color.match(spelling, fullmatch=True)) and found.color.alpha() == 1:
            return found.color.convert("srgb").to_string(hex=True, fit="clip")
    return ""


def _number(value: object) -> float | None:
    """Return the number in `65`, `"65"` or `"65%"`."""
    try:
        return float(str(value).rstrip("% "))
    except ValueError:
        return None


def _unfit_for_a_mode(name: str, mode: str, other: str) -> str | None:
    """Return why a header could not be read if a kind of match had this name."""
    if not _MODE_NAME.fullmatch(name) or len(name) > _LONGEST_MODE_NAME:
        return f"the name of a mode is plain words, of at most {_LONGEST_MODE_NAME} letters in all"
    ours, theirs = f"{name_key(name)} ", f"{name_key(other)} "
    if ours.startswith(theirs) or theirs.startswith(ours):
        return f"`If {name}` could not be told from `If {other}` in a header"
    kinds = set(titles_of(name).kinds) - {"WORD", "SIGN", f"{mode.upper()}_TITLE"}
    if kinds or "if" in ours.split():
        return f"`{name}` has a word that already means something else in a table's header"
    return None
