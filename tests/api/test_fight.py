import json
from dataclasses import fields, replace

import pytest

from matrixc import fight_play, fight_simulate, load_cards
from matrixc.core.errors import SourceError, UsageError
from matrixc.fight.narrate import as_json
from matrixc.fight.rules.events import Event
from matrixc.project.lookup.duelists import CardLookup

PLAYERS = ("berserker", "random")


def test_an_authors_cards_lie_on_top_of_the_starter_set(tmp_path):
    (tmp_path / "nova.cards").write_text("DUELIST Nova\n  is White Ninja\n")
    cards = load_cards(tmp_path)
    assert cards.duelists["Nova"].warrior == load_cards().duelists["Kage"].warrior
    result = fight_play(cards.duelists["Nova"], "kage", arena=cards.arenas["Volcano"], seed=1)
    assert result.story[0].startswith("Nova starts on a")


def test_bad_or_missing_cards_raise(tmp_path):
    with pytest.raises(UsageError):
        load_cards(tmp_path)
    (tmp_path / "nova.cards").write_text("DUELIST Nova\n  is Nobody\n")
    with pytest.raises(SourceError) as raised:
        load_cards(tmp_path)
    assert [found.code for found in raised.value.diagnostics] == ["unknown-name"]


def test_the_api_plays_the_same_match_as_the_command(cli):
    line = "fight play kage ragna --advanced --players berserker,random --seed 7 --format json"
    record = json.loads(cli(*line.split()).out)
    result = fight_play("kage", "ragna", advanced=True, players=PLAYERS, seed=7)
    assert (result.winner, list(result.events)) == (record["winner"], record["events"])


def test_a_simulation_begins_with_the_match_of_its_seed():
    for seed in range(6):
        options = {"players": ("berserker", "berserker"), "seed": seed}
        tally = fight_simulate("kage", "ragna", 1, **options)
        assert tally.first_wins == (fight_play("kage", "ragna", **options).winner == "first")


@pytest.mark.parametrize("function", [fight_play, fight_simulate])
def test_wrong_requests_are_refused(function):
    kage = load_cards().duelists["Kage"]
    for first, options in [
        (replace(kage, weapons=kage.weapons * 2), {}),
        (kage.warrior, {}),
        (kage, {"players": ("human", "random")}),
        (kage, {"players": "random"}),
        (kage, {"max_turns": 0}),
    ]:
        with pytest.raises(UsageError):
            function(first, kage, **options)


def test_the_manual_lists_every_event_with_its_keys(repo):
    page = (repo / "docs" / "formats.md").read_text(encoding="utf-8")
    setup = CardLookup().setup(["kage", "ragna"], None, False)
    for kind in Event.__args__:
        record = as_json(setup, kind(*[0] * len(fields(kind))))
        name, *keys = [record.pop("type"), *record]
        assert f"| `{name}` | {', '.join(f'`{key}`' for key in keys)} |" in page


def test_the_manuals_simulation_is_what_the_command_prints(repo, cli):
    page = (repo / "docs" / "fight-playing.md").read_text(encoding="utf-8")
    line, _, printed = page.split("$ matrixc ")[1].split("```")[0].partition("\n")
    assert cli(*line.split()).out == printed


def test_the_manuals_python_runs(repo, capsys):
    page = (repo / "docs" / "api.md").read_text(encoding="utf-8")
    names = {}
    exec(page.split("```python\n")[-1].split("```")[0], names)
    winner, *story, tally = capsys.readouterr().out.splitlines()
    assert (winner, story[0]) == (names["result"].winner, "Duel 1")
    assert tally.startswith(f"{names['tally'].first_wins} (0.")
