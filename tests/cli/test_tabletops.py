import json
import zlib
from collections import Counter
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from matrixc.fight.emit.looks import INKS
from matrixc.output.pdf import render_pdf
from matrixc.output.tabletop import images
from matrixc.output.tabletop.table import Box

URL = "https://example.com/my game"
TTS = Path("generated/tabletop-simulator")
SABLE = """\
SABLE
Lives: 2
Score: 0 of 999
Venom: 1 of 3

SET A (d100)
1-50   Bite  [other gains 1 Venom] [gain 1d7 Score] [other turn]
51-100 Coil  [+1 to next roll] Go to B

SET B (d66)
11-65  Miss  [other turn]
66     Hit   YOU WIN
"""
CARDS = """\
WARRIOR Giant
  energy 13
  weapon points 3

WEAPON Club
  costs 1
  +1 attack
  4 uses

ACTION Lunge (attack)
  +1 attack

ACTION Duck (block)
  +1 block

ACTION Unused (move)
  +1 move

DECK Mixed
  25 Lunge
  15 Duck

DUELIST Grog
  is Giant
  carries Club
  plays Mixed
"""


@pytest.fixture
def build(cli, monkeypatch):
    """Build these files. Unless it is `drawn`, a picture is only its name, which is quick."""

    def run(*arguments, drawn=False, **files):
        Path("sheets").mkdir(exist_ok=True)
        for suffix, text in files.items():
            name = "matrixc.toml" if suffix == "toml" else f"game.{suffix}"
            Path("sheets", name).write_text(text, encoding="utf-8")
        if not drawn:
            monkeypatch.setattr(images.Image, "content", lambda it: f"{it.name}\r\n".encode())
        return cli("build", "sheets", *arguments)

    return run


def saved(stem):
    return json.loads((TTS / f"{stem}.json").read_bytes())["ObjectStates"]


def named(objects, *kinds):
    return [each for each in objects if each["Name"] in kinds]


def strings(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)
    elif isinstance(value, str):
        yield value


def variants():
    (path,) = Path("generated").glob("*.vtt")
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return [json.loads(files[name]) for name in files if name.endswith(".json")], files


def test_a_character_gets_all_its_dice_and_counters(build):
    assert build("--to", "tts,vtt", sheet=SABLE).code == 0
    counters = {"Lives": 2, "Score": 0, "Other's Venom": 1, "Next roll": 0}
    objects = saved("matrix")
    assert {c["Nickname"]: c["Counter"]["value"] for c in named(objects, "Counter")} == counters
    dice = Counter(each["Name"] for each in objects if each["Name"].startswith("Die"))
    assert dice == {"Die_10": 4, "Die_6": 4, "Die_8": 2}
    assert "more than 7" in named(objects, "Die_8")[0]["Description"]
    (state,), _ = variants()
    thrown = (w for w in state.values() if w.get("type") == "dice" and w.get("kit"))
    assert Counter(len(w.get("faces", range(6))) for w in thrown) == {100: 2, 6: 4, 7: 2}


def test_cards_bring_their_counters_and_the_terrain_that_they_place(build):
    more = (
        "  4 uses\n  Blood: 1 of 3\n  on hit: gain 1d4 Blood, place Peel\n  add Blood to attack\n"
    )
    cards = CARDS.replace("  4 uses\n", more) + "\nTERRAIN Peel\n  -1 block\n"
    assert build("--to", "tts", cards=cards).code == 0
    objects = saved("fight-dice")
    counters = {c["Nickname"]: c["Counter"]["value"] for c in named(objects, "Counter")}
    assert counters == {"Club": 4, "Blood": 1}
    assert len(named(objects, "Die_4")) == 1
    tiles = Counter(each["Nickname"] for each in named(objects, "Custom_Tile"))
    assert [tiles[each] for each in ("Peel", "Poisoned", "Cleared")] == [16, 0, 0]


def test_a_table_has_the_markers_of_the_printed_kit_with_their_art(build):
    Path("sheets").mkdir()
    Image.new("RGB", (600, 600), "#ff00ff").save("sheets/peel.png")
    cards = CARDS.replace("4 uses", "on hit: poison other, place Peel, clear this hex")
    cards += "TERRAIN Peel\n  -1 block\n  art peel.png\n"
    cards += "ARENA Pit\n  map\n    A . # . B\n  hex # -1 block\n"
    result = build("--to", "tts", cards=cards, drawn=True)
    assert result.code == 0, result.err
    tiles = named(saved("fight-dice"), "Custom_Tile")
    counts = Counter(each["Nickname"] for each in tiles)
    assert [counts[each] for each in ("Poisoned", "Burned", "Cleared")] == [2, 0, 8]
    peel = next(each["CustomImage"]["ImageURL"] for each in tiles if each["Nickname"] == "Peel")
    assert Image.open(TTS / peel.rpartition("/")[2]).getpixel((125, 90)) == (255, 0, 255)


def test_low_ink_changes_no_picture(build):
    build("--to", "tts", sheet=SABLE, cards=CARDS, toml="")
    pictures = set(TTS.glob("*.png"))
    assert build("--to", "tts", toml='[theme]\nink = "low"').code == 0
    assert set(TTS.glob("*.png")) == pictures


def test_a_sheets_picture_has_no_match_record(build, monkeypatch):
    printed, draw = [], images.Image.content

    def content(image):
        if image.stem.startswith("sheet"):
            pdf = render_pdf(image.template, {**image.data, "zoom": 1})
            printed.append(pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_bounded())
        return draw(image)

    monkeypatch.setattr(images.Image, "content", content)
    build("--to", "tts", sheet="TINY\n\nSET A (d6)\n1-6  Hit  YOU WIN\n", drawn=True)
    assert "Maneuver" in printed[0] and "Opponent" not in printed[0]


def test_each_seat_has_its_own_deck_hand_and_hidden_dice(build):
    assert build("--to", "tts,vtt", cards=CARDS).code == 0
    for stem, state, seats in zip(
        ("fight-dice", "fight-dice-for-six"), variants()[0], (2, 6), strict=True
    ):
        objects = saved(stem)
        decks = [
            Counter(c["Nickname"] for c in d["ContainedObjects"])
            for d in named(objects, "DeckCustom")
        ]
        assert decks == [{"Lunge": 25, "Duck": 15}] * seats
        assert "Unused" in [each["Nickname"] for each in named(objects, "CardCustom")]
        assert [c["Counter"]["value"] for c in named(objects, "Counter")] == [4] * seats
        zones = named(objects, "FogOfWarTrigger")
        hands = {each["FogColor"] for each in named(objects, "HandTrigger")}
        assert len(hands) == seats and hands == {each["FogColor"] for each in zones}
        for zone in (each["Transform"] for each in zones):
            places = (each["Transform"] for each in named(objects, "Die_6"))
            inside = [
                at
                for at in places
                if all(abs(at[f"pos{a}"] - zone[f"pos{a}"]) < zone[f"scale{a}"] / 2 for a in "XYZ")
            ]
            assert len(inside) == 13
        held = [w for w in state.values() if w.get("type") in ("dice", "card") and w.get("parent")]
        for seat in (w for w in state.values() if w.get("type") == "seat"):
            assert state[seat["hand"]]["onlyVisibleForSeat"] == seat["id"]
            assert sum(w.get("onlyVisibleForSeat") == seat["id"] for w in held) == 13
        cards = [w for w in held if w["type"] == "card"]
        assert list(Counter(w["parent"] for w in cards).values()) == [40] * seats
        assert not any(w.get("activeFace") for w in cards)


def test_a_cards_number_finds_its_face_in_the_grid(build):
    assert build("--to", "tts", cards=CARDS, drawn=True).code == 0
    inks = {"Lunge": INKS["attack"], "Duck": INKS["block"]}
    deck = named(saved("fight-dice"), "DeckCustom")[0]
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    for number, name in {c["CardID"]: c["Nickname"] for c in deck["ContainedObjects"]}.items():
        grid = deck["CustomDeck"][str(number // 100)]
        picture = Image.open(TTS / grid["FaceURL"].rpartition("/")[2])
        assert picture.mode == "RGB"
        assert picture.size == (500 * grid["NumWidth"], 700 * grid["NumHeight"])
        row, column = divmod(number % 100, grid["NumWidth"])
        assert bytes(picture.getpixel((500 * column + 250, 700 * row + 5))).hex() == inks[name][1:]


def test_a_long_sheet_is_one_picture_that_holds_it_all(build, monkeypatch):
    pages = []
    render = images.render_pages
    monkeypatch.setattr(
        images,
        "render_pages",
        lambda *given: pages.append((given[0], render(*given))) or pages[-1][1],
    )
    rows = "".join(f"{roll}  Jab number {roll}  [other turn]\n" for roll in range(1, 100))
    build("--to", "tts", sheet=f"LONG\n\nSET A (d100)\n{rows}100  Hit  YOU WIN\n", drawn=True)
    tries = [found for template, found in pages if "sheet" in template]
    assert len(tries[0]) > 1 and len(tries[-1]) == 1
    (sheet,) = TTS.glob("sheet-*")
    assert Image.open(sheet).size == pytest.approx((1530, 1980), abs=1)
    assert Image.open(sheet).tobytes() == Image.open(BytesIO(tries[-1][0])).convert("RGB").tobytes()


def test_the_vtt_file_holds_each_picture_under_its_checksum(build):
    build("--to", "vtt", sheet=SABLE, cards=CARDS)
    states, files = variants()
    used = {each[1:] for each in strings(states) if each.startswith("/assets/")}
    assert len(states) == 3 and used == files.keys() - {"0.json", "1.json", "2.json"}
    for name in used:
        crc, length = map(int, name.removeprefix("assets/").split("_"))
        assert (crc % 2**32, length) == (zlib.crc32(files[name]), len(files[name]))
        assert -(2**31) <= crc < 2**31


def test_pictures_are_local_unless_a_url_is_given(build, tmp_path):
    assert "friends will not see them" in build("--to", "tts", sheet=SABLE, cards=CARDS).err
    local = [each for each in strings(saved("fight-dice")) if each.endswith(".png")]
    assert local and all(
        each.startswith(f"file:///{(tmp_path / TTS).as_posix().lstrip('/')}/") for each in local
    )
    assert build("--to", "tts", "--image-url", URL, "--check").code == 1
    assert "friends" not in build("--to", "tts,vtt", "--image-url", URL).err
    found = {
        each for save in TTS.glob("*.json") for each in strings(saved(save.stem)) if ".png" in each
    }
    assert set(map(unquote, found)) == {f"{URL}/{each.name}" for each in TTS.glob("*.png")}
    assert not any(" " in each for each in found)
    everything = [*(each.read_bytes() for each in TTS.iterdir()), *variants()[1].values()]
    assert not any(tmp_path.name.encode() in each for each in everything)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "example.com/x",
        "C:\\pictures",
        "https://",
        "https://a.b/c?dl=1",
        "https://me:secret@a.b",
        "http://[",
    ],
)
def test_a_url_that_cannot_hold_pictures_is_refused(build, url):
    result = build("--to", "tts", "--image-url", url, sheet=SABLE)
    assert result.code and "is not the web address of a folder" in result.err
    assert not Path("generated").exists()


def test_they_are_made_only_when_asked_for_and_kept_up_to_date(build):
    assert "add `--to tts`" in build("--image-url", URL, sheet=SABLE).err
    build("--to", "json,png")
    assert not TTS.exists() and not list(Path().rglob("*.vtt"))
    both = ("--to", "tts,vtt", "--image-url", URL)
    build(*both)
    build(*both, "-o", "again")
    for path in (*TTS.iterdir(), Path("generated/game.vtt")):
        assert path.read_bytes() == Path("again", *path.parts[1:]).read_bytes()
    build("--to", "json,png")
    assert build(*both, "--check").code == 0
    (old,) = TTS.glob("sheet-*")
    checked = build(*both, "--check", sheet=SABLE.replace("Bite", "Nip"))
    assert checked.code == 1 and "game.vtt" in checked.out
    build(*both)
    (new,) = TTS.glob("sheet-*")
    assert new != old and build(*both, "--check").code == 0


def test_the_build_names_the_files_to_load(build):
    said = build("--to", "tts,vtt", sheet=SABLE).out
    assert f"load {TTS / 'matrix.json'}\n" in said and f"add {Path('generated/game.vtt')}" in said


def test_an_authors_text_is_never_markup(build):
    evil = "Zed [b]${seatID}<img src=x>{en}"
    cards = CARDS.replace("Grog", "Zed ${seatID}<i>").replace("Club", "Zed <b>{en}")
    sheet = SABLE.replace("SABLE", "Name: Zed ${seatID}<b>")
    result = build(
        "--to", "tts,vtt", sheet=sheet, cards=cards, toml=f"title = '{evil}'\nby = '{evil}'"
    )
    assert result.code == 0, result.err
    saves = [json.loads(each.read_bytes()) for each in TTS.glob("*.json")]
    theirs = {each for each in strings([saves, variants()[0]]) if "Zed" in each}
    assert len(theirs) > 6 and not set("".join(theirs)) & set("[]{}<>")
    assert not any(save["LuaScript"] or save["XmlUI"] for save in saves)


def test_cards_without_a_duelist_can_still_be_played(build):
    assert build("--to", "vtt", cards=CARDS.partition("DUELIST")[0]).code == 0
    state = variants()[0][0]
    offered = next(w["options"] for w in state.values() if w.get("title") == "Duelist")
    names = [each["text"] for each in offered]
    assert "Giant" in names and names[-1].endswith("with Mixed")


@given(st.integers(0, 80), st.integers(10, 300), st.integers(10, 300))
def test_a_grids_places_stay_inside_it_and_apart(count, width, height):
    places = Box(5, 7, 200, 90).grid(count, width, height)
    assert len(places) == count
    for at, a in enumerate(places):
        assert a.x >= 5 and a.x + a.width <= 205.2 and a.y >= 7 and a.y + a.height <= 97.2
        assert all(
            b.x >= a.x + a.width - 0.2 or b.y >= a.y + a.height - 0.2 for b in places[at + 1 :]
        )
