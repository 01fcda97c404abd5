import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from matrixc.core.game import Block, Game, Run, Theme
from matrixc.fight.emit.kit import table_parts
from matrixc.fight.emit.products import printable_catalogue
from tests.fight.compiling import compiled
from tests.fight.emit.test_print_and_play import texts_of
from tests.fight.emit.test_print_shop import CYAN, build, coloured, pages, picture, pixels

GAME = """
WARRIOR Imp
  energy 9
  weapon points 2
WEAPON Leech
  costs 2
  Blood: 1 of 3
  add Blood to attack
  on hit: gain 1 Blood
EQUIPMENT Umbrella
  costs 1
  +1 block
TERRAIN Peel
  on enter: paralyze self
ACTION Litter (go)
  place Peel
DECK Tricks
  3 Litter
  37 Dash
DUELIST Ann
  is Imp
  carries Leech
  plays Tricks
DUELIST Bob
  is Imp
  carries Leech
  plays Tricks
ARENA Pit
  map
    A . B
  Heat: 23
  at end of turn: gain 1 Heat
ARENA Hall
  map
    A # . B
     . . .
  hex #: blocked
"""
SMALL = "WEAPON Pistol\ncosts 1\n+1 attack"


@cache
def printed():
    """The text of each part, from the pages that the kit's own list gives for it."""
    texts = texts_of(build(GAME, game=Game("Imps"))["print-and-play.pdf"].make())
    titles = [part.title for part in table_parts(printable_catalogue(compiled(GAME)), {})]
    spans = re.findall(r"(?m)(?:^|\. )(\d+)(?:–(\d+))?\r?$", texts[1])
    assert "Imps" in texts[0] and int(spans[-1][1] or spans[-1][0]) == len(texts)
    return {
        title: " ".join(texts[int(first) - 1 : int(last or first)])
        for title, (first, last) in zip(titles, spans, strict=True)
    }


def test_the_kit_has_a_deck_for_each_duelist_and_nothing_twice():
    parts = printed()
    assert list(parts)[2:] == [
        "Pit",
        "Hall",
        "Fighters’ mats",
        "Ann",
        "Bob",
        "Spare cards",
        "Markers",
    ]
    for name in ("Ann", "Bob"):
        counts = [
            len(re.findall(rf"(?m)^{card}\r?$", parts[name]))
            for card in ("Dash", "Litter", "Leech")
        ]
        assert counts == [37, 3, 1]
        assert parts[name].count(name) == 41
    whole = " ".join(parts.values())
    assert [whole.count(each) for each in ("Dash", "Umbrella", "’s card", "Best play")] == [
        74,
        1,
        6,
        0,
    ]


def test_the_markers_are_those_that_the_game_can_use():
    markers = printed()["Markers"]
    words = ("Paralyzed", "Poisoned", "Fighter ", "Blood", "Heat", "Peel")
    assert [markers.count(each) for each in words] == [2, 0, 2, 2, 1, 6]


def test_a_track_holds_every_value_and_marks_the_start():
    *_, markers = table_parts(printable_catalogue(compiled(GAME)), {})
    blood, _, heat = markers.content().tracks
    assert (blood.rows, blood.starts) == (((0, 1, 2, 3),), (1,))
    assert {tens + ones for tens in heat.rows[0] for ones in heat.rows[1]} == set(range(100))
    assert heat.starts == (20, 3)


@pytest.mark.parametrize(
    ("key", "stem"), [("terrain Peel", "markers"), ("arena# Hall", "arena-hall")]
)
def test_terrain_shows_its_art(key, stem):
    files = build(GAME, pictures={key: picture(300, 300)})
    assert any(coloured(page, CYAN).any() for page in pages(files[f"{stem}.pdf"]))
    assert files[f"{stem}.html"].make().count(b"data:image/png") == 1


def test_the_author_s_pages_follow_the_cover():
    told = (Block("p", (Run("Roll up"),)),)
    game = Game(introduction=told, pages=(told,))
    texts = texts_of(build(SMALL, game=game)["print-and-play.pdf"].make())
    assert ["Roll up" in text for text in texts[:4]] == [False, True, True, False]


def test_the_theme_colours_the_cards_and_low_ink_spares_the_printer():
    theme = Theme("#ffd23f")
    full, low = (
        build(SMALL, game=Game(theme=each)) for each in (theme, replace(theme, is_low_ink=True))
    )
    assert coloured(pages(full["cards.pdf"])[0], (0xFF, 0xD2, 0x3F)).sum() > 180 * 52
    assert b"--frame: #ffd23f" in full["cards.html"].make()
    for stem in ("cards", "arena-courtyard"):
        used = [(255 - pages(each[f"{stem}.pdf"])[0]).sum() for each in (full, low)]
        assert used[1] < 0.5 * used[0]
    assert np.array_equal(*(pixels(each["png/weapon-pistol.png"]) for each in (full, low)))


def test_pieces_that_fill_several_pages_are_never_printed_back_to_back():
    cards = "".join(f"COMPANION C{n}\nPep: 0\ngain 1 Pep\n" for n in range(9))
    texts = texts_of(build(cards, game=Game(back=picture(75, 105)))["print-and-play.pdf"].make())
    tracks = [text.count("Pep, up to 99") for text in texts]
    assert sum(tracks[::2]) == 9 > max(tracks)
