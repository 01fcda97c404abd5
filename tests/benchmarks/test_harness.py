import pytest

from benchmarks.harness import Comparison, DisagreementError, agree
from benchmarks.markdown import replace_table, table


@pytest.mark.parametrize(
    ("target", "met"),
    [
        ({"faster": 5}, True),
        ({"faster": 6}, False),
        ({"within": 0.2}, True),
        ({"within": 0.1}, False),
        ({"under": 3}, True),
        ({"under": 2}, False),
    ],
)
def test_a_missed_target_is_shown(target, met):
    row = Comparison("Work", 2, "Peer", 10, **target)
    assert row.met is met
    assert ("missed" in table([row])) is not met


def test_a_stopped_peer_gives_a_bound():
    row = Comparison("Work", 0.02, "Peer", 30, stopped=True)
    assert "| 20 ms | Peer: over 30 s | over 1,500× faster |" in table([row])


def test_only_a_time_is_faster():
    assert "| 10× less |" in table([Comparison("Memory", 300, "Peer", 3000, unit="MB")])


@pytest.mark.parametrize("answers", [([1], [1.01]), ([float("nan")], [1]), ([], [])])
def test_answers_must_agree(answers):
    with pytest.raises(DisagreementError):
        agree("work", *answers, tolerance=0.001)


def test_only_the_named_table_is_replaced():
    page = "<!-- a -->\nold\n<!-- end -->\nprose\n<!-- b -->\nold\n<!-- end -->\n"
    assert replace_table(page, "a", "new") == page.replace("old", "new", 1)
    assert replace_table(page, "c", "new") == page + "\n## C\n\n<!-- c -->\nnew\n<!-- end -->\n"
