"""Balancing and odds in an author's own game: shared sets, card files and the default opponents."""

import json
from pathlib import Path

import pytest

from matrixc import Mode, balance, balance_roster, load, report
from matrixc.web.preview import Preview

START = "SET A\n2-{hit} Lunge  Go to B\n{miss}-12 Miss  [other turn]\n"
GUNS = "SET B\n2-3 Shoot  YOU WIN\n4-6 Jam  [other turn]\n7-9 Holster  Go to A\n10-12 Aim  Go again"
KEPT_START = START.replace("SET A", "SET A // keep")
RIVAL = "SET A // keep\n2-4 Hit  YOU WIN\n5-12 Miss  [other turn]"
SAME = "SET B: same as Marlow"


def start(hit=6, text=KEPT_START):
    return text.format(hit=hit, miss=hit + 1)


def write(**sheets):
    for name, text in sheets.items():
        Path(f"{name}.sheet").write_text(f"{name.upper()}\n{text}\n", encoding="utf-8")


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("matrixc.toml").write_text('title = "Brine"\n')
    write(marlow=start() + GUNS, rival=RIVAL)


def written_and_checked(cli, *more):
    """Balance the folder, and hold each figure to the odds of the files that were saved."""
    options = "--write", "--nearest", "--within", 3, "--format", "json", *more
    found = json.loads(cli("balance", ".", *options).out)
    assert cli("lint", "--strict", ".").code == 0
    for each in found["characters"]:
        assert report(load(each["name"])).strength == pytest.approx(each["after"]["enemy"])
    return found["reached"], {each["name"]: each for each in found["characters"]}


def test_rows_with_the_same_words_are_not_shared():
    write(twin=start() + SAME, pete=start(text=START) + GUNS)
    assert balance("pete").left_alone == ()
    pete = next(each for each in balance_roster(".").characters if each.name == "PETE")
    assert pete.left_alone == ()


def test_a_draft_elsewhere_lends_nothing(tmp_path_factory):
    write(twin=start() + SAME)
    draft = tmp_path_factory.mktemp("drafts") / "marlow.sheet"
    draft.write_text(f"MARLOW\n{start(text=START)}{GUNS}")
    assert balance(draft).left_alone == ()


def test_one_lender_is_told_who_borrows_which_set():
    write(
        marlow=start(text=START) + GUNS, twin=start() + SAME, bess=start() + "SET B: same as Twin"
    )
    found = balance("marlow")
    assert found.left_alone == (
        "4 of its 6 rows are lent to BESS (set B) and TWIN (set B); "
        "to edit a set for all who share it, balance their whole folder",
    )
    assert {edit.set for each in found.suggestions for edit in each.edits} == {"A"}


@pytest.mark.parametrize(
    "borrowers",
    [
        {"twin": start() + SAME},
        {"twin": start().replace("to B", "to C") + "SET C: same as Marlow's B"},
        {"twin": start() + SAME, "bess": start() + "SET B: same as Twin"},
        {"twin": start() + SAME + "\n12 Drop it  Go to A"},
        {"twin": "Lives: 2\n" + start(3) + SAME},
        {"marlow": f"{start()}{GUNS}\n\nTWIN\n> His double.\n{start()}{SAME}"},
    ],
    ids=["plain", "renamed", "passed-on", "a-roll-replaced", "lives", "one-file"],
)
def test_a_lent_set_is_edited_for_everyone(cli, borrowers):
    write(**borrowers)
    _, found = written_and_checked(cli)
    assert found["MARLOW"]["edits"]
    assert all("TWIN)" in each["description"] for each in found["MARLOW"]["edits"])
    assert {each["kind"] for each in found["TWIN"]["edits"]} <= {"number"}
    rival = found["RIVAL"]
    assert abs(rival["after"]["enemy"] - 0.5) < abs(rival["before"]["enemy"] - 0.5) / 2


def test_a_borrower_and_its_lender_are_both_edited(cli):
    write(twin=start(3, START) + SAME)
    reached, found = written_and_checked(cli, "--bold")
    assert reached
    assert found["MARLOW"]["edits"]
    assert {each["set"] for each in found["TWIN"]["edits"]} == {"A"}


@pytest.mark.parametrize(
    ("loan", "rows"), [(SAME + " // keep", 4), (SAME + "\n3-4 Drop it  Go to A", 2)]
)
def test_rows_that_a_borrower_keeps_or_replaces_stay(cli, loan, rows):
    write(twin=start() + loan)
    _, found = written_and_checked(cli)
    assert found["MARLOW"]["left_alone"][-1].startswith(
        f"{rows} of its 6 rows are lent to TWIN (set B); to allow edits, write"
    )
    assert "2-3 Shoot  YOU WIN\n4-6 Jam" in Path("marlow.sheet").read_text()


def test_errors_in_cards_do_not_stop_the_sheets(cli):
    Path("crew.cards").write_text("WEAPON Hook\nfrobnicate 3\n")
    assert cli("lint", ".").code == 1
    result = cli("balance", ".")
    assert (result.code, "crew.cards" in result.err) == (0, False)
    write(twin="SET A\n2-6 Hit  YOU WIN")
    assert cli("balance", ".").code == 1


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ('"Go on, I\'m mild"', '"Go on, I\'m mild"'),
        ("“Boo”", '"Boo"'),
        ('"Ha" and "ho"', "\"'Ha' and 'ho'\""),
    ],
)
def test_an_edit_quotes_a_quotation_once(typed, quoted):
    write(nova=f"SET A\n2-5 {typed}  YOU WIN\n6-12 Miss  [other turn]")
    assert f"from {quoted} (2-5)" in str(balance("nova", "rival").suggestions[0].edits[0])


def test_the_hint_names_the_characters_own_target(cli):
    Path("matrixc.toml").write_text("[targets]\nMarlow = 65\n")
    assert "edits that reach 65%." in cli("odds", "marlow").out
    assert "edits that reach 50%." in cli("odds", "rival").out


def opponents():
    """Return Marlow's opponents, on which the report and the preview must agree."""
    names = {each.name for each in report(load("marlow")).rivals}
    assert {
        each.name for each in Preview(Path()).snapshot.odds.against("MARLOW", Mode.ENEMY)
    } == names
    return names


def test_a_game_is_measured_against_its_own_roster(cli):
    assert opponents() == {"RIVAL"}
    Path("matrixc.toml").write_text('include = ["jayman"]\n')
    assert opponents() == {"RIVAL", "JAYMAN"}
    assert "against 2 opponents" in cli("odds", "marlow").out
    assert "against 2 opponents" in cli("balance", "marlow").out


def test_a_lone_character_meets_the_bundled_ones():
    Path("rival.sheet").unlink()
    assert len(opponents()) == 6


def test_sheets_that_are_no_game_meet_the_bundled_ones(cli):
    Path("matrixc.toml").unlink()
    assert "against 7 opponents" in cli("odds", "marlow", "--sheets", ".").out


def test_replaced_rolls_are_edited_with_the_lenders_dice():
    write(
        marlow="SET A (1 die)\n1-3 Shoot  YOU WIN\n4-6 Jam  [other turn]",
        twin="SET A: same as Marlow\n1-2 Stab  YOU WIN\n3 Trip  [other turn]",
    )
    best = balance("twin", "rival", within=0.02).suggestions[0]
    Path("twin.sheet").write_text(best.sheet)
    assert best.after == pytest.approx(report(load("twin"), "rival").strength)
