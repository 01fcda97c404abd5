import json

SHEET = """NOVA
> Quick.
SET A – MOVES
3-12 Drop it Go to AX, [other turn]
2 Jab\x1b[2J Go again
SET AX (d20)
# If Enemy
1-20 Falls – YOU KILL/WIN
"""


def test_json(cli):
    (nova,) = json.loads(cli("show", "-", "--format", "json", stdin=SHEET).out)["characters"]
    moves, finish = nova.pop("sets")
    assert (nova.pop("lives"), nova.pop("counters")) == (1, [])
    assert nova == {"name": "NOVA", "description": "Quick.", "modes": ["enemy"], "start": "A"}
    assert (moves["name"], moves["title"], moves["dice"]) == ("A", "MOVES", "2d6")
    dropped = {"text": "Drop it", "action": "pass", "target": "AX", "effects": []}
    assert moves["rows"][1] == {
        "rolls": [*range(3, 13)],
        "friend": dropped,
        "enemy": dropped,
        "borrowed": False,
    }
    assert finish["rows"][0]["friend"] is None
    assert finish["rows"][0]["enemy"] == {
        "text": "Falls",
        "action": "kill",
        "target": None,
        "effects": [],
    }


def test_text_gives_chances_and_no_control_codes(cli):
    out = cli("show", "-", stdin=SHEET).out
    assert "3-12   97.2%  Drop it   Go to AX, [other turn]" in out
    assert "\x1b" not in out


def test_errors_go_to_standard_error(cli):
    code, out, err = cli("show", "-", "--format", "json", stdin="SET A\n2 YOU WIN")
    assert (code, out, "missing-roll" in err) == (1, "", True)


def test_both_games_in_one_run(cli, repo):
    shown = json.loads(cli("show", repo / "sheets", "--format", "json").out)
    assert len(shown["characters"]) == 6
    assert "Kage" in [duelist["name"] for duelist in shown["duelists"]]


def test_it_takes_the_names_of_characters_and_cards(cli):
    shown = json.loads(cli("show", "jayman", "sai", "--format", "json").out)
    assert [each["name"].upper() for each in shown["characters"]] == ["JAYMAN"]
    assert [each["name"] for each in shown["weapons"]] == ["Sai"]
    assert "Kage" in cli("show", "kage").out
    assert "there is a card `Kage`" in cli("show", "kagee").err
