from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from matrixc import Mode, report
from matrixc.matrix.balance import balance, search
from matrixc.matrix.balance.edits import Draft, Original, moves
from matrixc.matrix.balance.rewrite import Rewriter
from matrixc.matrix.balance.strength import Evaluator
from matrixc.matrix.odds.chain import Chain
from tests.matrix.odds.oracle import RIVAL, plain_strength
from tests.matrix.sheets import character, compiled
from tests.matrix.strategies import FORMS, cell_lines, random_character


@pytest.fixture
def brief_search(monkeypatch):
    monkeypatch.setattr(search, "_EFFORT", (500,) * 3)


def balanced(text, opponents=(RIVAL,), path="nova.sheet", **goal):
    return balance(compiled(text, path).entries[0], opponents, Mode.ENEMY, **goal)


def stories(fighter):
    return {(each.name, row.friend, row.enemy) for each in fighter.sets for row in each.rows}


def single_edits(fighter):
    """By brute force."""
    for at, move_set in enumerate(fighter.sets):
        for one, other in permutations(move_set.rows, 2):
            gifts = ((tuple(set(one.rolls) - {n}), (*other.rolls, n)) for n in one.rolls)
            for ours, theirs in [(other.rolls, one.rolls), *gifts]:
                rows = [row for row in move_set.rows if row not in (one, other)]
                rows += [replace(one, rolls=ours)] if ours else []
                sets = [*fighter.sets]
                sets[at] = replace(move_set, rows=(*rows, replace(other, rolls=theirs)))
                yield replace(fighter, sets=tuple(sets))


def test_agent_takes_two_edits(repo, roster):
    others = [each for name, each in roster.items() if name != "AGENT"]
    text = (repo / "sheets/agent.sheet").read_text(encoding="utf-8")
    found = balanced(text, others)
    assert found.reached
    assert [len(each.edits) for each in found.suggestions] == [2, 2, 2]
    assert len({each.after for each in found.suggestions}) == 3
    assert stories(character(found.suggestions[0].sheet)) == stories(roster["AGENT"])
    for each in found.suggestions:
        edited = character(each.sheet)
        assert report(edited, others).strength == pytest.approx(each.after, abs=1e-12)
        assert stories(edited) <= stories(roster["AGENT"])
        assert each.after == pytest.approx(0.5, abs=0.01)
        lines = zip(text.splitlines(), each.sheet.splitlines(), strict=True)
        assert sum(old != new for old, new in lines) == 2


def test_whatever_one_edit_can_reach_takes_one_edit():
    text = "SET A\n2-3 Leap Go to B\n4-6 Jab Go again\n7-12 Miss [other turn]\n"
    text += "SET B (1 die)\n1-2 Hit YOU WIN\n3-4 Fall Go to A, [other turn]\n5-6 Wait [other turn]"
    fighter = character(text)
    strengths = {plain_strength(each, [RIVAL]) for each in single_edits(fighter)}
    strengths.discard(plain_strength(fighter, [RIVAL]))
    assert len(strengths) > 20
    for strength in strengths:
        (best, *_) = balanced(text, target=float(strength), within=1e-9).suggestions
        assert len(best.edits) == 1
        assert best.after == pytest.approx(strength, abs=1e-9)


def test_whatever_two_edits_can_reach_takes_at_most_two():
    text = "SET A (2d4)\n2 Hit YOU WIN\n3-4 Jab Go again\n5 Trip YOU LOSE\n6-8 Miss [other turn]"
    whole = (each for each in single_edits(character(text)) if len(each.sets[0].rows) == 4)
    twice = [each for once in whole for each in single_edits(once) if len(each.sets[0].rows) == 4]
    for fighter in Random(1).sample(twice, 15):
        found = balanced(text, target=float(plain_strength(fighter, [RIVAL])), within=1e-9)
        assert found.reached
        assert all(len(each.edits) <= 2 for each in found.suggestions)


def test_unbroken_ranges_come_before_nearness():
    # Giving the 4 would hit the target exactly, and giving the 5 comes within five points.
    text = "SET A\n2-5 Hit YOU WIN\n6-12 Miss [other turn]"
    exactly = character("SET A\n2-3,5 Hit YOU WIN\n4,6-12 Miss [other turn]")
    found = balanced(text, target=float(plain_strength(exactly, [RIVAL])), within=0.05)
    assert ["," in each.sheet for each in found.suggestions] == [False, True, True]


def test_kept_maneuvers_come_before_nearness():
    text = "SET A\n2 Kick YOU WIN\n3-4 Hit YOU WIN\n5-12 Miss [other turn]"
    exactly = character("SET A\n3-4 Hit YOU WIN\n2,5-12 Miss [other turn]")
    target = float(plain_strength(exactly, [RIVAL])) - 0.02
    found = balanced(text, target=target, within=0.05)
    assert ["Kick" in each.sheet for each in found.suggestions] == [True, False]


def test_a_long_range_is_given_in_one_edit_only_when_single_rolls_fall_short(brief_search):
    text = "SET A (d100)\n1-{} Hit YOU WIN\n{}-100 Miss [other turn]\n"
    far = balanced(text.format(60, 61)).suggestions[0]
    assert ([edit.rolls for edit in far.edits], far.sheet) == (
        [tuple(range(18, 61))],
        text.format(17, 18),
    )
    near = balanced(text.format(19, 20)).suggestions[0]
    assert ([edit.rolls for edit in near.edits], near.sheet) == (
        [(19,), (18,)],
        text.format(17, 18),
    )


def test_progress_is_shown_within_one_number_of_edits():
    calls = []
    text = "SET A\n2-8 Hit YOU WIN\n9-12 Miss [other turn]"
    balanced(text, target=0, progress=lambda done, _: calls.append(done))
    assert calls == sorted(calls)
    assert calls.count(1) > 2


def test_on_target_needs_no_edit():
    found = balanced("SET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]")
    assert (found.before, found.reached, found.suggestions) == (pytest.approx(0.5), True, ())


def test_out_of_reach_gives_the_nearest_and_keeps_the_last_win():
    found = balanced("SET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]", target=0)
    assert not found.reached
    (table,) = character(found.suggestions[0].sheet).sets
    assert [row.rolls for row in table.rows if row.enemy.text == "Hit"] in ([(2,)], [(12,)])


def test_a_fighter_who_can_only_lose_cannot_be_helped():
    found = balanced("SET A\n2-4 Fall YOU LOSE\n5-12 Miss [other turn]")
    assert (found.before, found.reached, found.suggestions) == (0, False, ())


def test_no_edit_cuts_off_a_set_or_breaks_the_other_mode(brief_search):
    text = """
        SET A (1 die)
        #    If Friend               If Enemy
        1    Hug – YOU WIN           Miss – [other turn]
        2    Leap – Go to B          Leap – Go to B
        3    Miss – [other turn]     Hit – YOU WIN
        4-6  Miss – [other turn]     Miss – [other turn]
        SET B
        2-12  Fall  Go to A, [other turn]
    """
    found = balanced(text, target=1)
    assert found.suggestions
    for each in found.suggestions:
        assert compiled(each.sheet).diagnostics == []


def test_a_sheet_with_too_many_edits_to_try_is_still_balanced(brief_search):
    rows = (f"{n} Move {n} {'YOU WIN' if n % 4 == 0 else '[other turn]'}" for n in range(3, 61))
    found = balanced("SET A (3d20)\n" + "\n".join(rows), within=0.002)
    assert found.reached


@pytest.mark.parametrize("path", FORMS)
def test_any_edit_can_be_written_in_any_form(path):
    rng = Random(path)
    for _ in range(8):
        fighter = random_character(rng)
        entry = compiled(FORMS[path](cell_lines(fighter), rng), path).entries[0]
        rewriter, draft = Rewriter(entry), Draft(Original(entry.character, [Mode.ENEMY]))
        for _ in range(3):
            number = rng.randrange(len(draft.original.sets))
            possible = moves(draft.original, number, draft.layout(number), ranges=True)
            edited = Draft(draft.original, draft, rng.choice(possible))
            draft = edited if rewriter.is_sound(edited) else draft
        (after,) = compiled(rewriter.rewrite(draft), path).entries
        assert stories(after.character) <= stories(fighter)
        assert report(after.character, [RIVAL]).strength == pytest.approx(
            Evaluator(
                draft.original, Chain(entry.character, Mode.ENEMY), [Chain(RIVAL, Mode.ENEMY)]
            ).strength(draft)
        )
