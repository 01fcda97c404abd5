import pytest

from matrixc import lint
from matrixc.core import checks as shared
from matrixc.core.report import render
from matrixc.matrix.checks import CHECKS
from tests.matrix.sheets import codes, compiled, only_fault

WITH_EXAMPLES = [check for check in (*shared.CHECKS, *CHECKS) if check.bad]
START = "SET A\n2-9 Jab [other turn]\n10-11 Leap Go to B\n12 Slam YOU WIN\n"


@pytest.mark.parametrize("check", WITH_EXAMPLES, ids=lambda check: check.code)
def test_the_examples_are_true(check, tmp_path):
    (tmp_path / "bad.sheet").write_text(check.bad, encoding="utf-8")
    (tmp_path / "good.sheet").write_text(check.good, encoding="utf-8")
    assert [found.code for found in lint(tmp_path / "bad.sheet")] == [check.code]
    assert lint(tmp_path / "good.sheet") == []


def test_the_published_characters_get_no_diagnostic(repo):
    assert lint(repo / "sheets") == []


def test_the_message_for_missing_rolls():
    fault = only_fault("""
        SET A – SPECIALTY MOVES (2 dice)
        2-5    Jab   [other turn]
        6      Hook  Go again
        8      Duck  Go again
        10-12  Slam  YOU WIN
    """)
    assert render(fault).splitlines() == [
        "error[missing-roll]: set A has no row for 7 or 9",
        " --> nova.sheet:1:1",
        "  |",
        "1 | SET A – SPECIALTY MOVES (2 dice)",
        "  | ^^^^^ 10 of 36 throws (28%) have nowhere to go",
        "  |",
        "help: add rows for 7 and 9, or widen a neighbour, as in `6-7`",
    ]


def test_a_duplicate_shows_both_rows():
    fault = only_fault("SET A\n2-8 Jab Go again\n7-12 Slam YOU WIN")
    assert (fault.message, fault.line) == ("set A gives 7-8 twice", 3)
    assert [label.span.line for label in fault.related] == [2]


@pytest.mark.parametrize(
    "table", ["(2 dice)\n12-2", "(2 dice)\n2-13", "(d66)\n10-66", "(d6)\n1-6,7+"]
)
def test_an_impossible_roll_leaves_no_gap(table):
    assert codes(f"SET A {table} Slam YOU WIN") == ["impossible-roll"]


def test_a_range_from_00_is_one_fault():
    assert only_fault("SET A (d%)\n00-49 Go again\n50-99 YOU WIN").fix.replacement == "1-49,100"


def test_rows_for_other_dice_say_so():
    assert "`(d20)`" in only_fault("SET A\n1-20 Slam YOU WIN").hint


@pytest.mark.parametrize("target", ["BZ", "Sword"])
def test_a_mistyped_target_does_not_strand_its_set(target):
    fault = only_fault(f"{START}SET B\n2-12 Draw Go to {target}\nSET BX – SWORD\n2-12 Cut YOU WIN")
    assert (fault.code, fault.fix.replacement) == ("unknown-set", "BX")


def test_a_set_that_only_its_own_finish_leads_back_to_is_the_likely_target():
    sets = "SET B 2-12: Go to BX\nSET BX 2-6: Back to B\nSET BX 7+: YOU WIN"
    assert only_fault(START.replace("Go to B", "Go to Q") + sets).fix.replacement == "B"


def test_independent_faults_are_all_reported():
    assert codes("""
        SET A
        2-5 Jab [other trun]
        6-9 Leap Go to Roof
        11-12 Slam YOU WIN
        SET B
        2-12 Lost YOU WIN
    """) == ["missing-roll", "syntax", "unknown-set", "unreachable-set"]


def test_a_set_that_only_one_mode_reaches_is_reachable():
    finish = "SET B\n# If Friend If Enemy\n2-12 Run – Go to C Fall – YOU WIN\n"
    assert codes(f"{START}{finish}SET C\n2-12 Rest YOU WIN") == []


@pytest.mark.parametrize(
    ("sets", "expected"),
    [
        ("SET B 2-12: Go to C\nSET C 2-12: Go again", [("endless-turn", 5)]),
        ("SET B 2-12: Go to C, [other turn]\nSET C 2-12: Go again", [("endless-turn", 6)]),
        ("SET B 2-12: Go to C\nSET C 2-12: [other turn]", [("dead-end", 5)]),
        ("SET B 2-12: Go to B, [other turn]", [("dead-end", 5)]),
        (
            "SET B 2-4: Go to C\nSET B 5-7: Go to D\nSET B 8+: YOU WIN\n"
            "SET C 2-12: Go again\nSET D 2-12: Go again",
            [("endless-turn", 8), ("endless-turn", 9)],
        ),
        ("SET B 2-11: Go again", [("missing-roll", 5)]),
        ("SET B 2-12: YOU WIN\nSET C 2-12: Go again", [("unreachable-set", 6)]),
    ],
)
def test_each_trap_is_reported_once(sets, expected):
    assert [(found.code, found.line) for found in compiled(START + sets).diagnostics] == expected


def test_a_dead_end_is_not_also_never_wins():
    assert codes("SET A 2-12: Wait [other turn]") == ["dead-end"]


def test_a_mode_that_only_some_tables_have():
    both = "SET B\n# If Friend If Enemy\n2-12 On – Go to C On – Go to C\n"
    fault = only_fault(f"{START}{both}SET C\n# If Enemy\n2-12 Fall – YOU WIN")
    assert (fault.code, fault.line) == ("missing-column", 9)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("never-wins", "SET A {}\n2-12 Trip YOU LOSE"),
        ("unreachable-set", "SET A 2-12: YOU WIN\nSET B {}\n2-12 Spin Go again"),
        ("unreachable-set", "SET A 2-12: YOU WIN\nSET B 2-12: Spin Go again {}"),
        ("kills-friend", "SET A\n# If Friend\n2-12 Oops – YOU KILL/WIN {}"),
        ("date-as-range", "SET A\n12-Feb Slam YOU WIN {}"),
    ],
)
def test_allow(code, text):
    assert codes(text.format("// allow: something-else")) == [code]
    assert codes(text.format(f"// Allow: other, {code}")) == []


def test_allow_does_not_silence_an_error():
    assert codes("SET A // allow: missing-roll\n2-11 Slam YOU WIN") == ["missing-roll"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Reveal your knife(s)", ["suspicious-target"]),
        ("Draw a knife", ["suspicious-target"]),
        ("Conceal your knife", []),
        ("Reveal your gun and knife", []),
        ("Reveal your plan", []),
    ],
)
def test_suspicious_target(text, expected):
    start = f"SET A\n2-7 {text} Go to D\n8-12 Leap Go to C\n"
    assert codes(f"{start}SET C – KNIVES\n2-12 YOU WIN\nSET D – GUNS\n2-12 YOU WIN") == expected
