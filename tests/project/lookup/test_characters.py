"""The command line and the API choose the same opponents."""

import json

import pytest

import matrixc


def sheet(name, last_win):
    return f"{name}\nSET A\n2-{last_win} Hit YOU WIN\n{last_win + 1}-12 Miss [other turn]\n"


@pytest.fixture(autouse=True)
def drafts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, last_win in (("new", 6), ("old", 4), ("older", 3)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "nova.sheet").write_text(sheet("NOVA", last_win))


@pytest.mark.parametrize(
    ("against", "rivals"),
    [
        (["old/nova.sheet"], ["NOVA (2)"]),
        (["old/nova.sheet", "older/nova.sheet"], ["NOVA (2)", "NOVA (3)"]),
        (["old/nova.sheet", "older/nova.sheet", "jayman"], ["JAYMAN"]),
        (["new/nova.sheet", "old/nova.sheet"], ["NOVA (2)"]),
    ],
)
def test_a_namesake_is_an_opponent_only_if_there_is_no_other(cli, against, rivals):
    flags = [word for who in against for word in ("--against", who)]
    odds, balance = (
        json.loads(cli(command, "new/nova.sheet", *flags, "--format", "json").out)
        for command in ("odds", "balance")
    )
    assert [rival["name"] for rival in odds["report"]["rivals"]] == rivals
    for given in (against, [matrixc.load(who) for who in against]):
        report = matrixc.report(matrixc.load("new/nova.sheet"), given)
        assert [rival.name for rival in report.rivals] == rivals
        assert matrixc.balance("new/nova.sheet", given).before == balance["before"]


def test_the_strength_against_an_old_draft():
    # They win a turn 15 and 6 times in 36, and a toss decides who starts.
    new, old = 15 / 36, 6 / 36
    strength = (new + (1 - old) * new) / 2 / (1 - (1 - new) * (1 - old))
    assert matrixc.balance("new/nova.sheet", "old").before == pytest.approx(strength)


def test_a_character_is_not_its_own_opponent(cli):
    assert "nobody to measure" in cli("balance", "new/nova.sheet", "--against", "new").err
    nova = matrixc.load("new/nova.sheet")
    for against in ([], [nova]):
        with pytest.raises(matrixc.UsageError, match="nobody to measure NOVA"):
            matrixc.balance("new/nova.sheet", against)
        with pytest.raises(matrixc.UsageError, match="nobody to measure NOVA"):
            matrixc.report(nova, against)
