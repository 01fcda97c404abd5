"""The commands in a folder that has a `matrixc.toml`, and the formats that must be asked for."""

import json
import re

import pytest
from PIL import Image

import matrixc
from matrixc.project.settings import load_settings

MODES = '[modes]\nfriend = "Sparring"\nenemy = "Grudge"\n'
PANS = "weapon Pan\n  art pan.png\n  cost 1\n  +1 attack\n\nweapon Pot\n  cost 1\n  +1 block\n"


@pytest.fixture
def game(cli, tmp_path):
    cli("new", "Nova")
    cli("new", "Vega")
    return tmp_path / "sheets"


def test_a_new_game_lints_clean_and_replaces_nothing(cli, tmp_path):
    title = 'Pots & "Pans" \\ 🍳'
    assert cli("new", "--game", title).code == 0
    assert load_settings(tmp_path / "sheets").game.title == title
    assert cli("lint", "--strict").code == 0
    assert "no sheets" in cli("build").err
    again = cli("new", "--game", "Other", "--force")
    assert (again.code, "already there" in again.err) == (2, True)
    assert load_settings(tmp_path / "sheets").game.title == title


def test_each_setting_that_a_new_game_shows_is_sound(cli, tmp_path):
    cli("new", "--game", "Pans")
    file = tmp_path / "sheets/matrixc.toml"
    file.write_text(re.sub(r'(?m)^# (?=.* = |"""|Say)', "", file.read_text()))
    found = load_settings(file.parent)
    assert not found.diagnostics
    assert found.introduction and found.pages and len(found.fonts) == 2
    assert found.game.theme.colour and found.game.targets and len(found.pictures) == 2


def test_the_current_folder_can_be_the_game(cli, tmp_path):
    cli("new", "Nova", "-o", ".")
    cli("new", "--game", "Pans")
    cli("new", "Vega")
    assert {path.name for path in tmp_path.iterdir()} == {
        "matrixc.toml",
        "nova.sheet",
        "vega.sheet",
    }
    assert cli("play", "nova", "vega").code == 0


@pytest.mark.parametrize(
    "command",
    [
        "play nova vega",
        "play jayman vitani",
        "simulate sheets/nova.sheet jayman -n 10",
        "odds nova",
        "odds sheets",
        "odds nova vega --exact",
    ],
)
def test_people_read_the_games_names_for_the_modes_and_programs_ours(cli, game, command):
    (game / "matrixc.toml").write_text(MODES)
    assert "in Grudge mode" in cli(*command.split()).out
    assert "in Sparring mode" in cli(*command.split(), "--friend").out
    assert json.loads(cli(*command.split(), "--format", "json").out)["mode"] == "enemy"


@pytest.mark.parametrize("command", ["play", "simulate", "odds"])
def test_a_missing_column_is_called_by_the_games_name(cli, game, command):
    (game / "matrixc.toml").write_text(MODES)
    assert "no `If Sparring` column" in cli(command, "nova", "agent", "--friend").err


def test_show_uses_the_games_names(cli, game):
    (game / "matrixc.toml").write_text(MODES)
    shown = cli("show", "sheets/nova.sheet").out
    assert "If Sparring" in shown and "If Friend" not in shown


@pytest.mark.parametrize("command", ["lint", "show", "build", "play nova vega", "odds sheets"])
def test_a_wrong_setting_stops_a_command_and_shows_its_place(cli, game, command):
    (game / "matrixc.toml").write_text('\ntitel = "x"')
    result = cli(*command.split())
    assert result.code == 1
    assert "matrixc.toml:2:1" in result.out + result.err


def test_a_misnamed_settings_file_is_mentioned(cli, game):
    (game / "matrix.toml").touch()
    assert "read only from matrixc.toml" in cli("lint").out


def test_included_characters_come_and_go(cli, game, tmp_path):
    (game / "matrixc.toml").write_text('include = ["Jayman"]')
    cli("build", "--to", "py")
    assert (tmp_path / "generated/jayman.py").exists()
    (game / "matrixc.toml").write_text("")
    cli("build", "--to", "py")
    assert not (tmp_path / "generated/jayman.py").exists()


def test_markdown_and_json_are_made_only_when_asked_for(cli, game, tmp_path):
    out = tmp_path / "generated"
    assert "nova.md" not in cli("build", "--check").out
    assert cli("build", "--to", "md,json").code == 0
    assert matrixc.load(out / "nova.md") == matrixc.load("nova")
    shown = json.loads(cli("show", "sheets/nova.sheet", "--format", "json").out)
    assert [json.loads((out / "nova.json").read_bytes())] == shown["characters"]


@pytest.mark.parametrize("kind", ["md", "json"])
def test_a_file_with_no_stamp_in_it_is_kept_up_to_date_like_the_rest(cli, game, tmp_path, kind):
    def check():
        return cli("build", "--to", kind, "--check").out.split()[0]

    out, sheet = tmp_path / "generated", game / "nova.sheet"
    cli("build", "--to", kind)
    (out / ".matrixc-build.json").unlink()
    assert check() == "2"
    cli("build", "--to", kind)
    cli("build", "--to", "py")
    sheet.write_text(sheet.read_text("utf-8").replace("Quick feint", "Slow feint"), "utf-8")
    assert check() == "stale"
    cli("build", "--to", kind)
    (out / f"nova.{kind}").write_text("mine")
    assert check() == "edited"
    cli("build", "--to", kind)
    assert (out / f"nova.{kind}.bak").read_text() == "mine"
    sheet.unlink()
    assert [each.name for each in matrixc.load_all(tmp_path)] == ["Vega"]
    assert check() == "leftover"
    cli("build", "--to", kind)
    assert not (out / f"nova.{kind}").exists()


def test_every_command_reads_and_writes_the_games_own_headers(cli, tmp_path):
    cli("new", "--game", "Pans")
    (tmp_path / "sheets/matrixc.toml").write_text(MODES)
    cli("new", "Nova")
    text = (tmp_path / "sheets/nova.sheet").read_text("utf-8")
    assert "If Sparring" in text
    (tmp_path / "paste.txt").write_text(text.replace("Nova", "Vega"), "utf-8")
    assert cli("import", "paste.txt").code == 0
    assert cli("new", "Rex", "--from", "vega").code == 0
    assert cli("fmt", "--check").code == 0
    assert cli("balance", "nova", "--friend", "--target", "60", "--write").code == 0
    assert (tmp_path / "sheets/nova.sheet").read_text("utf-8") != text
    assert cli("lint", "--strict").code == 0


def test_a_changed_portrait_makes_only_its_own_pages_stale(cli, game, tmp_path):
    sheet = game / "nova.sheet"
    sheet.write_text(sheet.read_text("utf-8").replace("\n", "\nPortrait: n.png\n", 1), "utf-8")
    assert "bad-picture" in cli("lint").out
    Image.new("RGB", (9, 9), "red").save(game / "n.png")
    cli("build", "--to", "html")
    assert "data:image/png" in (tmp_path / "generated/nova.html").read_text("utf-8")
    Image.new("RGB", (9, 9), "blue").save(game / "n.png")
    stale = cli("build", "--to", "html", "--check").out
    assert "nova.html" in stale and "vega.html" not in stale


def test_changed_art_makes_only_its_own_png_stale(cli, tmp_path):
    game = tmp_path / "sheets"
    game.mkdir()
    (game / "matrixc.toml").write_text('back = "back.png"')
    (game / "pans.cards").write_text(PANS)

    def stale(*options):
        return re.findall(r"stale.*?([\w-]+)\.png", cli(*build, "--check", *options).out)

    build = ("build", "--to", "png")
    for name in ("pan.png", "back.png"):
        Image.new("RGB", (9, 9), "red").save(game / name)
    assert cli(*build).code == cli(*build, "--check").code == 0
    assert sorted(stale("--bleed")) == ["back", "weapon-pan", "weapon-pot"]
    for name, card in (("pan.png", "weapon-pan"), ("back.png", "back")):
        Image.new("RGB", (9, 9), "blue").save(game / name)
        assert stale() == [card]
        cli(*build)
        assert cli(*build, "--check").code == 0


def test_borrowing_from_a_bundled_character_credits_its_author(cli, game, tmp_path):
    def credit(name):
        page = (tmp_path / f"generated/{name}.html").read_text("utf-8")
        return re.search(r"Rules[\w ,]* by Jayman", page)[0]

    for name, lender in (("Rex", "Agent"), ("Kit", "Rex"), ("Zed", "Nova")):
        sets = "".join(
            f"SET {each} same as {lender}\n" for each in ("ABC" if name == "Zed" else "ABD")
        )
        (game / f"{name}.sheet").write_text(f"{name}\n> A pupil.\n\n{sets}")
    assert cli("build", "--to", "html").code == 0
    owed = "Rules, and the tables borrowed from AGENT, by Jayman"
    assert [credit(name) for name in ("rex", "kit", "index")] == [owed] * 3
    assert credit("zed") == credit("nova") == "Rules by Jayman"


def test_cards_built_by_themselves_bring_no_included_character(cli, tmp_path):
    (tmp_path / "matrixc.toml").write_text('include = ["Jayman"]')
    (tmp_path / "pans.cards").write_text(PANS)
    assert cli("build", "pans.cards", "--to", "html").code == 0
    assert not (tmp_path / "generated/jayman.html").exists()
    assert cli("build", ".", "--to", "html").code == 0
    assert (tmp_path / "generated/jayman.html").exists()


def test_a_games_characters_are_measured_against_its_cast_alone(cli, game):
    assert "against 7 opponents" in cli("odds", "nova").out
    (game / "matrixc.toml").write_text('title = "Pans"')
    assert "against 1 opponent," in cli("odds", "nova").out
    (game / "vega.sheet").unlink()
    assert "against 6 opponents" in cli("odds", "nova").out
    (game / "matrixc.toml").write_text('include = ["jayman", "Agent"]')
    assert "against 2 opponents" in cli("odds", "nova").out
