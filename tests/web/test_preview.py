import json
import os
import shutil
from contextlib import suppress

import pytest
from PIL import Image

from matrixc.matrix.tables import Mode
from matrixc.web.preview import Preview
from tests.matrix import borrowers
from tests.web.serving import BROKEN, NOVA, PIRATE, STRONGER, save


def state(preview):
    preview.refresh()
    shown = preview.snapshot.characters.values()
    return {each.name: (each.entry is not None, each.broken) for each in shown}


def nova(preview):
    preview.refresh()
    now = preview.snapshot
    return next(c for c in now.odds.rankings()[Mode.ENEMY] if c.name == "NOVA")


@pytest.mark.parametrize("damage", [BROKEN, "", "\0\0\0\1binary", NOVA.replace("SET ", "SAT ")])
def test_the_last_good_version_outlives_any_damage(folder, damage):
    preview = Preview(folder)
    good = preview.snapshot.characters["nova"].entry.character
    for text in (damage, damage + "\n"):
        save(folder / "nova.sheet", text)
        assert state(preview)["NOVA"] == (True, True)
        assert preview.snapshot.errors
        assert preview.snapshot.characters["nova"].entry.character == good
    save(folder / "nova.sheet", STRONGER)
    assert state(preview) == {"NOVA": (True, False)}


def test_new_renamed_and_deleted_files(folder):
    preview = Preview(folder)
    save(folder / "more" / "rex.txt", BROKEN.replace("NOVA", "REX"))
    assert state(preview) == {"NOVA": (True, False), "REX": (False, True)}
    save(folder / "nova.sheet", BROKEN)
    (folder / "nova.sheet").rename(folder / "courier.sheet")
    assert state(preview)["NOVA"] == (True, True)
    save(folder / "courier.sheet", NOVA.replace("NOVA", "VEGA"))
    assert state(preview) == {"VEGA": (True, False), "REX": (False, True)}
    shutil.rmtree(folder)
    assert state(preview) == {}
    assert "there is no file or folder" in preview.snapshot.notes[0]


def test_a_second_character_of_one_name_is_an_error_and_the_first_is_shown(folder):
    save(folder / "twin.sheet", STRONGER)
    preview = Preview(folder)
    assert [each.code for each in preview.snapshot.diagnostics] == ["duplicate-character"]
    assert preview.snapshot.characters["nova"].file_name == "nova.sheet"


def test_the_change_is_since_the_last_good_save_and_agrees_with_the_odds_command(folder, cli):
    def by_the_command():
        matchups = json.loads(cli("odds", "nova", "--format", "json").out)["matchups"]
        others = [m for m in matchups if [m["first"], m["second"]].count("NOVA") == 1]
        wins = [m["first_wins"] if m["first"] == "NOVA" else 1 - m["first_wins"] for m in others]
        return sum(wins) / len(wins)

    preview = Preview(folder)
    before = by_the_command()
    assert (nova(preview).wins, nova(preview).change) == (pytest.approx(before), 0)
    save(folder / "nova.sheet", STRONGER)
    gain = round(100 * (by_the_command() - before), 1)
    assert nova(preview).change == gain > 0
    for no_news in (STRONGER, BROKEN):
        save(folder / "nova.sheet", no_news)
        assert nova(preview).change == gain
    save(folder / "nova.sheet", NOVA)
    assert nova(preview).change == -gain


def test_a_save_that_changes_nothing_is_no_news(folder):
    preview = Preview(folder)
    save(folder / "nova.sheet", NOVA)
    save(folder / ".nova.sheet.swp", "an editor's own file")
    assert not preview.refresh([folder / "nova.sheet"])


def test_only_the_file_that_changed_is_compiled_again(folder):
    preview = Preview(folder)
    before = preview.snapshot.characters["nova"].entry
    save(folder / "rex.sheet", NOVA.replace("NOVA", "REX"))
    assert preview.refresh() and preview.snapshot.characters["nova"].entry is before


def test_a_save_that_keeps_the_size_and_the_date_is_seen(folder):
    preview, before = Preview(folder), (folder / "nova.sheet").stat()
    save(folder / "nova.sheet", BROKEN)
    os.utime(folder / "nova.sheet", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert preview.refresh([folder / "nova.sheet"])


def test_a_broken_card_keeps_its_last_good_version_until_the_file_is_sound(folder):
    save(folder / "pirate.cards", PIRATE)
    preview = Preview(folder)
    save(folder / "pirate.cards", PIRATE.replace("energy 4", "enrgy 5"))
    preview.refresh()
    assert preview.snapshot.errors
    assert preview.snapshot.all_cards.duelists["Anne"].warrior.energy == 4
    save(folder / "pirate.cards", PIRATE.partition("DUELIST")[0])
    preview.refresh()
    assert "Anne" not in preview.snapshot.all_cards.duelists


def test_links_are_followed_only_inside_the_folder(folder, tmp_path):
    save(tmp_path / "private" / "diary.sheet", NOVA.replace("NOVA", "SECRET"))
    save(folder / ".drafts" / "rex.sheet", NOVA.replace("NOVA", "REX"))
    with suppress(OSError):
        (folder / "diary.sheet").symlink_to(tmp_path / "private" / "diary.sheet")
    # Wine reports success without making one.
    if not (folder / "diary.sheet").is_symlink():
        pytest.skip("this account may not make links")
    (folder / "private").symlink_to(tmp_path / "private")
    (folder / "loop.sheet").symlink_to(folder / "loop.sheet")
    (folder / "rex.sheet").symlink_to(folder / ".drafts" / "rex.sheet")
    preview = Preview(folder)
    assert set(state(preview)) == {"NOVA", "REX"}
    assert "diary.sheet" in preview.snapshot.notes[0]


def test_an_error_brings_back_no_character_who_was_deleted_or_renamed(folder):
    rex, ada = NOVA.replace("NOVA", "REX"), NOVA.replace("NOVA", "ADA")
    save(folder / "nova.sheet", NOVA + rex + ada)
    preview = Preview(folder)
    for text, names in [
        (BROKEN + rex + ada, {"NOVA", "REX", "ADA"}),
        (BROKEN + rex, {"NOVA", "REX"}),
        (BROKEN.replace("NOVA", "VEGA") + rex, {"VEGA", "REX"}),
        ("", {"VEGA", "REX"}),
    ]:
        save(folder / "nova.sheet", text)
        assert set(state(preview)) == names
    assert preview.snapshot.renamed == {"nova": "VEGA"}
    (folder / "nova.sheet").unlink()
    assert state(preview) == {}
    save(folder / "nova.sheet", BROKEN)
    assert state(preview) == {"NOVA": (False, True)}


def test_an_error_brings_back_no_card_that_was_deleted_or_renamed(folder):
    save(folder / "pirate.cards", PIRATE)
    preview = Preview(folder)
    for text, arenas in [
        (PIRATE.replace("ARENA", "ARNEA"), {"Plank"}),
        ("\0\0\0\1binary", {"Plank"}),
        (PIRATE.replace("energy", "enrgy").replace("Plank", "Raft"), {"Raft"}),
    ]:
        save(folder / "pirate.cards", text)
        preview.refresh()
        own = preview.snapshot.own_cards
        assert preview.snapshot.errors and (set(own.arenas), set(own.duelists)) == (
            arenas,
            {"Anne"},
        )


def test_a_change_to_the_settings_or_a_picture_is_noticed(folder):
    preview = Preview(folder)
    save(folder / "matrixc.toml", 'title = "Pans"\ncover = "pan.png"')
    assert preview.refresh()
    assert preview.snapshot.game.title == "Pans"
    assert [found.code for found in preview.snapshot.diagnostics] == ["bad-picture"]
    for width in (1200, 1600):
        Image.new("RGB", (width, 4)).save(folder / "pan.png")
        assert preview.refresh()
        assert (preview.snapshot.game.cover.width, preview.snapshot.diagnostics) == (width, [])
        assert not preview.refresh()


@pytest.mark.parametrize(
    ("served", "lender"),
    [("drafts", "drafts"), ("drafts/nova.sheet", "drafts"), ("drafts", "sheets")],
)
def test_a_borrower_follows_its_lender(tmp_path, monkeypatch, served, lender):
    monkeypatch.chdir(tmp_path)
    for name in "drafts", "sheets":
        (tmp_path / name).mkdir()
    save(tmp_path / "drafts" / "nova.sheet", borrowers.NOVA)
    preview, smith = Preview(tmp_path / served), tmp_path / lender / "smith.sheet"
    assert state(preview)["NOVA"] == (False, True)
    for word in "Bang", "Kaboom":
        save(smith, borrowers.SMITH.replace("Bang", word))
        assert (preview.refresh(), preview.refresh()) == (True, False)
        finish = preview.snapshot.characters["nova"].entry.character.set_named["DX"]
        assert finish.rows[0].enemy.text == word
    save(smith, borrowers.BROKEN_SMITH)
    assert state(preview)["NOVA"] == (True, True)


def test_the_roster_follows_the_games_include(folder):
    preview = Preview(folder)
    for included in ("JAYMAN", "AGENT"):
        save(folder / "matrixc.toml", f'include = ["{included}"]')
        preview.refresh()
        assert [each.name for each in preview.snapshot.odds.characters] == ["NOVA", included]
