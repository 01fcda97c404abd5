"""An author's game: the settings of `matrixc.toml`, and its pictures, pages and fonts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from matrixc.core.names import name_key

PAPERS = ("letter", "a4")


@dataclass(frozen=True, slots=True)
class Picture:
    """An upright PNG or JPEG in sRGB with no metadata, or an SVG of ours. Its size is in pixels."""

    data: bytes = field(repr=False, compare=False)
    media_type: str
    width: int
    height: int
    digest: str
    """Identifies the author's file and the size asked for. Unlike `data`, no machine changes it."""

    @property
    def is_transparent(self) -> bool:
        # The byte at 25 is a PNG's colour type, and 6 has an alpha channel.
        return self.media_type == "image/png" and self.data[25:26] == b"\x06"


@dataclass(frozen=True, slots=True)
class Run:
    """A stretch of an author's text in one style, or a picture with its description."""

    text: str
    styles: tuple[str, ...] = ()
    """Some of `strong`, `em`, `s` and `code`, as in HTML."""
    link: str = ""
    picture: Picture | None = None


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list or table of an author's Markdown, or a part of one."""

    tag: str
    """Its name in HTML."""
    runs: tuple[Run, ...] = ()
    children: tuple["Block", ...] = ()
    start: int = 1
    """The first number of a list."""
    align: str = ""


@dataclass(frozen=True, slots=True)
class Face:
    """One file of a font."""

    data: bytes = field(repr=False, compare=False)
    digest: str
    family: str
    weight: int
    stretch: float
    is_italic: bool


@dataclass(frozen=True, slots=True)
class Theme:
    """A game's look. Whatever is empty is matrixc's own."""

    colour: str = ""
    """As `#rrggbb`."""
    font: tuple[Face, ...] = ()
    """The regular face, and then any bold and italics."""
    title_font: tuple[Face, ...] = ()
    is_low_ink: bool = False

    @property
    def faces(self) -> tuple[Face, ...]:
        return (*self.font, *self.title_font)


@dataclass(frozen=True, slots=True)
class ModeNames:
    """What a game calls the two kinds of match. A `mode` is "friend" or "enemy"."""

    friend: str = "Friend"
    enemy: str = "Enemy"

    def of(self, mode: str) -> str:
        """Return the name that follows `If` in a header: "Friend", or "Sparring"."""
        return self.friend if mode == "friend" else self.enemy

    def is_renamed(self, mode: str) -> bool:
        return name_key(self.of(mode)) != mode

    def plural(self, mode: str) -> str:
        """Return "friends", or "Sparring"."""
        if self.is_renamed(mode):
            return self.of(mode)
        return "friends" if mode == "friend" else "enemies"

    def phrase(self, mode: str, preposition: str = "between") -> str:
        """Return "between friends" or "as friends", or for a renamed mode "in Sparring mode"."""
        if self.is_renamed(mode):
            return f"in {self.of(mode)} mode"
        return f"{preposition} {self.plural(mode)}"


@dataclass(frozen=True, slots=True)
class Game:
    """A game's settings. Text that the author has not given is empty."""

    title: str = ""
    version: str = ""
    by: str = ""
    introduction: tuple[Block, ...] = ()
    paper: str = PAPERS[0]
    include: tuple[str, ...] = ()
    """The bundled characters to print with the author's."""
    modes: ModeNames = ModeNames()
    targets: Mapping[str, float] = field(default_factory=dict, hash=False)
    """The chance of winning, between 0 and 1, that balancing aims at for each named character."""
    cover: Picture | None = None
    back: Picture | None = None
    """The back of the cards."""
    pages: tuple[tuple[Block, ...], ...] = ()
    theme: Theme = Theme()
    drafts: tuple[str, ...] = ()
    """Those of the characters at hand who are outside the cast, and so are nobody's opponent."""

    @property
    def edition(self) -> str:
        """Return "Version 1.0", or the author's own words for it."""
        return f"Version {self.version}" if self.version[:1].isdigit() else self.version

    def in_full_ink(self) -> "Game":
        """Return the settings for pictures that no home printer prints."""
        return replace(self, theme=replace(self.theme, is_low_ink=False))

    def target_of(self, name: str) -> float | None:
        """Return the target of a character that has one of its own."""
        key = name_key(name)
        return next((aim for each, aim in self.targets.items() if name_key(each) == key), None)


DEFAULT_GAME = Game()
"""The settings of a folder that has no `matrixc.toml`."""
