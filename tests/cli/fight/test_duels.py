"""`fight play` and `fight simulate`."""

import json
import os
import re
import select
import subprocess
import sys
from random import Random

import pytest

CARDS = """
WARRIOR Novice
  energy 6
  weapon points 2
WEAPON Dart
  costs 1
  +2 attack
  range 3
ACTION Lunge (attack)
  +1 attack
ACTION Whisper (block)
  +1 block
ACTION Hop (move)
  +1 move
ACTION Jump the Gun (set)
  win the Set
COMPANION Wasp
  shoot 1 die
DECK Mixed
  10 Lunge
  10 Hop
  10 Jump the Gun
  10 Wasp
DECK Quiet
  40 Whisper
DUELIST Ann
  is Novice
  carries Dart
  plays Mixed
DUELIST Bob
  is Novice
  plays Quiet
DUELIST Cid
  is Novice
ARENA Cell
  map
    A B
"""


@pytest.fixture
def fight(cli, tmp_path):
    (tmp_path / "sheets").mkdir()
    (tmp_path / "sheets" / "mine.cards").write_text(CARDS, encoding="utf-8")
    return lambda line, stdin="": cli("fight", *line.split(), stdin=stdin)


def test_a_person_answers_a_cards_questions(fight, tmp_path):
    (tmp_path / "sheets" / "bog.cards").write_text(
        "ARENA Bog\nmap\n A B\non attack: may: use 1 energy, +2 attack\n", encoding="utf-8"
    )
    line = "play ann bob --arena bog --players human,human --seed 1 --max-turns 2"
    out = fight(line, "0 1 0\n0 0 0\ny\n0 1 0\n0 0 0\n\n").out
    _, yes, no = out.split("you may spend 1 energy to get +2 Attack dice. Do so?")
    assert "Ann spends 1 energy (Bog)" in yes and "3 hits" in yes
    assert "spends" not in no and "1 hit" in no


def test_the_way_and_its_cost_are_shown_before_a_move(fight, tmp_path):
    (tmp_path / "sheets" / "fork.cards").write_text(
        "ARENA Fork\nmap\n A\nL T\n .\n. .\n .\n. .\n .\n. .\n .\n. .\n B\n"
        "hex L (Lava): on enter: damage self 3\nhex T (Thorns): on enter: damage self 1\n",
        encoding="utf-8",
    )
    told = fight("play ann bob --arena fork --players human,berserker --seed 1", "2 0 0\nc1\n")
    before, after = told.out.split("move to which hex?")
    assert "To b1 (a1 > b1): takes 3 hits from Lava" in before
    assert "To c1 (a1 > b2 > c1): takes 1 hit from Thorns" in before
    assert "Ann takes 1 hit from Thorns" in after


def test_experts_play_by_default_and_the_printed_seed_replays_the_duel(cli):
    first = cli("fight", "play", "kage", "viking")
    seed = re.search(r"seed (\d+)", first.out)[1]
    assert first.code == 0 and first.out.count("(expert)") == 2 and "|[K]|" in first.out
    assert cli("fight", "play", "kage", "viking", "--seed", seed) == first


def test_json_is_one_object_that_agrees_with_the_story(fight):
    line = "play ann bob --advanced --players berserker,random --seed 4"
    result = fight(f"{line} --format json")
    record = json.loads(result.out)
    assert (record["seed"], record["finished"], result.err) == (4, True, "")
    assert record["events"][-1]["winner"] == record["winner"]
    assert max(record["events"][-1]["wins"]) == 2
    assert f"{record[record['winner']]} wins the match" in fight(line).out


def test_the_turn_limit_makes_a_draw(fight):
    result = fight("play ann bob --players human,human --arena cell --max-turns 1", "0 0 0\n" * 2)
    assert "Both still stand after 1 turn. The duel is a draw." in result.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play ann cid --advanced", "Cid has no deck"),
        ("play ann bobb", "did you mean Bob?"),
        ("play ann bob --arena nowhere", "no arena called `nowhere`"),
        ("play ann bob --players human,exprt", "did you mean expert?"),
        ("play ann bob --players random,random,random", "2 players"),
        ("simulate ann bob --players human,random", "between computer players"),
        ("simulate ann bob -n 0", "-n"),
    ],
)
def test_wrong_usage_is_explained(fight, line, message):
    result = fight(line)
    assert (result.code, result.out) == (2, "") and message in result.err


def test_an_illegal_loadout_never_reaches_the_arena(fight, tmp_path):
    (tmp_path / "sheets" / "mine.cards").write_text(CARDS.replace("costs 1", "costs 3"))
    result = fight("play ann bob")
    assert (result.code, result.out) == (1, "") and "over-budget" in result.err


def test_a_mistyped_choice_is_asked_again(fight):
    typed = "g1\nA2\nlots\n4 4 4\n-1 3 3\n²,1,1\n?\n0, 2, 4\n"
    out = fight("play ann bob --players human,berserker --seed 1", typed).out
    assert "`g1` is not a hex that you can reach: choose a1, a2, a3 or a4." in out
    assert out.count("Type three numbers") == 3 and out.count("too many dice") == 1
    assert "Ann starts on a2" in out and "Ann allocates 0 Move, 2 Attack, 4 Block" in out


@pytest.mark.parametrize("typed", ["", "\n", "q\n"])
def test_the_end_of_input_leaves_the_match_unfinished(fight, typed):
    result = fight("play ann bob --players human --format json", typed)
    record = json.loads(result.out)
    assert (result.code, record["winner"], record["finished"]) == (0, None, False)
    assert "left unfinished" in result.err


def test_the_computers_cards_are_not_shown_until_they_are_played(fight):
    typed = "1\n\n0 0 6\n"
    out = fight("play bob ann --advanced --players human,random --seed 2", "\n" + typed).out
    before = out.split("Bob allocates")[0]
    assert "Bob draws Whisper" in before
    assert not re.search("Lunge|Hop|Jump the Gun|Wasp", before)


def test_the_record_of_an_unfinished_match_keeps_the_secrets(fight):
    line = "play bob ann --advanced --players human,random --seed 2 --format json"
    out = fight(line, "\n").out
    assert "Whisper" in out and not re.search("Lunge|Hop|Jump the Gun|Wasp", out)


def test_cards_are_chosen_by_number_or_by_name(fight):
    typed = "1\nwasp\nlunge\n3,3\nho\n"
    out = fight("play ann bob --advanced --arena cell --players human,random --seed 1", typed).out
    assert "Ann discards Wasp" in out and "That card cannot be played now" in out
    assert "You have no such card" in out and "Two of those go in the same box" in out
    assert "Ann lays Hop face down on Move" in out


@pytest.mark.parametrize("players", ["human,berserker", "human,human"])
def test_a_match_can_be_played_to_its_end_through_any_amount_of_nonsense(fight, players):
    words = [
        "",
        "",
        "1",
        "2",
        "3 7",
        "9",
        "?",
        "d4",
        "c3",
        "1 0 0",
        "2 3 1",
        "0 1 0",
        "\x1b[2J",
        ",",
    ]
    typed = "\n".join(Random(1).choices(words, k=5000))
    result = fight(f"play ann ann --advanced --players {players} --max-turns 8 --seed 1", typed)
    assert result.code == 0 and re.search("wins the match|match is drawn", result.out)
    assert "\x1b" not in result.out


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_at_a_shared_terminal_secrets_stay_off_the_main_screen(fight, tmp_path):
    import pty

    ours, theirs = pty.openpty()
    line = "fight play ann bob --advanced --arena cell --players human,human --seed 1"
    game = subprocess.Popen(
        [sys.executable, "-m", "matrixc", *line.split()],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm"},
        start_new_session=True,
    )
    shown = ""

    def answer(prompt, text):
        nonlocal shown
        start = len(shown)
        while prompt not in shown[start:]:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096).decode(errors="replace")
        os.write(ours, text.encode() + b"\n")

    try:
        answer("looks away.", "")
        answer("discard which card?", "wasp")
        answer("looks away.", "")
        answer("discard which card?", "1")
        answer("looks away.", "")
        answer("face down?", "hop")
        answer("looks away.", "")
        answer("face down?", "")
        answer("typing is hidden", "1 2 3")
        answer("typing is hidden", "q")
        assert game.wait(60) == 0
    finally:
        game.kill()
        os.close(ours)
        os.close(theirs)
    public = re.sub(r"\x1b\[\?1049h.*?\x1b\[\?1049l", "", shown, flags=re.DOTALL)
    assert "Hop" in shown and "lays a card face down on Move" in public
    assert not re.search("(?i)hop|wasp|whisper|1 2 3", public)


def test_simulate_counts_every_match_and_replays_from_its_seed(fight):
    line = "simulate ann bob -n 60 --players berserker,random --seed 9"
    tally = json.loads(fight(f"{line} --format json").out)
    assert tally["first_wins"] + tally["second_wins"] + tally["draws"] == tally["matches"] == 60
    low, high = tally["intervals"]["first"]
    assert low < tally["first_wins"] / 60 < high
    row = rf"Ann \(berserker\) +{tally['first_wins']} .* {100 * low:.1f}% to {100 * high:.1f}%"
    assert re.search(row, fight(line).out)
