import json

import pytest

from matrixc import fight_odds
from matrixc.core.errors import UsageError
from matrixc.fight.odds import simulate
from matrixc.project.lookup.duelists import CardLookup

CARDS = """
WARRIOR Giant
  energy 30
WARRIOR Plain
  energy 12
  weapon points 1
WEAPON Doom
  costs 1
  +20 attack
ACTION Sip (go)
  cure burn
DECK Idle
  40 Sip
DUELIST Goliath
  is Giant
DUELIST Armed
  is Plain
  carries Doom
  plays Idle
DUELIST Bare
  is Plain
  plays Idle
"""


@pytest.fixture
def odds(cli, tmp_path):
    (tmp_path / "sheets").mkdir()
    (tmp_path / "sheets" / "mine.cards").write_text(CARDS, encoding="utf-8")
    return lambda line: cli("fight", "odds", "--seed", 1, "--workers", 1, *line.split())


def test_with_no_name_everyone_meets_everyone(cli):
    result = json.loads(cli("fight", "odds", "-n", 3, "--format", "json").out)
    assert (result["method"], result["advanced"], result["worths"]) == ("simulated", True, [])
    assert [pairing["matches"] for pairing in result["pairings"]] == [3] * 10
    chances = [standing["win_chance"] for standing in result["standings"]]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(2.5)


def test_a_lopsided_pairing_is_called_out(odds):
    assert odds("goliath bare -n 20").out == (
        "Simulated matches between experts: basic game, in Courtyard (seed 1)\n"
        "\n"
        "Pairing           Wins     95% interval  Matches\n"
        "Goliath v Bare  100.0%  83.9% to 100.0%       20  too strong\n"
        "\n"
        "Gear and cards play no part in the basic game.\n"
    )


def test_a_strong_weapon_is_worth_much_and_an_idle_card_nothing(odds):
    result = json.loads(odds("armed --against bare -n 60 --format json").out)
    doom, sip = result["worths"]
    assert (doom["name"], doom["kind"], sip["name"], sip["copies"]) == ("Doom", "weapon", "Sip", 40)
    assert doom["worth"] > 0.25 > abs(sip["worth"])
    assert 0 < doom["interval"][0] < doom["worth"] < doom["interval"][1]


@pytest.mark.parametrize("game", ["--basic", "--advanced"])
def test_every_figure_of_a_study_has_the_matches_asked_for(odds, game):
    result = json.loads(odds(f"bare {game} -n 5 --format json").out)
    assert min(figure["matches"] for figure in result["pairings"] + result["worths"]) == 5


def test_one_duelist_meets_all_the_others_who_have_a_deck(odds):
    result = odds("armed -n 1")
    assert result.out.count("Armed v ") == 6
    assert "Sip (action, 40 copies)" in result.out
    assert "left out for want of a deck: Goliath" in result.err


def test_namesakes_are_told_apart(odds):
    assert "Bare v Bare (2)" in odds("bare bare -n 2").out


def test_a_broken_duelist_is_not_left_out_in_silence(odds, tmp_path):
    (tmp_path / "sheets" / "bad.cards").write_text("DUELIST Lost\n  is Nobody\n", encoding="utf-8")
    assert "your cards have errors" in odds("--basic -n 1").err


def test_the_result_is_the_same_on_any_number_of_cores(cli, monkeypatch):
    arguments = ("fight", "odds", "kage", "ragna", "-n", 12, "--seed", 5, "--format", "json")
    alone = cli(*arguments, "--workers", 1)
    monkeypatch.setattr(simulate, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(simulate, "_SECONDS_WORTH_SHARING", 0)
    assert cli(*arguments, "--workers", 2).out == alone.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("kgae", "Kage"),
        ("goliath bare --advanced", "Goliath has no deck"),
        ("armed bare --against kage", "only one duelist"),
        ("-n 0", "0 is not in the range"),
        ("--arena moon", "moon"),
    ],
)
def test_bad_requests_are_refused(odds, line, message):
    result = odds(line)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_the_api_takes_tables_or_names_and_gives_the_command_s_figures(cli):
    printed = cli("fight", "odds", "kage", "ragna", "-n", 6, "--seed", 3, "--format", "json")
    odds = fight_odds(CardLookup().duelist("Kage"), "viking", matches=6, seed=3)
    assert json.loads(printed.out)["pairings"][0]["wins"] == odds.pairings[0].wins
    with pytest.raises(UsageError, match="1 or more"):
        fight_odds(matches=0)


def test_it_names_the_cards_whose_rule_is_not_played(odds, tmp_path):
    cards = CARDS.replace("  cure burn", "  cure burn\n  rule: Take a sip.")
    (tmp_path / "sheets" / "mine.cards").write_text(cards, encoding="utf-8")
    assert "plays Sip without the `rule:` text." in odds("armed bare -n 2").out
    assert "rule:" not in odds("armed bare -n 2 --basic").out
