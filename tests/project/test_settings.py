from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import matrixc
from matrixc.core.game import Game, ModeNames
from matrixc.project.settings import NO_SETTINGS, load_settings, read_settings

WHOLE = """\
title = "Kitchen Wars"
version = "1.10"
by = "A. Fän"
cover = "art/cover.png"
back = "art/back.png"         # of the cards
introduction = "Two cooks, one pan."
paper = "a4"
include = ["Jayman"]
[modes]
friend = "Sparring"
enemy = "Grudge"
[targets]
"The Head Chef" = 65
"""
GAME = Game(
    *("Kitchen Wars", "1.10", "A. Fän", (), "a4", ("Jayman",)),
    ModeNames("Sparring", "Grudge"),
    {"The Head Chef": 0.65},
)
SHEET = "{}\nSET A\n2-10 Jab [other turn]\n11-12 Haymaker YOU WIN\n"


def curly(text):
    pieces = text.split('"')
    return "".join(each + "“”"[n % 2] for n, each in enumerate(pieces[:-1])) + pieces[-1]


@pytest.mark.parametrize(
    "saved",
    [
        WHOLE.encode(),
        WHOLE.replace("\n", "\r\n").encode("utf-8-sig"),
        WHOLE.replace("\n", "\r").encode("utf-16"),
        curly(WHOLE).encode("cp1252"),
        WHOLE.replace(" = ", "\xa0= ").encode(),
        WHOLE.replace("/", "\\").encode(),
        curly(WHOLE.replace("/", "\\")).encode(),
        WHOLE.replace('"1.10"', "1.10").replace("a4", "A4").replace("65", '"65%"').encode(),
        WHOLE.replace('["Jayman"]', '"Jayman"').encode(),
    ],
)
@pytest.mark.parametrize("name", ["matrixc.toml", "matrixc.toml.txt"])
def test_the_file_is_read_as_people_save_it(tmp_path, saved, name):
    (tmp_path / name).write_bytes(saved)
    found = load_settings(tmp_path)
    assert (found.game, found.diagnostics) == (GAME, ())
    assert found.introduction[0] == "Two cooks, one pan."
    assert [path for path, _ in found.pictures.values()] == ["art/cover.png", "art/back.png"]


def test_curly_quotes_inside_a_text_stay(tmp_path):
    assert read_settings('title = "A “B”"'.encode(), tmp_path).game.title == "A “B”"


@pytest.mark.parametrize(
    ("text", "line", "column", "said"),
    [
        ('\n  titel = "x"', 2, 3, "did you mean `title`"),
        ('Title = "x"', 1, 1, "did you mean `title`"),
        ('author = "x"', 1, 1, "did you mean `by`"),
        ("zebra = 1", 1, 1, "choose from title,"),
        ('[game]\ntitle = "x"', 1, 2, "no section `[game]`"),
        ('[mode]\nfriend = "x"', 1, 2, "did you mean `modes`"),
        ('friend = "x"', 1, 1, "belongs under `[modes]`"),
        ('[modes]\nfreind = "x"', 2, 1, "did you mean `friend`"),
        ('[modes]\npaper = "a4"', 2, 1, "top of the file"),
        ('[targets]\ntitle = "x"', 2, 1, "top of the file"),
        ("title = Kitchen Wars", 1, 9, 'title = "Kitchen Wars"'),
        ("version = 1.0.2", 1, 14, 'version = "1.0.2"'),
        ("title: x", 1, 6, "not a setting"),
        ("// note", 1, 1, "start a comment with `#`"),
        ('title = "x\nby = "y"', 1, 11, "not closed"),
        ('by = "y"\nintroduction = """x\nmore', 2, 1, "not closed"),
        ('title = "a "b" c"', 1, 13, "closing quote"),
        ('title = "a\\c"', 1, 13, "backslash"),
        ('title = "a"\ntitle = "b"', 2, 12, "given twice"),
        ("title =", 1, 8, "no value"),
        ("title = true", 1, 9, "must be one text"),
        (f'title = "{"x" * 201}"', 1, 9, "the limit is 200"),
        ('paper = "a5"', 1, 9, '`"a4"`'),
        ("include = [1]", 1, 11, "list of names"),
        ("include = [Jayman]", 1, 12, '["Jayman"'),
        ("modes = 3", 1, 9, "must be a section"),
        ("[targets]\nThe Chef = 65", 2, 5, '"The Chef" = 65'),
        ("[targets]\nDr.Pan = 65", 2, 1, "if it has a dot"),
        ("[targets]\nChef = 65%", 2, 10, "Chef = 65`"),
        ("[targets]\nChef = 0.6", 2, 8, '"Chef" = 60'),
        ("[targets]\nChef = 100", 2, 8, "from 1 to 99"),
        ("[targets]\nChef = nan", 2, 8, "from 1 to 99"),
        ("[targets]\nChef = 60\nCHEF = 40", 3, 1, "given twice"),
        ('[modes]\nfriend = "Duel"\nenemy = "duel"', 3, 9, "could not be told"),
        ('[modes]\nfriend = "Duel"\nenemy = "Duel Again"', 3, 9, "could not be told"),
        ('[modes]\nfriend = "Enemy"', 2, 10, "could not be told"),
        ('[modes]\nfriend = "Foe"', 2, 10, "already means"),
        ('[modes]\nenemy = "Go To"', 2, 9, "already means"),
        ('[modes]\nenemy = "a | b"', 2, 9, "plain words"),
        ('modes = { enemy = "" }', 1, 9, "plain words"),
    ],
)
def test_a_fault_has_its_place_and_its_remedy(tmp_path, text, line, column, said):
    (found,) = read_settings(text.encode(), tmp_path).diagnostics
    assert (found.code, found.line, found.column) == ("bad-setting", line, column)
    assert said in f"{found.message} {found.hint}"


@settings(max_examples=300)
@given(st.integers(0, len(WHOLE)), st.integers(0, 12), st.text("\"'“[]{}=.\\\n#a1e \0", max_size=6))
def test_no_damage_raises(repo, at, length, put):
    damaged = WHOLE[:at] + put + WHOLE[at + length :]
    for found in read_settings(damaged.encode(), repo).diagnostics:
        assert found.hint and 1 <= found.line <= damaged.count("\n") + 1


def test_a_line_that_cannot_be_read_costs_only_its_own_setting(tmp_path):
    found = read_settings(WHOLE.replace('"A. Fän"', "A. Fan").encode(), tmp_path)
    assert (found.game, len(found.diagnostics)) == (replace(GAME, by=""), 1)


def test_the_nearest_file_above_governs_a_folder(tmp_path):
    (tmp_path / "game/a/b").mkdir(parents=True)
    (tmp_path / "game/matrixc.toml").write_text('title = "Outer"')
    assert load_settings(tmp_path / "game/a/b").game.title == "Outer"
    (tmp_path / "game/a/matrixc.toml").write_text('title = "Inner"')
    assert load_settings(tmp_path / "game/a/b").game.title == "Inner"
    assert load_settings(tmp_path) is NO_SETTINGS


def test_names_are_checked_against_the_whole_game_when_one_sheet_is_named(tmp_path):
    (tmp_path / "bosses").mkdir()
    (tmp_path / "nova.sheet").write_text(SHEET.format("NOVA"))
    (tmp_path / "bosses/chef.sheet").write_text(SHEET.format("THE HEAD CHEF"))
    text = 'include = ["Jaymen"]\n[targets]\n"The Head Chef" = 65\nNoav = 40\n'
    (tmp_path / "matrixc.toml").write_text(text)
    found = [(each.code, each.line, each.hint) for each in matrixc.lint(tmp_path / "nova.sheet")]
    assert found == [
        ("bad-setting", 1, "did you mean `JAYMAN`?"),
        ("unused-target", 4, "did you mean `NOVA`?"),
    ]
    with pytest.raises(matrixc.SourceError, match="Jaymen"):
        matrixc.load(tmp_path / "nova.sheet")
