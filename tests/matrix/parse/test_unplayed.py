"""Where only the language can stand, anything else is an error, with a fix."""

import pytest

from matrixc.core.diagnostics import has_errors
from tests.matrix.sheets import character, codes, compiled, fixed, only_fault

FINISH = "SET B\n2-6  Slam [use 1 Rum]  YOU WIN\n7-12  Kick  YOU WIN\n"


def sheet(row="Jab  Go again", heading="SET A", field=""):
    top = f"NOVA\nRum: 3\n{field}\n{heading}\n"
    return f"{top}10 or less  {row}\n11  Miss  [other turn]\n12+  Leap  Go to B\n{FINISH}"


ROWS = [
    *("Twist  Other: go to B", "Twist\tOther: go to B", "Twist  Opponent go to B"),
    *("Twist | If doubles, YOU WIN", "If they are tired, YOU WIN", "Stomp if he is prone YOU WIN"),
    *("Knock the other back to B", "Make him go to B", "Shove, other goes back to A"),
    *("Yield or YOU LOSE", "Nobody thinks you win", "Jab  You won't go again"),
    *("Jab | Perhaps Go again", "Jab  Perhaps Go again", "Fire\tLose 1 ammo, [other turn]"),
    *("If tired, [gain 1 Rum] Go again", "Jab [reroll]  Go again", "Jab [3 times]  Go again"),
    *("Jab [restock Rum]  Go again", "Jab [once per match]  Go again", "Jab [+2 damage]  Go again"),
    *("Jab [other loses 1 Rhum]  Go again", "Jab [other goes to HELD]  Go again"),
    *("Jab [if he ducks: run]  Go again", "Jab [other can't use Set B]  Go again"),
]
HEADINGS = ["(3W6)", "(2d6, lower die first)", "(at night, d12)", "(Fudge)", "(once per match)"]
FIELDS = ["Lives: 500", "Lives: many", "Lives: 3 (boss)", "Rum: 4"]


@pytest.mark.parametrize(
    "text",
    [
        *map(sheet, ROWS),
        *(sheet(heading=f"SET A – MOVES {each}") for each in HEADINGS),
        *(sheet(field=each) for each in FIELDS),
    ],
)
def test_it_is_one_error_with_a_fix_and_a_way_out(text):
    fault = only_fault(text)
    assert has_errors([fault]) and compiled(text).entries[0].character is None
    assert character(fixed(text))
    lines = text.split("\n")
    lines[fault.line - 1] += f" // allow: {fault.code}"
    assert character("\n".join(lines))


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("Jab  If doubles, YOU WIN", "Jab  [if doubles: YOU WIN] [other turn]"),
        ("Jab\tIf you have no Rum, go to B", "Jab  [if Rum is 0: Go to B] [other turn]"),
        ("Jab  Other: go to B", "Jab  [other goes to B] [other turn]"),
        ("Jab, knock them back to A", "Jab  [other back to A] [other turn]"),
        ("Jab  +1 to next roll, Go again", "Jab  [+1 to next roll] Go again"),
        ("Jab\tLose 1 rum, Go to B, [other turn]", "Jab  [lose 1 Rum] Go to B, [other turn]"),
        ("Jab [other loses 1 Rumm]  Go again", "Jab  [other loses 1 Rum] Go again"),
        ("Jab  The other gains 1 Rum, Go again", "Jab  [other gains 1 Rum] Go again"),
    ],
)
def test_a_fix_plays_what_the_words_say(row, meant):
    assert character(fixed(sheet(row))) == character(sheet(meant))


@pytest.mark.parametrize(
    "row",
    [
        "The other trips, loses 1 Rum  Go again",
        "If they duck, gain 1 Rum  Go again",
        "Jab  If they are tired, YOU WIN",
        "Jab [may: use 1 Rum, +1 or -1 to the roll] Go again",
        "Jab [if same as last roll: Go to B] Go again",
    ],
)
def test_no_fix_changes_what_the_words_say(row):
    fault = compiled(sheet(row)).diagnostics[0]
    assert fault.fix is None or "// allow:" in fault.fix.replacement
    assert "did you mean" not in fault.hint and "0 of 3" not in fault.hint


@pytest.mark.parametrize(
    "row",
    [
        *("Flip over the other Go to B", "If looks could kill  YOU LOSE", "Jab [BANG!]  Go again"),
        *("Strike when ready [other turn]", "Swing.  Miss badly [other turn]"),
    ],
)
def test_story_beside_an_action_is_quiet(row):
    assert codes(sheet(row)) == []


def test_a_sheet_that_never_sets_its_actions_apart_is_quiet():
    assert codes("SET A\n2-11 a quick jab go again\n12 one big slam you win") == []


@pytest.mark.parametrize("heading", ["SET A – SWORD (left hand)", "SET A – GUN (P228) (2 dice)"])
def test_a_title_may_have_brackets_where_the_dice_are_plain(heading):
    assert codes(f"{heading}\n2-11  Jab  [other turn]\n12+  Slam  YOU WIN") == []


@pytest.mark.parametrize("banner", ["MIDNIGHT MIDWAY – Version 0.1", "Kitchen Wars v1.2"])
def test_an_authors_banner_is_not_a_name(banner):
    assert character(f"{banner}\n\nTHE TWINS\n> Two.\nSET A\n2-12 Slam YOU WIN").name == "THE TWINS"
    assert character(f"{banner}\n> Two.\nSET A\n2-12 Slam YOU WIN").name == banner
