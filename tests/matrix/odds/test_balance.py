from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from matrixc import Mode
from matrixc.api.odds import report
from matrixc.matrix.format import format_sheet
from matrixc.matrix.odds.balance import balance, search
from matrixc.matrix.odds.balance.drafts import Draft, moves
from matrixc.matrix.odds.balance.judge import Judge
from matrixc.matrix.odds.balance.rewrite import Rewriter
from matrixc.matrix.odds.chain import Chain
from tests.matrix.odds.oracle import HARD, plain_strength
from tests.matrix.sheets import character, compiled
from tests.matrix.strategies import FORMS, cell_lines, random_character

RIVAL = character("RIVAL\nSET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]")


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
    found = balanced((repo / "sheets/agent.sheet").read_text(encoding="utf-8"), others)
    assert found.reached
    assert [len(each.edits) for each in found.suggestions] == [2, 2, 2]
    misses = [abs(each.after - 0.5) for each in found.suggestions]
    assert misses == sorted(misses)
    assert misses[-1] <= 0.01
    for each in found.suggestions:
        edited = character(each.sheet)
        assert report(edited, others).strength == pytest.approx(each.after, abs=1e-12)
        assert stories(edited) <= stories(roster["AGENT"])
        assert format_sheet(compiled(each.sheet).tree) == each.sheet


def test_whatever_one_edit_can_reach_takes_one_edit():
    text = "SET A\n2-3 Leap Go to B\n4-6 Jab Go again\n7-12 Miss [other turn]\n"
    text += "SET B (1 die)\n1-2 Hit YOU WIN\n3-4 Fall Go to A, [other turn]\n5-6 Wait [other turn]"
    fighter = character(text)
    strengths = {plain_strength(each, [RIVAL]) for each in single_edits(fighter)}
    strengths.discard(plain_strength(fighter, [RIVAL]))
    assert len(strengths) > 20
    for strength in strengths:
        (best, *_) = balanced(text, target=float(strength), within=1e-4).suggestions
        assert len(best.edits) == 1
        assert best.after == pytest.approx(strength, abs=1e-4)


def test_on_target_needs_no_edit():
    found = balanced("SET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]")
    assert (found.before, found.reached, found.suggestions) == (pytest.approx(0.5), True, ())


def test_out_of_reach_gives_the_nearest_and_keeps_the_last_win():
    found = balanced("SET A\n2-4 Hit YOU WIN\n5-12 Miss [other turn]", target=0)
    assert not found.reached
    assert (
        character(found.suggestions[0].sheet)
        .sets[0]
        .dice.count_throws(
            next(
                row.rolls
                for row in character(found.suggestions[0].sheet).sets[0].rows
                if row.enemy.text == "Hit"
            )
        )
        == 1
    )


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


def test_estimates_hold_for_slow_fighters_too():
    for opponents in ([RIVAL], HARD[:2], HARD):
        judge = Judge(opponents, Mode.ENEMY)
        for fighter in HARD:
            draft = Draft(Chain(fighter, Mode.ENEMY))
            judge.estimate([draft])
            wanted = plain_strength(fighter, opponents)
            assert judge.strength(draft) == pytest.approx(wanted, abs=1e-12)
            assert draft.estimate == pytest.approx(wanted, abs=5e-4)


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
        rewriter, draft = Rewriter(entry), Draft(Chain(entry.character, Mode.ENEMY))
        for _ in range(3):
            number = rng.randrange(draft.chain.size)
            dice, leads = draft.chain.sets[number].dice, draft.chain.leads[number]
            edited = Draft(
                draft.chain, draft, rng.choice(moves(number, dice, leads, draft.layout(number)))
            )
            draft = edited if rewriter.may_remove(edited) else draft
        (after,) = compiled(rewriter.rewrite(draft), path).entries
        assert stories(after.character) <= stories(fighter)
        assert report(after.character, [RIVAL]).strength == pytest.approx(
            Judge([RIVAL], Mode.ENEMY).strength(draft)
        )
